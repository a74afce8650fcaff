"""The report's references, in the order and the words in which the page lists them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from pathlib import PurePath

from markupsafe import Markup
from msgspec.structs import replace

from verify_refs.model import Comparison, Finding, Location, Reference, Report
from verify_refs.reports import wording
from verify_refs.reports.standing import Standing, headline, standing_of
from verify_refs.text.diff import differing_words

_LONGEST_COMPARED = 2_000
_KINDS = {"case": "Cases", "paper": "Papers", "package": "Packages"}
_SOURCES = {
    "arxiv": "arXiv",
    "caselaw": "Caselaw Access Project",
    "courtlistener": "CourtListener",
    "crossref": "Crossref",
    "datacite": "DataCite",
    "doi": "doi.org",
    "europepmc": "Europe PMC",
    "openalex": "OpenAlex",
    "openlibrary": "Open Library",
    "pubmed": "PubMed",
    "pypi": "PyPI",
}


@dataclass(slots=True)
class Entry:
    number: int  # its place in Report.references
    reference: Reference
    standing: Standing
    headline: str
    text: str
    findings: list[tuple[Finding, list[Location]]]

    @property
    def needs_attention(self) -> bool:
        return self.standing.needs_attention


class Ledger:
    def __init__(self, report: Report) -> None:
        self.report = report
        numbers = {id(reference): number for number, reference in enumerate(report.references)}
        order = list(Standing)
        entries = (_entry(numbers[id(reference)], reference) for reference in report.worst_first())
        self.entries = sorted(entries, key=lambda entry: order.index(entry.standing))
        counts = Counter(entry.standing for entry in self.entries)
        self.counts = {standing: counts[standing] for standing in Standing if counts[standing]}
        present = {reference.kind for reference in report.references}
        self.kinds = {kind: title for kind, title in _KINDS.items() if kind in present}
        self.unread = [file for file in report.files if file.error]
        self.to_do = _grouped((wording.what_is_left(e.reference), e) for e in self.entries if e.reference.gaps)
        self.to_do_count = sum(map(len, self.to_do.values()))
        skipped = (entry.reference for entry in self.entries if entry.standing is Standing.SKIPPED)
        self.skipped = Counter(one.suppressed.reason if one.suppressed else one.reason or "" for one in skipped)

    @property
    def title(self) -> str:
        files = self.report.files
        return file_name(PurePath(files[0].path).name) if len(files) == 1 else wording.plural(len(files), "file")

    @property
    def outcome(self) -> tuple[Standing, str]:
        """The whole report in a few words."""
        errors, warnings = self.counts.get(Standing.ERROR), self.counts.get(Standing.WARNING)
        if errors:
            return Standing.ERROR, "1 reference has an error" if errors == 1 else f"{errors:,} references have errors"
        if not self.report.looked_up:
            return Standing.PENDING, "Nothing was looked up"
        if self.to_do or self.unread or self.report.interrupted:
            return Standing.OPEN, "No error was found, but the check is incomplete"
        if warnings:
            return Standing.WARNING, f"No errors, and {wording.plural(warnings, 'warning')}"
        if self.counts.keys() <= {Standing.SKIPPED}:
            return Standing.SKIPPED, "There was nothing to look up"
        return Standing.VERIFIED, "No problems were found"

    def place(self, location: Location) -> str:
        where = wording.place_in_file(location)
        return where if len(self.report.files) == 1 else f"{file_name(location.path)}, {where}"

    def places(self, locations: Iterable[Location]) -> str:
        return wording.one_line("; ".join(dict.fromkeys(map(self.place, locations))), 200)


def _entry(number: int, reference: Reference) -> Entry:
    standing = standing_of(reference)
    text = wording.cited_text(reference, 500)
    # A finding's places are worth naming only where they are not all of the reference's.
    findings = [
        (_less_repeats(finding, text), places if len(places) < len(reference.locations) else [])
        for finding, places in wording.by_message(reference.findings)
    ]
    return Entry(number, reference, standing, headline(reference, standing), text, findings)


def _less_repeats(finding: Finding, text: str) -> Finding:
    """Without the comparisons that would only show again what was cited."""
    said = f"{text} {finding.message}"
    return replace(finding, comparisons=tuple(one for one in finding.comparisons if one.found or one.cited not in said))


def _grouped(pairs: Iterable[tuple[str, Entry]]) -> dict[str, list[Entry]]:
    groups: dict[str, list[Entry]] = {}
    for key, entry in pairs:
        groups.setdefault(key, []).append(entry)
    return groups


def source_name(source: str) -> str:
    return _SOURCES.get(source) or wording.one_line(source.replace("index:", "Index: ", 1))


def file_name(path: str) -> str:
    return "Your text" if path == "-" else wording.one_line(path)


def marked_difference(comparison: Comparison) -> list[Markup]:
    """What was cited and what was found. Texts that have little in common are not worth marking word by word."""
    texts = [wording.one_line(text, _LONGEST_COMPARED) for text in (comparison.cited, comparison.found)]
    if texts[0] != texts[1] and all(texts):
        sides = differing_words(*texts)
        shared = sum(len(text) for text, differs in sides[0] if not differs)
        if len(texts[0]) < 80 or 2 * shared > len(texts[0]):
            return [
                Markup("".join(f"<mark>{escape(text)}</mark>" if differs else escape(text) for text, differs in side))
                for side in sides
            ]
    return [Markup(escape(text)) for text in texts]
