"""DataCite: the DOIs of arXiv, Zenodo and other repositories."""

from collections.abc import Sequence

from msgspec import Struct

from verify_refs.lookup import DAY, Lookup
from verify_refs.net import Pool, Rate, Reply, Request, Service
from verify_refs.papers.sources.queries import Records, Route, any_of, by_identifier, by_phrase
from verify_refs.papers.work import ARXIV_DOI, Work, distinct, doi_and_arxiv, full_name, plain, years_in

SERVICE = Service("datacite", "DataCite", "https://api.datacite.org")
_POOL = Pool(SERVICE, at_once=2, rates=(Rate(2, 2),))
_FIELDS = "doi,titles,creators,publicationYear,types,dates"


class _Title(Struct, rename="camel"):
    title: str | None = None
    title_type: str | None = None


class _Creator(Struct, rename="camel"):
    name: str | None = None
    name_type: str | None = None
    given_name: str | None = None
    family_name: str | None = None

    def __str__(self) -> str:
        return full_name(self.family_name, self.given_name) if self.family_name else plain(self.name)


class _Date(Struct, rename="camel"):
    date: str | int | None = None
    date_type: str | None = None


class _Types(Struct, rename="camel"):
    resource_type_general: str | None = None


class _Attributes(Struct, rename="camel"):
    doi: str
    titles: list[_Title] | None = None
    creators: list[_Creator] | None = None
    publication_year: int | str | None = None
    types: _Types | None = None
    dates: list[_Date] | None = None

    def work(self) -> Work:
        (doi, arxiv), creators = doi_and_arxiv(self.doi), self.creators or []
        title, *others = distinct(one.title for one in self.titles or () if one.title_type != "Subtitle") or [""]
        subtitles = distinct(one.title for one in self.titles or () if one.title_type == "Subtitle")
        revised = (one.date for one in self.dates or () if one.date_type == "Submitted")
        is_preprint = arxiv or (self.types and self.types.resource_type_general == "Preprint")
        return Work(
            SERVICE.id,
            title=": ".join([title, *subtitles[:1]]),
            other_titles=tuple(others),
            authors=tuple(filter(None, (str(one) for one in creators if one.name_type != "Organizational"))),
            groups=distinct(one.name for one in creators if one.name_type == "Organizational"),
            years=years_in(self.publication_year, *revised),
            venues=("arXiv",) if arxiv else (),
            type="preprint" if is_preprint else "other",
            doi=doi,
            arxiv=arxiv,
        )


class _Item(Struct):
    attributes: _Attributes


class _Meta(Struct):
    total: int = 0


class _List(Struct):
    data: list[_Item]
    meta: _Meta | None = None


def parse_list(reply: Reply) -> Records:
    page = reply.json(_List)
    return Records(
        tuple(item.attributes.work() for item in page.data), not page.meta or page.meta.total <= len(page.data)
    )


def _list(lookup: Lookup, **params: str) -> Records:
    contact = {"mailto": lookup.settings.mailto} if lookup.settings.mailto else {}
    request = Request("/dois", {**params, "page[size]": 200, "fields[dois]": _FIELDS, **contact})
    return lookup.network.fetch(_POOL, request, parse_list)


def _by_doi(lookup: Lookup, dois: Sequence[str]) -> list[Records]:
    return by_identifier("doi", dois, _list(lookup, ids=",".join(dois)).works)


def _by_arxiv(lookup: Lookup, ids: Sequence[str]) -> list[Records]:
    return by_identifier("arxiv", ids, _list(lookup, ids=",".join(ARXIV_DOI + one for one in ids)).works)


def _by_phrases(lookup: Lookup, phrases: Sequence[str]) -> list[Records]:
    found = _list(lookup, query=any_of(phrases, "titles.title", "creators.name"), sort="relevance")
    return by_phrase(phrases, found.works, complete=found.complete)


BY_DOI = Route("datacite-doi", SERVICE, "doi", _by_doi, batch=50)
BY_ARXIV = Route("datacite-arxiv", SERVICE, "arxiv", _by_arxiv, batch=50)
BY_PHRASE = Route("datacite-phrase", SERVICE, "title", _by_phrases, batch=15, hits_last=7 * DAY)
