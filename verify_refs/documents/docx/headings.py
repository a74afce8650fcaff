"""Which paragraphs of a Word document are headings."""

from verify_refs.documents.archive import Element, attribute, child
from verify_refs.documents.docx.numbering import value
from verify_refs.documents.docx.package import Package

_BODY_TEXT = "9"  # the outline level of what is no heading


class Headings:
    def __init__(self, package: Package) -> None:
        # A style's id is in the language of its author's Word, but a built-in style's name is always English.
        self._styles = {
            attribute(style, "styleId")
            for style in package.styles()
            if (value(style, "name") or "").lower().startswith("heading ") or _is_in_outline(child(style, "pPr"))
        }

    def include(self, properties: Element | None) -> bool:
        """Whether a paragraph with these properties is one."""
        style = value(properties, "pStyle")
        return (style is not None and style in self._styles) or _is_in_outline(properties)


def _is_in_outline(properties: Element | None) -> bool:
    return value(properties, "outlineLvl") not in (None, _BODY_TEXT)
