"""Scanned pages that were pasted into a word processor's file as pictures."""

import re
from collections import Counter
from collections.abc import Iterator

from verify_refs.documents.archive import Element, attribute, name_of

# Fitted inside usual margins, a Letter or A4 page is about 6 by 8 inches. Logos and signatures are far smaller.
_PAGE_INCHES = (5, 7)
_PER_INCH = {"": 914_400, "in": 1, "cm": 2.54, "mm": 25.4, "pt": 72}  # with no unit, Word's own
_LENGTH = re.compile(r"(\d{1,12}(?:\.\d{1,12})?)(in|cm|mm|pt|)")
_CAPTION = re.compile(r"(?i)\s*(?:supplement\w* )?(?:fig(?:ure|\.)?|scheme|plate|chart|map)\s*S?\d")


def unread_scans(body: Element) -> list[str]:
    """A sentence on the page-sized pictures of a DOCX or ODT document, if it has any that are not figures."""
    frames = (frame for frame, width, height in _pictures(body) if _is_page_sized(width, height))
    by_paragraph = Counter(next(frame.iterancestors("{*}p"), None) for frame in frames)
    count = sum(pictures for paragraph, pictures in by_paragraph.items() if not _has_caption(paragraph))
    if not count:
        return []
    what = "A page-sized picture in it was" if count == 1 else f"{count:,} page-sized pictures in it were"
    return [f"{what} not read. If that is scanned text, export a PDF and check that, as its scans can be read."]


def _pictures(body: Element) -> Iterator[tuple[Element, str, str]]:
    for picture in body.iter("{*}blip", "{*}imagedata", "{*}image"):
        frame = next(picture.iterancestors("{*}inline", "{*}anchor", "{*}shape", "{*}frame"), None)
        if frame is None or next(frame.iterancestors("{*}del", "{*}Fallback"), None) is not None:
            continue
        if name_of(frame) == "frame":
            yield frame, attribute(frame, "width") or "", attribute(frame, "height") or ""
        elif name_of(frame) == "shape":
            style = dict(re.findall(r"\b(width|height):\s*([^;]+)", attribute(frame, "style") or ""))
            yield frame, style.get("width", ""), style.get("height", "")
        else:
            extent = frame.find("{*}extent")
            yield frame, attribute(extent, "cx") or "", attribute(extent, "cy") or ""


def _is_page_sized(width: str, height: str) -> bool:
    lengths = filter(None, map(_LENGTH.fullmatch, (width, height)))
    inches = sorted(float(length[1]) / _PER_INCH[length[2]] for length in lengths)
    return len(inches) == 2 and inches[0] >= _PAGE_INCHES[0] and inches[1] >= _PAGE_INCHES[1]


def _has_caption(paragraph: Element | None) -> bool:
    near = () if paragraph is None else (paragraph, paragraph.getnext(), paragraph.getprevious())
    return any(_CAPTION.match(_shown(each)) for each in near if each is not None)


def _shown(paragraph: Element) -> str:
    """Return a paragraph's visible text. Word keeps a caption's number in a field, whose instruction is hidden."""
    runs = [run.text or "" for run in paragraph.iter("{*}t")]
    return "".join(runs or map(str, paragraph.itertext()))
