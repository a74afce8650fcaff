"""Crossref: most journals and proceedings, and their retractions."""

import re
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote

from msgspec import Struct, field
from msgspec.structs import replace

from verify_refs.lookup import Health, Lookup, Question, one_by_one, whole_page
from verify_refs.net import Pool, Rate, Reply, Request, UnavailableError
from verify_refs.papers.services import CROSSREF
from verify_refs.papers.sources.queries import (
    KNOWN_DOI,
    Answers,
    Records,
    by_identifier,
    contact,
    searchable,
    with_control,
)
from verify_refs.papers.terms import Terms
from verify_refs.papers.work import (
    Notice,
    NoticeType,
    Work,
    WorkType,
    distinct,
    full_name,
    is_preprint_server,
    plain,
    plain_abstract,
    years_in,
)

_SELECT = (
    "DOI,title,subtitle,short-title,original-title,author,editor,type,issued,published-print,published-online,"
    "container-title,short-container-title,volume,issue,page,article-number,updated-by,abstract"
)
_TYPES: dict[str, WorkType] = {
    "journal-article": "article",
    "proceedings-article": "conference",
    "posted-content": "preprint",
    **dict.fromkeys(["book", "monograph", "edited-book", "reference-book"], "book"),
}
_NOTICES: dict[str, NoticeType] = {
    **dict.fromkeys(["retraction", "removal"], "retraction"),
    "withdrawal": "withdrawal",
    **dict.fromkeys(["expression_of_concern", "partial_retraction"], "concern"),
    "reinstatement": "reinstatement",
}


class Date(Struct, rename="kebab", gc=False):
    date_parts: tuple[tuple[int | str | None, ...], ...] = ()

    @property
    def year(self) -> int | str | None:
        return (self.date_parts[0][0] or None) if self.date_parts and self.date_parts[0] else None

    def __str__(self) -> str:
        return "-".join([str(part).rjust(2, "0") for part in self.date_parts[0] if part]) if self.date_parts else ""


class _Contributor(Struct, gc=False):
    given: str | None = None
    family: str | None = None
    name: str | None = None


class _Update(Struct, rename="kebab", gc=False):
    type: Any = ""
    record_id: int | str | None = None
    doi: str = field(default="", name="DOI")
    updated: Date | None = None


class Item(Struct, rename="kebab", gc=False):
    doi: str = field(name="DOI")
    type: str | None = None
    title: tuple[str | None, ...] = ()
    subtitle: tuple[str | None, ...] = ()
    short_title: tuple[str | None, ...] = ()
    original_title: tuple[str | None, ...] = ()
    author: tuple[_Contributor, ...] = ()
    editor: tuple[_Contributor, ...] = ()
    issued: Date | None = None
    published_print: Date | None = None
    published_online: Date | None = None
    container_title: tuple[str | None, ...] = ()
    short_container_title: tuple[str | None, ...] = ()
    volume: str | None = None
    issue: str | None = None
    page: str | None = None
    article_number: str | None = None
    updated_by: tuple[_Update, ...] = ()
    abstract: str | None = None

    def work(self, *, with_abstract: bool = True) -> Work:
        title, *other_titles = distinct(self.title + self.original_title + self.short_title) or [""]
        if self.subtitle and (subtitles := [each for each in distinct(self.subtitle) if each not in title]):
            title, *alternatives = [f"{title}: {subtitle}" for subtitle in subtitles]
            other_titles += alternatives
        kind = _TYPES.get(self.type or "", "other")
        people = self.author or (self.editor if kind == "book" else ())
        authors, groups = [], []
        for one in people:
            if one.family or one.given:
                authors.append(full_name(one.family, one.given))
            if one.name:
                groups.append(one.name)
        # A chapter lists its series before its book.
        venues = distinct(self.container_title[::-1] + self.short_container_title)
        printed, issued, online = self.published_print, self.issued, self.published_online
        return Work(
            CROSSREF.id,
            title=title,
            other_titles=tuple(other_titles),
            authors=tuple(authors),
            groups=distinct(groups) if groups else (),
            years=years_in(printed and printed.year, issued and issued.year, online and online.year),
            venues=venues,
            type="preprint" if venues and is_preprint_server(venues[0]) else kind,
            volume=plain(self.volume),
            issue=plain(self.issue),
            pages=plain(self.page or self.article_number),
            doi=self.doi.lower(),
            notices=tuple(self._notices()) if self.updated_by else (),
            abstract=plain_abstract(self.abstract) if with_abstract else "",
        )

    def _notices(self) -> Iterator[Notice]:
        """The work's notices. A revised one shares the first one's number, and nothing tells which of the two holds."""
        typed = [(update, _NOTICES.get(str(update.type).lower().replace("-", "_"))) for update in self.updated_by]
        milder = {update.record_id for update, kind in typed if update.record_id and kind in (None, "concern")}
        for update, kind in typed:
            if kind:
                is_revised = kind == "retraction" and update.record_id in milder
                yield Notice("conflict" if is_revised else kind, str(update.updated or ""), update.doi.lower())


