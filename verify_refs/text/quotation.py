"""Finding a quotation in its source, allowing for what careful writers may change and what scanners get wrong.

The limits were chosen by judgement and then tried on real opinions. test_quotation.py has a pair on each side of each
one that decides a result.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from difflib import Match, SequenceMatcher
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from verify_refs.text import sense
from verify_refs.text.normalise import fold
from verify_refs.text.sense import NEGATION, reverses

_WORD = re.compile(r"([^\W_]+)")
_ELLIPSIS = re.compile(r"(?: ?\.){3,}|…|(?:\* ?){3,}")
_NEW_SENTENCE = re.compile(r"(?:\. ?){4}|\. ?…|… ?\.|(?:\. ?\.|…|\*) ?[“‘\"'\[]*[A-Z]")  # marked at an ellipsis
_FULL_STOP = re.compile(r"(?:[a-z]{4}|[\d)])[.?!][”’\"']* [“‘\"'\[]*(?=[A-Z])")
_NAME = re.compile(r"(?<!^\[)\b[A-Z]\w+|\b[A-Z]\w+\b(?! [a-z])")  # but not the capital that only opens a sentence
_QUOTED_WORD = re.compile(r"(?:[^\W_]|\[[^\W_]{0,20}\])++|\[[^\[\]]{0,120}\]")
_DIGITS = re.compile(r"\d+")
_BRACKETED = re.compile(r"\[[^\[\]]*\]")
_CLAUSE_END = re.compile(r"[,;:—()]|[.?!][”’\"']* ")
_SENTENCE_END = re.compile(r"[.?!][”’\"']* [“‘\"']*[A-Z]")
_CITATION = re.compile(r"\d [A-Z]|\bat \d|\bv\. |\b[Ii]d\.|\bIbid|\bsupra\b|§|\bCits?\.|omitted|[Ee]mphasis")
_CONTRACTED_END = re.compile(r"['’](?:t|s|re|ve|ll)\b")
_CONTRACTION = re.compile(r"\b(\w++)'(t|s|re|ve|ll)\b")
_IN_FULL = {"re": "are", "ve": "have", "ll": "will"}
# What a scanner takes for what.
_SCAN_ERRORS = (("rn", "m"), ("cl", "d"), ("li", "h"), ("ii", "u"), ("vv", "w"))
_LOOK_ALIKE = str.maketrans("1i0c5bt", "lloeshl")
# In words.
_LONGEST_OMITTED = 300  # by an ellipsis, as far as a fragment of a few words is looked for
_LONGEST_FRAGMENT = 3  # so few words are found anywhere, so they count only nearby
_LONGEST_REPLACED = 30  # by a bracket
_LONGEST_CITATION = 80  # that may be left out unmarked
_LONGEST_SCAN_ERROR = 3
_WORDS_FOR_EACH_CHANGE = 10  # with more changes than that, it is another passage
_WORDS_FOR_EACH_RECAST = 2  # the same, for a quotation that is said to be tidied
_SHORTEST_CHANGED = 5  # a shorter quotation must be exact
_LONGEST_CHANGE = 7  # more in a row are an invention, however long the true text around them
_NEGATION_REACH = 3  # a "not" so near the end of a gap governs the words that follow it
_MOST_COUNTED_FOR_OMISSION = 3  # words left out unmarked count as so many changes at the most
_WORDS_FOR_A_BRACKETED_ONE = 2  # "[t]hey" may stand for two words, such as "the parties"
_ANTECEDENT_REACH = 100  # a bracket may repeat words from so far on either side
_LONGEST_STRAY = 2  # a match so short, and far from the rest, is chance
# In letters.
_LONGEST_BRACKET_IN_A_WORD = 8  # that a bracket inside a word may replace
_MOST_BRACKETS_IN_A_WORD = 3  # with more it is matched as written, which keeps the pattern fast
_SHORTEST_MISREAD = 4
_SHORTEST_MISREAD_TWICE = 10
_ENDING = 2  # a word that differs here is another form of it, and no misreading
# These bound the search, and decide nothing.
_BAND = 8
_CANDIDATES = 8
_MOST_REPEATS = 50
_RARITY_POWER = 0.3  # how much more a rare word's vote counts
_NEIGHBOURS_SHARE = 0.9  # of a vote, for the band before, so that a passage across two bands isn't split
_MOST_PLACES = 400  # a word that is commoner than this doesn't say where a quotation is

Change = tuple[str, str]  # the words as quoted, and as in the source


class Passage(NamedTuple):
    """The part of the source that is most like a quotation."""

    start: int
    end: int
    length: int  # of the quotation, in words
    changed: int = 0  # words
    changes: tuple[Change, ...] = ()
    repeats: tuple[tuple[int, int], ...] = ()  # other places where the same words stand
    doubts: tuple[Change, ...] = ()  # brackets and ellipses that may change the sense, and what they stand for
    is_reordered: bool = False
    cut_negation: str = ""  # the source's word just outside the quotation, if it is a "not" that bears on it

    @property
    def is_exact(self) -> bool:
        return not (self.changes or self.doubts or self.is_reordered)

    @property
    def is_close(self) -> bool:
        if any(len(quoted.split()) > _LONGEST_CHANGE for quoted, _ in self.changes):
            return False
        allowed = max(self.length // _WORDS_FOR_EACH_CHANGE, 1) if self.length >= _SHORTEST_CHANGED else 0
        return self.changed <= allowed

    @property
    def is_recast(self) -> bool:
        """Whether most of the quotation is here, though too much is changed for it to be close."""
        is_invented = any(len(quoted.split()) > _LONGEST_CHANGE for quoted, _ in self.changes)
        return self.changed * _WORDS_FOR_EACH_RECAST <= self.length and not is_invented

    @property
    def distance(self) -> tuple[int, bool, int, int]:
        """Orders passages from the best."""
        return self.changed, self.is_reordered, len(self.changes), len(self.doubts)

    @property
    def is_negated(self) -> bool:
        return any(reverses(fold(quoted), fold(real)) for quoted, real in self.changes)

    @property
    def is_reversed(self) -> bool:
        """Whether a change turns the sense round. A "not" deep in a clause that is left out may bear only on that."""
        bearing = [
            (quoted, real)
            for quoted, real in self.changes
            if quoted or len(real.split()) <= _LONGEST_CHANGE or _governing_negation(real)
        ]
        return any(reverses(*map(fold, change)) or sense.swaps_opposites(*change) for change in bearing)

    @property
    def misleads(self) -> bool:
        """Whether a change is too great to be a slip."""
        return self.is_negated or self.is_reversed or any(sense.invents(*change) for change in self.changes)


class _Word(NamedTuple):
    text: str
    pattern: re.Pattern[str] | None = None  # for "[t]he" and "hold[s]"

    def fits(self, word: str) -> bool:
        if word == self.text:
            return True
        return bool(self.pattern and self.pattern.fullmatch(word)) and not reverses(self.text, word)


class _Segment(NamedTuple):
    """An unbroken stretch of a quotation."""

    words: list[_Word]
    after_ellipsis: bool
    inserted: list[str]  # the brackets that stand alone before it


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
        for found in _CONTRACTED_END.finditer(text):
            last = bisect_left(self._offsets, found.end()) // 2
            if last > 1 and not text[found.start() - 1].isspace():
                self._words[last - 2 : last] = _in_full(*self._words[last - 2 : last])
        self._joined = f" {' '.join(self._words)} "

    def find(self, quotation: str) -> Passage | None:
        """Finds the passage most like the quotation. Returns None if nothing in the source is like it."""
        *segments, ending = _segments(quotation)
        anchor = max(range(len(segments)), key=lambda place: len(segments[place].words), default=0)
        runs = self._runs(segments[anchor].words) if segments else []
        passages = [self._passage(self._extend(segments, anchor, run), segments, ending, quotation) for run in runs]
        if not passages:
            return None
        best = min(passages, key=lambda passage: (passage.distance, bool(passage.cut_negation)))
        return best._replace(
            repeats=tuple(one[:2] for one in passages if one != best and one.distance == best.distance)
        )

    def _extend(self, segments: list[_Segment], anchor: int, run: _Run) -> list[_Run]:
        """Finds the parts before and after each ellipsis or bracket, each as near as it can be found."""
        runs = [run]
        for segment in segments[anchor + 1 :]:
            runs.append(self._nearest(segment.words, runs[-1].last, _reach(segment)))
        for place in reversed(range(anchor)):
            runs.insert(0, self._nearest(segments[place].words, runs[0].first, -_reach(segments[place + 1])))
        return runs

    def _passage(self, runs: list[_Run], segments: list[_Segment], ending: _Segment, quotation: str) -> Passage:
        """Compare what each ellipsis and bracket stands for with what it shows."""
        changes = [change for run in runs for change in run.changes]
        first, last = min(run.first for run in runs), max(run.last for run in runs)
        around = self._source(max(first - _ANTECEDENT_REACH, 0), min(last + _ANTECEDENT_REACH, len(self._words)))
        names = {fold(name) for name in _NAME.findall(quotation)}
        ends_sentence = bool(_NEW_SENTENCE.search(quotation))
        doubts = []
        for (one, other), segment in zip(pairwise(runs), segments[1:], strict=True):
            gap, inserted = self._between(one.last, other.first), " ".join(segment.inserted)
            if NEGATION.search(inserted):
                if not NEGATION.search(gap):
                    changes.append((inserted, gap.strip()))
            elif negation := _governing_negation(gap):
                changes.append(("", negation))
            elif sense.differs_by_prefix(inserted.strip("[]"), fold(gap)):
                changes.append((inserted.strip("[]"), gap.strip()))
            elif sense.bracket_says_more(inserted, gap, around, names):
                doubts.append((inserted, gap.strip()))
            elif clause := _denying_clause(gap, inserted):
                doubts.append((inserted, clause))
            elif not ends_sentence and _resumes_in_another_sentence(gap):
                doubts.append((inserted, gap.strip()))
        before = self._source(max(first - _NEGATION_REACH, 0), first)
        after = self._source(last, min(last + _NEGATION_REACH, len(self._words)))
        for segment, beside in ((segments[0], before), (ending, after)):
            if NEGATION.search(inserted := " ".join(segment.inserted)) and not NEGATION.search(beside):
                changes.append((inserted, ""))
            elif sense.bracket_says_more(inserted, beside, around, names):
                doubts.append((inserted, beside))
        is_bracketed = any(NEGATION.search(one) for one in (*segments[0].inserted, *ending.inserted))
        return Passage(
            *self._span(first, last),
            length=sum(len(segment.words) for segment in segments),
            changed=sum(run.changed for run in runs),
            changes=tuple(changes),
            doubts=tuple(doubts),
            is_reordered=any(other.first < one.first or other.last < one.last for one, other in pairwise(runs)),
            cut_negation="" if is_bracketed else self._cut_negation(first, last),
        )

    def _cut_negation(self, first: int, last: int) -> str:
        """Gives a negation that stands straight before or after a passage, with no punctuation between."""
        before = self._between(max(first - 1, 0), first).rstrip(" “‘\"'").lower()
        if found := re.search(r"\b(?:not|no|never|cannot)$", before):
            return found[0]
        is_cut_short = self._words[last : last + 1] == ["not"] and self._words[last + 1 : last + 2] != ["only"]
        return "not" if is_cut_short and self._between(last, last + 1).startswith(" ") else ""

    def _between(self, last: int, first: int) -> str:
        """Gives the source between two runs, with the punctuation at both ends."""
        return self._text[self._offsets[2 * last] : self._offsets[2 * first + 1]] if last < first else ""

    def _nearest(self, segment: list[_Word], place: int, reach: int) -> _Run:
        """Finds the nearest match to `place`. `reach` is negative for a part that should come before `place`."""

        def distance(run: _Run) -> tuple[int, bool, int]:
            gap = run.first - place if reach > 0 else place - run.last
            return run.changed, gap < 0, abs(gap)

        size = len(segment)
        starts = range(place, place + reach) if reach > 0 else range(place - size, max(place - size + reach, -1), -1)
        for start in starts:
            if start + size <= len(self._words) and all(map(_Word.fits, segment, self._words[start : start + size])):
                return _Run(start, start + size)
        missing = _Run(place, place, size, ((" ".join(word.text for word in segment), ""),))
        runs = [run for run in self._runs(segment) if size > _LONGEST_FRAGMENT or distance(run)[2] < abs(reach)]
        return min(runs, key=distance, default=missing)

    def _runs(self, segment: list[_Word]) -> list[_Run]:
        """Finds the best matches of an unbroken stretch of the quotation."""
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
            for place in places if len(places) < _MOST_PLACES else ():
                band = (place - step) // _BAND
                weight = (1 + len(places)) ** -_RARITY_POWER
                votes[band] += weight
                votes[band - 1] += weight * _NEIGHBOURS_SHARE
        return [band * _BAND for band in sorted(votes, key=votes.__getitem__, reverse=True)[:_CANDIDATES]]

    def _align(self, segment: list[_Word], start: int) -> _Run | None:
        reach = 2 * _BAND + (_LONGEST_CITATION if len(segment) > _BAND else 0)
        floor = max(start - reach, 0)
        window = self._words[floor : start + len(segment) + reach]
        changed_by_brackets = [word for word in segment if word.pattern]
        quoted = [word.text for word in segment]
        known = set(quoted)
        window = [
            one if one in known else next((w.text for w in changed_by_brackets if w.fits(one)), one) for one in window
        ]
        blocks = _without_strays(SequenceMatcher(None, quoted, window, False).get_matching_blocks()[:-1], window)
        if not blocks:
            return None
        first = max(floor + blocks[0].b - blocks[0].a, 0)
        last = min(floor + blocks[-1].b + len(segment) - blocks[-1].a, len(self._words))
        inner = (edge for a, b, size in blocks for edge in ((a, floor + b), (a + size, floor + b + size)))
        edges = [(0, first), *inner, (len(segment), last)]
        changed, changes = 0, []
        for (a, b), (a_end, b_end) in zip(edges[::2], edges[1::2], strict=True):
            if not self._is_allowed(segment[a:a_end], b, b_end):
                is_omission = a == a_end
                changed += min(b_end - b, _MOST_COUNTED_FOR_OMISSION) if is_omission else max(a_end - a, b_end - b)
                changes.append((" ".join(quoted[a:a_end]), self._source(b, b_end)))
        return _Run(first, last, changed, tuple(changes))

    def _is_allowed(self, words: list[_Word], first: int, last: int) -> bool:
        """Tells whether a difference is one that the quotation marks, or one that is no difference in print."""
        quoted, real = [word.text for word in words if not word.pattern], self._words[first:last]
        if not quoted and len(real) <= _WORDS_FOR_A_BRACKETED_ONE * len(words):
            return not reverses(" ".join(word.text for word in words), " ".join(real))
        if not quoted and len(real) <= _LONGEST_CITATION and _CITATION.search(self._source(first, last)):
            return not _governing_negation(self._between(first, last))
        letters, real_letters = (_DIGITS.sub("", "".join(side)) for side in (quoted, real))
        if letters == real_letters:
            # A number on one side only is a page or a footnote's mark.
            return "".join(quoted) == "".join(real) or letters in ("".join(quoted), "".join(real))
        return self._is_scan_error(quoted, real)

    def _is_scan_error(self, quoted: list[str], real: list[str]) -> bool:
        if not quoted or not real or len(quoted) > _LONGEST_SCAN_ERROR or reverses(" ".join(quoted), " ".join(real)):
            return False
        meant, scanned = "".join(quoted), "".join(real)
        if _shape(meant) == _shape(scanned):
            return True
        # A word that the source never uses again, and that differs inside rather than in its ending.
        is_stray = any(len(self._places[word]) == 1 for word in real)
        is_inside = len(meant) >= _SHORTEST_MISREAD and meant[-_ENDING:] == scanned[-_ENDING:]
        return (
            is_stray
            and is_inside
            and Levenshtein.distance(meant, scanned) <= (1 if len(meant) < _SHORTEST_MISREAD_TWICE else 2)
        )

    def _span(self, first: int, last: int) -> tuple[int, int]:
        start = self._offsets[min(2 * first + 1, len(self._offsets) - 1)]
        return start, max(self._offsets[2 * last], start)

    def _source(self, first: int, last: int) -> str:
        return self._text[slice(*self._span(first, last))]


def _segments(quotation: str) -> Iterator[_Segment]:
    """A bracket that stands alone may replace any words, so it breaks the quotation as an ellipsis does.

    The last segment has no words, only the brackets that end the quotation.
    """
    inserted: list[str] = []
    spelt_out = _CONTRACTION.sub(lambda found: " ".join(_in_full(*found.groups())), fold(quotation))
    for part in _ELLIPSIS.split(spelt_out):
        segment = _Segment([], True, inserted)
        for written in _QUOTED_WORD.findall(part):
            if "[" not in written:
                segment.words.append(_Word(written))
                continue
            kept = _BRACKETED.split(written)
            if any(kept):
                replaced = f".{{0,{_LONGEST_BRACKET_IN_A_WORD}}}"
                has_few_brackets = len(kept) - 1 <= _MOST_BRACKETS_IN_A_WORD
                pattern = re.compile(replaced.join(map(re.escape, kept))) if has_few_brackets else None
                segment.words.append(_Word(re.sub(r"[\[\]]", "", written), pattern))
                continue
            if segment.words:
                yield segment
                segment = _Segment([], False, [])
            segment.inserted.append(written)
        if segment.words:
            yield segment
        inserted = [] if segment.words else segment.inserted
    yield _Segment([], False, inserted)


def _in_full(word: str, ending: str) -> tuple[str, str]:
    """Gives "is" and "not" for the halves of "isn't". Those of a possessive stay as they are."""
    if ending == "t" and word.endswith("n"):
        return {"can": "can", "won": "will"}.get(word, word[:-1]), "not"
    if ending == "s" and word in ("it", "that", "what", "there"):
        return word, "is"
    return word, _IN_FULL.get(ending, ending)


def _governing_negation(gap: str) -> str | None:
    """Finds a negation among the omitted words that bears directly on the words that are kept."""
    clauses = _CLAUSE_END.split(gap)
    edges = [" ".join(clauses[-1].split()[-_NEGATION_REACH:])]
    if not _SENTENCE_END.search(gap):
        edges.append(" ".join(clauses[0].split()[:1]))
    found = next(filter(None, map(NEGATION.search, edges)), None)
    return found[0] if found else None


def _denying_clause(gap: str, inserted: str) -> str | None:
    """Gives the omitted start of the clause in which the quotation resumes, if it denies what is kept."""
    clause = _CLAUSE_END.split(gap)[-1].strip()
    ending = " ".join(clause.split()[-_NEGATION_REACH:])
    return clause if NEGATION.search(clause) or (sense.denies(ending) and not sense.denies(inserted)) else None


def _resumes_in_another_sentence(gap: str) -> bool:
    """Tells whether the omitted words end one sentence and begin the next, so that two halves are joined."""
    *earlier, opening = _FULL_STOP.split(gap)
    return bool(earlier and opening.strip())


def _reach(segment: _Segment) -> int:
    """Tells how many words may have been left out before a segment."""
    return _LONGEST_OMITTED if segment.after_ellipsis else _LONGEST_REPLACED


def _without_strays(blocks: list[Match], source: list[str]) -> list[Match]:
    """Drops short matches at either end, such as a lone "the", that lie far from the rest."""

    def is_far(one: Match, other: Match) -> bool:
        earlier, later = sorted((one, other))
        skipped = source[earlier.b + earlier.size : later.b]
        if len(skipped) <= _NEGATION_REACH and NEGATION.search(" ".join(skipped)):
            return False  # "suffice" for "do not suffice"
        return abs(other.b - one.b) > abs(other.a - one.a) + (_BAND if one.size > 1 else 1)

    for end, neighbour in ((0, 1), (-1, -2)):
        while len(blocks) > 1 and blocks[end].size <= _LONGEST_STRAY and is_far(blocks[end], blocks[neighbour]):
            blocks.pop(end)
    return blocks


def _shape(letters: str) -> str:
    for seen, meant in _SCAN_ERRORS:
        letters = letters.replace(seen, meant)
    return letters.translate(_LOOK_ALIKE)
