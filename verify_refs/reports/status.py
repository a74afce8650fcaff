"""The status that people see for a reference or a report: one glance must say what to do."""

from collections import Counter
from enum import Enum
from typing import NamedTuple

from verify_refs.core.model import ACCUSING_VERDICTS, Reference, Report, Severity, Verdict
from verify_refs.reports import support, wording


class Status(Enum):
    """What a reference calls for, gravest first. Each has a sign and a title, so that no view relies on colour."""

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
        return self in (Status.ERROR, Status.WARNING, Status.OPEN)


class Sections(NamedTuple):
    """A report's references, each under the first heading that fits."""

    errors: list[Reference]
    warnings: list[Reference]
    by_hand: list[Reference]
    notes: list[Reference]
    rest: list[Reference]

    @classmethod
    def of(cls, report: Report) -> "Sections":
        sections = cls([], [], [], [], [])
        urgent = {Status.ERROR: sections.errors, Status.WARNING: sections.warnings, Status.OPEN: sections.by_hand}
        for each in report.worst_first():
            urgent.get(status_of(each), sections.notes if each.findings else sections.rest).append(each)
        return sections


def status_of(reference: Reference) -> Status:
    if reference.has(Severity.ERROR):
        return Status.ERROR
    if reference.has(Severity.WARNING):
        return Status.WARNING
    if reference.gaps:
        return Status.OPEN
    if reference.suppressed and reference.suppressed.sign_off:
        return Status.SIGNED
    if reference.verdict is Verdict.VERIFIED:
        return Status.VERIFIED
    return Status.PENDING if reference.verdict is None else Status.SKIPPED


def headline(reference: Reference, status: Status) -> str:
    """The verdict, unless that would hide what is wrong: a real case can be misquoted, and a real paper retracted."""
    if status is Status.SIGNED:
        return "signed off against the evidence" if wording.is_overridden(reference) else "signed off"
    if status in (Status.ERROR, Status.WARNING) and reference.verdict not in ACCUSING_VERDICTS:
        return wording.one_line(wording.by_message(reference.findings)[0][0].rule).replace("-", " ")
    if status is Status.OPEN and reference.verdict is Verdict.VERIFIED:
        return "checked in part"
    return wording.VERDICTS[reference.verdict]


def outcome(report: Report) -> tuple[Status, str]:
    """The whole report in a few words. It is green only where the sources bore out all that was looked up."""
    counts = Counter(map(status_of, report.references))
    if errors := counts[Status.ERROR]:
        return Status.ERROR, "1 reference has an error" if errors == 1 else f"{errors:,} references have errors"
    if not report.looked_up:
        return Status.PENDING, "Nothing was looked up"
    has_gaps = any(reference.gaps for reference in report.references)
    is_incomplete = has_gaps or report.interrupted or any(file.error for file in report.files)
    if overridden := list(filter(wording.is_overridden, report.references)):
        return Status.WARNING, _overriding(overridden) + (", and the check is incomplete" if is_incomplete else "")
    is_any_judged = any(reference.verdict in (*ACCUSING_VERDICTS, Verdict.VERIFIED) for reference in report.references)
    if is_incomplete and not (is_any_judged or counts[Status.SIGNED]):
        return Status.OPEN, "Nothing could be checked"
    if is_incomplete:
        return Status.OPEN, "The check is incomplete, with no errors so far"
    if warnings := counts[Status.WARNING]:
        return Status.WARNING, f"No errors, and {wording.plural(warnings, 'reference')} with a warning"
    if signed := counts[Status.SIGNED]:
        return Status.SIGNED, f"Nothing is left to check, after {wording.plural(signed, 'sign-off')}"
    if excused := sum(bool(each.suppressed and each.suppressed.findings) for each in report.references):
        return Status.SKIPPED, f"No problems are left, with those of {wording.plural(excused, 'reference')} set aside"
    if not is_any_judged:
        return Status.SKIPPED, "There was nothing to look up"
    if weak := support.to_read(report):
        return Status.VERIFIED, f"No errors, and {wording.plural(len(weak), 'citation')} to read first"
    return Status.VERIFIED, "No problems were found"


def _overriding(references: list[Reference]) -> str:
    subject = "1 reference was" if len(references) == 1 else f"{len(references):,} references were"
    is_signed = all(reference.suppressed and reference.suppressed.sign_off for reference in references)
    return f"{subject} {'signed off' if is_signed else 'let through'} against the evidence"


def tally(report: Report) -> str:
    """How many references have each status, so that the numbers are those of the report's filters."""
    groups: dict[Status, list[Reference]] = {status: [] for status in Status}
    for reference in report.worst_first():
        groups[status_of(reference)].append(reference)
    errors = groups[Status.ERROR]
    sorts = ", ".join(wording.counted(Counter(headline(reference, Status.ERROR) for reference in errors)))
    words = {Status.ERROR: f"with an error ({sorts})", Status.WARNING: "with a warning"}
    counts = {words.get(status, status.title.lower()): len(group) for status, group in groups.items()}
    partly_signed = report.suppressed["sign_offs"] - len(groups[Status.SIGNED])
    asides = wording.counted({"with a sign-off that leaves something open": partly_signed})
    return wording.summary_line(report, wording.counted(counts), asides)
