"""CourtListener's API. It needs a token and a free one allows 125 requests a day, so every question is batched."""

import re
import string
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlsplit

from msgspec import Struct
from msgspec.structs import replace

from verify_refs.cases.claim import Cite, parse_cite
from verify_refs.cases.record import CaseRecord, Opinion
from verify_refs.cases.us.judge.dossier import Listing, Route
from verify_refs.cases.us.sources import courtlistener_account as account
from verify_refs.cases.us.sources import courtlistener_replies as replies
from verify_refs.cases.us.sources.courtlistener_account import SERVICE as SERVICE
from verify_refs.cases.us.sources.queries import SURE_TO_MATCH, Query
from verify_refs.lookup import DAY, Gap, Health, Lookup, Outcome, Question, one_by_one, whole_page
from verify_refs.net import Reply, UnavailableError

_STATUSES = ("Published", "Unpublished", "Unknown", "Errata", "Separate", "In-chambers", "Relating-to")
_RECORD_ID = re.compile(r"courtlistener:(\d+)")
# Sent with every look-up, at no cost in requests. A reply with no entry for it is hollow.
_KNOWN_CITATION = Cite("347", "U.S.", "483")
_MOST_CITATIONS = 249  # the server reads 250, and one is _KNOWN_CITATION
_PAGE = 20  # results; the server's own size
_OR = " OR "
_MOST_QUERIES = 24  # by judgement; so many rare names seldom fill a page
_LONGEST_QUERY = 5600  # bytes once encoded; the server reads a request line of 6,000
_UNESCAPED = (string.ascii_letters + string.digits + "_.-~/").encode()
_MOST_HITS = 80  # for one name: four requests, which is nearly a minute of a free token's quota
_WAIT_WORTH_MAKING = 1.9  # minutes; the server makes us wait a minute for each minute's worth of citations sent


class _Found(Struct):
    records: list[CaseRecord]
    is_whole: bool = True

    def __bool__(self) -> bool:
        return bool(self.records)


class _Page(NamedTuple):
    records: list[CaseRecord]
    total: int  # of the results on all the pages
    cursor: str | None


def _citation_batches(lookup: Lookup, cites: Sequence[Cite]) -> Iterator[Sequence[Cite]]:
    """Only the last batch may be as large as the server allows, since a long wait follows it."""
    bearable = int(account.limits_a_minute(lookup)["citations"] * _WAIT_WORTH_MAKING)
    size = max(min(bearable, _MOST_CITATIONS), 1)
    while len(cites) > _MOST_CITATIONS:
        yield cites[:size]
        cites = cites[size:]
    yield cites


def _fetch_citations(lookup: Lookup, wanted: Sequence[Cite]) -> Iterable[tuple[Cite, _Found]]:
    cites = list(dict.fromkeys([*wanted, _KNOWN_CITATION]))
    lines = [str(cite) for cite in cites]
    starts = dict(zip(accumulate((len(line) + len("; ") for line in lines), initial=0), cites, strict=False))

    def parse(reply: Reply) -> dict[Cite, _Found]:
        found = {}
        for entry in reply.json(list[replies.LookedUp]):
            if (cite := starts.get(entry.start_index)) and entry.status in (200, 300, 404):
                found[cite] = _Found([_as_cited(cluster.record(), cite, entry) for cluster in entry.clusters])
        if not found:
            raise ValueError("no entry, even for a citation that the server can read")
        return found

    params, form = {"fields": replies.CLUSTER_FIELDS}, {"text": "; ".join(lines)}
    found = account.fetch(lookup, "citation-lookup/", params, parse, form)
    # A citation that the server can't read gets no entry, which is not a miss.
    return (dict.fromkeys(wanted, _Found([], is_whole=False)) | found).items()


