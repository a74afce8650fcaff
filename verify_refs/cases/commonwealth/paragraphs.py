"""A judgment's text by numbered paragraphs: who wrote each, and whether a pin is among them."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from verify_refs.cases import rules
from verify_refs.cases.claim import CaseClaim, Cite, Pin
from verify_refs.cases.commonwealth.grammar import Paragraphs
from verify_refs.cases.opinion.reading import Reading
from verify_refs.cases.opinion.source_text import OpinionText
from verify_refs.cases.record import Opinion
from verify_refs.core.model import Comparison, Finding
from verify_refs.core.source_text import Place

# "LORD KERR: (dissenting)", "Lady Justice King:", "[40] Abella J. (dissenting) —", "La juge Côté (dissidente) —"
_AUTHOR = re.compile(
    r"^[ \t]*(?:\[\d+\]\s*)?(?:(?i:lord|lady|mrs? justice|l[ea]s? juges?|the chief justice)\b[^\n:—(]{0,80}"
    r"|[A-Z][^\n:—(]{1,80} (?:C\.J\.|JJ?\.(?:A\.)?) ?)"
    r"(?:\([^\n()]{1,100}\) ?(?:[:—]|$)|[:—](?: ?\([^\n()]{1,100}\))?)",
    re.MULTILINE,
)
_DISSENTING = re.compile(r"\([^()]*(?:dissenting|dissident)", re.IGNORECASE)
_LONGEST_STEP = 2  # by judgement; a number further from the last is that of a paragraph which the judge quotes


def read_opinions(text: str, paragraph: re.Pattern[str]) -> tuple[Opinion, ...]:
    """Split a judgment into what precedes its first paragraph, the dissents, and the rest."""
    if not text.strip():
        return ()
    first = next((found.start() for found in paragraph.finditer(text) if found[1] == "1"), 0)
    parts = {0: "head-matter", first: "majority"}
    for author in _AUTHOR.finditer(text, first):
        parts[author.start()] = "dissent" if _DISSENTING.search(author[0]) else "majority"
    return tuple(
        Opinion(part, parts[start], tuple((found.start(), int(found[1])) for found in paragraph.finditer(part)))
        for start, end in pairwise([*parts, len(text)])
        if (part := text[start:end])
    )


@dataclass(frozen=True)
class ParagraphReading(Reading):
    """Its "pages" are paragraphs."""

    unit = "paragraph"

    @cached_property
    def last_paragraph(self) -> int:
        """The highest number anywhere, so that a broken sequence can't make a judgment seem short."""
        return max((number for opinion in self.opinions for _, number in opinion.pages), default=0)

    def page_marks(self, cite: Cite) -> list[tuple[int, int]]:
        return self._sequence

    def pages_of(self, cite: Cite, start: int, end: int) -> tuple[int, int] | None:
        offsets = [offset for offset, _ in self._sequence]
        first, after = bisect_right(offsets, start) - 1, bisect_right(offsets, end - 1)
        if first < 0 or after == len(offsets):
            return None  # the footnotes follow the last paragraph
        return self._sequence[first][1], self._sequence[after][1] - 1

    def examine(self, pin: Pin) -> Finding | None:
        """Give a finding if the pin is outside the judgment, or couldn't be compared."""
        if not isinstance(pin, Paragraphs):
            return rules.PART_UNCHECKED.finding(f"Page {pin} was not compared, since the source has no pages.")
        if self._sequence and 0 < pin.first <= pin.last <= self._sequence[-1][1]:
            return None
        if self._sequence and self.is_whole and max(pin.first, pin.last) > self.last_paragraph:
            message = f"Paragraph {pin} is outside {self.record.title}, which ends at paragraph {self.last_paragraph}."
            return rules.PIN_OUTSIDE_CASE.finding(
                message, Comparison("paragraphs", str(pin), f"1-{self.last_paragraph}")
            )
        return rules.PART_UNCHECKED.finding(f"Paragraph {pin} was not compared, since no numbered text was to be had.")

    @cached_property
    def _sequence(self) -> list[tuple[int, int]]:
        marks = [(0, 0)]
        for opinion, start in zip(self.opinions, self._starts, strict=False):
            for offset, number in opinion.pages:
                if 0 < number - marks[-1][1] <= _LONGEST_STEP:
                    marks.append((start + offset, number))
        return marks[1:]


class ParagraphText(OpinionText):
    def place(self, claim: CaseClaim, start: int, end: int) -> Place:
        numbers = self.reading.pages_of(claim.authority.cites[0], start, end)
        parts = [self.reading.other_speaker((start + end) // 2), f"paragraph {numbers[0]}" if numbers else None]
        return Place(part=", ".join(filter(None, parts)) or None)
