"""Citations as they are written: tokens grouped with their parallels, name, court, year and history."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import zip_longest

from msgspec.structs import replace

from verify_refs.cases import names
from verify_refs.cases.captions import LONGEST_NAME, VERSUS, Caption, caption_before, party_end, party_start
from verify_refs.cases.claim import LaterDecision
from verify_refs.cases.us import courts, reporters
from verify_refs.cases.us.extract import asides, tails
from verify_refs.cases.us.extract.citation import UsCitation
from verify_refs.cases.us.extract.tokens import Token
from verify_refs.legal.citation import Citation, Coverage, in_order
from verify_refs.legal.pinpoints import parentheticals_end, pins_end
from verify_refs.legal.prose import Prose

_BEFORE_CITATION = re.compile(
    r"(?:,? supra(?: note \d+)?)?(?:,\d{1,2}(?= ))?(?: ?[|:–—]| -| (?:- )?Citation:)?[ ,]*[(\[]?$"
)
# Reporters that can't be mistaken for an address, a clause of a lease or a part number.
_UNMISTAKABLE = re.compile(r"U\.S\.|S\. Ct\.|L\. Ed\.|F\. (?:Supp|App)|F\.R\.D|B\.R\.|WL|.*LEXIS|.*\d(?:d|th)$|.*App\b")
_REST_OF_RANGE = re.compile(r" ?[-–—] ?\d{1,5}\b(?! ?[A-Z])")
_CURRENCY = re.compile(r"(?:,000)*(?: (?:thousand|[mb]illion))? (?:dollars?|cents?|USD)\b")
_SENTENCE_OPENS = re.compile(r" [A-Z][a-z]* [a-z]")
_PROCEEDING = re.compile(r"(?=[IE])\b(?:In [Rr]e|Ex [Pp]arte) (?=[A-Z])")
_BEFORE_FEDERAL_COURT = re.compile(
    r"(?=[A-Z])\b(?P<name>[A-Z][a-z][\w'’-]{1,30}+)(?: case| decision| opinion)?(?= \((?:\w+ Cir|(?:[NSEWMC]\. ?)?D\.))"
)
_IN_WHICH_A_COURT_SPEAKS = re.compile(
    r"(?:\bIn|(?<=ourt )in) (?P<name>[A-Z][a-z][\w'’-]{1,30}+)"
    r"(?:, the (?:[A-Z]\w+ )?(?:[Cc]ourt|Circuit))? (?:held|ruled|concluded|explained|reasoned)\b"
)
FEWEST_DOCKET_DIGITS = 3  # a year and a serial number; "District No. 12" has fewer
# These only bound the work.
_LEAD = 110  # characters that a docket number, a court and a date may take up before the reporter
_LONGEST_GAP = 24  # characters between a name and its citation: ", supra note 12, "
_DEEPEST_NESTING = 3  # citations in parentheticals, between a case and its history


def reported(prose: Prose, tokens: list[Token]) -> list[UsCitation]:
    """Return every citation that gives a volume and a reporter."""
    citations: list[UsCitation] = []
    open_ones: list[UsCitation] = []  # those that subsequent history could still follow
    tokens = [token for token in tokens if not (_is_docket_number(prose.text, token) or _is_a_sum(prose.text, token))]
    # A name with a number in it can look like a citation whose page is the volume of the real one.
    clear = [one for one, after in zip_longest(tokens, tokens[1:]) if not after or after.start >= one.end]
    for citation in _grouped(prose.text, clear):
        floor = citations[-1].end if citations else 0
        if parent := next((one for one in open_ones if _is_history(prose.text, one, citation)), None):
            parent.later_decisions.append(_later_decision(prose.text, parent, citation))
            parent.history_spans.append((citation.start, citation.end))
            parent.close = citation.close
            continue
        _read_lead(prose, citation, floor)
        if citation.form == "full" and citation.caption and not (citation.court and citation.year):
            court, year = asides.decided(prose.text, citation.start, citation.close)
            citation.court, citation.year = citation.court or court, citation.year or year
        if _page_is_a_note_number(prose, citation.tokens[0]):
            citation.tokens[0] = replace(citation.tokens[0], is_guess=True)
        if _is_credible(citation) or _stands_alone(prose.text, citation):
            citations.append(citation)
            open_ones = [one for one in open_ones[-_DEEPEST_NESTING:] if one.close > citation.start] + [citation]
    return citations


def _is_docket_number(text: str, token: Token) -> bool:
    """Whether a seeming volume, reporter and page are Louisiana's docket number: "97-C-412 (La. 12/9/98)"."""
    return token.start > 1 and bool(tails.DECIDED_BY_NUMBER.match(text, token.start - 2))


