"""Journals and conferences, across abbreviations and acronyms."""

import re
import textwrap
from collections.abc import Sequence
from functools import lru_cache

from verify_refs.papers.compare.known_venues import KNOWN
from verify_refs.text.normalise import words

_FILLERS = frozenset(
    words("of the and for in on at de du des la le et der die und fur a an to its th st nd rd vol volume pp part")
)
# What one name of a meeting has and the next lacks.
_GENERIC = frozenset(
    words(
        "proceedings proc annual annu international int intl intern conference conf ieee acm cvf rsj symposium symp "
        "joint meeting advances adv papers long short main poster oral track first second third fourth fifth sixth "
        "seventh eighth ninth tenth eleventh twelfth twenty thirty forty"
    )
)
_SERIES = re.compile(
    r"(?i)^(?:lecture notes|lect\.? notes|LN[CA][SI]\b|communications in computer and|ceur|pmlr|ifip advances"
    r"|proceedings of machine learning research|advances in intelligent systems|studies in computational|openreview"
    r"|aip conference|n/a$|acm international conference proceeding"
    r"|association for comput\w+ \w+(?: \(\w+\))?$|.* ebooks$)"
)
_PUBLISHER = re.compile(r"(?i)springer|elsevier|wiley|curran|mit press")
_BREAK = re.compile(r"[:,;()\[\]=/]| [-–—] ")
_SECTION = re.compile(r"(?<=[a-z.,]) ([A-E])\.?(?:$|:)")  # as in Physical Review B
_UP_TO_SECTION = re.compile(r"(.{4,200}?) ([A-E])(?![\w&])")
_LONE_ACRONYM = re.compile(r"(?:Proc\S* (?:of )?)?[A-Z]{2,8}[ '\d]*")
_MEETING = re.compile(r"(?i)\b(?:conf|symp|workshop|meeting|congress)")
# What indexes add to a journal's name to tell where it is published, or which series it is.
_QUALIFIERS = frozenset(words("usa us u s united states america london lond engl england ser series sect section"))
_STRAY = re.compile(r"\b[IVXLC]+$|\([^)]*$")
_SHORT = 70
# These shares of a meeting's name were chosen by eye. test_thresholds.py has a pair on each side of each.
_SHARE_OF_SHORTER = 0.75
_SHARE_OF_LONGER = 0.5
_SHARE_OF_FAMOUS = 0.75  # many invented names hold a famous one's words
_WORDS_OF_A_MEETING = 4  # so many in order name it, however long its volume's title is
_WORDS_OF_A_JOURNAL = 3  # so many may leave others out, as MEDLINE's "Proc Biol Sci" does
_WORDS_OF_A_LABEL = 2  # by our judgement; in a longer name, a short acronym in lower case may be a plain word
# These lengths, in characters, are our judgement. test_comparing_limits.py has a pair on each side of each.
_SHORTEST_CONTRACTION = 3
_SHORTEST_WHOLE_WORD = 6  # it may have another ending, where a shorter one may be a contraction
_LONGEST_ENDING = 2
_SHORTEST_ACRONYM = 3
_LONGEST_INITIALS = 7
_LONGEST_ACRONYMS = 15  # a longer name in capitals is only printed so
_SHORTEST_GLUED = 9  # so long a name counts however its words are parted
_NUMBER = re.compile(r"\d+(?:st|nd|rd|th)?")
_JOURNALS = frozenset(names[0] for names in KNOWN if re.search("journal|transactions", names[1]))
_ACRONYMS = {acronym: names[0] for names in KNOWN for acronym in names[0].split()}


@lru_cache(4096)
def is_informative(venue: str) -> bool:
    """Whether the name says where a paper appeared, as a series or a publisher does not."""
    return bool(_significant(venue)) and not _SERIES.match(venue) and not is_publisher(venue)


def is_publisher(venue: str) -> bool:
    return bool(_PUBLISHER.match(venue))


def short_name(venue: str) -> str:
    """The name as a sentence gives it. The full name of a volume of proceedings can fill three lines."""
    if len(venue) <= _SHORT:
        return venue.rstrip(".")
    if len(known := _known(venue)) == 1:
        acronym = next(iter(known)).split()[0]
        return {"neurips": "NeurIPS"}.get(acronym, acronym.upper())
    return textwrap.shorten(venue, _SHORT, placeholder="…")


def is_known(venue: str) -> bool:
    """Whether it is one of the computing venues that dblp lists whole."""
    return bool(_known(venue))


