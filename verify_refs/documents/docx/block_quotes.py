"""Which paragraphs of a Word document are set off as quotations."""

import re

from verify_refs.documents.archive import Element, attribute, child
from verify_refs.documents.docx.numbering import value
from verify_refs.documents.docx.package import Package
from verify_refs.documents.flow import whole_number

_STYLE_NAME = re.compile(r"quot|block ?text", re.IGNORECASE)
LEAST_INDENT = 360  # twentieths of a point: a quarter of an inch, half of what style guides ask for


class BlockQuotes:
    def __init__(self, package: Package) -> None:
        self._styles = {
            attribute(style, "styleId")
            for style in package.styles()
            if _STYLE_NAME.search(value(style, "name") or "") or _is_indented_on_both_sides(child(style, "pPr"))
        }

    def include(self, properties: Element | None) -> bool:
        """Whether a paragraph with these properties is one."""
        style = value(properties, "pStyle") or ""
        return style in self._styles or bool(_STYLE_NAME.search(style)) or _is_indented_on_both_sides(properties)


def _is_indented_on_both_sides(properties: Element | None) -> bool:
    indent = child(properties, "ind")
    if indent is None or attribute(indent, "hanging"):
        return False
    sides = (
        attribute(indent, "left") or attribute(indent, "start"),
        attribute(indent, "right") or attribute(indent, "end"),
    )
    return all(whole_number(side, 0) >= LEAST_INDENT for side in sides)
