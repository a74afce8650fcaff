"""Telling a later draft of a document from another matter's document, without keeping the text of either."""

import heapq
import re
import zlib
from collections.abc import Iterable, Iterator

from msgspec import Struct

from verify_refs.core.model import Location
from verify_refs.text.normalise import words

# These are judgements, not measurements. A draft that fails them costs its user one question.
_RUN = 4  # words in a row; unrelated briefs share few runs this long
_SAMPLE = 256  # runs kept, which gives the share in common to within about 0.03
_LEAST_SHARE = 1 / 3  # of all the runs of both; it is half of each, where they are equally long
_FEWEST_IN_COMMON = 8  # about one sentence
_OPENING = 200  # words, enough for counsel's address and the caption under it
_LONGEST_TEXT = 1_000_000  # characters

_VERSUS = ("v", "v.", "vs", "vs.")
_TITLES = ("Mr.", "Ms.", "Mrs.", "Dr.")
# What changes from draft to draft of one matter: its label, its number and its date.
_DRAFT_MARK = re.compile(
    r"draft|final|revised|rev|version|v\d+(?: \d+)?|\d\d?(?:st|nd|rd|th)?|(?:19|20)\d\d"
    r"|\d\d? \d\d? (?:20)?\d\d|20\d\d \d\d \d\d"
    r"|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?"
)


class Draft(Struct, frozen=True, forbid_unknown_fields=True):
    """One upload. The numbers are checksums, of runs of its words and of the names in its opening."""

    sha256: str
    name: str
    runs: frozenset[int] = frozenset()
    names: frozenset[int] = frozenset()
    further_names: frozenset[int] = frozenset()  # just past the opening, where an insertion may push a name

    @classmethod
    def of(cls, sha256: str, name: str, text: str, references: Iterable[Location]) -> "Draft":
        prose = _without(references, text[:_LONGEST_TEXT])
        plain = words(prose)
        runs = {_checksum(" ".join(plain[at : at + _RUN])) for at in range(len(plain) - _RUN + 1)}
        written = prose.split(maxsplit=2 * _OPENING)[: 2 * _OPENING]
        sample = frozenset(heapq.nsmallest(_SAMPLE, runs))
        return cls(sha256, name, sample, frozenset(_names(written[:_OPENING])), frozenset(_names(written[_OPENING:])))

    def resembles(self, other: "Draft") -> bool:
        """Whether the two have much of their prose in common."""
        sample = heapq.nsmallest(_SAMPLE, self.runs | other.runs)
        common = len(self.runs.intersection(other.runs, sample))
        return common >= _FEWEST_IN_COMMON and common / len(sample) >= _LEAST_SHARE

    def swaps_a_name_of(self, other: "Draft") -> bool:
        """A brief that is reused for another client keeps its prose, but changes a party or a docket number."""
        gained = self.names - other.names - other.further_names
        lost = other.names - self.names - self.further_names
        return bool(gained and lost)


def _without(references: Iterable[Location], text: str) -> str:
    """Two matters may cite the same authorities, so those show nothing."""
    pieces, position = [], 0
    for start, end in sorted((location.start, location.end) for location in references):
        pieces.append(text[position:start])
        position = max(position, end)
    return " ".join([*pieces, text[position:]])


def _names(written: list[str]) -> Iterator[int]:
    """Numbers and capitalised words, but for a word that has its capital only for opening a sentence."""
    for before, word, after in zip([".", *written], written, [*written[1:], ""], strict=False):
        letters = word.lstrip("\"'“‘([*_#")
        opens_sentence = before.endswith((".", "?", "!")) and before not in _VERSUS and letters.istitle()
        is_plain_word = opens_sentence and after.islower() and after not in _VERSUS and before not in _TITLES
        is_name = any(map(str.isdigit, word)) or (letters[:1].isupper() and not is_plain_word)
        if is_name and not _DRAFT_MARK.fullmatch(plain := " ".join(words(word))):
            yield _checksum(plain)


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))
