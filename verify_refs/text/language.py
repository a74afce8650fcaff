"""Whether a text is in English."""

import re

from verify_refs.text.normalise import words

_ENGLISH = frozenset(words("the of and for with in on to from by an is are using via"))
_FOREIGN = frozenset(
    words("der die das und von zur zum im bei ein eine einer des dem fur uber aus le la les du de et pour sur dans une")
    + words("au aux el los las del y en para por con una da dos em na um uma di della delle dei nel il het een och og")
)
_BORROWED = re.compile(r"(?i)\bet al\b|\bde novo\b|\bvon neumann\b|\bvan der\b|\bel ni[nñ]o\b|\bla ni[nñ]a\b|\bnaïve\b")


def is_english(text: str | None) -> bool:
    tokens = words(_BORROWED.sub(" ", text or ""))
    foreign = sum(word in _FOREIGN or not (word.isascii() or len(word) < 3) for word in tokens)
    is_accented = any(not word.isascii() and word.isalpha() and word.islower() for word in (text or "").split())
    return foreign + is_accented <= sum(word in _ENGLISH for word in tokens)
