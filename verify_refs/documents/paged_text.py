"""Plain text that was taken from a PDF, with form feeds between its pages, and footnotes at their feet."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from verify_refs.documents.bounds import check_pages
from verify_refs.documents.document import Document, Format, Note
from verify_refs.documents.furniture import LIST_HEADING, find_furniture
from verify_refs.documents.furniture.rows import VOLUME_AND_REPORTER
from verify_refs.documents.printed_notes import is_unfinished, number_spans
from verify_refs.documents.spaced_tables import by_cell
from verify_refs.text.spans import blanked

_MARK = re.compile(r"(?<=[a-z)\]”\"][.,;:”\"])(\d{1,3})(?=\s)|(?<=[a-z)\]]\. )(\d{1,3})(?=\s+[A-Z][a-z]+ |\n)")
_LABEL = re.compile(r"(?m)^[ \t]{0,40}(\d{1,3})(?=([ \t]*\n)|[ \t]+[A-Z“\"])")
_FULL_LINE = 50  # characters
_SHORT_LINE = re.compile(r"(?m)^[ \t]{0,80}(\S.{0,40})$")


def read_paged_text(path: str, format: Format, text: str) -> Document:
    check_pages(text.count("\f"))
    text, origins = by_cell(text)
    page_starts = (0, *(match.end() for match in re.finditer("\f", text)))
    furniture = find_furniture(text)
    notes = tuple(_footnotes(blanked(text, furniture), page_starts))
    furniture += number_spans(text, notes)
    return Document(path, format, text, page_starts, notes=notes, furniture=tuple(furniture), origins=origins)


def _footnotes(body: str, page_starts: Sequence[int]) -> Iterator[Note]:
    """Find a text's footnotes. Each starts with the next number, which follows punctuation higher up on its page."""
    last, runs_over = 0, False
    for start, end in pairwise([*page_starts, len(body)]):
        headings = (line.start() for line in _SHORT_LINE.finditer(body, start, end) if LIST_HEADING.fullmatch(line[1]))
        end = next(headings, end)
        marks = {int(mark[1] or mark[2]): mark.start() for mark in reversed(list(_MARK.finditer(body, start, end)))}
        labels: list[tuple[int, int | None]] = []
        for label in _LABEL.finditer(body, start, end):
            number, at = int(label[1]), label.start(1)
            anchor = marks[number] if marks.get(number, at) < at else None
            known = (
                last < number and (number <= last + 3 or bool(label[2]))
                if anchor
                else bool(labels) and number == last + 1
            )
            if known and not VOLUME_AND_REPORTER.match(body[at : at + 60].partition("\n")[0]):
                labels.append((at, anchor))
                last = number
        if runs_over and (rest := _overflow(body, start, labels[0][0] if labels else end)):
            yield rest
        runs_over = False
        for (at, anchor), (following, _) in pairwise([*labels, (end, None)]):
            note = body[at:following].rstrip()
            yield Note(at, at + len(note), anchor)
            runs_over = is_unfinished(note) and len(note.rpartition("\n")[2].strip()) > _FULL_LINE


def _overflow(body: str, start: int, end: int) -> Note | None:
    """The last block before `end`, if a wide gap sets it off from the page's text."""
    page = body[start:end].rstrip()
    gap = page.rfind("\n\n\n")
    if gap < 0 or not page[:gap].strip():
        return None
    return Note(start + len(page) - len(page[gap:].lstrip()), start + len(page), continues=True)
