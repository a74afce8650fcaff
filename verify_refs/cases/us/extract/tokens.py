"""The volume, reporter and page of each citation. eyecite reads them; we mend what it can't read.

eyecite's own search tries hundreds of patterns on the whole text and grows faster than the text does. So one cheap
pattern finds the places, and only the patterns for the reporter written there are tried.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal

from eyecite.models import CitationToken
from eyecite.tokenizers import default_tokenizer
from msgspec import Struct

from verify_refs.cases.claim import Cite
from verify_refs.cases.us import reporters

_SERIES = r"\d{1,2} ?(?:d|th|nd|rd|st)(?![a-z])"
_REPORTER_WORD = (
    rf"(?:[A-Z][A-Za-z'’]{{0,14}}+ ?\.?|{_SERIES}\.?|&|\((?:\d{{1,3}} ?)?[A-Za-z][A-Za-z. ]{{0,12}}\)|x\b|['’] ?x)"
)
_IN_LOWER_CASE = r"(?:u\.s\.|s\. ?ct\.|f\. ?(?:supp\.(?: ?[23]d)?|[23]d|4th|app['’]x))"
_PLACE = re.compile(
    r"(?=[\dT])"  # the look-ahead only saves time
    rf"(?:(?<![\w$§])(?<!\d[.:/])(?<![a-z]-)"
    rf"(?P<volume>\d{{1,4}})(?: ?- ?| )?(?=[A-Zfsu])"
    rf"(?P<reporter>(?=[A-Z])(?:{_REPORTER_WORD} ?){{1,8}}?|{_IN_LOWER_CASE})"
    rf"(?: ?- ?|,? ?)(?P<at>at (?:pp?\. ?)?\*?)?"
    rf"(?P<page>(?!{_SERIES})[lIO]?\d[\dlO]{{0,9}}+(?![a-z]{{2}})|_{{2,}}|[-–—]++(?=,| \())"
    r"|(?P<tax>T\. ?C\. (?:Memo\.?|Summary Opinion) \d{4}-\d+))"
)
_SCANNED_DIGITS = str.maketrans("lIO", "110")
_WINDOW = 24  # characters past the page's first digits, for suffixes such as "-U"


class Token(Struct, frozen=True):
    start: int
    end: int
    cite: Cite
    sort: Literal["case", "journal", "no-such-series", "unknown"] = "case"
    is_short: bool = False
    is_guess: bool = False


def find_tokens(text: str) -> Iterator[Token]:
    position = 0
    while place := _PLACE.search(text, position):
        token = _read(place, text[place.start() : place.end() + _WINDOW]) or _mend(place)
        if token:
            yield token
        # The page of something unknown may be the volume of a citation: "Exhibit 3 at 5 U.S. 137".
        position = token.end if token and token.sort != "unknown" else place.start() + len(place["volume"] or place[0])


@lru_cache(maxsize=8192)
def _extractors(reporter: str) -> list[Any]:
    def reads_cases(extractor: Any) -> bool:
        editions = [*extractor.extra.get("exact_editions", ()), *extractor.extra.get("variation_editions", ())]
        return any(edition.reporter.source != "laws" for edition in editions)

    extractors = sorted(filter(reads_cases, default_tokenizer.get_extractors(reporter)), key=lambda found: found.regex)
    # eyecite also offers those of "F." and "Supp." for "F. Supp. 2d", and each takes a millisecond to compile.
    if any(reporter in one.strings for one in extractors):
        return [one for one in extractors if reporter in one.strings or not one.strings]
    return extractors


def _eyecite(reporter: str, window: str) -> list[CitationToken]:
    """Return the longest readings of a citation that starts the window."""
    matches = ((extractor, extractor.compiled_regex.match(window)) for extractor in _extractors(reporter))
    tokens = [extractor.get_token(match) for extractor, match in matches if match]
    tokens = [token for token in tokens if token.groups.get("volume")]
    longest = max((token.end for token in tokens), default=0)
    return [token for token in tokens if token.end == longest]


def _read(place: re.Match[str], window: str) -> Token | None:
    tokens = _eyecite((place["reporter"] or place["tax"].rpartition(" ")[0]).strip(), window)
    if not tokens or tokens[0].end < len(place[0]):
        return None
    return _token(tokens, place.start(), place.start() + tokens[0].end)


def _token(tokens: list[CitationToken], start: int, end: int, *, is_guess: bool = False) -> Token:
    editions = [edition for token in tokens for edition in token.exact_editions]
    editions = editions or [edition for token in tokens for edition in token.variation_editions]
    cases = [edition.short_name for edition in editions if edition.reporter.source == "reporters"]
    groups = tokens[0].groups
    cite = Cite(groups["volume"], (cases or [editions[0].short_name])[0], (groups.get("page") or "").strip("_"))
    return Token(start, end, cite, "case" if cases else "journal", tokens[0].short, is_guess or len(set(cases)) > 1)


def _mend(place: re.Match[str]) -> Token | None:
    """Read past odd spacing and punctuation, a letter scanned for a digit, or a series that the reporter never had."""
    if place["tax"]:
        return None
    written, digits = place["reporter"].strip(" ,"), place["page"].translate(_SCANNED_DIGITS)
    page = digits if digits.isdecimal() else ""
    is_guess = bool(page) and page != place["page"]
    reporter = reporters.standard_spelling(re.sub(r"\(\d+ ?[A-Za-z. ]+\)|(?<=2)n(?=d)|(?<=3)r(?=d)", "", written))
    series = reporters.SERIES.fullmatch(written)
    if not reporter and series and written.endswith("8d"):
        reporter, is_guess = reporters.standard_spelling(f"{series[1]}3d"), True
    if reporter and ("." in written or series or written.isupper()):
        tokens = _eyecite(reporter, f"{place['volume']} {reporter} {'at ' if place['at'] else ''}{page or '___'}")
        return _token(tokens, *place.span(), is_guess=is_guess) if tokens else None
    is_invented = reporters.why_no_such_series(written)
    if written == "No." or place.string.endswith(("No. ", "Nos. "), 0, place.start()):
        return None  # "No. 22 Civ. 1461"
    cite = Cite(place["volume"], written, page)
    return Token(*place.span(), cite, "no-such-series" if is_invented else "unknown", bool(place["at"]))
