"""A manuscript that has its reference list in it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import PurePath

from msgspec.structs import replace

from verify_refs.core.model import Finding, Judgement, ReasonCode, Verdict
from verify_refs.documents import Document
from verify_refs.papers.claim import PaperClaim, mention_of
from verify_refs.papers.extract import patterns
from verify_refs.papers.extract.lists import Item
from verify_refs.papers.extract.markdown_marks import without_markup
from verify_refs.papers.intext.author_year import by_author_and_year
from verify_refs.papers.intext.numbered import by_label
from verify_refs.papers.intext.rules import OTHER_YEAR, UNCITED, UNLISTED
from verify_refs.papers.intext.sentences import Sentences, without_code_or_maths
from verify_refs.papers.intext.ties import LEAST_SHARE_CITED, Entry, Ties, Unlisted, amended, duplicates
from verify_refs.text.spans import Span, blanked

_LINK_DEFINITION = re.compile(r"(?m)^ {0,3}\[[^\[\]\n]+\]:.*|(?<=[a-z]\])\[\w*\]")
_PROJECT_PAGE = re.compile(r"(?i)readme|changelog|changes|contributing|news")
_FURTHER_READING = re.compile(r"(?im)^[#*_ ]{0,12}+(?:further|suggested|recommended|additional) readings?[*_: ]{0,9}$")
_NO_ENTRY = "It has no entry to look up, so nothing was sent. Find the work by hand."


def tied(document: Document, body: str, items: Sequence[Item], mentions: Sequence[Entry]) -> Iterator[Entry]:
    """Yields the mentions with their sentences and findings, and one more for each citation that has no entry."""
    starts = {item.start for item in items}
    listed = {item.start for item in items if not item.in_note and (item.is_listed or item.label)}
    entries = [mention for mention in mentions if mention.location.start in listed]
    managed = [mention for mention in mentions if mention.location.start not in starts]
    if patterns.BRIEF.search(body) or not (entries or managed):
        yield from mentions
        return
    others = starts - listed
    yield from (mention for mention in mentions if mention.location.start in others)
    text = blanked(body, [(item.start, item.end) for item in items])
    if document.format in ("markdown", "text"):
        text = without_code_or_maths(text)
        text = blanked(text, (match.span() for match in _LINK_DEFINITION.finditer(text)))
    yield from _Manuscript(document, text, entries, managed).mentions()


class _Manuscript:
    def __init__(self, document: Document, text: str, entries: Sequence[Entry], managed: Sequence[Entry]) -> None:
        """`managed` are the records in a reference manager's fields, each at the place where it is cited."""
        self._document, self._entries, self._managed = document, entries, managed
        self._fields = sorted({(each.location.start, each.location.end) for each in managed})
        self._is_a_project_page = bool(_PROJECT_PAGE.match(PurePath(document.path).name))
        self._is_one_list = not _numbering_restarts(entries)
        self._ties = self._read(text) if self._is_one_list else self._read_each_list(text)
        plain = without_markup if document.format == "markdown" else str
        self._sentences = Sentences(document, text, [*self._ties.cut, *self._fields], plain)
        further = _FURTHER_READING.search(text)
        self._further_reading = further.start() if further else len(text)
        in_fields = {each.identity for each in managed}
        self._cited = {*self._ties.cited, *(n for n, entry in enumerate(entries) if entry.identity in in_fields)}

    def mentions(self) -> Iterator[Entry]:
        is_compared = self._is_compared()
        findings: dict[int, list[Finding]] = defaultdict(list)
        for place, finding in self._findings() if is_compared else ():
            findings[place].append(finding)
        for place, entry in enumerate(self._entries):
            typed = (span for span in self._ties.cited.get(place, ()) if not self._field_at(span))
            yield amended(entry, (one for span in typed for one in self._sentences.at(*span)), findings[place])
        unlisted = [] if self._is_a_project_page else self._ties.unlisted
        lacking = {self._field_at(citation.span) for citation in unlisted}
        listed = {entry.identity for entry in self._entries}
        for record in self._managed:
            span = record.location.start, record.location.end
            is_lacking = span in lacking and record.identity not in listed
            stale = UNLISTED.finding("The reference list has no entry for this citation. Refresh the bibliography.")
            yield amended(record, self._sentences.at(*span), [stale] if is_lacking else [])
        yield from (self._without_entry(citation) for citation in unlisted if not self._field_at(citation.span))

    def _read(self, text: str) -> Ties:
        if not self._entries:
            return Ties()
        labelled = by_label(self._document, text, self._entries, (0, len(text)))
        named = by_author_and_year(text, self._entries)
        if len(labelled.cited) < len(named.cited):
            named.perhaps_cited.update(labelled.cited)
            return named
        labelled.perhaps_cited.update(named.cited)
        labelled.unlisted += (citation for citation in named.unlisted if citation.is_aside)
        return labelled

    def _read_each_list(self, text: str) -> Ties:
        """Ties each of several numbered lists, as of chapters or of a chat's answers, to the text just before it."""
        ties, start, is_each_cited = Ties(), 0, True
        for first, end in pairwise([0, *_numbering_restarts(self._entries), len(self._entries)]):
            entries = self._entries[first:end]
            part = by_label(self._document, text, entries, (start, entries[0].location.start))
            ties.cited |= {first + place: spans for place, spans in part.cited.items()}
            ties.cut += part.cut
            ties.unlisted += part.unlisted
            is_each_cited &= bool(part.cited)
            start = entries[-1].location.end
        if not is_each_cited:  # the lists may stand together, so a number may be that of any
            labels = {entry.label for entry in self._entries}
            ties.unlisted = [citation for citation in ties.unlisted if citation.text not in labels]
        return ties

    def _is_compared(self) -> bool:
        """Tells whether it is a manuscript whose text cites its one list."""
        return bool(self._cited) and self._is_one_list and not self._is_a_project_page

    def _findings(self) -> Iterator[tuple[int, Finding]]:
        for place, span, text in self._ties.other_years:
            paper = self._entries[place].claim
            message = f"The text cites {text}, but the entry by {paper.authors[0].family} has the year {paper.year}."
            yield place, OTHER_YEAR.finding(message, location=self._document.locate(*span))
        expected = [entry for entry in self._entries if entry.location.start < self._further_reading]
        if self._document.unread or len(self._cited) < LEAST_SHARE_CITED * len(expected):
            return
        yield from duplicates(enumerate(expected))
        for place, entry in enumerate(expected):
            is_cited = place in self._cited or place in self._ties.perhaps_cited
            if not is_cited and not entry.decided:
                yield place, UNCITED.finding("The text never cites this entry.")

    def _field_at(self, citation: Span) -> Span | None:
        """Returns the field that holds a citation's last character. The names may be typed before the field."""
        passed = bisect_right(self._fields, citation[1] - 1, key=lambda field: field[0])
        return self._fields[passed - 1] if passed and citation[1] <= self._fields[passed - 1][1] else None

    def _without_entry(self, citation: Unlisted) -> Entry:
        finding = UNLISTED.finding(f"The reference list has no entry for {citation.text}.{citation.hint}")
        decided = Judgement(Verdict.UNCHECKED, (finding,), reason=_NO_ENTRY, reason_code=ReasonCode.BY_HAND)
        mention = mention_of(PaperClaim(), citation.text, self._document.locate(*citation.span), decided=decided)
        return replace(mention, tentative=True)


def _numbering_restarts(entries: Sequence[Entry]) -> list[int]:
    labels = enumerate(pairwise(entry.label for entry in entries), 1)
    return [place for place, (previous, label) in labels if label == "[1]" and previous != label]
