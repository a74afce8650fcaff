"""The words of a reference that a record does not explain."""

import re
from functools import lru_cache

from verify_refs.papers.compare import titles
from verify_refs.papers.compare.numbers import IDENTIFIER
from verify_refs.papers.work import Work
from verify_refs.text.normalise import words

# These limits are judgements, not measurements. test_thresholds.py has a pair on each side of each.
_SHORTEST_WORD = 4  # shorter ones are mostly initials, particles and abbreviations
_WORDS_OF_A_REFERENCE = 3  # two surnames and a journal, as in a style with no titles

# What styles put around the fields.
_APPARATUS = frozenset(
    words(
        "available accessed retrieved cited online internet epub ahead print from volume pages issue suppl supplement "
        "edition editor editors edited press journal proceedings conference arxiv preprint corr abstract article "
        "published pubmed crossref google scholar with this that january february march april june july august sept "
        "september october november december retracted withdrawn"
    )
)
_NEGATIONS = ("no", "not", "non")
_PLACE = re.compile(r"\b\d+ ?(?:\(\d+\))?[:,] ?(\d+)[-–]\d+")  # a volume and its pages
_YEAR = re.compile(r"(?<![\w./:–-])(?:19|20)\d\d(?![\d–-])")
_OTHER_DATE = re.compile(
    r"(?i)\b(?:accessed|retrieved|cited|visited|viewed|updated|epub|reprint\w*|original\w*|errat\w+|retract\w+"
    r"|correct\w+|first published)\b.{0,60}?\b(?:19|20)\d\d"
)


@lru_cache(256)
def _vocabulary(work: Work) -> frozenset[str]:
    return frozenset(words(" ".join([work.title, *work.other_titles, *work.authors, *work.groups, *work.venues])))


def unexplained(text: str, work: Work, *, beside_title: bool = False, shortest: int = _SHORTEST_WORD) -> list[str]:
    """The telling words of the text that the record lacks. `beside_title` leaves its title out of the record."""
    known = _vocabulary(work)
    if beside_title:
        known = frozenset(words(" ".join([*work.authors, *work.groups, *work.venues])))
    stems = "".join(f" {word}" for word in known)
    telling = (word for word in words(IDENTIFIER.sub(" ", text)) if len(word) >= shortest and word.isalpha())
    return [word for word in telling if word not in _APPARATUS and f" {word}" not in stems]


def adds_to_title(parsed: str, title: str, work: Work) -> bool:
    """Whether what was parsed as the title holds the record's, and words that are no other field of the record."""
    whole = titles.key(title)
    if whole not in titles.key(parsed):
        return False
    is_negated = any(word in _NEGATIONS and word not in words(title) for word in words(parsed)[:1])
    return is_negated or any(word not in whole for word in unexplained(parsed, work))


def second_reference(string: str, cited_year: int | None, work: Work) -> str | None:
    """A stretch of the string with words and a year or pages of its own, which may be another work."""
    text = _OTHER_DATE.sub(" ", IDENTIFIER.sub(" ", string))
    own = " ".join([work.title, *work.venues, work.pages, work.volume, *map(str, work.years)])
    years = list(_YEAR.finditer(text))
    if len(years) < 2 or len(unexplained(text, work)) < _WORDS_OF_A_REFERENCE:
        return None
    places = list(_PLACE.finditer(text))
    other_places = [place for place in places if place[1] != work.first_page]
    if 0 < len(other_places) < len(places):
        return _around(other_places[0])
    for year in years:
        is_own = year[0] in own or any(abs(int(year[0]) - one) <= 1 for one in work.years)
        is_reported = int(year[0]) == cited_year and not any(one[0] in own for one in years)
        if not (is_own or is_reported):
            return _around(year)
    return None


def _around(found: re.Match[str]) -> str:
    return " ".join(found.string[max(found.start() - 80, 0) : found.end() + 40].split()[1:])
