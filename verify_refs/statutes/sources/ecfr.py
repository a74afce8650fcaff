"""The C.F.R. from the eCFR's versioner: a section's text today, and its versions since 2017."""

from collections.abc import Iterator

from lxml import etree
from msgspec import Struct, field

from verify_refs import __version__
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
_ROWS = ("TR", "ROW")


class _Title(Struct):
    number: int
    up_to_date_as_of: str | None


class _Titles(Struct):
    titles: list[_Title]


class _Version(Struct):
    identifier: str
    date: str
    removed: bool


class _Meta(Struct):
    result_count: int | str = 0


class _Versions(Struct):
    content_versions: list[_Version]
    meta: _Meta = field(default_factory=_Meta)


class _Error(Struct):
    error: str


def _request(lookup: Lookup, path: str, cite: Cite | None = None) -> Request:
    """The eCFR asks for a contact address with each request."""
    contact = lookup.settings.mailto
    headers = {"User-Agent": f"verify-refs/{__version__} ({contact})"} if contact else {}
    place = {"part": cite.number.partition(".")[0]} if cite else {}
    if cite and not cite.is_part:
        place["section"] = cite.number
    if path.endswith(".xml"):
        return Request(_API + path, place, {**headers, "Accept": "application/xml"}, answers=(200, 404))
    return Request(_API + path, place, headers)


def _fetch_dates(lookup: Lookup, _: str) -> dict[str, str]:
    def parse(reply: Reply) -> dict[str, str]:
        return {str(one.number): one.up_to_date_as_of for one in reply.json(_Titles).titles if one.up_to_date_as_of}

    return lookup.network.fetch(POOL, _request(lookup, "/titles.json"), parse)


def _fetch_text(lookup: Lookup, cite: Cite) -> Record | None:
    # Today's date is usually too late for it, and that gives 404 too.
    dates = lookup.ask_one(DATES, "titles")
    if isinstance(dates, Gap):
        raise UnavailableError(dates.code, dates.reason)
    if cite.title not in dates.value:
        raise UnavailableError(ReasonCode.COVERAGE, f"The eCFR holds nothing of title {cite.title}. Check it by hand.")
    request = _request(lookup, f"/full/{dates.value[cite.title]}/title-{cite.title}.xml", cite)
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
        number = section.get("N", "").lstrip("§ ")
        is_reserved_range = heading.startswith("§§") and section is root and _is_in_part(number, cite)
        if number == cite.number or is_reserved_range:
            etree.strip_elements(section, *_NOT_THE_TEXT, with_tail=False)
            paragraphs = tuple(filter(None, _paragraphs(section)))
            return Record(str(cite), heading.lstrip("§ ").partition(" ")[2], paragraphs, links.page(cite))
    raise ValueError("not that section")


def _is_in_part(identifier: str, cite: Cite) -> bool:
    return identifier.partition(".")[0] == cite.number.partition(".")[0]


def _paragraphs(parent: etree._Element) -> Iterator[str]:
    """Yield the text of each outermost element that has words of its own. The eCFR has dozens of tags for them."""
    for node in parent.iterchildren("*"):
        if node.tag in _ROWS:
            yield squeeze(" ".join("".join(map(str, cell.itertext())) for cell in node.iterchildren("*")))
        elif node.tag == "P" or any(text and text.strip() for text in (node.text, *(child.tail for child in node))):
            yield squeeze("".join(map(str, node.itertext())))
        else:
            yield from _paragraphs(node)


def _fetch_versions(lookup: Lookup, cite: Cite) -> Record | None:
    """Ask whether a section or part has been there since 2017. A part's own text can be tens of megabytes."""
    request = _request(lookup, f"/versions/title-{cite.title}.json", cite)
    return lookup.network.fetch(POOL, request, lambda reply: read_versions(reply, cite))


def read_versions(reply: Reply, cite: Cite) -> Record | None:
    listed = reply.json(_Versions)
    versions = sorted(listed.content_versions, key=lambda one: one.date)
    is_whole = len(versions) >= int(listed.meta.result_count)
    if not versions:
        if not is_whole:
            raise ValueError("fewer versions than the reply's own count")
        return None
    # A part's appendices, and the sections of a few parts, have no number of the usual form.
    sections = [one.identifier for one in versions if "." in one.identifier and " " not in one.identifier]
    if cite.is_part and sections and not any(_is_in_part(one, cite) for one in sections):
        raise ValueError("another part's versions")
    if not cite.is_part and any(one.identifier != cite.number for one in versions):
        raise ValueError("another section's versions")
    latest = {one.identifier: one for one in versions}.values()
    heading = f"Removed ({versions[-1].date})" if is_whole and all(one.removed for one in latest) else ""
    return Record(str(cite), heading, url=links.page(cite))


DATES: Question[str, dict[str, str]] = Question("dates", SERVICE, dict[str, str], one_by_one(_fetch_dates), "titles")
TEXT: Question[Cite, Record | None] = Question(
    "regulation", SERVICE, Record | None, one_by_one(_fetch_text), _KNOWN, needs_own_hit=True
)
VERSIONS: Question[Cite, Record | None] = Question(
    "versions", SERVICE, Record | None, one_by_one(_fetch_versions), _KNOWN, needs_own_hit=True
)
