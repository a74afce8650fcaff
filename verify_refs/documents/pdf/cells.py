"""Tables of two columns in which a quotation runs over several lines of its cell, beside its citation."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from verify_refs.documents.pdf.printed import PrintedLine

# These are judgement calls.
_TALLEST_CELL = 10  # lines; more is a column of running text
_PADDED = 1.2  # times the usual step between lines: the step into another row
_SENTENCE_END = re.compile(r"(?:[a-z]{4}|[\d)])[.?!][”\"]?$|[.?!][”\"]$")


class _Row(NamedTuple):
    left: list[PrintedLine]
    right: list[PrintedLine]


def by_cell(parts: list[PrintedLine], gutter: float) -> list[PrintedLine] | None:
    """Return the lines one cell after another, or None if they are no such table. No part crosses the gutter."""
    rows = [_Row([], [])]
    for part in parts:
        if part.left < gutter and rows[-1].right:
            rows.append(_Row([], []))
        (rows[-1].left if part.left < gutter else rows[-1].right).append(part)
    if not any(len(row.left) > 1 and _is_level(row.left[0], row) for row in rows):
        rows = _gathered(rows)  # they were drawn line by line, across the cells
    full = [row for row in rows if row.left and row.right]
    cells = [cell for row in full for cell in row]
    has_quotation = any(word.text[0] in '“"' for cell in cells if cell[1:] for line in cell for word in line.words)
    if len(full) < 2 or not has_quotation or max(map(len, cells)) > _TALLEST_CELL:
        return None
    for row in full:
        row.right[0] = replace(row.right[0], opens_cell=True)
    return [line for row in rows for cell in row for line in cell]


def _is_level(line: PrintedLine, row: _Row) -> bool:
    return bool(row.right) and abs(line.baseline - row.right[0].baseline) < line.size / 4


def _gathered(strips: list[_Row]) -> list[_Row]:
    """Join strips into rows. Each strip has one line that both cells share, with those that either has alone."""
    right = [line for strip in strips for line in strip.right]
    step = min(below.baseline - above.baseline for above, below in pairwise(right))
    rows = [_Row([], [])]
    for strip in strips:
        rows[-1].left.extend(strip.left[:-1])
        if strip.left and _is_level(strip.left[-1], strip) and _is_finished(rows[-1], strip.left[-1], step):
            rows.append(_Row([], []))
        rows[-1].left.extend(strip.left[-1:])
        rows[-1].right.extend(strip.right)
    return rows


def _is_finished(row: _Row, following: PrintedLine, step: float) -> bool:
    if not (row.left and row.right):
        return True
    left, right = row.left[-1], row.right[-1]
    is_set_off = following.baseline - min(left.baseline, right.baseline) > _PADDED * step
    return is_set_off or all(_SENTENCE_END.search(line.text) for line in (left, right))