def _is_a_sum(text: str, token: Token) -> bool:
    """Whether a seeming page is an amount of money, or a part of one. The net lists it, and sends nothing."""
    is_padded = token.cite.page.startswith("00") and not token.cite.is_numbered
    return is_padded or bool(_CURRENCY.match(text, token.end))


def _grouped(text: str, tokens: list[Token]) -> Iterator[UsCitation]:
    current: UsCitation | None = None
    for token, following in zip_longest(tokens, tokens[1:]):
        if current and token.start < current.end:
            continue
        current = current or UsCitation(token.start, token.end, "short" if token.is_short else "full")
        current.tokens.append(token)
        # A short form's page may be a range, and so may that of one which lacks its "at".
        rest = _REST_OF_RANGE.match(text, token.end)
        page_end = rest.end() if rest else token.end
        current.end = pins_end(text, page_end, following.start if following else len(text))
        pins = token.cite.page + text[token.end : current.end] if token.is_short else text[page_end : current.end]
        current.pins += tails.read_pins(pins, token.cite)
        if not (following and _is_parallel(text, current, following)):
            current.end, current.court, current.year = tails.decided_after(text, current.end)
            if len(current.tokens) == 1 and not current.pins and (late := tails.LATE_PIN.match(text, current.end)):
                # A page before the case's first is more likely the brief's own: "cited at page 4".
                current.pins = [pin for pin in tails.read_pins(late[1], token.cite) if pin.first >= token.cite.number]
                current.end = late.end() if current.pins else current.end
            current.close = parentheticals_end(text, current.end)
            yield current
            current = None
    if current:
        current.close = current.end
        yield current


def _page_is_a_note_number(prose: Prose, token: Token) -> bool:
    """Whether a page's end has cut the citation after its reporter, so that it runs on into the first footnote."""
    return token.end - len(token.cite.page) in prose.line_starts and bool(_SENTENCE_OPENS.match(prose.text, token.end))


def _is_parallel(text: str, citation: UsCitation, token: Token) -> bool:
    gap = tails.TO_PARALLEL.fullmatch(text, citation.end, token.start)
    if not gap or "unknown" in (token.sort, citation.tokens[0].sort) or (";" in gap[0] and token.is_short):
        return False
    if ";" in gap[0] and not (reporters.is_supreme_court(token.cite) or "LEXIS" in token.cite.reporter):
        return False
    return all(token.cite.series != cite.series for cite in citation.cites)


def _is_history(text: str, parent: UsCitation, citation: UsCitation) -> bool:
    if parent.form != "full" or not 0 <= citation.start - parent.close < _LEAD:
        return False
    lead = tails.HISTORY.match(text, parent.close, citation.start)
    rest = text[lead.end() : citation.start] if lead else ""
    return bool(lead) and (not rest or bool(tails.DOCKET_BEFORE.fullmatch(rest)))


def _later_decision(text: str, parent: UsCitation, citation: UsCitation) -> LaterDecision:
    lead = tails.HISTORY.match(text, parent.close, citation.start)
    assert lead
    ruling = lead[0].strip(" ,(")
    return LaterDecision(citation.cites, ruling, bool(lead["petition"]), citation.court, citation.year)


def _read_lead(prose: Prose, citation: UsCitation, floor: int) -> None:
    """Read what stands before the volume: the docket number, a year that comes first as in California, and the name."""
    text, end = prose.text, citation.start
    floor = min(floor, end)
    if dated := tails.DECIDED_FIRST.search(text, max(floor, end - _LEAD), end):
        end = dated.start()
        citation.year = citation.year or tails.year_of(dated)
        citation.court = citation.court or courts.court_id(dated["court"])
        citation.docket = dated["number"] or dated["inner"]
    lead_start = max(floor, end - _LEAD)
    if (docket := tails.DOCKET_BEFORE.search(text, lead_start, end)) and _is_docket(docket):
        end, citation.docket = docket.start(), docket["docket"] or docket["bare"]
    if gap := _BEFORE_CITATION.search(text, max(floor, end - _LONGEST_GAP), end):
        end = gap.start()
    if lacks_a_party := text.endswith(" v.", floor, end):
        end -= len(" v.")
    caption = caption_before(prose, floor, end)
    has_comma = lacks_a_party or citation.docket or dated or text.startswith((",", " ,", " ("), end)
    if caption and (caption.is_whole or has_comma):
        citation.caption, citation.start = caption, caption.start


def _is_docket(found: re.Match[str]) -> bool:
    """Whether it is a docket number, unlike the number in "School District No. 1"."""
    digits = re.sub(r"\D", "", found["docket"] or found["bare"])
    return len(digits) >= FEWEST_DOCKET_DIGITS and found[0].startswith((",", " (", "("))


