"""Authors, across accents, initials, particles, order of names, groups and "et al."."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from rapidfuzz import fuzz

from verify_refs.papers.cited import Author, CitedPaper
from verify_refs.papers.work import Work
from verify_refs.text.normalise import words

_PARTICLES = frozenset("van von de der den del della di da das do dos du la le ter ten el al bin ibn st".split())
_SUFFIX = re.compile(r",? (?:Jr|Sr|II|III|IV|2nd|3rd)\b\.?")
_RUN_OF_INITIALS = re.compile(r"\b[A-Z]{2,3}\b")
_UMLAUT = re.compile(r"(?<=[aou])e")
_COMPANY = re.compile(r"[a-z][A-Z]|\bAI\b|^[A-Z]{3,}$|\b(?:Google|Meta|Microsoft|Anthropic|Team|Labs?|Research)\b")
_SHORT_NAMES = {
    short: full
    for full, *shorts in map(
        str.split,
        "william bill will,robert bob rob,richard dick rick,anthony tony,michael mike,james jim,joseph joe,thomas tom,"
        "david dave,edward ted ed,andrew andy drew,stephen steve steven,nicholas nick,charles chuck charlie,john jack,"
        "elizabeth liz beth,margaret peggy maggie meg,katherine kate katie kathy,alexander sasha aleksandr,"
        "lawrence larry,gerald jerry,dmitry dima dmitri dmitrii,susan sue,rebecca becky,jacob jake,daniel danny".split(
            ","
        ),
    )
    for short in shorts
}
_MOST_COMPARED = 60
_LONG_LIST = 6  # some styles stop here without saying so
_CUT_BY_OPENALEX = 100
_FULL_LISTS = ("dblp", "arxiv", "datacite")  # the other sources hold only the first author of some works


class _Name(NamedTuple):
    given: tuple[str, ...]
    family: tuple[str, ...]


class Agreement(Struct, frozen=True):
    """A cited list of authors beside a record's."""

    compared: bool = False  # False where either names no person
    shared: int = 0
    renamed: tuple[tuple[str, str], ...] = ()  # the surname is the record's, and the given name is not
    strangers: tuple[str, ...] = ()
    omitted: tuple[str, ...] = ()
    other_first: bool = False

    @property
    def faults(self) -> int:
        return 2 * len(self.strangers) + len(self.renamed) + bool(self.omitted) + self.other_first

    @property
    def overlaps(self) -> bool:
        """Whether these are, by and large, the same people."""
        return self.shared > 0 and 2 * self.shared + len(self.renamed) >= len(self.strangers)


def compare(paper: CitedPaper, work: Work) -> Agreement:
    cited = [author for author in paper.authors[:_MOST_COMPARED] if not _is_group(author, work)]
    if not work.authors:
        return Agreement()
    found = [_split(name) for name in work.authors]
    ours = [_name(author.given, author.family) for author in cited]
    if ours == found:
        return Agreement(compared=True, shared=len(ours))
    same, namesakes = _pair_off(ours, found)
    strangers = [n for n in range(len(ours)) if n not in same and n not in namesakes]
    present = {*same.values(), *namesakes.values()}
    first = same.get(0, namesakes.get(0, 0))
    shared = len(same) + (len(namesakes) if len(namesakes) > 1 and not strangers else 0)
    if paper.string:
        # The list may have been parted wrongly, so the string itself has the last word.
        named = _named_in(paper.string, found, work.title)
        known = {word for name in found for word in (*name.given, *name.family)}
        known.update(words(" ".join([work.title, *work.venues, *work.groups])))
        is_whole = len(present | named) == len(found) or (paper.et_al and 0 in named)
        strangers = [n for n in strangers if not _is_misread(ours[n], known) and not (paper.doubtful and is_whole)]
        namesakes = {n: place for n, place in namesakes.items() if not known.issuperset(ours[n].given)}
        present |= named
        if not strangers and not namesakes and 0 in named:
            shared = max(shared, len(named))
        first = 0 if paper.doubtful or not work.authors[0] or _opens(paper.string, found[0]) else first
    if _lacks_later_authors(work) and len(present) == len(found):
        strangers = [n for n in strangers if n < len(found)]
    if not (shared or strangers or namesakes):
        return Agreement()
    is_cut_short = paper.et_al or len(cited) < len(paper.authors) or paper.doubtful or _is_long_start(present)
    return Agreement(
        compared=True,
        shared=shared,
        renamed=tuple((str(cited[n]), display(work.authors[place])) for n, place in namesakes.items()),
        strangers=tuple(str(cited[n]) for n in strangers),
        omitted=()
        if is_cut_short
        else tuple(display(name) for n, name in enumerate(work.authors) if _is_left(n, name, present)),
        other_first=first != 0 and len(cited) == len(paper.authors[:_MOST_COMPARED]) and _is_person(work.authors[0]),
    )


def display(name: str) -> str:
    family, _, given = name.partition(", ")
    return f"{given} {family}".strip()


def surname(name: str) -> str:
    family, comma, _ = name.partition(",")
    return family if comma else name.rpartition(" ")[2]


