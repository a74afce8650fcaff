"""A case name, read into its parties and their words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from verify_refs.cases.names import vocabulary
from verify_refs.cases.names.vocabulary import COMMON, EMPTY
from verify_refs.cases.record import LONGEST_CAPTION
from verify_refs.legal.abbreviations import COMPANY_FORMS, EXPANSIONS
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
_ENDING = 4  # letters that one slip at the start of a word of six leaves as they are

FEDERAL = "united states"
SOME_STATE = "state"


class Word(Struct, frozen=True, gc=False):
    text: str
    is_cut: bool  # written with a point or an apostrophe, so perhaps short for another
    is_acronym: bool
    is_telling: bool  # rare enough to tell one party from another
    traces: frozenset[str]  # two words that share none are not the same in any spelling, and needn't be compared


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
    traces: frozenset[str] | None  # of its words; None if it has an acronym, which may stand for words of any letters

    @property
    def is_sovereign(self) -> bool:
        return self.government is not None

    @property
    def is_place(self) -> bool:
        return not vocabulary.LOCALITIES.isdisjoint(self.every) or (self.is_sovereign and not self.telling)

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
    found = _VERSUS.split(name)
    return found if len(found) > 1 else _CAPITAL_VERSUS.split(name)


@lru_cache(maxsize=32768)
def parties(name: str) -> tuple[Party, ...]:
    return tuple(map(read_party, filter(str.strip, sides(name))))


@lru_cache(maxsize=32768)
def read_party(written: str) -> Party:
    text = _UNITED_STATES.sub("US", _NOISE.sub("", written))
    if "." in text:
        text = _DOTTED_INITIALS.sub(lambda initials: re.sub(r"[. ]", "", initials[0]) + " ", text)
    every = _words(text)
    texts = tuple([word.text for word in every])
    weighty = tuple([word for word in every if word.text not in EMPTY])
    acronyms = tuple([word for word in weighty if word.is_acronym])
    first, *others = _NEXT_MEMBER.split(text)
    government = _government(_texts(first) if others else texts)
    # In "Board of Education of Topeka, Kansas", a state's bare name is an address.
    listed = [_government(one) for one in map(_texts, others) if not vocabulary.SOVEREIGNS.isdisjoint(one)]
    governments = frozenset(filter(None, [government, *listed]))
    return Party(
        texts,
        tuple([word for word in every if word.is_cut and word.text not in COMPANY_FORMS]),
        weighty,
        tuple([word for word in weighty if word.is_telling]),
        acronyms,
        "".join([word.text for word in weighty]),
        "".join(["us" if text == "us" else text[0] for text in texts if text not in vocabulary.CONNECTORS]),
        frozenset(map("".join, pairwise(texts))),
        government,
        governments,
        not COMPANY_FORMS.isdisjoint(texts),
        written.rstrip().endswith(("...", "…")),
        text,
        None if acronyms else frozenset([SOME_STATE] if governments else ()).union(*[word.traces for word in every]),
    )


def members(party: Party) -> list[Party]:
    """Lists the persons and bodies that one side names."""
    return [read_party(one) for one in _NEXT_MEMBER.split(party.text)]


def _government(texts: Sequence[str]) -> str | None:
    if not _NO_PRIVATE_WORDS.issuperset(texts) or _GOVERNMENT_WORDS.isdisjoint(texts):
        return None
    if "us" in texts or "usa" in texts:
        return FEDERAL
    state = " ".join(vocabulary.state_name(text) for text in texts if text not in EMPTY)
    if len(texts) == 1 and state in vocabulary.PARTS_OF_STATE_NAMES:
        return None
    return state or SOME_STATE


def _texts(text: str) -> list[str]:
    return [word.text for word in _words(text)]


def _words(text: str) -> list[Word]:
    return [word for written in WORD.findall(text) for word in _read_word(written)]


@lru_cache(maxsize=32768)
def _read_word(written: str) -> tuple[Word, ...]:
    folded = fold(written)
    plain = folded.rstrip(".").replace("'", "")
    if written.isupper() and plain in vocabulary.TWO_WORD_STATES:
        return tuple(_word(part, False, False) for part in vocabulary.TWO_WORD_STATES[plain])
    is_cut = folded.endswith(".") or bool(_CONTRACTED.search(folded))
    is_acronym = written.isupper() and 1 < len(plain) <= _LONGEST_ACRONYM
    return (_word(plain, is_cut, is_acronym),) if plain else ()


def _word(text: str, is_cut: bool, is_acronym: bool) -> Word:
    singular = text.removesuffix("s")
    is_telling = len(text) > 1 and text not in COMMON and singular not in COMMON
    # Its initial, those of the words that it may be short for, and its end, in case its start is misspelt.
    meanings = EXPANSIONS.get(text) or EXPANSIONS.get(singular) or ()
    traces = frozenset([text[0], *(meaning[:1] for meaning in meanings), text[-_ENDING:]])
    return Word(text, is_cut, is_acronym, is_telling, traces)
