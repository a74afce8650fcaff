"""Lists in plain text, Markdown, HTML and word processors' files."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import Struct

from verify_refs.documents import Document
from verify_refs.papers.extract import patterns
from verify_refs.papers.extract.lists import classify
from verify_refs.papers.extract.lists.items import (
    Item,
    each_work,
    label_of,
    number_of,
    run_apart,
    starts_another,
    within_list,
)
from verify_refs.papers.extract.strings import chat_formats

_LINE = re.compile(r"(?m)^(?P<indent>[^\S\n]*+(?:>[^\S\n]*+)*+)(?P<text>\S.*)")
_HASHES = re.compile(r"(#{1,6})\s+")
_RULE = re.compile(r"([-=*_~`^#])\1{2,}\s*$|```|~~~")
_SIGNAL = re.compile(rf"^(?=[A-Z]){patterns.SIGNAL}(?:,? e\.g\.)?,? (?=[A-Z]\S*[,.]? [A-Z])")
_CUT_OFF = re.compile(r"(?:[^\W\d][,;-]|\b[a-z]+|&)$")
_OPENS_A_SENTENCE = re.compile(r"(?:The|This|These|We|Our|It|I) ")
# These limits are judgements, not measurements.
_SHORTEST_FULL_LINE = 46  # characters in a line that was wrapped, rather than ended by its writer
_REACH = 1200  # characters from a year or an identifier: a long list of authors, or some entries that have neither
_FEW_LINES = 50  # in a longer text, the document's reader finds the margin numbers


class _Row(Struct):
    start: int
    end: int
    text: str
    indent: int
    after_gap: bool
    level: int = 0  # of a Markdown heading


def typed_items(document: Document, body: str, *, may_be_bare: bool) -> Iterator[Item]:
    rows = _without_line_numbers(list(_rows(body)))
    is_brief = bool(patterns.BRIEF.search(body))
    signs = [] if is_brief else patterns.places_of_signs(body)
    for is_headed, section in _sections(rows):
        is_all = len(section) == len(rows) < _FEW_LINES
        worth_splitting = section if is_headed or is_all else _near_signs(section, signs)
        entries = list(run_apart(_split(worth_splitting), body))
        items = [work for entry in entries for work in each_work(entry, body)]
        if is_headed and classify.is_scholarly(listed := list(within_list(items))):
            yield from listed
        elif may_be_bare and len(worth_splitting) == len(rows) and len(entries) == 1 and classify.is_bare(entries[0]):
            yield from (replace(item, is_listed=False) for item in items)
        elif not is_brief:
            yield from classify.unheaded_references(items)


def _near_signs(rows: Sequence[_Row], signs: Sequence[int]) -> list[_Row]:
    """Keeps the rows that may be part of a reference. Most of a long text is far from any sign of one."""
    return [row for row in rows if bisect_left(signs, row.start - _REACH) < bisect_left(signs, row.end + _REACH)]


def _rows(body: str) -> Iterator[_Row]:
    end = 0
    for line in _LINE.finditer(body):
        text, start = line["text"].rstrip(), line.start("text")
        if _RULE.match(text) or not text.strip(">"):
            continue
        hashes = _HASHES.match(text)
        after_gap = body.count("\n", end, start) != 1
        indent, level = len(line["indent"].expandtabs(4)), len(hashes[1]) if hashes else 0
        end = start + len(text)
        yield _Row(start, end, text[hashes.end() :] if hashes else text, indent, after_gap, level)


def _without_line_numbers(rows: list[_Row]) -> list[_Row]:
    """Removes margin numbers from copied lines that are too few for the document's reader to be sure of."""
    numbers = [re.match(r"(\d{1,5})\s+(?=\S)", row.text) for row in rows[:_FEW_LINES]]
    if not 1 < len(rows) < _FEW_LINES or not all(numbers):
        return rows
    texts = [row.text[number.end() :] for row, number in zip(rows, numbers, strict=True) if number]
    if all(text[0].isupper() and patterns.YEAR.search(text) for text in texts):
        return rows  # they number the entries
    return [_Row(row.start, row.end, text, 0, row.after_gap) for row, text in zip(rows, texts, strict=True)]


