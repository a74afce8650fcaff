"""Footnotes: text at the foot of a page under a number that stands raised in the text above it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from verify_refs.documents.document import Note
from verify_refs.documents.furniture import LIST_HEADING
from verify_refs.documents.pdf.pages import Placed

_MARK = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_LABEL_AND_WORDS = re.compile(r"\d+ (?:\d+ )?[“\"'‘(\[§¶ ]*(?:[A-Za-z]{2}|[A-Z][. ]|\d+[.,])")
_SMALLER = 0.94
_SET_OFF = 1.5  # times the type size: more than the distance between the lines of a note
_WIDE_GAP = 3
_FINISHED = re.compile(r"(?:[a-z]{3}|[\d)\]])[”’\"]?[.?!][”’\"]?$|https?://\S+$")


def footnotes(pages: Sequence[Sequence[Placed]]) -> Iterator[Note]:
    """From each page's lines, less its furniture. A note that runs over from the page before has no anchor."""
    runs_over = False
    for lines in pages:
        labels = _labels(lines)
        first = min(labels, default=len(lines))
        if runs_over and (start := _overflow(lines, first)) < first:
            labels[start] = None
        runs_over = False
        for place, following in pairwise([*sorted(labels), len(lines)]):
            last = _last_line(lines[place:following])
            yield Note(lines[place].start, last.end, labels[place])
            runs_over = last is lines[-1] and not _FINISHED.search(last.text[-200:])


def _labels(lines: Sequence[Placed]) -> dict[int, int | None]:
    """For each line that starts a note, where its mark is."""
    marks: dict[str, tuple[int, Placed]] = {}
    labels: dict[int, int | None] = {}
    for place, placed in enumerate(lines):
        if LIST_HEADING.fullmatch(placed.text):
            break  # references that are cited by raised numbers are no footnotes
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
    if not _LABEL_AND_WORDS.match(" ".join(placed.text for placed in lines[place : place + 2])):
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


def _overflow(lines: Sequence[Placed], end: int) -> int:
    """Where the block above the line `end` starts, if its type is smaller or closer than that of the page's text."""
    drops = [following.line.baseline - placed.line.baseline for placed, following in pairwise(lines[:end])]
    if len(drops) < 3:
        return end
    size = lines[end - 1].line.size
    start = end - 1
    while start and 0 <= drops[start - 1] < _SET_OFF * size:
        start -= 1
    above = lines[:start]
    smaller = bool(above) and size < _SMALLER * median(placed.line.size for placed in above)
    closer = (
        start > 1
        and (start < end - 1 or drops[-1] > 1.2 * median(drops))
        and median(drops[: start - 1]) > _SET_OFF * size
    )
    return start if smaller or closer else end
