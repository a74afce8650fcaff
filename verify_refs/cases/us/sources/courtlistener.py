"""CourtListener's API. It needs a token and a free one allows 125 requests a day, so every question is batched."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Literal, TypeVar
from urllib.parse import parse_qs, urlsplit
from weakref import WeakKeyDictionary

from msgspec import Struct
from msgspec.structs import replace

from verify_refs.cases.claim import Cite, parse_cite
from verify_refs.cases.record import CaseRecord, Opinion
from verify_refs.cases.us.judge.dossier import Listing
from verify_refs.cases.us.sources import courtlistener_replies as replies
from verify_refs.cases.us.sources.queries import SURE_TO_MATCH, Query
from verify_refs.core.model import ReasonCode
from verify_refs.lookup import DAY, Health, Lookup
from verify_refs.lookup.shelf import Shelf
from verify_refs.net import Network, Pool, Rate, Reply, Request, Service, UnavailableError

Value = TypeVar("Value")
SERVICE = Service("courtlistener", "CourtListener", "https://www.courtlistener.com")
POOL = Pool(
    SERVICE,
    rates=(Rate(5, 60), Rate(50, 3600), Rate(125, DAY)),
    timeout=60,
    told_to_wait=replies.told_to_wait,
    quota_advice="Members of Free Law Project get more, and an offline index needs none.",
)
_USAGE_POOL = Pool(SERVICE, "usage", rates=(Rate(10, 60),), timeout=15)
_API = "/api/rest/v4/"
_GET_A_TOKEN = "Get a free token at courtlistener.com, and run `verify-refs login courtlistener`."
_STATUSES = ("Published", "Unpublished", "Unknown", "Errata", "Separate", "In-chambers", "Relating-to")
_MOST_CITATIONS = 250
_MOST_QUERIES = 12
_PAGE = 20
_MOST_PAGES = 2
_WAIT_WORTH_MAKING = 1.9  # minutes; the server makes us wait a minute for each minute's worth of citations sent


class _Found(Struct):
    records: list[CaseRecord]
    is_whole: bool = True


@dataclass
class _Account:
    """What one run knows of the token's limits, and what it has spent on text."""

    is_read: bool = False
    requests_a_minute: int = 5
    citations_a_minute: int = 60
    texts_fetched: int = 0


_ACCOUNTS: WeakKeyDictionary[Network, _Account] = WeakKeyDictionary()


