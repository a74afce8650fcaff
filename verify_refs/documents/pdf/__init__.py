"""PDF: a line of text for each printed line, in reading order."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from verify_refs.documents.document import Document, Line, Link
from verify_refs.documents.furniture import Row, find_furniture
from verify_refs.documents.pdf.engine import opened
from verify_refs.documents.pdf.footnotes import footnotes
from verify_refs.documents.pdf.pages import Page, Placed, read_pages
from verify_refs.documents.printed_notes import number_spans
from verify_refs.text.spans import blanked

ASCENT, DESCENT = 0.8, 0.25  # how far type reaches above and below its baseline, as a share of its size
_GARBLED = re.compile("[\ufffd\ue000-\uf8ff]")
_FEW_LETTERS = 40
_REMEDIES = {
    "picture": "no text, only a picture, as a scan has. Run text recognition (OCR) on the file, or check the original.",
    "garbled": "text in a font that doesn't say which letters it draws. Run text recognition (OCR) on the file.",
    "damaged": "damaged contents. Download or export the file again.",
}


def read_pdf(path: str, data: bytes) -> Document:
    with opened(data) as pdf:
        pages = read_pages(pdf)
    return assemble(path, pages)


def assemble(path: str, pages: Sequence[Page]) -> Document:
    text = "".join(f"{placed.text}\n" for page in pages for placed in page.lines)
    furniture = find_furniture(text, [_from_the_top(page) for page in pages])
    furniture += _sideways_repeats(pages)
    body = blanked(text, furniture)
    contents = [[placed for placed in page.lines if not body[placed.start : placed.end].isspace()] for page in pages]
    notes = tuple(footnotes(contents))
    furniture += number_spans(text, notes)
    return Document(
        path,
        "pdf",
        text,
        page_starts=tuple(page.start for page in pages),
        lines=tuple(_line(placed, page.number, body) for page in pages for placed in page.lines),
        links=tuple(sorted((link for page in pages for link in _links(page)), key=lambda link: link.start)),
        notes=notes,
        unread=tuple(_unread(pages, body)),
        furniture=tuple(furniture),
    )


def _from_the_top(page: Page) -> list[Row]:
    upright = [placed for placed in page.lines if placed.line.upright]
    return [Row(placed.start, placed.text) for placed in sorted(upright, key=lambda placed: placed.line.baseline)]


def _sideways_repeats(pages: Sequence[Page]) -> list[tuple[int, int]]:
    """A firm's name up the margin, a download notice, or a watermark across the page."""
    found: dict[str, dict[int, Placed]] = {}
    for page in pages:
        sideways = [placed for placed in page.lines if not placed.line.upright]
        for placed in sideways if 2 * len(sideways) < len(page.lines) else ():
            found.setdefault(placed.text, {})[page.number] = placed
    return [(placed.start, placed.end) for on in found.values() if len(on) > 1 for placed in on.values()]


def _line(placed: Placed, page: int, body: str) -> Line:
    start, end, _, line = placed
    left, right = line.left, line.right
    if " " in (body[start], body[end - 1]) and (kept := [word for word in placed.words() if body[word[0]] != " "]):
        start, end, left, right = kept[0][0], kept[-1][1], kept[0][2].left, kept[-1][2].right
    return Line(start, end, page, left, right, line.baseline - ASCENT * line.size, line.size)


def _links(page: Page) -> Iterator[Link]:
    for box, url in page.links:
        covered = [
            (start, end)
            for placed in page.lines
            if box.top <= placed.line.baseline - placed.line.size / 4 <= box.bottom
            for start, end, word in placed.words()
            if min(word.right, box.right) - max(word.left, box.left) > placed.line.size / 4
        ]
        if covered:
            yield Link(covered[0][0], covered[-1][1], url)


def _unread(pages: Sequence[Page], body: str) -> Iterator[str]:
    faults: dict[str, list[int]] = {}
    for page in pages:
        letters = "".join(body[page.start : page.lines[-1].end].split()) if page.lines else ""
        if len(_GARBLED.findall(letters)) > max(0.3 * len(letters), _FEW_LETTERS):
            faults.setdefault("garbled", []).append(page.number)
        elif page.state != "text" and len(letters) < _FEW_LETTERS:
            faults.setdefault(page.state, []).append(page.number)
    for fault, numbers in faults.items():
        subject = f"Page {numbers[0]} has" if len(numbers) == 1 else f"Pages {_ranges(numbers)} have"
        yield f"{subject} {_REMEDIES[fault]}"


def _ranges(numbers: list[int]) -> str:
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
