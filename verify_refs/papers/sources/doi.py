"""doi.org: the only judge of whether a DOI exists, and the way to the smaller agencies' records."""

from urllib.parse import quote, urljoin, urlsplit

from msgspec import Struct
from msgspec.structs import replace

from verify_refs.lookup import Lookup, Question, one_by_one
from verify_refs.net import Pool, Rate, Reply, Request
from verify_refs.papers.services import DOI_ORG
from verify_refs.papers.sources.crossref import Date
from verify_refs.papers.sources.queries import KNOWN_DOI, Records
from verify_refs.papers.work import Work, distinct, full_name, medline_name, plain, years_in

_POOL = Pool(DOI_ORG, "handles", at_once=4, rates=(Rate(8, 1),))
_RECORDS = Pool(DOI_ORG, "records", at_once=1, rates=(Rate(3, 1),))
_REGISTERED = {(200, 1): True, (200, 200): True, (404, 100): False, (400, 301): False}
_REDIRECTS = (301, 302, 303, 307, 308)
_MOST_REDIRECTS = 3


class _Handle(Struct, rename="camel"):
    response_code: int


class _Address(Struct):
    value: object = None


class _Value(Struct):
    data: _Address


class _Addresses(Struct):
    values: list[_Value] = []


class _Name(Struct):
    family: str | None = None
    given: str | None = None
    literal: str | None = None


class _Csl(Struct, rename="kebab"):
    title: str | list[str]
    author: list[_Name] = []
    issued: Date | None = None
    container_title: str | list[str] = ""
    volume: str | int = ""
    page: str | int = ""


def parse_handle(reply: Reply) -> bool:
    outcome = reply.status, reply.json(_Handle).response_code
    if outcome not in _REGISTERED:
        raise ValueError("the handle server failed")
    return _REGISTERED[outcome]


def parse_record(reply: Reply) -> list[Work]:
    try:
        item = reply.json(_Csl)
    except ValueError:
        return []  # the agency offers no records
    names = (full_name(one.family, one.given) or medline_name(plain(one.literal)) for one in item.author)
    work = Work(
        DOI_ORG.id,
        title=": ".join(_listed(item.title)),
        authors=tuple(filter(None, names)),
        years=years_in(item.issued),
        venues=_listed(item.container_title),
        volume=str(item.volume),
        pages=str(item.page),
    )
    return [work]


def _listed(texts: str | list[str]) -> tuple[str, ...]:
    return distinct([texts] if isinstance(texts, str) else texts)


def _path(doi: str) -> str:
    return quote(doi).replace("/.", "%2F.")  # a client would resolve "/../"


def _handle_request(doi: str) -> Request:
    return Request(f"/api/handles/{_path(doi)}", {"type": "URL"}, answers=(200, 400, 404))


def _handle(lookup: Lookup, doi: str) -> Records:
    return Records(registered=lookup.network.fetch(_POOL, _handle_request(doi), parse_handle))


def _parse_publisher(reply: Reply) -> set[str]:
    return {_site(str(value.data.value)) for value in reply.json(_Addresses).values}


def _site(address: str) -> str:
    return urlsplit(address).netloc.lower().removeprefix("www.")


def _parse_record_or_redirect(reply: Reply) -> list[Work] | str:
    if reply.status not in _REDIRECTS:
        return parse_record(reply)
    address = urljoin(reply.url, reply.headers.get("location", ""))
    return address if urlsplit(address).scheme in ("http", "https") else []


def _record(lookup: Lookup, doi: str) -> Records:
    """Follows doi.org's redirect to the agency's record, but not one to the publisher, where there is no record."""
    accept = {"Accept": "application/vnd.citationstyles.csl+json"}
    address = f"/{_path(doi)}"
    publisher: set[str] | None = None
    for _ in range(_MOST_REDIRECTS + 1):
        request = Request(address, headers=accept, answers=(200, 204, 401, 403, 404, 406, *_REDIRECTS))
        found = lookup.network.fetch(_RECORDS, request, _parse_record_or_redirect)
        if not isinstance(found, str):
            return Records(tuple(replace(work, doi=doi) for work in found), registered=True)
        if publisher is None:
            publisher = lookup.network.fetch(_POOL, _handle_request(doi), _parse_publisher)
        if not publisher or _site(found) in publisher:
            break
        address = found
    return Records(registered=True)


HANDLE = Question("doi-handle", DOI_ORG, Records, one_by_one(_handle), KNOWN_DOI)
RECORD = Question("doi-record", DOI_ORG, Records, one_by_one(_record), HANDLE, is_hit=lambda found: found.works)
