"""Finds the reference lists of a document, and splits them into entries."""

from collections.abc import Iterator
from itertools import pairwise

from verify_refs.documents import Document
from verify_refs.papers.extract import patterns
from verify_refs.papers.extract.lists.items import Item, each_work
from verify_refs.papers.extract.prose.quoted_titles import quoted_references
from verify_refs.text.normalise import squeeze

__all__ = ["Item", "items_in"]


def items_in(document: Document, body: str, *, may_be_bare: bool) -> list[Item]:
    """Finds the entries.

    `body` is the document's, with what can hold no list blanked. A bare reference is all that its file holds.
    """
    items = list(_in_lists(document, body, may_be_bare=may_be_bare))
    if patterns.BRIEF.search(body):
        return items
    if document.notes or "[^" in body:
        from verify_refs.papers.extract.lists.notes import with_notes

        items = with_notes(document, body, items)
    if document.format == "pdf":
        return items
    return sorted([*items, *_in_sentences(body, items)], key=lambda item: item.start)


def _in_sentences(body: str, items: list[Item]) -> Iterator[Item]:
    spans = [(0, 0), *((item.start, item.end) for item in items), (len(body), len(body))]
    for (_, start), (end, _) in pairwise(spans):
        for found in quoted_references(body[start:end]):
            yield Item(start + found.start, start + found.end, [squeeze(found.text)], is_listed=False)


def _in_lists(document: Document, body: str, *, may_be_bare: bool) -> Iterator[Item]:
    if document.format == "pdf":
        from verify_refs.papers.extract.lists.printed import printed_items

        return (work for item in printed_items(document, body) for work in each_work(item, body))
    from verify_refs.papers.extract.lists.typed import typed_items

    return typed_items(document, body, may_be_bare=may_be_bare)
