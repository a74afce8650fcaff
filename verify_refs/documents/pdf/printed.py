"""The words of one PDF page and where they are printed, in the order in which they are drawn."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

import pypdfium2 as pdfium
from msgspec import Struct
from msgspec.structs import replace
from pypdfium2 import raw

from verify_refs.documents.flow import SUPERSCRIPT

_HYPHEN = "\ufffe"  # pdfium's mark for a hyphen that ends a line, after which it gives no line end
_LINE = re.compile(f"[^\r\n{_HYPHEN}]+{_HYPHEN}?")
_WORD = re.compile(r"\S+")
_LETTERS = re.compile(r"[^\W\d]{4}")
_DIGIT = re.compile(r"\d")
_UNUSUAL = re.compile("[^ -_a-~‘’“”–—§]")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_SPELLINGS = str.maketrans({**_LIGATURES, _HYPHEN: "-", **dict.fromkeys(map(chr, range(32)), "\ufffd")})
# TeX draws an accent as a character of its own, before its letter.
_ACCENTS = dict(
    zip("´¨ˆ˜ˇ˘˙˚˝¯¸`", "\u0301\u0308\u0302\u0303\u030c\u0306\u0307\u030a\u030b\u0304\u0327\u0300", strict=True)
)
_LOOSE_ACCENT = re.compile(r"([´¨ˆ˜ˇ˘˙˚˝¯¸]|(?<=[a-z])`)([A-Za-zı])")
_LOOSE_PUNCTUATION = re.compile(" [,.;:)]")
_RAISED = 0.2  # of the type size
_MARK_SIZE = 0.9
_SLIVER = 0.15
_SAMPLED_CHARACTERS = 40  # chosen so that a stamp up the margin can't outvote a page's text


class Word(Struct, frozen=True, gc=False):
    text: str
    left: float
    right: float
    confidence: int = 100  # of 100: how sure text recognition was of it


@dataclass(slots=True)
class PrintedLine:
    """A line's words and position, in points from the top left of the page as it is held for reading."""

    words: list[Word]
    baseline: float
    size: float
    upright: bool = True
    labelled: bool = False  # it starts with a raised number
    opens_cell: bool = False  # of a table, beside the cell that the line before ends

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def text(self) -> str:
        return " ".join([word.text for word in self.words])

    def part(self, words: list[Word]) -> "PrintedLine":
        return PrintedLine(words, self.baseline, self.size, self.upright, self.labelled, self.opens_cell)


class View:
    """Turns the PDF's own coordinates into those of the page as it is held for reading, and back."""

    def __init__(self, page: pdfium.PdfPage, rotation: int) -> None:
        left, bottom, right, top = page.get_bbox()
        self.rotation = rotation
        self._origin = {0: (left, top), 90: (left, bottom), 180: (right, bottom), 270: (right, top)}[self.rotation]
        self._cos, self._sin = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}[self.rotation]

    def shown(self, x: float, y: float) -> tuple[float, float]:
        x, y = x - self._origin[0], y - self._origin[1]
        return x * self._cos + y * self._sin, x * self._sin - y * self._cos

    def own(self, x: float, y: float) -> tuple[float, float]:
        return self._origin[0] + x * self._cos + y * self._sin, self._origin[1] + x * self._sin - y * self._cos


