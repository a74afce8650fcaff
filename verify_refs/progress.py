"""How long work tells a front end what it is doing."""

import math
import threading
import time
from collections import Counter
from typing import NamedTuple


class Progress:
    """Says nothing. Front ends override the methods, which any thread may call."""

    def expect(self, task: str, count: int) -> None:
        """Add `count` steps to a task, such as "Reading files" or "Crossref"."""

    def advance(self, task: str, count: int = 1) -> None:
        """Finish `count` steps of a task."""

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

    def expect(self, task: str, count: int) -> None:
        with self._lock:
            self._total[task] += count

    def advance(self, task: str, count: int = 1) -> None:
        with self._lock:
            self._done[task] += count

    def wait(self, service: str, seconds: float) -> None:
        with self._lock:
            self._held_until[service] = time.monotonic() + seconds

    def held_for(self, task: str) -> int:
        return math.ceil(max(self._held_until.get(task, 0) - time.monotonic(), 0))

    def steps(self) -> list[Step]:
        with self._lock:
            return [Step(task, self._done[task], total, self.held_for(task)) for task, total in self._total.items()]
