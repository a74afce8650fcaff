"""Footnotes: text at the foot of a page under a number that stands raised in the text above it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from verify_refs.documents.document import Note
from verify_refs.documents.furniture import LIST_HEADING
from verify_refs.documents.pdf.pages import Placed
from verify_refs.documents.printed_notes import is_unfinished

_MARK = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_LABEL_AND_WORDS = re.compile(r"\d+ (?:\d+ )?[“\"'‘(\[§¶ ]*(?:[A-Za-z]{2}|[A-Z][. ]|\d+[.,])")
_SMALLER = 0.94
_SMALLER_IN_A_SCAN = 0.9  # notes are mostly 10 points to the text's 12
_SET_OFF = 1.5  # times the type size: more than the distance between the lines of a note
_WIDE_GAP = 3
_FULL = 0.75


def footnotes(pages: Sequence[Sequence[Placed]]) -> Iterator[Note]:
    """Find the notes in each page's lines, less furniture. One that runs over from the page before has no anchor."""
    runs_over = ends_page = False
    for lines in pages:
        labels = _labels(lines)
        first = min(labels, default=len(lines))
        if ends_page and (start := _overflow(lines, first)) < first:
            usual = min(lines[start - 1].line.size, median(placed.line.size for placed in lines[:start]))
            in_type_of_notes = bool(labels) and lines[start].line.size < _SMALLER * usual
            if (runs_over or in_type_of_notes) and not any(_MARK.search(one.text) for one in lines[start:first]):
                labels[start] = None
        runs_over = ends_page = False
        for number, following in pairwise([*sorted(labels), len(lines)]):
            last = _last_line(lines[number:following])
            yield Note(lines[number].start, last.end, labels[number], continues=labels[number] is None)
            ends_page = last is lines[-1]
            runs_over = is_unfinished(last.text) and _is_full(last, lines)


def scanned_note(lines: Sequence[Placed]) -> Iterator[Note]:
    """Find the small type at the foot of a scanned page. Raised numbers are too often misread to go by."""
    start = len(lines)
    while (block := _overflow(lines, start)) < start:
        above, own = (_letter_width(part) for part in (lines[:block], lines[block:start]))
        if own >= _SMALLER_IN_A_SCAN * above:
            break
        start = block
    if start < len(lines):
        yield Note(lines[start].start, lines[-1].end)


def _letter_width(lines: Sequence[Placed]) -> float:
    """Measure type by its width, since the height that Tesseract gives a line depends on the letters in it."""
    words = [word for placed in lines for word in placed.line.words]
    return sum(word.right - word.left for word in words) / sum(len(word.text) for word in words)


def _labels(lines: Sequence[Placed]) -> dict[int, int | None]:
    """Map each line that starts a note to the offset of its mark."""
    marks: dict[str, tuple[int, Placed]] = {}
    labels: dict[int, int | None] = {}
    for number, placed in enumerate(lines):
        if LIST_HEADING.fullmatch(placed.text):
            break  # references that are cited by raised numbers are no footnotes
        label = placed.line.words[0].text
        if label in marks and placed.line.baseline > marks[label][1].line.baseline and _is_note(lines, number):
            labels[number] = marks.pop(label)[0]
        elif not placed.text.isascii():
            for mark in _MARK.finditer(placed.text):
                marks.setdefault(unicodedata.normalize("NFKC", mark[0]), (placed.start + mark.start(), placed))
    return labels


def _is_note(lines: Sequence[Placed], number: int) -> bool:
    """Whether the line's first word is a label, rather than a number with which a line of the text happens to start."""
    line = lines[number].line
    label = line.words[0]
    if not _LABEL_AND_WORDS.match(" ".join(placed.text for placed in lines[number : number + 2])):
        return False  # a formula
    return len(line.words) == 1 or line.labelled or (label.right - label.left) / len(label.text) < 0.45 * line.size


def _last_line(lines: Sequence[Placed]) -> Placed:
    """A note ends at larger type, at a wide gap, or where the text jumps back up the page to another column."""
    size = max(placed.line.size for placed in lines[: 1 if len(lines[0].line.words) > 1 else 2])
    for placed, following in pairwise(lines):
        drop = following.line.baseline - placed.line.baseline
        if not -size < drop < _WIDE_GAP * size or _SMALLER * following.line.size > size:
            return placed
    return lines[-1]


def _is_full(last: Placed, lines: Sequence[Placed]) -> bool:
    """A line that was wrapped is about as long as the others on its page."""
    return len(last.text) > _FULL * median(len(placed.text) for placed in lines)


def _overflow(lines: Sequence[Placed], end: int) -> int:
    """Find the start of the last block above the line `end`, which a gap sets off from the page's text."""
    drops = [following.line.baseline - placed.line.baseline for placed, following in pairwise(lines[:end])]
    if len(drops) < 3:
        return end
    size = lines[end - 1].line.size
    start = end - 1
    while start and 0 <= drops[start - 1] < _SET_OFF * size:
        start -= 1
    return start if start and drops[start - 1] > 0 else end
