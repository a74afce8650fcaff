"""Lists of authors, across order, groups, "et al." and faulty parsing."""

import re
from collections.abc import Sequence

from msgspec import Struct

from verify_refs.papers.cited import Author, CitedPaper
from verify_refs.papers.compare.names import Name, core, is_same_person, name_of, shares_surname, split
from verify_refs.papers.work import Work
from verify_refs.text.normalise import words

_COMPANY = re.compile(r"[a-z]{3}[A-Z]|\bAI\b|\b(?:Google|Meta|Microsoft|Anthropic|Team|Labs?|Research)\b")
_MOST_COMPARED = 60
_LONG_LIST = 6  # some styles stop here without saying so
_COLLABORATION = 25
_FULL_LISTS = ("dblp", "arxiv", "datacite")


class Agreement(Struct, frozen=True):
    """A cited list of authors beside a record's."""

    shared: int = 0
    renamed: tuple[tuple[str, str], ...] = ()  # the surname is the record's, and the given name is not
    strangers: tuple[str, ...] = ()
    displaced: bool = False  # some of the record's authors are not cited
    omitted: tuple[str, ...] = ()  # those, unless the list says that it is cut short
    other_first: bool = False

    @property
    def compared(self) -> bool:
        """False where either side names no person."""
        return bool(self.shared or self.renamed or self.strangers)

    @property
    def faults(self) -> int:
        return 2 * len(self.strangers) + len(self.renamed) + bool(self.omitted) + self.other_first

    @property
    def overlaps(self) -> bool:
        """Whether these are, by and large, the same people."""
        return self.shared > 0 and 2 * self.shared + len(self.renamed) >= len(self.strangers)


class _Pairing(Struct):
    """Cited names, and the record's, are known by their places in the two lists."""

    shared: int
    namesakes: dict[int, int]  # cited to found, for those who share only a surname
    strangers: list[int]
    present: set[int]  # the record's authors who are cited
    starts_alike: bool


def compare(paper: CitedPaper, work: Work) -> Agreement:
    listed = paper.authors[:_MOST_COMPARED]
    cited = [author for author in listed if not _is_group(author, paper, work)]
    ours, theirs = [name_of(author.given, author.family) for author in cited], list(map(split, work.authors))
    if not theirs or ours == theirs:
        return Agreement(shared=len(theirs))
    pairing = _pair_off(ours, theirs)
    if paper.string:
        _consult_string(pairing, paper, work, ours, theirs)
    if work.source == "openlibrary" and pairing.shared:
        return Agreement(shared=pairing.shared)  # it leaves out co-authors, and adds translators
    if _lacks_later_authors(work) and len(pairing.present) == len(theirs):
        pairing.strangers = [n for n in pairing.strangers if n < len(theirs)]
    if not (pairing.shared or pairing.strangers or pairing.namesakes):
        return Agreement()
    absent = [display(name) for n, name in enumerate(work.authors) if n not in pairing.present and _is_person(name)]
    is_cut_short = paper.et_al or paper.doubtful or len(cited) < len(paper.authors) or _is_long_start(pairing.present)
    return Agreement(
        shared=pairing.shared,
        renamed=tuple((str(cited[n]), display(work.authors[place])) for n, place in pairing.namesakes.items()),
        strangers=tuple(str(cited[n]) for n in pairing.strangers),
        displaced=bool(absent),
        omitted=() if is_cut_short else tuple(absent),
        other_first=not pairing.starts_alike and len(cited) == len(listed) and _is_person(work.authors[0]),
    )


