"""Telling a reader how a quotation departs from its source."""

from verify_refs.core.model import Comparison, Finding, ReasonCode, Severity
from verify_refs.legal.rules import QUOTE_ALTERED
from verify_refs.text.normalise import squeeze
from verify_refs.text.phrases import shortened
from verify_refs.text.quotation import Passage
from verify_refs.text.sense import NEGATION, denies, rewords

# These shape what is shown, and decide nothing.
_LONGEST_SHOWN = 700
_OPENING_WORDS = 8
_CHANGES_TOLD = 3


def alteration(
    passage: Passage, comparison: Comparison, author: str, frame: str, *, is_guess: bool, is_tidied: bool = False
) -> Finding | None:
    """Gives how a quotation departs from its passage. Only a reader can say if a bracket keeps the sense."""
    doubts = [_told(quoted, opening(real), author) for quoted, real in passage.doubts[:_CHANGES_TOLD]]
    if passage.is_reordered:
        doubts.append(f"puts {author}'s words in another order")
    if passage.cut_negation and not (NEGATION.search(frame) or denies(frame)):
        doubts.append(f"is cut off from {author}'s “{passage.cut_negation}”")
    told = [*(_told(quoted, real, author) for quoted, real in passage.changes[:_CHANGES_TOLD]), *doubts]
    if not told:
        return None
    message = f"The quotation {'; '.join(told)}."
    if (passage.is_reversed if is_tidied else passage.misleads) and not is_guess:
        return QUOTE_ALTERED.finding(message, comparison, severity=Severity.ERROR)
    if doubts or passage.misleads or not passage.is_close or any(rewords(*change) for change in passage.changes):
        message += " Check that it keeps the sense."
        return QUOTE_ALTERED.finding(message, comparison, reason_code=ReasonCode.BY_HAND)
    return QUOTE_ALTERED.finding(message, comparison)


def excerpt(text: str) -> str:
    return shortened(squeeze(text), _LONGEST_SHOWN)


def opening(quotation: str) -> str:
    first = quotation.split()
    return " ".join(first[:_OPENING_WORDS]).rstrip(".,;") + (" …" if len(first) > _OPENING_WORDS else "")


def _told(quoted: str, real: str, author: str) -> str:
    if not quoted:
        return f"leaves out {author}'s “{real}”"
    if not real:
        return f"adds “{quoted}”, which {author} did not write"
    return f"has “{quoted}” where {author} wrote “{real}”"
