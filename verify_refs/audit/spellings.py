"""Grouping the ways in which samples spell one reference."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import LCSseq

from verify_refs.core.model import Reference, Verdict
from verify_refs.text.normalise import fold, hyphenated, words

_SAME_TITLE = 92
_NAME_WORD = re.compile(r"\w+(?:['’]\w+)?\.?")
_NOT_OF_A_NAME = {"v", "vs", "the", "inc", "co", "corp", "llc", "ltd"}


class Spelling(NamedTuple):
    """What is left of a reference without its style, version, pin and other details."""

    sort: Literal["exact", "title", "parties"]  # only the last two can be joined to another spelling
    text: str
    year: int | None = None


def spelling(reference: Reference) -> Spelling:
    """What was found is known by its record. What wasn't is known by its name, since its numbers tend to wander."""
    cited = reference.cited
    if reference.kind == "package":
        name = hyphenated(cited["name"]) if cited["ecosystem"] == "pypi" else cited["name"]
        return Spelling("exact", f"{cited['ecosystem']}:{name}")
    is_found = reference.verdict in (Verdict.VERIFIED, Verdict.MISCITED)
    record = next((evidence.record for evidence in reference.evidence if evidence.record and is_found), {})
    if reference.kind == "paper":
        # A miscited paper's first record may be the other work that its DOI belongs to.
        title = record.get("title") if reference.verdict is Verdict.VERIFIED else None
        title = title or cited["title"] or cited["doi"] or cited["arxiv"] or reference.text
        return Spelling("exact" if is_found else "title", " ".join(words(title)))
    if record.get("citations"):
        return Spelling("exact", str(record["citations"][0]))
    if is_found or not cited["name"]:
        return Spelling("exact", numbers(reference) or reference.text)
    parties = [word for word in _NAME_WORD.findall(fold(cited["name"])) if word.rstrip(".") not in _NOT_OF_A_NAME]
    return Spelling("parties", " ".join(parties).replace("’", "'"), cited["year"])


def numbers(reference: Reference) -> str:
    """Where a case is said to be. Two of one name in one answer are two claims if these differ."""
    if reference.kind != "case":
        return ""
    return str(next(iter(reference.cited["citations"] or ()), reference.cited["docket"] or ""))


def near_spellings(spellings: Iterable[Spelling]) -> dict[Spelling, Spelling]:
    """Each spelling's group, which joins titles that differ by a slip, and parties that differ by abbreviations."""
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
    """As "s." does "southern", and "int'l" does "international". "Hart" is no abbreviation of "Hartman"."""
    letters = short.replace(".", "").replace("'", "")
    return letters != short and LCSseq.similarity(letters, long) == len(letters)
