"""Where sentences begin and end in legal prose."""

import re

from verify_refs.legal.abbreviations import is_abbreviation
from verify_refs.legal.prose import Prose

_STOP_MARK = re.compile(r"[.?!‖](?:(?<=‖)|[”’\"')\]]{0,3}\d{0,2} (?=[“\"‘(\[]{0,2}[A-Z\d]))")
# One word between two points is a part of a citation, and no sentence.
_LAST_WORD = re.compile(r"(?<!\. )(?<![^\s(\[“\"])\S{2,41}$")
_LONGEST_PLAIN_ABBREVIATION = len("rel.")  # a longer word in lower case, such as "rules.", is no abbreviation
SIGNAL = r"(?:\(?(?:[Ss]ee(?: also| generally)?|[Aa]ccord|[Cc]f\.|[Bb]ut see|[Cc]ompare|[Ee]\.g\.|quoting|citing),? )"
TRAILING_SIGNAL = re.compile(rf"[(\[]?{SIGNAL}*$")
LONGEST_SENTENCE = 600  # characters: about a hundred words, three times a brief's usual sentence
_LONGEST_SIGNAL = 30  # characters: "(But see, e.g., " with room to spare


def sentence_start(prose: Prose, floor: int, end: int) -> int:
    """Return where the sentence that runs up to `end` begins."""
    start = max(floor, end - LONGEST_SENTENCE, prose.part_at(end).start)
    marks = reversed(list(_STOP_MARK.finditer(prose.text, start, end)))
    return next((mark.end() for mark in marks if _is_stop(mark)), start)


def sentence_end(prose: Prose, start: int) -> int:
    """Return where the sentence that goes on at `start` ends."""
    if prose.text.startswith(".", start):
        return start
    limit = min(start + LONGEST_SENTENCE, len(prose.text))
    return next((mark.end() for mark in _STOP_MARK.finditer(prose.text, start, limit) if _is_stop(mark)), limit)


def _is_stop(mark: re.Match[str]) -> bool:
    if mark[0] == "‖":
        return True
    word_start = max(mark.string.rfind(" ", mark.pos, mark.start()) + 1, mark.pos)
    found = _LAST_WORD.search(mark.string, word_start, mark.start() + 1)
    if not found:
        return False
    word = found[0]
    return not is_abbreviation(word.lstrip('([“"')) or (word.islower() and len(word) > _LONGEST_PLAIN_ABBREVIATION)


def signal_start(text: str, floor: int, end: int) -> int:
    """Return where the "See, e.g.," before a citation begins, or `end` if it has none."""
    signal = TRAILING_SIGNAL.search(text, max(floor, end - _LONGEST_SIGNAL), end)
    return signal.start() if signal else end
