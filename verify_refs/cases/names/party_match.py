"""One cited party against one party of a record. A citation may leave words out, but may not add or swap any.

The thresholds were chosen by judgement and then tried on names as real opinions cite them. test_names.py has a pair on
each side of each.
"""

from enum import IntEnum
from itertools import pairwise

from rapidfuzz.distance import OSA

from verify_refs.cases.names import vocabulary
from verify_refs.cases.names.party import FEDERAL, SOME_STATE, Party, Word, members
from verify_refs.legal.abbreviations import EXPANSIONS
from verify_refs.text.given_names import is_given_name

# In letters. Shorter surnames that are so near each other are usually two people: Hale and Hall, Mason and Cason.
_SHORTEST_WITH_ONE_SLIP = 5
_SHORTEST_WITH_OTHER_INITIAL = 6
_SHORTEST_WITH_TWO_SLIPS = 8
_SHORTEST_INNER_ACRONYM = 3  # two letters are found somewhere among the initials of most long captions
_SHORTEST_CONTRACTION = 3  # "Mfg." is short for a word that holds its letters; "Mg." says too little
_LONGEST_INITIALS = 2  # a person's, which records often drop
LONGEST_PERSON = 3  # words: a given name, a middle name and a surname
_ESTATE_WORDS = ("estate", "execut", "administrat", "representative", "deceased")
_COMMON_WORDS_SHARED = 2 / 3  # of a party that has no telling word
_SHORTEST_WITH_A_PLURAL = 3  # letters, by our judgement: Ames is no plural of Am


class PartyMatch(IntEnum):
    DIFFERS = 0
    RESEMBLES = 1  # they share something, but the citation has words that the record doesn't explain
    NOT_COMPARED = 2  # the record stops before it could explain them
    AGREES = 3


# In Python 3.11 an enum's attribute takes as long as three calls.
DIFFERS, RESEMBLES, NOT_COMPARED, AGREES = PartyMatch


def match(cited: Party, found: Party) -> PartyMatch:
    if cited.traces and found.traces and cited.traces.isdisjoint(found.traces):
        return DIFFERS
    if cited is found or _explains(found, cited):
        return AGREES
    if _resemble(cited, found):
        return NOT_COMPARED if found.is_cut_off else RESEMBLES
    return DIFFERS


def continues(cited: Party, found: Party) -> bool:
    """Tells whether the record's words are just the first ones of the cited party."""
    begun = [word for word in cited.words if _is_in(word, found)]
    shortened = _joined_in(found, cited)
    is_all_used = all(word.text in shortened or _is_in(word, cited) for word in found.words)
    return bool(begun) and is_all_used and tuple(begun) == cited.words[: len(begun)]


def has_misspelling(cited: Party, found: Party) -> bool:
    return any(_is_in(word, found) and not _is_spelt_in(word, found) for word in cited.words)


def leniencies(cited: Party, found: Party) -> int:
    """Counts the allowances by which an agreeing party agrees: a slip of the pen, and "State" for a named state."""
    is_any_state = cited.government == SOME_STATE and set(cited.every).isdisjoint(found.every)
    is_slip = cited.letters != found.letters and has_misspelling(cited, found)
    return [is_any_state, is_slip].count(True)


def is_known_by(cited: Party, found: Party) -> bool:
    """Tells whether a party that is cited by one word has the right one: a surname, or a body's first telling word."""
    if len(cited.words) != 1 or len(found.words) == 1 or not cited.telling or cited.words[0].is_acronym:
        return True
    bearers = [member for member in members(found) if _is_in(cited.words[0], member)]
    return not bearers or any(_is_chief_word(cited, member, found.is_company) for member in bearers)


def is_only_the_end(cited: Party, found: Party) -> bool:
    """Tells whether a party is cited by the last word of a name that shows no sign of being a person's."""
    if len(cited.words) != 1 or len(found.telling) <= 1 or len(members(found)) > 1:
        return False
    *earlier, last = (word.text for word in found.words)
    return cited.letters == last and not any(len(word) <= _LONGEST_INITIALS or is_given_name(word) for word in earlier)


