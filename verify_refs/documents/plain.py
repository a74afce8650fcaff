"""Plain text. When it was taken from a PDF, it has form feeds between its pages, and footnotes at their feet."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from verify_refs.documents.bounds import check_pages
from verify_refs.documents.document import Document, Format, Note, label_spans
from verify_refs.documents.furniture import LIST_HEADING, blanked, find_furniture
from verify_refs.documents.furniture.rows import VOLUME_AND_REPORTER

_MARK = re.compile(r"(?<=[a-z)\]”\"][.,;:”\"])(\d{1,3})(?=\s)|(?<=[a-z)\]][.,;:] )(\d{1,3})(?=\s+[A-Z][a-z]+ |\n)")
_LABEL = re.compile(r"(?m)^[ \t]{0,40}(\d{1,3})(?=([ \t]*\n)|[ \t]+[A-Z“\"])")
_SHORT_LINE = re.compile(r"(?m)^[ \t]{0,80}(\S.{0,40})$")


def read_plain(path: str, format: Format, text: str) -> Document:
    if "\f" not in text:
        return Document(path, format, text)
    check_pages(text.count("\f"))
    page_starts = (0, *(match.end() for match in re.finditer("\f", text)))
    furniture = find_furniture(text)
    notes = tuple(_footnotes(blanked(text, furniture), page_starts))
    return Document(path, format, text, page_starts, notes=notes, furniture=(*furniture, *label_spans(text, notes)))


def _footnotes(body: str, page_starts: Sequence[int]) -> Iterator[Note]:
    """Each starts with the next number, which also follows some punctuation higher up on its page."""
    last = 0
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
        for (at, anchor), (following, _) in pairwise([*labels, (end, None)]):
            yield Note(at, at + len(body[at:following].rstrip()), anchor)
