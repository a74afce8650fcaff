"""What the plan knows of a source: the questions that it answers."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from typing import Literal
from urllib.parse import quote

from msgspec import Struct

from verify_refs.core import limits
from verify_refs.lookup import DAY, Lookup
from verify_refs.net import Service
from verify_refs.papers.compare import titles
from verify_refs.papers.work import Work

Identifier = Literal["doi", "arxiv", "pmid", "pmcid"]
Subject = Identifier | Literal["isbn", "title", "wording", "place"]  # "wording": the title just as cited, by any author
# The service that has the last word on whether an identifier exists.
REGISTRIES = {"doi": "doi", "arxiv": "arxiv", "pmid": "pubmed", "pmcid": "pubmed"}

_SEARCHABLE = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
# Lucene's standard analyzer keeps "2.5", "10,000", "u.s", "x:y" and "a_b" whole, so a space in one finds nothing.
_INDEXED_WORD = re.compile(r"\w+(?:(?<=\d)[.,](?=\d)\w+|(?<=[^\W\d])[.:'](?=[^\W\d])\w+)*")
_LONGEST_PHRASE = 80  # OpenAlex refuses more than three longer ones
_BATCH_BYTES = 3000


class Records(Struct, frozen=True, omit_defaults=True):
    works: tuple[Work, ...] = ()
    complete: bool = True  # False where a work that is missing here may still be at the source
    registered: bool = False  # the identifier exists, though no record of it may be had


class Route(Struct, frozen=True):
    """One sort of question. A key holds all that is sent, and names the answer in the cache."""

    name: str
    service: Service
    subject: Subject
    fetch: Callable[[Lookup, Sequence[str]], Sequence[Records]]  # one answer for each key, in order
    batch: int = 1
    hits_last: float = DAY

    def lifetime(self, answer: Records) -> float:
        return self.hits_last if answer.works else DAY

    def batches(self, keys: Sequence[str]) -> Iterator[list[str]]:
        batch: list[str] = []
        size = 0
        for key in keys:
            length = len(quote(key))
            if batch and (len(batch) == self.batch or size + length > _BATCH_BYTES):
                yield batch
                batch, size = [], 0
            batch.append(key)
            size += length
        if batch:
            yield batch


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


def by_identifier(identifier: Identifier, keys: Sequence[str], works: Sequence[Work]) -> list[Records]:
    return [Records(tuple(work for work in works if getattr(work, identifier) == key)) for key in keys]


def by_phrase(keys: Sequence[str], works: Sequence[Work], *, complete: bool) -> list[Records]:
    """Share out the one list that a search for several titles gives."""
    phrases = (key.partition("|")[0] for key in keys)
    return [
        Records(tuple(work for work in works if titles.answers_search(text, work.title)), complete) for text in phrases
    ]


def any_of(keys: Sequence[str], title_field: str, author_field: str) -> str:
    """A search for several titles. A key is a phrase, followed by "|" and a surname where it is too common alone."""
    parted = (key.partition("|") for key in keys)
    return " OR ".join(
        f'({title_field}:"{text}" AND {author_field}:"{surname}")' if surname else f'{title_field}:"{text}"'
        for text, _, surname in parted
    )
