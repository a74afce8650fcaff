"""Lists of authors, across order, groups, "et al." and faulty parsing."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from verify_refs.papers.claim import Author, PaperClaim
from verify_refs.papers.compare.names import Name, core, is_misspelt, is_same_person, name_of, shares_surname, split
from verify_refs.papers.compare.titles import STOP_WORDS
from verify_refs.papers.services import LIST_EVERY_AUTHOR, OPEN_LIBRARY, OPENALEX
from verify_refs.papers.work import Work
from verify_refs.text.normalise import words

_COMPANY = re.compile(r"[a-z]{3}[A-Z]|\bAI\b|\b(?:Google|Meta|Microsoft|Anthropic|Team|Labs?|Research)\b")
_TEAM = re.compile(r"(?i)\b(?:team|group|collaborat\w+|consortium|investigators|committee|network|study|project)\b")
_UNSIGNED = re.compile(
    r"(?i)\W*(?:anon(?:ym\w*)?(?: authors?)?|unknown(?: authors?)?|unsigned|no authors?(?: listed)?|n\W*[an]"
    r"|(?:the )?editor(?:s|ial)?(?: board| staff)?|staff)\W*"
)
# These limits are judgements, not measurements. test_thresholds.py has a pair on each side of each.
_MOST_PAIRED = 60  # pairing is quadratic, so later names are first looked up by their surnames
_LONG_LIST = 6  # Vancouver style stops here, and some writers don't say so
_SHORTEST_SURNAME_PART = 4  # shorter words in a surname are mostly particles, suffixes and initials
_STRANGERS_A_SHARED_AUTHOR = 2  # with more, the cited list is of other people
_COLLABORATION = 25  # so many authors are often cited by their organisation's name, and listed in part
_OPENALEX_AUTHORS = 100  # its lists of results cut the authors here
_SHORTEST_INITIALS = 3  # two letters are the initials of too many groups
_SHORTEST_GLUED = 4  # letters of a surname that counts even inside a longer word
_SHORTEST_GIVEN_NAME = 3  # letters; fewer may be initials


class Agreement(Struct, frozen=True):
    """A cited list of authors beside a record's."""

    shared: int = 0
    renamed: tuple[tuple[str, str], ...] = ()  # the surname is the record's, and the given name is not
    strangers: tuple[str, ...] = ()
    displaced: bool = False  # some of the record's authors are not cited
    omitted: tuple[str, ...] = ()  # those, unless the list says that it is cut short
    other_first: bool = False
    misspelt: tuple[tuple[str, str], ...] = ()  # counted among the shared
    added: tuple[str, ...] = ()  # cited after the end of a record that may be cut short
    other_groups: tuple[str, ...] = ()  # cited organisations of which the record shows no sign
    is_unconfirmed: bool = False  # the reference names authors that the record can neither bear out nor contradict

    @property
    def compared(self) -> bool:
        """Whether both sides name a person."""
        return bool(self.shared or self.renamed or self.strangers)

    @property
    def faults(self) -> int:
        slips = [*self.renamed, *self.misspelt, *self.added, *self.other_groups, *self.omitted[:1]]
        return 2 * len(self.strangers) + len(slips) + int(self.other_first)

    @property
    def overlaps(self) -> bool:
        """Whether these are, by and large, the same people."""
        return self.shared > 0 and _STRANGERS_A_SHARED_AUTHOR * self.shared + len(self.renamed) >= len(self.strangers)


class _Pairing(Struct):
    """Cited names, and the record's, are known by their places in the two lists."""

    shared: int
    namesakes: dict[int, int]  # cited to found, for those who share only a surname
    strangers: list[int]
    present: set[int]  # the record's authors who are cited
    starts_alike: bool
    misspelt: dict[int, int]
    same: dict[int, int]


