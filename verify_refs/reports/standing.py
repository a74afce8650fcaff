"""Where a reference stands: one glance must say what to do."""

from collections import Counter
from enum import Enum
from typing import NamedTuple

from verify_refs.core.model import Reference, Report, Severity, Verdict
from verify_refs.reports import wording

_FAULTS = (Verdict.NONEXISTENT, Verdict.NOT_FOUND, Verdict.MISCITED)


class Standing(Enum):
    """Gravest first. Each has a sign and a title, so that no view relies on colour."""

    ERROR = ("✕", "Errors")
    WARNING = ("!", "Warnings")
    OPEN = ("?", "To check by hand")
    SIGNED = ("✎", "Signed off")
    VERIFIED = ("✓", "Verified")
    PENDING = ("•", "To look up")
    SKIPPED = ("–", "Skipped")

    def __init__(self, sign: str, title: str) -> None:
        self.sign = sign
        self.title = title
        self.key = self.name.lower()

    @property
    def needs_attention(self) -> bool:
        return self in (Standing.ERROR, Standing.WARNING, Standing.OPEN)


class Sections(NamedTuple):
    """Each reference once, under the first heading that fits."""

    errors: list[Reference]
    warnings: list[Reference]
    by_hand: list[Reference]
    notes: list[Reference]
    rest: list[Reference]

    @classmethod
    def of(cls, report: Report) -> "Sections":
        sections = cls([], [], [], [], [])
        urgent = {Standing.ERROR: sections.errors, Standing.WARNING: sections.warnings, Standing.OPEN: sections.by_hand}
        for each in report.worst_first():
            urgent.get(standing_of(each), sections.notes if each.findings else sections.rest).append(each)
        return sections


def standing_of(reference: Reference) -> Standing:
    if reference.has(Severity.ERROR):
        return Standing.ERROR
    if reference.has(Severity.WARNING):
        return Standing.WARNING
    if reference.gaps:
        return Standing.OPEN
    if reference.suppressed and reference.suppressed.sign_off:
        return Standing.SIGNED
    return {Verdict.VERIFIED: Standing.VERIFIED, None: Standing.PENDING}.get(reference.verdict, Standing.SKIPPED)


def headline(reference: Reference, standing: Standing) -> str:
    """The verdict, unless that would hide what is wrong: a real case can be misquoted, and a real paper retracted."""
    if standing is Standing.SIGNED:
        return "signed off against the evidence" if wording.is_overridden(reference) else "signed off"
    if standing in (Standing.ERROR, Standing.WARNING) and reference.verdict not in _FAULTS:
        return wording.one_line(wording.by_message(reference.findings)[0][0].rule).replace("-", " ")
    if standing is Standing.OPEN and reference.verdict is Verdict.VERIFIED:
        return "checked in part"
    return wording.VERDICTS[reference.verdict]


def outcome(report: Report) -> tuple[Standing, str]:
    """The whole report in a few words. It is green only where the sources bore out all that was looked up."""
    counts = Counter(map(standing_of, report.references))
    if errors := counts[Standing.ERROR]:
        return Standing.ERROR, "1 reference has an error" if errors == 1 else f"{errors:,} references have errors"
    if not report.looked_up:
        return Standing.PENDING, "Nothing was looked up"
    has_gaps = any(reference.gaps for reference in report.references)
    is_incomplete = has_gaps or report.interrupted or any(file.error for file in report.files)
    if overridden := list(filter(wording.is_overridden, report.references)):
        return Standing.WARNING, _overriding(overridden) + (", and the check is incomplete" if is_incomplete else "")
    is_any_judged = any(reference.verdict in (*_FAULTS, Verdict.VERIFIED) for reference in report.references)
    if is_incomplete and not (is_any_judged or counts[Standing.SIGNED]):
        return Standing.OPEN, "Nothing could be checked"
    if is_incomplete:
        return Standing.OPEN, "The check is incomplete, with no errors so far"
    if warnings := counts[Standing.WARNING]:
        return Standing.WARNING, f"No errors, and {wording.plural(warnings, 'reference')} with a warning"
    if signed := counts[Standing.SIGNED]:
        return Standing.SIGNED, f"Nothing is left to check, after {wording.plural(signed, 'sign-off')}"
    if excused := sum(bool(each.suppressed and each.suppressed.findings) for each in report.references):
        return Standing.SKIPPED, f"No problems are left, with those of {wording.plural(excused, 'reference')} set aside"
    if not is_any_judged:
        return Standing.SKIPPED, "There was nothing to look up"
    return Standing.VERIFIED, "No problems were found"


def _overriding(references: list[Reference]) -> str:
    subject = "1 reference was" if len(references) == 1 else f"{len(references):,} references were"
    is_signed = all(reference.suppressed and reference.suppressed.sign_off for reference in references)
    return f"{subject} {'signed off' if is_signed else 'let through'} against the evidence"


def tally(report: Report) -> str:
    """How many references have each standing, so that the numbers are those of the report's filters."""
    groups: dict[Standing, list[Reference]] = {standing: [] for standing in Standing}
    for reference in report.worst_first():
        groups[standing_of(reference)].append(reference)
    errors = groups[Standing.ERROR]
    sorts = ", ".join(wording.counted(Counter(headline(reference, Standing.ERROR) for reference in errors)))
    words = {Standing.ERROR: f"with an error ({sorts})", Standing.WARNING: "with a warning"}
    counts = {words.get(standing, standing.title.lower()): len(group) for standing, group in groups.items()}
    partly_signed = report.suppressed["sign_offs"] - len(groups[Standing.SIGNED])
    asides = wording.counted({"with a sign-off that leaves something open": partly_signed})
    return wording.summary_line(report, wording.counted(counts), asides)
