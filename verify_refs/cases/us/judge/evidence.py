"""Records and answers, as the report shows them."""

from verify_refs.cases.claim import Cite
from verify_refs.cases.record import CaseRecord
from verify_refs.cases.us import courts, links
from verify_refs.cases.us.judge.dossier import CaseDossier, Hit
from verify_refs.core.model import Comparison, Evidence

_NOTHING = {
    "citation": "No case of this name starts at {cite}",
    "volume": "No case of this name in {cite.volume} {cite.reporter}",
    "name": "No opinion of this name and time",
    "docket": "No federal docket of this name",
}


def cite_of(record: CaseRecord, like: Cite | None = None) -> str:
    """Gives a record's citation, in the reporter that the writer chose if it has one there."""
    own = (like and record.cite_in(like)) or next(iter(record.citations), "")
    number = record.docket if not record.docket[:1].isdigit() else f"No. {record.docket}"
    return str(own or number)


def describe(record: CaseRecord, like: Cite | None = None) -> str:
    """Writes a record out as a citation, such as "J.D. v. Azar, 925 F.3d 1291 (D.C. Cir. 2019)"."""
    court = courts.abbreviation(record.court) if record.court not in ("", "scotus") else ""
    year = f"filed {record.year}" if record.is_docket and record.year else record.year
    decided = f"{court} {year or ''}".strip()
    return ", ".join(filter(None, [record.title, cite_of(record, like)])) + (f" ({decided})" if decided else "")


def of_hit(hit: Hit, like: Cite | None = None, comparisons: tuple[Comparison, ...] = ()) -> Evidence:
    record = hit.record
    fields = {"name": record.title, "citations": record.citations[:6], "court": record.court, "date": record.date}
    fields |= {"docket": record.docket, "last_page": record.last_page}  # type: ignore[dict-item]
    shown = {name: value for name, value in fields.items() if value}
    return Evidence(
        hit.listing.source, describe(record, like), record.url or None, shown, hit.listing.checked_at, comparisons
    )


def of_silence(dossier: CaseDossier) -> tuple[Evidence, ...]:
    """Lists the sources that answered in full and don't have the case."""
    url = links.search(dossier.authority)
    silent = {
        (listing.source, _NOTHING[listing.route].format(cite=listing.cite)): listing.checked_at
        for listing in dossier.listings
        if listing.is_whole and listing.cite in (None, *dossier.authority.cites)
        if listing.route != "docket" or dossier.may_be_federal
    }
    return tuple(Evidence(source, summary, url, checked_at=when) for (source, summary), when in silent.items())
