"""Forms of a string in which spellings of one thing are equal."""

import re
import unicodedata
from functools import lru_cache

# Letters that Unicode doesn't decompose into a base letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "ħ": "h", "’": "'", "‘": "'"}
)
_ACCENTS = re.compile("[\u0300-\u036f\u00ad\u200b-\u200d\u2060\ufeff]")
_SEPARATORS = re.compile(r"[-_.]+")
_USER_INFO = re.compile(r"(?<=://)[^/]*@")
_WORD = re.compile(r"[^\W_]+")
_MARKS_TO_SPACES = bytes(code if _WORD.match(chr(code)) else ord(" ") for code in range(256))


def squeeze(text: str) -> str:
    """Return the text with each run of white space as one space."""
    return " ".join(text.split())


def fold(text: str) -> str:
    """Return the text in lower case, with no accents, ligatures or invisible characters."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_PLAIN_LETTERS)


def words(text: str) -> list[str]:
    """The folded runs of letters and digits."""
    if text.isascii():  # several times as quick
        return text.encode().translate(_MARKS_TO_SPACES).decode().lower().split()
    return _WORD.findall(fold(text))


@lru_cache(maxsize=4096)
def squash(text: str) -> str:
    """Return the folded letters and digits alone, so that "F. Supp. 2d" and "F.Supp.2d" are equal."""
    return "".join(words(text))


def hyphenated(name: str) -> str:
    """Return a name in lower case, with each run of dots, hyphens and underscores as one hyphen, as in PEP 503."""
    return _SEPARATORS.sub("-", name).lower()


def word_set(table: str) -> frozenset[str]:
    """Return the words of a short table that is written out in the source."""
    return frozenset(table.split())


def without_credentials(url: str) -> str:
    """Return a URL without its user name and password, so that it can be shown or stored."""
    return _USER_INFO.sub("", url, count=1)
