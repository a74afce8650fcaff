"""A case's text as one whole: who is speaking at each place, and on which page."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from typing import ClassVar

from verify_refs.cases.claim import Cite, Pin
from verify_refs.cases.record import CaseRecord, Opinion, is_whole, length
from verify_refs.lookup import Gap
from verify_refs.text.quotation import Passage, Text
from verify_refs.text.spans import Span

# By judgement. A mark further from the last is a page of a parallel reporter. The first may follow a long syllabus.
_MISSING_MARKS = 3
_LONGEST_HEAD_MATTER = 40  # pages
_FRONT_MATTER = 1000  # characters in which a separate opinion may be announced, but can't yet begin
_LONGEST_HEADING = 300  # characters
_SHORTEST_OPINION = 500  # characters; with less, the source has put the opinion itself in its head matter
_NOT_THE_COURT = {"dissent": "a dissent", "concurrence": "a concurrence", "head-matter": "the syllabus or headnotes"}
_SEPARATELY = re.compile(
    r"[,(](?:(?<=,) |(?<= \())(?i:(?:specially )?"
    r"(?P<role>(?:concurring|dissenting)(?:,? (?:in|and|from|with|as|on|specially)\b[a-z, -]{0,100}?)?)\)?)"
    r"(?:[.:](?![)\],;])| (?=I ))"
)
TITLE = r"(?:[CP]\. ?)?J\.|(?:[A-Z]\w+ ){0,4}(?:Judge|Justice)"
_JUDGE = rf"(?i:(?:Mr\. )?(?:Chief )?Justice) (?P<justice>[A-Z][\w'’]+)|(?P<judge>[A-Z][\w'’]+), (?:{TITLE})"
_AUTHOR = re.compile(rf"(?:{_JUDGE})(?:,? (?:with whom|joined by) [^()]*)?$")
_COURT_RESUMES = re.compile(r"(?i:delivered the opinion of the court)|\bPER CURIAM[.:]|\bNOTES \[1\]")


@dataclass(frozen=True)
class Reading:
    """As much of a case's text as was to be had."""

    unit: ClassVar[str] = "page"  # what its marks count

    record: CaseRecord
    opinions: tuple[Opinion, ...]
    citation: str  # the case as a message names it, in its own country's form
    gap: Gap | None = None  # why the text may not be whole
    is_paid: bool = False  # it cost a request of a quota
    _passages: dict[str, Passage | None] = field(default_factory=dict, init=False)
    _marks: dict[Cite, list[tuple[int, int]]] = field(default_factory=dict, init=False)

    @cached_property
    def text(self) -> str:
        return " ".join(opinion.text for opinion in self.opinions)

    @cached_property
    def is_whole(self) -> bool:
        return is_whole(self.opinions)

    def find(self, quotation: str) -> Passage | None:
        """Gives the passage that is most like a quotation, however little."""
        if self.opinions and quotation not in self._passages:
            self._passages[quotation] = self._searchable.find(quotation)
        return self._passages.get(quotation)

    def lacks(self, quotation: str) -> bool:
        """Tells whether the quotation is surely not in the case, even with a few words changed."""
        if not self.is_whole:
            return False
        passage = self.find(quotation)
        return not (passage and passage.is_close)

    def speaker_at(self, offset: int) -> str:
        """Gives an `Opinion.type`. Where a source runs the opinions together, their headings tell them apart."""
        return self._speakers[bisect_right(self._speakers, offset, key=lambda change: change[0]) - 1][1]

    def other_speaker(self, offset: int) -> str | None:
        """Names the part, such as "a dissent", where it isn't the court that speaks."""
        speaker = self.speaker_at(offset)
        if speaker == "head-matter" and length(self.opinions) < _SHORTEST_OPINION:
            return None
        return _NOT_THE_COURT.get(speaker)

    @cached_property
    def spans_of_the_court(self) -> list[Span]:
        starts = [start for start, _ in self._speakers]
        return [span for span in pairwise([*starts, len(self.text)]) if not self.other_speaker(span[0])]

    def span_of(self, pin: Pin) -> Span | None:
        """Gives the text of a pin's pages, where the marks tell."""
        marks = self.page_marks(pin.cite)
        start = next((offset for offset, page in marks if page == pin.first), None)
        if len(marks) < 2 or start is None:
            return None
        return start, next((offset for offset, page in marks if page > pin.last), len(self.text))

    @cached_property
    def separate_writers(self) -> list[str]:
        """The surnames of the judges who sign a dissent or a concurrence."""
        names = []
        for opinion in self.opinions:
            if opinion.type in ("dissent", "concurrence") and (
                signed := re.search(_JUDGE, opinion.text[:_LONGEST_HEADING])
            ):
                names.append(signed["justice"] or signed["judge"])
            names += [author["justice"] or author["judge"] for author, _ in _signatures(opinion.text)]
        return list(dict.fromkeys(names))

    @property
    def has_dissent(self) -> bool:
        return any(speaker == "dissent" for _, speaker in self._speakers)

    def page_marks(self, cite: Cite) -> list[tuple[int, int]]:
        """Gives where each page of one reporter begins. A parallel reporter's are told apart by their numbers."""
        if cite not in self._marks:
            marks = self._marks[cite] = [(0, cite.number)]
            for opinion, start in zip(self.opinions, self._starts, strict=False):
                for offset, page in () if opinion.is_footnotes else opinion.pages:
                    if 0 < page - marks[-1][1] <= (_MISSING_MARKS if len(marks) > 1 else _LONGEST_HEAD_MATTER):
                        marks.append((start + offset, page))
        return self._marks[cite]

    def pages_of(self, cite: Cite, start: int, end: int) -> tuple[int, int] | None:
        """Gives the first and last page that a span may lie on; None where the marks don't tell."""
        marks = self.page_marks(cite)
        if len(marks) < 2 or self.opinions[bisect_right(self._starts, start) - 1].is_footnotes:
            return None
        offsets = [offset for offset, _ in marks]
        before, after = bisect_right(offsets, start) - 1, bisect_right(offsets, end - 1)
        if after == len(marks):
            # Unmarked footnotes may follow the last page.
            return (marks[before][1], marks[-1][1]) if any(opinion.is_footnotes for opinion in self.opinions) else None
        return marks[before][1], marks[after][1] - 1

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((len(opinion.text) + 1 for opinion in self.opinions), initial=0))

    @cached_property
    def _searchable(self) -> Text:
        return Text(self.text)

    @cached_property
    def _speakers(self) -> list[tuple[int, str]]:
        changes = []
        for opinion, start in zip(self.opinions, self._starts, strict=False):
            changes.append((start, opinion.type))
            if opinion.type == "majority" and not opinion.is_footnotes:
                changes += [(start + offset, speaker) for offset, speaker in _headings(opinion.text)]
        return changes


def _headings(text: str) -> list[tuple[int, str]]:
    """Finds where the speaker changes."""
    headings = [
        (found.start(), "dissent" if "dissent" in found["role"].lower() else "concurrence")
        for _, found in _signatures(text)
    ]
    if headings:  # the court can resume only after another has spoken
        headings += [(found.start(), "majority") for found in _COURT_RESUMES.finditer(text, headings[0][0])]
    return sorted(headings)


def _signatures(text: str) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    """Yields the judge and the role in "Justice Souter, dissenting.", but not in "(Souter, J., dissenting)"."""
    for found in _SEPARATELY.finditer(text, _FRONT_MATTER):
        before = text[found.start() - _LONGEST_HEADING : found.start()].rstrip()
        author = _AUTHOR.search(before)
        if not author or before.rfind("(") > before.rfind(")"):
            continue
        # A heading follows a full stop or a judge's given names, and is never the end of a sentence.
        if not re.search(r"(?:\b[a-z]+|[,;]) $", before[: author.start()]):
            yield author, found
