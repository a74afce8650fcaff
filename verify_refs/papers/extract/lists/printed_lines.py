"""A PDF's printed lines, and how they stand to each other."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from msgspec import Struct
from msgspec.structs import replace

from verify_refs.documents import Document
from verify_refs.documents.document import Line
from verify_refs.papers.extract import patterns

# These limits are judgements, made by looking at typeset papers, not measurements.
SLACK = 1.5  # points by which lines that are set alike may differ
WIDEST_INDENT = 45  # points: a little over Word's half inch
_SMALLEST_STEP = 0.7  # of the type's size; a smaller step leads to a superscript, or to a piece of the same line
_USUAL_STEP = 1.2  # of the type's size: TeX's default, for a list of one line
_NEXT_LINE = 1.7  # line pitches within which a row is the next line
_FEWEST_LETTERS_OF_A_HEAD = 13  # fewer may repeat by chance
_LONE_LABEL = re.compile(r"\d{1,4}\.|\[\d{1,4}\]")
_NOTE_NUMBER = re.compile(r"\d{1,4}\.? ")
_NO_LETTERS = re.compile(r"[\W\d]+")


class Row(Struct):
    line: Line
    text: str
    marker: re.Match[str] | None

    @property
    def words(self) -> str:
        return self.text[self.marker.end() :] if self.marker else self.text


class Style(Struct):
    size: float
    pitch: float  # from one line of an entry to the next

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Style":
        """Takes the size from the first rows, and the pitch from the small steps, as the large ones part entries."""
        size = median(row.line.size for row in rows[:7])
        steps = (b.line.top - a.line.top for a, b in pairwise(rows) if same_column(a, b))
        between_lines = sorted(step for step in steps if step > size * _SMALLEST_STEP) or [size * _USUAL_STEP]
        return cls(size, pitch=between_lines[len(between_lines) // 8])

    def follows(self, above: Row, row: Row, lines: float = _NEXT_LINE) -> bool:
        """Tells whether a row stands right below another, or beside it."""
        return same_column(above, row) and row.line.top - above.line.top < lines * self.pitch


def same_column(above: Row, row: Row) -> bool:
    a, b = above.line, row.line
    return a.page == b.page and b.top > a.top - a.size / 2 and b.left < a.right + WIDEST_INDENT and b.right > a.left


def rows_of(document: Document, body: str) -> list[Row]:
    texts = {line: body[line.start : line.end].strip() for line in document.lines}
    for line in list(_stray_heads(document, texts)):
        del texts[line]
    labelled = dict(_loose_labels(document, texts))
    labels = set(labelled.values())
    # A list in small type at the foot of a page passes for footnotes, whose numbers the reader blanks.
    numbers = {
        note.start + len(number[0]): number[0]
        for note in document.notes
        if (number := _NOTE_NUMBER.match(document.text, note.start))
    }
    rows = []
    for line, text in texts.items():
        text = numbers.get(line.start, "") + text if text else text
        if label := labelled.get(line):
            text, line = f"{document.text[label.start : label.end]} {text}", replace(line, left=label.left)
        if text and line not in labels:
            rows.append(Row(line, text, patterns.MARKER.match(text)))
    return rows


def _stray_heads(document: Document, texts: dict[Line, str]) -> Iterator[Line]:
    """Returns a running head that is drawn in other pieces on one page than on the rest."""
    heads = {
        (round(line.top), _NO_LETTERS.sub("", document.text[line.start : line.end]))
        for line, text in texts.items()
        if not text
    }
    heights = {top for top, _ in heads}
    near = [line for line, text in texts.items() if text and round(line.top) in heights]
    letters = {line: _NO_LETTERS.sub("", texts[line]) for line in near}
    strays = {
        (line.page, round(line.top))
        for line in near
        if len(letters[line]) >= _FEWEST_LETTERS_OF_A_HEAD and (round(line.top), letters[line]) in heads
    }
    return (line for line in near if (line.page, round(line.top)) in strays and not patterns.is_heading(texts[line]))


def _loose_labels(document: Document, texts: dict[Line, str]) -> Iterator[tuple[Line, Line]]:
    """Returns each line with the number that stands before it, where the PDF draws the numbers apart from the text."""
    labels = defaultdict(list)
    for line in document.lines:
        if _LONE_LABEL.fullmatch(document.text, line.start, line.end):
            labels[line.page].append(line)
    for line in (line for line, text in texts.items() if text and line.page in labels):
        beside = (label for label in labels[line.page] if abs(label.top - line.top) < line.size / 2)
        if label := next((label for label in beside if 0 < line.left - label.right < 3 * line.size), None):
            yield line, label
