"""Hiding parts of a text without moving the rest, so that every offset stays true."""

from collections.abc import Iterable

Span = tuple[int, int]


def blank(text: str) -> str:
    """Return a space for each character, but keep the line ends."""
    return "\n".join(" " * len(line) for line in text.split("\n"))


def blanked(text: str, spans: Iterable[Span]) -> str:
    """Return the text with the spans made blank. They may overlap, and come in any order."""
    pieces, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            start = max(start, done)
            pieces += [text[done:start], blank(text[start:end])]
            done = end
    return "".join([*pieces, text[done:]])
