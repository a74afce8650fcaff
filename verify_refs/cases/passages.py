"""Pins and quotations against the opinion's own pages and words."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

from verify_refs.cases import rules
from verify_refs.cases.cited import Cite, CitedCase, Pin, Quotation
from verify_refs.cases.dossier import Dossier
from verify_refs.cases.record import CaseRecord, Opinion, is_whole
from verify_refs.model import Comparison, Finding, ReasonCode, Severity
from verify_refs.text.normalise import squeeze, words
from verify_refs.text.quotation import Passage, Text

_LONGEST_CASE = 700  # pages; a pin further on than this is wrong whatever the last page is
_MISSING_MARKS = 3
_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.?!] )(?=[“\"A-Z])|(?<=[.?!][”\"] )(?=[“\"A-Z])")
_LONGEST_SHOWN = 700
_SEPARATE = ("dissent", "concurrence")


class Passages:
    def __init__(self, dossier: Dossier, record: CaseRecord, opinions: tuple[Opinion, ...]) -> None:
        self._dossier = dossier
        self._record = record
        self._opinions = opinions
        self._starts = list(accumulate((len(opinion.text) + 1 for opinion in opinions), initial=0))
        self._marks: dict[Cite, list[tuple[int, int]]] = {}

    def examine(self, claim: CitedCase) -> tuple[tuple[Finding, ...], tuple[Comparison, ...]]:
        """What is wrong, and what the reader should see side by side though nothing is."""
        outside = [finding for pin in claim.pins if (finding := self._outside(pin))]
        findings, shown = outside[:1], []
        # An "Id." whose page can't be in this case probably points at something else.
        quotations = () if outside and claim.is_id else claim.quotations
        for quotation in quotations:
            passage = self._text.find(quotation.text) if self._opinions else None
            findings += self._quotation_findings(quotation, passage, claim, check_page=not outside)
            if passage and passage.is_exact:
                shown.append(Comparison("quotation", quotation.text, self._shown(passage.start, passage.end)))
        if claim.sentence and not quotations and not outside:
            shown += list(filter(None, (self._support(claim.sentence, pin) for pin in claim.pins)))[:1]
        return tuple(findings), tuple(shown)

    @cached_property
    def _whole(self) -> str:
        return " ".join(opinion.text for opinion in self._opinions)

    @cached_property
    def _text(self) -> Text:
        return Text(self._whole)

    def _outside(self, pin: Pin) -> Finding | None:
        if self._dossier.authority.is_short or self._record.cite_in(pin.cite) not in (None, pin.cite):
            return None
        first, last = self._record.pages(pin.cite) or (pin.cite.number, 0)
        if last and not first <= pin.first <= pin.last <= last:
            message, pages = (
                f"Page {pin} is outside {self._dossier.authority.name}, which runs from {first} to {last}.",
                f"{first}-{last}",
            )
        elif not last and not first <= pin.first <= first + _LONGEST_CASE:
            message, pages = (
                f"Page {pin} can't be in {self._dossier.authority.name}, which starts on page {first}.",
                f"from {first}",
            )
        else:
            return None
        return rules.PIN_OUTSIDE_CASE.finding(message, Comparison("pages", str(pin), pages))

    def _quotation_findings(
        self, quotation: Quotation, passage: Passage | None, claim: CitedCase, *, check_page: bool
    ) -> Iterator[Finding]:
        if passage and passage.is_close:
            if not passage.is_exact:
                yield self._altered(quotation, passage)
            yield from self._placement(quotation, passage, claim, check_page=check_page)
        elif is_whole(self._opinions):
            nearest = self._shown(*self._sentences_around(passage)) if passage else ""
            doubt = "" if quotation.is_sure else "; it may be quoted from something else"
            yield rules.QUOTE_NOT_FOUND.finding(
                f"The quotation “{_opening(quotation.text)}” is not in the opinion{doubt}.",
                Comparison("quotation", quotation.text, nearest or "Nothing in the opinion is like it."),
                severity=Severity.ERROR if quotation.is_sure else Severity.WARNING,
            )
        else:
            failure = self._dossier.text_failure
            why = failure.reason if failure else "No source has the opinion's text."
            message = f"The quotation “{_opening(quotation.text)}” was not checked. {why}"
            code = failure.code if failure else ReasonCode.COVERAGE
            yield rules.QUOTE_UNCHECKED.finding(message, Comparison("quotation", quotation.text, ""), reason_code=code)

    def _altered(self, quotation: Quotation, passage: Passage) -> Finding:
        changes = "; ".join(_told(quoted, real) for quoted, real in passage.changes[:3])
        return rules.QUOTE_ALTERED.finding(
            f"The quotation {changes}.",
            Comparison("quotation", quotation.text, self._shown(passage.start, passage.end)),
            severity=Severity.ERROR if passage.is_negated else Severity.WARNING,
        )

    def _placement(
        self, quotation: Quotation, passage: Passage, claim: CitedCase, *, check_page: bool
    ) -> Iterator[Finding]:
        places = [(passage.start, passage.end), *passage.repeats]
        opening = _opening(quotation.text)
        types = [self._opinion_at(start).type for start, _ in places]
        if all(kind in _SEPARATE for kind in types) and not claim.cites_separate_opinion and not claim.is_id:
            yield rules.QUOTE_NOT_MAJORITY.finding(
                f"The quotation “{opening}” is in a {types[0]}, not in the court's opinion.",
                Comparison("quotation", quotation.text, self._shown(passage.start, passage.end)),
            )
        for cite in dict.fromkeys(pin.cite for pin in claim.pins if check_page):
            pins = [pin for pin in claim.pins if pin.cite == cite]
            spans = [self._pages(cite, start, end) for start, end in places]
            if any(pin.in_footnote for pin in pins) or not all(spans):
                continue
            if not any(span and pin.first <= span[1] and span[0] <= pin.last for span in spans for pin in pins):
                real, cited = str((spans[0] or (0,))[0]), ", ".join(map(str, pins))
                message = f"The quotation “{opening}” is on page {real}, not {cited}."
                yield rules.QUOTE_ON_OTHER_PAGE.finding(message, Comparison("page", cited, real))
                return

    def _opinion_at(self, offset: int) -> Opinion:
        return self._opinions[bisect_right(self._starts, offset) - 1]

    def _page_marks(self, cite: Cite) -> list[tuple[int, int]]:
        """Where each page of one reporter begins. Those of a parallel reporter are told apart by their numbers."""
        if cite not in self._marks:
            marks = self._marks[cite] = [(0, cite.number)]
            for opinion, start in zip(self._opinions, self._starts, strict=False):
                for offset, page in () if opinion.is_footnotes else opinion.pages:
                    if 0 < page - marks[-1][1] <= (_MISSING_MARKS if len(marks) > 1 else 40):
                        marks.append((start + offset, page))
        return self._marks[cite]

    def _pages(self, cite: Cite, start: int, end: int) -> tuple[int, int] | None:
        """The first and last page that a span may lie on; None where the marks don't tell."""
        marks = self._page_marks(cite)
        if len(marks) < 2 or self._opinion_at(start).is_footnotes:
            return None
        before, after = bisect_right(marks, (start, 1 << 30)) - 1, bisect_right(marks, (end, 0))
        if after == len(marks):
            # Unmarked footnotes may follow the last page.
            return (marks[before][1], marks[-1][1]) if any(opinion.is_footnotes for opinion in self._opinions) else None
        return marks[before][1], marks[after][1] - 1

    def _support(self, sentence: str, pin: Pin) -> Comparison | None:
        """The sentence of the cited page that has most in common with the writer's."""
        marks = self._page_marks(pin.cite)
        start = next((offset for offset, page in reversed(marks) if page <= pin.first), 0)
        end = next((offset for offset, page in marks if page > pin.last), len(self._whole))
        if not is_whole(self._opinions):
            return None
        wanted = _stems(sentence)
        candidates = _SENTENCE_END.split(self._whole[start:end])
        best = max(candidates, key=lambda text: len(wanted & _stems(text)) / (len(text) + 400) ** 0.5)
        where = f"page {pin}" if len(marks) > 1 else "the opinion"
        return Comparison(f"closest passage of {where}", sentence, _cut(best))

    def _sentences_around(self, passage: Passage) -> tuple[int, int]:
        floor = max(passage.start - 200, 0)
        starts = [stop.start() for stop in _SENTENCE_END.finditer(self._whole, floor, passage.start + 1)]
        stop = _SENTENCE_END.search(self._whole, passage.end, passage.end + 200)
        return starts[-1] if starts else passage.start, stop.start() if stop else passage.end

    def _shown(self, start: int, end: int) -> str:
        return _cut(self._whole[start:end])


def _stems(text: str) -> set[str]:
    return {word[:6] for word in words(text) if len(word) > 3}


def _cut(text: str) -> str:
    text = squeeze(text)
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN].rpartition(" ")[0] + " …"


def _opening(quotation: str) -> str:
    first = quotation.split()
    return " ".join(first[:8]).rstrip(".,;") + " …" * (len(first) > 8)


def _told(quoted: str, real: str) -> str:
    if not quoted:
        return f"leaves out the court's “{real}”"
    return (
        f"has “{quoted}” where the court wrote “{real}”" if real else f"adds “{quoted}”, which the court did not write"
    )
