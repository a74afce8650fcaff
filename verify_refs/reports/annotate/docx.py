"""Word comments. Only the parts that gain one are written anew; the rest of the archive is copied as it is."""

import copy
import io
import posixpath
import re
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise

from lxml import etree

from verify_refs.core.errors import UnreadableError
from verify_refs.documents.archive import DAMAGED, Archive, Element, attribute, name_of
from verify_refs.documents.docx.package import Package, Part, relationships_name
from verify_refs.documents.docx.reader import Reader
from verify_refs.documents.flow import whole_number
from verify_refs.reports import wording
from verify_refs.reports.annotate.docx_earlier import remove_ours
from verify_refs.reports.annotate.remarks import AUTHOR, Remark

_CONTENT_TYPES = "[Content_Types].xml"
_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"
_NOT_IN_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")


def with_comments(data: bytes, remarks: Sequence[Remark], date: str) -> bytes:
    package = Package(Archive(data))
    changed: dict[str, Element] = {}
    comments = _comments_part(package, changed)
    changed |= remove_ours(package, comments)
    reader = Reader(package)
    reader.read()
    main, w = package.main, _namespace(package.main.root)
    texts = [(start, text) for start, text in reader.texts if text.text and text.tag == f"{w}t"]
    texts = list(_cut(texts, sorted({offset for remark in remarks[1:] for offset in (remark.start, remark.end)})))
    starts = [start for start, _ in texts]
    marks = {_note_key(mark): mark for mark in main.root.iter(f"{w}footnoteReference", f"{w}endnoteReference")}
    numbers = count(_first_free_number(package, comments))
    for remark in remarks if texts else ():
        first = min(bisect_left(starts, remark.start), len(texts) - 1)
        covered = [text for _, text in texts[first : max(bisect_left(starts, remark.end), first + 1)]]
        # LibreOffice shuffles the notes of a file that has a comment inside one, so it goes on the note's mark.
        if (note := next(covered[0].iterancestors(f"{w}footnote", f"{w}endnote"), None)) is not None:
            remark = _naming_its_words(remark, name_of(note), covered)
            covered = [marks.get(_note_key(note), covered[0])]
        number = str(next(numbers))
        _anchor(covered, number, w)
        _add_comment(comments.root, remark, number, date)
    changed |= {main.name: main.root, relationships_name(main.name): _related_to(comments, main, package.archive)}
    return _archive_with(package.archive, changed | {comments.name: comments.root})


def _first_free_number(package: Package, comments: Part) -> int:
    """Above the notes' too: LibreOffice 7.4 sorts comments' ids in with theirs, and then shows the wrong notes."""
    parts = filter(None, (comments, *package.notes.values()))
    return max((whole_number(attribute(one, "id"), 0) for part in parts for one in part.root), default=-1) + 1


def _note_key(note_or_mark: Element) -> tuple[str, str | None]:
    return name_of(note_or_mark).removesuffix("Reference"), attribute(note_or_mark, "id")


def _naming_its_words(remark: Remark, sort: str, covered: list[Element]) -> Remark:
    if not remark.status:
        return remark
    title, *rest = remark.paragraphs
    words = wording.one_line("".join(text.text or "" for text in covered))
    return replace(remark, paragraphs=[title, f"In this {sort}: {words}", *rest])


def _namespace(element: Element) -> str:
    return f"{{{etree.QName(element).namespace}}}"


def _comments_part(package: Package, changed: dict[str, Element]) -> Part:
    """The document's comments, made and registered if it has none yet. What must be written goes into `changed`."""
    main = package.main
    if part := package.related(main.name, "comments"):
        return part
    types = package.archive.tree(_CONTENT_TYPES)
    if types is None:
        raise UnreadableError(DAMAGED)
    name = posixpath.join(posixpath.dirname(main.name), "comments.xml")
    if not any(entry.get("PartName") == f"/{name}" for entry in types):
        etree.SubElement(types, f"{_namespace(types)}Override", PartName=f"/{name}", ContentType=_COMMENTS_TYPE)
    changed[_CONTENT_TYPES] = types
    w = _namespace(main.root)
    return Part(name, etree.Element(f"{w}comments", nsmap={"w": w[1:-1]}), {})


