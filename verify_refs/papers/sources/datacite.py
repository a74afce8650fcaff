"""DataCite: the DOIs of arXiv, Zenodo and other repositories."""

from collections.abc import Sequence

from msgspec import Struct

from verify_refs.lookup import DAY, Lookup, Question
from verify_refs.net import Pool, Rate, Reply, Request
from verify_refs.papers.services import DATACITE
from verify_refs.papers.sources.queries import (
    KNOWN_ARXIV,
    KNOWN_PHRASE,
    Answers,
    Records,
    any_of,
    by_identifier,
    by_phrase,
    contact,
    page_of,
    with_control,
)
from verify_refs.papers.work import ARXIV_DOI, Work, distinct, doi_and_arxiv, full_name, plain, years_in

_POOL = Pool(DATACITE, at_once=2, rates=(Rate(2, 2),))
_PAGE = 200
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
            DATACITE.id,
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


class _Meta(Struct, frozen=True):
    total: int = 0


class _List(Struct):
    data: list[_Item]
    meta: _Meta = _Meta()


def _parse_list(reply: Reply) -> Records:
    page = reply.json(_List)
    return page_of([item.attributes.work() for item in page.data], page.meta.total, _PAGE)


def _list(lookup: Lookup, **params: str) -> Records:
    request = Request("/dois", {**params, "page[size]": _PAGE, "fields[dois]": _FIELDS, **contact(lookup)})
    return lookup.network.fetch(_POOL, request, _parse_list)


def _by_doi(lookup: Lookup, dois: Sequence[str]) -> Answers:
    works = _list(lookup, ids=",".join(dois)).works
    return [(doi, Records(tuple(work for work in works if doi in (work.doi, ARXIV_DOI + work.arxiv)))) for doi in dois]


def _by_arxiv(lookup: Lookup, ids: Sequence[str]) -> Answers:
    return by_identifier("arxiv", ids, _list(lookup, ids=",".join(ARXIV_DOI + one for one in ids)).works)


def _by_phrases(lookup: Lookup, phrases: Sequence[str]) -> Answers:
    return by_phrase(phrases, _list(lookup, query=any_of(phrases, "titles.title", "creators.name"), sort="relevance"))


# A DOI that DataCite lacks goes on to doi.org, so this miss accuses nothing. The control only lets it be cached.
BY_DOI = Question("datacite-doi", DATACITE, Records, with_control(_by_doi, ARXIV_DOI + KNOWN_ARXIV), None, batch=50)
BY_ARXIV = Question("datacite-arxiv", DATACITE, Records, with_control(_by_arxiv, KNOWN_ARXIV), KNOWN_ARXIV, batch=50)
BY_PHRASE = Question(
    "datacite-phrase", DATACITE, Records, with_control(_by_phrases, KNOWN_PHRASE), BY_ARXIV, batch=15, hits_last=7 * DAY
)
