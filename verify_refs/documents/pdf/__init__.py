"""PDF: a line of text for each printed line, in reading order."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from verify_refs.documents.document import Document, Line, Link, ScannedWord
from verify_refs.documents.furniture import Row, find_furniture
from verify_refs.documents.pdf.engine import opened
from verify_refs.documents.pdf.footnotes import footnotes, scanned_note
from verify_refs.documents.pdf.pages import Page, Placed, read_pages
from verify_refs.documents.printed_notes import number_spans
from verify_refs.documents.scans import Scan
from verify_refs.documents.scans.tesseract import HOW_TO_INSTALL
from verify_refs.text.spans import blanked

ASCENT, DESCENT = 0.8, 0.25  # how far type reaches above and below its baseline, as a share of its size
_GARBLED = re.compile("[\ufffd\ue000-\uf8ff]")
_FEW_LETTERS = 40
_REMEDIES = {
    "picture": f"no text, only a picture, as a scan has. {HOW_TO_INSTALL}",
    "garbled": f"text in a font that doesn't say which letters it draws. {HOW_TO_INSTALL}",
    "damaged": "damaged contents. Download or export the file again.",
}


def read_pdf(path: str, data: bytes, scans: Mapping[int, Scan]) -> Document:
    with opened(data) as pdf:
        pages = read_pages(pdf, scans)
    return assemble(path, pages)


def read_picture(path: str, data: bytes, scans: Mapping[int, Scan]) -> Document:
    """Read a picture file as a PDF of scanned pages."""
    from verify_refs.documents.scans.pictures import count_pages

    pages: list[Page] = []
    for number in range(1, count_pages(data) + 1):
        pages.append(Page(number, pages[-1].end if pages else 0, state="picture"))
        if number in scans:
            pages[-1].place_scan(scans[number])
    return assemble(path, pages)


def assemble(path: str, pages: Sequence[Page]) -> Document:
    lines = [placed for page in pages for placed in page.lines]
    # As in a word processor's table, a tab stands between two cells of a row.
    ends = [*("\t" if placed.line.opens_cell else "\n" for placed in lines[1:]), "\n"]
    text = "".join(placed.text + end for placed, end in zip(lines, ends, strict=False))
    furniture = find_furniture(text, [_from_the_top(page) for page in pages])
    furniture += _sideways_repeats(pages)
    if any(page.is_scanned for page in pages):
        from verify_refs.documents.scans.heads import running_heads

        furniture = sorted({*furniture, *running_heads(pages)})
    body = blanked(text, furniture)
    faults = {page.number: fault for page in pages if (fault := _fault(page, body))}
    contents = [[placed for placed in page.lines if not body[placed.start : placed.end].isspace()] for page in pages]
    notes = tuple(footnotes(contents))
    furniture += number_spans(text, notes)
    scanned = (lines for page, lines in zip(pages, contents, strict=True) if page.is_scanned)
    notes += tuple(note for lines in scanned for note in scanned_note(lines))
    return Document(
        path,
        "pdf",
        text,
        page_starts=tuple(page.start for page in pages),
        lines=tuple(_line(placed, page.number, body) for page in pages for placed in page.lines),
        links=tuple(sorted((link for page in pages for link in _links(page)), key=lambda link: link.start)),
        notes=tuple(sorted(notes, key=lambda note: note.start)),
        unread=tuple(_unread(faults)),
        to_recognise=tuple(number for number, fault in faults.items() if fault in ("picture", "garbled")),
        scanned=tuple(_scanned_words(pages)),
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


def _scanned_words(pages: Sequence[Page]) -> Iterator[ScannedWord]:
    lines = (placed for page in pages if page.is_scanned for placed in page.lines)
    for start, _, word in (each for placed in lines for each in placed.words()):
        yield ScannedWord(start, word.text, word.confidence)


def _fault(page: Page, body: str) -> str | None:
    """Return why a page was not read: a key of the remedies, or text recognition's own words."""
    if page.is_scanned and not page.has_text_layer:
        return page.failure
    letters = "".join(body[page.start : page.end].split())
    if len(_GARBLED.findall(letters)) > max(0.3 * len(letters), _FEW_LETTERS):
        return "garbled"
    return page.state if page.state != "text" and len(letters) < _FEW_LETTERS else None


def _unread(faults: Mapping[int, str]) -> Iterator[str]:
    for fault in dict.fromkeys(faults.values()):
        numbers = [number for number in faults if faults[number] == fault]
        subject = f"Page {numbers[0]} has" if len(numbers) == 1 else f"Pages {_ranges(numbers)} have"
        yield f"{subject} {_REMEDIES.get(fault, fault)}"


def _ranges(numbers: list[int]) -> str:
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
