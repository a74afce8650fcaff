"""Reading order. Most PDFs are drawn in it, but some draw their columns row by row, across the gutter."""

from collections import Counter
from itertools import groupby, pairwise

from verify_refs.documents.pdf.cells import by_cell
from verify_refs.documents.pdf.printed import PrintedLine

_GAP = 0.8  # of the type size: narrower than any gutter, wider than most spaces
_FEWEST_ROWS = 4
_NARROWEST_COLUMN = 10  # times the type size
_SLACK = 2.0  # points


def in_reading_order(lines: list[PrintedLine]) -> list[PrintedLine]:
    for gutter in _gutters(lines):
        runs = groupby(lines, key=lambda line, x=gutter: _crosses(line, x))  # type: ignore[misc]
        lines = [line for crosses, run in runs for line in (run if crosses else _untangled(list(run), gutter))]
    return lines


def _gutters(lines: list[PrintedLine]) -> list[float]:
    """The places just left of where, in several rows, text starts again after a gap."""
    starts: Counter[int] = Counter()
    for line in lines:
        gap = _GAP * line.size
        starts.update(round(word.left) for before, word in pairwise(line.words) if word.left - before.right > gap)
    for before, line in pairwise(lines):
        if line.left > before.right and line.baseline - before.baseline < 1.5 * line.size:
            starts[round(line.left)] += 1
    return sorted(left - _SLACK for left, count in starts.most_common(8) if count >= 2)


def _crosses(line: PrintedLine, gutter: float) -> bool:
    if not line.upright or line.right <= gutter or line.left >= gutter:
        return False
    gap = _GAP * line.size
    return not any(
        before.right <= gutter <= word.left and word.left - before.right > gap for before, word in pairwise(line.words)
    )


def _untangled(lines: list[PrintedLine], gutter: float) -> list[PrintedLine]:
    """Return a table cell by cell, or two columns of running text one by one, if the lines go to and fro."""
    parts = [
        line.part(words)
        for line in lines
        for on_left in (True, False)
        if (words := [word for word in line.words if (word.left < gutter) == on_left])
    ]
    left, right = [part for part in parts if part.left < gutter], [part for part in parts if part.left >= gutter]
    before_crossing = [one for one, other in pairwise(parts) if one.left < gutter <= other.left]
    if len(before_crossing) > 1 and _is_wide(left) and _is_wide(right) and (table := by_cell(parts, gutter)):
        return table
    tangled = len(before_crossing) >= max(_FEWEST_ROWS, min(len(left), len(right)) / 2)
    return left + right if tangled and _fills_column(before_crossing) and _is_wide(right) else lines


def _is_wide(lines: list[PrintedLine]) -> bool:
    return 2 * sum(line.right - line.left > _NARROWEST_COLUMN * line.size for line in lines) > len(lines)


def _fills_column(lines: list[PrintedLine]) -> bool:
    """Running text reaches the edge of its column. The cells of a table, whose rows belong together, don't."""
    edge = sorted(line.right for line in lines)[len(lines) * 9 // 10]
    full = sum(edge - line.right < 3 * line.size for line in lines)
    wrapped = sum(line.words[0].text[0].islower() or line.words[-1].text[-1] in ",-" for line in lines)
    return _is_wide(lines) and full >= 0.4 * len(lines) and wrapped >= 0.1 * len(lines)
