"""The National Archives' Find Case Law. Its licence allows fetching judgments as they are needed, but no crawling."""

import re
from collections.abc import Sequence
from datetime import date

from lxml import etree
from msgspec.structs import replace

from verify_refs.cases.commonwealth.grammar import ForeignCite, listed
from verify_refs.cases.commonwealth.paragraphs import read_opinions
from verify_refs.cases.commonwealth.source import CaseSource, Decision
from verify_refs.cases.record import LONGEST_CAPTION, CaseRecord
from verify_refs.cases.uk.grammar import DIVISIONS
from verify_refs.lookup import Lookup, Question, one_by_one
from verify_refs.net import Pool, Rate, Reply, Request, Service
from verify_refs.text.normalise import squeeze

SERVICE = Service("findcaselaw", "Find Case Law", "https://caselaw.nationalarchives.gov.uk")
POOL = Pool(SERVICE, at_once=4, rates=(Rate(1000, 300),), timeout=30)
_TERMS = "Contains information licensed under the Open Justice - Licence v2.0."
_HELD = listed("UKSC, UKPC, EWCA Civ, EWCA Crim, EWHC, EWFC, EWCOP, EWCC, EWCR, UKUT, UKFTT, EAT, UKAIT, UKIPTrib")
_ALWAYS_DIVIDED = ("EWHC", "UKUT", "UKFTT")
_DIVISIONS_TRIED = 8  # the commonest, where the writer gives none; each costs a request
_SISTERS = {"EWCA Civ": "EWCA Crim", "EWCA Crim": "EWCA Civ", "UKSC": "UKPC", "UKPC": "UKSC"}
_SUPREME_COURT_OPENED = 2009
_NO_DATE = "1000-01-01"
_PARAGRAPH = re.compile(r"^\[(\d{1,4})\]", re.MULTILINE)


def _read(reply: Reply, slug: str) -> Decision | None:
    if reply.status == 404:
        return None
    try:
        root = etree.fromstring(reply.body, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise ValueError("not XML") from error
    work = root.find(".//{*}FRBRWork")
    if work is None:
        raise ValueError("not a judgment")
    name = next((one.get("value", "") for one in work.iter("{*}FRBRname")), "")
    decided = next((one.get("date", "") for one in work.iter("{*}FRBRdate")), "")
    record = CaseRecord(
        name=squeeze(name)[:LONGEST_CAPTION],
        citations=tuple(filter(None, [root.findtext(".//{*}proprietary/{*}cite")])),
        date="" if decided == _NO_DATE else decided,
        url=f"{SERVICE.origin}/{slug}",
    )
    return Decision(record, read_opinions(_text(root), _PARAGRAPH), terms=_TERMS)


def _text(root: etree._Element) -> str:
    """Return a line for each block, with "[12]" before each of the judgment's own paragraphs and the notes last."""
    lines, notes = [], list(root.iter("{*}authorialNote"))
    in_notes = [squeeze("".join(note.itertext())) for note in notes]
    for note in notes:
        note.clear(keep_tail=True)
    for element in root.iter("{*}paragraph", "{*}p", "{*}heading", "{*}block", "{*}num"):
        tag, parent = etree.QName(element).localname, element.getparent()
        if tag == "paragraph":
            lines += [f"[{number}]" for number in re.findall(r"^para_(\d+)$", element.get("eId", ""))]
        elif element.find(".//{*}p") is None and not (tag == "num" and parent is not None and parent.get("eId")):
            lines.append(" " + squeeze("".join(element.itertext())))
    return "\n".join([*lines, *in_notes])


def _fetch(lookup: Lookup, slug: str) -> Decision | None:
    request = Request(f"/{slug}/data.xml", headers={"Accept": "application/xml, */*"}, answers=(200, 404))
    return lookup.network.fetch(POOL, request, lambda reply: _read(reply, slug))


class _FindCaseLaw(CaseSource):
    service = SERVICE
    # A hit lasts the default day, since a judgment that is withdrawn must not stay in use.
    question = Question(
        "findcaselaw-judgment", SERVICE, Decision | None, one_by_one(_fetch), control="uksc/2013/32", is_bulky=True
    )
    holds = "the UK Supreme Court, and many cases of England and Wales since 2001"

    def addresses(self, cite: ForeignCite) -> Sequence[str]:
        if not cite.is_neutral or cite.reporter not in _HELD:
            return []
        divisions = (cite.division,) if self.is_unique(cite) else DIVISIONS[cite.reporter][:_DIVISIONS_TRIED]
        return ["/".join(f"{cite.reporter} {one} {cite.year} {cite.page}".lower().split()) for one in divisions]

    def is_unique(self, cite: ForeignCite) -> bool:
        """That a court's divisions share one run of numbers is unconfirmed."""
        return bool(cite.division) or cite.reporter not in _ALWAYS_DIVIDED

    def is_complete(self, lookup: Lookup, cite: ForeignCite) -> bool:
        return cite.reporter == "UKSC" and _SUPREME_COURT_OPENED <= cite.year < date.today().year

    def sister_courts(self, cite: ForeignCite) -> Sequence[ForeignCite]:
        return [replace(cite, reporter=_SISTERS[cite.reporter])] if cite.reporter in _SISTERS else []


SOURCE = _FindCaseLaw()
