"""OpenAlex: the widest search by title. Its records have faults, so it may confirm a reference but not accuse one."""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import Any
from urllib.parse import urlsplit

from msgspec import Raw, Struct, ValidationError, json
from msgspec.structs import replace

from verify_refs.lookup import DAY, Health, Lookup, Question, one_by_one
from verify_refs.net import Pool, Rate, Reply, Request, UnavailableError
from verify_refs.papers.compare import titles
from verify_refs.papers.services import OPENALEX
from verify_refs.papers.sources.queries import (
    KNOWN_DOI,
    Answers,
    Records,
    by_identifier,
    by_phrase,
    page_of,
    plain_words,
    searchable,
)
from verify_refs.papers.work import (
    Notice,
    Work,
    WorkType,
    distinct,
    doi_and_arxiv,
    is_preprint_server,
    plain,
    plain_abstract,
    years_in,
)

_KEY_ADVICE = "A free key gives ten times the searches: run `verify-refs login openalex`."
_SELECT = (
    "id,doi,title,publication_year,type,authorships,primary_location,biblio,ids,is_retracted,abstract_inverted_index"
)
_TYPES: dict[str, WorkType] = {
    **dict.fromkeys(["article", "review", "letter", "editorial"], "article"),
    "conference-paper": "conference",
    "preprint": "preprint",
    "book": "book",
}
_PAGE = 100
_WORDS = 6
_CREDITS_A_SEARCH = 10


class _Author(Struct, gc=False):
    display_name: str | None = None


class _Authorship(Struct, gc=False):
    raw_author_name: str | None = None
    author: _Author | None = None  # OpenAlex's guess at who that is

    def __str__(self) -> str:
        return plain(self.raw_author_name or (self.author.display_name if self.author else None))


class _Venue(Struct, gc=False):
    display_name: str | None = None
    type: str | None = None


class _Location(Struct, gc=False):
    source: _Venue | None = None
    raw_source_name: str | None = None
    raw_type: str | None = None


class _Biblio(Struct, gc=False):
    volume: str | None = None
    issue: str | None = None
    first_page: str | None = None
    last_page: str | None = None


class _Ids(Struct, gc=False):
    pmid: str | None = None


class Item(Struct, gc=False):
    id: str
    title: str | None
    doi: str | None = None
    publication_year: int | None = None
    type: str | None = None
    authorships: list[_Authorship] | None = None
    primary_location: _Location | None = None
    biblio: _Biblio | None = None
    ids: _Ids | None = None
    is_retracted: bool | None = None
    abstract_inverted_index: Raw = Raw(b"null")  # each word with its places; decoded only when it is wanted

    def abstract(self) -> str:
        try:
            places = json.decode(self.abstract_inverted_index, type=dict[str, list[int]] | None) or {}
        except ValidationError:
            return ""  # the record is still good without it
        in_order = sorted((place, word) for word, own in places.items() for place in own)
        return plain_abstract(" ".join(word for _, word in in_order))

    def work(self, *, with_abstract: bool = True) -> Work:
        location, biblio = self.primary_location or _Location(), self.biblio or _Biblio()
        source, (doi, arxiv) = location.source or _Venue(), doi_and_arxiv(self.doi)
        venues = distinct([source.display_name, location.raw_source_name])
        kind = "conference" if location.raw_type == "proceedings-article" else _TYPES.get(self.type or "", "other")
        if arxiv or (venues and is_preprint_server(venues[0])):
            kind = "preprint"
        elif source.type == "repository":
            venues = ()  # where a copy lies says nothing of where it was published
        return Work(
            OPENALEX.id,
            title=plain(self.title),
            authors=tuple(filter(None, map(str, self.authorships or ()))),
            years=years_in(self.publication_year),
            venues=venues,
            type=kind,
            volume=plain(biblio.volume),
            issue=plain(biblio.issue),
            pages="-".join(distinct([biblio.first_page, biblio.last_page])),
            doi=doi,
            arxiv=arxiv,
            pmid=(self.ids.pmid or "").rpartition("/")[2] if self.ids else "",
            url="" if doi or arxiv else self.id,
            notices=(Notice("retraction"),) if self.is_retracted else (),
            abstract=self.abstract() if with_abstract else "",
        )


class _Meta(Struct):
    count: int
    timed_out: bool = False


class _List(Struct):
    meta: _Meta
    results: list[Item]


class _Refusal(Struct, rename="camel"):
    reason: str | None = None
    retry_after: float | None = None


def _parse_with_profiles(reply: Reply) -> Records:
    """Adds each work again under the names that its authors go by now, where those are others."""
    records, renamed = _parse_list(reply), []
    for item, work in zip(reply.json(_List).results, records.works, strict=True):
        names = tuple(plain(one.author.display_name) for one in item.authorships or () if one.author)
        if names != work.authors and len(names) == len(work.authors) and all(names):
            renamed.append(replace(work, authors=names))
    return replace(records, works=(*records.works, *renamed))


def _parse_list(reply: Reply) -> Records:
    page = reply.json(_List)
    if page.meta.timed_out:
        raise ValueError("partial results")
    return page_of([item.work() for item in page.results], page.meta.count, _PAGE)


def _told_to_wait(reply: Reply) -> float | None:
    refusal = reply.json(_Refusal)
    return refusal.retry_after or (DAY if refusal.reason == "daily_budget" else None)