@lru_cache(4096)
def agree(cited: str, found: str, *, is_journal: bool = False) -> bool:
    """Whether both name one venue. A meeting's name varies, but one more word in a journal's makes another."""
    if cited.replace(" ", "") == found.replace(" ", ""):
        return True
    ours, theirs = _known(cited), _known(found)
    if ours and theirs:
        is_named_after_meeting = "journal" in cited.lower() and not is_journal and _JOURNALS.isdisjoint(theirs)
        return not ours.isdisjoint(theirs) and not is_named_after_meeting
    sections = {letter[1] for name in (cited, found) if (letter := _SECTION.search(name))}
    if len(sections) > 1:
        return False
    if _is_its_initials(cited, found) or _is_its_initials(found, cited):
        return True
    if is_journal and not (_MEETING.search(cited) and _MEETING.search(found)):
        return _is_same_journal(cited, found)
    if _shares_acronym(cited, found) or _shares_acronym(found, cited):
        return True
    share = _SHARE_OF_FAMOUS if ours or theirs else _SHARE_OF_LONGER
    return any(_alike(one, other, share) for one in _forms(cited) for other in _forms(found))


def is_unknown_acronym(venue: str) -> bool:
    return bool(_LONE_ACRONYM.fullmatch(venue)) and not _known(venue)


def _is_same_journal(cited: str, found: str) -> bool:
    (ours, *our_parts), (theirs, *their_parts) = _journal_forms(cited), _journal_forms(found)
    pairs = [(ours, theirs), *((ours, part) for part in their_parts), *((part, theirs) for part in our_parts)]
    if any(_is_word_for_word(one, other) for one, other in pairs):
        return True
    if _is_same_section(cited, found) or _differs_by_acronym(ours, theirs) or _differs_by_acronym(theirs, ours):
        return True
    if len(ours) >= _WORDS_OF_A_JOURNAL and _words_in_order(ours, theirs) == len(ours):
        return True
    return len(ours) == 1 and _shares_acronym(cited, found)


def _journal_forms(name: str) -> list[list[str]]:
    """The words of the whole name, then of each part that a subtitle or brackets set off."""
    whole, first, *others = (
        [word for word in _tokens(part) if word not in _QUALIFIERS] for part in [name, *_BREAK.split(name)]
    )
    return [whole, first, *(part for part in others if len(part) > 1)]


def _is_word_for_word(one: Sequence[str], other: Sequence[str]) -> bool:
    is_abbreviated = len(one) == len(other) and all(map(_abbreviates, one, other))
    return bool(one) and (is_abbreviated or "".join(one) == "".join(other))


def _is_same_section(cited: str, found: str) -> bool:
    """Whether the names agree up to a section's letter. The words after it change over the years."""
    ours, theirs = (_UP_TO_SECTION.match(name) for name in (cited, found))
    if not theirs or (ours and ours[2] != theirs[2]):
        return False
    return _is_word_for_word(_journal_forms(ours[1] if ours else cited)[0], _journal_forms(theirs[1])[0])


def _differs_by_acronym(short: Sequence[str], full: Sequence[str]) -> bool:
    """Whether one word of `short` is the initials of several words of `full`, or stands before them as in MEDLINE."""
    if len(short) > 1 and short[0] == _initials(full) and _is_word_for_word(short[1:], full):
        return True
    extra = len(full) - len(short)
    return extra > 0 and any(
        _is_word_for_word(short, [*full[:n], word, *full[n + extra + 1 :]])
        for n, word in enumerate(short)
        if word == _initials(full[n : n + extra + 1]) and len(word) >= _SHORTEST_ACRONYM
    )


def _initials(tokens: Sequence[str]) -> str:
    return "".join(word[0] for word in tokens)


def stands_in(venue: str, text: str) -> bool:
    """Whether a reference string, less its title, names the venue."""
    if not _known(venue).isdisjoint(_known(text)):
        return True
    tokens = _tokens(text)
    name = _tokens(venue)
    if len(name) == 1:
        return name[0] in tokens  # or any initial would abbreviate it
    glued = "".join(name)
    is_glued_in = len(glued) >= _SHORTEST_GLUED and glued in "".join(tokens)
    return is_glued_in or (not _known(venue) and _has_run(tokens, name))


def adds_words(cited: str, found: str) -> bool:
    """Whether the cited name has more words, apart from initials and a volume that a parser may have left on it."""
    ours, theirs = ([word for word in _tokens(_STRAY.sub(" ", name)) if len(word) > 1] for name in (cited, found))
    return len(ours) > len(theirs)