def _query_batches(_lookup: Lookup, queries: Sequence[Query]) -> list[list[Query]]:
    """A lone word is the likeliest to overflow a page, so those go together."""
    batches: list[list[Query]] = []
    length = 0  # of the last batch, as it stands in a URL
    for query in sorted(queries, key=lambda query: len(query.words)):
        own = _encoded_length(query.clause)
        length += _encoded_length(_OR) + own
        if batches and len(batches[-1]) < _MOST_QUERIES and length <= _LONGEST_QUERY:
            batches[-1].append(query)
        else:
            batches.append([query])
            length = own
    return batches


def _encoded_length(text: str) -> int:
    """Counts as `len(quote(text))` does, in a tenth of the time."""
    data = text.encode()
    return len(data) + 2 * len(data.translate(None, _UNESCAPED))


def _any_of(queries: Sequence[Query]) -> str:
    return _OR.join(query.clause for query in queries)


def _fetch_search(kind: str, lookup: Lookup, queries: Sequence[Query]) -> Iterator[tuple[Query, _Found]]:
    """A batch proves absence only if all its results are read, so the first page decides whether that is worth it."""
    text = _any_of(queries)
    first = _search_page(lookup, kind, text)
    records, cursor = list(first.records), first.cursor
    hopeless = [query for query in queries if _likely_hits(query, first) > _MOST_HITS]
    is_worth_reading = not hopeless and first.total <= _MOST_HITS * len(queries)
    if is_worth_reading and text != SURE_TO_MATCH:
        for _read in range(_PAGE, first.total, _PAGE):
            if cursor:
                more, _, cursor = _search_page(lookup, kind, text, cursor)
                records += more
    own = {query: list(filter(query.explains, records)) for query in queries}
    if is_worth_reading or not cursor or len(queries) == 1:
        # The server knows synonyms and spellings that we don't, so a stray result may answer any of the queries.
        strays = [record for record in records if not any(query.explains(record) for query in queries)]
        yield from ((query, _Found(own[query] + strays, is_whole=not cursor)) for query in queries)
        return
    yield from ((query, _Found(own[query], is_whole=False)) for query in hopeless)
    rest = [query for query in queries if query not in hopeless]
    parts = [rest] if hopeless else [rest[: len(rest) // 2], rest[len(rest) // 2 :]]
    for part in filter(None, parts):
        yield from _fetch_search(kind, lookup, part)


def _likely_hits(query: Query, page: _Page) -> float:
    """Estimates a query's share of all the results from its share of one page. A lone result says too little."""
    seen = sum(map(query.has_every_word, page.records))
    return page.total * seen / len(page.records) if seen > 1 else seen


def _search_page(lookup: Lookup, kind: str, query: str, cursor: str | None = None) -> _Page:
    params = {"type": kind, "q": query}
    if cursor:
        params["cursor"] = cursor
    if kind == "o":
        params |= {f"stat_{status}": "on" for status in _STATUSES}

    def parse(reply: Reply) -> _Page:
        page = reply.json(replies.Results)
        results = page.results if cursor else whole_page(page.results, page.count, _PAGE)
        # Only the cursor is taken from the link, so that no reply can send the token elsewhere.
        following = parse_qs(urlsplit(page.next or "").query).get("cursor", [None])[0]
        if page.next and not following:
            raise ValueError("more results, and no way to them")
        return _Page([result.record() for result in results], page.count or _MOST_HITS, following)

    return account.fetch(lookup, "search/", params, parse)


def _fetch_courts(lookup: Lookup, record_ids: Sequence[str]) -> Iterable[tuple[str, str]]:
    found = _search_page(lookup, "o", f"cluster_id:({' OR '.join(map(_cluster, record_ids))})").records
    courts = {record.id: record.court for record in found}
    return [(record_id, courts.get(record_id, "")) for record_id in record_ids]


def _fetch_text(lookup: Lookup, record_id: str) -> tuple[Opinion, ...]:
    account.spend_on_text(lookup)
    params = {"cluster": _cluster(record_id), "fields": replies.TEXT_FIELDS}
    return account.fetch(lookup, "opinions/", params, replies.read_texts)


def _cluster(record_id: str) -> str:
    return _RECORD_ID.sub(r"\1", record_id)


def _question(name: str, shape: Any, fetch: Callable[..., Iterable[Any]], **options: Any) -> Question[Any, Any]:
    return Question(f"courtlistener-{name}", SERVICE, shape, fetch, at_once=account.POOL.at_once, **options)


# An empty answer could also mean that the server no longer understands how we write a batch.
_NAME = _question(
    "name", _Found, partial(_fetch_search, "o"), control=Query(SURE_TO_MATCH), needs_own_hit=True, batch=_query_batches
)
_DOCKET = _question("docket", _Found, partial(_fetch_search, "d"), control=_NAME, batch=_query_batches)
_CITATION = _question("citation", _Found, _fetch_citations, control=_NAME, batch=_citation_batches, hits_last=30 * DAY)
_COURT = _question("court", str, _fetch_courts, control=None, batch=_PAGE, hits_last=90 * DAY)
_TEXT = _question("text", tuple[Opinion, ...], one_by_one(_fetch_text), control=None, hits_last=90 * DAY)


def at(lookup: Lookup, cites: Iterable[Cite]) -> dict[Cite, Listing | Gap]:
    """Finds the cases that start on each page or, failing that, the one that seems to contain it."""
    return {cite: _listing(outcome, "citation", cite) for cite, outcome in lookup.ask(_CITATION, cites).items()}


def search(lookup: Lookup, route: Route, queries: Iterable[Query]) -> dict[Query, Listing | Gap]:
    outcomes = lookup.ask(_NAME if route == "name" else _DOCKET, queries)
    return {query: _listing(outcome, route) for query, outcome in outcomes.items()}


def courts(lookup: Lookup, records: Iterable[CaseRecord]) -> dict[str, Outcome[str]]:
    """Finds the court of each record, by its id. The citation look-up doesn't give it."""
    return lookup.ask(_COURT, (record.id for record in records))


def holds(record: CaseRecord) -> bool:
    """Tells whether the record is one of CourtListener's, be it from the API or from an offline index."""
    return bool(_RECORD_ID.fullmatch(record.id))


def opinions(lookup: Lookup, record: CaseRecord) -> Outcome[tuple[Opinion, ...]]:
    return lookup.ask_one(_TEXT, record.id)


def health(lookup: Lookup) -> Health:
    if not lookup.settings.keys.get(SERVICE.id):
        advice = f"Without one, Westlaw numbers and most cases after 2019 stay unchecked. {account.GET_A_TOKEN}"
        return Health(SERVICE.title, False, "no token is set", advice)
    try:
        windows = [window for window in account.usage(lookup) if window.scope == "user"]
    except UnavailableError as failure:
        return Health(SERVICE.title, False, failure.reason)
    if not windows:
        return lookup.health(_NAME, "answers; token valid; it doesn't say how much quota is left")
    longest = max(windows, key=lambda window: window.window_seconds)
    period = {DAY: "today", 3600: "this hour"}.get(longest.window_seconds, "for now")
    status = f"answers; token valid; {longest.remaining} of {longest.limit} requests left {period}"
    return Health(SERVICE.title, longest.remaining > 0, status, "" if longest.remaining else account.POOL.quota_advice)


def _listing(outcome: Outcome[_Found], route: Route, cite: Cite | None = None) -> Listing | Gap:
    if isinstance(outcome, Gap):
        return outcome
    found = outcome.value
    is_cut_off = route != "citation" and not found.is_whole
    records = tuple(found.records)
    return Listing(SERVICE.id, outcome.checked_at, route, records, cite, found.is_whole, is_cut_off, guesses_pages=True)


def _as_cited(record: CaseRecord, cite: Cite, entry: replies.LookedUp) -> CaseRecord:
    """The server may know the reporter by another name than ours."""
    spellings = filter(None, map(parse_cite, entry.normalized_citations))
    if not record.starts_at(cite) and any(map(record.starts_at, spellings)):
        return replace(record, citations=(*record.citations, str(cite)))
    return record
