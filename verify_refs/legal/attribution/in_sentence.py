"""Whose words a quotation in marks is, by the way that its sentence is written."""

import re
from bisect import bisect_left, bisect_right

from verify_refs.legal import speakers
from verify_refs.legal.attribution.surroundings import (
    DEEPEST_NESTING,
    NEARBY,
    STRAIGHT_TO_CITATION,
    UNKNOWN_SOURCE,
    VERB,
    Owner,
    Surroundings,
)
from verify_refs.legal.provisions import Provision
from verify_refs.legal.sentences import (
    LONGEST_SENTENCE,
    sentence_end,
    sentence_start,
    signal_start,
)

_SAID_IN = re.compile(r"[,.]? (?P<who>[^.;“”\"]{3,80}?),? (?:in|under) $")
_OPENS_WITH_AUTHORITY = re.compile(r"(?:\w+, )?(?:[Uu]nder|[Pp]er|[Aa]ccording to|[Ii]n the words of) $")


def owner_of(brief: Surroundings, start: int, end: int) -> Owner | None:
    return (
        _enclosing(brief, start)
        or _in_note(brief, end + 1)
        or _in_its_row(brief, start)
        or _straight_after(brief, start, end + 1)
        or earlier_in_sentence(brief, start, end, only_if_sure=True)
        or _after_sentence(brief, start, end + 1)
        or earlier_in_sentence(brief, start, end)
        or under_discussion(brief, start, end + 1)
    )


def _enclosing(brief: Surroundings, start: int) -> Owner | None:
    """Return the citation in whose parenthetical the quotation stands."""
    before = bisect_right(brief.starts, start)
    for one in reversed(brief.cited[max(before - DEEPEST_NESTING, 0) : before]):
        if one.end <= start < one.close:
            lead = brief.text[one.end : start].rpartition("(")[2]
            # Whoever first spoke them, words that describe a decision come from its text.
            return Owner(one, not lead.startswith(("quoting", "citing")))
    return None


def _in_note(brief: Surroundings, end: int) -> Owner | None:
    """Return the citation that opens the quotation's footnote."""
    note = bisect_left(brief.notes, (end - 1, 0))
    if note == len(brief.notes) or brief.notes[note][0] > end + 2:
        return None
    one = brief.next(brief.notes[note][1])
    is_first = one and STRAIGHT_TO_CITATION.fullmatch(brief.text, brief.notes[note][1], one.start)
    return Owner(one, True) if is_first else None


def _in_its_row(brief: Surroundings, start: int) -> Owner | None:
    """Return the citation in an earlier cell of the quotation's row. The one that comes next is the next row's."""
    cells, one, following = brief.prose.cell_starts, brief.last(start), brief.next(start)

    def ends_cell(close: int) -> bool:
        return bisect_right(cells, close + len(". ")) > bisect_right(cells, close)

    if not one or not ends_cell(one.close) or start - one.close > LONGEST_SENTENCE:
        return None
    cell = cells[bisect_right(cells, start) - 1]
    if cell <= one.close or brief.prose.has_several_lines(one.close, cell) or brief.prose.paragraph_start(start) > cell:
        return None
    has_own_citation = following and not ends_cell(following.close) and _is_cited_next(brief, start)
    return None if has_own_citation else Owner(one, not speakers.is_another(brief.lead(start)))


def _straight_after(brief: Surroundings, start: int, end: int) -> Owner | None:
    """Return the citation with nothing before it but a signal, an editor's note or "the Court said in"."""
    one = brief.next(end)
    if not one or one.start - end > LONGEST_SENTENCE:
        return None
    if (said := _SAID_IN.fullmatch(brief.text, end, one.start)) and speakers.is_court(said["who"]):
        return Owner(one, True)
    straight = STRAIGHT_TO_CITATION.fullmatch(brief.text, end, one.start)
    if not straight:
        return None
    signal, is_anothers = straight["signal"].strip("(, ").lower(), speakers.is_another(brief.lead(start))
    ends_sentence = "." in brief.text[end - 2 : end + 1]
    if one.is_decision and not signal and ends_sentence and VERB.match(brief.text, one.close):
        return None if is_anothers or speakers.is_court(brief.lead(start)) else Owner(one)
    return Owner(one, signal in ("", "quoting") or (signal == "see" and not is_anothers))


