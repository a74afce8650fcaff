"""Comparing case names party by party. Whole-string likeness passes "Jones v. State" for "Moore v. State"."""

import re
from enum import IntEnum
from functools import lru_cache
from itertools import islice, pairwise, permutations
from typing import NamedTuple

from rapidfuzz.distance import OSA, Indel

from verify_refs.cases import vocabulary
from verify_refs.cases.record import LONGEST_CAPTION, CaseRecord
from verify_refs.cases.vocabulary import COMMON, EMPTY, EXPANSIONS
from verify_refs.text.normalise import fold, words

_VERSUS = re.compile(r"\s(?:vs?\.?|V[sS]?\.|versus|against)(?:\s|$|(?<=\.)(?=[A-Z]{3}))")
_DOTTED_INITIALS = re.compile(r"\b(?:[^\W\d]\. ?){2,}(?:[^\W\d]\b)?")
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*\.?")
_UNITED_STATES = re.compile(r"\bunited states(?: of america)?\b", re.IGNORECASE)
# Some records have a docket number, or citations to looseleaf services, where the name should be.
_NO_NAME = re.compile(r"(?:Nos?\.|Docket|Civ\.|Cr\.|[\d\W]|[A-Z]{1,2}(?=-?\d))++|(?!.* [vV]\.? ).*?\bP \d[\d,]*\W*")
_CONTRACTED = re.compile(r"\w\w'(?!s$)\w\w?$")  # "Ass'n" and "Comm'rs", but not "O'Neal" or "Black's"
_UNNAMED = frozenset({"doe", "does", "roe"})
_NAMES_A_SOVEREIGN = vocabulary.SOVEREIGNS | vocabulary.STATE_WORDS
_SOVEREIGN_WORDS = EMPTY | vocabulary.STATE_WORDS
_MISSPELT = 0.7  # how alike a party's letters must be, once the other party has agreed
_MOST_PAIRINGS = 30


class Likeness(IntEnum):
    DIFFERENT = 0
    UNKNOWN = 1  # one of the names says too little to compare
    PARTLY = 2  # one party agrees, and the other is somebody else
    SUCCEEDED = 3  # the same, where that other is a lone surname, as an official's successor is
    LIKELY = 4  # one party agrees, and the other can't be compared
    SAME = 5


class Word(NamedTuple):
    text: str
    is_cut: bool  # written with a point or an apostrophe, so perhaps short for another
    is_acronym: bool
    is_telling: bool  # rare enough to tell one party from another


class Party(NamedTuple):
    words: tuple[Word, ...]  # all but those that carry no weight
    telling: tuple[Word, ...]
    letters: str  # of `words`, run together
    initials: str  # of all but the connecting words
    compounds: frozenset[str]  # each word run together with the next, for "Wal-Mart" and "De Luca"
    is_sovereign: bool  # "State", "People" or a state's name, with at most a relator

    @property
    def is_place(self) -> bool:
        return (self.is_sovereign and not self.telling) or any(
            word.text in vocabulary.LOCALITIES for word in self.words
        )

    @property
    def is_pseudonym(self) -> bool:
        return bool(self.words) and self.words[-1].text in _UNNAMED

    @property
    def is_unnamed(self) -> bool:
        """As courts leave claimants and children: "John Doe", "Michael B."."""
        return not self.words or self.is_pseudonym or (len(self.words) == 2 and len(self.words[1].text) == 1)


@lru_cache(maxsize=32768)
def parties(name: str) -> tuple[Party, ...]:
    return tuple(_party(side) for side in _VERSUS.split(name[:LONGEST_CAPTION]) if side.strip())


@lru_cache(maxsize=32768)
def _party(text: str) -> Party:
    text = _UNITED_STATES.sub("US", re.sub(r"(?<=\w) \(\w+\)$|(?i:cross[- ](?=app|pet|resp|def|cl))", "", text))
    text = _DOTTED_INITIALS.sub(lambda initials: re.sub(r"[. ]", "", initials[0]) + " ", text)
    every = [word for written in _WORD.findall(text) for word in _words(written)]
    texts = [word.text for word in every]
    principal = texts[: texts.index("rel")] if "rel" in texts else texts
    weighty = tuple(word for word in every if word.text not in EMPTY)
    return Party(
        weighty,
        tuple(word for word in weighty if word.is_telling),
        "".join(word.text for word in weighty),
        "".join("us" if text == "us" else text[0] for text in texts if text not in vocabulary.CONNECTORS),
        frozenset(map("".join, pairwise(texts))),
        _SOVEREIGN_WORDS.issuperset(principal) and not _NAMES_A_SOVEREIGN.isdisjoint(principal),
    )


