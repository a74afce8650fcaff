"""What a streaming run has finished, so that the same command goes on from there after an interruption."""

import hashlib
import shutil
from pathlib import Path

from msgspec import Struct

from verify_refs.model import ReasonCode, Report
from verify_refs.net import DAY, Cache, Shelf
from verify_refs.pipeline import signoffs
from verify_refs.pipeline.job import Job
from verify_refs.settings import Settings

FOLDER = "runs"
_PASSING = {ReasonCode.OUTAGE, ReasonCode.QUOTA}


class _Finished(Struct, frozen=True):
    stamp: str
    report: Report


class Journal:
    """It lies in the cache, ages as a registry's answer does, and is removed when the run completes."""

    def __init__(self, job: Job, settings: Settings) -> None:
        paths = [given for given in job.inputs if isinstance(given, str)]
        choices = (settings.kinds, settings.offline, settings.indexes, sorted(settings.allow), sorted(settings.keys))
        recipe = repr([Path.cwd(), paths, job.look_up, job.changed_since, choices, settings.urls])
        name = hashlib.sha256(recipe.encode()).hexdigest()[:16]
        self._folder = settings.cache_dir and settings.cache_dir / FOLDER / name
        self._cache = Cache(self._folder)
        self._shelf: Shelf[_Finished] = self._cache.shelf("documents", "", _Finished, DAY)

    def get(self, path: str) -> Report | None:
        kept = self._shelf.get(path)
        return kept.value.report if kept and kept.value.stamp == _stamp(path) else None

    def put(self, document: Report) -> None:
        if self._folder and not any(reference.gaps & _PASSING for reference in document.references):
            self._shelf.put(document.files[0].path, _Finished(_stamp(document.files[0].path), document))

    def close(self, *, completed: bool) -> None:
        self._cache.close()
        if completed and self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)


def _stamp(path: str) -> str:
    files = [file.stat() for file in (Path(path), signoffs.store_for(Path(path))) if file.is_file()]
    return " ".join(f"{file.st_size}:{file.st_mtime_ns}" for file in files)
