"""Lists in PDFs, where an entry shows by its number, its hanging indent or the space above it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from verify_refs.documents import Document
from verify_refs.papers.extract import patterns
from verify_refs.papers.extract.lists.items import (
    CAPTION,
    LIKELY,
    NEXT_SECTION,
    SURE,
    Item,
    label_of,
    number_of,
    run_apart,
    starts_another,
    within_list,
)
from verify_refs.papers.extract.lists.printed_lines import SLACK, WIDEST_INDENT, Row, Style, rows_of, same_column

# These limits are judgements, made by looking at typeset papers, not measurements.
_SAMPLE = 60  # lines after the heading, from which the list's style is taken
_PREFACE = 20  # lines that may stand between the heading and the first entry
_INTERRUPTION = 250  # lines of tables and figures after which an entry no longer goes on
_FARTHEST_THIRD = 25  # lines from the first sure reference to the third, in a list with no heading
_LONGEST_ENTRY = 12  # lines after which the next number must also be aligned, or open a reference
_LARGEST_SKIP = 3  # by which the number of the next entry may be higher
# A row's type size over the list's: of any row, of one with a number, and of one that carries the row above on.
_SAME_TYPE = (0.93, 1.07)
_NUMBERED_TYPE = (0.85, 1.15)
_ATTACHED_TYPE = (0.7, 1.25)
# Steps from one row to the next, in the list's line pitch.
_ATTACHED_STEP = 1.35  # below it, a row in other type carries the one above on
_SPACED_STEP = 1.15  # above it, a space parts two entries
_WIDEST_STEP = 2.2  # above it, a row is no part of the entry, whatever its indent
_ADJACENT_STEP = 3  # above it, something stands between two entries
_WIDEST_LEADING = 20  # points between rows of one block, such as a caption at the top of a column
_ROWS_TO_A_SPACE = 8  # a list with a space every so many rows, or oftener, is parted by spaces alone


def printed_items(document: Document, body: str) -> Iterator[Item]:
    rows = rows_of(document, body)
    headings = [place for place, row in enumerate(rows) if patterns.is_heading(row.text)]
    # A word such as "Reference" may also head a table's column, and a list may repeat its heading on every page.
    starts = [place for place in headings if _opens_a_list(rows[place + 1 : place + 1 + _SAMPLE])]
    found = [item for start, end in pairwise([*starts, len(rows)]) for item in _items(rows[start + 1 : end])]
    if not found and not patterns.BRIEF.search(body):
        found = _items(rows[_unheaded_start(rows) :])
    return run_apart(found, body)


def _opens_a_list(rows: Sequence[Row]) -> bool:
    items = _items(rows)[:6]
    weighty = sum(item.weight >= LIKELY and not patterns.is_legal(item.text) for item in items)
    is_near = bool(items) and items[0].start <= rows[:_PREFACE][-1].line.start
    if [item.label for item in items[:2]] == ["[1]", "[2]"] and any(item.weight > 0 for item in items):
        return is_near and not all(patterns.is_legal(item.text) for item in items[:2])
    return is_near and weighty * 3 >= len(items) and any(item.weight >= SURE or item.label for item in items)


def _unheaded_start(rows: Sequence[Row]) -> int:
    """Finds a list that has no heading.

    Physics journals print no heading. The list is where several sure references stand close together.
    """
    sure = [place for place in range(len(rows)) if _opens_surely(rows, place)]
    numbered = [place for place in sure if rows[place].marker]
    for places in (numbered, sure):
        for first, third in zip(places, places[2:], strict=False):
            if third - first <= _FARTHEST_THIRD:
                return _start_of_numbering(rows, first)
    return len(rows)


def _start_of_numbering(rows: Sequence[Row], start: int) -> int:
    """Finds a list's first row.

    The first entries may be notes or web pages, which only their numbers tie to the list.
    """
    number = number_of(rows[start].marker) or 0
    for place in reversed(range(start)):
        if number <= 1 or start - place > _SAMPLE:
            break
        if number_of(rows[place].marker) == number - 1 and _form(rows[place]) == _form(rows[start]):
            start, number = place, number - 1
    return start


def _opening(rows: Sequence[Row], place: int) -> Item:
    """Returns the entry that a row would open, as far as can be told before the list is split."""
    item = Item(0, 0, [rows[place].words])
    for above, row in pairwise(rows[place : place + 8]):
        if not same_column(above, row) or row.line.top - above.line.top > 3 * row.line.size:
            break
        if (row.marker and _form(row) == _form(rows[place])) or starts_another(item, [row.text]):
            break
        item.add(row.text, 0)
    return item


def _opens_surely(rows: Sequence[Row], place: int) -> bool:
    return bool(patterns.NAMES.match(rows[place].words)) and _opening(rows, place).is_surely_a_reference


def _items(rows: Sequence[Row]) -> list[Item]:
    if not rows:
        return []
    style = Style.of(rows[:_SAMPLE])
    rows = _without_floats(list(_in_the_lists_type(rows, style)), style)
    first = next((place for place, _ in enumerate(rows[:_PREFACE]) if _may_open_numbering(rows, place)), None)
    if first is not None:
        return list(_numbered(rows[first:], style))
    return list(within_list(list(_unnumbered(rows, style))))


def _in_the_lists_type(rows: Sequence[Row], style: Style) -> Iterator[Row]:
    """Drops footnotes, captions and stamps. A larger heading stays, as it may end the list."""
    kept = None
    for row in rows:
        ratio = row.line.size / style.size if style.size else 1
        smallest, largest = _NUMBERED_TYPE if row.marker else _SAME_TYPE
        if kept and style.follows(kept, row, _ATTACHED_STEP):
            smallest, largest = _ATTACHED_TYPE
        if smallest < ratio < largest or NEXT_SECTION.match(row.text):
            kept = row
            yield row


def _without_floats(rows: Sequence[Row], style: Style) -> list[Row]:
    """Drops tables and figures in the list's own type: blocks of rows that keep to none of its margins."""
    sure = {place for place in range(len(rows)) if _opens_surely(rows, place)}
    near = [rows[place].line.left for start in sure for place in (start, start + 1) if place < len(rows)]
    margins = {round(left) + slack for left in near for slack in range(-2, 3)}
    cuts = [
        place
        for place, (above, row) in enumerate(pairwise(rows), 1)
        if not style.follows(above, row) or above.line.left - row.line.left > 2 * WIDEST_INDENT
    ]
    kept: list[Row] = []
    for start, end in pairwise([0, *cuts, len(rows)] if rows else []):
        block = rows[start:end]
        is_aligned = len(sure) < 3 or any(round(row.line.left) in margins or row.marker for row in block)
        is_short_end = len(block) < 3 and (block[0].text[0].islower() or NEXT_SECTION.match(block[0].text))
        may_belong = is_aligned or is_short_end or any(patterns.is_located(row.text) for row in block)
        if not sure.isdisjoint(range(start, end)) or (may_belong and not CAPTION.match(block[0].text)):
            kept += block
    return kept


