"""Whether a title is in English, and whether a reference says that its work is not."""

import re

from verify_refs.papers.claim import PaperClaim
from verify_refs.text.normalise import words

_ENGLISH = frozenset(words("the of and for with in on to from by an is are using via"))
_FOREIGN = frozenset(
    words("der die das und von zur zum im bei ein eine einer des dem fur uber aus le la les du de et pour sur dans une")
    + words("au aux el los las del y en para por con una da dos em na um uma di della delle dei nel il het een och og")
)
_BORROWED = re.compile(r"(?i)\bde novo\b|\bvon neumann\b|\bvan der\b|\bel ni[nñ]o\b|\bla ni[nñ]a\b|\bnaïve\b")
LANGUAGE = (
    "(?:Chinese|Japanese|Korean|Russian|German|French|Spanish|Portuguese|Italian|Dutch|Polish|Czech|Turkish|Persian"
    "|Arabic|Hebrew|Greek|Swedish|Danish|Norwegian|Finnish|Hungarian|Ukrainian|Thai)"
)
# "(in Russian)", or the language alone after the numbers, as in the style of the National Library of Medicine.
_IN_A_LANGUAGE = re.compile(
    rf"[(\[](?:Article )?[Ii]n [A-Z][a-z]+(?:ese|an|ish|ch|ic)\b|(?:[\d)]\. |[(\[]|\b[Ii]n ){LANGUAGE}(?:[.)\]]|$)"
)
_NAMES_OF_ENGLISH = ("en", "american", "british", "usen", "uken")


def is_declared_foreign(paper: PaperClaim) -> bool:
    if paper.language and not paper.language.lower().startswith(_NAMES_OF_ENGLISH):
        return True
    beside_title = (paper.string or "").replace(paper.title or "\0", " ")
    return (paper.title or "").startswith("[") or bool(_IN_A_LANGUAGE.search(beside_title))


def is_english(title: str | None) -> bool:
    tokens = words(_BORROWED.sub(" ", title or ""))
    foreign = sum(word in _FOREIGN or not (word.isascii() or len(word) < 3) for word in tokens)
    is_accented = any(not word.isascii() and word.isalpha() and word.islower() for word in (title or "").split())
    return foreign + is_accented <= sum(word in _ENGLISH for word in tokens)
