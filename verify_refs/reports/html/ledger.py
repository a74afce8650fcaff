"""The report's references, in the order and the words in which the page lists them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from pathlib import PurePath
from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from verify_refs.core.model import Comparison, Finding, Location, Reference, Report
from verify_refs.core.rules import WEAK_SUPPORT
from verify_refs.reports import support, wording
from verify_refs.reports.mentions import by_mention
from verify_refs.reports.status import Status, headline, outcome, status_of, tally
from verify_refs.reports.wording import file_name
from verify_refs.text.diff import Pieces, differing_words

_LONGEST_COMPARED = 2_000
_ORDER = list(Status)


class Occurrence(NamedTuple):
    """One mention, with what was found at it."""

    id: str  # of its mark in the text
    location: Location
    status: Status
    headline: str
    findings: tuple[Finding, ...]


@dataclass(slots=True)
class ListedReference:
    number: int  # its place in Report.references
    reference: Reference
    status: Status
    headline: str
    text: str
    findings: list[tuple[Finding, list[Location]]]
    occurrences: list[Occurrence]  # gravest first

    @property
    def needs_attention(self) -> bool:
        return self.status.needs_attention

    @property
    def paths(self) -> list[str]:
        return list(dict.fromkeys(location.path for location in self.reference.locations))


class Ledger:
    def __init__(self, report: Report) -> None:
        self.report = report
        numbers = {id(reference): number for number, reference in enumerate(report.references)}
        entries = (_entry(numbers[id(reference)], reference) for reference in report.worst_first())
        self.entries = sorted(entries, key=lambda entry: _ORDER.index(entry.status))
        counts = Counter(entry.status for entry in self.entries)
        self.counts = {status: counts[status] for status in Status if counts[status]}
        kinds = wording.kinds_in(report)
        self.kinds = {kind.name: kind.option.capitalize() for kind in kinds}
        self._source_titles = {source: title for kind in kinds for source, title in kind.source_titles().items()}
        self.to_read = [(numbers[id(one.reference)], *one) for one in support.to_read(report)]
        self.unread = [file for file in report.files if file.error]
        self.to_do = _grouped((wording.what_is_left(e.reference), e) for e in self.entries if e.reference.gaps)
        skipped = (entry.reference for entry in self.entries if entry.status is Status.SKIPPED)
        self.skipped = Counter(one.suppressed.reason if one.suppressed else one.reason or "" for one in skipped)

    @property
    def title(self) -> str:
        files = self.report.files
        return file_name(PurePath(files[0].path).name) if len(files) == 1 else wording.plural(len(files), "file")

    @property
    def outcome(self) -> tuple[Status, str]:
        return outcome(self.report)

    @property
    def tally(self) -> str:
        return tally(self.report)

    @property
    def answers(self) -> dict[str, list[str]]:
        """The first and the last time of each source's answers, which the cache may have kept."""
        times: dict[str, set[str]] = {}
        for evidence in (one for entry in self.entries for one in entry.reference.evidence):
            if evidence.checked_at:
                times.setdefault(evidence.source, set()).add(moment(evidence.checked_at))
        return {source: sorted({min(moments), max(moments)}) for source, moments in times.items()}

    def source_title(self, source: str) -> str:
        return self._source_titles.get(source) or wording.one_line(source.replace("index:", "Index: ", 1))

    def place(self, location: Location) -> str:
        where = wording.place_in_file(location)
        return where if len(self.report.files) == 1 else f"{file_name(location.path)}, {where}"

    def places(self, locations: Iterable[Location]) -> str:
        return wording.one_line("; ".join(dict.fromkeys(map(self.place, locations))), 200)


def _entry(number: int, reference: Reference) -> ListedReference:
    status = status_of(reference)
    text = wording.cited_text(reference, 500)
    # A finding's places are worth naming only where they are not all of the reference's.
    findings = [
        (_less_repeats(finding, text), places if len(places) < len(reference.locations) else [])
        for finding, places in wording.by_message(reference.findings)
    ]
    return ListedReference(
        number, reference, status, headline(reference, status), text, findings, _occurrences(number, reference)
    )


def _occurrences(number: int, reference: Reference) -> list[Occurrence]:
    occurrences = []
    for count, (location, here) in enumerate(by_mention(reference).items()):
        status = status_of(here)
        occurrences.append(Occurrence(f"m{number}-{count}", location, status, headline(here, status), here.findings))
    return sorted(occurrences, key=lambda occurrence: _ORDER.index(occurrence.status))


def _less_repeats(finding: Finding, text: str) -> Finding:
    """Return the finding without the comparisons that would only repeat what the entry shows."""
    if finding.rule == WEAK_SUPPORT.id:
        return replace(finding, comparisons=())
    said = f"{text} {finding.message}"
    return replace(finding, comparisons=tuple(one for one in finding.comparisons if one.found or one.cited not in said))


def _grouped(pairs: Iterable[tuple[str, ListedReference]]) -> dict[str, list[ListedReference]]:
    groups: dict[str, list[ListedReference]] = {}
    for key, entry in pairs:
        groups.setdefault(key, []).append(entry)
    return groups


def moment(stamp: str) -> str:
    """A timestamp to the minute. An index has only a date."""
    return f"{stamp[:16].replace('T', ' ')} UTC" if "T" in stamp else stamp


def marked_pieces(comparison: Comparison) -> list[Pieces]:
    """What was cited and what was found. Texts that have little in common are not worth marking word by word."""
    texts = [wording.one_line(text, _LONGEST_COMPARED) for text in (comparison.cited, comparison.found)]
    if texts[0] != texts[1] and all(texts):
        sides = differing_words(*texts)
        shared = sum(len(text) for text, differs in sides[0] if not differs)
        if len(texts[0]) < 80 or 2 * shared > len(texts[0]):
            return list(sides)
    return [[(text, False)] for text in texts]


def marked_difference(comparison: Comparison) -> list[Markup]:
    return [
        Markup("".join(f"<mark>{escape(text)}</mark>" if differs else escape(text) for text, differs in side))
        for side in marked_pieces(comparison)
    ]
