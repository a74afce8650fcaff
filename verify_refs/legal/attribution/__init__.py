"""Which citation each quotation leans on."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from verify_refs.legal import quoted, speakers
from verify_refs.legal.attribution.blocks import read_block
from verify_refs.legal.attribution.in_sentence import owner_of
from verify_refs.legal.attribution.nearest import nearest_case
from verify_refs.legal.attribution.surroundings import (
    LONGEST_ATTRIBUTION,
    NEARBY,
    Owner,
    Surroundings,
    distance,
)
from verify_refs.legal.citation import BackReference, Citation, Coverage, QuotedWords
from verify_refs.legal.prose import Prose
from verify_refs.legal.provisions import Provision
from verify_refs.legal.sentences import (
    sentence_end,
)

_DESCRIBES_SUIT = re.compile(r" (?:claim|suit|action|case|plaintiff|defendant|liability|context)")
_DISSENTING = re.compile(r" ?\([^()“\"]*, dissenting\)")
_DEFINES = re.compile(r"(?:[(\[]|hereinafter |collectively,? |\bor )(?:the )?$")
_CALLS = re.compile(
    r"\b(?:so-called|known as|proverbial|(?:call|term|dub|label)(?:s|\w?ed)?(?: (?:it|this))?(?: an?| the)?) $"
)
# Real briefs put a court's short phrase after "the" or a verb.
_DESCRIBES = re.compile(r"(?:\b(?:an?|no|this|such|mere|pure|classic|(?:sort|kind|case) of|its|their)|['’]s) $")
_TIDIED = re.compile(
    r"[(;,] ?(?i:cleaned up|(?:citation|quotation) modified|simplified"
    r"|[a-z ,]{0,50}(?:alterations?|brackets|ellips[ei]s)[a-z ,]{0,50} (?:omitted|removed))\.?[);,]"
)
_WORD = re.compile(r"\w{2,}")
# These are judgement calls, each with a test on either side.
FEWEST_WORDS = 2  # one is a term, which can draw only a note
LONGEST_TERM = 2  # words, such as "heckler's veto", that may be a common label and nobody's own
LONGEST_NAME = 6  # words in capitals that are taken for a defined name, even beside a citation
FEWEST_WORDS_TO_ACCUSE = 4  # fewer may be the writer's own label for a rule
FEWEST_WORDS_IN_DOUBT = 6  # where the words may be another's, or the writer's own label for something


def give_out(prose: Prose, citations: list[Citation]) -> list[QuotedWords]:
    """Add each quotation to its citation, and return those of courts that have none."""
    brief, uncited = Surroundings(prose, citations), []
    for start, end, owner in _owned(brief):
        written, citation = brief.text[start:end].strip(), owner.citation
        count = len(_WORD.findall(written))
        is_brief = count < (FEWEST_WORDS if owner.is_sure else FEWEST_WORDS_IN_DOUBT)
        is_cited_for_it = citation and citation.is_decision and citation.start > end and not owner.is_guess
        if owner.is_term or (is_brief and not (is_cited_for_it and count > LONGEST_TERM)):
            if citation and _is_the_courts_term(brief, start, end, owner):
                citation.terms.append(written.strip(".,;:"))
            continue
        if citation and not (citation.source or citation.is_in_doubt):
            continue
        lead = brief.lead(start)
        words = QuotedWords(
            start,
            end,
            written,
            owner.is_sure
            and count >= FEWEST_WORDS_TO_ACCUSE
            and not (is_cited_for_it and _may_be_a_label(lead, count)),
            owner.is_pinned,
            speakers.is_separate_opinion(lead + brief.said_after(end)),
            brief.nearby(start, end),
            owner.is_guess or is_brief or count <= LONGEST_TERM,
            f"{lead} {brief.rest_of_sentence(end)}",
            bool(citation and owner.is_pinned and _DISSENTING.match(brief.text, citation.end)),
            _is_tidied(brief, end, citation),
        )
        if citation and citation.source:
            citation.quotations.append(words)
        else:
            uncited.append(words)
    return uncited


def _may_be_a_label(lead: str, count: int) -> bool:
    """Whether the sentence takes the words for its own: 'This is no "game of blind man's bluff."'"""
    if speakers.is_court(lead):
        return False
    is_described = _DESCRIBES.search(lead) and not speakers.speaks(lead)
    return bool(_CALLS.search(lead) or (is_described and count < FEWEST_WORDS_IN_DOUBT))


