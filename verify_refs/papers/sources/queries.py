"""What the sources share: the shape of an answer, the wording of a search, and sharing out its results."""

import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from msgspec import Struct

from verify_refs.core import limits
from verify_refs.lookup import Lookup, whole_page
from verify_refs.papers.compare import titles
from verify_refs.papers.work import Identifier, Work

# "wording" is the title just as cited, by any author. "version" is an arXiv identifier with its version.
Subject = Identifier | Literal["isbn", "title", "wording", "place", "version"]

# One famous paper is the control of most services.
KNOWN_DOI = "10.1109/cvpr.2016.90"
KNOWN_ARXIV = "1512.03385"
KNOWN_PHRASE = "deep residual learning for image recognition|he"

_SEARCHABLE = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
# Lucene's standard analyzer keeps "2.5", "10,000", "u.s", "x:y" and "a_b" whole, so a space in one finds nothing.
_INDEXED_WORD = re.compile(r"\w+(?:(?<=\d)[.,](?=\d)\w+|(?<=[^\W\d])[.:'](?=[^\W\d])\w+)*")
_LONGEST_PHRASE = 80  # OpenAlex refuses more than three longer ones


class Records(Struct, frozen=True, omit_defaults=True):
    """What a source holds under one key."""

    works: tuple[Work, ...] = ()
    complete: bool = True  # False where a work that is missing here may still be at the source
    registered: bool = False  # the identifier exists, though no record of it may be had

    def __bool__(self) -> bool:
        return bool(self.works) or self.registered


Answers = Iterable[tuple[str, Records]]
Fetch = Callable[[Lookup, Sequence[str]], Answers]


def with_control(fetch: Fetch, control: str) -> Fetch:
    """Adds the control to every batch, so that believing a miss costs no request of its own."""
    return lambda lookup, keys: fetch(lookup, list(dict.fromkeys([*keys, control])))


def contact(lookup: Lookup, parameter: str = "mailto") -> dict[str, str]:
    return {parameter: lookup.settings.mailto} if lookup.settings.mailto else {}


def searchable(text: str, length: int = limits.FIELD_CHARACTERS) -> str:
    """The leading words in lower case, free of all that any service takes for query syntax."""
    words = " ".join(_SEARCHABLE.findall(text[: 4 * length].lower().replace("’", "'")))
    return words if len(words) <= length else words[: length + 1].rpartition(" ")[0]


def phrase(title: str) -> str:
    return searchable(title, _LONGEST_PHRASE)


def indexed_phrase(title: str) -> str:
    """The leading words, parted as DataCite's index parts them. They are safe only between quotation marks."""
    return textwrap.shorten(" ".join(_indexed_words(title)), _LONGEST_PHRASE, placeholder="", break_on_hyphens=False)


def plain_words(title: str) -> str:
    """`searchable`, less the words that an index may or may not have split."""
    return searchable(" ".join(word for word in _indexed_words(title) if _SEARCHABLE.fullmatch(word)))


def _indexed_words(title: str) -> list[str]:
    return _INDEXED_WORD.findall(title[: 4 * limits.FIELD_CHARACTERS].lower().replace("’", "'"))


def by_identifier(identifier: Identifier, keys: Sequence[str], works: Sequence[Work]) -> Answers:
    return [(key, Records(tuple(work for work in works if getattr(work, identifier) == key))) for key in keys]


def by_phrase(keys: Sequence[str], found: Records) -> Answers:
    """Shares out the one list that a search for several titles gives."""
    for key in keys:
        text = key.partition("|")[0]
        works = tuple(work for work in found.works if titles.answers_search(text, work.title))
        yield key, Records(works, found.complete)


def page_of(works: Sequence[Work], stated: int | None, page_size: int) -> Records:
    """The first page of a list of `stated` works. A page that falls short of its own count raises ValueError."""
    return Records(tuple(whole_page(works, stated, page_size)), (stated or 0) <= len(works))


def any_of(keys: Sequence[str], title_field: str, author_field: str) -> str:
    """A search for several titles. A key is a phrase, followed by "|" and a surname where it is too common alone."""
    parted = (key.partition("|") for key in keys)
    return " OR ".join(
        f'({title_field}:"{text}" AND {author_field}:"{surname}")' if surname else f'{title_field}:"{text}"'
        for text, _, surname in parted
    )
