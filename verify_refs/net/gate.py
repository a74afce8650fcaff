"""Pace, concurrency and quota for one pool of limits."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from verify_refs.core.model import ReasonCode
from verify_refs.core.progress import Progress
from verify_refs.net.service import Pool, Rate, UnavailableError

LONGEST_WAIT = 120
_MARGIN = 0.06  # requests don't arrive as evenly as they leave
_WORTH_TELLING = 3


def quota_spent(pool: Pool, seconds: float | None) -> UnavailableError:
    when = (
        "later"
        if seconds is None
        else time.strftime("after %Y-%m-%d %H:%M", time.localtime(time.time() + seconds + 60))
    )
    reason = f"{pool.service.title}'s quota is used up. Run again {when}; finished look-ups are kept."
    return UnavailableError(ReasonCode.QUOTA, f"{reason} {pool.quota_advice}".strip(), 429)


class Gate:
    def __init__(self, pool: Pool, progress: Progress, *, paced: bool) -> None:
        self._pool = pool
        self._progress = progress
        self._paced = paced
        self._rates = pool.rates if paced else ()
        self._at_once = pool.at_once if paced else max(pool.at_once, 4)
        self._changed = threading.Condition()
        self._sent: deque[float] = deque(maxlen=2000)
        self._in_flight = 0
        self._paused_until = 0.0
        self._closed: UnavailableError | None = None

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wait until a request may go, and hold its place while it is out."""
        with self._changed:
            self._wait_for_room()
            self._sent.append(time.monotonic())
            self._in_flight += 1
        try:
            yield
        finally:
            with self._changed:
                self._in_flight -= 1
                self._changed.notify_all()

    def follow(self, rates: tuple[Rate, ...], at_once: int | None = None) -> None:
        """Adopt the limits that the service announces."""
        if self._paced:
            with self._changed:
                self._rates = tuple(rate for rate in rates if rate.requests > 0)
                self._at_once = max(at_once or self._at_once, 1)
                self._changed.notify_all()

    def pause(self, seconds: float) -> None:
        with self._changed:
            self._paused_until = max(self._paused_until, time.monotonic() + seconds)

    def close(self, why: UnavailableError) -> None:
        """Refuse every waiting and later request of this run."""
        with self._changed:
            self._closed = self._closed or why
            self._changed.notify_all()

    def delay(self) -> float:
        """Seconds until the limits allow another request."""
        free_at = [
            self._sent[-rate.requests] + rate.seconds + _MARGIN
            for rate in self._rates
            if len(self._sent) >= rate.requests
        ]
        return max(max([self._paused_until, *free_at]) - time.monotonic(), 0)

    def _wait_for_room(self) -> None:
        while not self._closed:
            delay = self.delay()
            if delay > LONGEST_WAIT:
                self.close(quota_spent(self._pool, delay))
            elif delay:
                if delay >= _WORTH_TELLING:
                    self._progress.wait(self._pool.service.title, delay)
                self._changed.wait(delay)
            elif self._in_flight >= self._at_once:
                self._changed.wait()
            else:
                return
        raise UnavailableError(self._closed.code, self._closed.reason, self._closed.status)
