"""Comparing case names party by party. Whole-string likeness passes "Jones v. State" for "Moore v. State"."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import islice, permutations
from operator import attrgetter

from rapidfuzz.distance import Indel

from verify_refs.cases.names import vocabulary
from verify_refs.cases.names.party import SOME_STATE, WORD, Party, Word, read_party, sides
from verify_refs.cases.names.party import parties as parties
from verify_refs.cases.names.party_match import (
    AGREES,
    DIFFERS,
    LONGEST_PERSON,
    NOT_COMPARED,
    RESEMBLES,
    continues,
    has_misspelling,
    is_known_by,
    is_only_the_end,
    leniencies,
    match,
)
from verify_refs.cases.record import CaseRecord
from verify_refs.legal.abbreviations import COMPANY_FORMS
from verify_refs.text.normalise import fold, words

# Some records have a docket number, or citations to looseleaf services, where the name should be.
_NO_NAME = re.compile(r"(?:Nos?\.|Docket|Civ\.|Cr\.|[\d\W]|[A-Z]{1,2}(?=-?\d))++|(?!.* [vV]\.? ).*?\bP \d[\d,]*\W*")
_POPULAR_NAME = re.compile(r"\bcases?\W*$|^(?:the )?case of\b", re.IGNORECASE)
_SUBJECTS = "marriage|estate|adoption|guardianship|conservatorship|interest|paternity|custody"
_PROCEEDING = re.compile(
    rf"\b(?:in re|ex parte|matter of|(?:{_SUBJECTS}|petition|application|appeal) of)\b|^re\b", re.IGNORECASE
)
_SUBJECT = re.compile(rf"\b({_SUBJECTS}) of\b", re.IGNORECASE)
_RELATOR = re.compile(r" ex rel\b.*")
_PLACE = re.compile(r" of (?=[A-Z])|, (?=[A-Z][A-Za-z.]{0,4}\.$)")
_IN_RE_ASIDE = re.compile(r"\s\((?:in re|(?:in the )?matter of) ([^()]*)\)$", re.IGNORECASE)
# How alike a party's letters must be to be a bad scan, once the other party has agreed. By judgement; it can lead to
# "check by hand", never to "verified".
_GARBLED = 0.7
_LONGEST_POPULAR_NAME = 4  # words, unless it says "Case": "The Jessie Williamson"
# Sources cut long captions with no mark. Among real opinions' citations, nearly all those seen cut were longer.
_SHORTEST_CUT_CAPTION = 45
_MOST_PAIRINGS = 30  # all the pairs of six parties; a caption with more is a list of joined cases
_LONGEST_WORD_SENT = 40  # letters, so that no run of a document's text can leave as a name
_SHORTEST_WORD_SENT = 3  # letters, by our judgement; a shorter word finds too much
_WORDS = attrgetter("words")


class NameMatch(IntEnum):
    """From SUCCEEDED up, the record is taken for the cited case."""

    DIFFERENT = 0
    UNKNOWN = 1  # one of the names says too little to compare
    PARTLY = 2  # one party agrees, and the other is somebody else
    REPLACED = 3  # the same, where one may stand in the other's place, as a name does for a pseudonym
    ALIKE = 4  # each party resembles the record's, but the citation adds or swaps a word
    SUCCEEDED = 5  # one party agrees, and the others held one office
    LIKELY = 6  # one party agrees, and the citation or the record lacks the other
    CONTINUED = 7  # they agree as far as the record goes, and it has only a shortened caption
    SAME = 8


DIFFERENT, UNKNOWN, PARTLY, REPLACED, ALIKE, SUCCEEDED, LIKELY, CONTINUED, SAME = NameMatch


def compare_with_record(name: str, record: CaseRecord) -> NameMatch:
    if name == record.name and _has_words(parties(name)):
        return SAME
    short = compare(name, record.name)
    if short is ALIKE and not record.full_name:
        name = _without_repeated_party(name)
        is_shortened = _runs_past(name, record.name) or _lacks_only_a_place(name, record.name)
        return CONTINUED if is_shortened else short
    if short is SAME and record.full_name and any(map(is_only_the_end, parties(name), parties(record.name))):
        return ALIKE  # beside a full caption, the short one has already dropped what may be dropped
    if short is SAME or not record.full_name:
        return short
    full = compare(name, record.full_name)
    # A popular name covers several suits, of which the full caption may give only one.
    if short is UNKNOWN and not _POPULAR_NAME.search(record.name):
        return full
    return short if full is UNKNOWN else max(short, full)


@lru_cache(maxsize=8192)
def compare(name: str, other: str) -> NameMatch:
    """Tells how far `other`, a record's name, bears out the cited `name`."""
    if name.endswith(")") and name != other and (aside := _IN_RE_ASIDE.search(name)):
        is_there = match(read_party(aside[1]), read_party(other)) is AGREES
        rest = compare(name[: aside.start()], other)
        return max(rest, PARTLY) if is_there else min(rest, ALIKE)
    cited, found = parties(name), parties(other)
    if not _has_words(cited) or not _has_words(found) or _NO_NAME.fullmatch(other):
        return UNKNOWN
    if len(cited) == 1:
        return _compare_lone_citation(name, other)
    if len(found) == 1:
        return _compare_with_lone_record(cited, other)
    best = DIFFERENT
    for one, two, is_swapped in _pairings(found, other):
        if (result := _compare_sides(cited[0], cited[-1], one, two)) > ALIKE:
            result = _strictly(result, ((cited[0], one), (cited[-1], two)), is_swapped)
        best = max(best, result)
    for party in cited[1:-1]:
        if not any(match(party, one) is AGREES for one in found):
            return min(best, ALIKE)
    return best


