"""A project, with the settings that hold in each of its folders."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from verify_refs import catalogue
from verify_refs.errors import UsageError
from verify_refs.kind import Kind
from verify_refs.pipeline.changes import Baseline
from verify_refs.project import Project, patterns
from verify_refs.rules import UNCHECKED, UNREAD_FILE
from verify_refs.settings import ProjectTable, Settings, laid_over, table_in

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class _Layers(NamedTuple):
    table: ProjectTable
    excludes: "tuple[tuple[Path, GitIgnoreSpec], ...]"  # each with the folder that its patterns start from


class Place:
    def __init__(self, project: Project, settings: Settings, changed_since: str | None) -> None:
        self.project = project
        self.baseline = Baseline(project.root, changed_since) if changed_since and project.root else None
        self._settings = settings
        self._layers: dict[Path, _Layers] = {}
        self.table(None)  # a wrong setting is refused even where there is nothing to read

    def table(self, file: Path | None) -> ProjectTable:
        return self._in(file and file.parent).table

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
            own = None if _matches(outer, folder, "/") else table_in(folder, root)
            self._layers[folder] = self._with(outer, own, folder)
        return self._layers[folder]

    @cached_property
    def _at_root(self) -> _Layers:
        root = self.project.root
        own = self._with(_Layers(ProjectTable(), ()), self._settings.user, root)
        return self._with(own, table_in(root, root) if root else None, root)

    def _with(self, outer: _Layers, own: ProjectTable | None, folder: Path | None) -> _Layers:
        if own is None:
            return outer
        _check_rule_names(own)
        excludes = [(folder, patterns(list(own.exclude)))] if folder and own.exclude else []
        return _Layers(laid_over(outer.table, own, self._settings), (*outer.excludes, *excludes))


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
        if name in (UNCHECKED.id, UNREAD_FILE.id):
            raise UsageError(f"The `severity` setting can't change `{name}`. Use --allow, or `exclude` for a file.")
        if name not in catalogue.rules():
            raise UsageError(f"The `severity` setting names no rule: {name}. `verify-refs explain` lists them.")
