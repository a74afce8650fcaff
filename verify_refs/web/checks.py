"""The checks that the page has started. Documents and reports live in memory alone."""

import hashlib
import re
import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from verify_refs import pipeline, settings
from verify_refs.documents import Source
from verify_refs.errors import UsageError, describe_crash
from verify_refs.model import Reference, Report
from verify_refs.pipeline import signoffs
from verify_refs.progress import Progress

_KEPT = 10


def sign_off_store(name: str) -> Path:
    """An upload has no folder, so its sign-offs are kept with the user's settings, under its name."""
    readable = re.sub(r"[^A-Za-z0-9_-]+", "-", name)[:60].strip("-") or "text"
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:12]
    return signoffs.store_for(settings.user_file().parent / "sign-offs" / f"{readable}-{digest}")


class Tally(Progress):
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._expected: Counter[str] = Counter()
        self._done: Counter[str] = Counter()
        self._held_until: dict[str, float] = {}

    def expect(self, task: str, count: int) -> None:
        with self._lock:
            self._expected[task] += count

    def advance(self, task: str, count: int = 1) -> None:
        with self._lock:
            self._done[task] += count

    def wait(self, service: str, seconds: float) -> None:
        with self._lock:
            self._held_until[service] = time.monotonic() + seconds

    def tasks(self) -> list[dict[str, Any]]:
        now = time.monotonic()
        with self._lock:
            return [
                {
                    "name": task,
                    "done": self._done[task],
                    "total": max(self._expected[task], self._done[task]),
                    "wait": round(max(self._held_until.get(task, now) - now, 0)),
                }
                for task in dict.fromkeys([*self._expected, *self._held_until])
            ]


class Check:
    def __init__(self, sources: Sequence[Source], chosen: settings.Settings) -> None:
        self.id = secrets.token_urlsafe(9)
        self.sources = sources
        self.tally = Tally()
        self.finished = False
        self.failure: str | None = None
        self._run = pipeline.Run(pipeline.Job(sources, keep_text=True, may_spawn=True), chosen, self.tally)
        self._documents: list[Report] = []

    def run(self) -> None:
        try:
            self._documents = list(self._run.documents())
        except UsageError as error:
            self.failure = str(error)
        except Exception as error:
            self.failure = describe_crash(error)
        self.finished = True

    def stop(self) -> None:
        """What is not yet looked up becomes unchecked."""
        if not self.finished:
            self._run.interrupt()

    def report(self) -> Report:
        """With the sign-offs as they stand now."""
        return self._run.combine(map(_signed, self._documents))

    def sign_off(self, key: str, by: str, reason: str) -> Reference:
        reference = self._reference(key)
        for store in _stores(reference):
            store.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            signoffs.accept(store, [reference], by, reason)
        return reference

    def revoke(self, key: str) -> Reference:
        reference = self._reference(key)
        for store in filter(Path.exists, _stores(reference)):
            signoffs.revoke(store, [reference])
        return reference

    def _reference(self, key: str) -> Reference:
        for reference in self.report().references:
            if key_of(reference) == key:
                return reference
        raise UsageError("The report has changed since this page was loaded. Load it again.")


def key_of(reference: Reference) -> str:
    """Names an entry whatever its place in the report, which a sign-off from another tab may change."""
    first = reference.locations[0]
    return hashlib.sha256(ascii((reference.kind, reference.identity, first.path, first.start)).encode()).hexdigest()[
        :20
    ]


def _stores(reference: Reference) -> list[Path]:
    return [sign_off_store(path) for path in dict.fromkeys(location.path for location in reference.locations)]


def _signed(document: Report) -> Report:
    accepted = signoffs.load(sign_off_store(document.files[0].path))
    return replace(document, references=tuple(signoffs.apply(document.references, accepted)))


class Checks:
    """The latest few. They run one at a time, since two at once would overrun the services' rate limits."""

    def __init__(self, load_settings: Callable[[], settings.Settings]) -> None:
        self.by_id: dict[str, Check] = {}
        self._load_settings = load_settings
        self._turn = threading.Lock()

    def start(self, sources: Sequence[Source]) -> Check:
        finished = [check.id for check in self.by_id.values() if check.finished]
        if len(self.by_id) >= _KEPT:
            if not finished:
                raise UsageError(f"{_KEPT} checks are under way. Wait for one of them to finish.")
            del self.by_id[finished[0]]
        check = Check(sources, self._load_settings())
        self.by_id[check.id] = check
        threading.Thread(target=self._run_in_turn, args=[check], daemon=True).start()
        return check

    def forget(self, check: Check) -> None:
        check.stop()
        self.by_id.pop(check.id, None)

    def _run_in_turn(self, check: Check) -> None:
        with self._turn:
            check.run()
