"""The terminal report: errors, then warnings, then what needs checking by hand, then one line of counts."""

import os
import re
import textwrap
from collections import Counter
from collections.abc import Sequence
from typing import TextIO

from verify_refs.core.model import Comparison, Finding, Reference, Report, Severity, Verdict
from verify_refs.reports import support, wording
from verify_refs.reports.status import Sections, headline, status_of
from verify_refs.text.phrases import listed

_WIDEST = 120
_FORCING = {"FORCE_COLOR", "TTY_COMPATIBLE"}  # what makes rich take a pipe for a terminal
_RANKED_FROM, _RANKED_SHOWN = 5, 20  # files with errors
_FILES_NAMED = 100  # for one cause; Ctrl-C can leave thousands unread, and JSON lists them all
_FOR_STATUS = {0: "bold green", 1: "bold red", 3: "bold yellow"}
# In the log of a CI job, quoted text of these shapes would be obeyed.
_WORKFLOW_COMMAND = re.compile(r"(?<!\S)::+|##(?:vso)?\[")
_MARK_ON, _MARK_OFF = "\ue000", "\ue001"  # hold the place of a style while a line is wrapped


def render(report: Report, *, verbose: bool = False, terminal: TextIO | None = None) -> str:
    page = Page(terminal)
    sections = Sections.of(support.without_notes(report))
    _entries(page, "Errors", "bold red", sections.errors)
    _entries(page, "Warnings", "bold yellow", sections.warnings)
    _about_files(page, report)
    _unread(page, report)
    _by_hand(page, sections.by_hand)
    _to_read(page, support.to_read(report), most=None if verbose else support.MOST_LISTED)
    _entries(page, "Notes", "bold cyan", sections.notes)
    if verbose or not report.looked_up:
        _listing(page, sections.rest)
    _ranking(page, report)
    if compared := support.coverage(report.references):
        page.add(compared, style="dim")
    if limits := wording.never_checked(report, cited_in="legal writing"):
        page.add(limits, style="dim")
    if report.interrupted:
        page.add(wording.INTERRUPTED, style="dim")
    is_waved_through = not report.exit_status and any(map(wording.is_overridden, report.references))
    page.add(wording.counts_line(report), style="bold yellow" if is_waved_through else _FOR_STATUS[report.exit_status])
    return str(page)


class Page:
    """Lines of styled text. Nothing is read as markup, and a pipe gets no colour and no wrapping."""

    def __init__(self, terminal: TextIO | None) -> None:
        self._colours, self._width = False, None
        if terminal and (terminal.isatty() or not _FORCING.isdisjoint(os.environ)):
            from rich.console import Console  # a pipe, as in a hook or in CI, is spared the import

            console = Console(file=terminal)
            self._colours = bool(console.color_system and not (console.no_color or console.legacy_windows))
            self._width = min(console.width, _WIDEST) if console.is_terminal else None
        self._lines: list[str] = []

    def __str__(self) -> str:
        return "\n".join(self._lines) + "\n"

    def paint(self, text: str, style: str) -> str:
        if not (style and self._colours):
            return text
        from rich.color import ColorSystem
        from rich.style import Style

        return Style.parse(style).render(text, color_system=ColorSystem.STANDARD)

    def add(self, text: str, indent: int = 0, style: str = "", lead: str = "", lead_style: str = "") -> None:
        """A paragraph that starts with `lead`. Long words, such as links, stay whole so that they can be clicked."""
        lead, text = _defused(lead), _defused(text)
        if not (self._colours or self._width):
            self._lines.append(" " * indent + lead + text)
            return
        lines = [lead + text]
        if self._width and len(lines[0]) > self._width - indent:
            hanging = " " * len(lead) if len(lead) < 10 else "  "
            lines = textwrap.wrap(
                lines[0],
                max(self._width - indent, 10),
                subsequent_indent=hanging,
                break_long_words=False,
                break_on_hyphens=False,
            )
        if lines[0].startswith(lead):
            lines[0] = self.paint(lead, lead_style) + self.paint(lines[0].removeprefix(lead), style)
        self._lines += [" " * indent + line for line in (lines[0], *(self.paint(line, style) for line in lines[1:]))]

    def add_difference(self, lead: str, pieces: Sequence[tuple[str, bool]], indent: int, style: str) -> None:
        first = len(self._lines)
        on, off = self.paint("\0", style).split("\0") if self._colours else ("", "")
        marked = "".join(f"{_MARK_ON}{text}{_MARK_OFF}" if differs and on else text for text, differs in pieces)
        self.add(marked, indent, lead=lead, lead_style="dim")
        self._lines[first:] = [line.replace(_MARK_ON, on).replace(_MARK_OFF, off) for line in self._lines[first:]]

    def heading(self, title: str, count: int, style: str = "bold") -> None:
        self.add(f"{title} ({count:,})", style=style)
        self.gap()

    def gap(self) -> None:
        self._lines.append("")


def _defused(text: str) -> str:
    if "::" not in text and "##" not in text:
        return text
    return _WORKFLOW_COMMAND.sub(lambda match: " ".join(match[0]), text)


