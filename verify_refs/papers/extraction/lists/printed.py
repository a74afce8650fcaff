"""Lists in PDFs, where an entry shows by its number, its hanging indent or the space above it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from msgspec import Struct

from verify_refs.documents import Document
from verify_refs.documents.document import Line
from verify_refs.papers.extraction import signs
from verify_refs.papers.extraction.lists.items import (
    NEXT_SECTION,
    Item,
    label_of,
    number_of,
    starts_another,
    within_list,
)

_SLACK = 1.5  # points by which lines that are set alike may differ
_WIDEST_INDENT = 45
_SAMPLE = 60  # lines after the heading, from which the list's style is taken
_INTERRUPTION = 250  # lines of tables and figures that may stand between two numbered entries
_BRIEF = re.compile(r"(?i)(?:table|index) of (?:cited )?authorities\b")


class _Row(Struct):
    line: Line
    text: str
    marker: re.Match[str] | None

    @property
    def words(self) -> str:
        return self.text[self.marker.end() :] if self.marker else self.text


class _Style(Struct):
    size: float
    pitch: float  # from one line of an entry to the next

    def follows(self, above: _Row, row: _Row, lines: float = 1.7) -> bool:
        """Whether a row stands right below another, or beside it."""
        return _same_column(above, row) and row.line.top - above.line.top < lines * self.pitch


def printed_items(document: Document, body: str) -> Iterator[Item]:
    texts = ((line, body[line.start : line.end].strip()) for line in document.lines)
    rows = [_Row(line, text, signs.MARKER.match(text)) for line, text in texts if text]
    headings = [place for place, row in enumerate(rows) if len(row.text) < 80 and signs.HEADING.match(row.text)]
    # A word such as "Reference" may also head a table's column, and a list may repeat its heading on every page.
    starts = [place for place in headings if _opens_a_list(rows[place + 1 : place + 1 + _SAMPLE])]
    found = [item for start, end in pairwise([*starts, len(rows)]) for item in _items(rows[start + 1 : end])]
    if not found and not any(_BRIEF.match(row.text) for row in rows):
        found = _items(rows[_unheaded_start(rows) :])
    return iter(found)


def _opens_a_list(rows: Sequence[_Row]) -> bool:
    items = _items(rows)[:6]
    weighty = sum(item.weight >= 2 and not signs.is_legal(item.text) for item in items)
    is_near = bool(items) and items[0].start <= rows[: _SAMPLE // 4][-1].line.start
    return is_near and weighty * 3 >= len(items) and any(item.weight >= 3 or item.label for item in items)


def _unheaded_start(rows: Sequence[_Row]) -> int:
    """Physics journals print no heading. The list is where several sure references stand close together."""
    sure = [
        place
        for place, row in enumerate(rows)
        if signs.NAMES.match(row.words)
        and Item(0, 0, [row.words, *(after.text for after in rows[place + 1 : place + 3])]).is_surely_a_reference
    ]
    numbered = [place for place in sure if rows[place].marker]
    for places in (numbered, sure):
        for first, third in zip(places, places[2:], strict=False):
            if third - first <= 15:
                earlier = range(first, max(first - _SAMPLE, -1), -1) if places is numbered else ()
                return next((place for place in earlier if number_of(rows[place].marker) == 1), first)
    return len(rows)


def _items(rows: Sequence[_Row]) -> list[Item]:
    if not rows:
        return []
    steps = [b.line.top - a.line.top for a, b in pairwise(rows[:_SAMPLE]) if _same_column(a, b)]
    size = median(row.line.size for row in rows[:7])
    steps = sorted(step for step in steps if step > size * 0.7) or [size * 1.2]
    style = _Style(size, pitch=steps[len(steps) // 8])
    rows = list(_in_the_lists_type(rows, style))
    first = next((place for place, row in enumerate(rows[:6]) if _may_open_numbering(row, place)), None)
    if first is not None:
        return list(_numbered(rows[first:], style))
    return list(within_list(list(_unnumbered(rows, style))))


def _same_column(above: _Row, row: _Row) -> bool:
    a, b = above.line, row.line
    return a.page == b.page and b.top > a.top - a.size / 2 and b.left < a.right + _WIDEST_INDENT and b.right > a.left


def _in_the_lists_type(rows: Sequence[_Row], style: _Style) -> Iterator[_Row]:
    """Without footnotes, captions and stamps. A larger heading stays, as it may end the list."""
    kept = None
    for row in rows:
        ratio = row.line.size / style.size if style.size else 1
        is_attached = kept is not None and style.follows(kept, row, 1.35) and 0.7 < ratio < 1.25
        if 0.93 < ratio < 1.07 or is_attached or NEXT_SECTION.match(row.text) or (row.marker and 0.85 < ratio < 1.15):
            kept = row
            yield row


def _may_open_numbering(row: _Row, place: int) -> bool:
    if not row.marker:
        return False
    return number_of(row.marker) == 1 or (
        place == 0 and (bool(row.marker["key"]) or bool(signs.NAMES.match(row.words)))
    )


def _form(row: _Row) -> str:
    """ "[0]", "0." and so on."""
    return re.sub(r"[^\[\]().]+", "0", row.marker[0].replace(" ", "")) if row.marker else ""


def _numbered(rows: Sequence[_Row], style: _Style) -> Iterator[Item]:
    starts = [0]
    for place, row in enumerate(rows):
        if place - starts[-1] > _INTERRUPTION:
            break
        if place and _form(row) == _form(rows[0]) and _is_next(rows, starts[-1], place, style):
            starts.append(place)
    for start, end in pairwise([*starts, len(rows)]):
        first = rows[start]
        item = Item(first.line.start, first.line.end, [first.words], label_of(first.marker), is_marked=True)
        _extend(item, rows[start : min(end, start + _INTERRUPTION)], style, is_last=end == len(rows))
        yield item


def _is_next(rows: Sequence[_Row], last: int, place: int, style: _Style) -> bool:
    """Whether a row that starts like an entry is one. Page and volume numbers also come to stand first in a line."""
    row, before, number = rows[place], number_of(rows[last].marker), number_of(rows[place].marker)
    opening = Item(0, 0, [row.words, *(after.text for after in rows[place + 1 : place + 3])])
    is_adjacent = all(style.follows(a, b, 3) for a, b in pairwise(rows[last : place + 1]))
    if is_adjacent and row.line.left - rows[last].line.left > style.size:
        return False
    if number is None or before is None:
        return is_adjacent or opening.weight >= 2
    if number == before + 1:
        is_far = place - last > 12 or any(NEXT_SECTION.match(between.text) for between in rows[last + 1 : place])
        return opening.weight >= 2 or not is_far
    # Authors skip and repeat numbers, and a PDF may draw its columns out of order.
    return opening.is_surely_a_reference or (is_adjacent and 0 <= number - before < 4 and opening.weight >= 2)


def _extend(item: Item, rows: Sequence[_Row], style: _Style, *, is_last: bool) -> None:
    """Adds the rows that carry a numbered entry on, passing over whatever else stands before the next number."""
    first = above = rows[0]
    hangs = False
    for previous, row in pairwise(rows):
        if NEXT_SECTION.match(row.text) and (is_last or item.is_finished):
            return
        if previous is above and style.follows(above, row):
            if hangs and is_last and row.line.left < above.line.left - _SLACK * 2:
                return
            hangs |= above is first and row.line.left > first.line.left + _SLACK
        elif not _resumes(item, above, previous, row):
            if is_last and not _same_column(above, row):
                return
            continue
        item.add(row.text, row.line.end)
        above = row


def _resumes(item: Item, above: _Row, previous: _Row, row: _Row) -> bool:
    """Whether an entry that a column's end broke off goes on in this row."""
    if _same_column(above, row) or (_same_column(previous, row) and row.line.top - previous.line.top < 20):
        return False
    return not item.is_finished or (signs.weight(row.text) > 0 and not re.search("©|[Ll]icen[sc]e", row.text))


