"""Where sentences begin and end in legal prose, and which one a citation supports."""

import re

from verify_refs.legal.abbreviations import is_abbreviation
from verify_refs.legal.citation import Citation
from verify_refs.legal.prose import Prose

_FULL_STOP = re.compile(r"(?<!\. )(?<![^\s(\[“\"])(\S{1,40}?[.?!])[”’\"')\]]{0,3}\d{0,2} (?=[“\"‘(\[]{0,2}[A-Z\d])|‖")
SIGNAL = r"(?:\(?(?:[Ss]ee(?: also| generally)?|[Aa]ccord|[Cc]f\.|[Bb]ut see|[Cc]ompare|[Ee]\.g\.|quoting|citing),? )"
TRAILING_SIGNAL = re.compile(rf"[(\[]?{SIGNAL}*$")
LONGEST_SENTENCE = 600  # characters: about a hundred words, three times a brief's usual sentence
_LONGEST_SIGNAL = 30  # characters: "(But see, e.g., " with room to spare
_FEWEST_WORDS = 6  # fewer are a label, such as "(per curiam)", and state nothing


def _is_stop(stop: re.Match[str]) -> bool:
    return not stop[1] or not is_abbreviation(stop[1].lstrip('([“"')) or (stop[1].islower() and len(stop[1]) > 4)


def sentence_start(prose: Prose, floor: int, end: int) -> int:
    """Where the sentence that runs up to `end` begins."""
    start = max(floor, end - LONGEST_SENTENCE, prose.part_at(end).start)
    return max((stop.end() for stop in _FULL_STOP.finditer(prose.text, start, end) if _is_stop(stop)), default=start)


def sentence_end(prose: Prose, start: int) -> int:
    """Where the sentence that goes on at `start` ends."""
    if prose.text.startswith(".", start):
        return start
    limit = min(start + LONGEST_SENTENCE, len(prose.text))
    return next((stop.end() for stop in _FULL_STOP.finditer(prose.text, start, limit) if _is_stop(stop)), limit)


def signal_start(text: str, floor: int, end: int) -> int:
    """Return where the "See, e.g.," before a citation begins, or `end` if it has none."""
    signal = TRAILING_SIGNAL.search(text, max(floor, end - _LONGEST_SIGNAL), end)
    return signal.start() if signal else end


def supported_sentence(prose: Prose, floor: int, citation: Citation) -> str:
    """What the writer says that the citation supports: its parenthetical, or else the sentence before it."""
    explained = prose.text[citation.end : citation.close].strip()
    if len(explained.split()) >= _FEWEST_WORDS and not explained.startswith(("(quoting", "(citing", "(internal")):
        return explained[:LONGEST_SENTENCE]
    end = signal_start(prose.text, floor, citation.start)
    if prose.text.endswith(" ", floor, end):
        end -= 1
    sentence = prose.text[sentence_start(prose, min(floor, end), end) : end].strip(" .;,)")
    return sentence if len(sentence.split()) >= _FEWEST_WORDS else ""
