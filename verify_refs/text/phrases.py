"""Lists and excerpts as messages give them."""

from collections.abc import Iterable


def listed(items: Iterable[str], conjunction: str = "and", *, most: int | None = None) -> str:
    """Return "a, b and c". Two or more items past `most` are only counted: "a, b and 5 others"."""
    shown = list(items)
    if most is not None and len(shown) > most + 1:
        shown = [*shown[:most], f"{len(shown) - most} others"]
    if len(shown) <= 1:
        return "".join(shown)
    return f"{', '.join(shown[:-1])} {conjunction} {shown[-1]}"


def shortened(text: str, longest: int) -> str:
    """Return the text, or its whole words within `longest` characters and an ellipsis. One long word is cut."""
    if len(text) <= longest:
        return text
    whole_words = text[: longest + 1].rpartition(" ")[0]
    return f"{whole_words} …" if whole_words else f"{text[:longest]}…"