def _has_words(found: tuple[Party, ...]) -> bool:
    return any(map(_WORDS, found))


def _pairings(found: tuple[Party, ...], name: str) -> Iterable[tuple[Party, Party, bool]]:
    """Lists the pairs of a record's parties that may be the cited two, and whether each is the other way round."""
    if len(found) == 2:
        return (found[0], found[1], False), (found[1], found[0], True)
    # A further "v." is that of a joined case, or somebody's initial in lower case.
    rejoined = found[0], read_party(" ".join(sides(name)[1:]))
    places = islice(permutations(range(len(found)), 2), _MOST_PAIRINGS)
    return dict.fromkeys([(*rejoined, False), *((found[one], found[two], one > two) for one, two in places)])


def _without_repeated_party(name: str) -> str:
    """Drop a bankruptcy's "(In re Debtor)" where the debtor is one of the parties, since it says nothing new."""
    aside = _IN_RE_ASIDE.search(name)
    return name[: aside.start()] if aside and aside[1] in name[: aside.start()] else name


def _runs_past(name: str, caption: str) -> bool:
    """Tells whether all agrees up to the end of a long caption whose last party has no sign of being complete."""
    cited, found = parties(name), parties(caption)
    if len(caption) < _SHORTEST_CUT_CAPTION or len(cited) != 2 or len(found) != 2:
        return False
    if caption.endswith((".", ")")) or not COMPANY_FORMS.isdisjoint(found[1].every[-1:]):
        return False
    is_longer = match(cited[1], found[1]) is not AGREES
    return is_longer and match(cited[0], found[0]) is AGREES and continues(cited[1], found[1])


