"""All that is taken from pdfium about each page, and where each line then stands in the document's text."""

import ctypes
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import pypdfium2 as pdfium
from msgspec.structs import replace
from pypdfium2 import raw

from verify_refs.documents.bounds import check_length
from verify_refs.documents.pdf.columns import in_reading_order
from verify_refs.documents.pdf.printed import PrintedLine, View, Word, printed_lines, upright_text
from verify_refs.documents.scans import Scan

_FEW_WORDS = 60  # a stamp, a head and a page number may be all the text that a scanned page has
_SCAN_SHARE = 0.3  # of the page's area
_WHOLE_PAGE = 0.9
_SAMPLES = 8  # of a page's characters, and of the last things drawn on it, among which a filing stamp may be
_UNTOLD_CONFIDENCE = 60  # a text layer doesn't say how sure it is, so each word is doubtful, and none illegible
_OUTLINED_LETTERS = 300  # shapes on a page whose text was turned into drawings


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Placed(NamedTuple):
    """A line, and the span of the document's text that it became."""

    start: int
    end: int
    text: str
    line: PrintedLine

    def words(self) -> Iterator[tuple[int, int, Word]]:
        start = self.start
        for word in self.line.words:
            yield start, start + len(word.text), word
            start += len(word.text) + 1


@dataclass
class Page:
    number: int
    start: int
    lines: list[Placed] = field(default_factory=list)
    links: list[tuple[Box, str]] = field(default_factory=list)
    state: Literal["text", "picture", "damaged"] = "text"
    rotation: int = 0  # in degrees: the turn at which its text stands upright, and its lines were measured
    is_scanned: bool = False  # text recognition has been tried on it
    has_text_layer: bool = False  # another program's text recognition was, and this is its text
    slope: float = 0  # of its lines in the scan; they are measured as if it were straight
    failure: str | None = None  # what text recognition could not read, as in `Scan`

    def place(self, lines: Iterable[PrintedLine]) -> None:
        start = self.start
        for line in lines:
            text = line.text
            self.lines.append(Placed(start, start + len(text), text, line))
            start += len(text) + 1

    def place_scan(self, scan: Scan) -> None:
        from verify_refs.documents.scans.hocr import scanned_lines

        lines, self.slope, is_whole = scanned_lines(scan)
        self.place(lines)
        self.is_scanned, self.failure = True, scan.failure
        if not is_whole:
            self.failure = "parts that could not be made out, such as handwriting or a poor print. Check those by hand."

    @property
    def end(self) -> int:
        return self.lines[-1].end + 1 if self.lines else self.start

    def askew(self, x: float, y: float) -> tuple[float, float]:
        """Return where a point of the straightened page is in the scan."""
        return x - self.slope * y, y + self.slope * x


def read_pages(pdf: pdfium.PdfDocument, scans: Mapping[int, Scan]) -> list[Page]:
    """Read a PDF's pages. The document's text is their lines, each with a line end."""
    pages: list[Page] = []
    end = 0
    for index in range(len(pdf)):
        pages.append(page := Page(index + 1, end))
        try:
            _fill(page, pdf, scans.get(page.number))
        except pdfium.PdfiumError:
            page.state = "damaged"
        end = page.end
        check_length(end)
    return pages


def _fill(page: Page, pdf: pdfium.PdfDocument, scan: Scan | None) -> None:
    source = pdf[page.number - 1]
    try:
        if scan:
            page.rotation = (source.get_rotation() + scan.turn) % 360
            page.place_scan(scan)
            return
        with upright_text(source) as text_page:
            page.rotation = source.get_rotation()
            view = View(source, page.rotation)
            lines = printed_lines(text_page, view)
            page.is_scanned = page.has_text_layer = _has_text_layer(source, text_page)
        if page.has_text_layer:
            lines = _as_recognised(lines)
        page.place(in_reading_order(lines))
        page.links = list(_links(pdf, source, view))
        if sum(len(placed.line.words) for placed in page.lines) < _FEW_WORDS and _is_picture(source):
            page.state = "picture"
    finally:
        source.close()


def _has_text_layer(page: pdfium.PdfPage, text_page: pdfium.PdfTextPage) -> bool:
    """Tell whether the page shows a picture in place of its text, which is invisible or lies under it."""
    count = text_page.count_chars()
    if not count:
        return False
    sampled = (raw.FPDFText_GetTextObject(text_page, count * place // _SAMPLES) for place in range(_SAMPLES))
    modes = [raw.FPDFTextObj_GetTextRenderMode(drawn) for drawn in sampled if drawn]
    if 2 * modes.count(raw.FPDF_TEXTRENDERMODE_INVISIBLE) > len(modes):
        return _is_picture(page)
    objects = raw.FPDFPage_CountObjects(page)
    topmost = (raw.FPDFPage_GetObject(page, place) for place in range(max(objects - _SAMPLES, objects // 2), objects))
    width, height = page.get_size()
    return any(_picture_area(drawn) > _WHOLE_PAGE * width * height for drawn in topmost)


def _picture_area(drawn: raw.FPDF_PAGEOBJECT) -> float:
    if raw.FPDFPageObj_GetType(drawn) != raw.FPDF_PAGEOBJ_IMAGE:
        return 0
    left, bottom, right, top = bounds = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(drawn, *bounds)
    return (right.value - left.value) * (top.value - bottom.value)


def _as_recognised(lines: list[PrintedLine]) -> list[PrintedLine]:
    from verify_refs.documents.scans.mending import mended

    return mended([line.part([replace(word, confidence=_UNTOLD_CONFIDENCE) for word in line.words]) for line in lines])


def _links(pdf: pdfium.PdfDocument, page: pdfium.PdfPage, view: View) -> Iterator[tuple[Box, str]]:
    position, link, rect = ctypes.c_int(0), raw.FPDF_LINK(), raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page, position, ctypes.byref(link)):
        action = raw.FPDFLink_GetAction(link)
        if action and raw.FPDFAction_GetType(action) == raw.PDFACTION_URI and raw.FPDFLink_GetAnnotRect(link, rect):
            address = ctypes.create_string_buffer(raw.FPDFAction_GetURIPath(pdf, action, None, 0))
            raw.FPDFAction_GetURIPath(pdf, action, address, len(address))
            across, down = zip(view.shown(rect.left, rect.top), view.shown(rect.right, rect.bottom), strict=True)
            yield Box(min(across), min(down), max(across), max(down)), address.value.decode(errors="replace").strip()


def _is_picture(page: pdfium.PdfPage) -> bool:
    width, height = page.get_size()
    covered = shapes = 0
    for drawn in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]):
        if drawn.type == raw.FPDF_PAGEOBJ_PATH:
            shapes += 1
        elif drawn.level:  # its bounds are in its container's own scale, so they tell nothing
            return True
        else:
            left, bottom, right, top = drawn.get_bounds()
            covered += (right - left) * (top - bottom)
        if shapes > _OUTLINED_LETTERS or covered > _SCAN_SHARE * width * height:
            return True
    return False
