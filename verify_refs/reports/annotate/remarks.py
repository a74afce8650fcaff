"""What the comments say, and where they go."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from verify_refs import __version__
from verify_refs.core.errors import UsageError
from verify_refs.core.model import Reference, Report, Verdict
from verify_refs.documents import Source
from verify_refs.reports import support, wording
from verify_refs.reports.mentions import by_mention
from verify_refs.reports.status import Status, headline, outcome, status_of, tally

AUTHOR = "verify-refs"


@dataclass(frozen=True)
class Remark:
    start: int
    end: int
    status: Status | None  # None for the summary, which belongs to no reference
    paragraphs: list[str]


def remarks_on(source: Source, report: Report) -> list[Remark]:
    """A summary first, so that a copy with no other comment still says what was and wasn't checked."""
    files = tuple(file for file in report.files if file.path == source.path)
    if any(file.sha256 not in (None, hashlib.sha256(source.data).hexdigest()) for file in files):
        raise UsageError(f"{source.path} changed while it was being checked. Check it again.")
    references = tuple(one for one in report.references if any(at.path == source.path for at in one.locations))
    own = support.without_notes(replace(report, files=files, references=references))
    weak = [one for one in support.to_read(report) if one.support.location.path == source.path]
    remarks = [remark for reference in own.references for remark in _remarks(reference, source.path)]
    remarks += map(_to_read, weak)
    summary = _summary(own, weak)
    return [summary, *sorted(remarks, key=lambda remark: remark.start)]


def _summary(report: Report, weak: list[support.ToRead]) -> Remark:
    first = dict.fromkeys(wording.cited_text(one.reference, 80) for one in weak[: support.MOST_LISTED])
    paragraphs = [
        f"Checked by verify-refs {__version__} on {report.created_at[:10]}. {outcome(report)[1]}.",
        tally(report),
        *(file.error for file in report.files),
        wording.INTERRUPTED if report.interrupted else None,
        "Only references that need attention have a comment.",
        f"{support.TITLE}: {'; '.join(first)}." if first else None,
        support.coverage(report.references),
        wording.never_checked(report),
    ]
    return Remark(0, 1, None, [wording.one_line(text) for text in paragraphs if text])


def _to_read(weak: support.ToRead) -> Remark:
    closest = [f"{support.label(one)}: {wording.one_line(one.text, 600)}" for one in weak.support.passages[:1]]
    paragraphs = [
        "READ THIS FIRST",
        f"The {weak.support.compared_with} has few of the words that it is cited for: {weak.support.sentence}",
        *(closest or [support.NO_PASSAGE]),
        wording.link_of(weak.reference),
    ]
    at = weak.support.location
    return Remark(
        at.start, max(at.end, at.start + 1), Status.OPEN, [wording.one_line(one) for one in paragraphs if one]
    )


def _remarks(reference: Reference, path: str) -> Iterator[Remark]:
    for location, here in by_mention(reference).items():
        status = status_of(here)
        if location.path == path and status.needs_attention:
            paragraphs = [wording.one_line(text) for text in _paragraphs(here, status)]
            yield Remark(location.start, max(location.end, location.start + 1), status, paragraphs)


def _paragraphs(reference: Reference, status: Status) -> Iterator[str]:
    yield headline(reference, status).upper()
    for finding, _ in wording.by_message(reference.findings):
        yield finding.message
        for comparison in finding.comparisons:
            if comparison.found and comparison.found not in finding.message:
                yield f"In the source ({comparison.label}): {wording.one_line(comparison.found, 600)}"
    if reference.verdict is Verdict.UNCHECKED and reference.reason:
        yield reference.reason
    if link := wording.link_of(reference):
        yield link