def _lacks_only_a_place(name: str, caption: str) -> bool:
    """Short captions drop an institution's place, as in "Board of Education of Topeka", and a state's relator."""
    cited, found = sides(name), parties(caption)
    if len(cited) != 2 or len(found) != 2:
        return False
    if all(match(read_party(side), party) is AGREES for side, party in zip(cited, found, strict=True)):
        return False  # the caption lacks nothing, so the name is only alike for some other reason
    for side, party in zip(cited, found, strict=True):
        is_institution = len(party.words) > 1 and len(party.telling) < len(party.words) and not party.is_sovereign
        ends = [place.start() for place in _PLACE.finditer(side) if is_institution]
        heads = (read_party(side[:end]) for end in ends)
        is_head = any(match(head, party) is match(party, head) is AGREES for head in heads)
        rest = _RELATOR.sub("", side) if party.is_sovereign and not party.telling else side
        if not is_head and match(read_party(rest), party) is not AGREES:
            return False
    return True


def is_misspelt(name: str, record: CaseRecord) -> bool:
    """Tells whether a word agrees with the record's only if a slip of the pen is allowed for."""
    if name == record.name:
        return False
    found = read_party(f"{record.name} {record.full_name}")
    return any(has_misspelling(party, found) for party in parties(name))


def leaves_state_unnamed(name: str, record: CaseRecord) -> bool:
    """Tells whether the citation has only "State" or "People" where the record's caption has none such."""
    cited, found = ([party.government for party in parties(one)] for one in (name, record.title))
    return SOME_STATE in cited and SOME_STATE not in found


def is_reversed(name: str, record: CaseRecord) -> bool:
    """Tells whether the parties agree only the other way round."""
    if name == record.name:
        return False
    cited = parties(name)
    captions = [found for found in map(parties, (record.name, record.full_name)) if len(found) > 1]
    if len(cited) != 2 or not captions or any(len(found) != 2 for found in captions):
        return False
    return not any(_compare_sides(*cited, *found) is SAME for found in captions)


def _compare_lone_citation(name: str, other: str) -> NameMatch:
    """Compare an "In re", a short name or a popular one."""
    (cited,), found = parties(name), parties(other)
    best = max(match(cited, party) for party in found)
    if best is DIFFERS or (cited.is_sovereign and len(found) > 1 and best is not AGREES):
        return UNKNOWN if _POPULAR_NAME.search(name) and len(found) > 1 else DIFFERENT
    subject = _SUBJECT.search(name)
    if subject and subject[1].lower() not in other.lower():
        return PARTLY
    if len(found) > 1 and _PROCEEDING.search(name) and not _PROCEEDING.search(other):
        return PARTLY
    if best is not AGREES:
        return ALIKE
    return SAME if len(found) == 1 else LIKELY


def _compare_with_lone_record(cited: tuple[Party, ...], other: str) -> NameMatch:
    """Compares with a record that is an "In re", is cut short, or bears a ship's name or a popular one."""
    (found,) = parties(other)
    best = max((match(party, found) for party in cited if not party.is_sovereign), default=DIFFERS)
    if best is not DIFFERS:
        return ALIKE if best is RESEMBLES else LIKELY
    is_bare = len(found.every) <= _LONGEST_POPULAR_NAME and len(sides(other)) == 1 and not found.is_company
    is_popular = _POPULAR_NAME.search(other) or (is_bare and not _PROCEEDING.search(other))
    return UNKNOWN if is_popular else DIFFERENT


def _strictly(result: NameMatch, pairs: Sequence[tuple[Party, Party]], is_swapped: bool) -> NameMatch:
    """One allowance is for a slip. Two make another case's name, as "Folder v. Carey" is for "Felder v. Casey"."""
    allowances = sum(leniencies(*pair) for pair in pairs) + [is_swapped, result is SUCCEEDED].count(True)
    return result if allowances <= 1 and all(is_known_by(*pair) for pair in pairs) else ALIKE