def _unnumbered(rows: Sequence[_Row], style: _Style) -> Iterator[Item]:
    by_layout = _starts_by_indent(rows) or _starts_by_spacing(rows, style)
    item = None
    for place, row in enumerate(rows):
        above = rows[place - 1]
        starts = by_layout[place]
        if item and starts is None:
            starts = starts_another(item, [ahead.text for ahead in rows[place : place + 4]])
        is_apart = _same_column(above, row) and not style.follows(above, row, 2.2)
        if item and not (starts or is_apart or NEXT_SECTION.match(row.text)):
            item.add(row.text, row.line.end)
            continue
        if item:
            yield item
        item = Item(row.line.start, row.line.end, [row.text])
    if item:
        yield item


def _starts_by_indent(rows: Sequence[_Row]) -> list[bool | None] | None:
    """For each row, whether it is set like an entry's first. None where its column has no indent to tell by."""
    shifts = [b.line.left - a.line.left if _same_column(a, b) else None for a, b in pairwise(rows)]
    seen = [shift for shift in shifts[:_SAMPLE] if shift and _SLACK * 2 < abs(shift) < _WIDEST_INDENT]
    if not seen or not any(shift in seen for shift in shifts[:20]):
        return None
    width = Counter(round(abs(shift)) for shift in seen).most_common(1)[0][0]
    # Negative where it is the first line that is indented.
    hang = next(shift for shift in seen if round(abs(shift)) == width)
    starts: list[bool | None] = [None] * len(rows)
    for place, shift in enumerate(shifts):
        if shift is not None and abs(abs(shift) - width) <= _SLACK + 0.5:
            starts[place], starts[place + 1] = shift * hang > 0, shift * hang < 0
    level = [place for place, shift in enumerate(shifts) if shift is not None and abs(shift) <= _SLACK * 1.5]
    for known, unknown in [*((place, place + 1) for place in level), *((place + 1, place) for place in level[::-1])]:
        if starts[unknown] is None:
            starts[unknown] = starts[known]
    return starts


def _starts_by_spacing(rows: Sequence[_Row], style: _Style) -> list[bool | None]:
    gaps = [not style.follows(a, b, 1.15) if _same_column(a, b) else None for a, b in pairwise(rows)]
    is_spaced = sum(map(bool, gaps[:20])) * 8 >= len(gaps[:20])
    return [True, *(gap if is_spaced else gap or None for gap in gaps)]
