"""The list item, table row or paragraph in which a place stands."""

import re

from verify_refs.text.spans import Span

# A bullet that is indented, or that labels a field, belongs to the item above it. So does an indented paragraph.
_BOUNDARY = re.compile(
    r"""\n(?: [ \t]*\n(?![ \t]|[*_]*(?i:doi|link|url)\b[*_]*:)
    | (?=\ ?(?:\*\*)?\d{1,3}[.)]\ |\[\^?\w{1,9}\]:?\ |[ \t]*[|#])
    | (?=[-*+•]\ (?![*_]*(?i:doi|link|url|authors?|year|journal)\b[*_]*:)) )""",
    re.VERBOSE,
)
REACH = 600  # characters on each side: our choice, which holds a title, its authors and a short summary


def block_around(body: str, start: int, end: int) -> Span:
    earliest, latest = max(start - REACH, 0), min(end + REACH, len(body))
    ends = (boundary.end() for boundary in _BOUNDARY.finditer(body, earliest, min(start + 30, latest)))
    following = _BOUNDARY.search(body, end, latest)
    first = max((place for place in ends if place <= start), default=earliest)
    return first, following.start() if following else latest
