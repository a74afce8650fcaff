"""A project, with the settings that hold in each of its folders."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from verify_refs import catalogue
from verify_refs.configuration import file_in, laid_over, table_of
from verify_refs.core.errors import UsageError
from verify_refs.core.kind import Kind
from verify_refs.core.project import Project, patterns
from verify_refs.core.rules import ADDED_WAIVER, UNCHECKED, UNREAD_FILE
from verify_refs.core.settings import PROJECT_FILE, ProjectTable, Settings
from verify_refs.pipeline.changes import Baseline
from verify_refs.pipeline.job import Job

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class _Layers(NamedTuple):
    table: ProjectTable
    excludes: "tuple[tuple[Path, GitIgnoreSpec], ...]"  # each with the folder that its patterns start from
    newly_allowed: tuple[str, ...] = ()  # by the change that is being checked


class Altered(NamedTuple):
    """The settings of one folder, where a change alters them."""

    file: Path
    before: ProjectTable
    after: ProjectTable


class FolderSettings:
    def __init__(self, project: Project, settings: Settings, job: Job) -> None:
        self.project = project
        self.baseline = (
            Baseline(project, project.root, job.changed_since) if job.changed_since and project.root else None
        )
        self._base_is_unknown = job.base_is_unknown
        self._settings = settings
        self._layers: dict[Path, _Layers] = {}
        self.altered: list[Altered] = []
        self.table(None)  # a wrong setting is refused even where there is nothing to read

    def table(self, file: Path | None) -> ProjectTable:
        return self._in(file and file.parent).table

    def newly_allowed(self, file: Path | None) -> tuple[str, ...]:
        return self._in(file and file.parent).newly_allowed

    def has_visited(self, folder: Path) -> bool:
        return folder == self.project.root or folder in self._layers

    def kinds(self, file: Path) -> list[Kind]:
        return catalogue.chosen(self.table(file).kinds)

    def is_excluded(self, path: Path, suffix: str = "") -> bool:
        return path != self.project.root and _matches(self._in(path.parent), path, suffix)

    def _in(self, folder: Path | None) -> _Layers:
        """A monorepo's parts have settings of their own, which lie over those of the folders above."""
        root = self.project.root
        if folder is None or root is None or folder == root:
            return self._at_root
        if folder not in self._layers:
            if root not in folder.parents:
                return self._at_root
            outer = self._in(folder.parent)
            # What is excluded may be test data, with settings that are broken on purpose.
            self._layers[folder] = outer if _matches(outer, folder, "/") else self._with_own(outer, folder, root)
        return self._layers[folder]

    @cached_property
    def _at_root(self) -> _Layers:
        root = self.project.root
        own = self._with(_Layers(ProjectTable(), ()), self._settings.user, root)
        return self._with_own(own, root, root) if root else own

    def _with_own(self, outer: _Layers, folder: Path, root: Path) -> _Layers:
        """A change is judged under the settings of its base, so that it can't switch off its own check."""
        file = file_in(folder, root)
        own = table_of(file) if file else None
        if self.baseline is None and not self._base_is_unknown:
            return self._with(outer, own, folder)
        before = _earlier_table(self.baseline.past, folder) if self.baseline else None
        layers = self._with(outer, before, folder)
        if file is None or own is None or own == before:
            return layers
        _check_rule_names(own)
        self.altered.append(Altered(file, before or ProjectTable(), own))
        return layers._replace(newly_allowed=layers.newly_allowed + own.allow_names)

    def _with(self, outer: _Layers, own: ProjectTable | None, folder: Path | None) -> _Layers:
        if own is None:
            return outer
        _check_rule_names(own)
        excludes = [(folder, patterns(list(own.exclude)))] if folder and own.exclude else []
        return _Layers(laid_over(outer.table, own, self._settings), (*outer.excludes, *excludes), outer.newly_allowed)


def _earlier_table(past: Project, folder: Path) -> ProjectTable | None:
    file = past.file(folder / PROJECT_FILE) or past.file(folder / "pyproject.toml")
    try:
        if file and (table := table_of(file)):
            _check_rule_names(table)
            return table
    except UsageError:
        pass  # this may be the change that mends them
    return None


def _matches(layers: _Layers, path: Path, suffix: str) -> bool:
    """The nearest settings that speak of the path decide."""
    answers = (
        spec.check_file(path.relative_to(folder).as_posix() + suffix).include
        for folder, spec in reversed(layers.excludes)
        if folder in path.parents
    )
    return next((answer for answer in answers if answer is not None), False)


def _check_rule_names(table: ProjectTable) -> None:
    for name in table.severity:
        if name in (UNCHECKED.id, UNREAD_FILE.id, ADDED_WAIVER.id):
            raise UsageError(f"The `severity` setting can't change `{name}`. Use --allow, or `exclude` for a file.")
        if name not in catalogue.rules():
            raise UsageError(f"The `severity` setting names no rule: {name}. `verify-refs explain` lists them.")
