"""A section's subsections. Indents don't give their levels reliably, so the order of their labels does."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

from verify_refs.statutes.claim import Labels
from verify_refs.text.quotation import Passage, Text
from verify_refs.text.spans import Span, blank

_ONE = r"\((?:\d{1,3}[A-Za-z]?|[a-z]{1,6}|[A-Z]{1,4})\)"
_LABEL = re.compile(rf"(?<![\w])(?:{_ONE})")
_CROSS_REFERENCE = re.compile(
    rf"(?:(?i:sections?|paragraphs?|clauses?|items?|divisions?) |\d[a-zA-Z]{{0,3}})(?:{_ONE})+"
    rf"(?:(?:,? (?:and|or|through|to) |, |[-–])(?:{_ONE})+(?= (?:of|and|or|through)\b|[,.;)]))*"
)
# A label opens its paragraph if only labels, or labels and their headings, stand before it.
_OPENING = re.compile(rf"\[?(?:{_ONE}(?:,? ?|[^()\n]{{1,150}}?[.—] ?)(?=\())*")
_REPEALED = re.compile(rf"(?:(?:, | to |[-–]){_ONE})* ?\[?(?:Repealed|Reserved|Omitted|Redesignated|Transferred)[.\] ]")
_STUB_RANGE = re.compile(r"(?m)^\[?\((\w+)\)(?: to |[-–])\((\w+)\)")
_MOST_READINGS = 100  # of one label; it only bounds the work. Each of a list of definitions may have its own "(1)".
_TENS, _UNITS = ("", "x", "xx", "xxx", "xl", "l"), ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = {tens + units: 10 * ten + unit for ten, tens in enumerate(_TENS) for unit, units in enumerate(_UNITS)}


class _Label(NamedTuple):
    text: str
    start: int
    is_opening: bool  # of a paragraph; any other lies inside a sentence
    style: str = ""  # the first label of its sequence: "1", "a", "A", "aa", "AA", "i" or "I"
    rank: int = 0  # its place in that sequence


class Outline:
    def __init__(self, paragraphs: Sequence[str]) -> None:
        self.text = "\n".join(paragraphs)
        self._ends: dict[int, int] = {}
        self._dead_ends: set[tuple[Labels, int, int, bool]] = set()

    def find(self, quotation: str) -> Passage | None:
        """Find the passage most like a quotation, which may keep the labels and headings or leave them out.

        It may also pass from the words that lead up to a list straight to any of its clauses.
        """
        best = None
        for words, text in product(dict.fromkeys((quotation, re.sub("[—:]", " … ", quotation))), self._searchable):
            if (passage := text.find(words)) and (not best or passage.distance < best.distance):
                best = passage
            if best and best.is_exact:
                break
        return best

    def locate(self, path: Labels, *, may_skip_levels: bool = False) -> Span | None:
        """Find a subsection, under any reading of the labels that allows it."""
        return self._span(path, 0, len(self._labels), may_skip_levels)

    def is_repealed(self, path: Labels) -> bool:
        """Whether the subsection, or one above it, is only a stub, or lies in a range of stubs."""
        for depth, label in enumerate(path):
            parent, own = self.locate(path[:depth]), self.locate(path[: depth + 1])
            if own and _REPEALED.match(self.text, own[0] + len(label) + 2):
                return True
            if parent and not own:
                ranges = (found.groups() for found in _STUB_RANGE.finditer(self.text, *parent))
                return any((len(first), first) <= (len(label), label) <= (len(last), last) for first, last in ranges)
        return False

    def _span(self, path: Labels, first: int, last: int, may_skip_levels: bool) -> Span | None:
        """Return the first reading of a path among the labels from `first` up to `last`."""
        labels = self._labels
        if not path:
            return labels[first - 1].start if first else 0, labels[last].start if last < len(labels) else len(self.text)
        if (key := (path, first, last, may_skip_levels)) in self._dead_ends:
            return None
        # The children are the first sequence of paragraphs, and any sequence in the sentence that leads up to it.
        styles = set()
        for label in map(labels.__getitem__, range(first, last)):
            styles.add(label.style)
            if label.is_opening and (label.rank == 1 or label.style == "1" or not first):
                break
        alike = self._places.get(path[0], [])
        within = (alike[number] for number in range(bisect_left(alike, first), bisect_left(alike, last)))
        children = (place for place in within if may_skip_levels or labels[place].style in styles)
        for place in islice(children, _MOST_READINGS):
            if place not in self._ends:
                self._ends[place] = self._end_of(place)
            if span := self._span(path[1:], place + 1, min(self._ends[place], last), may_skip_levels):
                return span
        self._dead_ends.add(key)
        return None

    def _end_of(self, place: int) -> int:
        """Find the next sibling. A deeper list in the same style starts again from its first label, and is passed."""
        own, nested = self._labels[place], 0
        for other in range(place + 1, len(self._labels)):
            label = self._labels[other]
            if label.style != own.style or not label.is_opening:
                continue
            if label.rank == 1 or (nested and label.rank == nested + 1):
                nested = label.rank
            elif label.rank > own.rank:
                return other
        return len(self._labels)

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for place, label in enumerate(self._labels):
            places.setdefault(label.text, []).append(place)
        return places

    @cached_property
    def _labels(self) -> list[_Label]:
        text = _CROSS_REFERENCE.sub(lambda found: blank(found[0]), self.text)
        labels, start = [], 0
        for line in text.split("\n"):
            opening = _OPENING.match(line)
            reach = opening.end() if opening else 0
            labels += [_Label(one[0][1:-1], start + one.start(), one.start() <= reach) for one in _LABEL.finditer(line)]
            start += len(line) + 1
        return list(_styled(labels))

    @cached_property
    def _searchable(self) -> list[Text]:
        bare = list(self.text)
        for label in self._labels:
            end = label.start + len(label.text) + 2
            bare[label.start : end] = " " * (end - label.start)
        # A line that has a label and ends in a word is a heading.
        headless = re.sub(r"(?m)^ +[A-Z].{0,150}[\w)]$(?<! and)(?<! or)", lambda one: blank(one[0]), "".join(bare))
        return [Text(text.replace("\n", " ")) for text in dict.fromkeys((self.text, headless))]


def _styled(labels: list[_Label]) -> Iterator[_Label]:
    """Yield the labels with their sequences. "(i)" is a numeral if "(ii)" comes next, and "(v)" if "(iv)" came last."""
    last_letter = {True: 0, False: 0}
    last_numeral = dict(last_letter)
    for place, label in enumerate(labels):
        text, is_lower = label.text.lower(), label.text.islower()
        if digits := re.match(r"\d+", text):
            yield label._replace(style="1", rank=int(digits[0]))
            continue
        letter = ord(text[0]) - ord("a") + 1 if len(set(text)) == 1 else 0
        is_numeral = text in _ROMAN
        if is_numeral and letter and last_letter[is_lower] == letter - 1:
            alike = (one.text.lower() for one in labels[place + 1 :] if one.text.islower() == is_lower)
            following = next((one for one in alike if one.isalpha()), "")
            is_numeral = following == "ii" if text == "i" else last_numeral[is_lower] == _ROMAN[text] - 1
        elif text in ("v", "x", "l"):
            is_numeral = last_numeral[is_lower] == _ROMAN[text] - 1
        if is_numeral:
            last_numeral[is_lower] = _ROMAN[text]
            yield label._replace(style="i" if is_lower else "I", rank=_ROMAN[text])
        elif letter:
            # Doubled letters follow "(z)" in a long section, and are a level of their own anywhere else.
            is_past_z = len(text) > 1 and last_letter[is_lower] >= 26
            rank = letter + 26 * (len(text) - 1) if is_past_z else letter
            style = "a" if len(text) == 1 or is_past_z else "aa"
            if style == "a" and (label.is_opening or not last_letter[is_lower]):
                last_letter[is_lower], last_numeral[is_lower] = rank, 0
            yield label._replace(style=style if is_lower else style.upper(), rank=rank)
