"""An opinion as the text that citing sentences are compared with."""

from dataclasses import dataclass, field

from verify_refs.cases.claim import CaseClaim
from verify_refs.cases.opinion.reading import Reading
from verify_refs.cases.record import length
from verify_refs.core.source_text import Place, SourceText
from verify_refs.text.spans import Span

# By judgement. Less text is a stub or an order, which may well be cited for what it only implies.
SHORTEST_COMPARED = 1000  # characters
# By judgement. A shorter quotation may be a true phrase in a sentence that says something else.
SHORTEST_VOUCHING_QUOTATION = 8  # words


@dataclass(frozen=True)
class OpinionText(SourceText):
    reading: Reading = field(kw_only=True)

    @classmethod
    def of(cls, reading: Reading) -> "OpinionText | None":
        """Return None for an excerpt or a stub, since what they lack may still be in the case."""
        if not reading.is_whole or length(reading.opinions) < SHORTEST_COMPARED:
            return None
        return cls(reading.text, "opinion", reading.record.name, reading=reading)

    def preferred(self, claim: CaseClaim) -> list[list[Span]]:
        pinned = [span for pin in claim.pins if (span := self.reading.span_of(pin))]
        return [pinned] if claim.cites_separate_opinion else [pinned, self.reading.spans_of_the_court]

    def place(self, claim: CaseClaim, start: int, end: int) -> Place:
        part = self.reading.other_speaker((start + end) // 2)
        cites = [pin.cite for pin in claim.pins] or self.reading.record.cites
        pages = self.reading.pages_of(cites[0], start, end) if cites else None
        if not pages:
            return Place(part=part)
        pins = [pin for pin in claim.pins if pin.cite == cites[0]]
        is_on_pin = any(pin.in_footnote or (pin.first <= pages[1] and pages[0] <= pin.last) for pin in pins)
        return Place(pages[0], part, is_off_pin=bool(pins) and not is_on_pin)

    def excuses(self, claim: CaseClaim, sentence: str) -> bool:
        """A long, true quotation shows that the opinion does say something of the kind."""
        long = (one.text for one in claim.quotations if len(one.text.split()) >= SHORTEST_VOUCHING_QUOTATION)
        return any(not self.reading.lacks(quotation) for quotation in long)
