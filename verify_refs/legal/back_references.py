"""Finding "Id." and "supra", and giving each "Id." to the citation that a reader met last."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from verify_refs.legal.citation import BackReference, Citation, Coverage
from verify_refs.legal.pinpoints import parentheticals_end, pins_end
from verify_refs.legal.prose import PART_BREAK, Prose

_BACK_REFERENCE = re.compile(
    r"(?=[Iis, ][dbu a])\b(?:(?P<id>[Ii]d ?\.|[Ii]bid\.)|supra\b(?:,? note \d+)?|(?P<bare>(?=,? at \d)))"
)
# Signs that something which we didn't recognise has been cited, so that an "Id." after it is not the last case.
_OTHER_SOURCE = re.compile(
    r"[§¶‖]|\bat \*?\d|\bpp?\. ?\d|\d{4}\)|https?:|\([A-Z][\w.’' ]{0,30}\d[\d\s,:–-]{0,20}\.?\)"
    r"|\b(?:Br|Mot|Mem|Opp|Op|Ex|Exh|Decl|Dep|Tr|App|Resp|Pet|Rep)\.|\bOpp['’]n|\bat (?:\d+ )?[A-Z]{2,4} \d"
)
_WHICH_OPINION = re.compile(
    r"(?P<court>\((?:majority|opinion of the Court))|dissent|concurr|plurality|opinion of|JJ?\.[,)]", re.IGNORECASE
)
# In characters, by judgement about a page. An "Id." further from the last citation is taken to have lost its referent.
ID_REACH = 3000


def find(text: str, taken: Coverage) -> Iterator[BackReference]:
    reached = 0
    for found in _BACK_REFERENCE.finditer(text):
        if found.start() < reached or found.start() in taken:
            continue
        end = pins_end(text, found.end())
        pin_text, close = text[found.end() : end], parentheticals_end(text, end)
        if found["bare"] is None:
            reached = end
            yield BackReference(found.start(), end, "id" if found["id"] else "supra", pin_text, close=close)
        elif pin_text:
            yield BackReference(found.start(), end, "bare", pin_text, close=close)


def link(prose: Prose, citations: list[Citation]) -> Iterator[Citation]:
    """Yield the citations in their order, with each "Id." replaced by what it cites."""
    last: Citation | None = None  # the last one that isn't inside another's parenthetical
    in_main_text: list[Citation] = []
    for written in citations:
        citation = written
        if isinstance(written, BackReference) and written.form == "id":
            antecedent, since = _antecedent(prose, written.start, last, in_main_text)
            if antecedent:
                is_interrupted = len(since) > ID_REACH or bool(_OTHER_SOURCE.search(since))
                citation = antecedent.repeated_at(prose, written, is_interrupted=is_interrupted)
        if opinion := _WHICH_OPINION.search(prose.text, citation.end, citation.close):
            citation.is_separate_opinion = not opinion["court"]
        if not citation.is_name_only and not (last and citation.start < last.close):
            last = citation
            if prose.part_at(citation.start).start == 0:
                in_main_text.append(citation)
        yield citation


def _antecedent(
    prose: Prose, start: int, last: Citation | None, in_main_text: list[Citation]
) -> tuple[Citation | None, str]:
    """Return what a reader met last, and the text since. A note is read where the main text refers to it."""
    if not last:
        return None, ""

    def between(first: int, end: int) -> str:
        return prose.text[first : min(end, first + ID_REACH + 1)]

    part, earlier_part = prose.part_at(start), prose.part_at(last.start)
    if part == earlier_part:
        return last, between(last.close, start)
    own_lead = between(part.start, start)
    before = bisect_right(in_main_text, part.anchor or 0, key=lambda one: one.start)
    if part.anchor and before and in_main_text[before - 1].start >= (earlier_part.anchor or 0):
        last = in_main_text[before - 1]
        return last, between(last.close, part.anchor) + own_lead
    if earlier_part.start == 0:
        return None, ""
    return last, between(last.close, part.start).removesuffix(PART_BREAK) + own_lead
