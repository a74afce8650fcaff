"""A file as text, with what its layout says about that text."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from verify_refs.core.model import Location
from verify_refs.text.spans import Span, blanked

if TYPE_CHECKING:
    from verify_refs.documents.landmarks import Landmarks

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,40}m")

Format = Literal["text", "markdown", "html", "pdf", "docx", "odt", "rtf", "picture"]


class Line(Struct, frozen=True):
    """A printed line of a PDF, in points from the top left of its page. A number in its margin is left out."""

    start: int
    end: int
    page: int
    left: float
    right: float
    top: float
    size: float


class ScannedWord(Struct, frozen=True, gc=False):
    """A word that text recognition read."""

    start: int
    text: str
    confidence: int  # of 100


class Link(Struct, frozen=True):
    start: int
    end: int
    url: str


class Field(Struct, frozen=True):
    """A word processor's field, such as a reference manager's citation, and the text that it shows."""

    start: int
    end: int
    instruction: str


class Note(Struct, frozen=True):
    """A footnote or endnote, and the place in the text that refers to it, where that is known."""

    start: int
    end: int
    anchor: int | None = None
    continues: bool = False  # it is the rest of the note before it, run over to the next page


@dataclass(frozen=True)
class Document:
    """Every offset indexes `text`. Formats with paragraphs give each a line, with an empty line between two."""

    path: str
    format: Format  # a picture file's is "pdf", since its text is printed pages too
    text: str
    page_starts: tuple[int, ...] = ()
    lines: tuple[Line, ...] = ()
    links: tuple[Link, ...] = ()
    fields: tuple[Field, ...] = ()
    notes: tuple[Note, ...] = ()
    headings: tuple[Span, ...] = ()
    block_quotes: tuple[Span, ...] = ()  # in order; set off by a style or a tag, which the text doesn't show
    unread: tuple[str, ...] = ()  # a sentence for each part that gave no text, such as scanned pages
    to_recognise: tuple[int, ...] = ()  # the pages among those that text recognition could read
    scanned: tuple[ScannedWord, ...] = ()
    furniture: tuple[Span, ...] | None = None  # what `body` blanks, where the reader knows better than the text tells
    # Where the text is not the file's own: an offset, and the file's line and column there, at each change of course.
    origins: tuple[tuple[int, int, int], ...] = ()

    @property
    def is_laid_out(self) -> bool:
        """Whether a program laid it out on pages, so that it may hold text which its reader doesn't see."""
        return self.format in ("pdf", "docx", "odt", "rtf")

    @cached_property
    def body(self) -> str:
        """`text` at the same length, with line numbers, running heads, stamps and page numbers turned to spaces."""
        from verify_refs.documents.furniture import find_furniture  # a manifest's reader needs none of its patterns

        text = _COLOUR_CODE.sub(lambda code: " " * len(code[0]), self.text)  # as in an answer saved from a terminal
        return blanked(text, find_furniture(text) if self.furniture is None else self.furniture)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *map(re.Match.end, re.finditer("\n", self.text))]

    @cached_property
    def _landmarks(self) -> "Landmarks":
        from verify_refs.documents.landmarks import Landmarks

        return Landmarks(self, self.headings)

    def locate(self, start: int, end: int) -> Location:
        page = bisect_right(self.page_starts, start) or None
        if self.origins and (passed := bisect_right(self.origins, start, key=lambda origin: origin[0])):
            offset, line, column = self.origins[passed - 1]
            return Location(self.path, line, column + start - offset, page, start, end)
        line = bisect_right(self.line_starts, start)
        column = start - self.line_starts[line - 1] + 1
        if not (self.is_laid_out or self.headings):
            return Location(self.path, line, column, page, start, end)
        landmarks = self._landmarks
        on_paper = landmarks.printed_page(page), landmarks.heading(start), landmarks.opening(start)
        return Location(self.path, line, column, page, start, end, *on_paper)
