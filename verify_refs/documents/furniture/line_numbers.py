"""The numbers down the margin of pleading paper or of a manuscript under review.

They count up from line to line, but so do a list's own numbers, and now and then volumes. What tells them apart is
that line numbers fall in the middle of sentences.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise
from typing import NamedTuple

from verify_refs.documents.furniture.rows import VOLUME_AND_REPORTER, Row
from verify_refs.text.spans import Span

_LEADING = re.compile(r"(\d{1,5})(?:\s?\|+\s*|\s+|$)")
_TRAILING = re.compile(r"\s(\d{1,5})$")
_UNFINISHED = re.compile(r"(?:[^\W\d][-‐]|[,–&(]|\b(?:of|the|and|in|to|for|a|an|that|on|by|with|at|v\.|See))$")
_ENDS_IN_REPORTER = re.compile(r"\d (?:[A-Z][A-Za-z]{0,6}\. ?){1,4}(?:\d(?:d|th))?$")
_ENDS_IN_VOLUME = re.compile(r"[,;(] ?\d{1,4}$|^\d{1,4}$")
_STARTS_MID_SENTENCE = re.compile(r"(?!(?:v[ao]n|de[nrl]?|d[aiu]|l[ae]|te[nr]|al|el)\b)[a-z]+[ ,.;]")
_TAIL = 40  # characters of a line's end that the patterns above need
# The thresholds are judgement calls. Pleading paper has 25 to 28 lines, and a manuscript up to about 60.
LONG_RUN = 5  # numbers, which don't count up by chance
_FEWEST_FIFTHS = 3  # numbers in a run that counts by fives
_FEWEST_PAGES = 3  # that end on one number, to show how many lines a page has
_MOST_ROWS_A_NUMBER = 1.25  # in a dense run
_LINES_ON_A_PAGE = range(20, 70)
_BETWEEN_PAGES = 8  # rows
_SENTENCE_SHARE = 0.2  # of a long run's numbers that must cut a sentence; a list's own cut almost none
# For each step between printed numbers, how many rows apart they stand. Single-spaced passages fall between numbers.
_ROWS_APART = {1: range(1, 5), 5: range(3, 8)}


class _Numbered(NamedTuple):
    place: int  # among the rows
    number: int
    span: Span
    words: str  # the rest of the row
    may_be_volume: bool = False


_Run = list[_Numbered]


def line_numbers(rows: Sequence[Row]) -> Iterator[Span]:
    leading, trailing = list(_leading(rows)), list(_trailing(rows))
    # A word processor may draw every fifth number in one block, apart from the text.
    bare = [line for line in leading if not line.words]
    yield from (line.span for run in _runs(bare, 5, range(1, 2)) if len(run) > 1 for line in run)
    for step, apart in _ROWS_APART.items():
        on_left = [run for run in _runs(leading, step, apart) if step == 1 or len(run) >= _FEWEST_FIFTHS]
        # Many lines end in a number of their own, so more is asked of the right margin.
        on_right = [run for run in _runs(trailing, step, apart) if len(run) >= LONG_RUN and _is_dense(run)]
        margins = [*_margins(on_left, rows, step), *_margins(on_right, rows, step)]
        yield from (line.span for run in margins for line in run)
        # On pleading paper, the odd number strays from its run, to a row of its own.
        for highest, pages in Counter(run[-1].number for run in margins if len(run) >= LONG_RUN).most_common(1):
            if pages >= _FEWEST_PAGES and highest in _LINES_ON_A_PAGE:
                yield from (line.span for line in leading if not line.words and line.number <= highest)


def _is_dense(run: _Run) -> bool:
    return run[-1].place - run[0].place <= _MOST_ROWS_A_NUMBER * (run[-1].number - run[0].number)


def _leading(rows: Sequence[Row]) -> Iterator[_Numbered]:
    for place, (start, text) in enumerate(rows):
        if match := _LEADING.match(text):
            span = (start, start + len(match[0].rstrip()))
            yield _Numbered(place, int(match[1]), span, text[match.end() :], bool(VOLUME_AND_REPORTER.match(text)))


def _trailing(rows: Sequence[Row]) -> Iterator[_Numbered]:
    for place, (start, text) in enumerate(rows):
        if text[-1].isdigit() and (match := _TRAILING.search(text, max(len(text) - len(" 99999"), 0))):
            span = (start + match.start(1), start + len(text))
            words = text[: match.start()].rstrip(" \t,")  # a page follows a comma too
            yield _Numbered(place, int(match[1]), span, words)


def _runs(numbered: list[_Numbered], step: int, apart: range) -> list[_Run]:
    """Group the rows whose numbers count up by `step`."""
    runs: list[_Run] = []
    awaiting: dict[int, _Run] = {}
    for line in numbered:
        if line.number % step:
            continue
        run = awaiting.pop(line.number, None)
        if run is None or line.place - run[-1].place not in apart:
            rival = awaiting.get(line.number + step, [])
            if len(rival) > 1 and line.place - rival[-1].place < apart.stop:
                # The same number twice: one of the two is a volume, on a line between numbered ones.
                if line.may_be_volume:
                    continue
                if rival[-1].may_be_volume and bool(line.words) == bool(rival[-2].words):
                    rival[-1] = line
                    continue
            runs.append(run := [])
        run.append(line)
        awaiting[line.number + step] = run
    return runs


def _margins(runs: list[_Run], rows: Sequence[Row], step: int) -> Iterator[_Run]:
    """Yield the runs that are line numbers: by their own text, or because they go on from such a run or repeat it."""
    runs = [_less_a_volume(run, rows) for run in runs]
    verdicts = [len(run) > 1 and _cuts_sentences(run, rows) for run in runs]
    page_ends = {run[-1].number for run in compress(runs, verdicts) if run[0].number == step}
    page_ends.intersection_update(_LINES_ON_A_PAGE)
    last: _Numbered | None = None
    for run, verdict in zip(runs, verdicts, strict=True):
        whole_page = run[0].number == step and run[-1].number in page_ends
        if verdict or whole_page or (last and _follows(run[0], last, step, page_ends)):
            last = run[-1]
            yield run


def _less_a_volume(run: _Run, rows: Sequence[Row]) -> _Run:
    """Drop the last number of a sparse run, if it may be a volume that just happens to come next."""
    may_be_chance = len(run) > 1 and not (run[-2].words and _is_dense(run))
    return run[:-1] if may_be_chance and _is_volume(run[-1], run[-2], rows) else run


def _follows(first: _Numbered, last: _Numbered, step: int, page_ends: set[int]) -> bool:
    if not 0 < first.place - last.place <= _BETWEEN_PAGES or bool(first.words) != bool(last.words):
        return False
    goes_on = first.number == last.number + step and not first.may_be_volume
    return goes_on or (first.number == step and last.number in page_ends)


def _cuts_sentences(run: _Run, rows: Sequence[Row]) -> bool:
    pairs = list(pairwise(run))
    cuts = sum(_cuts_sentence(line, previous, rows) for previous, line in pairs)
    volumes = sum([run[0].may_be_volume, *(_is_volume(line, previous, rows) for previous, line in pairs)])
    if len(run) >= LONG_RUN:
        return cuts >= _SENTENCE_SHARE * len(pairs) and volumes < len(run) / 2
    # A few numbers may count up by chance, so they must be close together, and none a part of a citation.
    before = rows[run[0].place - 1].text[-_TAIL:] if run[0].place else ""
    adjacent = run[-1].place - run[0].place == run[-1].number - run[0].number
    worded = all(line.words for line in run)
    is_telling = 2 * cuts >= len(pairs) or any(_cuts_citation(previous.words, line) for previous, line in pairs)
    return adjacent and worded and is_telling and not volumes and not _ENDS_IN_REPORTER.search(before)


def _cuts_citation(before: str, line: _Numbered) -> bool:
    """Whether the number stands inside a citation, where no list would put one of its own."""
    before = before[-_TAIL:]
    return bool(
        before.endswith(" v.")
        or (before.endswith(",") and VOLUME_AND_REPORTER.match(line.words))
        or (line.words[:1].isdigit() and _ENDS_IN_REPORTER.search(before))
        or (line.may_be_volume and _ENDS_IN_VOLUME.search(before))
    )


def _words_before(line: _Numbered, previous: _Numbered, rows: Sequence[Row]) -> str:
    return (previous.words if previous.place == line.place - 1 else rows[line.place - 1].text)[-_TAIL:]


def _cuts_sentence(line: _Numbered, previous: _Numbered, rows: Sequence[Row]) -> bool:
    before = _words_before(line, previous, rows)
    if not before:
        return True  # a list has no empty items
    after = line.words or (rows[line.place + 1].text if line.place + 1 < len(rows) else "")
    is_unfinished = _STARTS_MID_SENTENCE.match(after) or _UNFINISHED.search(before)
    return bool(is_unfinished) or _cuts_citation(before, line._replace(words=after))


def _is_volume(line: _Numbered, previous: _Numbered, rows: Sequence[Row]) -> bool:
    """Whether a reporter follows the number, and has no other volume at the end of the line before."""
    return line.may_be_volume and not _words_before(line, previous, rows)[-1:].isdigit()
