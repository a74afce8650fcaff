"""Quotations against a provision's text."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from verify_refs.core.model import Comparison, Finding, ReasonCode, Severity
from verify_refs.legal.alterations import alteration, excerpt, opening
from verify_refs.legal.rules import QUOTE_NOT_FOUND, QUOTE_UNCHECKED
from verify_refs.statutes import rules
from verify_refs.statutes.claim import Cite, Quotation, StatuteClaim, written
from verify_refs.statutes.judge.outline import Outline
from verify_refs.text.quotation import Passage

# By judgement. Unlike an opinion, a statute is amended, so a passage with more changes may still be the one quoted.
WORDS_FOR_EACH_AMENDED_ONE = 6


def _may_be_amended(passage: Passage) -> bool:
    return passage.changed * WORDS_FOR_EACH_AMENDED_ONE <= passage.length


def not_compared(quotation: str, reason: str, code: ReasonCode) -> Finding:
    message = f"The quotation “{opening(quotation)}” was not checked. {reason}"
    return QUOTE_UNCHECKED.finding(message, Comparison("quotation", quotation, ""), reason_code=code)


class Quotations:
    def __init__(
        self, claim: StatuteClaim, outline: Outline, doubt: str, outline_of: Callable[[Cite], Outline | None]
    ) -> None:
        """`doubt` says why the text may not be the one that is meant, if it may not."""
        self._claim = claim
        self._outline = outline
        self._doubt = doubt
        self._outline_of = outline_of
        self.shown: list[Comparison] = []  # what the reader should see side by side though nothing is wrong

    def examine(self, quotation: Quotation) -> Iterator[Finding]:
        passage = self._outline.find(quotation.text)
        shown = excerpt(self._outline.text[passage.start : passage.end]) if passage else "Nothing in it is like that."
        comparison = Comparison("quotation", quotation.text, shown)
        if not (passage and passage.is_exact) and self._first_with(quotation, quotation.companions):
            return
        if not passage or not (passage.is_close or _may_be_amended(passage)):
            yield from self._absent(quotation, comparison)
            return
        is_guess = quotation.is_guess or not quotation.is_sure or bool(self._doubt)
        if altered := alteration(passage, comparison, "the provision", quotation.frame, is_guess=is_guess):
            yield altered if passage.is_close else replace(altered, reason_code=ReasonCode.BY_HAND)
        else:
            self.shown.append(comparison)
        if not is_guess and not quotation.companions and self._is_in_another_subsection(passage):
            cited = written(self._claim.labels[:1])
            message = f"The quotation “{opening(quotation.text)}” is in {self._claim.cite}, but not in its {cited}."
            yield rules.PROVISION_SLIP.finding(message, comparison)

    def _absent(self, quotation: Quotation, comparison: Comparison) -> Iterator[Finding]:
        said, cite = f"The quotation “{opening(quotation.text)}”", self._claim.cite
        if other := self._first_with(quotation, quotation.nearby):
            if quotation.is_sure:
                yield rules.PROVISION_SLIP.finding(f"{said} is in {other}, not in {cite}.", comparison)
        elif quotation.is_guess:
            yield not_compared(quotation.text, f"It is not in {cite}, and its source is not clear.", ReasonCode.BY_HAND)
        elif quotation.is_sure and not self._doubt and all(map(self._outline_of, quotation.companions)):
            yield QUOTE_NOT_FOUND.finding(f"{said} is not in {cite}.", comparison)
        else:
            message = f"{said} is not in {cite}. {self._doubt or 'It may be quoted from something else.'}"
            yield QUOTE_NOT_FOUND.finding(
                message, comparison, severity=Severity.WARNING, reason_code=ReasonCode.BY_HAND
            )

    def _first_with(self, quotation: Quotation, cites: tuple[Cite, ...]) -> Cite | None:
        for cite in cites:
            outline = self._outline_of(cite)
            if outline and (passage := outline.find(quotation.text)) and passage.is_exact:
                return cite
        return None

    def _is_in_another_subsection(self, passage: Passage) -> bool:
        """Only the top level is compared, since a clause is often cited for the words that lead up to it."""
        span = None if self._claim.siblings else self._outline.locate(self._claim.labels[:1])
        if not span or not self._claim.labels or not self._claim.labels[0].islower():
            return False
        return not any(start < span[1] and span[0] < end for start, end in (passage[:2], *passage.repeats))
