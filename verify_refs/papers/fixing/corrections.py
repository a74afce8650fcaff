"""Which findings are safe to act on, and what each changes."""

import re

import msgspec

from verify_refs.model import Comparison, Reference, Severity, Verdict
from verify_refs.papers import rules
from verify_refs.papers.compare import titles
from verify_refs.papers.compare.match import UNRELIABLE
from verify_refs.papers.fixing.entry import BibEntry
from verify_refs.papers.judging.wording import IDENTIFIERS, NAMES_SHOWN, authors_of
from verify_refs.papers.work import ARXIV_DOI, PREPRINT_SERVER, Work

_LEAST_SIMILARITY = 80
_INNER_CAPITAL = re.compile(r"\w[A-Z]")
_NUMBERING = re.compile(r"\b(?:\d+|[IVX]+)\b")
_HOLD_IDENTIFIERS = ("doi", "url", "eprint", "arxiv", "pmid", "pmcid", "journal", "volume", "note", "howpublished")
_VENUE_FIELDS = {"article": ("journal", "journaltitle"), "inproceedings": ("booktitle",), "conference": ("booktitle",)}


def correct(entry: BibEntry, reference: Reference, *, add_doi: bool) -> None:
    if reference.verdict not in (Verdict.MISCITED, Verdict.VERIFIED):
        return
    wrong = {
        comparison.label: comparison
        for finding in reference.findings
        for comparison in finding.comparisons
        if finding.severity is not Severity.NOTE and finding.rule != rules.UNCONFIRMED_VENUE.id
    }
    records = _records(reference, wrong)
    if not records or _may_be_a_look_alike(reference, wrong, records[0]):
        return
    for comparison in wrong.values():
        if comparison.found and entry.can_hold(comparison.found):
            _apply(entry, comparison, reference, records)
    if add_doi and not wrong and not reference.cited["doi"] and (doi := _missing_doi(reference, records[0])):
        entry.set("doi", doi)


def _records(reference: Reference, wrong: dict[str, Comparison]) -> list[Work]:
    """Those of the cited work, the best first, and not that of another work whose identifier was cited."""
    works = [msgspec.convert(evidence.record, Work) for evidence in reference.evidence if evidence.record]
    refuted = {name: wrong[label].cited for name, label in IDENTIFIERS.items() if label in wrong}
    return [work for work in works if all(getattr(work, name) != value for name, value in refuted.items())]


def _may_be_a_look_alike(reference: Reference, wrong: dict[str, Comparison], best: Work) -> bool:
    """An invented reference often borrows a real work's title or its authors. To fix that would hide the invention."""
    is_identified = any(
        value and value == getattr(best, name) for name in IDENTIFIERS if (value := reference.cited.get(name))
    )
    if title := wrong.get("title"):
        is_renumbered = _NUMBERING.findall(title.cited) != _NUMBERING.findall(title.found)
        is_slip = titles.similarity(title.cited, title.found) >= _LEAST_SIMILARITY and not is_renumbered
        return not is_slip or "authors" in wrong or (len(wrong) > 1 and not is_identified)
    by_others = any(one.rule == rules.WRONG_AUTHORS.id and one.severity is Severity.ERROR for one in reference.findings)
    return by_others and not is_identified


def _apply(entry: BibEntry, comparison: Comparison, reference: Reference, records: list[Work]) -> None:
    match comparison.label:
        case "title" if not entry.has("subtitle"):
            entry.set("title", _title(entry, comparison.found))
        case "authors" if entry.has("author"):
            _correct_authors(entry, comparison, reference, records)
        case "year":
            _correct_year(entry, comparison.found)
        case "venue":
            _correct_venue(entry, comparison.found, records)
        case "volume" | "pages":
            entry.set(comparison.label, re.sub("[-–]+", "--", entry.tex(comparison.found.replace("–", "-"))))
        case label if label in IDENTIFIERS.values():
            _correct_identifier(entry, comparison)


def _title(entry: BibEntry, title: str) -> str:
    """The words that were right keep their braces and accents, and a new acronym gets braces."""
    old = entry.get("title")
    if old.startswith("{") and old.endswith("}") and old.count("{") == 1:
        return f"{{{entry.tex(title)}}}"
    braced = {titles.key(word): word for word in old.split() if 0 < word.count("{") == word.count("}")}

    def as_tex(word: str) -> str:
        new = f"{{{entry.tex(word)}}}" if _INNER_CAPITAL.search(word) else entry.tex(word)
        return braced.get(titles.key(word), new)

    return " ".join(map(as_tex, title.split()))


def _correct_year(entry: BibEntry, year: str) -> None:
    """An entry may have both fields: BibTeX prints the one, and Biber the other."""
    date = entry.get("date")
    if entry.has("year") or not date:
        entry.set("year", year)
    if date and not date.startswith(year):
        entry.set("date", year)


def _correct_authors(entry: BibEntry, comparison: Comparison, reference: Reference, records: list[Work]) -> None:
    work = next((work for work in records if authors_of(work, NAMES_SHOWN) == comparison.found), None)
    if not work:
        return
    names = [*map(entry.tex, work.authors), *(f"{{{entry.tex(group)}}}" for group in work.groups if "," not in group)]
    names = [f"{{{name}}}" if " and " in name and name[0] != "{" else name for name in names]
    if comparison.cited.endswith(" et al.") and len(names) > len(reference.cited["authors"]):
        names[max(len(reference.cited["authors"]), 1) :] = ["others"]
    if entry.can_hold("".join(work.authors)):
        entry.set("author", " and ".join(names))


def _correct_venue(entry: BibEntry, venue: str, records: list[Work]) -> None:
    """Only where the type of entry still fits: a journal's name is no booktitle."""
    work = next((work for work in records if venue in work.venues), None)
    if work and entry.type in _VENUE_FIELDS and not PREPRINT_SERVER.search(venue):
        names = _VENUE_FIELDS[entry.type]
        if (entry.type == "article") == (work.type == "article"):
            entry.set(next(filter(entry.has, names), names[0]), entry.tex(venue))


def _correct_identifier(entry: BibEntry, comparison: Comparison) -> None:
    # Exporters escape underscores, and an arXiv identifier's version is that of the other work.
    cited = re.compile(
        re.escape(comparison.cited).replace("_", r"(?:\\?_|\{\\_\})") + r"(?:v\d+)?(?!\w)", re.IGNORECASE
    )
    for name in _HOLD_IDENTIFIERS:
        value = entry.get(name)
        found = comparison.found if name in ("doi", "url", "eprint") else entry.tex(comparison.found)
        if cited.search(value) and not re.search("[{}]", found):
            entry.set(name, cited.sub(found.replace("\\", r"\\"), value))


def _missing_doi(reference: Reference, work: Work) -> str:
    """That of the version that is cited, from a source that can be trusted with it."""
    cites_a_preprint = bool(PREPRINT_SERVER.search(reference.cited["venue"] or "") or reference.cited["arxiv"])
    is_that_year = any(abs(year - (reference.cited["year"] or year)) <= 1 for year in work.years)
    if work.source in UNRELIABLE or cites_a_preprint != (work.type == "preprint") or not is_that_year:
        return ""
    doi = work.doi or (ARXIV_DOI + work.arxiv if cites_a_preprint and work.arxiv else "")
    return doi if re.fullmatch(r"[^{}\\\s]+", doi) and doi.isascii() else ""
