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

_NAME = r"(?!(?:In|As|Per|See)\b)[A-ZÀ-Þ][\w'’.-]{0,30}"
_NAMES = rf"{_NAME}(?:,?(?: and| et| of| de| en chef)? {_NAME}){{0,20}}"
_TITLE = r"(?i:lord|lady|sir|dame|(?:the hon\S* )?(?:mrs?|ms|madam)\.? justice|l[ea]s? juges?(?: en chef)?|the chief)"
_ROLE = r"\([^\n()]{1,200}\)"
# "LORD KERR: (dissenting)", "[40] Abella J. (dissenting) —", "La juge Côté (dissidente) —", "Dissenting Reasons".
# A heading has nothing but names, unlike "Lord Reid said:".
_AUTHOR = re.compile(
    rf"^[ \t]*+(?:\[\d+\]\s*+)?(?:(?:{_TITLE} {_NAMES}|{_NAMES} (?:C\.J\.|JJ?\.(?:A\.)?|LJ))[ \t]*+"
    rf"(?:{_ROLE} ?(?:[:—–]|$)|[:—–](?: ?{_ROLE})?|$)"
    r"|(?=[A-Z])(?i:(?:dissenting|concurring) reasons|reasons for judgment of|motifs dissidents)[^\n]{0,100}$)",
    re.MULTILINE,
)
_DISSENTING = re.compile(r"dissenting|dissident", re.IGNORECASE)
_OWNS_TO_DISSENT = re.compile(
    r"\b(?:I|[Ww]e) (?:(?:must|would|respectfully|therefore) ){0,3}dissent\b"
    r"|\b(?:I am|[Ww]e are|I find myself) in (?:a|the) minority\b"
)
# These are judgement calls.
_LONGEST_STEP = 2  # a number further from the last is that of a paragraph which the judge quotes
_HEADING_REACH = 200  # characters from the first judge's name to the first paragraph
_FEWEST_PARAGRAPHS = 3  # of a judge's own reasons; fewer only agree with another's


def read_opinions(text: str, paragraph: re.Pattern[str]) -> tuple[Opinion, ...]:
    """Split a judgment into what precedes its first paragraph and each judge's reasons, and mark the dissents."""
    if not text.strip():
        return ()
    first = next((found.start() for found in paragraph.finditer(text) if found[1] == "1"), 0)
    headings = {first: ""}
    for author in _AUTHOR.finditer(text, max(first - _HEADING_REACH, 0)):
        headings[max(author.start(), first)] = author[0]
    sorts = {0: "head-matter"}
    for start, end in pairwise([*headings, len(text)]):
        is_dissent = _DISSENTING.search(headings[start]) or _OWNS_TO_DISSENT.search(text, start, end)
        sorts[start] = "dissent" if is_dissent and len(headings) > 1 else "majority"
    return tuple(
        Opinion(part, sorts[start], tuple((found.start(), int(found[1])) for found in paragraph.finditer(part)))
        for start, end in pairwise([*sorts, len(text)])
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

    def has_rival_reasons(self, offset: int) -> bool:
        """Tell whether a judge other than the one who speaks here gave reasons that may be the majority's."""
        own = self.opinions[bisect_right(self._starts, offset) - 1]
        return own.type == "majority" and any(
            one is not own and one.type == "majority" and len(one.pages) >= _FEWEST_PARAGRAPHS for one in self.opinions
        )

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
