"""The stamps, running heads and feet of scanned pages. They are read a little differently on each page."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from verify_refs.documents.furniture.rows import VOLUME_AND_REPORTER
from verify_refs.documents.pdf.pages import Page, Placed
from verify_refs.text.spans import Span

# The thresholds are judgement calls.
_DEPTH = 60  # points from the highest or the lowest line
_SHORTEST_PART = 6  # characters
_NEARBY_PAGES = 4
_SAME_HEIGHT = 12  # points
_ALIKE = 80  # of 100
_DIGITS = re.compile(r"\d+")
_BACK_REFERENCE = re.compile(r"\b(?:[Ii]d|[Ii]bid)\.|\bsupra\b|§")


def running_heads(pages: Sequence[Page]) -> Iterator[Span]:
    """Yield the lines at a page's edge that two pages nearby have too, at the same height."""
    edges = [_at_edges(page) for page in pages]
    for index, page in enumerate(pages):
        if not page.is_scanned:
            continue
        nearby = [*edges[max(index - _NEARBY_PAGES, 0) : index], *edges[index + 1 : index + 1 + _NEARBY_PAGES]]
        for placed in edges[index]:
            may_cite = VOLUME_AND_REPORTER.search(placed.text) or _BACK_REFERENCE.search(placed.text)
            if not may_cite and sum(any(_is_alike(placed, other) for other in edge) for edge in nearby) >= 2:
                yield placed.start, placed.end


def _at_edges(page: Page) -> list[Placed]:
    heights = [placed.line.baseline for placed in page.lines]
    top, bottom = min(heights, default=0) + _DEPTH, max(heights, default=0) - _DEPTH
    return [placed for placed in page.lines if not top < placed.line.baseline < bottom]


def _is_alike(one: Placed, other: Placed) -> bool:
    if abs(one.line.baseline - other.line.baseline) > _SAME_HEIGHT:
        return False
    # A foot in two columns is one line on some pages, and two on others.
    is_part = _SHORTEST_PART <= len(one.text) < len(other.text)
    compare = fuzz.partial_ratio if is_part else fuzz.ratio
    return compare(_DIGITS.sub("0", one.text), _DIGITS.sub("0", other.text)) >= _ALIKE
