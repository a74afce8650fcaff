"""Taking an earlier check's comments out of a Word file. Other people's stay, and so do their replies to ours."""

from collections.abc import Iterator

from verify_refs.documents.archive import Element, attribute, local, name_of
from verify_refs.documents.docx.package import Package, Part
from verify_refs.reports.annotate.remarks import AUTHOR

_ANCHORS = ("{*}commentRangeStart", "{*}commentRangeEnd", "{*}commentReference")


def remove_ours(package: Package, comments: Part) -> dict[str, Element]:
    """Edits the parts in place, and returns by name those that changed besides the comments."""
    ours = [comment for comment in comments.root if attribute(comment, "author") == AUTHOR]
    numbers = {attribute(comment, "id") for comment in ours}
    paragraphs = {attribute(one, "paraId") for comment in ours for one in comment.iter("{*}p")} - {None}
    for comment in ours:
        _remove(comment)
    changed = list(_without_records(package, paragraphs)) if paragraphs else []
    for part in filter(None, (package.main, *package.notes.values())):
        if anchors := [anchor for anchor in part.root.iter(*_ANCHORS) if attribute(anchor, "id") in numbers]:
            changed.append(part)
        for anchor in anchors:
            _remove(anchor)
    return {part.name: part.root for part in changed}


def _remove(element: Element) -> None:
    parent = element.getparent()
    assert parent is not None
    parent.remove(element)
    if name_of(parent) == "r" and all(name_of(rest) == "rPr" for rest in parent):
        _remove(parent)


def _without_records(package: Package, paragraphs: set[str | None]) -> Iterator[Part]:
    """Drop the removed comments' threads and dates. Word keeps those by a paragraph's id or a durable one."""
    gone = set(paragraphs)
    for sort in ("commentsExtended", "commentsIds", "commentsExtensible"):
        if part := package.related(package.main.name, sort):
            for record in list(part.root):
                _forget(record, gone)
            yield part


def _forget(record: Element, gone: set[str | None]) -> None:
    ids = {attribute(record, "paraId"), attribute(record, "durableId")} - {None}
    if not gone.isdisjoint(ids):
        gone |= ids
        _remove(record)
    for name, value in record.items():
        if local(name) == "paraIdParent" and value in gone:
            del record.attrib[name]  # a reply to ours becomes a comment of its own
