"""Splits an entry or a note that cites several works, so that none is judged by its neighbour."""

import re
from collections.abc import Iterator
from itertools import pairwise

from verify_refs.papers.extract import identifiers, patterns
from verify_refs.papers.extract.markdown_marks import plain_line
from verify_refs.papers.extract.prose.quoted_titles import quoted_references

_LETTER = re.compile(r"(?<![^\s.;:])[(\[]?([a-z])[)\]]\s+")
_BETWEEN = re.compile(
    rf"""(?: ; | (?<=[\d)*])[.,] | (?<=\.)(?=\s*\n|\s{patterns.SIGNAL}) )\s+
    (?: (?:[A-Za-z][a-z]*,?\s+){{0,8}}?
      (?:{patterns.SIGNAL}|[Aa]lso|and|e\.g\.)[,:]?\s+
    ){{0,2}}(?=[*_]*\w)""",
    re.VERBOSE,
)
_SAME_AUTHORS = re.compile(f"{patterns.SAME_AUTHORS},")
_NO_NAME = re.compile(r"(?:Part|Series|Section|Appendix|Suppl(?:ement)?|Vol(?:ume)?) [A-Z]|U\. ?S\.")
# Our choice: the characters on each side of a cut that are looked at, which hold all but the longest lists of authors.
_REACH = 600
_OPENING = 120  # characters that hold the first two authors, and are looked at first because that is quicker


def work_spans(text: str) -> list[tuple[int, int]]:
    """Returns where each work stands in the text. Most entries have one, which is all of the text."""
    if len(patterns.YEAR.findall(text)) < 2:
        return [(0, len(text))]
    return [span for start, end in _lettered(text) for span in _run_together(text, start, end)]


def _lettered(text: str) -> list[tuple[int, int]]:
    """Splits chemists' "(a) ... (b) ...". The first letter may be left out, or follow a few words."""
    marks: list[re.Match[str]] = []
    for mark in _LETTER.finditer(text):
        expected = chr(ord(marks[-1][1]) + 1) if marks else "ab"
        before = text[marks[-1].end() if marks else 0 : mark.start()]
        if mark[1] in expected and bool(patterns.YEAR.search(before)) == (mark[1] != "a"):
            marks.append(mark)
    cuts = [mark.span() for mark in marks]
    if marks and marks[0][1] == "b":
        cuts.insert(0, (0, 0))
    spans = [(start, end) for (_, start), (end, _) in pairwise([*cuts, (len(text), 0)])]
    is_a_series = len(spans) > 1 and patterns.YEAR.search(text, *spans[-1])
    return spans if is_a_series else [(0, len(text))]


def _run_together(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    quoted = {start + found.start for found in quoted_references(text[start:end])}
    cuts = {place: place for place in quoted}
    cuts |= {
        mark.end(): mark.start() + text.startswith(".", mark.start()) for mark in _BETWEEN.finditer(text, start, end)
    }
    for following, last in sorted(cuts.items()):
        if following not in quoted and not _may_open_a_work(plain_line(text[following : following + _OPENING])):
            continue
        before = plain_line(text[max(start, last - _REACH) : last])
        if not patterns.YEAR.search(before):
            continue
        if following in quoted or _is_another(before, plain_line(text[following : min(end, following + _REACH)])):
            yield start, last
            start = following
    yield start, end


def _may_open_a_work(text: str) -> bool:
    return bool(patterns.SAME_JOURNAL.match(text) or _SAME_AUTHORS.match(text) or patterns.NAMES.match(text))


def _is_another(before: str, after: str) -> bool:
    """Tells whether another work starts.

    Semicolons also stand between authors, and a town after the pages looks like a name.
    """
    if patterns.SAME_JOURNAL.match(after):
        return patterns.is_placed(before)
    names = patterns.NAMES.match(after) or _SAME_AUTHORS.match(after)
    after = identifiers.URL.sub("", after)
    if not names or patterns.VENUE.match(names[0]) or _NO_NAME.match(after) or not patterns.YEAR.search(after):
        return False
    has_ended = patterns.VENUE.search(before) or patterns.is_located(before) or patterns.is_narrative(before)
    if patterns.DATED_AUTHORS.match(after) and has_ended:
        return True
    if patterns.is_placed(before):
        return patterns.is_placed(after) or bool(patterns.VENUE.search(after) and patterns.PERSON.match(after))
    return bool(
        patterns.VENUE.search(before) and patterns.PERSON.match(after) and patterns.PLACE_IN_A_JOURNAL.search(after)
    )
