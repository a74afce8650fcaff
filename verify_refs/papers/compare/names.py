"""Compares two names of a person, across accents, initials, particles, nicknames and the order of its parts."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

from verify_refs.papers.names import PARTICLE, parted
from verify_refs.text.given_names import full_forms
from verify_refs.text.normalise import words

_RUN_OF_INITIALS = re.compile(r"\b[A-Z]{2,3}\b")
_UMLAUT = re.compile(r"(?<=[aou])e")
# Ratios are rapidfuzz's, from 0 to 100, and were chosen by eye. test_thresholds.py has a pair on each side of each.
_MISSPELT_SURNAME_RATIO = 83  # one letter in six
_GIVEN_NAME_RATIO = 85  # one letter in seven, as between two transliterations
_SHORTEST_MISSPELT = 4  # Li and Lu are two names
_LONGEST = 100  # characters compared: longer than any name, and a bound on the time taken
_SHORTEST_NAME = 3  # letters, by our judgement; a shorter word may be initials or a particle
_SHORTEST_INNER_NAME = 4  # letters, by our judgement: "Beth" in "Elizabeth" is no chance, but "Ian" in "Brian" is


class Name(NamedTuple):
    given: tuple[str, ...]
    family: tuple[str, ...]


@lru_cache(8192)
def name_of(given: str, family: str) -> Name:
    if not (family.isupper() and given.isupper() and len(given) >= _SHORTEST_NAME and given.isalpha()):
        given = _RUN_OF_INITIALS.sub(lambda run: " ".join(run[0]), given)
    return Name(tuple(words(given[:_LONGEST])), tuple(words(family[:_LONGEST].replace("'", "").replace("’", ""))))


@lru_cache(8192)
def split(name: str) -> Name:
    """Reads a name as records give it."""
    author = parted(name)
    return name_of(author.given, author.family)


def core(family: Sequence[str]) -> list[str]:
    return [word for word in family if not PARTICLE.fullmatch(word)] or list(family)


def _is_spelling(one: str, other: str) -> bool:
    if one == other or min(len(one), len(other)) < _SHORTEST_MISSPELT:
        return one == other
    return fuzz.ratio(one, other) >= _MISSPELT_SURNAME_RATIO or _UMLAUT.sub("", one) == _UMLAUT.sub("", other)


def shares_surname(one: Name, other: Name) -> bool:
    ours, theirs = core(one.family), core(other.family)
    return (
        _is_spelling("".join(one.family), "".join(other.family))
        or _is_spelling("".join(ours), "".join(theirs))
        or any(len(word) >= _SHORTEST_NAME and word in theirs for word in ours)
    )


def is_misspelt(one: Name, other: Name) -> bool:
    """Tells whether one person's two surnames differ by more than accents, particles or their parting."""
    ours, theirs = (_UMLAUT.sub("", "".join(core(name.family))) for name in (one, other))
    if ours in _UMLAUT.sub("", "".join(other.given + other.family)) or theirs in _UMLAUT.sub("", "".join(one.family)):
        return False
    return set(core(one.family)).isdisjoint(other.family) and not _is_parted_otherwise(other, one)


def is_same_person(one: Name, other: Name) -> bool:
    if shares_surname(one, other) and _given_names_agree(one.given, other.given):
        return True
    return _is_parted_otherwise(one, other) or _is_parted_otherwise(other, one)


def _is_parted_otherwise(one: Name, other: Name) -> bool:
    """Tells whether two names differ only in their parting.

    Sources differ on where a surname starts, and on which name comes first.
    """
    parts, family = (*other.given, *other.family), "".join(core(one.family))
    if len(family) < 2 or family not in "".join(parts):
        return False
    runs = ((start, end) for start in range(len(parts)) for end in range(start + 1, len(parts) + 1))
    return any(
        "".join(parts[start:end]) == family and _given_names_agree(one.given, parts[:start] + parts[end:])
        for start, end in runs
    ) or "".join((*one.given, *one.family)) == "".join(parts)


def _given_names_agree(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    if not ours or not theirs:
        return True
    full, other_full = ([word for word in names if len(word) > 1] for names in (ours, theirs))
    if not full or not other_full:
        return not {word[0] for word in ours}.isdisjoint(word[0] for word in theirs) or _is_short_initial(ours, theirs)
    if ours[0][0] == theirs[0][0] and 1 in (len(ours[0]), len(theirs[0])):
        return True
    if any(_spells(one, other) for one, other in ((ours, theirs), (theirs, ours))):
        return True
    return "".join(ours) == "".join(theirs) or any(_is_form(one, other) for one in full for other in other_full)


def _spells(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Tells whether our middle initials are their names, as when someone puts an adopted name before their own."""
    return [word for word in ours if len(word) == 1] == [word[0] for word in theirs]


def _is_form(one: str, other: str) -> bool:
    if (
        one.startswith(other)
        or other.startswith(one)
        or (min(len(one), len(other)) >= _SHORTEST_INNER_NAME and (one in other or other in one))
    ):
        return True
    return fuzz.ratio(one, other) >= _GIVEN_NAME_RATIO or one in full_forms(other) or other in full_forms(one)


def _is_short_initial(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Tells whether one is the initial of the name that the other is short for, as W. is for Bill."""
    pairs = ((ours[0], theirs[0]), (theirs[0], ours[0]))
    return any(full[0] == initial for initial, name in pairs for full in full_forms(name))
