"""What a reader can find a place by: the page number as printed, a heading, or a paragraph's opening words."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from verify_refs.text.spans import Span

if TYPE_CHECKING:
    from verify_refs.documents.document import Document, Line

_PARAGRAPHED = ("docx", "odt", "rtf")
_OPENING_WORDS = 5  # chosen by eye: enough for a word processor's Find, and short enough for a list of places
_HEADING_WORDS = 6
_LONGEST_LANDMARK = 80  # characters, for scripts that put no spaces between words
_EDGE_LINES = 4  # a page number may share its edge with a stamp of two lines and a running head
_NEIGHBOURS = (-2, -1, 1, 2)  # a journal's heads alternate, and a page of figures may have none
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = [tens + units for tens in ("", "x", "xx") for units in _ROMAN_UNITS]
_ALONE = re.compile(r"\W*(?:(?i:page) )?(\d{1,5}|[ivx]{1,6})(?: ?(?:of|/) ?\d{1,5})?\W*")
_AT_AN_END = re.compile(r"^(\d{1,5})(?= )|(?<= )(\d{1,5})(?: of \d{1,5})?\W*$")
_FILING_STAMP = re.compile(r"(?i)\bfiled\b|\bentered\b|ID ?#|Page ?ID|#:")  # it counts the docket's pages
_UNFINISHED_STAMP = re.compile(r"(?:#:?|ID:?|Page|of)$")  # its number has run over to the next line


class Landmarks:
    def __init__(self, document: "Document", headings: Sequence[Span]) -> None:
        self._headings = headings
        self._document = document

    def printed_page(self, page: int | None) -> str | None:
        return self._printed_pages.get(page) if page and self._document.lines else None

    def heading(self, offset: int) -> str | None:
        """The last heading that ends before the offset."""
        headings = self._headings
        place = bisect_right(headings, offset, key=lambda span: span[1])
        return self._first_words(headings[place - 1], _HEADING_WORDS) if place else None

    def opening(self, offset: int) -> str | None:
        """The first words of the paragraph or note, where a line number would mean nothing to the reader."""
        if self._document.format not in _PARAGRAPHED:
            return None
        starts = self._document.line_starts
        line = bisect_right(starts, offset)
        end = starts[line] if line < len(starts) else len(self._document.text)
        return self._first_words((starts[line - 1], end), _OPENING_WORDS)

    def _first_words(self, span: Span, count: int) -> str:
        start, end = span
        cut = min(end, start + _LONGEST_LANDMARK)
        words = self._document.text[start:cut].split()
        return " ".join(words[:count]) + ("…" if len(words) > count or cut < end else "")

    @cached_property
    def _printed_pages(self) -> dict[int, str]:
        """Numbers in the page furniture that count up with the pages. One that stands alone beats one in a head."""
        by_page: defaultdict[int, list[Line]] = defaultdict(list)
        for line in self._document.lines:
            by_page[line.page].append(line)
        edges = {page: self._furniture_at_edges(lines) for page, lines in by_page.items()}
        alone = {page: [found[1] for found in map(_ALONE.fullmatch, rows) if found] for page, rows in edges.items()}
        in_heads = {
            page: [found[1] or found[2] for row in rows for found in _AT_AN_END.finditer(row)]
            for page, rows in edges.items()
        }
        return _counting(in_heads) | _counting(alone)

    def _furniture_at_edges(self, lines: "list[Line]") -> list[str]:
        text, body = self._document.text, self._document.body
        lines = sorted(lines, key=lambda line: line.top)
        rows = [text[line.start : line.end] if body[line.start : line.end].isspace() else "" for line in lines]
        rows = [
            "" if _FILING_STAMP.search(row) or _UNFINISHED_STAMP.search(above) else row
            for above, row in pairwise(["", *rows])
        ]
        return [*reversed(rows[-_EDGE_LINES:]), *rows[:_EDGE_LINES]]


def _counting(candidates: dict[int, list[str]]) -> dict[int, str]:
    """Find the page numbers that a page nearby continues. One that repeats there is a line number or a year."""
    values = {page: set(map(_value, numbers)) for page, numbers in candidates.items()}
    chosen: dict[int, str] = {}
    for page, numbers in candidates.items():
        for number in numbers:
            value = _value(number)
            is_continued = any(value + step in values.get(page + step, ()) for step in _NEIGHBOURS)
            is_repeated = any(number in candidates.get(page + step, ()) for step in _NEIGHBOURS)
            if value and is_continued and not is_repeated:
                chosen.setdefault(page, number)
    return chosen


def _value(number: str) -> int:
    if number.isdecimal():
        return int(number)
    return _ROMAN.index(number) if number in _ROMAN else 0
