"""pip's requirements and constraints files."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from verify_refs.core.kind import Include, Problem
from verify_refs.core.project import Project
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.extract import formats
from verify_refs.packages.extract.items import File, Item, Occurrence, text_of
from verify_refs.packages.extract.survey import survey
from verify_refs.packages.extract.survey.scripts import Scripts
from verify_refs.packages.pypi.index_settings import PythonSettings
from verify_refs.packages.pypi.requirement_lines import (
    MALFORMED_LINE,
    Line,
    included,
    is_malformed,
    logical_lines,
    module_at,
    requirement,
    route_of,
)

_INDEX_OPTION = re.compile(r"^[ \t]*+(-[if]|--(extra-|no-)?index|--find-links)", re.MULTILINE)
_MOST_PROBLEMS = 20


def read(file: File) -> Iterator[Item]:
    lines = list(logical_lines(file.text))
    if sum(map(_is_sentence, lines)) * 2 > len(lines) > 2:  # a document about requirements of another sort
        yield from formats.PROSE.read(file)
        return
    route = _route(file, lines)
    problems = 0
    for text, start in lines:
        if target := included(text):
            yield _include(file, target, start)
        elif claim := requirement(text):
            yield Occurrence(replace(claim, route=route), start)
        elif not is_malformed(text):
            yield from module_at(text)
        elif (problems := problems + 1) <= _MOST_PROBLEMS:
            yield Problem(MALFORMED_LINE, file.line_at(start))


def _route(file: File, lines: list[Line]) -> IndexRoute | None:
    own, shared = route_of(lines), file.project.survey(_Routes).of(file.path)
    return own if own and own.default == "never" else shared or own or _configured(file)


def _configured(file: File) -> IndexRoute | None:
    return file.project.survey(PythonSettings).for_requirements(file.folder)


def _is_sentence(line: Line) -> bool:
    text = line[0]
    return text.count(" ") > 1 and is_malformed(text)


def _include(file: File, target: str, start: int) -> Item:
    if "://" in target or "$" in target:
        name = target.partition("?")[0].rpartition("/")[2].rpartition("@")[2]
        reason = "It is a list that a URL or a variable names, and a project can't make verify-refs fetch one."
        return Occurrence(PackageClaim("pypi", name, "manifest", elsewhere=reason), start)
    return Include(Path(target.replace("\\", "/")), file.line_at(start), "requirements")


class _Routes:
    """pip applies an option to every file of one run, so it binds those that include or are included by its file."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._options: dict[str, list[Line]] = {}
        self._written: dict[str, dict[Line, None]] = {}
        self._commanded: dict[str, IndexRoute] = {}
        for path in project.files:
            if (format_ := formats.format_of(path)) and format_.role == "requirements":
                self._take_options(self._run_from(path))
        for path, route in survey(project, Scripts, "pypi").by_manifest.items():
            self._commanded |= dict.fromkeys(self._run_from(path), route)

    def of(self, path: str) -> IndexRoute | None:
        return route_of(self._written.get(path, ())) or self._commanded.get(path)

    def _take_options(self, run: list[str]) -> None:
        if shared := [line for path in run for line in self._options_of(path) if _INDEX_OPTION.match(line[0])]:
            for path in run:
                self._written.setdefault(path, {}).update(dict.fromkeys(shared))

    def _run_from(self, top: str) -> list[str]:
        run = [top]
        for path in run:
            targets = filter(None, (included(text) for text, _ in self._options_of(path)))
            reached = {posixpath.normpath(posixpath.join(posixpath.dirname(path), target)) for target in targets}
            run += sorted(reached.difference(run))
        return run

    def _options_of(self, path: str) -> list[Line]:
        if path not in self._options:
            lines = re.findall(r"(?m)^[ \t]*+-(?!-hash)(?:.*\\\n)*+.*+", text_of(self._project, path))
            self._options[path] = list(logical_lines("\n".join(lines)))
        return self._options[path]