def _is_chief_word(cited: Party, member: Party, may_be_company: bool) -> bool:
    word, names = cited.words[0], [one for one in member.words if len(one.text) > 1]
    places = [place for place, one in enumerate(names) if _same_word(word, one) or _is_misspelt(word.text, one.text)]
    if not places:
        return True  # it agrees as two words run together
    is_first = not any(one.is_telling for one in names[: places[0]])
    is_last = not any(one.is_telling for one in names[places[-1] + 1 :])  # but for a title, such as Director
    if cited.is_company:
        return is_first or may_be_company
    is_body = may_be_company or len(names) > LONGEST_PERSON or not all(one.is_telling for one in names[1:])
    is_body = is_body or "of" in member.every
    is_half_a_surname = f"{word.text}-" in member.text.lower()
    return is_last or is_half_a_surname or (is_first and is_body)


def _explains(found: Party, cited: Party) -> bool:
    """Tells whether the record accounts for all that is cited."""
    if len(cited.every) == 1 and cited.words and len(found.words) > 1 and _spells(cited.words[0], found):
        return True  # "VA" may be the Veterans Administration
    if _is_another_sort(cited, found):
        return False
    words = cited.words
    if cited.government:
        words = tuple(word for word in words if vocabulary.state_name(word.text) not in cited.government.split())
    if not words:
        return cited.is_sovereign or set(cited.every) <= set(found.every)
    if cited.letters == found.letters or (found.acronyms and any(_spells(word, cited) for word in found.acronyms)):
        return True
    joined, left = _joined_in(cited, found), []
    for word in words:
        if word.text not in joined and not _is_in(word, found):
            if len(word.text) > _LONGEST_INITIALS or not word.text.isalpha():
                return False
            left.append(word)
    # Only a person's initials may be left over.
    return not left or (any(word not in left for word in cited.telling) and not cited.is_unnamed)


def _is_another_sort(cited: Party, found: Party) -> bool:
    """Tells whether only one of them is a government, a company or an estate."""
    if cited.government and not any(_same_government(cited.government, one) for one in found.governments):
        return True
    if found.government and not found.telling and not cited.government:
        return True
    if cited.is_company and not found.is_company and len(found.words) == 1 and not found.words[0].is_acronym:
        return True  # a person made into a company
    if cited.is_company and found.is_place and not (found.is_company or cited.is_place or "co" in cited.every):
        return True  # a town made into a company; "Co." may be a county
    return cited.every[:1] == ("estate",) and not any(text.startswith(_ESTATE_WORDS) for text in found.every)


def _same_government(one: str, other: str) -> bool:
    """ "State" may be Ohio, but "United States" is not."""
    return one == other or (SOME_STATE in (one, other) and FEDERAL not in (one, other))


def _is_in(word: Word, found: Party) -> bool:
    # Every word of every comparison passes through these loops, and `any` with a generator is slower.
    if _is_spelt_in(word, found):
        return True
    for other in found.words:
        if not word.traces.isdisjoint(other.traces) and _is_misspelt(word.text, other.text):
            return True
    return False


def _is_spelt_in(word: Word, found: Party) -> bool:
    if found.compounds and not found.compounds.isdisjoint([word.text, *EXPANSIONS.get(word.text, ())]):
        return True
    if word.is_acronym and _stands_for(word.text, found):
        return True
    # Sources abbreviate freely, so their "Ins." may be Insulation as well as Insurance.
    for other in found.cut:
        if len(other.text) >= _SHORTEST_CONTRACTION and word.text.startswith(other.text):
            return True
    for other in found.words if word.is_telling else found.words + found.cut:
        if not word.traces.isdisjoint(other.traces) and _same_word(word, other):
            return True
    return False


