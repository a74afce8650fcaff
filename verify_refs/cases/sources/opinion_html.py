"""Opinions from the HTML of either source, with the places where their pages begin."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from verify_refs.cases.record import Opinion

_PAGE_CLASSES = {"star-pagination", "page-label"}
_INLINE = {"a", "b", "em", "i", "span", "strong", "u", "small", "extracted-citation"}
_VOID = {"br", "hr", "img", "meta", "link", "input", "wbr"}
_MARK = re.compile("\0(\\d*)\0")


def opinion_type(written: str) -> str:
    """One of ours, from names such as "040dissent" and "concurring-in-part-and-dissenting-in-part"."""
    return "dissent" if "dissent" in written else "concurrence" if "concurr" in written else "majority"


def read_opinions(html: str, default_type: str = "majority") -> tuple[Opinion, ...]:
    reader = _Reader(default_type)
    reader.feed(html.replace("\0", ""))
    reader.close()
    return tuple(reader.opinions())


class _Reader(HTMLParser):
    def __init__(self, default_type: str) -> None:
        super().__init__()
        self._pieces: list[str] = []
        self._parts: list[tuple[str, bool, list[str]]] = [(default_type, False, self._pieces)]
        self._open: list[tuple[str, str]] = []  # each open element, and what it is to us

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        classes = set(attributes.get("class", "").split())
        role = ""
        if tag == "page-number" or classes & _PAGE_CLASSES:
            role = "page"
        elif tag in ("sup", "footnotemark", "script", "style") or "footnotemark" in classes:
            role = "hidden"
        elif tag == "opinion" or "opinion" in classes:
            self._begin(opinion_type(attributes.get("data-type") or attributes.get("type") or self._parts[-1][0]))
        elif "head-matter" in classes:
            self._begin("head-matter")
        elif tag != "a" and (tag == "footnote" or classes & {"footnote", "footnotes"}):
            role = "footnote"
            self._begin(self._parts[-1][0], is_footnotes=True)
        if tag not in _INLINE and role != "page":
            self._pieces.append(" ")
        if tag not in _VOID:
            self._open.append((tag, role))

    def handle_endtag(self, tag: str) -> None:
        place = next((-back for back, (name, _) in enumerate(reversed(self._open[-20:]), 1) if name == tag), None)
        if place is None:
            return
        role = self._open[place][1]
        del self._open[place:]
        if role == "footnote":
            self._begin(self._parts[-1][0], is_footnotes=any(role == "footnote" for _, role in self._open[-20:]))
        elif tag not in _INLINE and role != "page":
            self._pieces.append(" ")

    def handle_data(self, data: str) -> None:
        roles = [role for _, role in self._open[-3:]]
        if "page" in roles:
            # A mark can stand in the middle of a word, so it brings no space of its own.
            self._pieces.append(f"\0{re.sub('[^0-9]', '', data)[:6]}\0" + " " * data.endswith(" "))
        elif "hidden" not in roles:
            self._pieces.append(data)

    def opinions(self) -> Iterator[Opinion]:
        for kind, is_footnotes, pieces in self._parts:
            first, *rest = _MARK.split(" ".join("".join(pieces).split()))
            length, pages = len(first), []
            for label, piece in zip(rest[::2], rest[1::2], strict=True):
                pages += [(length, int(label))] if label else []
                length += len(piece)
            if (text := first + "".join(rest[1::2])).strip():
                yield Opinion(text, kind, tuple(pages), is_footnotes)

    def _begin(self, kind: str, *, is_footnotes: bool = False) -> None:
        if not self._parts[-1][1] and not "".join(self._pieces).strip():
            self._parts.pop()
        if not (is_footnotes and self._parts and self._parts[-1][:2] == (kind, True)):
            self._parts.append((kind, is_footnotes, []))
        self._pieces = self._parts[-1][2]
