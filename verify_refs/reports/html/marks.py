"""What is marked in a file's text: each mention by its own findings, and the words that were misquoted."""

import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from verify_refs.core.model import Comparison, Location, Severity
from verify_refs.reports.html.ledger import ListedReference, Occurrence, marked_pieces

_QUOTATION_REACH = 3_000  # characters from its citation: about a printed page, which holds a long block quotation
_LETTER = re.compile(r"[^\W_⁰¹²³⁴⁵⁶⁷⁸⁹]")  # a note's mark is no part of a quotation


class Mark(NamedTuple):
    start: int
    end: int
    opening: str  # the HTML that opens its link
    kind: str


def marks_of(entry: ListedReference, occurrence: Occurrence, text: str) -> Iterator[Mark]:
    location, status = occurrence.location, occurrence.status
    link = f'href="#r{entry.number}" title="{escape(occurrence.headline)}"'
    opening = f'<a class="cite {status.key}" id="{occurrence.id}" {link}><i aria-hidden="true">{status.sign}</i>'
    yield Mark(location.start, location.end, opening, entry.reference.kind)
    faults = (finding for finding in occurrence.findings if finding.severity is not Severity.NOTE)
    for comparison in (one for finding in faults for one in finding.comparisons):
        if comparison.label == "quotation" and comparison.found:
            for start, end in _misquoted(comparison, location, text):
                yield Mark(start, end, f'<a class="misquoted {status.key}" {link}>', entry.reference.kind)


def _misquoted(comparison: Comparison, citation: Location, text: str) -> Iterator[tuple[int, int]]:
    """The words that differ from the source's, or the whole quotation if none can be singled out."""
    pieces = marked_pieces(comparison)[0]
    if not any(differs for _, differs in pieces):
        pieces = [(comparison.cited, True)]
    # Only letters are compared, since the text has line ends and hyphens that the quotation has lost.
    start = max(citation.start - _QUOTATION_REACH, 0)
    offsets = [match.start() for match in _LETTER.finditer(text, start, citation.end + _QUOTATION_REACH)]
    nearby = "".join(text[offset] for offset in offsets)
    quoted = _letters("".join(words for words, _ in pieces))
    found = [match.start() for match in re.finditer(re.escape(quoted), nearby)] if quoted else []
    if not found:
        return
    at = min(found, key=lambda first: abs(offsets[first + len(quoted) - 1] - citation.start))
    for words, differs in pieces:
        size = len(_letters(words))
        if differs and size:
            yield offsets[at], offsets[at + size - 1] + 1
        at += size


def _letters(text: str) -> str:
    return "".join(_LETTER.findall(text))