def _sections(rows: Sequence[_Row]) -> Iterator[tuple[bool, list[_Row]]]:
    """Returns the rows under each heading of references, and those between."""
    section: list[_Row] = []
    heading: _Row | None = None
    for row in rows:
        opens = patterns.is_heading(row.text)
        # Under a heading of unknown rank, a numbered heading is an entry.
        closes = heading and 0 < row.level <= (heading.level or (0 if patterns.MARKER.match(row.text) else 6))
        if opens or closes:
            yield heading is not None, section
            section, heading = [], row if opens else None
        else:
            section.append(row)
    yield heading is not None, section


def _split(rows: Sequence[_Row]) -> Iterator[Item]:
    item, first, number = None, None, 0
    for place, row in enumerate(rows):
        marker = _marker(row, item, first, number)
        if item and first and not marker and _continues(item, first, rows[place - 1], rows[place : place + 4]):
            item.add(row.text, row.end)
            continue
        if item:
            yield item
        text = row.text[marker.end() :] if marker else row.text
        if marker and marker.string != row.text:  # the number was inside the bold type
            text = "**" + marker.string[marker.end() :]
        text = _SIGNAL.sub("", text)
        item, first = Item(row.start, row.end, [text], label_of(marker), is_marked=bool(marker)), row
        item.in_note = row.text.startswith("[^")
        number = number_of(marker) or number
    if item:
        yield item


def _marker(row: _Row, item: Item | None, first: _Row | None, last_number: int) -> re.Match[str] | None:
    """Returns the number or bullet with which a row opens an entry.

    A wrapped line may start with a number by chance.
    """
    marker = patterns.MARKER.match(re.sub(r"^\*\*(?=\d{1,3}\. )", "", row.text))
    if not marker or not item or not first:
        return marker
    rest, number = marker.string[marker.end() :], number_of(marker)
    if marker["bullet"]:
        is_nested = item.is_marked and (row.indent > first.indent or bool(item.label))
        is_detail = is_nested or chat_formats.is_labelled(rest)
        if not is_detail or chat_formats.opens_with_title(rest):
            return marker
        return marker if not chat_formats.is_labelled(rest) and classify.is_plainly_cited(Item(0, 0, [rest])) else None
    if number is None:
        return marker if rest and (row.after_gap or (item.label and row.indent <= first.indent)) else None
    is_next = number == last_number + 1 or (number in (1, last_number) and bool(rest))
    if is_next and (item.label or row.after_gap or item.lines[-1].endswith((":", "*")) or first.level):
        return marker
    opens = patterns.NAMES.match(rest) and (item.label or item.is_finished or item.weight < 1)
    return marker if rest and (row.after_gap or opens) else None


def _continues(item: Item, first: _Row, previous: _Row, ahead: Sequence[_Row]) -> bool:
    row = ahead[0]
    if row.level:
        return False
    if chat_formats.is_labelled(row.text) or (item.is_marked and not item.lines[-1]):
        return not (chat_formats.opens_with_title(row.text) and len(item.lines) > 1)
    if row.after_gap:
        # A page break, or double spacing, puts an empty line inside an entry.
        is_cut = (
            len(previous.text) >= _SHORTEST_FULL_LINE and _CUT_OFF.search(previous.text[-20:]) and not item.is_finished
        )
        is_rest = re.match(r"https?://\S+$|(?i:doi):", row.text) and patterns.YEAR.search(previous.text)
        is_own = bool(patterns.NAMES.match(row.text)) and not previous.text.endswith((",", "&", " and"))
        is_own = is_own or bool(previous.text[-1].isalpha() and _OPENS_A_SENTENCE.match(row.text))
        return bool((item.is_marked and row.indent > first.indent) or is_rest or (is_cut and not is_own))
    if previous.level or (previous.text.endswith(":") and len(item.lines) == 1 and patterns.weight(previous.text) < 1):
        return item.is_marked
    if item.is_marked or row.indent > first.indent:
        return True
    if previous.indent > row.indent == first.indent:
        return False
    return not starts_another(item, [row.text for row in ahead])