def _joined_in(cited: Party, found: Party) -> set[str]:
    """Finds the cited words that the record runs together, as "Walmart" does, or gives by their initials."""
    joined: set[str] = set()
    if not cited.compounds.isdisjoint(found.every):
        joined.update(*(pair for pair in pairwise(cited.every) if "".join(pair) in found.every))
    for word in found.acronyms:
        spelt = [text for text in cited.every if text not in vocabulary.CONNECTORS]
        initials = "".join(text[0] for text in spelt)
        if len(word.text) >= _SHORTEST_INNER_ACRONYM and (start := initials.find(word.text)) >= 0:
            joined.update(spelt[start : start + len(word.text)])
    return joined


def _spells(acronym: Word, party: Party) -> bool:
    return acronym.is_acronym and acronym.text.removeprefix("us") == party.initials.removeprefix("us")


def _stands_for(acronym: str, party: Party) -> bool:
    if party.initials.startswith(acronym):
        return True
    # Sources drop a final "Corporation" or "Company", whose initial the acronym keeps.
    return len(acronym) >= _SHORTEST_INNER_ACRONYM and acronym.removeprefix("us") in party.initials + "c"


def _resemble(one: Party, other: Party) -> bool:
    """Tells whether they have enough in common that neither can be called somebody else."""
    if not one.words or not other.words:
        return bool(one.government and other.government and _same_government(one.government, other.government))
    if _shortens(one, other) or _shortens(other, one):
        return True
    pairs = [(a, b) for a in one.words for b in other.words if not a.traces.isdisjoint(b.traces)]
    shared = [(a, b) for a, b in pairs if _same_word(a, b) or _is_misspelt(a.text, b.text)]
    if not shared:
        return False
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
    return not fewer.telling and count / len(fewer.words) >= _COMMON_WORDS_SHARED


def _shortens(short: Party, long: Party) -> bool:
    """Tells whether a word of one is an acronym of the other, or two of its words run together."""
    if long.compounds and any(word.text in long.compounds for word in short.telling):
        return True
    for word in short.acronyms:
        is_begun = len(long.initials) >= _SHORTEST_INNER_ACRONYM
        if _stands_for(word.text, long) or (is_begun and word.text.removeprefix("us").startswith(long.initials[:4])):
            return True
    return False


def _same_word(one: Word, other: Word) -> bool:
    """Tells whether one is the other, its plural or its abbreviation."""
    short, long = (one, other) if len(one.text) <= len(other.text) else (other, one)
    a, b = short.text, long.text
    if a == b or (len(a) >= _SHORTEST_WITH_A_PLURAL and b in (a + "s", a + "es")):
        return True
    known = EXPANSIONS.get(a) or EXPANSIONS.get(a.removesuffix("s")) or ()
    if b in known or b.removesuffix("s") in known:
        return True
    # "Co." and "Cal." have their meanings, and are not short for any surname that starts so.
    is_taken = bool(known) and len(a) <= _SHORTEST_CONTRACTION and long.is_telling
    return short.is_cut and len(a) > 1 and a[0] == b[0] and not is_taken and _is_short_for(a, b)


def _is_short_for(short: str, long: str) -> bool:
    if long.startswith(short.removesuffix("s")):
        return True
    letters = iter(long)
    return len(short) >= _SHORTEST_CONTRACTION and all(letter in letters for letter in short)


def _is_misspelt(one: str, other: str) -> bool:
    if not one.isalpha():
        return False  # a number with a slip is another number
    length, slips = min(len(one), len(other)), OSA.distance(one, other, score_cutoff=2)
    if one[0] != other[0]:
        return slips == 1 and length >= _SHORTEST_WITH_OTHER_INITIAL
    if slips == 1:
        return length >= _SHORTEST_WITH_ONE_SLIP
    return slips == 2 and length >= _SHORTEST_WITH_TWO_SLIPS