def _may_open_numbering(rows: Sequence[Row], place: int) -> bool:
    row = rows[place]
    if not row.marker or any(_opens_surely(rows, earlier) for earlier in range(place)):
        return False
    if number_of(row.marker) == 1:
        return True
    is_named, is_keyed = bool(patterns.NAMES.match(row.words)), bool(row.marker["key"])
    return (is_named and is_keyed) if place else (is_named or is_keyed)


def _form(row: Row) -> str:
    """Returns how a row is marked, whatever its number."""
    return f"{row.marker.lastgroup}{row.marker[0].strip()[-1:].strip('0123456789')}" if row.marker else ""


def _numbered(rows: Sequence[Row], style: Style) -> Iterator[Item]:
    starts = [0]
    for place, row in enumerate(rows):
        if place and _form(row) == _form(rows[0]) and _is_next(rows, starts[-1], place, style):
            starts.append(place)
    for start, end in pairwise([*starts, len(rows)]):
        first = rows[start]
        item = Item(first.line.start, first.line.end, [first.words], label_of(first.marker), is_marked=True)
        _extend(item, rows[start : min(end, start + _INTERRUPTION)], style, is_last=end == len(rows))
        yield item


def _is_next(rows: Sequence[Row], last: int, place: int, style: Style) -> bool:
    """Tells whether a row that starts like an entry is one.

    Page and volume numbers also come to stand first in a line.
    """
    row, before, number = rows[place], number_of(rows[last].marker), number_of(rows[place].marker)
    opening = _opening(rows, place)
    is_adjacent = place - last < _INTERRUPTION and all(
        style.follows(a, b, _ADJACENT_STEP) for a, b in pairwise(rows[last : place + 1])
    )
    if is_adjacent and row.line.left - rows[last].line.left > style.size:
        return False
    if number is None or before is None:
        return is_adjacent or opening.weight >= LIKELY
    if number == before + 1:
        is_far = place - last > _SAMPLE or any(NEXT_SECTION.match(between.text) for between in rows[last + 1 : place])
        is_aligned = abs(row.line.left - rows[last].line.left) < style.size
        return opening.weight >= LIKELY or (not is_far and (is_aligned or place - last < _LONGEST_ENTRY))
    # Authors skip and repeat numbers, and a PDF may draw its columns out of order.
    return opening.is_surely_a_reference or (
        is_adjacent and 0 <= number - before <= _LARGEST_SKIP and opening.weight >= LIKELY
    )