def compare(paper: PaperClaim, work: Work) -> Agreement:
    written = tuple([f"{one.family}, {one.given}" for one in paper.authors if not one.is_group])
    if written == work.authors and len(written) == len(paper.authors):  # as in an entry that was copied from it
        return Agreement(shared=len(written))
    signed = [author for author in paper.authors if not _is_unsigned(author, paper)]
    groups = [author for author in signed if _is_group(author, paper, work)]
    persons = [author for author in signed if author not in groups]
    agreement = _compare_persons(persons, paper, work)
    unknown = [str(group) for group in groups if not _shows_group(work, str(group))]
    if paper.doubtful and agreement.shared:
        unknown = []  # probably a piece of another field
    other = tuple(group for group in unknown if not _may_stand_for_authors(group, agreement, work))
    is_unconfirmed = agreement.is_unconfirmed or len(other) < len(unknown) or (bool(persons) and not work.authors)
    return replace(agreement, other_groups=other, is_unconfirmed=is_unconfirmed)


def may_overlap(paper: PaperClaim, work: Work) -> bool:
    """A quick test that is false only where both name people, and no cited surname even starts like one of theirs."""
    names = " ".join(words(" ".join(work.authors)))
    starts = [word[:_SHORTEST_GIVEN_NAME] for author in paper.authors for word in words(author.family)]
    return not (names and starts) or any(start in names for start in starts)


def _is_unsigned(author: Author, paper: PaperClaim) -> bool:
    """Whether this is the word, or the journal's name, that styles put for an unsigned work's author."""
    return bool(_UNSIGNED.fullmatch(str(author))) or words(str(author)) == words(paper.venue or "")


def _shows_group(work: Work, group: str) -> bool:
    """Whether the record names the group, by most of its words or by its initials."""
    texts = [*work.groups, *work.authors, work.title, *work.venues]
    known = {word for text in texts for word in (*words(text), _initials(text))}
    telling = [word for word in words(_TEAM.sub(" ", group)) if word not in STOP_WORDS]
    found = [word for word in telling if word in known or word.removesuffix("ai") in known]
    return 2 * len(found) > len(telling) or "".join(telling) in known or _initials(group) in known - {""}


def _initials(name: str) -> str:
    initials = "".join(word[0] for word in words(name) if word not in STOP_WORDS)
    return initials if len(initials) >= _SHORTEST_INITIALS else ""


def _may_stand_for_authors(group: str, persons: Agreement, work: Work) -> bool:
    """Whether the group may be the record's authors. Records often list a team or a company by its members."""
    if not (work.authors or work.groups) or (persons.shared and _TEAM.search(group)):
        return True
    is_team_or_company = bool(_TEAM.search(group)) or " " not in group or bool(_COMPANY.search(group))
    return is_team_or_company and len(work.authors) >= _COLLABORATION


def _compare_persons(persons: Sequence[Author], paper: PaperClaim, work: Work) -> Agreement:
    theirs = list(map(split, work.authors))
    surnames = {name.family[-1:] for name in theirs}
    later = [one for one in persons[_MOST_PAIRED:] if name_of(one.given, one.family).family[-1:] not in surnames]
    cited = [*persons[:_MOST_PAIRED], *later[:_MOST_PAIRED]]
    ours = [name_of(author.given, author.family) for author in cited]
    if not theirs or ours == theirs:
        return Agreement(shared=len(theirs))
    if _are_inverted(ours, theirs):
        pairs = tuple((str(author), display(name)) for author, name in zip(cited, work.authors, strict=False))
        return Agreement(shared=len(pairs), misspelt=pairs)
    pairing = _pair_off(ours, theirs)
    if paper.string:
        _consult_string(pairing, paper, work, ours, theirs)
    if work.source == OPEN_LIBRARY.id and pairing.shared:
        # It leaves out co-authors, and adds translators.
        return Agreement(shared=pairing.shared, is_unconfirmed=bool(pairing.strangers or pairing.namesakes))
    if not paper.doubtful:
        pairing.misspelt |= {n: place for n, place in pairing.same.items() if _adds_to_surname(ours[n], place, theirs)}
    added = []
    if _lacks_later_authors(work) and (len(pairing.present) == len(theirs) or len(persons) > _MOST_PAIRED):
        added = [n for n in pairing.strangers if n >= min(len(theirs), _MOST_PAIRED)]
        pairing.strangers = [n for n in pairing.strangers if n not in added]
    if not (pairing.shared or pairing.strangers or pairing.namesakes):
        return Agreement()
    absent = [display(name) for n, name in enumerate(work.authors) if n not in pairing.present and _is_person(name)]
    is_cut_short = paper.et_al or paper.doubtful or len(cited) < len(paper.authors) or _is_long_start(pairing.present)
    return Agreement(
        shared=pairing.shared + len(persons[_MOST_PAIRED:]) - len(later),
        renamed=tuple((str(cited[n]), display(work.authors[place])) for n, place in pairing.namesakes.items()),
        strangers=tuple(str(cited[n]) for n in pairing.strangers),
        displaced=bool(absent),
        omitted=() if is_cut_short else tuple(absent),
        other_first=not pairing.starts_alike and paper.authors[0] in cited and _is_person(work.authors[0]),
        misspelt=tuple(
            (str(cited[n]), display(work.authors[place]))
            for n, place in pairing.misspelt.items()
            if "\ufffd" not in work.authors[place]
        ),
        added=() if _is_plainly_cut(work) else tuple(str(cited[n]) for n in added),
        is_unconfirmed=bool(added),
    )