def _compare_sides(first: Party, second: Party, found_first: Party, found_second: Party) -> NameMatch:
    matches = match(first, found_first), match(second, found_second)
    if matches[0] is matches[1] is DIFFERS:
        return DIFFERENT
    if DIFFERS not in matches:
        by_worst = {AGREES: SAME, NOT_COMPARED: LIKELY}
        return by_worst.get(min(matches), ALIKE)
    is_first_shared = matches[1] is DIFFERS
    shared, cited, found = (first, second, found_second) if is_first_shared else (second, first, found_first)
    if not shared.words or shared.is_place:
        # Every prosecution shares its "State", so that is no likeness.
        is_open = shared.words and not (cited.words and found.words)
        return PARTLY if is_open else DIFFERENT
    is_sure = AGREES in matches
    if found.is_cut_off or not (found.words or found.is_sovereign):
        return LIKELY if is_sure and found.is_cut_off else ALIKE
    if is_sure and is_first_shared and (offices := _offices(cited)) and offices & _offices(found):
        return SUCCEEDED
    if Indel.normalized_similarity(cited.letters, found.letters) > _GARBLED and cited.letters:
        return ALIKE
    return REPLACED if _may_replace(cited, found, is_defendant=is_first_shared) else PARTLY


@lru_cache(maxsize=4096)
def _offices(party: Party) -> set[str]:
    """Lists the offices that the party is known to have held, by surname or by title."""
    if party.is_company:
        return set()
    texts = {word.text for word in party.words}
    return {
        office
        for office, holders in vocabulary.OFFICE_HOLDERS.items()
        if office in " ".join(party.every) or (texts & holders and len(party.telling) <= LONGEST_PERSON)
    }


def _may_replace(cited: Party, found: Party, *, is_defendant: bool) -> bool:
    """Whether a docket may have put one in the other's place: a name for a pseudonym, or one officer for another."""
    if found.is_sovereign:
        return False
    if cited.is_unnamed or found.is_unnamed:
        return True
    is_person = len(found.words) <= LONGEST_PERSON and found.telling == found.words
    return is_defendant and is_person and len(cited.words) == 1 and bool(cited.telling)


def is_plainly(name: str, record: CaseRecord) -> bool:
    """Tells whether the record has a chief word of the name to the letter. In a whole volume, less is chance."""
    chief = search_words(name)
    letters = "".join(words(record.searchable))
    for word in chief:
        stem = word.removesuffix("s")
        # Reading a caption is slow, and most that are asked lack the very letters. But "N.Y." is read as "New York".
        if stem in letters or stem in vocabulary.STATE_WORDS:
            for caption in (record.name, record.full_name):
                if stem in [own.text.removesuffix("s") for party in parties(caption) for own in party.words]:
                    return True
    return not chief


@lru_cache(maxsize=32768)
def search_words(name: str) -> tuple[str, ...]:
    """Picks, for each party, the word most likely to stand in a source's caption just as it is cited."""
    chosen: list[Word] = []
    for side in sides(name)[:2]:
        party = read_party(side.partition(" ex rel")[0])
        long = [word for word in party.words if len(word.text) >= _SHORTEST_WORD_SENT]
        whole = [word for word in long if not word.is_cut and word.text.isalpha()]
        spelt_out = [word for word in whole if not word.is_acronym] or ([] if chosen else whole)
        best = [word for word in spelt_out if word.is_telling] or ([] if party.is_sovereign else spelt_out)
        if best:
            chosen.append(max(best, key=lambda word: (word.text not in vocabulary.LOCALITIES, len(word.text))))
    plain = [word for word in chosen if not word.is_acronym] or chosen
    return tuple(dict.fromkeys(word.text[:_LONGEST_WORD_SENT] for word in plain))


@lru_cache(maxsize=32768)
def spellings(name: str, word: str) -> tuple[str, ...]:
    """Gives a search word both plain and as written, since a search engine may not take "oneal" for "O'Neal"."""
    if "'" not in name and "’" not in name and name.isascii():
        return (word,)
    written = (one.lower().replace("’", "'").rstrip(".") for one in WORD.findall(name))
    return tuple(dict.fromkeys([word, *(one for one in written if fold(one).replace("'", "") == word)]))
