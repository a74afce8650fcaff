"""doi.org: the only judge of whether a DOI exists, and the way to the smaller agencies' records."""

from collections.abc import Sequence
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from verify_refs.kind import Lookup
from verify_refs.net import Pool, Rate, Reply, Request, Service
from verify_refs.papers.sources.crossref import Date
from verify_refs.papers.sources.route import Answer, Route
from verify_refs.papers.work import Work, distinct, full_name, medline_name, plain, years_in

SERVICE = Service("doi", "doi.org", "https://doi.org")
_POOL = Pool(SERVICE, "handles", at_once=4, rates=(Rate(8, 1),))
_RECORDS = Pool(SERVICE, "records", at_once=1, rates=(Rate(3, 1),))
_REGISTERED = {(200, 1): True, (200, 200): True, (404, 100): False, (400, 301): False}


class _Handle(Struct, rename="camel"):
    response_code: int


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
        return []  # an agency that offers no records sends the publisher's page, or refuses
    names = (full_name(one.family, one.given) or medline_name(plain(one.literal)) for one in item.author)
    work = Work(
        SERVICE.id,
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


def _handles(lookup: Lookup, dois: Sequence[str]) -> list[Answer]:
    requests = (Request(f"/api/handles/{_path(doi)}", {"type": "URL"}, answers=(200, 400, 404)) for doi in dois)
    return [Answer(registered=lookup.network.fetch(_POOL, request, parse_handle)) for request in requests]


def _record(lookup: Lookup, doi: str) -> Answer:
    accept = {"Accept": "application/vnd.citationstyles.csl+json"}
    request = Request(f"/{_path(doi)}", headers=accept, answers=(200, 204, 401, 403, 404, 406))
    works = lookup.network.fetch(_RECORDS, request, parse_record)
    return Answer(tuple(replace(work, doi=doi) for work in works), registered=True)


HANDLE = Route("doi-handle", SERVICE, "doi", _handles)
RECORD = Route("doi-record", SERVICE, "doi", lambda lookup, dois: [_record(lookup, doi) for doi in dois])
