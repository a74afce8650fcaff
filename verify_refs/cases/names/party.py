"""A case name, read into its parties and their words."""

import re
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from verify_refs.cases.names import vocabulary
from verify_refs.cases.names.vocabulary import COMMON, EMPTY
from verify_refs.cases.record import LONGEST_CAPTION
from verify_refs.legal.abbreviations import COMPANY_FORMS
from verify_refs.text.normalise import fold

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*\.?")
_VERSUS = re.compile(r"\s(?:vs?\.?|versus|against)(?:\s|$|(?<=\.)(?=[A-Z]{3}|\.\.))")
_CAPITAL_VERSUS = re.compile(r"\sV[sS]?\.(?:\s|$|(?=[A-Z]{3}))(?!V[sS]?\.)")
_DOTTED_INITIALS = re.compile(r"\b(?:[^\W\d]\.){2,}(?:[^\W\d]\b)?|\b(?:[^\W\d]\.(?: |$|(?=,))){2,}")
_UNITED_STATES = re.compile(r"\bunited states(?: of america)?\b", re.IGNORECASE)
_NOISE = re.compile(r"(?<=\w) \(\w+(?: [Cc]ases)?\)$|(?<=\w),? AFL-CIO\b|(?i:cross[- ](?=app|pet|resp|def|cl))")
_CONTRACTED = re.compile(r"\w\w'(?!s$)\w\w?$")  # "Ass'n" and "Comm'rs", but not "O'Neal" or "Black's"
_NEXT_MEMBER = re.compile(r"[,;]| and | ex\.? rel| by | for the use| on behalf| on the relation", re.IGNORECASE)
_PSEUDONYMS = frozenset({"doe", "does", "roe"})
_GOVERNMENT_WORDS = vocabulary.SOVEREIGNS | vocabulary.STATE_WORDS
_NO_PRIVATE_WORDS = (EMPTY - COMPANY_FORMS) | vocabulary.STATE_WORDS
_LONGEST_ACRONYM = 7  # letters, as in "UNICEF" or "AFSCME" with one to spare; a longer word in capitals is just a word

FEDERAL = "united states"
SOME_STATE = "state"


class Word(Struct, frozen=True, gc=False):
    text: str
    is_cut: bool  # written with a point or an apostrophe, so perhaps short for another
    is_acronym: bool
    is_telling: bool  # rare enough to tell one party from another


class Party(Struct, frozen=True, gc=False, cache_hash=True):
    """One side of a caption, which may list several persons."""

    every: tuple[str, ...]  # all of its words
    cut: tuple[Word, ...]  # those that are abbreviated, even if they seem to carry no weight, as "Com." does
    words: tuple[Word, ...]  # all but those that carry no weight
    telling: tuple[Word, ...]
    acronyms: tuple[Word, ...]  # among `words`
    letters: str  # of `words`, run together
    initials: str  # of all but the connecting words
    compounds: frozenset[str]  # each word run together with the next, for "Wal-Mart" and "De Luca"
    government: str | None  # FEDERAL, SOME_STATE or a state's name, if that is the first person listed
    governments: frozenset[str]  # those among all the persons listed
    is_company: bool
    is_cut_off: bool  # the source stops in the middle of it
    text: str

    @property
    def is_sovereign(self) -> bool:
        return self.government is not None

    @property
    def is_place(self) -> bool:
        is_local = any(word.text in vocabulary.LOCALITIES for word in self.words)
        return is_local or (self.is_sovereign and not self.telling)

    @property
    def is_unnamed(self) -> bool:
        """Tells whether it is written as courts leave claimants and children: "John Doe", "Michael B."."""
        if not self.words:
            return True
        last = self.words[-1].text
        return last in _PSEUDONYMS or (len(self.words) == 2 and len(last) == 1)


def sides(name: str) -> list[str]:
    """Split a name at its "v.". A capital "V." is an initial wherever a small one does that job."""
    name = name[:LONGEST_CAPTION].replace(" v. v. ", " V. v. ")  # a source took the initial for "versus"
    return (_VERSUS if _VERSUS.search(name) else _CAPITAL_VERSUS).split(name)


@lru_cache(maxsize=32768)
def parties(name: str) -> tuple[Party, ...]:
    return tuple(read_party(side) for side in sides(name) if side.strip())


@lru_cache(maxsize=32768)
def read_party(written: str) -> Party:
    text = _UNITED_STATES.sub("US", _NOISE.sub("", written))
    text = _DOTTED_INITIALS.sub(lambda initials: re.sub(r"[. ]", "", initials[0]) + " ", text)
    every = _words(text)
    texts = tuple(word.text for word in every)
    weighty = tuple(word for word in every if word.text not in EMPTY)
    first, *others = _NEXT_MEMBER.split(text)
    government = _government(first)
    # In "Board of Education of Topeka, Kansas", a state's bare name is an address.
    listed = (_government(one) for one in others if any(word.text in vocabulary.SOVEREIGNS for word in _words(one)))
    return Party(
        texts,
        tuple(word for word in every if word.is_cut and word.text not in COMPANY_FORMS),
        weighty,
        tuple(word for word in weighty if word.is_telling),
        tuple(word for word in weighty if word.is_acronym),
        "".join(word.text for word in weighty),
        "".join("us" if text == "us" else text[0] for text in texts if text not in vocabulary.CONNECTORS),
        frozenset(map("".join, pairwise(texts))),
        government,
        frozenset(filter(None, [government, *listed])),
        not COMPANY_FORMS.isdisjoint(texts),
        written.rstrip().endswith(("...", "…")),
        text,
    )


def members(party: Party) -> list[Party]:
    """Lists the persons and bodies that one side names."""
    return [read_party(one) for one in _NEXT_MEMBER.split(party.text)]


def _government(person: str) -> str | None:
    texts = [word.text for word in _words(person)]
    if not _NO_PRIVATE_WORDS.issuperset(texts) or _GOVERNMENT_WORDS.isdisjoint(texts):
        return None
    if "us" in texts or "usa" in texts:
        return FEDERAL
    state = " ".join(vocabulary.state_name(text) for text in texts if text not in EMPTY)
    if len(texts) == 1 and state in vocabulary.PARTS_OF_STATE_NAMES:
        return None
    return state or SOME_STATE


def _words(text: str) -> list[Word]:
    found = []
    for written in WORD.findall(text):
        folded = fold(written)
        plain = folded.rstrip(".").replace("'", "")
        if written.isupper() and plain in vocabulary.TWO_WORD_STATES:
            found += [Word(part, False, False, _is_telling(part)) for part in vocabulary.TWO_WORD_STATES[plain]]
        elif plain:
            is_cut = folded.endswith(".") or bool(_CONTRACTED.search(folded))
            is_acronym = written.isupper() and 1 < len(plain) <= _LONGEST_ACRONYM
            found.append(Word(plain, is_cut, is_acronym, _is_telling(plain)))
    return found


def _is_telling(text: str) -> bool:
    return len(text) > 1 and text not in COMMON and text.removesuffix("s") not in COMMON
