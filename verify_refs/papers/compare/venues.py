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
    r"|springer|elsevier|wiley|curran|mit press|aip conference|n/a$|acm international conference proceeding"
    r"|association for comput\w+ \w+(?: \(\w+\))?$|.* ebooks$)"
)
_BREAK = re.compile(r"[:,;()\[\]=/]| [-–—] ")
_SECTION = re.compile(r"(?<=[a-z.,]) ([A-E])\.?(?:$|:)")  # as in Physical Review B
_LONE_ACRONYM = re.compile(r"(?:Proc\S* (?:of )?)?[A-Z]{2,8}[ '\d]*")
_SHORT = 70
_NUMBER = re.compile(r"\d+(?:st|nd|rd|th)?")
_ACRONYMS = {acronym: names[0] for names in KNOWN for acronym in names[0].split()}


@lru_cache(4096)
def is_informative(venue: str) -> bool:
    """A series or a publisher says nothing of where a paper appeared."""
    return bool(_significant(venue)) and not _SERIES.match(venue)


def short_name(venue: str) -> str:
    """For a sentence. The full name of a volume of proceedings can fill three lines."""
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
def agree(cited: str, found: str) -> bool:
    if cited.replace(" ", "") == found.replace(" ", ""):
        return True
    ours, theirs = _known(cited), _known(found)
    if ours and theirs:
        return not ours.isdisjoint(theirs)
    sections = {letter[1] for name in (cited, found) if (letter := _SECTION.search(name))}
    if len(sections) > 1:
        return False
    if _is_its_initials(cited, found) or _is_its_initials(found, cited):
        return True
    if _shares_acronym(cited, found) or _shares_acronym(found, cited):
        return True
    if not (ours or theirs) and _LONE_ACRONYM.fullmatch(cited) and not _LONE_ACRONYM.fullmatch(found):
        return True  # such as COSIT for "Spatial Information Theory": nothing shows that they differ
    # Many invented names hold a famous one's words, so beside a famous one the whole name must agree.
    share = 0.75 if ours or theirs else 0.5
    return any(_alike(one, other, share) for one in _forms(cited) for other in _forms(found))


def stands_in(venue: str, text: str) -> bool:
    """Whether a reference string, less its title, names the venue."""
    if not _known(venue).isdisjoint(_known(text)):
        return True
    tokens = _tokens(text)
    glued = "".join(_tokens(venue))
    return (len(glued) > 8 and glued in "".join(tokens)) or (not _known(venue) and _has_run(tokens, _tokens(venue)))


def _tokens(name: str) -> list[str]:
    return [word for word in words(_NUMBER.sub(" ", name)) if word not in _FILLERS]


def _significant(name: str) -> list[str]:
    return [word for word in _tokens(name) if word not in _GENERIC]


def _forms(name: str) -> list[list[str]]:
    """The whole name, and each part that a subtitle, a place or brackets set off."""
    whole, *parts = (_significant(part) for part in [name, *_BREAK.split(name)])
    return [form for form in (whole, parts[0], *(part for part in parts[1:] if len(part) > 1)) if form]


def _abbreviates(one: str, other: str) -> bool:
    """By its start ("Biol"), or by leaving letters out ("Natl")."""
    short, full = (one, other) if len(one) <= len(other) else (other, one)
    if full.startswith(short) or (len(short) > 5 and full.startswith(short[:-2])):
        return True
    letters = iter(full)
    return 2 < len(short) < 6 and short[0] == full[0] and short[-1] == full[-1] and all(c in letters for c in short)


def _alike(one: Sequence[str], other: Sequence[str], share: float) -> bool:
    shorter, longer = sorted((one, other), key=len)
    if "".join(one) == "".join(other):
        return True
    place = matched = 0
    for word in shorter:
        if (found := next((n for n in range(place, len(longer)) if _abbreviates(word, longer[n])), None)) is not None:
            place, matched = found + 1, matched + 1
    if len(shorter) == 1:
        return matched == len(longer)  # Nature is not Nature Physics
    return matched >= 0.75 * len(shorter) and (matched >= share * len(longer) or matched >= 4)


def _is_its_initials(short: str, name: str) -> bool:
    """As ApJ and A&A are."""
    capitals = "".join(filter(str.isupper, short)).lower()
    initials = ["".join(word[0] for word in tokens) for tokens in (_tokens(name), _significant(name))]
    return len(capitals) > 1 and len(short) < 8 and capitals in initials


def _shares_acronym(one: str, other: str) -> bool:
    """Whether the first name has an acronym that the second holds, or spells with its initials."""
    tokens = _tokens(other)
    initials = "".join(word if word in ("acm", "ieee") else word[0] for word in words(_NUMBER.sub(" ", other)))
    candidates = re.findall(r"\b[A-Z][a-z]{0,4}[A-Z][A-Za-z]*", one) if not one.isupper() or len(one) < 16 else []
    for acronym in {word.lower() for word in candidates} - _GENERIC - {"ai", "usa", "plos", "bmc", "siam"}:
        letters = iter(initials)
        spelt = acronym not in _ACRONYMS and len(acronym) > 2 and all(letter in letters for letter in acronym)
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
        if word in _ACRONYMS and (word not in venue or len(tokens) < 3 or len(word) > 3)
    }
    starts = {word[0] for word in tokens}
    # The table lists a name before any that it holds, as NAACL's holds ACL's.
    named = (acronyms for acronyms, name in _NAMES if name[0][0] in starts and _has_run(tokens, name))
    return frozenset(found | {next(named, "")}) - {""}


_NAMES = [(acronyms, _tokens(name)) for acronyms, *names in KNOWN for name in names]
