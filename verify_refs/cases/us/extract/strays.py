"""The net under the readers: what looks like a citation of a decision, and lies where no citation was read.

It goes by shape alone and knows no reporter, so it doesn't share the readers' blind spots. Nothing in it is sent.
"""

import re
from collections.abc import Iterator

from verify_refs.cases.captions import LONGEST_NAME, caption_before
from verify_refs.cases.us.extract import foreign, tails
from verify_refs.cases.us.extract.citation import UsCitation
from verify_refs.legal.citation import Citation, Coverage
from verify_refs.legal.pinpoints import parentheticals_end, pins_end
from verify_refs.legal.prose import Prose

# Initials or abbreviations, such as "NLRB", "I&N Dec." and "Comp. Gen.", but no plain word.
_SERIES = r"(?:(?:[A-Z][A-Za-z'’&]{0,8}\.|[A-Z][A-Z&]{1,7}|&|\d(?:d|th)|\([A-Z]{2,4}\)) ?){1,6}"
_SHAPE = re.compile(
    r"(?=[A-Z0-9])"  # the look-ahead only saves time
    r"(?<![\w.,$§/-])(?:"
    r"(?P<plain>\d{1,4} ?(?i:U\.S\.|S\. ?Ct\.|F\. ?[2-4](?:d|th)|F\. ?Supp\.?(?: ?[23]d)?)"
    r",? ?(?:at )?\d{1,5}\b(?<!\d{5})"
    r"|\d{1,3} us \d{1,4}(?= \(\d{4}\))|(?:19|20)\d\d (?i:WL|Westlaw|(?:U\.S\. \w{3,5}\. )?Lexis) ?\d+)"
    rf"|(?P<filed>(?:[A-Z]-\d{{5,6}}(?:\.\d+)?, (?:\w{{3,5}}\.? \d\d?, \d{{4}}, )?)?"
    rf"\d{{1,4}}(?:-\d)? {_SERIES}(?:¶|No\.) ?\d[\d,]*\d"
    rf"|[A-Z]-\d{{6}}(?:\.\d+)?|[A-Z]{{3,6}} (?:Case |Appeal )?No\. ?\d[\w-]*|(?:IPR|PGR|CBM)\d{{4}}-\d+)"
    rf"|\d{{1,4}} {_SERIES}\d{{1,5}}\b)"
)
_LONGEST_GAP = len(" , (")
_BEFORE = re.compile(r"[ ,(]*$")


def find(prose: Prose, taken: list[Citation], abroad: list[tuple[int, int]]) -> Iterator[UsCitation]:
    """Yield the foreign citations, and the shapes that none of `taken` covers, each with the name before it."""
    text = prose.text
    covered = Coverage.of(text, (one for one in taken if not one.is_name_only))
    shapes = [(start, end, "foreign") for start, end in abroad]
    shapes += [(*shape.span(), shape.lastgroup or "") for shape in _SHAPE.finditer(text)]
    reached = 0
    for start, end, sort in sorted(shapes, key=lambda shape: (shape[0], shape[2] != "foreign")):
        if start < reached or covered.touches(start, end):
            continue
        floor = covered.free_from(max(start - LONGEST_NAME - _LONGEST_GAP, reached), start)
        gap = _BEFORE.search(text, max(start - _LONGEST_GAP, floor), start)
        caption = caption_before(prose, floor, gap.start() if gap else start)
        if caption and not (caption.is_whole or caption.name.startswith("Re ") or (gap and "," in gap[0])):
            caption = None
        close, court, year = tails.decided_after(text, pins_end(text, end))
        has_year = year or (sort in ("filed", "foreign") and re.search(r"\b(?:19|20)\d\d\b", text[start:end]))
        needs_no_name = sort == "plain" or (sort == "foreign" and foreign.needs_no_name(text[start:end]))
        if needs_no_name or (caption and (caption.is_whole or has_year)):
            citation = UsCitation(caption.start if caption else start, close, "stray", caption, court=court, year=year)
            citation.close, citation.unread = parentheticals_end(text, close), text[start:end]
            reached = close
            yield citation