def _consult_string(
    pairing: _Pairing, paper: CitedPaper, work: Work, ours: Sequence[Name], theirs: Sequence[Name]
) -> None:
    """A list that was parsed from a string may have been parted wrongly, so the string has the last word."""
    string = paper.string or ""
    named = _named_in(string, theirs, work.title)
    known = {word for name in theirs for word in (*name.given, *name.family)}
    known.update(words(" ".join([work.title, *work.venues, *work.groups])))
    pairing.present |= named
    names_them_all = len(pairing.present) == len(theirs) or (paper.et_al and 0 in named)
    is_excused = paper.doubtful and names_them_all
    pairing.strangers = [n for n in pairing.strangers if not (is_excused or _is_misread(ours[n], known))]
    pairing.namesakes = {n: place for n, place in pairing.namesakes.items() if not known.issuperset(ours[n].given)}
    if not pairing.strangers and not pairing.namesakes and 0 in named:
        pairing.shared = max(pairing.shared, len(named))
    pairing.starts_alike |= paper.doubtful or _opens(string, theirs[0])


def display(name: str) -> str:
    family, _, given = name.partition(", ")
    return f"{given} {family}".strip()


def surname(name: str) -> str:
    family, comma, _ = name.partition(",")
    return family if comma else name.rpartition(" ")[2]


def _is_person(name: str) -> bool:
    """Some sources list a group, or a stray mark, among the people."""
    return " " in name and not re.search(r"(?i)\b(?:team|group|collaboration|consortium|investigators|of|for)\b", name)


def _is_group(author: Author, paper: CitedPaper, work: Work) -> bool:
    if author.is_group or any(set(words(str(author))) <= set(words(group)) for group in work.groups):
        return True
    if author.given:
        return False
    stands_alone = len(paper.authors) == 1 and not paper.et_al
    is_unlike_a_surname = author.family.isupper() or author.family.lower() in work.title.lower()
    return bool(_COMPANY.search(author.family)) or (stands_alone and is_unlike_a_surname)


def _lacks_later_authors(work: Work) -> bool:
    """Whether the record may stop after its first author, or part-way through a collaboration."""
    return not 1 < len(work.authors) < _COLLABORATION and work.source not in _FULL_LISTS


def _is_long_start(present: set[int]) -> bool:
    return len(present) >= _LONG_LIST and max(present) == len(present) - 1


def _pair_off(ours: Sequence[Name], theirs: Sequence[Name]) -> _Pairing:
    free = dict(enumerate(theirs))
    same: dict[int, int] = {}
    namesakes: dict[int, int] = {}
    for pairs, test in ((same, Name.__eq__), (same, is_same_person), (namesakes, shares_surname)):
        for n, name in enumerate(ours):
            places = [] if n in same else [n, *free] if n in free else list(free)
            if (place := next((place for place in places if test(name, free[place])), None)) is not None:
                pairs[n] = place
                del free[place]
    paired = same | namesakes
    strangers = [n for n in range(len(ours)) if n not in paired]
    # Several right surnames and no wrong one are no coincidence, whatever the given names.
    shared = len(paired) if len(namesakes) > 1 and not strangers else len(same)
    return _Pairing(shared, namesakes, strangers, set(paired.values()), paired.get(0, 0) == 0)


def _named_in(string: str, names: Sequence[Name], title: str) -> set[int]:
    """The places of the names whose surname the string holds."""
    tokens = words(string.replace("'", "").replace("’", ""))
    own, letters = set(tokens), "".join(tokens).replace("".join(words(title)), " ")
    surnames = ("".join(core(name.family)) for name in names)
    return {n for n, family in enumerate(surnames) if family in letters and (family in own or len(family) > 3)}


def _opens(string: str, name: Name) -> bool:
    first = re.split(r"[,;]| and ", string, maxsplit=1)[0]
    return "".join(core(name.family)) in "".join(words(first))


def _is_misread(name: Name, known: set[str]) -> bool:
    """Whether a cited name is only a piece of the record's own names, title or venue."""
    parts = [word for word in (*name.given, *name.family) if len(word) > 2 or word in name.family]
    return all(word in known or len(word) < 2 or word.isdigit() for word in parts) or (
        not name.given and any("".join(name.family) in word for word in known)
    )
