"""Opinions from the HTML of either source, with the places where their pages begin."""

import re
from collections.abc import Iterator, Mapping

from lxml import etree

from verify_refs.cases.record import Opinion

_PAGE_CLASSES = {"star-pagination", "page-label"}
_INLINE = {"a", "b", "em", "i", "span", "strong", "u", "small", "extracted-citation"}
_MARK = re.compile("\0(\\d*)\0")


def opinion_type(written: str) -> str:
    """Gives an `Opinion.type` for names such as "040dissent" and "concurring-in-part-and-dissenting-in-part"."""
    if "dissent" in written:
        return "dissent"
    return "concurrence" if "concurr" in written else "majority"


def read_opinions(html: str, default_type: str = "majority") -> tuple[Opinion, ...]:
    reader = _Reader(default_type)
    parser = etree.HTMLParser(target=reader, encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]
    etree.fromstring(b"<body>" + html.replace("\0", "").encode(), parser)
    return tuple(reader.opinions())


class _Reader:
    """A target for lxml's parser, which ends every element that it starts."""

    def __init__(self, default_type: str) -> None:
        self._pieces: list[str] = []
        self._parts: list[tuple[str, bool, list[str]]] = [(default_type, False, self._pieces)]
        self._open: list[str] = []  # what each open element is to us

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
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
        self._open.append(role)

    def end(self, tag: str) -> None:
        role = self._open.pop()
        if role == "footnote":
            self._begin(self._parts[-1][0], is_footnotes="footnote" in self._open[-20:])
        elif tag not in _INLINE and role != "page":
            self._pieces.append(" ")

    def data(self, data: str) -> None:
        roles = self._open[-3:]
        if "page" in roles:
            # A mark can stand in the middle of a word, so it brings no space of its own.
            self._pieces.append(f"\0{re.sub('[^0-9]', '', data)[:6]}\0")
            if data.endswith(" "):
                self._pieces.append(" ")
        elif "hidden" not in roles:
            self._pieces.append(data)

    def close(self) -> None:
        """lxml requires it."""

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