def _are_inverted(ours: Sequence[Name], theirs: Sequence[Name]) -> bool:
    """Whether several authors, in order, each have a given name for the surname and the surname as an initial."""

    def is_inverted(cited: Name, found: Name) -> bool:
        if not (cited.given and cited.family and found.given and found.family) or is_same_person(cited, found):
            return False
        given = found.given[0]
        is_given_name = cited.family[0] == given or cited.family[0][0] == given
        return is_given_name and cited.given[-1] == found.family[-1][0]

    return 1 < len(ours) <= len(theirs) and all(map(is_inverted, ours, theirs))


def _adds_to_surname(cited: Name, place: int, theirs: Sequence[Name]) -> bool:
    """Whether a word of the cited surname is in none of the record's names, nor stands there as an initial."""
    if len(surname := core(cited.family)) == 1:
        return False
    letters = "".join(word for name in theirs for word in (*name.given, *name.family))
    initials = {word for word in theirs[place].given if len(word) == 1} - {word[0] for word in cited.given}
    is_kept = "".join(core(theirs[place].family)) in "".join(surname)  # if not, it is another spelling
    return is_kept and any(
        len(word) >= _SHORTEST_SURNAME_PART and word not in letters and word[0] not in initials for word in surname
    )


def _consult_string(
    pairing: _Pairing, paper: PaperClaim, work: Work, ours: Sequence[Name], theirs: Sequence[Name]
) -> None:
    """Corrects the pairing from the reference's own string, as the parser may have parted the names wrongly."""
    string = paper.string or ""
    named = _named_in(string, theirs, work.title)
    known = {word for name in theirs for word in (*name.given, *name.family)}
    known.update(words(" ".join([work.title, *work.venues, *work.groups])))
    is_all_paired = len(pairing.present) == len(theirs)
    pairing.present |= named
    names_them_all = len(pairing.present) == len(theirs) or (paper.et_al and 0 in named)
    is_excused = paper.doubtful and names_them_all
    byline = set(words(string[: string.find(paper.title or "\0") + 1]))

    def is_stranger(name: Name) -> bool:
        if _is_plain_name(name, byline) and (is_all_paired or not _is_misread(name, known)):
            return True
        return not (is_excused or _is_misread(name, known))

    pairing.strangers = [n for n in pairing.strangers if is_stranger(ours[n])]
    pairing.misspelt = {n: place for n, place in pairing.misspelt.items() if place not in named}
    pairing.namesakes = {n: place for n, place in pairing.namesakes.items() if not known.issuperset(ours[n].given)}
    if not pairing.strangers and not pairing.namesakes and 0 in named:
        pairing.shared = max(pairing.shared, len(named))
    pairing.starts_alike |= paper.doubtful or _opens(string, theirs[0])


