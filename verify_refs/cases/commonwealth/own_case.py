"""The document's own case, whose citation is held back. It is listed as unchecked, so that no invention hides here."""

import re
from itertools import pairwise

from msgspec.structs import replace

from verify_refs.cases.commonwealth import names
from verify_refs.cases.commonwealth.citation import ForeignCitation
from verify_refs.legal.prose import Prose
from verify_refs.legal.sentences import sentence_start

LONGEST_HEAD = 3000  # characters, about a page
_LABEL = re.compile(
    r"\W*(?:neutral citation(?: number| no)?|citation|r[ée]f[ée]rence(?: neutre)?|re|objet|subject)\.? ?:", re.I
)
_STYLE_OF_CAUSE = re.compile(r"\W*(?:B ?E ?T ?W ?E ?E ?N\b|Between ?:|ENTRE\b|Entre ?:)")
_CALLED_OURS = re.compile(
    r"\b(?:(?:we|I) (?:represent|act for)|(?:our|my) client|under appeal|(?:decision|judgment|reasons) below"
    r"|this (?:is an )?appeal (?:is )?(?:from|against)|nous représentons|notre cliente?|dont appel)\b"
    r"|(?-i:ON APPEAL FROM|On appeal from)",
    re.IGNORECASE,
)
_SIGNAL = re.compile(r"\b(?:see|voir|citing|cf|relies on|applying|following|applied|followed)\b", re.IGNORECASE)
_SEALED = re.compile(r" ?[(\[](?:sealed|under seal|sous scellés?|confidential)", re.IGNORECASE)
_JUDGMENT = re.compile(r"\b(?:JUDGMENT|JUGEMENT)\b")
_LONGEST_MASTHEAD = 100  # characters; by judgement, the court's name and term above a judgment's own citation
_LONGEST_PARTY_LINE = 8  # words; by judgement, a longer line under "Between" is running text


def mark(prose: Prose, citations: list[ForeignCitation]) -> None:
    """Set `is_own` on each authority that is, or may be, a decision in the document's own case."""
    if not citations:
        return
    head = _head(prose, citations[0])
    own = {cite for one in citations if _is_own(prose, one, head) for cite in one.authority.cites}
    for citation in citations:
        if not own.isdisjoint(citation.authority.cites):
            citation.authority = replace(citation.authority, is_own=True)


def _head(prose: Prose, first: ForeignCitation) -> str:
    """Return the lines that say which case the document is in, up to the one with the first citation."""
    starts = sorted(start for start in {0, *prose.line_starts} if start < 2 * LONGEST_HEAD)
    kept, is_in_style = [], False
    for start, end in pairwise([*starts, 2 * LONGEST_HEAD]):
        if start > min(first.end - 1, LONGEST_HEAD):
            break
        line = prose.text[start:end]
        is_party = is_in_style and end <= first.start and len(line.split()) <= _LONGEST_PARTY_LINE
        is_in_style = is_party or bool(_STYLE_OF_CAUSE.match(line))
        if is_in_style or _LABEL.match(line):
            kept.append(line)
    return " ".join(kept)


def _is_own(prose: Prose, citation: ForeignCitation, head: str) -> bool:
    text, name = prose.text, citation.authority.name or ""
    lead = text[sentence_start(prose, 0, citation.start) : citation.start]
    ours = _CALLED_OURS.search(lead)
    if (ours and not _SIGNAL.search(lead, ours.end())) or _SEALED.match(text, citation.end):
        return True
    if citation.start < _LONGEST_MASTHEAD and not name and _JUDGMENT.search(text, citation.end, LONGEST_HEAD):
        return True
    parties = [side.party.text for side in names.sides(name) if side.tells]
    is_in_head = citation.start < LONGEST_HEAD and text[citation.start : citation.end] in head
    return is_in_head or (bool(head and parties) and all(names.is_named_in(party, head) for party in parties))
