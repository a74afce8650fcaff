"""What a streaming run has finished, so that the same command goes on from there after an interruption."""

import hashlib
import shutil
import time
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from verify_refs import __version__
from verify_refs.core.model import ReasonCode, Report
from verify_refs.core.settings import Settings
from verify_refs.lookup import DAY, Cache
from verify_refs.lookup.cache import Row
from verify_refs.pipeline import signoffs
from verify_refs.pipeline.job import Job, Task

FOLDER = "runs"
_TABLE = f"documents {__version__}"
_WORTH_RETRYING = {ReasonCode.OUTAGE, ReasonCode.QUOTA, ReasonCode.FAULT}


class _Finished(Struct, frozen=True):
    stamp: str
    report: Report


class Journal:
    """A run's finished reports. They lie in the cache for a day, and are removed when the run completes."""

    def __init__(self, job: Job, settings: Settings) -> None:
        paths = [given for given in job.inputs if isinstance(given, str)]
        choices = (settings.kinds, settings.offline, settings.indexes, sorted(settings.allow), sorted(settings.keys))
        reach = (settings.urls, settings.trusted_indexes, settings.text_budget)
        recipe = repr([Path.cwd(), paths, job.look_up, job.changed_since, choices, reach])
        name = hashlib.sha256(recipe.encode()).hexdigest()[:16]
        self._folder = settings.cache_dir and settings.cache_dir / FOLDER / name
        self._cache = Cache(self._folder)
        self._stamps: dict[str, str] = {}

    def get(self, task: Task) -> Report | None:
        # Taken before the file is read, so that a change during the run is not mistaken for what was checked.
        stamp = self._stamps[task.path] = _stamp(task)
        for row in self._cache.get(_TABLE, [task.path]):
            with suppress(ValueError):  # a damaged row's file is checked again
                finished = msgspec.json.decode(row.value, type=_Finished)
                return finished.report if finished.stamp == stamp else None
        return None

    def put(self, document: Report) -> None:
        path = document.files[0].path
        is_final = not (document.interrupted or any(each.gaps & _WORTH_RETRYING for each in document.references))
        if is_final and path in self._stamps and self._folder:
            finished, now = _Finished(self._stamps.pop(path), document), time.time()
            self._cache.put(_TABLE, [Row(path, msgspec.json.encode(finished), now, now + DAY)])

    def close(self, *, completed: bool) -> None:
        self._cache.close()
        if completed and self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)


def _stamp(task: Task) -> str:
    """Return a hash that changes with the file, its sign-offs, its settings and its base revision."""
    facts: list[object] = [task.table, task.earlier, task.unchanged, task.named]
    for file in (task.file, signoffs.store_for(task.file)) if task.file else ():
        with suppress(OSError):
            facts += [(status := file.stat()).st_size, status.st_mtime_ns]
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]
