"""Page furniture: what is printed around a text and is no part of it, such as line numbers and running heads."""

from collections.abc import Sequence

from verify_refs.documents.furniture.line_numbers import line_numbers
from verify_refs.documents.furniture.page_edges import LIST_HEADING, edge_rows, pages_of, stamps
from verify_refs.documents.furniture.rows import Row, rows_of
from verify_refs.text.spans import Span, blanked

__all__ = ["LIST_HEADING", "Row", "find_furniture"]


def find_furniture(text: str, pages: Sequence[Sequence[Row]] | None = None) -> list[Span]:
    """Return the spans to pass over, in order. `pages` has each page's rows from the top down, if they are known."""
    rows = rows_of(text)
    stamped = stamps(rows)
    spans = [*stamped.values(), *line_numbers([row for row in rows if row.start not in stamped])]
    rest = blanked(text, spans)
    if pages is None:
        pages = pages_of(text, rows, stamped)
    remains = [[Row(row.start, rest[row.start : row.end]) for row in page] for page in pages]
    spans += [(row.start, row.end) for row in edge_rows(remains, [text[a:b] for a, b in stamped.values()])]
    return sorted(spans)
