"""The citations to read first, and the words in which every view shows a sentence beside its source."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from verify_refs.core.model import Finding, Passage, Reference, Report, Severity, Support
from verify_refs.core.rules import WEAK_SUPPORT
from verify_refs.reports import wording

TITLE = "Read these first"
WHY = "Each source is real, but has few of the words of the sentence that cites it. It may say the same in others."
NO_PASSAGE = "No passage has any of its words."
MOST_LISTED = 10  # a list that is longer than this is not read first


class ToRead(NamedTuple):
    reference: Reference
    support: Support


def to_read(report: Report) -> list[ToRead]:
    """Return the weak sentences that no setting, comment or sign-off has set aside, weakest first."""
    found = []
    for reference in report.references:
        noted = {finding.location for finding in reference.findings if finding.rule == WEAK_SUPPORT.id}
        found += [ToRead(reference, one) for one in reference.support if one.is_weak and one.location in noted]
    return sorted(found, key=lambda each: each.support.score or 0)


def is_note(finding: Finding) -> bool:
    """Tell whether the list stands for a finding. One that the settings have raised is shown like any other too."""
    return finding.rule == WEAK_SUPPORT.id and finding.severity is Severity.NOTE


def without_notes(report: Report) -> Report:
    """Return the report for a view that shows the list, so that nothing is said twice."""
    references = []
    for reference in report.references:
        others = tuple(finding for finding in reference.findings if not is_note(finding))
        references.append(replace(reference, findings=others))
    return replace(report, references=tuple(references))


def label(passage: Passage) -> str:
    """Return a heading such as "Closest passage, on page 12 (not the page cited), in a dissent"."""
    parts = ["Closest passage"]
    if passage.page:
        parts.append(f"on page {passage.page}{' (not the page cited)' if passage.is_off_pin else ''}")
    if passage.part:
        parts.append(f"in {passage.part}")
    return ", ".join(parts)


def coverage(references: Iterable[Reference]) -> str | None:
    """Return how many citing sentences were compared with their source, and how many could not be."""
    every = [one for reference in references for one in reference.support]
    if not every:
        return None
    left = sum(one.compared_with is None for one in every)
    sentences = wording.plural(len(every), "citing sentence")
    line = f"Compared the words of {len(every) - left:,} of {sentences} with the source"
    return f"{line}; {left:,} had no text to compare." if left else f"{line}."
