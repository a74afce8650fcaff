"""Tables of citations and quotations in a text that keeps a PDF's layout with spaces."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from verify_refs.documents.furniture.rows import VOLUME_AND_REPORTER

Origin = tuple[int, int, int]  # as in `Document.origins`
Cells = tuple[str, str]  # of one line
# These are judgement calls.
_GAP = re.compile(r"(?<=.{20} {5})\S")  # where a second column starts; a typist's spaces between sentences are fewer
_TALLEST_CELL = 10  # lines
_ENDS_CELL = re.compile(r"[.?!]”$")


def by_cell(text: str) -> tuple[str, tuple[Origin, ...]]:
    """Return the text with each row's left cell, a tab and its right cell. With no such table, it has no origins."""
    lines = text.split("\n")
    # One row alone may be justified text.
    neighbours = (pair for pair in pairwise(_rows(lines)) if pair[1][0] - pair[0][0] <= 2 * _TALLEST_CELL)
    rows = dict(row for pair in neighbours for row in pair)
    if not rows:
        return text, ()
    pieces: list[tuple[str, int, int]] = []  # each with its line and column in the file
    number = 0
    while number < len(lines):
        row = list(enumerate(rows.get(number, [("", lines[number])]), number + 1))
        if cited := [(f"{left.rstrip()}\n", line, 1) for line, (left, _) in row if left.strip()]:
            pieces += [*cited[:-1], (f"{cited[-1][0].rstrip()}\t", cited[-1][1], 1)]
        pieces += [(f"{right}\n", line, len(left) + 1) for line, (left, right) in row]
        number += len(row)
    offsets = accumulate((len(piece) for piece, _, _ in pieces), initial=0)
    origins = tuple((offset, line, column) for offset, (_, line, column) in zip(offsets, pieces, strict=False))
    return "".join(piece for piece, _, _ in pieces), origins


def _rows(lines: list[str]) -> Iterator[tuple[int, list[Cells]]]:
    """Yield each row, after the number of its first line. Only a line with a short left cell shows the column."""
    reached = 0
    for number, line in enumerate(lines):
        if number < reached or "     " not in line or not (gap := _GAP.search(line)):
            continue
        row, start = [(line[: gap.start()], line[gap.start() :])], number
        while start > reached and (above := _cut(lines[start - 1], gap.start())) and _goes_on(row, above, row[0]):
            row.insert(0, above)
            start -= 1
        for following in lines[number + 1 : number + _TALLEST_CELL]:
            if not (below := _cut(following, gap.start())) or not _goes_on(row, row[-1], below):
                break
            row.append(below)
        cited = " ".join(left.strip() for left, _ in row)
        if len(row) > 1 and VOLUME_AND_REPORTER.search(cited) and any("“" in right for _, right in row):
            reached = start + len(row)
            yield start, row


def _cut(line: str, column: int) -> Cells | None:
    """Cut a line at the word that starts in a column, or just before it, as the spacing is only approximate."""
    starts = (at for at in (column, column - 1) if at < len(line) and line[at - 1] == " " != line[at])
    return next(((line[:at], line[at:]) for at in starts), None)


def _goes_on(row: list[Cells], above: Cells, below: Cells) -> bool:
    is_finished = above[0].isspace() or _ENDS_CELL.search(above[1])
    return len(row) < _TALLEST_CELL and (below[0].isspace() or not is_finished)
