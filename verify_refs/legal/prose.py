"""A document's running text on one line, as eyecite needs it, with the way back to the document."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from verify_refs.core.model import Location
from verify_refs.documents import Document
from verify_refs.documents.code_blocks import without_code
from verify_refs.documents.document import Note

_INVISIBLE = r"[\u00ad\u200b-\u200f\u2060\ufeff\ufffe]"
# As in "**12 F.3d 44**" and "**42 U.S.C. § 1983**".
_REST_IN_EMPHASIS = r" (?:[A-Z][\w.' ]{0,20}\d|U\.?S\.?C|C\.?F\.?R)[^*\n]{0,60}(?<! )\*(?!\**\d)"
_STAR_PAGE = rf"(?<!at )(?<!at\n)(?<!, )(?<![*\w])\[?\*{{1,3}}\d{{1,4}}\]?(?![\d*]|[-–]\d| WL|{_REST_IN_EMPHASIS})"
_WORD_BREAK = r"(?<=[a-z]{2})-[ ]?\n\s*+(?=[a-z]{2})"
_SECOND_HYPHEN = r"(?<=\d-)-(?=\d)"  # of a range, as TeX and typewriters write it
_FOOTNOTE_MARK = r"[⁰¹²³⁴-⁹]+|\[\^[^\]\s]{1,20}\]:?"
_MARKDOWN = (
    r"\]\([^()\s]{0,500}(?:\([^()\s]{0,100}\)[^()\s]{0,200})?\)|\[(?=[^\[\]]{1,300}\]\()|</?(?:i|em|u|b|strong)>"
    r"|&nbsp;|\\(?=[^\w\s])|(?m:^[ ]{0,3}(?:>[ ]?)+)"
)
# Pasted answers bring Markdown's emphasis into plain text too. "at *3" is a page, and "___" is a blank one.
_EMPHASIS = (
    rf"(?<!at )\*{{1,3}}(?=\d{{1,4}}{_REST_IN_EMPHASIS})|"
    r"(?<!\* )\*{1,3}(?!\d| \*)|\*(?=\d{4} WL)|(?<![\w_])_{1,2}(?=[^\W\d_])|(?<=[^\s_])_{1,2}(?![\w_])"
)
_ANY_NOISE = "|".join([_INVISIBLE, _STAR_PAGE, _FOOTNOTE_MARK, _MARKDOWN, _EMPHASIS, r"\s"])
# Double quotation marks as TeX, HTML's source and East Asian keyboards write them.
_OTHER_MARK = r"&(?:quot|[lr]dquo|#34|#822[01]);|``(?=[^`]{1,3000}'')|(?<=[\w.,;?!])''(?!\w)|\uff02"
# The look-aheads only save time: nearly every gap is one plain space.
_NOISE = re.compile(
    r"(?=[`'\s*_\[\]<>&\\\u00ad-\ufffe-])(?! [\w(“\"§])"
    rf"(?:{_WORD_BREAK}|{_SECOND_HYPHEN}|(?P<mark>{_OTHER_MARK})|(?:{_ANY_NOISE})++)"
)
_MARKDOWN_NOTE = re.compile(r"\[\^([^\]\s]+)\](:?)")
_STRING_MARK = re.compile(r"\"|(?<!\w)'|'(?!\w)")
_NOTE_NUMBER = re.compile(r"[\W\d]{0,10}")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_POINTS_A_SPACE = 5  # the width of an average letter in twelve-point type
RAGGED_MARGIN = 2  # spaces; by judgement, a margin that moves no further is carelessness and no indent
PART_BREAK = " ‖ "  # between the main text and each note; no pattern reads across it


class Part(NamedTuple):
    start: int
    anchor: int | None  # for a note, the place in the main text that refers to it


class _Block(NamedTuple):
    """A paragraph, or a run of lines with one margin."""

    start: int
    margin: float
    is_marked: bool  # by Markdown's ">", a style or a tag


class Prose:
    """A document's words on one line. The notes follow the main text, so that none can cut a citation in two."""

    def __init__(self, document: Document, may_cite: Callable[[str], bool]) -> None:
        """`may_cite` says which lines of Markdown's fenced code are to be read."""
        self._document = document
        self.with_furniture = document.text
        self._pieces: list[str] = []
        self._starts: list[int] = []  # of each piece, in `text`
        self._origins: list[int] = []  # of each piece, in the document
        self._length = 0
        self.line_starts: set[int] = set()
        self.paragraph_starts: set[int] = set()
        self.cell_starts: list[int] = []  # after each tab inside a line, in order
        self._blocks: list[_Block] = []
        self._margin = 0.0
        self.emphasis_starts: set[int] = set()
        self._note_marks: dict[str, int] = {}  # Markdown's "[^1]", by its label
        self._note_labels: dict[int, str] = {}  # by where the note's text starts
        self.emphasis_ends: set[int] = set()
        body = document.body
        if document.format == "markdown":
            body = _without_plain_code(body, may_cite)
        notes = sorted(document.notes, key=lambda note: note.start)
        if self._is_in_block_quote(0):
            self._start_line("", 0)
        for start, end in _between(notes, len(body)):
            self._add_span(body, start, end)
        main_text = self._origins.copy()
        self.parts = [Part(0, None)]
        for note in notes:
            self._add(" " if note.continues else PART_BREAK, note.start)
            if not note.continues:
                self.parts.append(Part(self._length, self._from_main_text(main_text, note.anchor)))
            self._add_span(body, note.start, note.end)
        self.text = "".join(self._pieces)
        self._paragraphs = sorted({0, *self.paragraph_starts})
        self.hides_indents = document.format not in ("text", "markdown", "pdf")

    def locate(self, start: int, end: int) -> Location:
        first = self._origin(start)
        return self._document.locate(first, max(self._origin(end - 1) + 1, first))

    def part_at(self, place: int) -> Part:
        return self.parts[bisect_right(self.parts, place, key=lambda part: part.start) - 1]

    def anchor_of_note_at(self, place: int) -> int | None:
        """Return the place that refers to a footnote, if one opens with nothing but its number before `place`."""
        if place in self._note_labels:
            return self._note_marks.get(self._note_labels[place])
        part = self.part_at(place)
        return part.anchor if _NOTE_NUMBER.fullmatch(self.text, part.start, place) else None

    def paragraph_start(self, place: int) -> int:
        return self._paragraphs[max(bisect_right(self._paragraphs, place) - 1, 0)]

    def blocks(self) -> Iterator[tuple[int, int, bool]]:
        """Yield the span of each block, and whether it is marked as quoted or indented further than the one before."""
        margin = 0.0
        for block, following in zip_longest(self._blocks, self._blocks[1:]):
            end = following.start if following else len(self.text)
            end = block.start + len(self.text[block.start : end].partition(PART_BREAK)[0].rstrip())
            if end > block.start:
                yield block.start, end, block.is_marked or block.margin - margin > RAGGED_MARGIN
            margin = block.margin

    def is_marked_as_quoted(self, start: int) -> bool:
        return self._blocks[bisect_left(self._blocks, start, key=lambda block: block.start)].is_marked

    def is_linked(self, start: int, end: int) -> bool:
        """Whether a Markdown link ends in the span or straight after it."""
        return "](http" in self._document.text[self._origin(start) : self._origin(end - 1) + len(")*](http")]

    def has_several_lines(self, start: int, end: int) -> bool:
        return not self.line_starts.isdisjoint(range(start + 1, end))

    def _origin(self, place: int) -> int:
        piece = bisect_right(self._starts, place) - 1
        return self._origins[piece] + place - self._starts[piece]

    def _from_main_text(self, origins: list[int], anchor: int | None) -> int | None:
        if anchor is None or not origins:
            return None
        piece = max(bisect_right(origins, anchor) - 1, 0)
        return self._starts[piece] + min(anchor - origins[piece], len(self._pieces[piece]))

    def _add_span(self, body: str, start: int, end: int) -> None:
        for noise in _NOISE.finditer(body, start, end):
            self._add(body[start : noise.start()], start)
            self._add_gap(noise)
            start = noise.end()
        self._add(body[start:end], start)

    def _add_gap(self, noise: re.Match[str]) -> None:
        gap = noise[0]
        if noise["mark"]:
            self._add('"', noise.start())
        if noise["mark"] or gap.startswith("-"):
            return
        marks = _MARKDOWN_NOTE.findall(gap)
        self._note_marks |= {label: self._length for label, colon in marks if not colon}
        if gap.startswith(("*", "_", "</i>", "</em>")) and not self._ends_in_space():
            self.emphasis_ends.add(self._length)
        if (gap.split() != [gap] or "&nbsp;" in gap) and not self._ends_in_space():
            self._add(" ", noise.start())
        if "\t" in gap and "\n" not in gap:
            self.cell_starts.append(self._length)
        if marks and marks[-1][1]:
            self._note_labels[self._length] = marks[-1][0]
        if "\n" in gap or (not self._length and ">" in gap):
            self._start_line(gap, noise.end())
        follows_bold_label = gap.startswith("** ")
        if (gap.endswith(("*", "_", "[", "<i>", "<em>")) or follows_bold_label) and self._ends_in_space():
            self.emphasis_starts.add(self._length)

    def _start_line(self, gap: str, origin: int) -> None:
        self.line_starts.add(self._length)
        if is_paragraph := bool(_BLANK_LINE.search(gap)):
            self.paragraph_starts.add(self._length)
        lines = self._document.lines
        line = bisect_right(lines, origin, key=lambda line: line.start) - 1
        margin = lines[line].left / _POINTS_A_SPACE if lines else len(gap.rpartition("\n")[2].expandtabs())
        # In plain text, blank lines may be only double spacing.
        is_block = is_paragraph and (self._document.format != "text" or margin == 0)
        is_marked = gap.rpartition("\n")[2].lstrip().startswith(">") or self._is_in_block_quote(origin)
        was_marked = bool(self._blocks) and self._blocks[-1].is_marked
        if is_block or is_marked != was_marked or abs(margin - self._margin) > RAGGED_MARGIN:
            if self._blocks and self._blocks[-1].start == self._length:
                self._blocks.pop()
            self._blocks.append(_Block(self._length, margin, is_marked))
        self._margin = margin

    def _is_in_block_quote(self, origin: int) -> bool:
        spans = self._document.block_quotes
        passed = bisect_right(spans, origin, key=lambda span: span[0])
        return passed > 0 and origin < spans[passed - 1][1]

    def _ends_in_space(self) -> bool:
        return not self._pieces or self._pieces[-1].endswith(" ")

    def _add(self, piece: str, origin: int) -> None:
        if piece.startswith(" ") and self._ends_in_space():
            piece, origin = piece[1:], origin + 1
        if piece:
            self._pieces.append(piece)
            self._starts.append(self._length)
            self._origins.append(origin)
            self._length += len(piece)


def _without_plain_code(markdown: str, may_cite: Callable[[str], bool]) -> str:
    """Blank fenced code, but for the lines that may cite something. Their quotation marks only enclose strings."""
    prose = without_code(markdown)
    if prose == markdown:
        return prose
    lines = zip(markdown.split("\n"), prose.split("\n"), strict=True)
    return "\n".join(_STRING_MARK.sub(" ", line) if line != kept and may_cite(line) else kept for line, kept in lines)


def _between(notes: list[Note], length: int) -> Iterator[tuple[int, int]]:
    start = 0
    for note in notes:
        yield start, max(note.start, start)
        start = max(note.end, start)
    yield start, length
