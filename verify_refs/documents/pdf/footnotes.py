"""Footnotes: text at the foot of a page under a number that stands raised in the text above it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from verify_refs.documents.document import Note
from verify_refs.documents.pdf.pages import Placed

_MARK = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_SMALLER = 0.94
_SET_OFF = 1.3  # times the distance between the lines of a note


def footnotes(pages: Sequence[Sequence[Placed]]) -> Iterator[Note]:
    """From each page's lines, less its furniture. A note that runs over from the page before has no anchor."""
    runs_over = False
    for lines in pages:
        labels = _labels(lines)
        first = min(labels, default=len(lines))
        if runs_over and (start := _overflow(lines, first)) < first:
            labels[start] = None
        for place, following in zip(order := sorted(labels), [*order[1:], len(lines)], strict=False):
            yield Note(lines[place].start, _last_line(lines[place:following]).end, labels[place])
        runs_over = bool(labels)


def _labels(lines: Sequence[Placed]) -> dict[int, int | None]:
    """For each line that starts a note, where its mark is."""
    marks: dict[str, tuple[int, Placed]] = {}
    labels: dict[int, int | None] = {}
    for place, placed in enumerate(lines):
        label = placed.line.words[0].text
        if label in marks and placed.line.baseline > marks[label][1].line.baseline and _is_note(lines, place):
            labels[place] = marks.pop(label)[0]
        elif not placed.text.isascii():
            for mark in _MARK.finditer(placed.text):
                marks.setdefault(unicodedata.normalize("NFKC", mark[0]), (placed.start + mark.start(), placed))
    return labels


def _is_note(lines: Sequence[Placed], place: int) -> bool:
    """Whether the line's first word is a label, rather than a number with which a line of the text happens to start."""
    line = lines[place].line
    label = line.words[0]
    return len(line.words) == 1 or line.labelled or (label.right - label.left) / len(label.text) < 0.45 * line.size


def _last_line(lines: Sequence[Placed]) -> Placed:
    """A note ends where the text jumps back up the page, to another column."""
    for placed, following in pairwise(lines):
        if following.line.baseline < placed.line.baseline - placed.line.size:
            return placed
    return lines[-1]


def _overflow(lines: Sequence[Placed], end: int) -> int:
    """Where smaller type starts, set off from the text, that runs down to the line `end`."""
    if end < 4:
        return end
    usual = median(placed.line.size for placed in lines[: end // 2])
    start = end
    while start > 1 and lines[start - 1].line.size < _SMALLER * usual:
        start -= 1
    if start == end:
        return end
    gap = lines[start].line.baseline - lines[start - 1].line.baseline
    return start if gap > _SET_OFF * 1.15 * lines[start].line.size else end
