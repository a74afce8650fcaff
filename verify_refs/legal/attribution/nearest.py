"""The net under the other rules: words that nobody claims are tried against the nearest case."""

import re
from bisect import bisect_left

from verify_refs.legal import quoted, speakers
from verify_refs.legal.attribution.surroundings import (
    LONGEST_ATTRIBUTION,
    NEARBY,
    UNKNOWN_SOURCE,
    Owner,
    Surroundings,
    distance,
)
from verify_refs.legal.provisions import Provision

_OTHER_SOURCE = re.compile(r"[.,]? ?\((?:[Ss]ee )?[A-Z][^()]{0,80}\d|[.,]? ?[A-Z]{2,5}(?:-| at )\d")
_BARE_PAGE = re.compile(r"[.,( ]*(?:Pages?|Pp?\.|Paras?\.?|Paragraph|At|at) \d")
# A judgement call, with a test on either side.
NET_REACH = 1500  # characters, about half a page, within which words that nobody claims are tried against a case


def nearest_case(brief: Surroundings, start: int, end: int) -> Owner | None:
    """Return the case to try for words that no speaker and no other source claims, whatever the layout."""
    if quoted.is_title(brief.text[start:end]) or _has_other_source(brief, start, end):
        return None
    place = bisect_left(brief.decisions, start, key=lambda one: one.start)
    around = brief.decisions[max(place - 1, 0) : place + 1]
    nearest = min(around, key=lambda one: distance(one, start, end), default=None)
    if not nearest or distance(nearest, start, end) >= NET_REACH:
        nearest = None
    one = brief.named_in(brief.telling(start, end - 1)) or nearest
    return Owner(one, is_pinned=False, is_guess=True) if one else None


def _has_other_source(brief: Surroundings, start: int, end: int) -> bool:
    """Whether another speaker is named, or the words stand in a passage about something that is no case."""
    if speakers.is_surely_another(brief.lead(start)) or speakers.is_surely_another(brief.said_after(end - 1)):
        return True
    after, following = end + len(brief.rest_of_sentence(end - 1)), brief.next(end)
    places = ((UNKNOWN_SOURCE, after), (_OTHER_SOURCE, after), (_OTHER_SOURCE, end))
    source = next((found for pattern, place in places if (found := pattern.match(brief.text, place))), None)
    is_case_next = following and following.is_decision and following.start - after < LONGEST_ATTRIBUTION
    if source and not (is_case_next or brief.named_in(source[0]) or _BARE_PAGE.match(source[0])):
        return True
    beside = [one for one in (brief.last(start), following) if one and distance(one, start, end) < NEARBY]
    return bool(beside) and not any(one.is_decision or isinstance(one, Provision) for one in beside)
