"""What stands at the top and bottom of pages: filing stamps, page numbers and running heads."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from verify_refs.documents.furniture.rows import VOLUME_AND_REPORTER, Row
from verify_refs.text.normalise import squeeze
from verify_refs.text.spans import Span

# The thresholds are judgement calls.
_LONGEST = 250  # characters in a row of furniture
_DEPTH = 10  # rows from the edge of a page
_ROWS_ON_A_PAGE = range(12, 130)
_LONGEST_PAGE_NUMBER = 30  # characters: "- Page 1234 of 1234 -" with loose spacing
_LONGEST_EXCERPT = 3  # pages; with so few, a head need come only twice
UNNUMBERED_PAGES = 10  # that a filing may have before its page 1, and that its stamps count
_NEARBY_PAGES = range(-4, 5)  # on which a head must come again, as each chapter may have its own
_SHARE_AT_EDGES = 0.7  # of the rows with a head's words
_STAMP = re.compile(
    r"""(?: (?:USCA\d{0,2}\ |Appellate\ |USDC\ [A-Z/]{2,6}\ )? (?:Case|CASE|case|Appeal):?\s+\#?\d[\w:.-]{3,40},?\s
            (?=.*(?:Doc|DOC|ECF|Dkt|ID:|Entry)) (?=.*(?:Filed|FILED|filed|\d\d/\d\d/\d\d)) (?=.*(?:Page|PAGE|page|Pg))
            (?!.*\b(?:the|at|v\.|and|is|was)\s) .*
          | \d\d-\d{4,5}(?:-\w{2,4})?\s+Doc\s+\d.*\sPg\s+\d+\s+of\s+\d+
          | FILED:\s[A-Z ]{3,40}CLERK\s+\d\d/\d\d/\d{4}.*
          | NYSCEF\ DOC\.\ NO\.\s.*
          | arXiv:\S+v\d+\s+\[[\w.-]+\]\s+\d{1,2}\ [A-Z][a-z]{2}\ \d{4}
        )""",
    re.VERBOSE,
)
_STAMP_OVERFLOW = re.compile(r"(?:Page ?)?(?:ID ?)?#:? ?\d+|Page ?ID:? \d+|(?:\d+ )?of \d+|Desc\b.*Page \d+ of \d+")
_STAMPED_PAGE = re.compile(r"(?:Page|Pg):?\s*(\d{1,5})\b", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"[-–—\[(]?\s*(?:(?i:page)\s+)?(\d{1,5}|[ivx]{1,6})(?:\s*(?:of|/)\s*\d{1,5})?\s*[-–—\])]?")
_NUMBER = re.compile(r"(?<!\d)\d{1,6}(?!\d)")
_ALPHANUMERIC = re.compile(r"[^\W_]")
_BACK_REFERENCE = re.compile(r"\b(?:[Ii]d|[Ii]bid)\.|\bsupra\b")
LIST_HEADING = re.compile(r"(?i)\s*(?:\d{1,2}\.?\s+)?(?:references|bibliography|works cited|literature cited)\W*")

_Key = tuple[str, int]  # a row less one number, and how far that number is from the page's own


def stamps(rows: Sequence[Row]) -> dict[int, Span]:
    """Return the filing stamps of courts and of arXiv, by where they start."""
    found = {}
    after_stamp = False
    for row in rows:
        pattern = _STAMP_OVERFLOW if after_stamp and not _STAMP.match(row.text[:_LONGEST]) else _STAMP
        after_stamp = len(row.text) <= _LONGEST and bool(pattern.fullmatch(row.text))
        if after_stamp:
            found[row.start] = (row.start, row.end)
    return found


def pages_of(text: str, rows: Sequence[Row], stamped: dict[int, Span]) -> list[list[Row]]:
    """Cut plain text into pages: at form feeds, or else at stamps, or else after what look like page numbers."""
    cuts = [match.start() for match in re.finditer("\f", text)]
    if not cuts:
        cuts = [start for start, end in stamped.values() if _STAMP.match(text[start:end])] or _page_number_ends(rows)
    pages: list[list[Row]] = [[]]
    cuts.reverse()
    for row in rows if cuts else ():
        while cuts and cuts[-1] <= row.start:
            cuts.pop()
            pages.append([])
        pages[-1].append(row)
    return pages


def _page_number_ends(rows: Sequence[Row]) -> list[int]:
    last_seen: dict[int, int] = {}
    places: set[int] = set()
    for place, row in enumerate(rows):
        if (number := _page_number(row.text)) is not None:
            if number - 1 in last_seen and place - last_seen[number - 1] in _ROWS_ON_A_PAGE:
                places |= {place, last_seen[number - 1]}
            last_seen[number] = place
    return [rows[place].end for place in sorted(places)]


def _page_number(text: str) -> int | None:
    match = _PAGE_NUMBER.fullmatch(text) if len(text) < _LONGEST_PAGE_NUMBER else None
    if match is None:
        return None
    if match[1].isdecimal():
        return int(match[1])
    values = [{"i": 1, "v": 5, "x": 10}[letter] for letter in match[1]]
    return sum(-value if value < following else value for value, following in pairwise([*values, 0]))


def edge_rows(pages: Sequence[Sequence[Row]], stamp_texts: Sequence[str]) -> Iterator[Row]:
    """Yield page numbers and running heads: rows at an edge that come again on pages nearby, or count with them."""
    worded = [[row for row in page if _ALPHANUMERIC.search(row.text)] for page in pages]
    if len(worded) < 2:
        return
    edges = _Edges(worded)
    seen: set[str] = set()
    for number, page in enumerate(worded):
        for row in {*edges.peel(page[:_DEPTH], number), *edges.peel(page[: -_DEPTH - 1 : -1], number)}:
            if row.text.strip() in seen or not _matters_once(row.text):
                yield row
            seen.add(row.text.strip())
    yield from _numbers_beside_stamps(worded, stamp_texts)


def _matters_once(text: str) -> bool:
    """Whether a running head must be kept once, as it repeats the reference list's heading or cites a case."""
    return bool(LIST_HEADING.fullmatch(text) or (" v. " in text and VOLUME_AND_REPORTER.search(text)))