class CourtListener:
    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup
        self._token = lookup.settings.keys.get(SERVICE.id)
        self._account = _ACCOUNTS.setdefault(lookup.network, _Account())

    def look_up(self, cites: Iterable[Cite]) -> dict[Cite, Listing | UnavailableError]:
        """The cases that start on each page or, failing that, the one that seems to contain it."""
        shelf = self._shelf("citation", _Found, _lifetime)
        answers: dict[Cite, Listing | UnavailableError] = {}
        wanted = list(dict.fromkeys(cites))
        pending = [cite for cite in wanted if not shelf.get(cite.key)]
        try:
            while pending:
                size = self._citations_at_once(len(pending))
                shelf.put_many(self._look_up(pending[:size]))
                pending = pending[size:]
        except UnavailableError as failure:
            answers = dict.fromkeys(pending, failure)
        for cite in wanted:
            if kept := shelf.get(cite.key):
                found = kept.value
                answers[cite] = Listing(
                    SERVICE.id, kept.checked_at, "citation", tuple(found.records), cite, found.is_whole
                )
        return answers

    def search(
        self, question: Literal["name", "docket"], queries: Iterable[Query]
    ) -> dict[Query, Listing | UnavailableError]:
        shelf = self._shelf(question, _Found, DAY)
        answers: dict[Query, Listing | UnavailableError] = {}
        wanted = list(dict.fromkeys(queries))
        # A lone word is the likeliest to overflow a page, so those go together.
        pending = sorted((query for query in wanted if not shelf.get(query.clause)), key=lambda query: len(query.words))
        for start in range(0, len(pending), _MOST_QUERIES):
            batch = pending[start : start + _MOST_QUERIES]
            try:
                self._search_batch("o" if question == "name" else "d", batch, shelf)
            except UnavailableError as failure:
                answers |= dict.fromkeys(batch, failure)
        for query in wanted:
            if kept := shelf.get(query.clause):
                found = kept.value
                answers[query] = Listing(
                    SERVICE.id, kept.checked_at, question, tuple(found.records), None, found.is_whole
                )
        return answers

    def courts(self, records: Iterable[CaseRecord]) -> dict[str, str | UnavailableError]:
        """The court of each record, by its id. The citation look-up doesn't give it."""
        shelf = self._shelf("court", str, _long_if_found)
        wanted = list(dict.fromkeys(record.id for record in records))
        pending = [key for key in wanted if not shelf.get(key)]
        failures: dict[str, str | UnavailableError] = {}
        for start in range(0, len(pending), _PAGE):
            batch = pending[start : start + _PAGE]
            try:
                found, _ = self._search_page("o", f"cluster_id:({' OR '.join(map(_cluster, batch))})")
                shelf.put_many(dict.fromkeys(batch, "") | {record.id: record.court for record in found})
            except UnavailableError as failure:
                failures |= dict.fromkeys(batch, failure)
        return failures | {key: kept.value for key, kept in shelf.get_many(wanted).items()}

    def opinions(self, record: CaseRecord) -> tuple[Opinion, ...]:
        def fetch() -> tuple[Opinion, ...]:
            self._prepare()
            chosen = self._lookup.settings.text_budget
            budget = self._account.requests_a_minute if chosen is None else chosen
            if self._account.texts_fetched >= budget:
                reason = f"this run's budget of {budget} opinions from CourtListener is spent"
                raise UnavailableError(ReasonCode.QUOTA, f"Run again for the rest, or raise --text-budget: {reason}.")
            self._account.texts_fetched += 1
            params = {"cluster": _cluster(record.id), "fields": replies.TEXT_FIELDS}
            return self._fetch("opinions/", params, replies.read_texts)

        opinions: tuple[Opinion, ...] = (
            self._shelf("text", tuple[Opinion, ...], _long_if_found).get_or_fetch(record.id, fetch).value
        )
        return opinions

    def health(self) -> Health:
        if not self._token:
            advice = f"Without one, Westlaw numbers and most cases after 2019 stay unchecked. {_GET_A_TOKEN}"
            return Health(SERVICE.title, False, "no token is set", advice)
        try:
            windows = [window for window in self._usage() if window.scope == "user"]
            if not windows:
                self._look_up([Cite("1", "U.S.", "1")])
                return Health(SERVICE.title, True, "answers; token valid; it doesn't say how much quota is left")
        except UnavailableError as failure:
            return Health(SERVICE.title, False, failure.reason)
        longest = max(windows, key=lambda window: window.window_seconds)
        period = {DAY: "today", 3600: "this hour"}.get(longest.window_seconds, "for now")
        status = f"answers; token valid; {longest.remaining} of {longest.limit} requests left {period}"
        return Health(SERVICE.title, longest.remaining > 0, status, "" if longest.remaining else POOL.quota_advice)

    def _citations_at_once(self, left: int) -> int:
        self._prepare()
        bearable = int(self._account.citations_a_minute * _WAIT_WORTH_MAKING)
        return left if left <= _MOST_CITATIONS else max(min(bearable, _MOST_CITATIONS), 1)

    def _look_up(self, cites: Sequence[Cite]) -> dict[str, _Found]:
        lines = [str(cite) for cite in cites]
        starts = dict(zip(accumulate((len(line) + 2 for line in lines), initial=0), cites, strict=False))
        params, form = {"fields": replies.CLUSTER_FIELDS}, {"text": "; ".join(lines)}
        entries = self._fetch("citation-lookup/", params, lambda reply: reply.json(list[replies.LookedUp]), form)
        # A citation that the server can't read gets no entry, which is not a miss.
        found = {cite.key: _Found([], is_whole=False) for cite in cites}
        for entry in entries:
            if (cite := starts.get(entry.start_index)) and entry.status in (200, 300, 404):
                found[cite.key] = _Found([_as_cited(cluster.record(), cite, entry) for cluster in entry.clusters])
        return found

    def _search_batch(self, kind: str, queries: Sequence[Query], shelf: Shelf[_Found]) -> None:
        """A batch proves absence only if all its results are read, so one that overflows is asked again in parts."""
        text = " OR ".join(query.clause for query in queries)
        records, cursor = self._search_page(kind, text)
        for _ in range(_MOST_PAGES - 1):
            if cursor:
                more, cursor = self._search_page(kind, text, cursor)
                records += more
        if kind == "o" and not records:
            self._prove_search()
        # The server knows synonyms and spellings that we don't, so a stray result may answer any of the queries.
        strays = [record for record in records if not any(query.explains(record) for query in queries)]
        own = {query: [record for record in records if query.explains(record)] for query in queries}
        if not cursor or len(queries) == 1:
            shelf.put_many({query.clause: _Found(own[query] + strays, is_whole=not cursor) for query in queries})
            return
        crowded = [query for query in queries if len(own[query]) >= _PAGE]
        shelf.put_many({query.clause: _Found(own[query], is_whole=False) for query in crowded})
        rest = [query for query in queries if query not in crowded]
        for part in filter(None, [rest] if crowded else [rest[: len(rest) // 2], rest[len(rest) // 2 :]]):
            self._search_batch(kind, part, shelf)

    def _prove_search(self) -> None:
        """An empty answer could also mean that the server no longer understands how we write a batch."""

        def ask() -> bool:
            if not self._search_page("o", SURE_TO_MATCH)[0]:
                reason = "CourtListener's search finds nothing, even for names that it must have. Try again later."
                raise UnavailableError(ReasonCode.OUTAGE, reason)
            return True

        self._shelf("search-works", bool, 7 * DAY).get_or_fetch(SURE_TO_MATCH, ask)

    def _search_page(self, kind: str, query: str, cursor: str | None = None) -> tuple[list[CaseRecord], str | None]:
        params = {"type": kind, "q": query} | ({"cursor": cursor} if cursor else {})
        params |= {f"stat_{status}": "on" for status in _STATUSES if kind == "o"}

        def parse(reply: Reply) -> tuple[list[CaseRecord], str | None]:
            page = reply.json(replies.Results)
            # Only the cursor is taken from the link, so that no reply can send the token elsewhere.
            following = parse_qs(urlsplit(page.next or "").query).get("cursor", [None])[0]
            if page.next and not following:
                raise ValueError("more results, and no way to them")
            return [result.record() for result in page.results], following

        return self._fetch("search/", params, parse)

    def _fetch(
        self, path: str, params: dict[str, str], parse: Callable[[Reply], Value], form: dict[str, str] | None = None
    ) -> Value:
        self._prepare()
        return self._lookup.network.fetch(POOL, Request(_API + path, params, self._headers, form), parse)

    @property
    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"Token {self._token}"}

    def _prepare(self) -> None:
        """Before the first request, learn the account's own limits, which costs none of them."""
        if not self._token and not self._lookup.settings.offline:
            raise UnavailableError(
                ReasonCode.NO_KEY, f"CourtListener was not asked, for want of a token. {_GET_A_TOKEN}"
            )
        if self._account.is_read:
            return
        self._account.is_read = True
        try:
            windows = [window for window in self._usage() if window.limit > 0]
        except UnavailableError:
            return  # a free account's limits stand, and a real failure will show in the next request
        if rates := tuple(Rate(window.limit, window.window_seconds) for window in windows if window.scope == "user"):
            self._lookup.network.follow(POOL, rates)
        a_minute = {window.scope: window.limit for window in windows if window.window_seconds == 60}
        self._account.requests_a_minute = a_minute.get("user", self._account.requests_a_minute)
        self._account.citations_a_minute = a_minute.get("citations", self._account.citations_a_minute)

    def _usage(self) -> list[replies.Window]:
        def parse(reply: Reply) -> list[replies.Window]:
            return reply.json(replies.Usage).current_usage if reply.status == 200 else []

        request = Request(_API + "api-usage/", headers=self._headers, answers=(200, 404))
        return self._lookup.network.fetch(_USAGE_POOL, request, parse)

    def _shelf(self, name: str, shape: Any, lifetime: float | Callable[[Any], float]) -> Shelf[Any]:
        return Shelf(self._lookup.cache, f"courtlistener-{name}", self._lookup.network.origin(SERVICE), shape, lifetime)


def _lifetime(found: _Found) -> float:
    return 30 * DAY if found.records else DAY


def _long_if_found(found: object) -> float:
    return 90 * DAY if found else DAY


def _cluster(record_id: str) -> str:
    return str(int(record_id.removeprefix("courtlistener:")))


def _as_cited(record: CaseRecord, cite: Cite, entry: replies.LookedUp) -> CaseRecord:
    """The server may know the reporter by another name than ours."""
    spellings = filter(None, map(parse_cite, entry.normalized_citations))
    if not record.starts_at(cite) and any(map(record.starts_at, spellings)):
        return replace(record, citations=(*record.citations, str(cite)))
    return record
