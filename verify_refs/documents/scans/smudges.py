"""Ink among the lines of a text that Tesseract made no words of. It often drops a blurred or faint phrase unsaid."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from statistics import median

from PIL import Image, ImageChops, ImageDraw, ImageStat

from verify_refs.documents.scans.hocr import Row, is_legible

# Lengths are in heights of a line of type. All are judgement calls, tried on 97 scanned pages of filings.
_CELL = (1.25, 0.085)  # wider than a space between words
_TALLEST_RULE = 3  # cells; an underline or a row of dots is no taller, and small letters are
_BAND = re.compile(rb"\xff{5,}")  # an inch of cells: the length of the shortest citation
_FAINTEST_INK = 20  # grey levels below the paper's
_INKED = 10  # of 255: a cell's share of ink
_SOLID = 40  # the grey level of a redaction, which nobody can check
_LONGEST_SCRAP = 7  # letters; a longer word, such as a record cite, is mostly right however unsure Tesseract is
_FEWEST_WORDS = 8  # of a line of running text; the lines around a signature or a seal have fewer
_LINE_SPACING = 2.9  # double spacing, with room to spare


def has_smudge(picture: Image.Image, rows: Sequence[Row]) -> bool:
    """Tell whether a stretch as long as a citation went unread, just above or below a line of running text."""
    running = [row for row in rows if len(row.words) >= _FEWEST_WORDS and is_legible(row.words)]
    if not running:
        return False
    height = median(row.height for row in running)
    return any(
        height < abs(row.baseline + row.slope * (x - row.words[0].left) - y) < _LINE_SPACING * height
        and row.words[0].left <= x <= row.words[-1].right
        for x, y in _unread_stretches(picture, rows, height)
        for row in running
    )


def _unread_stretches(picture: Image.Image, rows: Sequence[Row], height: float) -> Iterator[tuple[float, float]]:
    """Yield the middle of each band of ink that no legible word accounts for."""
    cell = max(round(_CELL[0] * height), 1), max(round(_CELL[1] * height), 1)
    levels = picture.reduce(cell)
    paper = ImageStat.Stat(levels).median[0]
    ink = picture.point(lambda level: 255 if level < paper - _FAINTEST_INK else 0)
    eraser = ImageDraw.Draw(ink)
    for row in rows:
        for word in (word for word in row.words if is_legible([word]) or len(word.text) > _LONGEST_SCRAP):
            baseline = row.baseline + row.slope * (word.left - row.words[0].left)
            eraser.rectangle((word.left, baseline - row.height, word.right, baseline + row.height / 3), fill=0)
    cells = ink.reduce(cell).point(lambda share: 255 if share >= _INKED else 0)
    cells = ImageChops.darker(cells, levels.point(lambda level: 255 if level > _SOLID else 0))
    tall = reduce(ImageChops.darker, (ImageChops.offset(cells, 0, down) for down in range(_TALLEST_RULE + 1)))
    bands = tall.tobytes()
    for line in range(tall.height):
        first = line * tall.width
        for band in _BAND.finditer(bands, first, first + tall.width):
            yield (sum(band.span()) / 2 - first) * cell[0], line * cell[1]
