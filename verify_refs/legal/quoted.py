"""The passages that a document quotes: between marks, or set off as blocks. There is no limit on their length."""

import re
from collections.abc import Iterator

from verify_refs.legal.prose import Prose
from verify_refs.text.spans import Span

_DOUBLE = re.compile(r"[“”\"«»„‖]")
# A closing single mark is also an apostrophe, so it counts only beside punctuation or after a word that isn't plural.
_SINGLE = re.compile(
    r"[‘'](?<![^\s(\[—].)(?=[\w\[.])(?!\d\ds?\b)(?P<words>(?:[^‘'“”\"‖]|(?<=\w)'(?=\w)|(?<=s)'(?= ))+?)"
    r"(?:(?<=[.,;?!\]])[’']|(?<=[^s\s])[’'](?!\w)|[’'](?=[.,;)]| \(| [A-Z]))"
)
_BLOCK_END = re.compile(r"[.?!…][\])”’\"']{0,2}\d{0,2}$")
_NO_BLOCK = re.compile(r"[“\"‘|#]|(?:[-•+]|\(?\w[.)]|\d\d\.) ")  # a quotation in marks, a table, a heading or a list
_DOT_LEADER = "." * 8  # of a table of authorities; an ellipsis has four at the most
_CAPITALISED = re.compile(r"\b[A-Z]")
_LOWER_CASE_WORD = re.compile(r"(?<![\w'’\]-])(?!(?:an?|the|of|and|or|for|in|on|to|v|with|from|by)\b)[a-z]")
_BEFORE_OPENING = " ([—‘'`"
# Marks that hold other quotations and lie further apart than a page are more likely two strays than a pair.
LONGEST_NESTING = 3000  # characters


def marked(prose: Prose) -> tuple[list[Span], list[int]]:
    """Return the outermost quotations in order, without their marks, and where each that is never closed begins."""
    doubled, unclosed = _between_double_marks(prose)
    edges = [0, *(edge for span in doubled for edge in span), len(prose.text)]
    outside = zip(edges[::2], edges[1::2], strict=True)
    singles = [found.span("words") for start, end in outside for found in _SINGLE.finditer(prose.text, start, end)]
    return sorted([*doubled, *singles]), unclosed


def is_title(words: str) -> bool:
    """Whether quoted words have a capital to each but the smallest, as a title or a defined name has."""
    return bool(_CAPITALISED.search(words)) and not _LOWER_CASE_WORD.search(words)


def _between_double_marks(prose: Prose) -> tuple[list[Span], list[int]]:
    text, opened, unclosed, spans = prose.text, list[int](), list[int](), list[Span]()
    for mark in _DOUBLE.finditer(text):
        place = mark.start()
        if mark[0] == "‖":
            unclosed += opened
            opened.clear()
        elif _opens(text, place, is_open=bool(opened)):
            # Each paragraph of a long quotation opens with a mark, and only the last one closes.
            if opened and place in prose.paragraph_starts and prose.paragraph_start(place - 2) < opened[-1]:
                _close(spans, opened.pop(), place - 1)
            opened.append(place + 1)
        elif opened:
            _close(spans, opened.pop(), place)
    return spans, unclosed + opened


def _opens(text: str, place: int, *, is_open: bool) -> bool:
    if text[place] in "«„»":
        return text[place] != "»"
    before, after = text[place - 1 : place] or " ", text[place + 1 : place + 2] or " "
    if text[place] == "“":
        return not (is_open and before != " " and after == " ")
    is_after_gap = before in _BEFORE_OPENING and not (before in "'—" and after in " .,;)")
    return is_after_gap and (after != " " or (text[place] == '"' and not is_open))


def _close(spans: list[Span], start: int, end: int) -> None:
    """Add a span in place of those that it holds."""
    if spans and spans[-1][0] >= start and end - start > LONGEST_NESTING:
        return
    while spans and spans[-1][0] >= start:
        spans.pop()
    spans.append((start, end))


def blocks(prose: Prose) -> Iterator[tuple[Span, bool]]:
    """Yield each passage with no marks that may be a block quotation, and whether it is seen to be set off."""
    for start, end, is_set_off in prose.blocks():
        # A paragraph's indented first line ends in the middle of a sentence.
        is_whole = prose.is_marked_as_quoted(start) or _BLOCK_END.search(prose.text, max(end - 4, start), end)
        may_be_quoted = is_set_off or prose.hides_indents or prose.text.endswith(": ", 0, start)
        is_table = _DOT_LEADER in prose.text[start:end]
        if may_be_quoted and is_whole and not is_table and not _NO_BLOCK.match(prose.text, start):
            yield (start, end), is_set_off
