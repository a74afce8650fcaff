"""Tables. Tesseract often reads straight across their cells, which cuts each citation in pieces."""

from bisect import bisect_left, bisect_right
from itertools import groupby, pairwise

from verify_refs.documents.pdf.columns import in_reading_order
from verify_refs.documents.pdf.printed import PrintedLine

# The thresholds are judgement calls.
_ALIGNED = 3  # points between the left ends of a column's lines
_NARROWEST = 36  # points, of a column
_FEWEST_LINES = 6  # of a column
_FEWEST_COLUMNS = 3  # two may be a list with hanging numbers
_CROSSING_SHARE = 0.2  # of a column's lines: a stamp or a title runs across it
_FEWEST_TANGLED = 3  # lines
_DROOP = 0.01  # of two lines that are almost level, it puts the left one first


def by_column(lines: list[PrintedLine]) -> list[PrintedLine]:
    """Return a table's lines cell by cell or column by column, and any other page's as they are."""
    edges = _column_edges(lines)
    cells = [
        (column, line.part(list(words)))
        for line in lines
        for column, words in groupby(line.words, lambda word: bisect_right(edges, word.left))
    ]
    if len(edges) < _FEWEST_COLUMNS or len(cells) < len(lines) + _FEWEST_TANGLED:
        # Tesseract reads a table of two columns down each in turn, which parts a quotation from its citation.
        table = in_reading_order(sorted(lines, key=lambda line: line.baseline + _DROOP * line.left))
        return table if any(line.opens_cell for line in table) else lines
    return [line for _, line in sorted(cells, key=lambda cell: (cell[0], cell[1].baseline))]


def _column_edges(lines: list[PrintedLine]) -> list[float]:
    """Find the places at which many lines start, or go on after a gap, and which almost no word crosses."""
    words = [word for line in lines for word in line.words]
    lefts, rights = sorted(word.left for word in words), sorted(word.right for word in words)
    after_gaps = (
        word.left for line in lines for before, word in pairwise(line.words) if word.left - before.right > line.size
    )
    starts = sorted([*after_gaps, *(line.left for line in lines)])
    edges: list[float] = []
    for place, start in enumerate(starts):
        starting = bisect_right(starts, start + _ALIGNED) - place
        left = start - _ALIGNED
        crossing = bisect_left(lefts, left) - bisect_right(rights, start)
        is_apart = not edges or left > edges[-1] + _NARROWEST
        if is_apart and starting >= _FEWEST_LINES and crossing <= _CROSSING_SHARE * starting:
            edges.append(left)
    return edges
