"""Progress on standard error, once work has gone on long enough to need it."""

import math
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from verify_refs.progress import Progress

_QUIET_SECONDS = 0.7  # a quick run shows nothing, and never imports rich
_LOG_SECONDS = 15


class _Tally(Progress):
    """Its thread starts with the first step done, since worker processes can't be forked once a thread runs."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._total: Counter[str] = Counter()
        self._done: Counter[str] = Counter()
        self._waiting_until: dict[str, float] = {}
        self._finished = threading.Event()
        self._thread = threading.Thread(target=self._animate if sys.stderr.isatty() else self._log, daemon=True)

    def expect(self, task: str, count: int) -> None:
        with self._lock:
            self._total[task] += count

    def advance(self, task: str, count: int = 1) -> None:
        with self._lock:
            self._done[task] += count
            if self._thread.ident is None:
                self._thread.start()

    def wait(self, service: str, seconds: float) -> None:
        with self._lock:
            is_news = time.monotonic() + seconds > self._waiting_until.get(service, 0) + 1
            self._waiting_until[service] = time.monotonic() + seconds
        if is_news and seconds > 10 and not sys.stderr.isatty():
            print(f"Waiting {math.ceil(seconds)} s for {service}'s rate limit.", file=sys.stderr)

    def finish(self) -> None:
        self._finished.set()
        if self._thread.ident:
            self._thread.join()

    def _lines(self) -> list[str]:
        with self._lock:
            return [self._line(task, total) for task, total in self._total.items() if self._done[task] < total]

    def _line(self, task: str, total: int) -> str:
        done, left = self._done[task], self._waiting_until.get(task, 0) - time.monotonic()
        share = f"{100 * done // total}%" if total > 100_000 else f"{done:,} of {total:,}"
        return f"{task}: {share}" + (f", waiting {math.ceil(left)} s for its rate limit" if left > 0 else "")

    def _log(self) -> None:
        while not self._finished.wait(_LOG_SECONDS):
            if lines := self._lines():
                print("; ".join(lines), file=sys.stderr)

    def _animate(self) -> None:
        if self._finished.wait(_QUIET_SECONDS):
            return
        from rich.console import Console
        from rich.live import Live
        from rich.spinner import Spinner
        from rich.text import Text

        spinner = Spinner("line")
        with Live(
            spinner, console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False
        ) as live:
            while not self._finished.wait(0.12):
                spinner.update(text=Text("\n  ".join(self._lines()) or "Working"))
                live.refresh()


@contextmanager
def progress_on_stderr() -> Iterator[Progress]:
    tally = _Tally()
    try:
        yield tally
    finally:
        tally.finish()
