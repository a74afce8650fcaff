"""Reads citations by author and year out of running text."""

import re
from collections.abc import Iterator

from msgspec import Struct

from verify_refs.papers.extract.patterns import YEAR_DIGITS
from verify_refs.papers.names import PARTICLES
from verify_refs.text.normalise import squeeze, words
from verify_refs.text.spans import Span

_YEAR = rf"{YEAR_DIGITS}[a-z]?\b"
_YEARS = re.compile(rf"(?<![\w/–-]){_YEAR}(?:[,;/]\s*+(?:{_YEAR}|[a-h](?=[,;)]))){{0,12}}(?![–-]\d|\.\d)")
_WORD = r"(?:[dl]['’])?(?![a-zß-ÿ])[^\W\d_](?:[^\W\d_]|['’\u0300-\u036f]|[-‐]\s*+){1,30}+"
_NAME = rf"(?:(?:{PARTICLES})\s++){{0,2}}{_WORD}(?:\s++(?:(?:{PARTICLES}|of|for|on|the)\s++){{0,2}}{_WORD}){{0,6}}"
_AND = r",?\s++(?:and|\\?&|und|et|y)\s++"
_OPENS_A_SENTENCE = (
    "(?:However|Moreover|Further(?:more)?|Thus|Therefore|Also|Here|Following|Although|While|Whereas|When|Since|Unlike"
    "|Both|See|As|In|For|[A-Z][a-z]+(?:al|ent|lar|ous|ing|ant|ab)ly)"
)
_BYLINE = re.compile(
    rf"""(?<![\w’'-])(?!{_OPENS_A_SENTENCE}\b)(?P<names>{_NAME}(?:,\s++{_NAME}){{0,6}}(?:{_AND}{_NAME})?)
    (?P<others>,?\s++[*_]?(?:et\.?\s*+al\b\.?|and\s++(?:colleagues|co-?workers|others))[*_.]{{0,2}}(?:['’]s)?)?
    (?:\s\[[A-Z]{{2,10}}\])? (?P<gap>,?\s*+[(\[]\s?|,\s*+|\s++)\Z""",
    re.VERBOSE,
)
_BETWEEN_NAMES = re.compile(rf"{_AND}|,\s+")
_OPENS = re.compile(
    r"(?:[(\[;]|\b(?:e\.g\.|cf\.|see(?:\salso)?|for\s(?:example|instance)|(?:reviewed|cited)\sin),?)\s*\Z"
)
_CLOSES = re.compile(r"\s*(?:[)\];]|[,:]\s*(?:pp?\.|\d))")
_TOLD = re.compile(
    r"[^()]{0,15}\)\s+(?:also\s+|\w+ly\s+)?(?:\w{3,}ed|found|wrote|(?:show|find|argue|report|note|suggest|propose)s?)\b"
)
_CREDITED = re.compile(r"(?i)\b(?:by|according\sto|see|following)\s+\Z")
_OF_LAW = re.compile(r"\bvs?\.?\s|\b(?:Act|Code|Cir|In re|Regulations?|Directive|Convention)\b")
_DATE = re.compile(
    r"""(?x)\b(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sept?(?:ember)?
    |Oct(?:ober)?|(?:Nov|Dec)(?:ember)?|Spring|Summer|Autumn|Fall|Winter)\Z"""
)
_WRAP = re.compile(r"[-‐]\s*|['’]s\b|['’]")
_SPECIES = re.compile(r"\b[A-Z](?:[a-z]+|\.)\s+[a-z]+(?:[aeio]|[aeiu]s|um|on|ns|or|x)[*_]?\s+\(?\Z")
# "Lamna nasus (Bonnaterre, 1788)" names a species, and by custom has no entry. Most such names are older than this.
_SPECIES_NAMED_BEFORE = 1960
_LOOK_BACK = 50  # characters: enough for a species' name
LONGEST_BYLINE = 120  # characters, our choice: room for the five names that APA's sixth edition spells out


class Citation(Struct, frozen=True):
    span: Span
    written: str  # the names, on one line
    names: tuple[tuple[str, ...], ...]  # the words of each. In a sentence, the first few may be no names.
    has_others: bool
    year: str  # with any letter
    is_aside: bool  # it stands in brackets, names and all
    is_sure: bool  # nothing but a citation is written so, unless it is bare and its name is an ordinary word
    is_bare: bool  # it has no "et al." and no comma before its year, like "(Survey 2019)"


def name_words(text: str) -> list[str]:
    """Returns the folded words. A hyphen joins two into one, as it may be a name's own or a line's end."""
    return words(_WRAP.sub("", text))


def citations(text: str) -> Iterator[Citation]:
    floor = 0
    for years in _YEARS.finditer(text):
        floor = max(floor, years.start() - LONGEST_BYLINE)
        byline = _BYLINE.search(text, max(floor, text.rfind("(", floor, years.start() - 2)), years.start())
        floor = years.end()
        if not byline:
            continue
        before = text[max(byline.start() - _LOOK_BACK, 0) : byline.start()]
        is_aside = not byline["gap"].strip(", \n") and bool(_OPENS.search(before))
        names = tuple(tuple(name_words(name)) for name in _BETWEEN_NAMES.split(byline["names"]))
        written = squeeze(byline["names"] + (byline["others"] or ""))
        is_sure = _is_sure(byline, years, before, is_aside=is_aside)
        has_others, year = bool(byline["others"]), ""
        is_bare = not has_others and "," not in byline["gap"]
        for part in re.findall(r"\w+", years[0]):
            year = part if part[0].isdigit() else year[:4] + part
            yield Citation((byline.start(), floor), written, names, has_others, year, is_aside, is_sure, is_bare)


def _is_sure(byline: re.Match[str], years: re.Match[str], before: str, *, is_aside: bool) -> bool:
    text, names = years.string, byline["names"]
    if _OF_LAW.search(before[-5:] + names) or "/" in years[0]:
        return False
    if byline["others"]:
        return True
    is_taxonomist = int(years[0][:4]) < _SPECIES_NAMED_BEFORE and _SPECIES.search(before)
    if is_taxonomist or _DATE.search(names) or not _CLOSES.match(text, years.end()):
        return False
    if is_aside:  # "(Paris, France, 2015)" lists no authors
        return "," not in names or len(_BETWEEN_NAMES.split(names)) > names.count(",") + 1 or "&" in names
    is_told = _TOLD.match(text, years.end()) or _CREDITED.search(before) or re.search(_AND, names)
    return "(" in byline["gap"] and bool(is_told)
