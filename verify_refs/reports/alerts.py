"""A report as a flat list of messages at places, which is what code-review tools take."""

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from verify_refs.core.model import Location, ReasonCode, Reference, Report, Severity, Verdict
from verify_refs.core.rules import UNCHECKED, UNREAD_FILE
from verify_refs.documents import LAID_OUT_SUFFIXES
from verify_refs.reports import wording


class Alert(Struct, frozen=True):
    rule: str
    severity: Severity
    message: str
    location: Location
    reference: Reference | None = None
    suppressed: bool = False

    @property
    def has_lines(self) -> bool:
        """Whether the location's line is a line of the file, which a reviewer's tool could show."""
        return Path(self.location.path).suffix.lower() not in LAID_OUT_SUFFIXES


def alerts(report: Report) -> list[Alert]:
    """Return the alerts, gravest first. What is unchecked is an error only where it fails the run."""
    found = [
        Alert(UNREAD_FILE.id, _of_gap(file.reason_code, report), wording.one_line(file.error), Location(file.path))
        for file in report.files
        if file.error
    ]
    found += [Alert(each.rule, each.severity, each.message, location) for location, each in report.file_findings()]
    found += [alert for reference in report.worst_first() for alert in _of_reference(reference, report)]
    return sorted(found, key=lambda alert: list(Severity).index(alert.severity))


@lru_cache(maxsize=4096)
def path_from(root: Path, path: str) -> str:
    """The path from the repository's root, with links resolved; or an absolute one, if it lies outside."""
    real = Path(os.path.realpath(path))
    return (real.relative_to(root) if real.is_relative_to(root) else real).as_posix()


def _of_gap(code: ReasonCode | None, report: Report) -> Severity:
    return Severity.WARNING if code in report.allowed else Severity.ERROR


def _of_reference(reference: Reference, report: Report) -> Iterator[Alert]:
    cited, link, first = wording.cited_text(reference, 200), wording.link_of(reference), reference.locations[0]

    def message(text: str, location: Location) -> str:
        page = f"Page {location.page}: " if location.page else ""
        return f"{page}{cited}: {wording.one_line(text)} {link or ''}".rstrip()

    hidden = reference.suppressed.findings if reference.suppressed else ()
    for findings, suppressed in ((reference.findings, False), (hidden, True)):
        for finding in findings:
            location = finding.location or first
            severity = _of_gap(finding.reason_code, report) if finding.reason_code else finding.severity
            yield Alert(finding.rule, severity, message(finding.message, location), location, reference, suppressed)
    if reference.verdict is Verdict.UNCHECKED and report.looked_up:
        severity, waived = _of_gap(reference.reason_code, report), reference.reason_code not in reference.gaps
        yield Alert(UNCHECKED.id, severity, message(reference.reason or "", first), first, reference, waived)