def _after_sentence(brief: Surroundings, start: int, end: int) -> Owner | None:
    """Return the citation that follows the quotation's sentence."""
    one = brief.next(end)
    if not one or one.start - end > LONGEST_SENTENCE:
        return None
    close = signal_start(brief.text, end, one.start)
    is_citation_sentence = brief.text[end:close].rstrip(' ”"’').endswith((".", ","))
    last_word = brief.text.rfind(" ", start, end) + 1 or start
    if not is_citation_sentence or sentence_start(brief.prose, last_word, close - 1) > last_word:
        return None
    is_courts = speakers.is_court(brief.lead(start))
    if close < one.start:
        return None if one.is_decision and speakers.is_another(brief.lead(start)) else Owner(one)
    return Owner(one, is_courts)


def earlier_in_sentence(brief: Surroundings, start: int, end: int, *, only_if_sure: bool = False) -> Owner | None:
    """Return the citation earlier in the sentence, as in "In Roe, 410 U.S. 113, the Court held that ..."."""
    one = brief.last(start)
    if not one or not 0 < start - one.close < LONGEST_SENTENCE:
        return None
    close = one.close
    lead = brief.text[close : start - 1]
    if lead.startswith((".", ";")) or sentence_start(brief.prose, close, start - 1) > close:
        return None
    opening = brief.text[sentence_start(brief.prose, 0, one.start) : one.start]
    is_under = _OPENS_WITH_AUTHORITY.fullmatch(opening)
    if is_under and one.is_decision and speakers.is_surely_another(lead):
        return None
    # In "Under Roe, a bare '...' is not enough", the words are what the rule is applied to.
    is_rule = is_under and not (lead.strip(", ") and brief.rest_of_sentence(end))
    is_given = is_rule or lead.strip() in (":", "(", "—", "–")
    is_sure = bool(is_given or speakers.speaks(lead)) and not speakers.is_another(lead)
    if isinstance(one, Provision):
        # After a comma or another quotation, the verb has another subject: "§ 355, and the agency notes that".
        is_own_verb = is_sure and not re.search(r"\w,|\band\b|[”\"]", lead)
        is_sure = bool(is_given and is_sure) or is_own_verb or speakers.provides(lead)
    if only_if_sure and not (is_sure and one.is_decision and not _is_cited_next(brief, start)):
        return None
    return Owner(one, is_sure)


def _is_cited_next(brief: Surroundings, start: int) -> bool:
    one = brief.next(start)
    return one is not None and one.start <= sentence_end(brief.prose, start) + 1


def under_discussion(brief: Surroundings, start: int, end: int) -> Owner | None:
    """Return the case that the sentence names, or else the last one cited, where a court is said to be speaking."""
    lead = brief.lead(start)
    telling = brief.telling(start, end - 1)
    named = brief.named_in(telling)
    is_given = speakers.speaks(telling) or re.search(r"\b(?:[Uu]nder|[Pp]er) [A-Z]", lead)
    if named and is_given and not speakers.is_another(lead):
        return Owner(named, speakers.is_court(telling), is_pinned=False)
    if not speakers.is_court(telling):
        return None
    one = brief.last(start)
    ends_sentence = "." in brief.text[end - 2 : end + 1]
    has_own_source = UNKNOWN_SOURCE.match(brief.text, end if ends_sentence else sentence_end(brief.prose, end))
    if one and one.is_decision and start - one.close < NEARBY:
        is_in_doubt = has_own_source or speakers.brings_in_another_court(brief.text[one.close : start])
        return Owner(one, not is_in_doubt, is_pinned=False)
    return None if has_own_source else Owner(None)