def _is_person(name: str) -> bool:
    """Some sources list a group, or a stray mark, among the people."""
    return " " in name and not re.search(r"(?i)\b(?:team|group|collaboration|consortium|investigators|of|for)\b", name)


def _is_left(place: int, name: str, present: set[int]) -> bool:
    return place not in present and _is_person(name)


def _is_group(author: Author, work: Work) -> bool:
    if author.is_group or (not author.given and _COMPANY.search(author.family) and not author.family.isupper()):
        return True
    return bool(work.groups) and any(set(words(str(author))) <= set(words(group)) for group in work.groups)


def _lacks_later_authors(work: Work) -> bool:
    return len(work.authors) in (1, _CUT_BY_OPENALEX) and work.source not in _FULL_LISTS


def _is_long_start(present: set[int]) -> bool:
    return len(present) >= _LONG_LIST and max(present) == len(present) - 1


@lru_cache(8192)
def _name(given: str, family: str) -> _Name:
    if not (family.isupper() and given.isupper() and len(given) > 2 and given.isalpha()):
        given = _RUN_OF_INITIALS.sub(lambda run: " ".join(run[0]), given)
    return _Name(tuple(words(given)), tuple(words(family.replace("'", "").replace("’", ""))))


def _split(name: str) -> _Name:
    family, comma, given = _SUFFIX.sub("", name).partition(",")
    if not comma:
        given, _, family = family.rpartition(" ")
    return _name(given.strip(), family)


def _pair_off(ours: Sequence[_Name], theirs: Sequence[_Name]) -> tuple[dict[int, int], dict[int, int]]:
    """Places in our list to places in theirs: for the same people, then for those who share only a surname."""
    free = dict(enumerate(theirs))
    same: dict[int, int] = {}
    namesakes: dict[int, int] = {}
    for pairs, test in ((same, _Name.__eq__), (same, _is_same_person), (namesakes, _shares_surname)):
        for n, name in enumerate(ours):
            if n not in same:
                places = [n, *free] if n in free else list(free)
                if (place := next((place for place in places if test(name, free[place])), None)) is not None:
                    pairs[n] = place
                    del free[place]
    return same, namesakes


def _core(family: Sequence[str]) -> list[str]:
    return [word for word in family if word not in _PARTICLES] or list(family)


def _is_spelling(one: str, other: str) -> bool:
    if one == other or min(len(one), len(other)) < 4:
        return one == other
    return fuzz.ratio(one, other) >= 83 or _UMLAUT.sub("", one) == _UMLAUT.sub("", other)


def _shares_surname(one: _Name, other: _Name) -> bool:
    ours, theirs = _core(one.family), _core(other.family)
    return (
        _is_spelling("".join(one.family), "".join(other.family))
        or _is_spelling("".join(ours), "".join(theirs))
        or any(len(word) > 2 and word in theirs for word in ours)
    )


def _is_same_person(one: _Name, other: _Name) -> bool:
    if _shares_surname(one, other) and _given_names_agree(one.given, other.given):
        return True
    return _is_parted_otherwise(one, other) or _is_parted_otherwise(other, one)


def _is_parted_otherwise(one: _Name, other: _Name) -> bool:
    """Sources differ on where a surname starts, and on which name comes first."""
    parts, family = (*other.given, *other.family), "".join(_core(one.family))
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
    return "".join(ours) == "".join(theirs) or any(_is_form(one, other) for one in full for other in other_full)


def _is_form(one: str, other: str) -> bool:
    if (
        one.startswith(other)
        or other.startswith(one)
        or (min(len(one), len(other)) > 3 and (one in other or other in one))
    ):
        return True
    return _SHORT_NAMES.get(one, one) == _SHORT_NAMES.get(other, other) or fuzz.ratio(one, other) >= 85


def _is_short_initial(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """ "W. Dally" is "Bill Dally"."""
    return _SHORT_NAMES.get(ours[0], ours[0])[0] == _SHORT_NAMES.get(theirs[0], theirs[0])[0]


def _named_in(string: str, names: Sequence[_Name], title: str) -> set[int]:
    """The places of the names whose surname the string holds."""
    tokens = words(string.replace("'", "").replace("’", ""))
    own, letters = set(tokens), "".join(tokens).replace("".join(words(title)), " ")
    surnames = ("".join(_core(name.family)) for name in names)
    return {n for n, family in enumerate(surnames) if family in letters and (family in own or len(family) > 3)}


def _opens(string: str, name: _Name) -> bool:
    first = re.split(r"[,;]| and ", string, maxsplit=1)[0]
    return "".join(_core(name.family)) in "".join(words(first))


def _is_misread(name: _Name, known: set[str]) -> bool:
    """Whether a cited name is only a piece of the record's own names, title or venue."""
    parts = [word for word in (*name.given, *name.family) if len(word) > 2 or word in name.family]
    return all(word in known or len(word) < 2 or word.isdigit() for word in parts) or (
        not name.given and any("".join(name.family) in word for word in known)
    )