def _numbers_beside_stamps(pages: Sequence[Sequence[Row]], stamp_texts: Sequence[str]) -> Iterator[Row]:
    """Yield an excerpt's page numbers. They are too few to be seen counting up, but are close to its stamps'."""
    stamped = [int(match[1]) for text in stamp_texts[:_LONGEST_EXCERPT] if (match := _STAMPED_PAGE.search(text))]
    for page in pages if stamped and len(pages) <= _LONGEST_EXCERPT else ():
        for row in (*page[:1], *page[-1:]):
            number = _page_number(row.text.strip())
            if number is not None and any(0 <= own - number <= UNNUMBERED_PAGES for own in stamped):
                yield row


class _Edges:
    def __init__(self, pages: Sequence[Sequence[Row]]) -> None:
        self._keys: dict[int, list[_Key]] = {}
        self._pages: defaultdict[_Key, set[int]] = defaultdict(set)
        by_depth: defaultdict[tuple[_Key, int], set[int]] = defaultdict(set)
        shapes: dict[_Key, bytes] = {}
        for number, page in enumerate(pages):
            for depth in range(-min(_DEPTH, len(page)), min(_DEPTH, len(page))):
                row = page[depth]
                if row.start not in self._keys:
                    self._keys[row.start] = _keys(row.text, number)
                for key in self._keys[row.start]:
                    by_depth[key, depth].add(number)
                    self._pages[key].add(number)
                    shapes[key] = _shape(row.text)
        # A head keeps its distance from the edge, and its words are seldom found elsewhere, as a stock phrase's are.
        self._needed = 2 if len(pages) <= _LONGEST_EXCERPT else 3
        anywhere = Counter(_shape(row.text) for page in pages for row in page)
        steady = {key for (key, _), on in by_depth.items() if len(on) >= self._needed}
        at_edges: Counter[bytes] = Counter()
        for key in steady:
            at_edges[shapes[key]] += len(self._pages[key])
        self._heads = {key for key in steady if at_edges[shapes[key]] >= _SHARE_AT_EDGES * anywhere[shapes[key]]}

    def peel(self, edge: Sequence[Row], page: int) -> list[Row]:
        """Return the furniture among rows listed from the edge inwards. It passes one stray row, such as a date."""
        found: list[Row] = []
        strays = 0
        for row in edge:
            if self._recurs(row, page, outermost=not strays):
                found.append(row)
            elif (strays := strays + 1) > 1:
                return found
        if len(found) < len(edge) or len(edge) < 3:
            return found
        # Nothing but repeats: these are copies of a page, and the repeats are its text.
        return [row for row in found if _page_number(row.text.strip()) is not None]

    def _recurs(self, row: Row, page: int, outermost: bool) -> bool:
        for key in self._keys[row.start]:
            if key[0] == "#" or key in self._heads:
                nearby = sum(page + distance in self._pages[key] for distance in _NEARBY_PAGES)
                if nearby >= (2 if outermost else self._needed):
                    return True
        return False


def _shape(text: str) -> bytes:
    """Return a row without its digits and spaces. Bytes are many times faster to filter than text."""
    return text.encode(errors="replace").translate(None, b"0123456789 \t")


def _keys(text: str, page: int) -> list[_Key]:
    if len(text) > _LONGEST or _BACK_REFERENCE.search(text):
        return []
    if (number := _page_number(text.strip())) is not None:
        return [("#", number - page)]
    text = squeeze(text)
    # With the number taken out, a head matches on whichever side of the page the number stands.
    counting = [
        ((text[: match.start()] + text[match.end() :]).replace(" ", "") + "#", int(match[0]) - page)
        for match in _NUMBER.finditer(text)
    ]
    return [(text.replace(" ", ""), 0), *counting]