def _words(written: str) -> list[Word]:
    folded = fold(written)
    text = folded.rstrip(".").replace("'", "")
    if written.isupper() and text in vocabulary.TWO_WORD_STATES:
        return [Word(part, False, False, _is_telling(part)) for part in vocabulary.TWO_WORD_STATES[text]]
    is_cut = folded.endswith(".") or bool(_CONTRACTED.search(folded))
    return [Word(text, is_cut, written.isupper() and 1 < len(text) < 8, _is_telling(text))] if text else []


def _is_telling(text: str) -> bool:
    return len(text) > 1 and text not in COMMON and text.removesuffix("s") not in COMMON


def likeness(name: str, record: CaseRecord) -> Likeness:
    if name == record.name and any(party.words for party in parties(name)):
        return Likeness.SAME
    short = compare(name, record.name)
    if short is Likeness.SAME or not record.full_name:
        return short
    full = compare(name, record.full_name)
    return full if short is Likeness.UNKNOWN else short if full is Likeness.UNKNOWN else max(short, full)


@lru_cache(maxsize=8192)
def compare(name: str, other: str) -> Likeness:
    cited, found = parties(name), parties(other)
    if not any(party.words for party in cited) or not any(party.words for party in found) or _NO_NAME.fullmatch(other):
        return Likeness.UNKNOWN
    if len(cited) == 1 or len(found) == 1:
        return _compare_lone_party(cited, found)
    pairings = islice(permutations(found, 2), _MOST_PAIRINGS)
    return max(_compare_sides(cited[0], cited[-1], *pairing) for pairing in pairings)


def _compare_lone_party(cited: tuple[Party, ...], found: tuple[Party, ...]) -> Likeness:
    """For "In re", a short name, or a caption that a source has cut short."""
    is_lone = len(cited) == len(found)
    pairs = [(one, other) for one in cited for other in found if is_lone or not one.is_sovereign]
    if any(_agree(one, other) for one, other in pairs):
        return Likeness.SAME if is_lone else Likeness.LIKELY
    return Likeness.DIFFERENT


def _compare_sides(first: Party, second: Party, found_first: Party, found_second: Party) -> Likeness:
    agreed = _agree(first, found_first), _agree(second, found_second)
    if all(agreed) or not any(agreed):
        return Likeness.SAME if all(agreed) else Likeness.DIFFERENT
    shared, cited, found = (first, second, found_second) if agreed[0] else (second, first, found_first)
    if not shared.words or shared.is_place:
        is_open = shared.words and not (cited.words and found.words)
        return Likeness.PARTLY if is_open else Likeness.DIFFERENT
    if cited.words and found.is_sovereign and not found.telling and not cited.is_sovereign:
        return Likeness.PARTLY
    if _are_rival_sovereigns(cited, found) or (found.is_pseudonym and cited.telling and not cited.is_unnamed):
        return Likeness.PARTLY
    if cited.is_unnamed or found.is_unnamed or Indel.normalized_similarity(cited.letters, found.letters) > _MISSPELT:
        return Likeness.LIKELY
    if shared.telling and {word.text for word in cited.words} <= {word.text for word in found.words}:
        return Likeness.LIKELY  # a surname that is also a common word, as in "Banks v. Dretke"
    is_surname = len(cited.words) == 1 and cited.telling and len(found.words) <= 3 and found.telling == found.words
    return Likeness.SUCCEEDED if is_surname and agreed[0] else Likeness.PARTLY


def _agree(one: Party, other: Party) -> bool:
    if not one.words or not other.words:
        return one.is_sovereign and other.is_sovereign and not _are_rival_sovereigns(one, other)
    if _is_acronym_of(one, other) or _is_acronym_of(other, one) or _run_together(one, other):
        return True
    shared = [(a, b) for a in one.words for b in other.words if _same_word(a, b)]
    if any(a.is_telling and b.is_telling for a, b in shared):
        return True
    matched = {word for pair in shared for word in pair}
    if any(word.is_telling for word in matched):
        return any(matched.issuperset(party.words) for party in (one, other)) or len(shared) > 1
    # Only common words agree. They must be most of a party that has no others, or its head, as "Commissioner" is.
    fewer = min(one, other, key=lambda party: (bool(party.telling), len(party.words)))
    count = sum(word in matched for word in fewer.words)
    if count == 1 and (one.telling or other.telling) and not fewer.is_sovereign:
        return len(fewer.words) == 1 and matched.issuperset((one.words[0], other.words[0]))
    return not fewer.telling and count * 3 >= len(fewer.words) * 2


