"""What text recognition may have had before it when it read a word."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

WORD = re.compile(r"[^\W_]+")
# Characters that print alike, the likeliest first. Either of a pair is read for the other.
_PAIRS = "3/8 5/6 1/7 6/8 0/8 0/6 0/9 8/9 1/4 3/5 5/8 3/9 2/7 5/9 1/l 1/I 0/O 0/o 5/S 8/B rn/m cl/d l/I l/i c/e h/b"
_CONFUSIONS = [pair for entry in _PAIRS.split() for pair in (entry.split("/"), entry.split("/")[::-1])]
_LETTERS_A_SLIP = 4  # by judgement: a doubtful word may have one wrong letter in so many


def readings(word: str) -> Iterator[str]:
    """Yield the words that one confusion of characters turns into this one. Numbers and words stay what they are."""
    for seen, meant in _CONFUSIONS:
        for found in re.finditer(seen, word):
            reading = word[: found.start()] + meant + word[found.end() :]
            is_mixed = not (word.isdecimal() or word.isalpha())
            if is_mixed or (seen.isdecimal() == meant.isdecimal()):
                yield reading


def corrections(read: str, source: str, doubtful: Collection[str]) -> dict[str, str]:
    """Map each word that was read, and that the source lacks, to a word of the source that it could be taken for."""
    from rapidfuzz.distance import Levenshtein

    words = WORD.findall(source)
    known = {word.casefold() for word in words}
    run_together = {one + other: f"{one} {other}" for one, other in pairwise(words)}
    found = {}
    for word in WORD.findall(read):
        if word.casefold() in known:
            continue
        alike = [reading for reading in readings(word) if reading.casefold() in known]
        if word in run_together:
            alike.append(run_together[word])
        if word in doubtful and not word.isdecimal():
            slips = max(len(word) // _LETTERS_A_SLIP, 1)
            alike += [other for other in words if Levenshtein.distance(word, other) <= slips]
        if alike:
            found[word] = alike[0]
    return found
