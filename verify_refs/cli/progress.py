"""Progress on standard error, once work has gone on long enough to need it."""

import math
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from verify_refs.core.progress import Progress, Step, Tally

_QUIET_SECONDS = 0.7  # a quick run shows nothing, and never imports rich
_LOG_SECONDS = 15


class _OnStderr(Tally):
    """Draws progress from a thread. That starts late, since workers can't be forked once a thread runs."""

    def __init__(self) -> None:
        super().__init__()
        self._finished = threading.Event()
        self._thread = threading.Thread(target=self._animate if sys.stderr.isatty() else self._log, daemon=True)

    def advance(self, task: str, count: int = 1) -> None:
        super().advance(task, count)
        with self._lock:
            if self._thread.ident is None:
                self._thread.start()

    def wait(self, service: str, seconds: float) -> None:
        is_news = seconds > self.held_for(service) + 1
        super().wait(service, seconds)
        if is_news and seconds > 10 and not sys.stderr.isatty():
            print(f"Waiting {math.ceil(seconds)} s for {service}'s rate limit.", file=sys.stderr)

    def finish(self) -> None:
        self._finished.set()
        if self._thread.ident:
            self._thread.join()

    def _lines(self) -> list[str]:
        return [_line(step) for step in self.steps() if step.done < step.total]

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


def _line(step: Step) -> str:
    share = f"{100 * step.done // step.total}%" if step.total > 100_000 else f"{step.done:,} of {step.total:,}"
    return f"{step.name}: {share}" + (f", waiting {step.wait} s for its rate limit" if step.wait else "")


@contextmanager
def progress_on_stderr() -> Iterator[Progress]:
    tally = _OnStderr()
    try:
        yield tally
    finally:
        tally.finish()