def _related_to(comments: Part, part: Part, archive: Archive) -> Element:
    """The part's relationships, with one to the comments."""
    relationships = archive.tree(relationships_name(part.name))
    if relationships is None:
        relationships = etree.Element(f"{{{_RELATIONSHIPS}}}Relationships", nsmap={None: _RELATIONSHIPS})
    if not any(one.get("Type", "").endswith("/comments") for one in relationships):
        strict = "purl.oclc.org" in _namespace(part.root)
        family = "purl.oclc.org/ooxml/officeDocument" if strict else "schemas.openxmlformats.org/officeDocument/2006"
        target = posixpath.relpath(f"/{comments.name}", f"/{posixpath.dirname(part.name)}")
        link = {"Id": "rIdComments", "Type": f"http://{family}/relationships/comments", "Target": target}
        etree.SubElement(relationships, f"{{{_RELATIONSHIPS}}}Relationship", link)
    return relationships


def _cut(texts: list[tuple[int, Element]], offsets: list[int]) -> Iterator[tuple[int, Element]]:
    """The same texts, each cut in two wherever a comment starts or ends inside it."""
    for start, element in texts:
        whole = element.text or ""
        inside = offsets[bisect_right(offsets, start) : bisect_left(offsets, start + len(whole))]
        for position, (begin, end) in enumerate(pairwise([start, *inside, start + len(whole)])):
            if position:
                element.addnext(element := element.makeelement(element.tag))
            if inside:
                element.text = whole[begin - start : end - start]
                element.set(_KEEP_SPACES, "preserve")
            yield begin, element


def _start_run_at(element: Element) -> Element:
    """The run that starts with this element, split off from what stood before it, with the same formatting."""
    run, before = element.getparent(), element.getprevious()
    assert run is not None
    if before is None or name_of(before) == "rPr":
        return run
    rest = run.makeelement(run.tag, dict(run.items()))
    rest.extend(map(copy.deepcopy, run.iterchildren("{*}rPr")))
    rest.extend([element, *element.itersiblings()])
    run.addnext(rest)
    return rest


def _anchor(covered: list[Element], number: str, w: str) -> None:
    first = covered[0]
    root = first.getroottree().getroot()
    last = next(text for text in reversed(covered) if _story(text, root) is _story(first, root))
    # Word allows no comment inside a text box, so it goes on the box.
    if next(first.iterancestors(f"{w}txbxContent"), None) is not None:
        opening = closing = list(first.iterancestors(f"{w}r"))[-1]
    else:
        if (following := last.getnext()) is not None:
            _start_run_at(following)
        opening = _start_run_at(first)
        closing = next(last.iterancestors())
    identity = {f"{w}id": number}
    opening.addprevious(root.makeelement(f"{w}commentRangeStart", identity))
    closing.addnext(reference := root.makeelement(f"{w}r"))
    closing.addnext(root.makeelement(f"{w}commentRangeEnd", identity))
    etree.SubElement(reference, f"{w}commentReference", identity)


def _story(text: Element, root: Element) -> Element:
    """The body, note or text box that a text is in. A comment can't reach from one into another."""
    return next(text.iterancestors("{*}txbxContent", "{*}footnote", "{*}endnote", "{*}body"), root)


def _add_comment(comments: Element, remark: Remark, number: str, date: str) -> None:
    w = _namespace(comments)
    details = {"id": number, "author": AUTHOR, "initials": "VR", "date": date}
    comment = etree.SubElement(comments, f"{w}comment", {w + name: value for name, value in details.items() if value})
    for position, text in enumerate(remark.paragraphs):
        run = etree.SubElement(etree.SubElement(comment, f"{w}p"), f"{w}r")
        if remark.status and position == 0:
            etree.SubElement(etree.SubElement(run, f"{w}rPr"), f"{w}b")
        etree.SubElement(run, f"{w}t").text = _NOT_IN_XML.sub("\ufffd", text)


def _archive_with(archive: Archive, changed: dict[str, Element]) -> bytes:
    with zipfile.ZipFile(result := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target:
        for name in {**archive.entries, **changed}:
            if name in changed:
                target.writestr(name, etree.tostring(changed[name], encoding="UTF-8", standalone=True))
            else:
                target.writestr(name, archive.read(name))
    return result.getvalue()
