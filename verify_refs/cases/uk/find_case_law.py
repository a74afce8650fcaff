"""The National Archives' Find Case Law. Its licence allows fetching judgments as they are needed, but no crawling."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from lxml import etree
from msgspec.structs import replace

from verify_refs.cases.commonwealth.grammar import ForeignCite, listed
from verify_refs.cases.commonwealth.paragraphs import read_opinions
from verify_refs.cases.commonwealth.source import CaseSource, Decision
from verify_refs.cases.record import LONGEST_CAPTION, CaseRecord, Opinion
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


def read_judgment(reply: Reply, slug: str) -> Decision | None:
    if reply.status == 404:
        return None
    try:
        root = etree.fromstring(reply.body, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise ValueError("not XML") from error
    work = root.find(".//{*}FRBRWork")
    if work is None:
        raise ValueError("not a judgment")
    citation = root.findtext(".//{*}proprietary/{*}cite") or ""
    # Writers of the XML slip in the court's letters too, so only the year and the number are held to.
    if (numbers := _numbers(citation)) and numbers != _numbers(slug):
        raise ValueError("not the judgment that was asked for")
    name = next((one.get("value", "") for one in work.iter("{*}FRBRname")), "")
    decided = next((one.get("date", "") for one in work.iter("{*}FRBRdate")), "")
    record = CaseRecord(
        name=squeeze(name)[:LONGEST_CAPTION],
        citations=(citation,) if citation else (),
        date="" if decided == _NO_DATE else decided,
        url=f"{SERVICE.origin}/{slug}",
    )
    return Decision(record, _opinions(root), terms=_TERMS)


def _numbers(citation: str) -> list[str]:
    return re.findall(r"\b0*(\d+)", citation)


def _opinions(root: etree._Element) -> tuple[Opinion, ...]:
    notes = "\n".join(squeeze("".join(note.itertext())) for note in root.iter("{*}authorialNote"))
    etree.strip_elements(root, "{*}authorialNote", "{*}meta", with_tail=False)
    text = "\n".join(_lines(root))
    if not any(True for body in root.iter("{*}judgmentBody", "{*}paragraph") for _ in _lines(body)):
        # A judgment that is held only as a PDF may have a cover, which proves nothing about a quotation.
        return (Opinion(text, "head-matter", is_excerpt=True),) if text else ()
    return (*read_opinions(text, _PARAGRAPH), *([Opinion(notes, is_footnotes=True)] if notes else []))


def _lines(parent: etree._Element) -> Iterator[str]:
    """Yield a line for each block, with "[12]" in place of the number of each of the judgment's own paragraphs."""
    number = re.fullmatch(r"para_(\d+)", parent.get("eId", ""))
    if number:
        yield f"[{number[1]}]"
    for element in parent.iterchildren("*"):
        tag = str(element.tag).rpartition("}")[2]
        has_own_words = any(text and text.strip() for text in (element.text, *(child.tail for child in element)))
        if tag not in ("p", "heading") and not has_own_words:
            yield from _lines(element)
        elif not (number and tag == "num") and (line := squeeze("".join(element.itertext()))):
            yield f" {line}"


def _fetch(lookup: Lookup, slug: str) -> Decision | None:
    request = Request(f"/{slug}/data.xml", headers={"Accept": "application/xml, */*"}, answers=(200, 404))
    return lookup.network.fetch(POOL, request, lambda reply: read_judgment(reply, slug))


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