def _tokens(name: str) -> list[str]:
    return [word for word in words(_NUMBER.sub(" ", name)) if word not in _FILLERS]


def _significant(name: str) -> list[str]:
    return [word for word in _tokens(name) if word not in _GENERIC]


def _forms(name: str) -> list[list[str]]:
    """The whole name, and each part that a subtitle, a place or brackets set off."""
    whole, *parts = (_significant(part) for part in [name, *_BREAK.split(name)])
    return [form for form in (whole, parts[0], *(part for part in parts[1:] if len(part) > 1)) if form]


def _abbreviates(one: str, other: str) -> bool:
    """Whether one word abbreviates the other, by its start ("Biol") or by leaving letters out ("Natl")."""
    short, full = (one, other) if len(one) <= len(other) else (other, one)
    is_nearly_as_long = len(short) >= _SHORTEST_WHOLE_WORD and len(full) - len(short) <= _LONGEST_ENDING
    has_other_ending = is_nearly_as_long and full.startswith(short[:-_LONGEST_ENDING])
    if full.startswith(short) or has_other_ending:
        return True
    letters = iter(full)
    is_short = _SHORTEST_CONTRACTION <= len(short) < _SHORTEST_WHOLE_WORD
    return is_short and short[0] == full[0] and short[-1] == full[-1] and all(c in letters for c in short)


def _alike(one: Sequence[str], other: Sequence[str], share: float) -> bool:
    shorter, longer = sorted((one, other), key=len)
    if "".join(one) == "".join(other):
        return True
    matched = _words_in_order(shorter, longer)
    if len(shorter) == 1:
        return matched == len(longer)  # Nature is not Nature Physics
    covers_longer = matched >= share * len(longer) or matched >= _WORDS_OF_A_MEETING
    return matched >= _SHARE_OF_SHORTER * len(shorter) and covers_longer


def _words_in_order(sought: Sequence[str], name: Sequence[str]) -> int:
    place = matched = 0
    for word in sought:
        if (found := next((n for n in range(place, len(name)) if _abbreviates(word, name[n])), None)) is not None:
            place, matched = found + 1, matched + 1
    return matched


def _is_its_initials(short: str, name: str) -> bool:
    """Whether the short name is the other's initials, as ApJ and A&A are."""
    capitals = "".join(filter(str.isupper, short)).lower()
    initials = [_initials(tokens) for tokens in (_tokens(name), _significant(name), _journal_forms(name)[0])]
    is_abbreviation = " " in short and bool(re.search("[a-z]{2}", short))  # Nat Med is not Nature Methods
    return len(capitals) > 1 and len(short) <= _LONGEST_INITIALS and not is_abbreviation and capitals in initials


def _shares_acronym(one: str, other: str) -> bool:
    """Whether the first name has an acronym that the second holds, or spells with its initials."""
    tokens = _tokens(other)
    initials = "".join(word if word in ("acm", "ieee") else word[0] for word in words(_NUMBER.sub(" ", other)))
    is_in_capitals = one.isupper() and len(one) > _LONGEST_ACRONYMS
    candidates = [] if is_in_capitals else re.findall(r"\b[A-Z][a-z]{0,4}[A-Z][A-Za-z]*", one)
    for acronym in {word.lower() for word in candidates} - _GENERIC - {"ai", "usa", "plos", "bmc", "siam"}:
        letters = iter(initials)
        spelt = acronym not in _ACRONYMS and len(acronym) >= _SHORTEST_ACRONYM and all(c in letters for c in acronym)
        if acronym in tokens or spelt:
            return True
    return False


def _has_run(tokens: Sequence[str], name: Sequence[str]) -> bool:
    return bool(name) and any(
        all(map(_abbreviates, tokens[start : start + len(name)], name)) for start in range(len(tokens) - len(name) + 1)
    )


@lru_cache(4096)
def _known(venue: str) -> frozenset[str]:
    tokens = _tokens(venue)
    found = {
        _ACRONYMS[word]
        for word in tokens
        if word in _ACRONYMS
        and (word not in venue or len(tokens) <= _WORDS_OF_A_LABEL or len(word) > _SHORTEST_ACRONYM)
    }
    starts = {word[0] for word in tokens}
    # The table lists a name before any that it holds, as NAACL's holds ACL's.
    named = (acronyms for acronyms, name in _NAMES if name[0][0] in starts and _has_run(tokens, name))
    return frozenset(found | {next(named, "")}) - {""}


_NAMES = [(acronyms, _tokens(name)) for acronyms, *names in KNOWN for name in names]
