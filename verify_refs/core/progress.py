"""How long work tells a front end what it is doing."""

import math
import threading
import time
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple

READING = "Reading files"
SCANS = "Reading scanned pages"
REFERENCES = "References"
_SECONDS_TO_LEARN_THE_PACE = 2  # the first answers come from the cache, and say nothing of the rest


class Progress:
    """Receives a run's progress, and ignores it. Front ends override the methods, which any thread may call."""

    def expect(self, task: str, count: int) -> None:
        """Add `count` steps to a task, such as "Reading files" or the requests to "Crossref"."""

    def advance(self, task: str, count: int = 1) -> None:
        """Finish `count` steps of a task."""

    def looking_up(self, claims: Iterable[tuple[Hashable, Hashable]]) -> None:
        """Add claims that are about to be looked up, each paired with the reference that makes it."""

    def settled(self, claims: Iterable[Hashable]) -> None:
        """Note that these claims need little or nothing more. A reference is done when all of its claims are."""

    def wait(self, service: str, seconds: float) -> None:
        """A rate limit holds up a service for this long, starting now."""


class Step(NamedTuple):
    name: str
    done: int
    total: int
    wait: int  # seconds for which a rate limit still holds it up


class Tally(Progress):
    """Keeps count, for a front end that looks now and then."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._total: Counter[str] = Counter()
        self._done: Counter[str] = Counter()
        self._held_until: dict[str, float] = {}
        self._references_of: dict[Hashable, list[Hashable]] = {}  # by open claim
        self._open: Counter[Hashable] = Counter()  # the number of open claims, by reference
        self._started = 0.0  # when the first reference was announced
        self._settled_at_once = 0

    def expect(self, task: str, count: int) -> None:
        with self._lock:
            self._total[task] += count

    def advance(self, task: str, count: int = 1) -> None:
        with self._lock:
            self._done[task] += count

    def looking_up(self, claims: Iterable[tuple[Hashable, Hashable]]) -> None:
        with self._lock:
            before = len(self._open)
            for claim, reference in claims:
                self._references_of.setdefault(claim, []).append(reference)
                self._open[reference] += 1
            self._total[REFERENCES] += len(self._open) - before
            self._started = self._started or time.monotonic()

    def settled(self, claims: Iterable[Hashable]) -> None:
        with self._lock:
            before = len(self._open)
            for reference in (each for claim in claims for each in self._references_of.pop(claim, ())):
                self._open[reference] -= 1
                if not self._open[reference]:
                    del self._open[reference]
            self._done[REFERENCES] += before - len(self._open)
            if time.monotonic() < self._started + _SECONDS_TO_LEARN_THE_PACE:
                self._settled_at_once += before - len(self._open)

    def wait(self, service: str, seconds: float) -> None:
        with self._lock:
            self._held_until[service] = time.monotonic() + seconds

    def held_for(self, task: str) -> int:
        return math.ceil(max(self._held_until.get(task, 0) - time.monotonic(), 0))

    def longest_wait(self) -> tuple[str, int]:
        """The service that a rate limit holds up for longest, and the seconds. With none, "" and 0."""
        with self._lock:
            waits = [(service, self.held_for(service)) for service in self._held_until]
        return max([("", 0), *waits], key=lambda wait: wait[1])

    def steps(self) -> list[Step]:
        """Return the tasks to show. Requests are left out: their total grows, as one answer leads to the next."""
        with self._lock:
            shown = [task for task in (READING, SCANS, REFERENCES) if task in self._total] or list(self._total)
            held = max(map(self.held_for, self._held_until), default=0)
            return [
                Step(task, self._done[task], self._total[task], 0 if task in (READING, SCANS) else held)
                for task in shown
            ]

    def seconds_left(self) -> int | None:
        """An estimate from the pace so far, never less than a wait that a service has imposed. None until known."""
        _, held = self.longest_wait()
        with self._lock:
            left, paced = len(self._open), self._done[REFERENCES] - self._settled_at_once
            elapsed = time.monotonic() - self._started - _SECONDS_TO_LEARN_THE_PACE
        if not (left and paced):
            return held or None
        return max(math.ceil(left * elapsed / paced), held)