class _Characters:
    """Asks pdfium about single characters. Each question is a foreign call, so only the ends of words are asked."""

    def __init__(self, text_page: pdfium.PdfTextPage, view: View) -> None:
        self._page, self._view = text_page.raw, view
        text = text_page.get_text_range(errors="replace")
        self._skips = len(text) != text_page.count_chars()
        # pdfium counts in UTF-16, so a stand-in keeps the place of each character's second half.
        self.text: str = _ASTRAL.sub("\\g<0>\uffff", text)
        self._box, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._margin = view.own(0, 0)[0]

    def _index(self, offset: int) -> int:
        return raw.FPDFText_GetCharIndexFromTextIndex(self._page, offset) if self._skips else offset

    def words(self, matches: list[re.Match[str]]) -> list[Word]:
        if self._skips or self._view.rotation:
            return [Word(one[0], min(self._sides(one.start())), max(self._sides(one.end() - 1))) for one in matches]
        # The usual case, and the reader's hottest loop.
        words, measure, page, margin = [], raw.FPDFText_GetLooseCharBox, self._page, self._margin
        box, address = self._box, ctypes.pointer(self._box)
        for match in matches:
            start, end = match.span()
            measure(page, start, address)
            left = box.left
            measure(page, end - 1, address)
            words.append(Word(match[0], left - margin, box.right - margin))
        return words

    def _sides(self, offset: int) -> tuple[float, float]:
        box = self._box
        raw.FPDFText_GetLooseCharBox(self._page, self._index(offset), box)
        return self._view.shown(box.left, box.top)[0], self._view.shown(box.right, box.bottom)[0]

    def baseline(self, offset: int) -> float:
        raw.FPDFText_GetCharOrigin(self._page, self._index(offset), self._x, self._y)
        return self._view.shown(self._x.value, self._y.value)[1]

    def type_at(self, offset: int) -> tuple[float, bool]:
        """The size of a character, and whether it stands upright."""
        index, matrix = self._index(offset), self._matrix
        raw.FPDFText_GetMatrix(self._page, index, matrix)
        size = abs(raw.FPDFText_GetFontSize(self._page, index)) * math.hypot(matrix.c, matrix.d)
        runs_across = abs(matrix.b) < 0.3 * abs(matrix.a)
        runs_up = abs(matrix.a) < 0.3 * abs(matrix.b)
        return size or 1.0, runs_up if self._view.rotation % 180 else runs_across


@contextmanager
def upright_text(page: pdfium.PdfPage) -> Iterator[pdfium.PdfTextPage]:
    """Turns the page, in memory, until most of its text stands upright, since pdfium finds lines by the page's turn."""
    with closing(page.get_textpage()) as text_page:
        rotation = _rotation_of_text(text_page)
        if rotation in (None, page.get_rotation()):
            yield text_page
            return
    page.set_rotation(rotation)
    with closing(page.get_textpage()) as text_page:
        yield text_page


