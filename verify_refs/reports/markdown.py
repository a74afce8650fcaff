"""The report for a pull request, a job summary or a chat: what is wrong and what is left to do."""

import re
from collections.abc import Iterator, Sequence

from verify_refs.core.model import Reference, Report, Verdict
from verify_refs.reports import wording
from verify_refs.reports.status import Sections

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#!]")
# GitHub makes links and mentions of these even when they are escaped; an empty comment keeps them apart.
_AUTOLINKS = re.compile(r"(?<=@)|(?<=:)(?=//)|(?<=www)(?=\.)|(?<=#)(?=\d)", re.IGNORECASE)


def render(report: Report) -> str:
    lines = ["## verify-refs", "", wording.counts_line(report), ""]
    if report.interrupted:
        lines += [wording.INTERRUPTED, ""]
    sections = Sections.of(report)
    lines += [*_table("Errors", sections.errors), *_table("Warnings", sections.warnings)]
    if findings := report.file_findings():
        lines += [f"### {wording.TO_REVIEW} ({len(findings):,})", ""]
        lines += [*(f"- {_text(wording.place(place))}: {_text(finding.message)}" for place, finding in findings), ""]
    if unread := [file for file in report.files if file.error]:
        lines += ["### Files not fully checked", "", "| File | Cause |", "|---|---|"]
        lines += [*(f"| {_text(file.path)} | {_text(file.error or '')} |" for file in unread), ""]
    lines += [*_table("To check by hand", sections.by_hand), *_table("Notes", sections.notes)]
    if not report.looked_up:
        lines += _table("Found", sections.rest)
    return "\n".join([*lines, wording.never_checked(report) or ""]).rstrip() + "\n"


def _table(title: str, references: Sequence[Reference]) -> Iterator[str]:
    if not references:
        return
    yield from (f"### {title} ({len(references):,})", "", "| Verdict | Where | Reference | Why |", "|---|---|---|---|")
    for reference in references:
        findings = wording.by_message(reference.findings)
        where = wording.places(findings[0][1] if findings else reference.locations)
        why = [f"{_text(finding.message)} (`{finding.rule}`)" for finding, _ in findings]
        why += [_text(reference.reason)] if reference.reason else []
        if link := wording.link_of(reference):
            why.append(f"[{'Search' if reference.verdict is Verdict.UNCHECKED else 'Evidence'}]({link})")
        cells = [
            wording.VERDICTS[reference.verdict],
            _text(where),
            _text(wording.cited_text(reference)),
            "<br>".join(why),
        ]
        yield f"| {' | '.join(cells)} |"
    yield ""


def _text(text: str) -> str:
    return _AUTOLINKS.sub("<!---->", _MARKUP.sub(r"\\\g<0>", wording.one_line(text)))
