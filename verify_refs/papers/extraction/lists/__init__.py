"""Finds the reference lists of a document, and splits them into entries."""

from collections.abc import Iterator

from verify_refs.documents import Document
from verify_refs.papers.extraction import signs
from verify_refs.papers.extraction.lists.items import Item

__all__ = ["Item", "items_in"]


def items_in(document: Document, body: str, *, may_be_bare: bool) -> list[Item]:
    """`body` is the document's, with what can hold no list blanked. A bare reference is all that its file holds."""
    items = list(_in_lists(document, body, may_be_bare=may_be_bare))
    if not (document.notes or "[^" in body) or signs.BRIEF.search(body):
        return items
    from verify_refs.papers.extraction.lists.notes import with_notes

    return with_notes(document, body, items)


def _in_lists(document: Document, body: str, *, may_be_bare: bool) -> Iterator[Item]:
    if document.format == "pdf":
        from verify_refs.papers.extraction.lists.printed import printed_items

        return printed_items(document, body)
    from verify_refs.papers.extraction.lists.typed import typed_items

    return typed_items(document, body, may_be_bare=may_be_bare)
