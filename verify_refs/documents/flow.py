"""Builds the text of a document that is made of paragraphs, and keeps the spans of what is in it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise

from verify_refs.documents.bounds import check_length
from verify_refs.documents.document import Document, Field, Format, Link, Note

BULLET = "- "
SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_PARAGRAPH = "\n\n"
_CELL = "\t"
_FULLEST_PAGE = 10_000  # characters


def whole_number(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else default


class Flow:
    """A row of a table is one line, with tabs between its cells. A footnote follows the paragraph that refers to it."""

    def __init__(self) -> None:
        self.links: list[Link] = []
        self.fields: list[Field] = []
        self.headings: list[tuple[int, int]] = []
        self.block_quotes: list[tuple[int, int]] = []
        self.unread: list[str] = []
        self._notes: list[Note] = []
        self._page_starts = [0]
        self._pieces: list[str] = []
        self._length = 0
        self._break = ""  # written only when more text comes, so that empty paragraphs leave nothing
        self._label = ""
        self._in_cell = False  # a cell after a row's first has begun, and has no text yet
        self._asides: list[Callable[[], None]] = []

    @property
    def position(self) -> int:
        """The offset at which the next text will start."""
        return self._length + len(self._break) + len(self._label)

    @property
    def label_start(self) -> int:
        return self._length + len(self._break)

    @property
    def at_start(self) -> bool:
        """Whether the next text is the first of its paragraph or cell."""
        return bool(self._break or self._label) or not self._length

    @property
    def end(self) -> int:
        return self._length

    def write(self, text: str) -> None:
        if text:
            self._pieces.append(piece := self._break + self._label + text)
            self._length += len(piece)
            self._break = self._label = ""
            self._in_cell = False
            check_length(self._length)

    def write_raised(self, text: str) -> None:
        """Write a superscript, apart from any number before it. At the start of a paragraph, it is a label."""
        if self.at_start and text.strip().isdecimal():
            self.write(text)
            self._label = "" if text.endswith(" ") else " "
        else:
            self.write(text.translate(SUPERSCRIPT))

    def label(self, text: str) -> None:
        """A list item's number or bullet."""
        self._label = text

    def paragraph(self, separator: str = _PARAGRAPH) -> None:
        if self._length and not self._in_cell:
            self._break = max(self._break, separator, key=len)

    def end_paragraph(self) -> None:
        self._label = ""
        self.paragraph()

    def cell(self, row_start: int) -> None:
        """Begins a cell of the row that began when the text ended at `row_start`."""
        if self._length > row_start:
            self._break, self._in_cell = _CELL, True

    def end_row(self) -> None:
        self._in_cell = False
        self.end_paragraph()

    def page(self) -> None:
        self._page_starts.append(self.label_start)

    @contextmanager
    def link(self, url: str | None) -> Iterator[None]:
        start = self.position
        yield
        self.add_link(start, url)

    def add_link(self, start: int, url: str | None) -> None:
        if url and start < self._length and not url.startswith("#"):
            self.links.append(Link(start, self._length, url))

    def add_field(self, start: int, instruction: str) -> None:
        """A field of Word's, which may be a link."""
        self.fields.append(Field(min(start, self._length), self._length, instruction.strip()))
        keyword, quote, rest = instruction.partition('"')
        if quote and keyword.strip() == "HYPERLINK":
            self.add_link(start, rest.partition('"')[0])

    def aside(self, write: Callable[[], None]) -> None:
        """Keeps a text box or a note for `write_asides`, so that it doesn't cut a sentence in two."""
        self._asides.append(write)

    def note(self, write: Callable[[], None]) -> Callable[[], None]:
        """What writes a note that is referred to here."""
        anchor = self._length

        def write_note() -> None:
            self.end_row()
            start = self.position
            write()
            if start < self._length:
                self._notes.append(Note(start, self._length, anchor))

        return write_note

    def write_asides(self) -> None:
        while self._asides:
            asides, self._asides = self._asides, []
            for write in asides:
                self.end_row()
                write()
            self.end_row()

    def _pages(self) -> tuple[int, ...]:
        """Return where pages start, if the file's record of that is whole: a wrong page is worse than no page."""
        longest = max(end - start for start, end in pairwise([*self._page_starts, self._length]))
        return tuple(self._page_starts) if len(self._page_starts) > 1 and longest < _FULLEST_PAGE else ()

    def document(self, path: str, format: Format, origins: tuple[tuple[int, int, int], ...] = ()) -> Document:
        self.write_asides()
        return Document(
            path,
            format,
            "".join(self._pieces) + "\n",
            page_starts=self._pages(),
            links=tuple(sorted(self.links, key=lambda link: link.start)),
            fields=tuple(sorted(self.fields, key=lambda field: field.start)),
            notes=tuple(sorted(self._notes, key=lambda note: note.start)),
            headings=tuple(self.headings),
            block_quotes=tuple(sorted(self.block_quotes)),
            unread=tuple(dict.fromkeys(self.unread)),
            origins=origins,
        )