class Items(Struct, rename="kebab"):
    items: list[Item]
    total_results: int | None = None


class _List(Struct):
    message: Items


class _One(Struct):
    message: Item


def _parse_one(reply: Reply) -> list[Work]:
    return [] if reply.status == 404 else [reply.json(_One).message.work()]


def _announced(reply: Reply) -> tuple[tuple[Rate, ...], int] | None:
    names = ("x-rate-limit-limit", "x-rate-limit-interval", "x-concurrency-limit")
    stated = re.fullmatch(r"(\d+) (\d+)s (\d*)", " ".join(reply.headers.get(name, "") for name in names))
    return ((Rate(int(stated[1]), int(stated[2])),), int(stated[3] or 1)) if stated else None


def _pool(lookup: Lookup, name: str, public_rate: int, polite_rate: int) -> Pool:
    at_once, rate = (3, polite_rate) if lookup.settings.mailto else (1, public_rate)
    return Pool(CROSSREF, name, at_once, (Rate(rate, 1),), announced=_announced)


def _list(lookup: Lookup, rows: int, params: dict[str, str]) -> tuple[Work, ...]:
    def parse(reply: Reply) -> tuple[Work, ...]:
        page = reply.json(_List).message
        return tuple(item.work() for item in whole_page(page.items, page.total_results, rows))

    request = Request("/works", {**params, "rows": rows, "select": _SELECT, **contact(lookup)})
    return lookup.network.fetch(_pool(lookup, "lists", 1, 3), request, parse)


def _one(lookup: Lookup, doi: str) -> Records:
    request = Request(f"/works/{quote(doi, safe='')}", contact(lookup), answers=(200, 404))
    return Records(tuple(lookup.network.fetch(_pool(lookup, "single", 5, 10), request, _parse_one)))


def _by_doi(lookup: Lookup, dois: Sequence[str]) -> Answers:
    listed = [doi for doi in dois if "," not in doi]  # a comma would end the filter
    try:
        works = _list(lookup, len(listed), {"filter": ",".join(f"doi:{doi}" for doi in listed)})
    except UnavailableError as failure:
        if failure.status != 400:
            raise
        listed, works = [], ()
    yield from by_identifier("doi", listed, works)
    yield from ((doi, _one(lookup, doi)) for doi in dois if doi not in listed)


def title_query(terms: Terms) -> str:
    described = f"{searchable(terms.title or terms.journal, 200)} {searchable(' '.join(terms.surnames), 70)}"
    return searchable(f"{described} {terms.year} {terms.volume} {terms.page}")


def place_query(terms: Terms) -> str:
    return f"{terms.year}|{searchable(' '.join([*terms.surnames, terms.journal, terms.volume, terms.page]))}"


def _by_title(lookup: Lookup, query: str) -> Records:
    return Records(_list(lookup, 10, {"query.bibliographic": query}))


def _by_place(lookup: Lookup, key: str) -> Records:
    year, _, query = key.partition("|")
    years = {"filter": f"from-pub-date:{int(year) - 1},until-pub-date:{int(year) + 1}"} if year else {}
    return Records(_list(lookup, 20, {"query.bibliographic": query, **years}))


def health(lookup: Lookup) -> Health:
    if lookup.settings.mailto:
        return lookup.health(BY_DOI, "answers; your address is sent, for 3 searches a second")
    found = lookup.health(BY_DOI, "answers; 1 search a second")
    advice = "Set VERIFY_REFS_MAILTO to your e-mail address for three times the speed."
    return replace(found, advice=advice) if found.ok else found


BY_DOI = Question("crossref-doi", CROSSREF, Records, with_control(_by_doi, KNOWN_DOI), KNOWN_DOI, batch=50)
BY_TITLE = Question("crossref-title", CROSSREF, Records, one_by_one(_by_title), BY_DOI)
BY_PLACE = Question("crossref-place", CROSSREF, Records, one_by_one(_by_place), BY_DOI)
