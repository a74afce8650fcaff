"""Grouping the ways in which samples spell one reference."""

from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import fuzz, process
from rapidfuzz.distance import LCSseq

from verify_refs.core.kind import Spelling

_SAME_TITLE = 92


def near_spellings(spellings: Iterable[Spelling]) -> dict[Spelling, Spelling]:
    """Map each spelling to its group: titles that differ by a slip, or parties that differ by abbreviations."""
    groups: dict[Spelling, Spelling] = {}
    titles: list[str] = []
    alike: defaultdict[object, list[Spelling]] = defaultdict(list)
    for each in dict.fromkeys(spellings):
        groups[each] = each
        if each.sort == "title":
            if match := process.extractOne(each.text, titles, scorer=fuzz.ratio, score_cutoff=_SAME_TITLE):
                groups[each] = Spelling("title", match[0])
            else:
                titles.append(each.text)
        elif each.sort == "parties":
            earlier = alike[each.year, *(word[0] for word in each.text.split())]
            groups[each] = next((other for other in earlier if _same_parties(each, other)), each)
            if groups[each] is each:
                earlier.append(each)
    return groups


def _same_parties(one: Spelling, other: Spelling) -> bool:
    pairs = zip(one.text.split(), other.text.split(), strict=True)
    return all(left == right or _abbreviates(left, right) or _abbreviates(right, left) for left, right in pairs)


def _abbreviates(short: str, long: str) -> bool:
    """Whether a word abbreviates another, as "int'l" does "international". "Hart" doesn't abbreviate "Hartman"."""
    letters = short.replace(".", "").replace("'", "")
    return letters != short and LCSseq.similarity(letters, long) == len(letters)
