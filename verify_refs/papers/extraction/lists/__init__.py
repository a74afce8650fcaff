"""Finds the reference lists of a document, and splits them into entries."""

from collections.abc import Iterator

from verify_refs.documents import Document
from verify_refs.papers.extraction.lists.items import Item

__all__ = ["Item", "items_in"]


def items_in(document: Document, body: str, *, may_be_bare: bool) -> Iterator[Item]:
    """`body` is the document's, with what can hold no list blanked. A bare reference is all that its file holds."""
    if document.format == "pdf":
        from verify_refs.papers.extraction.lists.printed import printed_items

        return printed_items(document, body)
    from verify_refs.papers.extraction.lists.typed import typed_items

    return typed_items(document, body, may_be_bare=may_be_bare)
