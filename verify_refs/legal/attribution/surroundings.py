"""What stands around a quotation: its sentence, and the citations on either side."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from verify_refs.legal.citation import Citation
from verify_refs.legal.prose import Prose
from verify_refs.legal.sentences import (
    SIGNAL,
    sentence_end,
    sentence_start,
)

_EDITORS_NOTE = (
    r"[(\[](?i:[\w ,;’']{0,80}(?:added|omitted|original|supplied|ours|mine|cleaned up|modified)|citations?)\.?[)\]]"
)
STRAIGHT_TO_CITATION = re.compile(
    rf"[.,;:]? ?\d{{0,2}}(?: ?{_EDITORS_NOTE}[.,;]?){{0,3}} ?(?:[—–(\[-]|--)? ?(?P<signal>{SIGNAL}*)"
)
# After a citation, these go on with it. Any other word in lower case makes the case the subject of a new sentence.
VERB = re.compile(r",? (?!(?:\w+ing|and|at|see|cert|as|per)\b|aff|rev|reh|over|abro|super|vac|mod|amen)[a-z]{2}")
UNKNOWN_SOURCE = re.compile(r"[. ]*\(?(?:\d[\d/]* )?(?:(?:[A-Z]\S{0,14}|at|,) ){1,5}\d")
_ENDS_IN_STOP = re.compile(r"(?:[a-z]{4}|[\d)])[.?!][”\"]? $")
# A judgement call, with a test on either side.
NEARBY = 600  # characters, about a paragraph, within which a case is taken to be still under discussion
# These only bound the work.
_NEIGHBOURS = 8  # citations on each side of a quotation
DEEPEST_NESTING = 4  # citations in one parenthetical
LONGEST_ATTRIBUTION = 80  # characters: "the Court of Appeals for the Second Circuit explained"


class Owner(NamedTuple):
    citation: Citation | None  # None where the words are given to a court, and no citation says which
    is_sure: bool = False
    is_pinned: bool = True
    is_guess: bool = False  # it is only the nearest, or the words may be no quotation
    is_term: bool = False  # the words are only one, or a name


class Surroundings:
    """A brief's text and citations, to be asked about by place."""

    def __init__(self, prose: Prose, citations: list[Citation]) -> None:
        self.prose = prose
        self.text = prose.text
        self.cited = [one for one in citations if not one.is_name_only]
        self.starts = [one.start for one in self.cited]
        self.decisions = [one for one in self.cited if one.is_decision]
        self.notes = sorted((part.anchor, part.start) for part in prose.parts if part.anchor is not None)
        self._by_short_name = _by_short_name(self.cited)

    def next(self, position: int) -> Citation | None:
        after = bisect_left(self.starts, position)
        return self.cited[after] if after < len(self.cited) else None

    def last(self, position: int) -> Citation | None:
        """Return the last citation before a place, or the one in whose parenthetical that stands."""
        before = bisect_right(self.starts, position)
        closed = [one for one in self.cited[max(before - DEEPEST_NESTING, 0) : before] if one.close <= position]
        last = max(closed, key=lambda one: one.close, default=None)
        return last if last and last.start >= self.prose.part_at(position).start else None

    def nearby(self, start: int, end: int) -> list[Citation]:
        place = bisect_left(self.starts, start)
        around = self.cited[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS]
        near = (one for one in around if distance(one, start, end) < NEARBY)
        return sorted(near, key=lambda one: distance(one, start, end))

    def named_in(self, telling: str) -> Citation | None:
        named = (self._by_short_name.get(word.lower()) for word in reversed(re.findall(r"\b[A-Z]\w+", telling)))
        return next(filter(None, named), None)

    def lead(self, start: int) -> str:
        """Return the quotation's sentence up to its opening mark."""
        mark = max(start - 1, 0)
        lead = self.text[sentence_start(self.prose, 0, mark) : mark]
        return "" if _ENDS_IN_STOP.search(lead[-len("word.” ") :]) else lead

    def telling(self, start: int, end: int) -> str:
        """Return the words before and after a quotation that may say who speaks."""
        return f"{self.lead(start)} {self.said_after(end)}"

    def rest_of_sentence(self, end: int) -> str:
        """Return what follows a quotation's closing mark in its sentence."""
        if any(stop in self.text[end - 1 : end + 2] for stop in ".?!"):
            return ""
        return self.text[end + 1 : sentence_end(self.prose, end)]

    def said_after(self, end: int) -> str:
        """Return what follows a quotation that ends in a comma: "the Court said"."""
        if "," not in self.text[end - 1 : end + 2]:
            return ""
        return re.split(r"[.;“\"(]", self.text[end + 1 : end + LONGEST_ATTRIBUTION])[0]


def distance(one: Citation, start: int, end: int) -> int:
    return max(start - one.close, one.start - end, 0)


def _by_short_name(cited: list[Citation]) -> dict[str, Citation]:
    """Return each source's first citation, under the words that name that source alone."""
    found: dict[str, dict[Hashable, Citation]] = defaultdict(dict)
    for one in cited:
        for word in one.short_names():
            found[word].setdefault(one.source, one)
    return {word: next(iter(sources.values())) for word, sources in found.items() if len(sources) == 1}
