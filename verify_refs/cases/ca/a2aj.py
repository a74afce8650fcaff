"""A2AJ: keyless, unofficial copies of the federal courts' decisions and of some provinces'."""

import re
from collections.abc import Sequence
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from verify_refs.cases.ca.grammar import FRENCH, GRAMMAR
from verify_refs.cases.commonwealth.grammar import ForeignCite, listed
from verify_refs.cases.commonwealth.paragraphs import read_opinions
from verify_refs.cases.commonwealth.source import CaseSource, Decision
from verify_refs.cases.record import LONGEST_CAPTION, CaseRecord
from verify_refs.lookup import DAY, Gap, Lookup, Question, one_by_one
from verify_refs.net import Pool, Rate, Reply, Request, Service
from verify_refs.text.normalise import squeeze

SERVICE = Service("a2aj", "A2AJ", "https://api.a2aj.ca")
POOL = Pool(SERVICE, at_once=4, rates=(Rate(1000, 3600), Rate(5000, DAY)), timeout=30)
_HELD = listed(
    "SCC, FCA, FC, FCT, TCC, CMAC, ONCA, BCCA, BCSC, NSCA, NSSC, NSPC, NSFC, NSSM, YKCA, "
    "CHRT, FPSLREB, PSLRB, SST, CIRB, OHSTC, TATCE, PSDPT, SCTC"
)
_SISTERS = {"FC": "FCA", "FCA": "FC", "FCT": "FC", "BCSC": "BCCA", "BCCA": "BCSC", "NSSC": "NSCA", "NSCA": "NSSC"}
_FIRST_NEUTRAL_YEAR = 2000  # of the Supreme Court; its earlier cases are held under their reports
_PARAGRAPH = re.compile(r"^[ \t]*\[(\d{1,4})\]", re.MULTILINE)


class _Case(Struct):
    dataset: str
    citation_en: str | None = None
    citation_fr: str | None = None
    citation2_en: str | None = None
    citation2_fr: str | None = None
    name_en: str | None = None
    name_fr: str | None = None
    document_date_en: str | None = None
    document_date_fr: str | None = None
    url_en: str | None = None
    url_fr: str | None = None
    unofficial_text_en: str | None = None
    unofficial_text_fr: str | None = None
    upstream_license: str | None = None


class _Cases(Struct):
    results: list[_Case]


class _Holding(Struct):
    dataset: str
    latest_document_date: str | None = None


class _Coverage(Struct):
    results: list[_Holding]


def _read_case(reply: Reply, citation: str) -> Decision | None:
    if reply.json(dict[str, object]) == {}:
        return None
    cases = reply.json(_Cases).results
    case = next((one for one in cases if citation in (one.citation_en, one.citation_fr)), None)
    if not case:
        raise ValueError("not the case that was asked for")
    record = CaseRecord(
        name=squeeze(case.name_en or case.name_fr or "")[:LONGEST_CAPTION],
        full_name=squeeze(case.name_fr or "")[:LONGEST_CAPTION] if case.name_en else "",
        citations=tuple(filter(None, [case.citation_en or case.citation_fr, case.citation2_en or case.citation2_fr])),
        date=(case.document_date_en or case.document_date_fr or "")[:10],
        url=case.url_en or case.url_fr or "",
    )
    english, french = (
        read_opinions(text or "", _PARAGRAPH) for text in (case.unofficial_text_en, case.unofficial_text_fr)
    )
    return Decision(record, english, french, f"Unofficial copy. {case.upstream_license or ''}".strip())


def _fetch_case(lookup: Lookup, citation: str) -> Decision | None:
    request = Request("/fetch", {"citation": citation, "output_language": "both"})
    return lookup.network.fetch(POOL, request, lambda reply: _read_case(reply, citation))


def _fetch_latest_date(lookup: Lookup, dataset: str) -> str:
    holdings = lookup.network.fetch(POOL, Request("/coverage"), lambda reply: reply.json(_Coverage).results)
    return next((one.latest_document_date or "" for one in holdings if one.dataset == dataset), "")


_LATEST_DATE = Question[str, str]("a2aj-latest", SERVICE, str, one_by_one(_fetch_latest_date), control=None)


class _A2aj(CaseSource):
    service = SERVICE
    question = Question(
        "a2aj-case",
        SERVICE,
        Decision | None,
        one_by_one(_fetch_case),
        control="2019 SCC 65",
        needs_own_hit=True,
        hits_last=30 * DAY,
        is_bulky=True,
    )
    holds = "Canada's federal courts and some provinces'"

    def addresses(self, cite: ForeignCite) -> Sequence[str]:
        """A recent decision may be held in one language only."""
        english = GRAMMAR.in_english(cite)
        if not cite.is_neutral:
            return [str(english)] if english.reporter == "SCR" and 0 < cite.year < _FIRST_NEUTRAL_YEAR else []
        codes = [cite.reporter, english.reporter, FRENCH.get(english.reporter, cite.reporter)]
        return [str(replace(cite, reporter=code)) for code in dict.fromkeys(codes) if english.reporter in _HELD]

    def is_complete(self, lookup: Lookup, cite: ForeignCite) -> bool | Gap:
        if GRAMMAR.in_english(cite).reporter != "SCC" or not _FIRST_NEUTRAL_YEAR <= cite.year < date.today().year:
            return False
        latest = lookup.ask_one(_LATEST_DATE, "SCC")
        if isinstance(latest, Gap):
            return latest
        return latest.value[:4].isdecimal() and cite.year < int(latest.value[:4])

    def sister_courts(self, cite: ForeignCite) -> Sequence[ForeignCite]:
        sister = _SISTERS.get(GRAMMAR.in_english(cite).reporter)
        return [replace(cite, reporter=sister)] if sister else []


SOURCE = _A2aj()