def _is_tidied(brief: Surroundings, end: int, citation: Citation | None) -> bool:
    """Whether "(cleaned up)" or the like follows the quotation or its citation."""
    following = brief.next(end)
    places = [(end, min(end + LONGEST_ATTRIBUTION, following.start if following else len(brief.text)))]
    if citation and distance(citation, end, end) < NEARBY:
        places.append((citation.end, citation.close + len(". (cleaned up)")))
    return any(_TIDIED.search(brief.text, *place) for place in places)


def _owned(brief: Surroundings) -> Iterator[tuple[int, int, Owner]]:
    set_apart = quoted.blocks(brief.prose)
    blocks = [block for span, is_set_off in set_apart if (block := read_block(brief, *span, is_set_off))]
    yield from blocks
    in_blocks = Coverage(brief.text, ((start, end) for start, end, owner in blocks if owner.is_sure))
    closed, unclosed = quoted.marked(brief.prose)
    for start, end in closed:
        if start in in_blocks or _is_in_a_citation(brief, start):
            continue
        if not _is_term(brief.text[start:end]):
            yield from ((start, end, owner) for owner in _owners(brief, start, end))
        elif owner := owner_of(brief, start, end):
            yield start, end, owner._replace(is_term=True)
    for start, end in _half_marked(brief, unclosed):
        if start not in in_blocks and (owner := nearest_case(brief, start, end)):
            yield start, end, owner


def _is_in_a_citation(brief: Surroundings, start: int) -> bool:
    before = bisect_right(brief.starts, start)
    return bool(before) and start < brief.cited[before - 1].end


def _is_term(words: str) -> bool:
    """Whether words between marks are only one, or a name in capitals."""
    is_name = len(words.split()) <= LONGEST_NAME and quoted.is_title(words)
    return is_name or len(_WORD.findall(words)) < FEWEST_WORDS


def _is_the_courts_term(brief: Surroundings, start: int, end: int, owner: Owner) -> bool:
    """Whether a reader may take a few quoted words for the case's. Nobody does so with a name that they define."""
    if not (owner.citation and owner.citation.is_decision and _WORD.search(brief.text, start, end)):
        return False
    lead = brief.lead(start)
    is_defined = _DEFINES.search(lead[-len("(collectively, the ") :]) and quoted.is_title(brief.text[start:end])
    is_far = owner.is_guess and distance(owner.citation, start, end) >= NEARBY
    return not (is_defined or is_far or speakers.is_surely_another(lead))


def _half_marked(brief: Surroundings, unclosed: list[int]) -> Iterator[tuple[int, int]]:
    """Yield the rest of each sentence whose mark is never closed, or that a court is said to speak in italics."""
    for start in unclosed:
        one, end = brief.next(start), sentence_end(brief.prose, start)
        yield start, min(end, one.start) if one else end
    for start in sorted(brief.prose.emphasis_starts):
        if brief.text.endswith((", ", ": ", "that "), 0, start) and speakers.is_court(brief.lead(start)):
            end = start + len(brief.text[start : sentence_end(brief.prose, start)].rstrip(" ."))
            one = brief.next(start)
            if not brief.prose.emphasis_ends.isdisjoint((end, end + 1)) and not (one and one.start < end):
                yield start, end


def _owners(brief: Surroundings, start: int, end: int) -> Iterator[Owner]:
    """Yield whose the words are. A case that shares a string of citations with a statute may have them too."""
    owner = owner_of(brief, start, end) or nearest_case(brief, start, end + 1)
    if not owner:
        return
    one = owner.citation
    if isinstance(one, Provision) and one.start > end:
        following = brief.next(one.close)
        if following and following.is_decision and brief.text[one.close : following.start] == "; ":
            owner = owner._replace(is_sure=False)
            yield Owner(following, is_guess=True)
    elif isinstance(one, Provision) and not owner.is_sure and _DESCRIBES_SUIT.match(brief.text, one.close):
        owner = nearest_case(brief, start, end + 1) or owner
    elif isinstance(one, BackReference) and one is brief.cited[0] and brief.decisions:
        owner = Owner(None)  # an "Id." with nothing before it
    elif one and one.is_decision and not owner.is_sure and speakers.is_another(brief.telling(start, end)):
        owner = owner._replace(is_guess=True)
    yield owner
