"""Finding a quotation in its source, allowing for what careful writers may change and what scanners get wrong."""

import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from verify_refs.text.normalise import fold

_WORD = re.compile(r"([^\W_]+)")
_ELLIPSIS = re.compile(r"(?: ?\.){3,}|…|(?:\* ?){3,}")
_QUOTED_WORD = re.compile(r"(?:[^\W_]|\[[^\W_]{0,20}\])++|\[[^\[\]]{0,120}\]")
_BRACKETED = re.compile(r"\[[^\[\]]*\]")
_NEGATIONS = frozenset({"not", "no", "never", "nor", "neither", "cannot", "without", "t"})
_NEGATING_PREFIXES = ("un", "in", "im", "il", "ir", "non", "dis")
_CITATION = re.compile(r"\d [A-Z]|\bat \d|\bv\. |\b[Ii]d\.|\bIbid|\bsupra\b|§|\bCits?\.|omitted|[Ee]mphasis")
# What a scanner takes for what.
_SCAN_ERRORS = (("rn", "m"), ("cl", "d"), ("li", "h"), ("ii", "u"), ("vv", "w"))
_LOOK_ALIKE = str.maketrans("1i0c5bt", "lloeshl")
_LONGEST_REPLACED = 12  # words that a bracket may stand for
_LONGEST_CITATION = 80
_WORDS_FOR_EACH_CHANGE = 10
_BAND = 8
_CANDIDATES = 4
_MOST_REPEATS = 50

Change = tuple[str, str]  # the words as quoted, and as in the source