def _rotation_of_text(text_page: pdfium.PdfTextPage) -> int | None:
    count, matrix = text_page.count_chars(), raw.FS_MATRIX()
    votes: Counter[int] = Counter()
    for index in range(0, count, count // _SAMPLED_CHARACTERS + 1):
        if not raw.FPDFText_IsGenerated(text_page, index) and raw.FPDFText_GetMatrix(text_page, index, matrix):
            angle = math.degrees(math.atan2(matrix.b, matrix.a))
            is_flipped = raw.FPDFText_GetFontSize(text_page, index) < 0
            votes[round((angle + 180 if is_flipped else angle) / 90) % 4 * 90] += 1
    return max(votes, key=votes.__getitem__, default=None)


def printed_lines(text_page: pdfium.PdfTextPage, view: View) -> list[PrintedLine]:
    characters = _Characters(text_page, view)
    found = (list(_WORD.finditer(characters.text, *line.span())) for line in _LINE.finditer(characters.text))
    return list(_rejoined(line for matches in found if matches for line in _lines(matches, characters)))


def _lines(matches: list[re.Match[str]], characters: _Characters) -> Iterator[PrintedLine]:
    """One of pdfium's lines, cut where it runs on into the next."""
    words = characters.words(matches)
    start = 0
    for number in range(1, len(words)):
        if words[number].left < words[number - 1].left - 20:
            size, upright = characters.type_at(matches[number].start())
            drop = characters.baseline(matches[number].start()) - characters.baseline(matches[number - 1].start())
            if upright and abs(drop) > 0.7 * size:
                yield _line(matches[start:number], words[start:number], characters)
                start = number
    yield _line(matches[start:], words[start:], characters)


def _line(matches: list[re.Match[str]], words: list[Word], characters: _Characters) -> PrintedLine:
    text, start, end = characters.text, matches[0].start(), matches[-1].end()
    # A word from the middle shows the line's type best: numbers, marks and capitals at its ends may differ.
    typical = _LETTERS.search(text, (start + end) // 2, end) or _LETTERS.search(text, start, end)
    sample = typical.end() - 1 if typical else sum(max(matches, key=lambda match: len(match[0])).span()) // 2
    size, upright = characters.type_at(sample)
    line = PrintedLine(words, characters.baseline(sample), size, upright)
    if upright and _DIGIT.search(text, start, end):
        _set_marks_apart(line, matches, characters)
    if _UNUSUAL.search(text, start, end):
        line.words = [_respelt(word) if _UNUSUAL.search(word.text) else word for word in line.words]
    if _LOOSE_PUNCTUATION.search(text, start, end):
        line.words = _punctuation_attached(line)
    return line


def _punctuation_attached(line: PrintedLine) -> list[Word]:
    """pdfium takes the sliver of space after an italic letter for a space between words."""
    words = line.words[:1]
    for word in line.words[1:]:
        if word.text.startswith(tuple(",.;:)")) and word.left - words[-1].right < _SLIVER * line.size and line.upright:
            words[-1] = Word(words[-1].text + word.text, words[-1].left, word.right)
        else:
            words.append(word)
    return words


def _set_marks_apart(line: PrintedLine, matches: list[re.Match[str]], characters: _Characters) -> None:
    """Keeps raised numbers out of their neighbours: "544" with footnote 12 is not page 54412."""

    def raised(offsets: range) -> int:
        count = 0
        for offset in offsets[:4]:
            if (
                not characters.text[offset].isdigit()
                or characters.baseline(offset) > line.baseline - _RAISED * line.size
            ):
                break
            if characters.type_at(offset)[0] > _MARK_SIZE * line.size:
                break
            count += 1
        return count

    for number, match in enumerate(matches):
        word = line.words[number]
        alone = number == 0 and word.text.isdigit()  # the label of a note or of a reference
        if word.text[-1].isdigit() and not alone and (count := raised(range(match.end() - 1, match.start() - 1, -1))):
            line.words[number] = replace(word, text=word.text[:-count] + word.text[-count:].translate(SUPERSCRIPT))
    first = line.words[0]
    count = raised(range(*matches[0].span()))
    line.labelled = count > 0
    if 0 < count < len(first.text):
        cut = first.left + count * line.size / 3
        line.words[:1] = [Word(first.text[:count], first.left, cut), Word(first.text[count:], cut, first.right)]


def _respelt(word: Word) -> Word:
    text = word.text.translate(_SPELLINGS).replace("\uffff", "")
    text = _LOOSE_ACCENT.sub(lambda match: match[2].replace("ı", "i") + _ACCENTS[match[1]], text)
    if text.endswith("\u00ad"):
        text = text[:-1] + "-"
    return replace(word, text=unicodedata.normalize("NFC", text))


def _rejoined(lines: Iterator[PrintedLine]) -> Iterator[PrintedLine]:
    """pdfium may end a line at a raised or lowered character, though the printed line goes on."""
    held: PrintedLine | None = None
    for line in lines:
        if held and _goes_on(held, line):
            held = _joined(held, line)
            continue
        if held:
            yield held
        held = line
    if held:
        yield held


def _goes_on(line: PrintedLine, rest: PrintedLine) -> bool:
    size = max(line.size, rest.size)
    beside = -0.3 * size < rest.left - line.right < 0.8 * size
    return line.upright and rest.upright and beside and abs(line.baseline - rest.baseline) < 0.6 * size


def _joined(line: PrintedLine, rest: PrintedLine) -> PrintedLine:
    first = rest.words[0]
    if first.text.isdigit() and rest.baseline < line.baseline - _RAISED * line.size:
        rest.words[0] = replace(first, text=first.text.translate(SUPERSCRIPT))
    main = line if line.right - line.left >= rest.right - rest.left else rest
    labelled = line.labelled or (line.words[0].text.isdigit() and line.baseline < main.baseline - _RAISED * main.size)
    line.words += rest.words
    return PrintedLine(line.words, main.baseline, main.size, labelled=labelled)