def _stands_alone(text: str, citation: UsCitation) -> bool:
    return citation.tokens[0].sort == "case" and citation.start == 0 and len(text) - citation.end <= len(". ")


def _is_credible(citation: UsCitation) -> bool:
    token, is_named = citation.tokens[0], bool(citation.caption and citation.caption.is_whole)
    if token.sort == "unknown":
        return is_named and bool(citation.year or "." in token.cite.reporter)
    if is_named or citation.court or (citation.caption and citation.year) or len(citation.tokens) > 1:
        return True
    if token.is_short:
        return bool(citation.caption or _UNMISTAKABLE.match(token.cite.reporter))
    if token.cite.is_numbered and token.cite.reporter in ("U.S.", "S. Ct.", "B.R."):
        return False  # "the 2020 U.S. 500"
    if token.sort == "no-such-series":
        return bool(citation.year)
    is_abbreviated = "." in token.cite.reporter and len(token.cite.series) > 1
    return bool(
        _UNMISTAKABLE.match(token.cite.reporter) or (citation.year and is_abbreviated) or "-" in str(token.cite)
    )


def unreported(prose: Prose, taken: list[Citation]) -> Iterator[UsCitation]:
    """Yield the cases that are named with a docket number only, or with no citation at all."""
    text, starts = prose.text, [citation.start for citation in taken]

    def floor_at(position: int) -> int | None:
        before = bisect_left(starts, position + 1)
        end = taken[before - 1].end if before else 0
        return None if end > position else max(end, position - LONGEST_NAME)

    docketed: list[UsCitation] = []
    for docket in tails.DOCKET_ALONE.finditer(text):
        floor = floor_at(docket.start())
        end, court, year = tails.decided_after(text, pins_end(text, docket.end()))
        caption = caption_before(prose, floor, docket.start()) if floor is not None and (court or year) else None
        if caption and caption.is_whole and (docket[0].startswith(",") or _is_docket(docket)):
            number, close = docket["docket"] or docket["bare"], parentheticals_end(text, end)
            docketed.append(
                UsCitation(caption.start, end, "full", caption, court=court, year=year, docket=number, close=close)
            )
    yield from docketed
    taken = in_order([*taken, *docketed])
    starts = [citation.start for citation in taken]
    yield from _proceedings(text, floor_at)
    reached = 0
    for versus in VERSUS.finditer(text):
        floor = floor_at(versus.start()) if versus[0].islower() and versus.start() > reached else None
        start = None if floor is None else party_start(prose, max(floor, reached), versus.start())
        if start is not None and (named := party_end(text, versus.end())):
            reached, court, year = tails.decided_after(text, named)
            # Anything may be set against anything else with "vs.", so there it takes a court or a year.
            if versus[0] in (" v. ", " v ") or court or year:
                caption = Caption(start, text[start:named], True)
                yield UsCitation(start, reached, "name", caption, court=court, year=year, is_name_only=True)


def lone_names(prose: Prose, taken: Coverage) -> Iterator[UsCitation]:
    """Yield each case that is known only by one name and a lower federal court: "the Pike case (9th Cir. 2019)"."""
    for found in _BEFORE_FEDERAL_COURT.finditer(prose.text):
        end, court, year = tails.decided_after(prose.text, found.end())
        if court and year and courts.is_federal(court) and not taken.touches(found.start(), end):
            caption = Caption(found.start(), found["name"], False)
            yield UsCitation(found.start(), end, "name", caption, court=court, year=year, is_name_only=True)


def spoken_names(prose: Prose, taken: Coverage) -> Iterator[UsCitation]:
    """Yield each case that is known only by one name and what its court said: "In Pike, the court held"."""
    for found in _IN_WHICH_A_COURT_SPEAKS.finditer(prose.text):
        start, end = found.span("name")
        is_a_time_or_place = re.fullmatch(tails.MONTH, found["name"]) or not names.parties(found["name"])[0].telling
        if not is_a_time_or_place and not taken.touches(start, end):
            yield UsCitation(start, end, "name", Caption(start, found["name"], False), is_name_only=True)


def _proceedings(text: str, floor_at: Callable[[int], int | None]) -> Iterator[UsCitation]:
    for found in _PROCEEDING.finditer(text):
        if floor_at(found.start()) is not None and (named := party_end(text, found.end())):
            end, court, year = tails.decided_after(text, named)
            caption = Caption(found.start(), text[found.start() : named], True)
            yield UsCitation(found.start(), end, "name", caption, court=court, year=year, is_name_only=True)
