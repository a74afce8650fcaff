"""Asking: memory and the cache first, then the service in batches, with a control before any miss counts."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

import msgspec

from verify_refs import __version__
from verify_refs.core.model import timestamp
from verify_refs.core.settings import Settings
from verify_refs.lookup.cache import Cache, Row
from verify_refs.lookup.controls import Controls
from verify_refs.lookup.outcomes import Answered, Gap, Health, Outcome
from verify_refs.lookup.question import DAY, Key, Question, Value
from verify_refs.net import Network, UnavailableError, side_by_side
from verify_refs.text.normalise import without_credentials

if TYPE_CHECKING:
    from verify_refs.index import Index

_decoder = cache(msgspec.json.Decoder)
_timestamp = lru_cache(maxsize=256)(timestamp)


class _Ledger:
    """What a run knows of one question to one address."""

    def __init__(self, name: str) -> None:
        self.name = name  # in the cache
        self.outcomes: dict[Any, Outcome[Any]] = {}
        self.in_flight: dict[Any, threading.Event] = {}


class Lookup:
    """The sources of one run. Any thread may ask, and a question that several ask at once is sent once."""

    def __init__(self, settings: Settings, network: Network, cache: Cache, indexes: "Sequence[Index]" = ()) -> None:
        self.settings = settings
        self.network = network
        self.cache = cache
        self.offline_indexes = indexes
        self._lock = threading.Lock()
        self._ledgers: dict[str, _Ledger] = {}
        self._controls = Controls(self)

    def ask(
        self,
        question: Question[Key, Value],
        keys: Iterable[Key],
        *,
        max_age: float | None = None,
        is_wanted: Callable[[Key], bool] = lambda _: True,
        on_outcomes: Callable[[dict[Key, Outcome[Value]]], None] = lambda _: None,
    ) -> dict[Key, Outcome[Value]]:
        """The outcome for each key.

        An answer older than `max_age` seconds is asked for again. A plan that asks several sources side by side hears
        outcomes as they come through `on_outcomes`, from any thread, and drops keys that it no longer needs through
        `is_wanted`; those get no outcome.
        """
        wanted = list(dict.fromkeys(keys))
        outcomes = self.known(question, wanted, max_age=max_age)
        if outcomes:
            on_outcomes(outcomes)
        pending = [key for key in wanted if key not in outcomes]
        if not pending:
            return outcomes

        def report(found: dict[Key, Outcome[Value]]) -> None:
            outcomes.update(found)
            on_outcomes(found)

        ledger, finished = self._ledger(question), threading.Event()
        with self._lock:
            askers = {key: ledger.in_flight.setdefault(key, finished) for key in pending}
        own = [key for key in pending if askers[key] is finished]
        try:
            # Another thread may have finished with some of them since they were looked for.
            report(late := self._remembered(ledger, own, _oldest(max_age)))
            self._send(question, [key for key in own if key not in late], is_wanted, report)
        finally:
            with self._lock:
                for key in own:
                    del ledger.in_flight[key]
            finished.set()
        if shared := [key for key in pending if askers[key] is not finished]:
            for key in shared:
                askers[key].wait()
            outcomes |= self.ask(question, shared, max_age=max_age, is_wanted=is_wanted, on_outcomes=on_outcomes)
        return outcomes

    def ask_one(self, question: Question[Key, Value], key: Key) -> Outcome[Value]:
        return self.ask(question, [key])[key]

    def known(
        self, question: Question[Key, Value], keys: Iterable[Key], *, max_age: float | None = None
    ) -> dict[Key, Outcome[Value]]:
        """The outcomes that need no request."""
        ledger, oldest, wanted = self._ledger(question), _oldest(max_age), list(keys)
        outcomes = self._remembered(ledger, wanted, oldest)
        if missing := {str(key): key for key in wanted if key not in outcomes}:
            decode = _decoder(question.shape).decode
            for row in self.cache.get(ledger.name, list(missing)):
                try:
                    answer = Answered(decode(row.value), _timestamp(int(row.fetched)))
                except (ValueError, TypeError):
                    continue  # a damaged row is asked for again
                if answer.checked_at >= oldest:
                    outcomes[missing[row.key]] = answer
                    if not question.is_bulky:
                        ledger.outcomes[missing[row.key]] = answer
        return outcomes

    def ask_indexes(self, read: "Callable[[Index], Value | None]") -> Iterator[Outcome[Value]]:
        """What `read` makes of each offline index in turn. It gives None where an index has nothing to say."""
        for index in self.offline_indexes:
            try:
                value = read(index)
            except UnavailableError as failure:
                yield Gap.of(failure)
                continue
            if value is not None:
                yield Answered(value, index.manifest.date, index.manifest.source)

    def health(self, question: Question[Any, Any], status: str = "answers", advice: str = "") -> Health:
        """Asks the question's control, never from the cache. `advice` says what its failure costs the user."""
        gap = self._controls.doubt(question)
        if gap:
            return Health(question.service.title, False, gap.reason, advice)
        return Health(question.service.title, True, status)

    def forget(self) -> None:
        """Drop the answers held in memory, so that it doesn't grow with the number of files."""
        self._ledgers.clear()

    def _ledger(self, question: Question[Any, Any]) -> _Ledger:
        address = without_credentials(self.network.origin(question.service))
        name = f"{question.name} {address} {question.scope} {__version__}"
        return self._ledgers.get(name) or self._ledgers.setdefault(name, _Ledger(name))

    def _remembered(self, ledger: _Ledger, keys: Sequence[Key], oldest: str) -> dict[Key, Outcome[Any]]:
        held = ((key, ledger.outcomes.get(key)) for key in keys)
        return {key: one for key, one in held if one and (isinstance(one, Gap) or one.checked_at >= oldest)}

    def _send(
        self,
        question: Question[Key, Value],
        keys: Sequence[Key],
        is_wanted: Callable[[Key], bool],
        report: Callable[[dict[Key, Outcome[Value]]], None],
    ) -> None:
        unproven: dict[Key, Value] = {}  # misses from a service that has yet to show that it holds anything

        def send_batch(batch: Sequence[Key]) -> None:
            values, gaps = question.send(self, list(filter(is_wanted, batch)))
            misses = {key: value for key, value in values.items() if not question.is_hit(value)}
            if len(misses) < len(values):
                self._controls.note_hit(question)
            if not self._controls.is_proven(question):
                unproven.update(misses)
                values = {}
            report(self._keep(question, values, gaps))

        if keys:
            batches = list(question.batches(self, keys))
            side_by_side(send_batch, batches, 1 if self.settings.offline else question.at_once)
        if unproven and (gap := self._controls.doubt(question)):
            report(self._keep(question, {}, dict.fromkeys(unproven, gap)))
        elif unproven:
            report(self._keep(question, unproven, {}))

    def _keep(
        self, question: Question[Key, Value], values: dict[Key, Value], gaps: dict[Key, Gap]
    ) -> dict[Key, Outcome[Value]]:
        """Remembers a batch's outcomes. Only answers reach the cache, and only from a service that has been proven."""
        ledger, now = self._ledger(question), time.time()
        answers = {key: Answered(value, _timestamp(int(now))) for key, value in values.items()}
        ledger.outcomes.update(gaps if question.is_bulky else answers | gaps)
        if values and self._controls.is_proven(question):
            lasts = {key: question.hits_last if question.is_hit(value) else DAY for key, value in values.items()}
            encode = msgspec.json.encode
            self.cache.put(ledger.name, [Row(str(key), encode(values[key]), now, now + lasts[key]) for key in values])
        return answers | gaps


def _oldest(max_age: float | None) -> str:
    """Timestamps sort as text."""
    return "" if max_age is None else timestamp(time.time() - max_age)
