"""Citations by an entry's label: [3], [2-5], [Knu84], a raised number or (3)."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from verify_refs.documents import Document
from verify_refs.papers.intext.ties import LEAST_SHARE_CITED, Entry, Ties, Unlisted
from verify_refs.text.spans import Span

_DASH = "[-‐‑–—−]{1,2}"
_NUMBERS = rf"\d{{1,4}}(?:\s*+(?:[,;]|{_DASH}|,?\s?and)\s*+\d{{1,4}}){{0,60}}"
_RAISED = "[⁰¹²³⁴-⁹]{1,3}"
_BRACKETED = re.compile(
    rf"""(?=[\\\[])\\?\[{{1,2}}\^?\s?(?P<labels>{_NUMBERS}(?:\\?\]\s?{_DASH}\s?\\?\[\d{{1,4}})?
      | [A-Za-z][\w+-]{{0,30}}(?:,\s{{0,2}}[A-Za-z][\w+-]{{0,30}}(?<=\d)){{0,20}})
    (?:[,:]\s{{0,2}}(?:pp?\.|§|[A-Za-z]{{2,12}}\.?\s)[^\[\]]{{1,30}})? \s?\\?\]{{1,2}} (?:\([^()\s]{{1,300}}\))?""",
    re.VERBOSE,
)
_SUPERSCRIPT = re.compile(
    rf"""(?=[<^\d⁰¹²³⁴-⁹])(?: (?:<sup>|\^(?=[\d,–-]{{1,40}}\^))(?P<marked>{_NUMBERS})(?:</sup>|\^)
    # In a PDF only the last number of a group is known to be raised.
    | (?P<labels>(?:(?<=[a-z)][a-z.,)])(?:\d{{1,3}}[,–-]){{1,20}})?{_RAISED}(?:(?:[,˒]\ ?|{_DASH}|⁻){_RAISED}){{0,60}})
      (?!\w) )""",
    re.VERBOSE,
)
_IN_PARENTHESES = re.compile(rf"\((?<=\s\()[*_]?(?P<labels>{_NUMBERS})[*_]?\)")
_IN_WORDS = re.compile(rf"[Rr]ef(?<!\w...)(?:s?\.?|erences?)[ ]\(?(?P<labels>{_NUMBERS})")
_RANGE = re.compile(rf"(\d+)(?:[\s\\\]]*+{_DASH}[\s\\\[]*+(\d+))?")
# What stands before an index, an interval, a power or the number of an equation.
_NO_CITATION_AFTER = {
    _BRACKETED: re.compile(
        r"(?:(?<![^\W\d_])[^\W\d_]{1,2}|_\w+|\b(?:arr|argv|args|array)|(?:[=∈×±]|\b(?:CI|IQR|interval|range))[\s:,]*)\Z"
    ),
    _SUPERSCRIPT: re.compile(r"(?:(?<![^\W\d_])[^\W\d_]{1,2}|(?<!\d{3})\d|[-−⁻]|\n\s*)\Z"),
    _IN_PARENTHESES: re.compile(r"(?i)(?:\b(?:eqs?|eqn|equations?|formulas?|steps?)\.?|[^a-z.\s]|\n|\b\w)\s*\Z"),
}
_BEFORE_VALUES = re.compile(r"(?i)(?:\d%?|\b(?:of|between|within|from|to|size|shape|is|are|was|were))\s*\Z")
_ENTRY_NUMBER = re.compile(r"(?m)(?:^[ \t]*+|\.\s)[\[(]?(\d{1,4})[\]).:]{0,2}\s++(?![a-z\d])")
_LOOK_BACK = 20  # characters: enough for the longest word of the patterns above
WIDEST_RANGE = 100  # our choice: a wider one is a range of values
FURTHEST_PAST_THE_LIST = 10  # our choice: a number that may be a value is a citation only this near the last entry's


def by_label(document: Document, text: str, entries: Sequence[Entry], within: Span) -> Ties:
    """Ties the citations in the one style that reaches the most entries. `text` has the list made blank."""
    places: dict[str, list[int]] = {}
    for place, entry in enumerate(entries):
        if entry.label:
            places.setdefault(entry.label.strip("[]"), []).append(place)
    if not places:
        return Ties()
    note_marks = {note.anchor for note in document.notes if document.format == "pdf"}
    readings = {style: _read(style.finditer(text, *within), places, note_marks) for style in _NO_CITATION_AFTER}
    # Equations and lists are numbered in parentheses too, so that style must reach most of the entries.
    if len(readings[_IN_PARENTHESES].cited) <= LEAST_SHARE_CITED * len(entries) or len(readings[_BRACKETED].cited) > 1:
        del readings[_IN_PARENTHESES]
    style, ties = max(readings.items(), key=lambda reading: len(reading[1].cited))
    for match in _IN_WORDS.finditer(text, *within):
        ties.perhaps_cited.update(place for label in _labels(match) for place in places.get(label, ()))
    if style is _SUPERSCRIPT and document.format == "pdf":  # not every raised number is seen to be so
        ties.perhaps_cited.update(range(len(entries)))
    if style is _SUPERSCRIPT and len(ties.cited) < LEAST_SHARE_CITED * len(entries):  # they may be powers or notes
        ties.unlisted.clear()
    # An entry that was missed, or joined to its neighbour, still shows its number.
    numbers = _ENTRY_NUMBER.findall(document.body, entries[0].location.start, within[1])
    printed = {f"[{number}]" for number in numbers}
    ties.unlisted = [citation for citation in ties.unlisted if citation.text not in printed]
    return ties


def _read(matches: Iterable[re.Match[str]], places: dict[str, list[int]], note_marks: set[int | None]) -> Ties:
    ties = Ties()
    last = max((int(label) for label in places if label.isdecimal()), default=0)
    for match in matches:
        labels, before = _labels(match), match.string[max(match.start() - _LOOK_BACK, 0) : match.start()]
        known = [place for label in labels for place in places.get(label, ())]
        ties.perhaps_cited.update(known)
        is_note_mark = match.re is _SUPERSCRIPT and not note_marks.isdisjoint(match.span())
        if "0" in labels or is_note_mark or _NO_CITATION_AFTER[match.re].search(before):
            continue
        missing = [label for label in labels if last and label.isdecimal() and label not in places]
        if missing and _may_be_values(match, before, max(map(int, missing)) - last):
            continue
        for place in known:
            ties.add(place, match.span())
        if known or missing:
            ties.cut.append(match.span())
        if "[^" not in match[0]:  # a footnote need not be a reference
            ties.unlisted += (Unlisted(match.span(), f"[{label}]") for label in missing)
    return ties


def _may_be_values(match: re.Match[str], before: str, past_the_list: int) -> bool:
    """Tells whether numbers that have no entry may be a year, a count or an interval."""
    if match.re is _BRACKETED and re.fullmatch(r"\d{1,3}", match["labels"]):
        is_index = before[-1:].isalnum() and past_the_list > FURTHEST_PAST_THE_LIST
        return is_index or before.rstrip()[-1:].isdigit()
    return past_the_list > FURTHEST_PAST_THE_LIST or bool(_BEFORE_VALUES.search(before))


def _labels(match: re.Match[str]) -> list[str]:
    written = unicodedata.normalize("NFKC", match["labels"] or match["marked"])
    return list(_numbers(written)) if written[0].isdecimal() else re.split(r",\s*", written)


def _numbers(written: str) -> Iterator[str]:
    for first, last in _RANGE.findall(written):
        end = int(first[: -len(last)] + last if last else first)  # "112-14" ends at 114
        is_range = 0 <= end - int(first) <= WIDEST_RANGE
        yield from map(str, range(int(first), end + 1) if is_range else (int(first), end))