def _extend(item: Item, rows: Sequence[Row], style: Style, *, is_last: bool) -> None:
    """Adds the rows that carry a numbered entry on, passing over whatever else stands before the next number."""
    first = above = rows[0]
    hangs = False
    for previous, row in pairwise(rows):
        if NEXT_SECTION.match(row.text) and (is_last or item.is_finished):
            return
        if previous is above and style.follows(above, row):
            if hangs and is_last and row.line.left < above.line.left - SLACK * 2:
                return
            hangs |= above is first and row.line.left > first.line.left + SLACK
        elif not _resumes(item, above, previous, row):
            if is_last and not same_column(above, row):
                return
            continue
        item.add(row.text, row.line.end)
        above = row


def _resumes(item: Item, above: Row, previous: Row, row: Row) -> bool:
    """Tells whether an entry that a column's end broke off goes on in this row."""
    if same_column(above, row) or (same_column(previous, row) and row.line.top - previous.line.top < _WIDEST_LEADING):
        return False
    return not item.is_finished or (patterns.weight(row.text) > 0 and not re.search("©|[Ll]icen[sc]e", row.text))


def _unnumbered(rows: Sequence[Row], style: Style) -> Iterator[Item]:
    by_layout = _starts_by_indent(rows) or _starts_by_spacing(rows, style)
    item = None
    for place, row in enumerate(rows):
        above = rows[place - 1]
        starts = by_layout[place]
        if item and starts is None:
            starts = starts_another(item, [ahead.text for ahead in rows[place : place + 4]])
        is_apart = same_column(above, row) and not style.follows(above, row, _WIDEST_STEP)
        if item and not (starts or is_apart or NEXT_SECTION.match(row.text)):
            item.add(row.text, row.line.end)
            continue
        if item:
            yield item
        item = Item(row.line.start, row.line.end, [row.text])
    if item:
        yield item


def _starts_by_indent(rows: Sequence[Row]) -> list[bool | None] | None:
    """Tells for each row whether it is set like an entry's first. None where its column has no indent to tell by."""
    shifts = [b.line.left - a.line.left if same_column(a, b) else None for a, b in pairwise(rows)]
    seen = [shift for shift in shifts[:_SAMPLE] if shift and SLACK * 2 < abs(shift) < WIDEST_INDENT]
    if not seen or not any(shift in seen for shift in shifts[:_PREFACE]):
        return None
    width = Counter(round(abs(shift)) for shift in seen).most_common(1)[0][0]
    # Negative where it is the first line that is indented.
    hang = next(shift for shift in seen if round(abs(shift)) == width)
    starts: list[bool | None] = [None] * len(rows)
    for place, shift in enumerate(shifts):
        if shift is not None and abs(abs(shift) - width) <= SLACK + 0.5:
            starts[place], starts[place + 1] = shift * hang > 0, shift * hang < 0
    level = [place for place, shift in enumerate(shifts) if shift is not None and abs(shift) <= SLACK * 1.5]
    for known, unknown in [*((place, place + 1) for place in level), *((place + 1, place) for place in level[::-1])]:
        if starts[unknown] is None:
            starts[unknown] = starts[known]
    return starts


def _starts_by_spacing(rows: Sequence[Row], style: Style) -> list[bool | None]:
    gaps = [not style.follows(a, b, _SPACED_STEP) if same_column(a, b) else None for a, b in pairwise(rows)]
    is_spaced = sum(map(bool, gaps[:_PREFACE])) * _ROWS_TO_A_SPACE >= len(gaps[:_PREFACE])
    return [True, *(gap if is_spaced else gap or None for gap in gaps)]
