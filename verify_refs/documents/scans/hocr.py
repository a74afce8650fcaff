"""Tesseract's account of a page, as printed lines like those of a PDF."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from lxml import etree
from msgspec.structs import replace

from verify_refs.documents.pdf.printed import PrintedLine, Word
from verify_refs.documents.scans import Scan
from verify_refs.documents.scans.mending import mended
from verify_refs.documents.scans.tables import by_column

# Confidence runs from 0 to 100. Typed words mostly get over 90, and text that is upside down about 30.
_LEGIBLE = 55  # for the middle word of a page or a line
_LINE_SHARE = 0.9  # of the type size, from the top of a "d" to the foot of a "p"
_SAME_SIZE = 0.1  # Tesseract's measures of one type differ by about this share
_POINTS_PER_INCH = 72
_FEWEST_LINE_NUMBERS = 8  # by judgement: most of the 25 to 28 on pleading paper may be misread
_COLUMN_SLACK = 8  # points
_LINE_NUMBER = re.compile(r"([1-9]\d?)[|\]\[]*")
_FEWEST_WORDS_OF_TEXT = 4  # in a line; fewer may be a signature or a seal
_ILLEGIBLE_LINES = 3  # by judgement: a signature block makes fewer
_BLOT_SHARE = 0.05  # of a page; a seal or a letterhead is smaller


class Row(NamedTuple):
    """A line as Tesseract gives it, in pixels."""

    words: list[Word]
    baseline: float  # at its left end
    slope: float
    height: float


class ScannedLines(NamedTuple):
    lines: list[PrintedLine]  # as they would stand on a page that was scanned straight
    slope: float  # of the lines in the picture
    is_whole: bool  # no part of the page's text is illegible


def rows_of(hocr: bytes) -> list[Row]:
    rows = []
    for line in _find(hocr, ".//{*}p/{*}span"):
        words = [_word(word) for word in line if (word.text or "").strip()]
        if words:
            measures = _measures(line)
            slope, rise = measures.get("baseline", (0, 0))
            _, top, _, bottom = measures["bbox"]
            if "textangle" in measures:  # it runs up or down the page, so this is the wrong way to hold it
                words = [replace(word, confidence=0) for word in words]
            rows.append(Row(words, bottom + rise, slope, measures.get("x_size", [bottom - top])[0]))
    return rows


def is_legible(words: Sequence[Word]) -> bool:
    return bool(words) and median(word.confidence for word in words) >= _LEGIBLE


def scanned_lines(scan: Scan) -> ScannedLines:
    rows = rows_of(scan.hocr)
    if not rows:
        return ScannedLines([], 0, is_whole=True)
    slope = median(row.slope for row in rows for _ in row.words)
    usual = median(row.height for row in rows for _ in row.words)
    lines = _less_line_numbers([_straight(row, slope, usual, _POINTS_PER_INCH / scan.dpi) for row in rows])
    lines = mended(by_column(_less_margin_marks(lines)))
    illegible = sum(len(line.words) >= _FEWEST_WORDS_OF_TEXT and not is_legible(line.words) for line in lines)
    is_partial = scan.has_smudge or illegible >= _ILLEGIBLE_LINES or _has_large_blot(scan.hocr)
    return ScannedLines(lines, slope, not is_partial)


def _find(hocr: bytes, path: str) -> list[etree._Element]:
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    return etree.fromstring(hocr, parser).findall(path) if hocr else []


def _has_large_blot(hocr: bytes) -> bool:
    """Whether Tesseract passed over a large part as a photograph, which may have been faint or handwritten text."""

    def area(sort: str) -> float:
        boxes = (_measures(part)["bbox"] for part in _find(hocr, f".//{{*}}div[@class='{sort}']"))
        return sum((right - left) * (bottom - top) for left, top, right, bottom in boxes)

    return area("ocr_photo") > _BLOT_SHARE * area("ocr_page")


def _measures(element: etree._Element) -> dict[str, list[float]]:
    entries = (entry.split() for entry in element.get("title", "").split(";"))
    return {name: list(map(float, values)) for name, *values in entries if name != "image"}


def _word(element: etree._Element) -> Word:
    measures = _measures(element)
    left, _, right, _ = measures["bbox"]
    return Word("".join((element.text or "").split()), left, right, round(measures["x_wconf"][0]))


def _straight(row: Row, slope: float, usual_height: float, scale: float) -> PrintedLine:
    shift = slope * row.baseline
    words = [replace(word, left=(word.left + shift) * scale, right=(word.right + shift) * scale) for word in row.words]
    height = usual_height if abs(row.height - usual_height) < _SAME_SIZE * usual_height else row.height
    return PrintedLine(words, (row.baseline - slope * row.words[0].left) * scale, height * scale / _LINE_SHARE)


def _less_margin_marks(lines: list[PrintedLine]) -> list[PrintedLine]:
    """Drop the illegible scraps left of the text. Tesseract may read a column of line numbers as sideways letters."""
    legible = [line for line in lines if len(line.words) >= _FEWEST_WORDS_OF_TEXT and is_legible(line.words)]
    margin = min((line.left for line in legible), default=0)
    return [line for line in lines if line.right > margin or is_legible(line.words)]


def _less_line_numbers(lines: list[PrintedLine]) -> list[PrintedLine]:
    """Drop pleading paper's margin by its place, since too many of its numbers are misread to be seen counting up."""
    numbered = [(int(found[1]), line) for line in lines if (found := _LINE_NUMBER.fullmatch(line.words[0].text))]
    if len(numbered) < _FEWEST_LINE_NUMBERS:
        return lines
    edge = median(line.words[0].right for _, line in numbered)
    column = sorted((line.baseline, n) for n, line in numbered if abs(line.words[0].right - edge) < _COLUMN_SLACK)
    steps = [(below - above) / (n - m) for (above, m), (below, n) in pairwise(column) if n > m]
    # A list's own numbers are as far apart as its items are long, and line numbers are evenly spaced.
    even = [step for step in steps if abs(step - median(steps)) < _COLUMN_SLACK / 4]
    if len(even) + 1 < max(_FEWEST_LINE_NUMBERS, 0.75 * len(column)):
        return lines
    kept = (line.part([word for word in line.words if word.right > edge + _COLUMN_SLACK]) for line in lines)
    return [line for line in kept if line.words]
