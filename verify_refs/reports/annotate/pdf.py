"""Highlights with notes. They are appended to the file, so every byte of the original stays."""

import ctypes
import io
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing

import pypdfium2 as pdfium
from pypdfium2 import raw

from verify_refs.documents.pdf import ASCENT, DESCENT, assemble
from verify_refs.documents.pdf.engine import opened
from verify_refs.documents.pdf.pages import Box, Page, Placed, read_pages
from verify_refs.documents.pdf.printed import View
from verify_refs.documents.scans import Scan
from verify_refs.reports.annotate.remarks import AUTHOR, Remark
from verify_refs.reports.status import Status

_COLOURS = {Status.ERROR: (255, 160, 150), Status.WARNING: (255, 220, 110), Status.OPEN: (175, 205, 255)}
_SUMMARY_COLOUR = (255, 235, 160)
_SUMMARY_ICON = Box(14, 14, 34, 34)


def with_highlights(data: bytes, remarks: Sequence[Remark], scans: Mapping[int, Scan]) -> bytes:
    with opened(data) as pdf:
        pages = read_pages(pdf, scans)
        marked_before = [page.number for page in pages if page.state != "damaged" and _has_ours(pdf, page.number)]
    document = assemble("", pages)
    lines = [(page.number, placed) for page in pages for placed in page.lines]
    by_page: dict[int, list[tuple[Remark, list[Box]]]] = {number: [] for number in marked_before}
    by_page[1] = [(remarks[0], [_SUMMARY_ICON])]
    for remark in remarks[1:]:
        for number, boxes in _boxes(remark, lines, document.body).items():
            by_page.setdefault(number, []).append((remark, boxes))
    # Opened afresh, since pdfium appends every object that it has loaded, changed or not.
    with opened(data) as pdf:
        for number, marks in by_page.items():
            page = pdf[number - 1]
            for place in reversed(_ours(page)):
                raw.FPDFPage_RemoveAnnot(page, place)
            for remark, boxes in marks:
                _add(page, pages[number - 1], remark, boxes)
            page.close()
        # An update can't be appended to a file whose table of objects had to be rebuilt.
        whole = raw.FPDF_DocumentHasValidCrossReferenceTable(pdf) and data.startswith(b"%PDF")
        pdf.save(copy := io.BytesIO(), flags=raw.FPDF_INCREMENTAL if whole else raw.FPDF_NO_INCREMENTAL)
    return copy.getvalue()


def _has_ours(pdf: pdfium.PdfDocument, number: int) -> bool:
    with closing(pdf[number - 1]) as page:
        return bool(_ours(page))


def _ours(page: pdfium.PdfPage) -> list[int]:
    """The places of an earlier check's annotations, and of the pop-up windows that a viewer gave them."""
    places = []
    for place in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, place)
        is_window = raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_POPUP
        parent = raw.FPDFAnnot_GetLinkedAnnot(annotation, b"Parent") if is_window else None
        if _is_ours(parent or annotation):
            places.append(place)
        raw.FPDFPage_CloseAnnot(parent)
        raw.FPDFPage_CloseAnnot(annotation)
    return places


def _is_ours(annotation: raw.FPDF_ANNOTATION) -> bool:
    ours = f"{AUTHOR}\0".encode("utf-16-le")
    author = ctypes.create_string_buffer(len(ours))  # pdfium leaves it empty for a longer name
    raw.FPDFAnnot_GetStringValue(annotation, b"T", ctypes.cast(author, raw.FPDF_WIDESTRING), len(author))
    return author.raw == ours


def _boxes(remark: Remark, lines: Sequence[tuple[int, Placed]], body: str) -> dict[int, list[Box]]:
    """Return by page a box around the remark's words in each line, less line numbers and stamps."""
    boxes: dict[int, list[Box]] = {}
    first = max(bisect_right(lines, remark.start, key=lambda line: line[1].start) - 1, 0)
    last = bisect_right(lines, remark.end, key=lambda line: line[1].start)
    for number, placed in lines[first:last]:
        words = [
            word
            for start, end, word in placed.words()
            if start < remark.end and end > remark.start and body[start] != " "
        ]
        if words:
            line = placed.line
            top, bottom = line.baseline - ASCENT * line.size, line.baseline + DESCENT * line.size
            boxes.setdefault(number, []).append(Box(words[0].left, top, words[-1].right, bottom))
    return boxes


def _corners(box: Box, view: View, as_read: Page) -> Iterator[float]:
    for y in (box.top, box.bottom):
        for x in (box.left, box.right):
            yield from view.own(*as_read.askew(x, y))


def _add(page: pdfium.PdfPage, as_read: Page, remark: Remark, boxes: list[Box]) -> None:
    view = View(page, as_read.rotation)
    quads = [list(_corners(box, view, as_read)) for box in boxes]
    xs, ys = ([number for quad in quads for number in quad[axis::2]] for axis in (0, 1))
    annotation = raw.FPDFPage_CreateAnnot(page, raw.FPDF_ANNOT_HIGHLIGHT if remark.status else raw.FPDF_ANNOT_TEXT)
    raw.FPDFAnnot_SetRect(annotation, raw.FS_RECTF(min(xs), max(ys), max(xs), min(ys)))
    for quad in quads if remark.status else ():
        raw.FPDFAnnot_AppendAttachmentPoints(annotation, raw.FS_QUADPOINTSF(*quad))
    colour = _COLOURS[remark.status] if remark.status else _SUMMARY_COLOUR
    raw.FPDFAnnot_SetColor(annotation, raw.FPDFANNOT_COLORTYPE_Color, *colour, 255)
    raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_PRINT)
    for key, text in ((b"T", AUTHOR), (b"Contents", "\n".join(remark.paragraphs))):
        wide = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le", "replace"))
        raw.FPDFAnnot_SetStringValue(annotation, key, ctypes.cast(wide, raw.FPDF_WIDESTRING))
    raw.FPDFPage_CloseAnnot(annotation)
