"""The numbers and bullets that Word puts in front of list items. They are not in the text."""

import re
from collections import defaultdict

from verify_refs.documents.archive import Element, attribute, child
from verify_refs.documents.docx.package import Package, Part
from verify_refs.documents.flow import BULLET, whole_number

_PLACEHOLDER = re.compile(r"%([1-9])")
_STYLE_DEPTH = 10


def value(element: Element | None, *path: str) -> str | None:
    return attribute(child(element, *path), "val")


def _by(part: Part | None, name: str, key: str) -> dict[str | None, Element]:
    return {attribute(one, key): one for one in part.root.iterchildren("{*}" + name)} if part else {}


class Numbering:
    def __init__(self, package: Package) -> None:
        numbering = package.related(package.main.name, "numbering")
        self._lists = _by(numbering, "num", "numId")
        self._designs = _by(numbering, "abstractNum", "abstractNumId")
        self._styles = _by(package.related(package.main.name, "styles"), "style", "styleId") if numbering else {}
        self._counts: defaultdict[str | None, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str | None, int]] = set()

    def label(self, properties: Element | None) -> str:
        """Return the next paragraph's label. Letters and Roman numerals number no references."""
        choice = self._choice(properties) if self._lists else None
        list_id, depth = value(choice, "numId"), whole_number(value(choice, "ilvl"), 0)
        if list_id not in self._lists:
            return ""
        design_id = value(self._lists[list_id], "abstractNumId")
        override = _at_depth(self._lists[list_id], "lvlOverride", depth)
        level = child(override, "lvl")
        if level is None:
            level = _at_depth(self._designs.get(design_id), "lvl", depth)
        counts = self._counts[design_id]
        restart = None if (list_id, depth) in self._begun else value(override, "startOverride")
        self._begun.add((list_id, depth))
        following = counts[depth] + 1 if depth in counts else whole_number(value(level, "start"), 1)
        counts = {above: count for above, count in counts.items() if above < depth}
        self._counts[design_id] = counts = {**counts, depth: whole_number(restart, following)}
        style = value(level, "numFmt") or "decimal"
        if level is None or not style.startswith("decimal"):
            return BULLET if style == "bullet" else ""
        return (
            _PLACEHOLDER.sub(lambda match: str(counts.get(int(match[1]) - 1, 1)), value(level, "lvlText") or "") + " "
        )

    def _choice(self, properties: Element | None) -> Element | None:
        style_id = value(properties, "pStyle")
        for _ in range(_STYLE_DEPTH):
            choice = child(properties, "numPr")
            if choice is not None or style_id not in self._styles:
                return choice
            properties, style_id = child(self._styles[style_id], "pPr"), value(self._styles[style_id], "basedOn")
        return None


def _at_depth(parent: Element | None, name: str, depth: int) -> Element | None:
    levels = () if parent is None else parent.iterchildren("{*}" + name)
    return next((level for level in levels if attribute(level, "ilvl") == str(depth)), None)
