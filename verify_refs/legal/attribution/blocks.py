"""Whose words a passage is that is set off without marks."""

import re
from bisect import bisect_left

from verify_refs.legal import speakers
from verify_refs.legal.attribution.in_sentence import earlier_in_sentence, under_discussion
from verify_refs.legal.attribution.nearest import nearest_case
from verify_refs.legal.attribution.surroundings import (
    LONGEST_ATTRIBUTION,
    STRAIGHT_TO_CITATION,
    VERB,
    Owner,
    Surroundings,
)
from verify_refs.legal.provisions import Provision
from verify_refs.legal.sentences import (
    TRAILING_SIGNAL,
)

_CREDIT = re.compile(r"(?<=[.?!] )(?:[—–]|--? )")
_REMARK = re.compile(r"\W{0,4}(?:Note|Tip|Warning|Caution|Disclaimer|Important)\b", re.IGNORECASE)
# A judgement call, with a test on either side.
FEWEST_WORDS_IN_PLAIN_BLOCK = 35  # style guides set off fifty words or more; with no indent, length is the only sign


def read_block(brief: Surroundings, start: int, end: int, is_set_off: bool) -> tuple[int, int, Owner] | None:
    """Return a passage with no marks, given to the citation that ends it, follows it or introduces it."""
    text = brief.text
    is_marked = brief.prose.is_marked_as_quoted(start)
    is_introduced = text.endswith(": ", 0, start)
    end, has_credit = _without_credit(brief, start, end, is_introduced or (is_marked and start > 0))
    has_citations = bisect_left(brief.starts, start) < bisect_left(brief.starts, end)
    lead = brief.lead(start) if is_introduced or is_marked or start in brief.prose.paragraph_starts else ""
    is_courts = (is_introduced or is_set_off) and speakers.speaks(lead) and not speakers.is_another(lead)
    is_long = len(text[start:end].split()) >= FEWEST_WORDS_IN_PLAIN_BLOCK
    owner = _after_block(brief, end, is_introduced)
    # One that holds citations may be the writer's own summary, or a whole pasted answer.
    if not ((is_marked and not has_citations) or is_courts or (is_introduced and is_long)):
        return _plain_block(brief, start, end, owner, is_set_off) if owner else None
    if not owner and _REMARK.match(text, start):
        return None
    may_lean_back = is_courts or (is_marked and not speakers.is_another(lead))
    if not owner and may_lean_back and (is_set_off or not has_citations):
        owner = _before_block(brief, start, end, is_courts)
    if not owner and is_marked:
        owner = nearest_case(brief, start, end)
    if not owner:
        return None
    if has_credit and not is_introduced and not text.startswith((" —", " –", " -", "—"), end):
        return start, end, Owner(owner.citation, is_guess=True)  # the writer may only be highlighting a point
    is_set_off = is_set_off or (is_long and brief.prose.hides_indents)
    is_cited_after = owner.citation is not None and owner.citation.start >= end and not speakers.is_another(lead)
    is_sure = is_set_off and ((is_courts and is_introduced) or is_marked or is_cited_after)
    return start, end, owner._replace(is_sure=owner.is_sure and is_sure)


def _without_credit(brief: Surroundings, start: int, end: int, may_end_in_citation: bool) -> tuple[int, bool]:
    """Return where a block's words end, before any citation that closes it, and whether there is one."""
    inside = brief.cited[bisect_left(brief.starts, start) : bisect_left(brief.starts, end)]
    if not inside or end - inside[-1].close > len(".)"):
        return end, False
    last = inside[-1].start
    if credit := _CREDIT.search(brief.text, max(start, last - LONGEST_ATTRIBUTION), last):
        return credit.start() - 1, True
    before = brief.text[start:last].rstrip(" (")
    if isinstance(inside[-1], Provision) and before[-1:].isalpha():
        return end, False  # the block's last sentence only speaks of it
    if may_end_in_citation or before.endswith(("—", "–", "-")):
        return start + len(TRAILING_SIGNAL.sub("", before + " ").rstrip(" —–-")), True
    return end, False


def _plain_block(
    brief: Surroundings, start: int, end: int, owner: Owner, is_set_off: bool
) -> tuple[int, int, Owner] | None:
    """Return a paragraph whose only signs of being quoted are its indent and the citation that follows it."""
    one, last = owner.citation, brief.last(end)
    is_cited_apart = one is not None and one.start in brief.prose.line_starts
    is_under_a_heading = last is not None and brief.prose.paragraph_start(start - 2) == last.start
    if not is_cited_apart or is_under_a_heading or (last and last.start >= start):
        return None
    if brief.text.count("“", start, end) != brief.text.count("”", start, end) or brief.text[end - 1] in '”"':
        return None  # the end of a sentence that quotes something in marks
    is_long = len(brief.text[start:end].split()) >= FEWEST_WORDS_IN_PLAIN_BLOCK
    if is_set_off and (is_long or brief.prose.has_several_lines(start, end)):
        return start, end, owner
    # One indented line may be only a paragraph's first, with the citation on its second.
    is_paragraph = one is not None and one.start in brief.prose.paragraph_starts
    if is_paragraph and (is_set_off or brief.prose.hides_indents):
        return start, end, Owner(one, is_guess=True)
    return None


def _after_block(brief: Surroundings, end: int, is_introduced: bool) -> Owner | None:
    one = brief.next(end)
    straight = one and STRAIGHT_TO_CITATION.fullmatch(brief.text, end, one.start)
    if not one or not straight or VERB.match(brief.text, one.close):
        return None
    has_dash = any(dash in straight[0] for dash in "—–-")
    is_sentence = "." in brief.text[one.close - 1 : one.close + 1]
    # Otherwise the citation may be the heading of what comes next.
    return Owner(one, not straight["signal"]) if is_introduced or has_dash or is_sentence else None


def _before_block(brief: Surroundings, start: int, end: int, is_courts: bool) -> Owner | None:
    if is_courts:
        return earlier_in_sentence(brief, start, end) or under_discussion(brief, start, end + 1)
    one = brief.last(start)
    gap = brief.text[one.close : start].strip() if one else None
    return Owner(one, gap == ":") if gap in ("", ":", ".") else None
