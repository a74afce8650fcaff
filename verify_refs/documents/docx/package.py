"""Which part of a DOCX file is which."""

import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from verify_refs.core.errors import UnreadableError
from verify_refs.documents.archive import DAMAGED, Archive, Element


@dataclass(frozen=True)
class Part:
    name: str
    root: Element
    targets: dict[str, str]  # of its relationships, by id


def relationships_name(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


class Package:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        main = self.related("", "officeDocument") or self._part("word/document.xml")
        if main is None:
            raise UnreadableError(DAMAGED)
        self.main = main
        self.notes = {sort: self.related(main.name, f"{sort}s") for sort in ("footnote", "endnote")}

    def styles(self) -> Iterable[Element]:
        part = self.related(self.main.name, "styles")
        return part.root.iterchildren("{*}style") if part else ()

    def related(self, part: str, sort: str) -> Part | None:
        return next(self.all_related(part, sort), None)

    def all_related(self, part: str, sort: str) -> Iterator[Part]:
        for relationship in self._relationships(part):
            if relationship.get("Type", "").endswith(f"/{sort}"):
                path = posixpath.join("/", posixpath.dirname(part), relationship.get("Target", ""))
                if found := self._part(posixpath.normpath(path).lstrip("/")):
                    yield found

    def _part(self, name: str) -> Part | None:
        root = self.archive.tree(name)
        if root is None:
            return None
        return Part(name, root, {one.get("Id", ""): one.get("Target", "") for one in self._relationships(name)})

    def _relationships(self, part: str) -> list[Element]:
        root = self.archive.tree(relationships_name(part))
        return [] if root is None else list(root)