def _entries(page: Page, title: str, style: str, references: Sequence[Reference]) -> None:
    if references:
        page.heading(title, len(references), style)
    for reference in references:
        findings = wording.by_message(reference.findings)
        places, title = findings[0][1], headline(reference, status_of(reference))
        page.add(wording.places(places), 2, lead=f"{title.upper()}  ", lead_style=style)
        page.add(wording.cited_text(reference), 4, "bold")
        for finding, its_places in findings:
            _finding(page, finding, "" if its_places == places else f"{wording.places(its_places)}: ")
        if reference.verdict is Verdict.UNCHECKED and reference.reason:
            page.add(wording.one_line(reference.reason), 4)
        if link := wording.link_of(reference):
            page.add(link, 4, "blue")
        page.gap()


def _finding(page: Page, finding: Finding, where: str) -> None:
    page.add(f"{where}{wording.one_line(finding.message)} [{finding.rule}]", 4)
    for comparison in finding.comparisons:
        if comparison.found and not (comparison.cited in finding.message and comparison.found in finding.message):
            _comparison(page, comparison)


def _comparison(page: Page, comparison: Comparison) -> None:
    from verify_refs.text.diff import differing_words

    cited, found = differing_words(wording.one_line(comparison.cited, 500), wording.one_line(comparison.found, 500))
    page.add_difference("cited: ", cited, 6, "underline red")
    page.add_difference("found: ", found, 6, "underline green")


def _about_files(page: Page, report: Report) -> None:
    if findings := report.file_findings():
        page.heading(wording.TO_REVIEW, len(findings), "bold yellow")
        for location, finding in findings:
            page.add(wording.one_line(finding.message), 2, lead=f"{wording.place(location)}  ", lead_style="dim")
        page.gap()


def _unread(page: Page, report: Report) -> None:
    if unread := [file for file in report.files if file.error]:
        page.heading("Files not fully checked", len(unread), "bold yellow")
    by_error: dict[str, list[str]] = {}
    for file in unread:
        by_error.setdefault(file.error or "", []).append(file.path)
    for error, paths in by_error.items():
        page.add(wording.one_line(listed(paths, most=_FILES_NAMED)), 2, "bold")
        for cause in error.splitlines():
            page.add(wording.one_line(cause), 4)
        page.gap()


def _by_hand(page: Page, references: Sequence[Reference]) -> None:
    """List what is left to check by its reason, so that an outage is explained once."""
    groups: dict[str, list[Reference]] = {}
    for reference in references:
        groups.setdefault(wording.what_is_left(reference), []).append(reference)
    if groups:
        page.heading("To check by hand", len(references), "bold yellow")
    for reason, group in groups.items():
        page.add(reason, 2, "yellow")
        for reference in group:
            partly = [finding.location for finding in reference.findings if finding.reason_code and finding.location]
            page.add(
                wording.cited_text(reference, 200),
                4,
                lead=f"{wording.places(partly or reference.locations)}  ",
                lead_style="dim",
            )
            if link := wording.safe_link(reference.search_url) or wording.link_of(reference):
                page.add(link, 6, "blue")
        page.gap()


def _to_read(page: Page, weak: Sequence[support.ToRead], most: int | None) -> None:
    if not weak:
        return
    page.heading(support.TITLE, len(weak), "bold cyan")
    page.add(support.WHY, 2, "dim")
    page.gap()
    for reference, one in weak[:most]:
        page.add(wording.cited_text(reference, 200), 2, "bold", f"{wording.place(one.location)}  ", "dim")
        page.add(wording.one_line(one.sentence), 4, lead="Cited for: ", lead_style="dim")
        for passage in one.passages[:1]:
            page.add(wording.one_line(passage.text, 500), 4, lead=f"{support.label(passage)}: ", lead_style="dim")
        if not one.passages:
            page.add(support.NO_PASSAGE, 4, "dim")
        if link := wording.link_of(reference):
            page.add(link, 4, "blue")
        page.gap()
    if most and len(weak) > most:
        page.add(f"And {len(weak) - most:,} more, which --verbose lists.", 2, "dim")
        page.gap()


def _listing(page: Page, references: Sequence[Reference]) -> None:
    groups: dict[str, list[Reference]] = {}
    for reference in references:
        signed = reference.suppressed and reference.suppressed.sign_off
        groups.setdefault("signed off" if signed else wording.VERDICTS[reference.verdict], []).append(reference)
    for title, group in groups.items():
        page.heading(title.capitalize(), len(group))
        for reference in group:
            page.add(
                wording.cited_text(reference, 200), 2, lead=f"{wording.places(reference.locations)}  ", lead_style="dim"
            )
            if reason := reference.suppressed.reason if reference.suppressed else reference.reason:
                page.add(wording.one_line(reason), 4, "dim")
        page.gap()


def _ranking(page: Page, report: Report) -> None:
    faulty = (reference for reference in report.references if reference.has(Severity.ERROR))
    errors = Counter(path for reference in faulty for path in {location.path for location in reference.locations})
    if len(errors) >= _RANKED_FROM:
        page.heading("Files with errors, most first", len(errors))
        for path, count in errors.most_common(_RANKED_SHOWN):
            page.add(wording.one_line(path), 2, lead=f"{count:>4}  ")
        page.gap()
