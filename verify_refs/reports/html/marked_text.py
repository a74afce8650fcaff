"""Each file's text, with its references marked."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from pathlib import PurePath

from markupsafe import Markup

from verify_refs import catalogue
from verify_refs.documents import PROSE_SUFFIXES
from verify_refs.reports.html.ledger import Ledger
from verify_refs.reports.html.marks import Mark, marks_of

_LONGEST_WHOLE = 2_000_000  # characters; of a longer text, only the lines with references are shown
_CONTEXT = 160
_BLOCK = 4_000  # characters that the browser lays out at a time
_PROSE = PROSE_SUFFIXES | {""}
_TYPED = catalogue.bibliography_suffixes() | {".tex", ".json", ".xml"}
_PASSWORD = re.compile(r"(?<=://)[^\s/@]{1,500}(?=@)")
_WRAPPED = {".pdf", ".md", ".txt"}
_FULL_LINE = range(45, 140)
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*?)[^\W\d][^*]{0,200}(?<=\S)\1(?![\w*])")
_NO_WIDTH = "\u2060"
_LINE_END = re.compile(r"\n( *+)(?=[^\s#|>•`-])(?!\d{1,3}[.)] )")
_LEADER = re.compile(r"(?:\. ?){6,}")
_EMPTY_LINES = re.compile(r"\n(?:[^\S\n]*\n){2,}")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class MarkedText:
    path: str
    blocks: list[Markup]
    is_code: bool
    is_whole: bool


def marked_texts(ledger: Ledger) -> list[MarkedText]:
    """The file with the gravest reference first."""
    texts = ledger.report.texts
    marks: dict[str, list[Mark]] = {}
    for entry in ledger.entries:
        for occurrence in entry.occurrences:
            if (path := occurrence.location.path) in texts:
                marks.setdefault(path, []).extend(marks_of(entry, occurrence, texts[path]))
    return [_marked(path, texts[path], its_marks) for path, its_marks in marks.items()]


def _marked(path: str, text: str, marks: list[Mark]) -> MarkedText:
    marks.sort(key=lambda mark: (mark.start, mark.end))
    # The rest of a source file is of no use here, and may hold secrets that don't belong in a report.
    suffix = PurePath(path).suffix.lower()
    is_writing = suffix in _PROSE | _TYPED and any(catalogue.KINDS[mark.kind].cited_in != "code" for mark in marks)
    is_whole = is_writing and len(text) <= _LONGEST_WHOLE
    text = _PASSWORD.sub(lambda match: "*" * len(match[0]), _UNPRINTABLE.sub(" ", text))
    if is_writing and suffix == ".md":
        text = _EMPHASIS.sub(lambda match: match[0].replace("*", _NO_WIDTH), text)
    if is_writing and suffix in _WRAPPED:
        text = _unwrapped(text, marks)
    blocks = [Markup(block) for block in _blocks(_pieces(text, marks, is_whole))]
    return MarkedText(path, blocks, not is_writing or suffix in _TYPED, is_whole)


def _unwrapped(text: str, marks: list[Mark]) -> str:
    """Turn the ends of printed lines to spaces where a paragraph goes on. The length stays the same."""
    spans = [(mark.start, mark.end) for mark in marks]
    list_items = {mark.start for mark in marks if catalogue.KINDS[mark.kind].cited_in == "reference lists"}

    lengths = sorted(map(len, text.split("\n")))
    width = lengths[len(lengths) * 9 // 10]

    def line_end(match: re.Match[str]) -> str:
        at = match.start()
        line = text[text.rfind("\n", 0, at) + 1 : at].strip()
        before = bisect_left(spans, (at, 0))
        inside_mark = before and at < spans[before - 1][1]
        is_full = len(line) in _FULL_LINE and (line[-1] not in ".:" or len(line) > 0.9 * width)
        goes_on = is_full and not _LEADER.search(line)
        return f" {match[1]}" if inside_mark or (goes_on and match.end() not in list_items) else match[0]

    return _LINE_END.sub(line_end, text)


def _pieces(text: str, marks: list[Mark], is_whole: bool) -> Iterator[str]:
    """HTML in which each line end outside a mark ends a piece."""
    done = 0
    for mark in marks:
        start, end = max(mark.start, done), max(mark.end, done)  # of two that overlap, the first is whole
        yield from _between(text, done, start, is_whole)
        yield f"{mark.opening}{escape(_EMPTY_LINES.sub(chr(10), text[start:end]), quote=False)}</a>"
        done = end
    yield from _between(text, done, len(text), is_whole)


def _between(text: str, start: int, end: int, is_whole: bool) -> list[str]:
    between = text[start:end]
    if not is_whole:
        after = between[:_CONTEXT].partition("\n")[0] if start else ""
        before = between[-_CONTEXT:].rpartition("\n")[2] if end < len(text) else ""
        if len(after) + len(before) + 1 < len(between):
            between = f"{after}\n⋮\n{before}".removeprefix("" if start else "\n")
    return escape(_EMPTY_LINES.sub("\n\n", _LEADER.sub(" … ", between)), quote=False).splitlines(keepends=True)


def _blocks(pieces: Iterator[str]) -> Iterator[str]:
    block: list[str] = []
    size = 0
    for piece in pieces:
        block.append(piece)
        size += len(piece)
        if size > _BLOCK and piece.endswith("\n"):
            yield "".join(block)
            block, size = [], 0
    yield "".join(block)