def _are_rival_sovereigns(one: Party, other: Party) -> bool:
    """ "State" may be Ohio, but "United States" is not."""
    federal, state = (other, one) if one.words else (one, other)
    is_state = bool(state.words) and all(word.text in vocabulary.STATE_WORDS for word in state.words)
    return is_state and federal.initials == "us" and not federal.words and "us" not in state.initials


def _is_acronym_of(short: Party, long: Party) -> bool:
    acronyms = [word.text for word in short.words if word.is_acronym]
    return any(
        long.initials.startswith(text)
        or (len(text) > 2 and text in long.initials)
        or (len(long.initials) > 2 and text.removeprefix("us").startswith(long.initials[:4]))
        for text in acronyms
    )


def _run_together(one: Party, other: Party) -> bool:
    pairs = ((one, other), (other, one))
    return one.letters == other.letters or any(
        word.text in split.compounds for split, whole in pairs for word in whole.telling
    )


def _same_word(one: Word, other: Word) -> bool:
    short, long = (one, other) if len(one.text) <= len(other.text) else (other, one)
    a, b = short.text, long.text
    if a == b or (len(a) > 2 and b in (a + "s", a + "es")):
        return True
    known = EXPANSIONS.get(a) or EXPANSIONS.get(a.removesuffix("s")) or set()
    if b in known or b.removesuffix("s") in known:
        return True
    if a[0] != b[0]:
        return len(a) >= 6 and OSA.distance(a, b, score_cutoff=1) <= 1
    if short.is_cut and len(a) > 1 and not (known and len(a) < 4 and long.is_telling) and _is_short_for(a, b):
        return True
    slips = 0 if len(a) < 5 else 1 if len(a) < 8 else 2
    return slips > 0 and OSA.distance(a, b, score_cutoff=slips) <= slips


def _is_short_for(short: str, long: str) -> bool:
    letters = iter(long)
    return long.startswith(short.removesuffix("s")) or (len(short) > 2 and all(letter in letters for letter in short))


def names_an_official(name: str, record: CaseRecord) -> bool:
    """Whether the party that differs may have been succeeded in office."""
    defendants = [_VERSUS.split(caption)[-1] for caption in (name, record.name, record.full_name)]
    written = set(words(" ".join(defendants).replace("'", "").replace("’", "")))
    return not written.isdisjoint(vocabulary.OFFICIALS | vocabulary.OFFICES)


def is_plainly(name: str, record: CaseRecord) -> bool:
    """Whether the record has the name's chief words to the letter. Among a whole volume, mere likeness is chance."""
    held = {
        word.text.removesuffix("s") for party in parties(f"{record.name} v. {record.full_name}") for word in party.words
    }
    chief = [word.removesuffix("s") in held for word in search_words(name)]
    return any(chief) or not chief


@lru_cache(maxsize=4096)
def search_words(name: str) -> tuple[str, ...]:
    """For each party that has one, the word most likely to stand in a source's caption just as it is cited."""
    chosen: list[Word] = []
    for side in _VERSUS.split(name)[:2]:
        party = _party(side.partition(" ex rel")[0])
        whole = [word for word in party.words if not word.is_cut and len(word.text) > 2 and word.text.isalpha()]
        spelt_out = [word for word in whole if not word.is_acronym] or ([] if chosen else whole)
        best = [word for word in spelt_out if word.is_telling] or ([] if party.is_sovereign else spelt_out)
        if best:
            chosen.append(max(best, key=lambda word: (word.text not in vocabulary.LOCALITIES, len(word.text))))
    plain = [word for word in chosen if not word.is_acronym] or chosen
    return tuple(dict.fromkeys(word.text[:40] for word in plain))


@lru_cache(maxsize=4096)
def spellings(name: str, word: str) -> tuple[str, ...]:
    """One of the search words, plain and as the name has it: a search engine may not take "oneal" for "O'Neal"."""
    written = (one.lower().replace("’", "'").rstrip(".") for one in _WORD.findall(name))
    return tuple(dict.fromkeys([word, *(one for one in written if fold(one).replace("'", "") == word)]))