class Passage(NamedTuple):
    """The part of the source that is most like a quotation."""

    start: int
    end: int
    length: int  # of the quotation, in words
    changed: int = 0  # words
    changes: tuple[Change, ...] = ()
    repeats: tuple[tuple[int, int], ...] = ()  # other places where the same words stand

    @property
    def is_exact(self) -> bool:
        return not self.changed

    @property
    def is_close(self) -> bool:
        return self.changed <= (max(self.length // _WORDS_FOR_EACH_CHANGE, 1) if self.length >= 5 else 0)

    @property
    def is_negated(self) -> bool:
        return any(_reverses(fold(quoted), fold(real)) for quoted, real in self.changes)


class _Word(NamedTuple):
    text: str
    pattern: re.Pattern[str] | None = None  # for "[t]he" and "hold[s]"
    after_bracket: bool = False


class _Run(NamedTuple):
    """A match in the source's words."""

    first: int
    last: int  # exclusive
    changed: int = 0
    changes: tuple[Change, ...] = ()


class Text:
    def __init__(self, text: str) -> None:
        self._text = text
        pieces = _WORD.split(text)
        self._offsets = list(accumulate(map(len, pieces), initial=0))
        self._words = [word.lower() if word.isascii() else fold(word).replace(" ", "") for word in pieces[1::2]]
        self._joined = f" {' '.join(self._words)} "

    def find(self, quotation: str) -> Passage | None:
        """None if nothing in the source is like it."""
        segments = [words for part in _ELLIPSIS.split(quotation) if (words := _quoted_words(part))]
        length = sum(map(len, segments))
        anchor = max(range(len(segments)), key=lambda place: len(segments[place]), default=None)
        starts = [] if anchor is None else self._runs(segments[anchor])
        if anchor is None or not starts:
            return None
        passages = [self._extend(segments, anchor, run, length) for run in starts]
        best = min(passages, key=lambda passage: passage.changed)
        return best._replace(
            repeats=tuple(one[:2] for one in passages if one is not best and one.changed == best.changed)
        )

    def _extend(self, segments: list[list[_Word]], anchor: int, run: _Run, length: int) -> Passage:
        """The parts before and after each ellipsis, each as near as it can be found."""
        runs = [run]
        for segment in segments[anchor + 1 :]:
            runs.append(self._nearest(segment, runs[-1].last, forwards=True))
        for segment in reversed(segments[:anchor]):
            runs.insert(0, self._nearest(segment, runs[0].first, forwards=False))
        hidden = [self._words[one.last : other.first] for one, other in zip(runs, runs[1:], strict=False)]
        dropped = [("", " ".join(gap)) for gap in hidden if len(gap) <= 2 and "not" in gap]
        changes = (*(change for one in runs for change in one.changes), *dropped)
        first, last = min(one.first for one in runs), max(one.last for one in runs)
        return Passage(*self._span(first, last), length, sum(one.changed for one in runs) + len(dropped), changes)

    def _nearest(self, segment: list[_Word], place: int, *, forwards: bool) -> _Run:
        def distance(run: _Run) -> tuple[int, bool, int]:
            gap = run.first - place if forwards else place - run.last
            return run.changed, gap < 0, abs(gap)

        missing = _Run(place, place, len(segment), ((" ".join(word.text for word in segment), ""),))
        if len(segment) < 3:
            is_near = all(
                word.pattern or word.text in self._words[max(place - 300, 0) : place + 300] for word in segment
            )
            return _Run(place, place) if is_near else min(self._runs(segment), key=distance, default=missing)
        return min(self._runs(segment), key=distance, default=missing)

    def _runs(self, segment: list[_Word]) -> list[_Run]:
        """The best matches of an unbroken stretch of the quotation."""
        needle, exact = f" {' '.join(word.text for word in segment)} ", list[_Run]()
        at, counted, first = self._joined.find(needle), 0, 0
        while at >= 0 and len(exact) < _MOST_REPEATS:
            first += self._joined.count(" ", counted, at)
            exact.append(_Run(first, first + len(segment)))
            at, counted = self._joined.find(needle, at + 1), at
        return exact or [run for start in self._likely_starts(segment) if (run := self._align(segment, start))]

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for place, word in enumerate(self._words):
            places[word].append(place)
        return dict(places)

    def _likely_starts(self, segment: list[_Word]) -> list[int]:
        """Each word votes for where the quotation would start, and a rare word's vote counts for more."""
        votes: dict[int, float] = defaultdict(float)
        for step, word in enumerate(segment):
            places = self._places.get(word.text, ())
            for place in places if len(places) < 400 else ():
                band = (place - step) // _BAND
                votes[band] += (weight := 1 / (1 + len(places)) ** 0.3)
                votes[band - 1] += weight * 0.9
        return [band * _BAND for band in sorted(votes, key=votes.__getitem__, reverse=True)[: _CANDIDATES * 2]]

    def _align(self, segment: list[_Word], start: int) -> _Run | None:
        reach = 2 * _BAND + _LONGEST_CITATION * (len(segment) > 8)
        floor = max(start - reach, 0)
        window = self._words[floor : start + len(segment) + reach]
        quoted = [self._as_in(word, window) for word in segment]
        blocks = [block for block in SequenceMatcher(None, quoted, window, False).get_matching_blocks() if block.size]
        # A stray "the" far from the rest is no part of the passage.
        while (
            len(blocks) > 1
            and blocks[0].size < 3
            and blocks[1].b - blocks[0].b > blocks[1].a - blocks[0].a + _LONGEST_REPLACED
        ):
            blocks.pop(0)
        while (
            len(blocks) > 1
            and blocks[-1].size < 3
            and blocks[-1].b - blocks[-2].b > blocks[-1].a - blocks[-2].a + _LONGEST_REPLACED
        ):
            blocks.pop()
        if not blocks:
            return None
        first = max(floor + blocks[0].b - blocks[0].a, 0)
        last = min(floor + blocks[-1].b + len(segment) - blocks[-1].a, len(self._words))
        edges = [
            (0, first),
            *(edge for a, b, size in blocks for edge in ((a, floor + b), (a + size, floor + b + size))),
            (len(segment), last),
        ]
        changed, changes = 0, []
        for (a, b), (a_end, b_end) in zip(edges[::2], edges[1::2], strict=True):
            if not self._is_allowed(segment, a, a_end, b, b_end):
                changed += max(a_end - a, min(b_end - b, 3) if a == a_end else b_end - b)
                changes.append((" ".join(word.text for word in segment[a:a_end]), self._source(b, b_end)))
        return _Run(first, last, changed, tuple(changes))

    def _as_in(self, word: _Word, window: list[str]) -> str:
        """The source's own form of a word that brackets have changed."""
        if not word.pattern or word.text in window:
            return word.text
        fitting = filter(word.pattern.fullmatch, window)
        return min(fitting, key=lambda other: Levenshtein.distance(other, word.text), default=word.text)

    def _is_allowed(self, segment: list[_Word], a: int, a_end: int, b: int, b_end: int) -> bool:
        """Whether a difference is one that the quotation marks, or one that is no difference in print."""
        quoted = [word.text for word in segment[a:a_end] if not word.pattern]
        real = self._words[b:b_end]
        is_marked = any(word.after_bracket for word in segment[a : a_end + 1]) or len(quoted) < a_end - a
        if not quoted and is_marked and len(real) <= _LONGEST_REPLACED:
            return "not" not in real or len(real) > 2 or any(word.after_bracket for word in segment[a : a_end + 1])
        if not quoted and len(real) <= _LONGEST_CITATION and _CITATION.search(self._source(b, b_end)):
            return True
        letters, real_letters = ("".join(word for word in side if not word.isdecimal()) for side in (quoted, real))
        if letters == real_letters:
            # A number on one side only is a page or a footnote's mark.
            return "".join(quoted) == "".join(real) or letters in ("".join(quoted), "".join(real))
        if (
            (a == 0
            and real_letters.endswith(letters)
            and letters)
            or (a_end == len(segment)
            and letters
            and real_letters.startswith(letters))
        ):
            return not _reverses(letters, real_letters)
        return self._is_scan_error(letters, real_letters.rstrip("0123456789"), real)

    def _is_scan_error(self, quoted: str, scanned: str, real: list[str]) -> bool:
        if not quoted or not scanned or _reverses(quoted, " ".join(real)):
            return False
        if _shape(quoted) == _shape(scanned):
            return True
        # A word that the source never uses again, and that differs inside rather than in its ending.
        is_stray = any(len(self._places[word]) == 1 for word in real)
        is_inside = quoted[-2:] == scanned[-2:]
        return (
            is_stray
            and is_inside
            and len(quoted) > 4
            and Levenshtein.distance(quoted, scanned) <= 1 + len(quoted) // 10
        )

    def _span(self, first: int, last: int) -> tuple[int, int]:
        start = self._offsets[min(2 * first + 1, len(self._offsets) - 1)]
        return start, max(self._offsets[2 * last], start)

    def _source(self, first: int, last: int) -> str:
        return self._text[slice(*self._span(first, last))]


def _quoted_words(text: str) -> list[_Word]:
    words, after_bracket = [], False
    for written in _QUOTED_WORD.findall(fold(text)):
        kept = _BRACKETED.split(written)
        if any(kept):
            pattern = re.compile(".{0,8}".join(map(re.escape, kept))) if len(kept) > 1 else None
            words.append(_Word(re.sub(r"[\[\]]", "", written), pattern, after_bracket))
        after_bracket = not any(kept)
    return words


def _shape(letters: str) -> str:
    for seen, meant in _SCAN_ERRORS:
        letters = letters.replace(seen, meant)
    return letters.translate(_LOOK_ALIKE)


def _reverses(quoted: str, real: str) -> bool:
    one, other = Counter(_WORD.findall(quoted)), Counter(_WORD.findall(real))
    if sum(one[word] - other[word] for word in _NEGATIONS):
        return True
    return any(
        prefix + a == b for a, b in ((quoted, real), (real, quoted)) for prefix in _NEGATING_PREFIXES if len(a) > 3
    )
