"""Where a reference stands: one glance must say what to do."""

from enum import Enum
from typing import NamedTuple

from verify_refs.model import Reference, Report, Severity, Verdict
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
        return "signed off"
    if standing in (Standing.ERROR, Standing.WARNING) and reference.verdict not in _FAULTS:
        return wording.one_line(wording.by_message(reference.findings)[0][0].rule).replace("-", " ")
    if standing is Standing.OPEN and reference.verdict is Verdict.VERIFIED:
        return "checked in part"
    return wording.VERDICTS[reference.verdict]
