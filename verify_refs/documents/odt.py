"""OpenDocument text, read as if every tracked change were accepted."""

import re
from collections.abc import Callable

from verify_refs.core.errors import UnreadableError
from verify_refs.documents.archive import DAMAGED, Archive, Element, attribute, child, name_of
from verify_refs.documents.bounds import check_nesting
from verify_refs.documents.document import Document
from verify_refs.documents.flow import BULLET, Flow, whole_number
from verify_refs.documents.scans.pasted import unread_scans

_PASSED_OVER = frozenset({"tracked-changes", "annotation", "note-citation", "desc", "title", "number", "binary-data"})
_CHARACTERS = {"tab": "\t", "line-break": "\n", "s": " "}
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")


def read_odt(path: str, data: bytes) -> Document:
    archive = Archive(data)
    manifest = archive.tree("META-INF/manifest.xml")
    if manifest is not None and next(manifest.iter("{*}encryption-data"), None) is not None:
        raise UnreadableError("This document is encrypted. Open it with its password, and save a copy without one.")
    content = archive.tree("content.xml")
    body = child(content, "body", "text")
    if content is None or body is None:
        raise UnreadableError(DAMAGED)
    roots = [root for root in (archive.tree("styles.xml"), content) if root is not None]
    return _Reader(roots, body).read().document(path, "odt")


class _Reader:
    def __init__(self, roots: list[Element], body: Element) -> None:
        self._flow = Flow()
        self._body = body
        self._styles = {attribute(style, "name"): style for root in roots for style in root.iter("{*}style")}
        self._list_styles = {attribute(style, "name"): style for root in roots for style in root.iter("{*}list-style")}
        # Only a file that records where its pages broke by themselves can give page numbers.
        self._paged = next(body.iter("{*}soft-page-break"), None) is not None
        self._lists: list[str | None] = []  # the style of each open list
        self._last_numbers: dict[tuple[str | None, int], int] = {}
        self._marks: dict[str | None, int] = {}
        self._endnotes: list[Callable[[], None]] = []
        self._depth = 0
        self._held = 0  # open rows and asides, which notes must wait for
        self._handlers: dict[str, Callable[[Element], None]] = {
            "p": self._paragraph,
            "h": self._paragraph,
            "span": self._span,
            "a": self._link,
            "list": self._list,
            "table-row": self._row,
            "note": self._note,
            "text-box": lambda box: self._flow.aside(self._later(box)),
            "soft-page-break": lambda _: self._flow.page(),
            "reference-mark-start": self._mark,
            "reference-mark-end": self._mark,
        }

    def read(self) -> Flow:
        self._children(self._body)
        self._flow.unread += unread_scans(self._body)
        for write in self._endnotes:
            write()
        return self._flow

    def _children(self, parent: Element) -> None:
        self._depth += 1
        check_nesting(self._depth)
        self._write(parent.text)
        for element in parent:
            name = name_of(element)
            if name in _CHARACTERS:
                self._flow.write(_CHARACTERS[name])
            elif name not in _PASSED_OVER:
                self._handlers.get(name, self._children)(element)
            self._write(element.tail)
        self._depth -= 1

    def _write(self, text: str | None) -> None:
        if text:
            text = _WHITE_SPACE.sub(" ", text)
            self._flow.write(text.lstrip(" ") if self._flow.at_start else text)

    def _later(self, content: Element) -> Callable[[], None]:
        def write() -> None:
            self._held += 1
            self._children(content)
            self._held -= 1

        return write

    def _property(self, element: Element, group: str, name: str) -> str:
        return attribute(child(self._styles.get(attribute(element, "style-name")), group), name) or ""

    def _paragraph(self, paragraph: Element) -> None:
        if (
            self._paged
            and self._flow.end
            and self._property(paragraph, "paragraph-properties", "break-before") == "page"
        ):
            self._flow.page()
        self._children(paragraph)
        self._flow.end_paragraph()
        if not self._held:
            self._flow.write_asides()

    def _span(self, span: Element) -> None:
        if not len(span) and self._property(span, "text-properties", "text-position").startswith(("super", "33")):
            self._flow.write_raised(span.text or "")
        else:
            self._children(span)

    def _link(self, link: Element) -> None:
        with self._flow.link(attribute(link, "href")):
            self._children(link)

    def _mark(self, mark: Element) -> None:
        """Reference managers keep a citation's data in the name of a mark."""
        name = attribute(mark, "name")
        if name_of(mark).endswith("start"):
            self._marks[name] = self._flow.position
        elif name and name in self._marks:
            self._flow.add_field(self._marks.pop(name), name)

    def _list(self, items: Element) -> None:
        style = attribute(items, "style-name") or (self._lists[-1] if self._lists else None)
        self._lists.append(style)
        key = (style, len(self._lists))
        levels = self._list_styles.get(style, ())
        level = next((level for level in levels if attribute(level, "level") == str(len(self._lists))), None)
        goes_on = attribute(items, "continue-numbering") == "true" or attribute(items, "continue-list")
        number = self._last_numbers.get(key, 0) if goes_on else whole_number(attribute(level, "start-value"), 1) - 1
        for item in items:
            if name_of(item) == "list-item":
                number = whole_number(attribute(item, "start-value"), number + 1)
                self._flow.label(_label(level, number))
            self._children(item)
        self._last_numbers[key] = number
        self._lists.pop()

    def _row(self, row: Element) -> None:
        start = self._flow.end
        for cell in row:
            self._flow.cell(start)
            self._later(cell)()
        self._flow.end_row()
        if not self._held:
            self._flow.write_asides()

    def _note(self, note: Element) -> None:
        write = self._flow.note(self._later(note))
        if attribute(note, "note-class") == "endnote":
            self._endnotes.append(write)
        else:
            self._flow.aside(write)


def _label(level: Element | None, number: int) -> str:
    if attribute(level, "num-format") == "1":
        return f"{attribute(level, 'num-prefix') or ''}{number}{attribute(level, 'num-suffix') or ''} "
    return BULLET if attribute(level, "bullet-char") else ""