def _is_plain_name(name: Name, byline: set[str]) -> bool:
    """Whether it is a surname with initials before the title, which even an unsure parse doesn't make up."""
    has_initials = bool(name.given) and all(len(word) == 1 for word in name.given)
    return has_initials and len(name.family) == 1 and name.family[0] in byline


def lone_swap(paper: PaperClaim, work: Work, agreement: Agreement) -> tuple[Author, str] | None:
    """The one cited author whom the record lacks, with the record's name in that place, if nothing else differs."""
    wrong = [*agreement.strangers, *(cited for cited, _ in agreement.renamed)]
    if len(wrong) != 1 or agreement.misspelt or agreement.other_groups or len(agreement.omitted) > 1:
        return None
    cited = [name_of(author.given, author.family) for author in paper.authors]
    for author, name in zip(paper.authors, work.authors, strict=False):
        if str(author) == wrong[0] and not any(is_same_person(one, split(name)) for one in cited):
            return author, name
    return None


def share_part_of_a_name(author: Author, name: str) -> bool:
    """Whether the surname or the given name is the same. People who change their name mostly keep one of the two."""
    cited, found = name_of(author.given, author.family), split(name)
    keeps_given = bool(cited.given and found.given) and is_same_person(cited._replace(family=found.family), found)
    return keeps_given or shares_surname(cited, found)


def display(name: str) -> str:
    family, _, given = name.partition(", ")
    return f"{given} {family}".strip()


def surname(name: str) -> str:
    family, comma, _ = name.partition(",")
    return family if comma else name.rpartition(" ")[2]


def _is_person(name: str) -> bool:
    """Whether a record's name is a person's. Some sources list a group, or a stray mark, among the people."""
    return " " in name and not re.search(r"(?i)\b(?:team|group|collaboration|consortium|investigators|of|for)\b", name)


def _is_group(author: Author, paper: PaperClaim, work: Work) -> bool:
    if author.is_group or any(set(words(str(author))) <= set(words(group)) for group in work.groups):
        return True
    if author.given:
        return False
    stands_alone = len(paper.authors) == 1 and not paper.et_al
    is_unlike_a_surname = author.family.isupper() or author.family.lower() in work.title.lower()
    return bool(_COMPANY.search(author.family)) or (stands_alone and is_unlike_a_surname)


def _lacks_later_authors(work: Work) -> bool:
    """Whether the record may stop after its first author, or part-way through a collaboration."""
    return not 1 < len(work.authors) < _COLLABORATION and work.source not in LIST_EVERY_AUTHOR


def _is_plainly_cut(work: Work) -> bool:
    """Whether the record's list is cut: at OpenAlex's limit, or to the one bare surname of a citation."""
    is_bare_surname = len(work.authors) == 1 and not split(work.authors[0]).given
    return is_bare_surname or (work.source == OPENALEX.id and len(work.authors) >= _OPENALEX_AUTHORS)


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
    misspelt = {n: place for n, place in same.items() if is_misspelt(ours[n], theirs[place])}
    return _Pairing(shared, namesakes, strangers, set(paired.values()), paired.get(0, 0) == 0, misspelt, same)


def _named_in(string: str, names: Sequence[Name], title: str) -> set[int]:
    """The places of the names whose surname the string holds."""
    tokens = words(string.replace("'", "").replace("’", ""))
    own, letters = set(tokens), "".join(tokens).replace("".join(words(title)), " ")
    surnames = ("".join(core(name.family)) for name in names)
    held = ((n, family) for n, family in enumerate(surnames) if family in letters)
    return {n for n, family in held if family in own or len(family) >= _SHORTEST_GLUED}


def _opens(string: str, name: Name) -> bool:
    first = re.split(r"[,;]| and ", string, maxsplit=1)[0]
    return "".join(core(name.family)) in "".join(words(first))


def _is_misread(name: Name, known: set[str]) -> bool:
    """Whether a cited name is only a piece of the record's own names, title or venue."""
    parts = [word for word in (*name.given, *name.family) if len(word) >= _SHORTEST_GIVEN_NAME or word in name.family]
    return all(word in known or len(word) < 2 or word.isdigit() for word in parts) or (
        not name.given and any("".join(name.family) in word for word in known)
    )
