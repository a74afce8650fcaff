"""The C.F.R. from the eCFR's versioner: a section's text today, and its versions since 2017."""

from lxml import etree
from msgspec import Struct

from verify_refs.core.model import ReasonCode
from verify_refs.legal.federal import CFR
from verify_refs.lookup import Gap, Lookup, Question, one_by_one
from verify_refs.net import Pool, Rate, Reply, Request, Service, UnavailableError
from verify_refs.statutes import links
from verify_refs.statutes.claim import Cite
from verify_refs.statutes.record import Record
from verify_refs.text.normalise import squeeze

SERVICE = Service("ecfr", "The eCFR", links.ECFR)
# Others have measured refusals at three requests in flight, and at about ten a second.
POOL = Pool(SERVICE, at_once=2, rates=(Rate(8, 1),))
FIRST_YEAR = 2017
_API = "/api/versioner/v1"
_KNOWN = Cite(CFR, "29", "1614.110")
_NOT_THE_TEXT = ("HEAD", "CITA", "SECAUTH", "EDNOTE", "FTNT", "SU")
_PARAGRAPHS = ("P", "FP", "HD", "TR", "ROW", "PSPACE")


class _Title(Struct):
    number: int
    up_to_date_as_of: str | None


class _Titles(Struct):
    titles: list[_Title]


class _Version(Struct):
    identifier: str
    date: str
    removed: bool


class _Versions(Struct):
    content_versions: list[_Version]


class _Error(Struct):
    error: str


def _fetch_dates(lookup: Lookup, _: str) -> dict[str, str]:
    def parse(reply: Reply) -> dict[str, str]:
        return {str(one.number): one.up_to_date_as_of for one in reply.json(_Titles).titles if one.up_to_date_as_of}

    return lookup.network.fetch(POOL, Request(f"{_API}/titles.json"), parse)


def _place(cite: Cite) -> dict[str, str]:
    return {"part": cite.number} if cite.is_part else {"part": cite.number.partition(".")[0], "section": cite.number}


def _fetch_text(lookup: Lookup, cite: Cite) -> Record | None:
    # Today's date is usually too late for it, and that gives 404 too.
    dates = lookup.ask_one(DATES, "titles")
    if isinstance(dates, Gap):
        raise UnavailableError(dates.code, dates.reason)
    if cite.title not in dates.value:
        raise UnavailableError(ReasonCode.COVERAGE, f"The eCFR holds nothing of title {cite.title}. Check it by hand.")
    path = f"{_API}/full/{dates.value[cite.title]}/title-{cite.title}.xml"
    request = Request(path, _place(cite), {"Accept": "application/xml"}, answers=(200, 404))
    return lookup.network.fetch(POOL, request, lambda reply: read_section(reply, cite))


def read_section(reply: Reply, cite: Cite) -> Record | None:
    if reply.status == 404:
        if not reply.json(_Error).error.startswith("No matching content"):
            raise ValueError("an error that isn't a miss")
        return None
    try:
        root = etree.fromstring(reply.body, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise ValueError(error) from None
    for section in root.iter("DIV8"):
        heading = squeeze(section.findtext("HEAD") or "")
        is_reserved_range = heading.startswith("§§") and section is root
        if section.get("N", "").lstrip("§ ") == cite.number or is_reserved_range:
            etree.strip_elements(section, *_NOT_THE_TEXT, with_tail=False)
            blocks = (one for one in section.iter("*") if str(one.tag).rstrip("-123456") in _PARAGRAPHS)
            paragraphs = tuple(squeeze("".join(map(str, one.itertext()))) for one in blocks)
            return Record(str(cite), heading.lstrip("§ ").partition(" ")[2], paragraphs, links.page(cite))
    raise ValueError("not that section")


def _fetch_versions(lookup: Lookup, cite: Cite) -> Record | None:
    """Ask whether a section or part has been there since 2017. A part's own text can be tens of megabytes."""

    def parse(reply: Reply) -> Record | None:
        versions = sorted(reply.json(_Versions).content_versions, key=lambda one: one.date)
        if not cite.is_part and any(one.identifier != cite.number for one in versions):
            raise ValueError("another section's versions")
        latest = {one.identifier: one for one in versions}.values()
        if not latest:
            return None
        heading = f"Removed ({versions[-1].date})" if all(one.removed for one in latest) else ""
        return Record(str(cite), heading, url=links.page(cite))

    return lookup.network.fetch(POOL, Request(f"{_API}/versions/title-{cite.title}.json", _place(cite)), parse)


DATES: Question[str, dict[str, str]] = Question("dates", SERVICE, dict[str, str], one_by_one(_fetch_dates), "titles")
TEXT: Question[Cite, Record | None] = Question(
    "regulation", SERVICE, Record | None, one_by_one(_fetch_text), _KNOWN, needs_own_hit=True
)
VERSIONS: Question[Cite, Record | None] = Question(
    "versions", SERVICE, Record | None, one_by_one(_fetch_versions), _KNOWN, needs_own_hit=True
)