def _pool(lookup: Lookup, *, searching: bool) -> Pool:
    """The limits that apply. Searches with many alternatives have their own, which allow no bursts."""
    keyed = OPENALEX.id in lookup.settings.keys
    rate = Rate(1, 0.5 if keyed else 1) if searching else Rate(5, 1)
    name, advice = "searches" if searching else "lists", "" if keyed else _KEY_ADVICE
    return Pool(OPENALEX, name, 4, (rate,), told_to_wait=_told_to_wait, quota_advice=advice)


def _authorization(lookup: Lookup) -> dict[str, str]:
    key = lookup.settings.keys.get(OPENALEX.id)
    return {"Authorization": f"Bearer {key}"} if key else {}


def _list(lookup: Lookup, *, searching: bool, **filters: Any) -> Records:
    path = "/works"
    if not lookup.settings.offline:  # which is refused below, without the cost of this import
        from pyalex import Works

        query = Works()
        for name, values in filters.items():
            query = query.filter_or(**{name: values})
        path += f"?{urlsplit(query.select(_SELECT).url).query}"
    request = Request(path, {"per_page": _PAGE}, _authorization(lookup))
    return lookup.network.fetch(
        _pool(lookup, searching=searching), request, _parse_list if searching else _parse_with_profiles
    )


def _by_doi(lookup: Lookup, dois: Sequence[str]) -> Answers:
    listed = [doi for doi in dois if not re.search("[,|+]", doi)]
    return by_identifier("doi", dois, _list(lookup, searching=False, doi=listed).works if listed else ())


def _by_phrases(lookup: Lookup, phrases: Sequence[str]) -> Answers:
    """Searches for many titles at once. OpenAlex doesn't promise this form, so two hits must show that it works."""
    found = _list(lookup, searching=True, title={"search": [f'"{text}"' for text in phrases]})
    hits = {titles.key(work.title) for work in found.works}
    answered = sum(any(hit.startswith(titles.key(text)) for hit in hits) for text in phrases)
    is_shown_to_work = answered > 1 or len(phrases) == 1
    return by_phrase(phrases, replace(found, complete=found.complete and is_shown_to_work))


def words_query(title: str) -> str:
    """The title's words, less a subtitle that OpenAlex may lack and accented words that it may spell otherwise."""
    main = titles.main_part(title)
    words = titles.content_words(plain_words(main if titles.is_distinctive(main) else title))
    return " ".join([word for word in words if word.isascii()] or words) or searchable(title)


def _by_words(lookup: Lookup, words: str) -> Records:
    """Searches in the one form that OpenAlex documents."""
    return _list(lookup, searching=True, title={"search": [words]})


def title_query(title: str, author: str) -> str:
    """The first author's surname, then the sets of words of which the title must hold one.

    OpenAlex wants every word of a search, so sets that each leave two words out find a title with a slip in it.
    """
    surname = max(searchable(author, 60).split(), key=len, default="")
    telling = titles.content_words(plain_words(title)) or titles.content_words(searchable(title))
    words = sorted(dict.fromkeys(telling), key=len, reverse=True)[:_WORDS]
    size = max(len(words) - 2, 2) if surname else max(len(words) - 1, 4)
    choices = [" ".join(chosen) for chosen in combinations(words, min(size, len(words)))]
    main = searchable(titles.main_part(title), 100)  # OpenAlex often lacks the subtitle
    if main != searchable(title, 100) and (surname or main.count(" ") > 2) and titles.content_words(main):
        choices.append(main)
    return "|".join([surname, *choices]) if words else ""


def _search(lookup: Lookup, query: str) -> Records:
    surname, *choices = query.split("|")
    author = {"raw_author_name": {"search": [surname]}} if surname else {}
    try:
        return _list(lookup, searching=True, title={"search": choices}, **author)
    except UnavailableError as failure:
        if failure.status not in (400, 504) or len(choices) == 1:
            raise
        return replace(_list(lookup, searching=True, title={"search": choices[:1]}, **author), complete=False)


def health(lookup: Lookup) -> Health:
    """Asks for the control by hand, as the day's budget is told only in a reply's headers."""

    def credits_left(reply: Reply) -> str:
        if not _parse_list(reply):
            raise ValueError("the known work is missing")
        return reply.headers.get("x-ratelimit-remaining", "")

    key = _authorization(lookup)
    request = Request("/works", {"filter": f"doi:{KNOWN_DOI}", "select": "id,title"}, key)
    try:
        credits = lookup.network.fetch(_pool(lookup, searching=False), request, credits_left)
    except UnavailableError as failure:
        return Health(OPENALEX.title, False, failure.reason)
    status, advice = ("answers; key valid", "") if key else ("answers; no key", _KEY_ADVICE)
    if not credits.isdecimal():
        return Health(OPENALEX.title, True, status, advice)
    searches = int(credits) // _CREDITS_A_SEARCH
    return Health(OPENALEX.title, searches > 0, f"{status}; {searches} searches left today", advice)


BY_DOI = Question("openalex-doi", OPENALEX, Records, _by_doi, KNOWN_DOI, batch=50)
BY_PHRASE = Question("openalex-phrase", OPENALEX, Records, _by_phrases, BY_DOI, batch=15, hits_last=30 * DAY)
BY_WORDS = Question("openalex-words", OPENALEX, Records, one_by_one(_by_words), BY_DOI)
BY_TITLE = Question("openalex-title", OPENALEX, Records, one_by_one(_search), BY_DOI)
