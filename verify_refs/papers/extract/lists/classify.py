"""Decides whether typed paragraphs are references. Most files hold none, and must stay quiet."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from verify_refs.papers.extract import identifiers, patterns
from verify_refs.papers.extract.lists.items import LIKELY, Item
from verify_refs.papers.extract.prose.quoted_titles import quoted_references
from verify_refs.papers.extract.strings import chat_formats
from verify_refs.papers.names import GROUP

_DATED_OR_IDENTIFIED = re.compile(r"[ (.,](?:1[6-9]|20)\d\d[a-z]?\b(?!-\d\d-)|10\.\d{4}|[Xx]iv|PMID|ISBN")
_CODE = re.compile(r"==|[{}] ?$|^[$#</;%]|\b[a-z]\w* install\b|^[a-z]\w* (?:add|i) |^\W*Copyright\b")
_AUTHOR_TITLE_SOURCE = re.compile(r"[A-Z][^.,:`/]{1,60}[.,] [A-Z“\"][^`/]{12,250}?[.,?][”\"]? [A-Z\da]")
_ISSUER = re.compile(r"(?:(?:[A-Z][\w.’'-]*|of|for|and|on|the|&),? ){2,12}\(")
_QUOTED_TITLE = re.compile(r'[“"][A-Z][^“”"]{15,250}[”"]')
# These limits are judgements, not measurements.
_ENTRIES_TO_A_REFERENCE = 8  # a headed list is of papers if one entry in so many is plainly a reference
_LONGEST_BARE = 1000  # characters; a longer paragraph is prose, unless a list of authors makes it long
_COMMAS_OF_MANY_AUTHORS = 40


def is_scholarly(items: Sequence[Item]) -> bool:
    """Tells whether a list is of papers. A README's "References" are often only links to other projects."""
    cited = [item for item in items if _has_author_and_more(item) or is_plainly_cited(item)]
    return bool(cited) and len(cited) * _ENTRIES_TO_A_REFERENCE >= len(items)


def _has_author_and_more(item: Item) -> bool:
    if patterns.is_legal(item.text):
        return False
    opens = _AUTHOR_TITLE_SOURCE.match(item.text) or patterns.opens_a_reference(item.text)
    return bool(patterns.DATED_GROUP.match(item.text) or (opens and item.weight >= LIKELY))


def is_bare(item: Item) -> bool:
    """Tells whether the one paragraph of a file is a reference, rather than prose that may hold some."""
    text = item.text
    opens = patterns.opens_a_reference(text)
    quoted = next(quoted_references(text), None)
    if quoted and not opens and re.search(r"\b[a-z]{4}", text[: quoted.start]):
        return False
    is_long = len(text) > _LONGEST_BARE and text.count(",") < _COMMAS_OF_MANY_AUTHORS
    if is_long or patterns.is_legal(text) or len(re.findall(r"[^\W\d_]+", text)) < 3:
        return item.is_surely_a_reference
    if chat_formats.by_fields(item.lines):
        return True
    is_sentence = not opens and (patterns.reads_as_prose(text) or patterns.TITLED.search(text))
    has_several_dois = not opens and len(set(map(identifiers.doi_in, text.split())) - {None}) > 1
    if is_sentence or has_several_dois or patterns.is_narrative(text) or _CODE.search(text):
        return False
    stops = len(re.findall(r"[.,:;?)”\"] | \.", text))
    if item.weight >= LIKELY:
        return stops > 0
    return stops > 1 and (item.weight > 0 or bool(patterns.DATED_GROUP.match(text)))


def unheaded_references(items: Sequence[Item]) -> Iterator[Item]:
    """Yields what is surely a reference, and the other entries of a list that is mostly references."""
    for is_marked, run in groupby(items, key=lambda item: item.is_marked):
        neighbours = list(run)
        sure = [is_plainly_cited(item) for item in neighbours]
        is_a_list = is_marked and sum(sure) * 2 >= len(sure)
        for place, item in enumerate(neighbours):
            is_beside = any(sure[max(place - 1, 0) : place + 2])
            belongs = (is_beside and _is_like_its_neighbour(item)) or (is_a_list and _is_an_entry(item))
            if sure[place] or (belongs and not _is_for_lawyers(item)):
                item.is_listed = False
                yield item


def _is_like_its_neighbour(item: Item) -> bool:
    opens = item.is_marked or patterns.opens_a_reference(item.text) or patterns.DATED_GROUP.match(item.text)
    return bool(opens) and item.weight >= LIKELY


def _is_an_entry(item: Item) -> bool:
    if item.label and not item.in_note:
        return True
    return bool(_QUOTED_TITLE.search(item.text) and patterns.YEAR.search(item.text))


def is_plainly_cited(item: Item) -> bool:
    if len(item.lines) > 1 and chat_formats.by_fields(item.lines):
        return True
    # The first test is the quickest, and spares a long changelog the others.
    if not any(_DATED_OR_IDENTIFIED.search(line) for line in item.lines[:40]) or _is_for_lawyers(item):
        return False
    if patterns.is_narrative(item.text) or any(found.has_linking_words for found in quoted_references(item.text)):
        return False  # a sentence, from which the reference is taken on its own
    if item.is_surely_a_reference or Item(0, 0, chat_formats.without_remarks(item.lines)).is_surely_a_reference:
        return True
    is_issued = GROUP.search(item.text.partition("(")[0]) and not patterns.reads_as_prose(item.text)
    is_dated = patterns.DATED_AUTHORS.match(item.text) and (
        patterns.NAMES.match(item.text) or (is_issued and _ISSUER.match(item.text))
    )
    return bool(is_dated or chat_formats.title_first(item.lines))


def _is_for_lawyers(item: Item) -> bool:
    """Tells whether it is in a legal form.

    The kind for cases reads the Bluebook's forms, and hands over the law reviews among them.
    """
    return patterns.is_legal(item.text) or bool(patterns.BLUEBOOK.search(item.text))
