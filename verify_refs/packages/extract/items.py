"""What a reader is given, and what it yields."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from verify_refs.core.kind import Include, Problem
from verify_refs.core.project import Project
from verify_refs.documents import text_if_readable
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.extract.structured import load_json

# Readers take a manifest to have its documented shape, so one of another shape can raise any of these.
MALFORMED = (ValueError, TypeError, AttributeError, KeyError, RecursionError)


class Occurrence(NamedTuple):
    """A package named at an offset. For an import, the name is still the whole specifier."""

    claim: PackageClaim
    start: int


class Own(NamedTuple):
    """A package, module or program that the file itself defines."""

    ecosystem: str
    name: str
    sort: Literal["package", "module", "program", "fixture"] = "package"


class Installed(NamedTuple):
    """A manifest that a command installs from, with the indexes that the command is given."""

    ecosystem: str
    path: str  # a file of requirements, from the project's root; empty for whatever manifest is at hand
    route: IndexRoute | None


Item = Occurrence | Own | Installed | Problem | Include
AnyItem = TypeVar("AnyItem", Item, Occurrence)


class File(Struct, frozen=True):
    text: str
    path: str  # POSIX, from the project's root
    project: Project
    named: bool = False

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    def line_at(self, offset: int) -> int:
        return bisect_left(_line_ends(self.text), offset) + 1

    def part(self, text: str) -> "File":
        return File(text, self.path, self.project, self.named)

    def include(self, path: str, offset: int) -> Iterator[Include]:
        """Yields the list that a tool is pointed to, if it is there: it may be made later, or be an example."""
        if self.project.file(posixpath.join(self.folder, path)):
            yield Include(Path(path), self.line_at(offset), "requirements")
        elif self.project.file(path):
            yield Include(Path(posixpath.relpath(f"/{path}", f"/{self.folder}")), self.line_at(offset), "requirements")


@lru_cache(maxsize=1)
def _line_ends(text: str) -> list[int]:
    return [end.start() for end in re.finditer("\n", text)]


def shifted(items: Iterable[Item], offset: int) -> Iterator[Item]:
    """Yields the items of a part of a file, placed in the whole."""
    for item in items:
        yield Occurrence(item.claim, item.start + offset) if isinstance(item, Occurrence) else item


def unread(item: AnyItem) -> AnyItem:
    """Marks a name as one that may be no package at all, or may be private."""
    return Occurrence(replace(item.claim, unread=True), item.start) if isinstance(item, Occurrence) else item


def unknown_name(file: File, name: str, start: int) -> Problem:
    """Reports a name that a build works out only when it runs."""
    return Problem(f"The name {name[:100]} can't be worked out, so it was not checked.", file.line_at(start))


def text_of(project: Project, path: str) -> str:
    """Returns the text of another file of the project; empty if it is missing or unreadable."""
    file = project.file(path)
    return text_if_readable(file) if file else ""


@lru_cache(maxsize=1024)  # each name in a manifest asks
def upwards(folder: str) -> tuple[str, ...]:
    """Returns a folder and those above it, as prefixes of paths."""
    parts = folder.split("/") if folder else []
    return tuple("".join(f"{part}/" for part in parts[:length]) for length in range(len(parts), -1, -1))


def json_of(project: Project, path: str) -> dict[str, Any]:
    """Returns another file of the project as a JSON object; empty if it is missing or malformed."""
    try:
        return load_json(text_of(project, path))
    except MALFORMED:  # reported when that file is read for itself
        return {}
