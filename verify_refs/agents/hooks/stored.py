"""The job that checks what a command reaches on disk: its scripts whole, and what is new in its other files."""

import posixpath
import re
from contextlib import suppress
from pathlib import Path

from verify_refs import catalogue
from verify_refs.agents.hooks.reach import Reach
from verify_refs.core.errors import UsageError
from verify_refs.core.model import Reference
from verify_refs.core.project import Project
from verify_refs.documents import Source, text_if_readable
from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.extract import formats, path_roles
from verify_refs.pipeline import Job
from verify_refs.pipeline.changes import Baseline


class Stored:
    def __init__(self, reach: Reach, folder: Path) -> None:
        self._project = project = Project.around(folder, catalogue.root_markers())
        self._baseline = None
        with suppress(UsageError):  # with no commit to compare with, all is new
            self._baseline = Baseline(project, project.root, "HEAD") if project.root and project.is_checkout else None
        self._locks: list[Path] = []
        files = {*reach.programs, *(path for each in reach.manifests for path in self._manifests(*each))}
        self._changed = sorted(str(path) for path in files if not self._is_committed(path))

    def job(self, scripts: list[Source]) -> Job | None:
        inputs: list[str | Source] = [*scripts, *self._changed]
        return Job(inputs, changed_since="HEAD" if self._baseline else None, as_in_folder=True) if inputs else None

    def is_locked(self, reference: Reference) -> bool:
        """Tells whether a lock file has the name, which shows that the user let it be installed before."""
        name = rf"(?i)(?<![\w.-]){re.escape(str(reference.cited.get('name')))}(?![\w.-])"
        return any(re.search(name, text_if_readable(lock)) for lock in self._locks)

    def _manifests(self, ecosystem: str, folder: Path) -> list[Path]:
        """Returns those in the nearest folder that has any, and below it, where a workspace has its members."""
        root = self._project.root
        if not root or self._project.relative(folder) is None or not self._project.is_checkout:
            root, names = folder, [path.name for path in folder.iterdir()]  # it may be a whole disk
        else:
            names = [name for name in self._project.files if not path_roles.is_test_data(name)]
        own = {name: it for name in names if (it := formats.format_of(name)) in ECOSYSTEMS[ecosystem].formats and it}
        self._locks += (root / name for name, format_ in own.items() if format_.sort == "lock")
        paths = [name for name, format_ in own.items() if format_.sort in ("definition", "manifest")]
        homes = {root / posixpath.dirname(name) for name in paths}
        top = next((each for each in (folder, *folder.parents) if each in homes), folder)
        return [root / name for name in paths if (root / name).is_relative_to(top) and (root / name).is_file()]

    def _is_committed(self, file: Path) -> bool:
        earlier = self._baseline and self._baseline.earlier(file.resolve())
        return bool(earlier and earlier.is_same)
