"""Pins and quotations against the opinion's own pages and words."""

import re
from collections.abc import Iterator, Mapping

from verify_refs.cases import rules
from verify_refs.cases.claim import Authority, CaseClaim, Quotation
from verify_refs.cases.opinion.reading import Reading
from verify_refs.core.model import Comparison, Finding, ReasonCode, Severity
from verify_refs.legal.alterations import alteration, excerpt, opening
from verify_refs.lookup import Gap
from verify_refs.text.quotation import Passage

_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.?!] )(?=[“\"A-Z])|(?<=[.?!][”\"] )(?=[“\"A-Z])")
_NO_TEXT = Gap(ReasonCode.COVERAGE, "No source has the opinion's text.")
_CONTEXT = 200  # characters shown on either side of a passage; it decides nothing


class Passages:
    def __init__(self, reading: Reading, nearby: Mapping[Authority, Reading]) -> None:
        """`nearby` has the text of the cases that are cited close to a quotation."""
        self._reading = reading
        self._nearby = nearby

    def examine(self, claim: CaseClaim, of_pins: list[Finding]) -> tuple[tuple[Finding, ...], tuple[Comparison, ...]]:
        """Gives what is wrong, and what the reader should see side by side though nothing is."""
        outside = [finding for finding in of_pins if finding.severity is not Severity.NOTE]
        findings, shown = (outside or of_pins)[:1], []
        for quotation in claim.quotations:
            passage = self._reading.find(quotation.text)
            if passage and (passage.is_close or (quotation.is_tidied and passage.is_recast)):
                findings += self._faults(quotation, passage, claim, check_page=not outside)
            elif quotation.is_guess and (there := self._in_neighbour(quotation)):
                findings += Passages(there[0], {})._faults(quotation, there[1], claim, check_page=False)
            else:
                # An "Id." whose page can't be in this case probably points at something else.
                findings.append(self._absent(quotation, passage, is_misdirected=bool(outside) and claim.is_id))
            if passage and passage.is_exact:
                shown.append(Comparison("quotation", quotation.text, self._shown(passage.start, passage.end)))
        return tuple(findings), tuple(shown)

    def _absent(self, quotation: Quotation, nearest: Passage | None, *, is_misdirected: bool) -> Finding:
        said = f"The quotation “{opening(quotation.text)}”"
        if not self._reading.is_whole:
            gap = self._reading.gap or _NO_TEXT
            message, code = f"{said} was not checked. {gap.reason}", gap.code
            return rules.QUOTE_UNCHECKED.finding(message, Comparison("quotation", quotation.text, ""), reason_code=code)
        if there := self._in_neighbour(quotation):
            other, passage = there
            return rules.QUOTE_IN_OTHER_CASE.finding(
                f"{said} is in {other.citation}, not in {self._reading.record.title.rstrip('.')}.",
                Comparison("quotation", quotation.text, excerpt(other.text[passage.start : passage.end])),
            )
        if quotation.is_guess:
            return rules.QUOTE_UNCHECKED.finding(
                f"{said} is not in this case, and its source is not clear. Check it by hand.",
                Comparison("quotation", quotation.text, ""),
                reason_code=ReasonCode.BY_HAND,
            )
        neighbours = [self._nearby[one] for one in quotation.nearby if one in self._nearby]
        is_sure = quotation.is_sure and not is_misdirected
        message = f"{said} is not in the opinion{'' if is_sure else '; it may be quoted from something else'}."
        if unread := [other.record.title for other in neighbours if not other.is_whole]:
            message += f" {unread[0]} is cited nearby, but its text was not to be had."
        shown = self._shown(*self._sentences_around(nearest)) if nearest else "Nothing in the opinion is like it."
        return rules.QUOTE_NOT_FOUND.finding(
            message,
            Comparison("quotation", quotation.text, shown),
            severity=Severity.ERROR if is_sure else Severity.WARNING,
            reason_code=None if is_sure else ReasonCode.BY_HAND,
        )

    def _in_neighbour(self, quotation: Quotation) -> tuple[Reading, Passage] | None:
        """Finds the first of the cases cited close by that has the very words."""
        for other in (self._nearby[one] for one in quotation.nearby if one in self._nearby):
            if (there := other.find(quotation.text)) and there.is_exact:
                return other, there
        return None

    def _faults(
        self, quotation: Quotation, passage: Passage, claim: CaseClaim, *, check_page: bool
    ) -> Iterator[Finding]:
        """Yields what is wrong with a quotation that was found."""
        comparison = Comparison("quotation", quotation.text, self._shown(passage.start, passage.end))
        said = f"The quotation “{opening(quotation.text)}”"
        altered = alteration(
            passage,
            comparison,
            "the court",
            quotation.frame,
            is_guess=quotation.is_guess,
            is_tidied=quotation.is_tidied,
        )
        if altered:
            yield altered
        places = [(passage.start, passage.end), *passage.repeats]
        speakers = [self._reading.other_speaker(start) or self._reading.other_speaker(end - 1) for start, end in places]
        if all(speakers) and not claim.cites_separate_opinion:
            message = f"{said} is in {speakers[0]}, not in the court's opinion."
            yield rules.QUOTE_NOT_MAJORITY.finding(message, comparison)
        if quotation.is_given_to_dissent and not any(speakers) and self._reading.has_dissent:
            message = f"{said} is in the court's opinion, not in a dissent."
            yield rules.QUOTE_NOT_MAJORITY.finding(message, comparison)
        # Unless a source keeps the footnotes apart, it can't tell on which page one is.
        places_notes = any(opinion.is_footnotes for opinion in self._reading.opinions)
        for cite in dict.fromkeys(pin.cite for pin in claim.pins if check_page):
            own = [pin for pin in claim.pins if pin.cite == cite]
            spans = [span for place in places if (span := self._reading.pages_of(cite, *place))]
            if (any(pin.in_footnote for pin in own) and not places_notes) or len(spans) < len(places):
                continue
            if not any(pin.first <= last and first <= pin.last for first, last in spans for pin in own):
                real, cited, unit = str(spans[0][0]), ", ".join(map(str, own)), self._reading.unit
                message = f"{said} is {'on' if unit == 'page' else 'in'} {unit} {real}, not {cited}."
                yield rules.QUOTE_ON_OTHER_PAGE.finding(message, Comparison(unit, cited, real))
                return

    def _sentences_around(self, passage: Passage) -> tuple[int, int]:
        floor = max(passage.start - _CONTEXT, 0)
        starts = [stop.start() for stop in _SENTENCE_END.finditer(self._reading.text, floor, passage.start + 1)]
        stop = _SENTENCE_END.search(self._reading.text, passage.end, passage.end + _CONTEXT)
        return starts[-1] if starts else passage.start, stop.start() if stop else passage.end

    def _shown(self, start: int, end: int) -> str:
        return excerpt(self._reading.text[start:end])
