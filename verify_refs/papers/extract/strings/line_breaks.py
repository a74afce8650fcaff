"""Puts a reference that was printed on several lines back on one."""

import re
import unicodedata

from verify_refs.papers.extract.strings.features import lexicon
from verify_refs.text.normalise import fold

_CHARACTERS = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "‐": "-", "‑": "-"}
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff", "")
)
# TeX's older fonts print an accent as a character of its own, before its letter.
_COMBINING = dict(zip("¨´ˆ˜ˇ˘˚˝¯˙", "\u0308\u0301\u0302\u0303\u030c\u0306\u030a\u030b\u0304\u0307", strict=True))
_LOOSE_ACCENT = re.compile(f"([{''.join(_COMBINING)}])\\s?([aceginorsuyzACEINOSUZı])")
_STRAY_ACCENTS = str.maketrans("", "", "¨´ˆˇ˘˝¯˙¸˛")
_BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]+)-$")
_OPEN_ADDRESS = re.compile(r"(?:https?:|www\.|doi\.org|(?<![\d.])10\.\d{4,9}(?:/|$)|(?i:doi:?)10\.)\S*$|^10\.$")
_NO_PART_OF_AN_ADDRESS = re.compile(
    r"(?i)https?:|doi\b|[(\[]|(?:pmid|pmcid|pubmed|arxiv|url|issn|isbn|epub|accessed|retrieved|last|and|in|pp)\b[^/]*$"
    r"|(?:19|20)\d\d[a-z]?[.,]?$"
)
_SPACED_ADDRESS = re.compile(r"(?<=\b10\.) (?=\d{4,5}/)|(?<=\b10\.\d{4}/) |(?<=doi\.org/) |(?<=http) (?=://)")
# A DOI has a digit after its slash, and doesn't end in a hyphen.
_SPLIT_DOI = re.compile(r"(\b10\.\d{4,9}/(?:[A-Za-z.]{1,40}\.|\S{1,80}[-_/])) (?=[a-z.]{0,30}\d)")


def unwrapped(text: str) -> str:
    text = text.translate(_CHARACTERS).replace("\u00ad\n", "-\n").replace("\u00ad", "")
    if not text.isascii():
        text = _LOOSE_ACCENT.sub(lambda match: match[2].replace("ı", "i") + _COMBINING[match[1]], text)
        text = unicodedata.normalize("NFC", text).translate(_STRAY_ACCENTS)
    words: list[str] = []
    for line in text.split("\n"):
        if following := line.split():
            if words and (joined := _joined(words[-1], following)):
                words[-1] = joined
                del following[0]
            words += following
    return _SPLIT_DOI.sub(r"\1", _SPACED_ADDRESS.sub("", " ".join(words)))


def _joined(last: str, following: list[str]) -> str | None:
    """Returns the one word that ends a line and starts the next, if they are one."""
    first = following[0]
    head, tail = _BROKEN_WORD.search(last[-40:]), re.match(r"[^\W\d_]+", first)
    if _OPEN_ADDRESS.search(last[-400:]):
        if head and tail and len(head[1] + tail[0]) > 5 and head[1] + tail[0] in lexicon():
            return last[:-1] + first  # typesetters hyphenate even "10.1126/sci-ence"
        return last + first if _continues_address(last, following) else None
    if re.search(r"\d[–-]$|\w[/–—]$|arXiv:\d{4}\.$", last[-12:]):
        return last + first
    if not last.endswith("-") or len(last) == 1 or first in ("and", "or", "to", "und"):
        return None
    return last[:-1] + first if head and tail and _is_one_word(head[1], tail[0]) else last + first


def _continues_address(last: str, following: list[str]) -> bool:
    first = following[0]
    if last.endswith(("-", "_", "=", "(", "://", "doi.org/", "http:", "https:")) or re.search(r"10\.\d+/$", last[-14:]):
        return True
    if last.endswith((",", ";")) or (_NO_PART_OF_AN_ADDRESS.match(first) and not re.match(r"\(\d+\)\S", first)):
        # A year after a full stop may still be the rest of "10.1109/CVPR.2016.90", but then more follows it.
        return False
    is_a_word = first.rstrip(".,:").isalpha()
    return not is_a_word or (len(following) == 1 and (first[0].islower() or not last.endswith(".")))


def _is_one_word(head: str, tail: str) -> bool:
    if tail[0].isupper() != (head.isupper() and len(head) > 1):
        return False
    known = lexicon()
    if fold(head + tail) in known:
        return True
    return not (len(head) > 2 and len(tail) > 3 and fold(head) in known and "t" in known.get(fold(tail), ""))
