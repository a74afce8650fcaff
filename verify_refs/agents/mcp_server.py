"""Tools with which an agent checks a text, a citation or a package before it uses them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from verify_refs import __version__, catalogue, pipeline
from verify_refs.core.errors import UsageError
from verify_refs.core.model import Reference, Report, Support
from verify_refs.core.settings import Settings
from verify_refs.documents import Source
from verify_refs.reports import support, wording
from verify_refs.reports.status import Sections
from verify_refs.text.phrases import listed

_MOST_LISTED = 50
_INSTRUCTIONS = (
    "Checks that references exist as cited: {kinds}. "
    "Call it before you cite or install one. `unchecked` means unknown: it is neither a pass nor an accusation. "
    "Go ahead only on the status `ok`: `warnings` can mean a look-alike or brand-new package, or a retracted paper. "
    "No status says that a source supports its sentence: judge that from the passages in `cited_for`."
)


Status = Literal["ok", "warnings", "errors", "incomplete", "nothing-found"]


@dataclass
class CitedFor:
    sentence: str
    where: str
    is_weak: bool
    passages: list[str]  # the closest of the source, each after its label
    not_compared: str | None  # why


@dataclass
class Checked:
    text: str
    verdict: str
    where: str
    why: str
    link: str | None
    cited_for: list[CitedFor]  # weak ones first


@dataclass
class ToolResult:
    status: Status
    summary: str
    references: list[Checked]  # worst first; of many, only those that need attention
    omitted: int
    unread: list[str]


def make_server(folders: Sequence[Path], settings: Settings) -> MCPServer:
    instructions = _INSTRUCTIONS.format(kinds=listed(catalogue.options()))
    ecosystems: Any = Literal[*catalogue.KINDS["package"].prefixes()]
    server = MCPServer("verify-refs", instructions=instructions, version=__version__, log_level="WARNING")
    tool = server.tool(annotations=ToolAnnotations(read_only_hint=True, open_world_hint=not settings.offline))

    def answer(given: str | Source) -> ToolResult:
        # With no folders only text is offered, and the project that the server runs in says which names are private.
        job = pipeline.Job([given], may_spawn=True, confined_to=folders or None, folder=next(iter(folders), Path()))
        try:
            return _answer(pipeline.run(job, settings))
        except UsageError as error:
            raise ToolError(str(error)) from error

    @tool
    def check_text(text: str, name: str = "text.md") -> ToolResult:
        """Check every reference in a text. `name` says how to read it, such as requirements.txt."""
        return answer(Source.of_text(name, text))

    @tool
    def check_citation(citation: str) -> ToolResult:
        """Check one case, statute or paper, cited in full: name or authors and title, place and year."""
        return answer(Source.of_text("citation.txt", citation))

    @tool
    def check_package(ecosystem: ecosystems, name: str) -> ToolResult:
        """Check a package before installing it. `name` may carry a version, as in httpx>=0.27 or react@18."""
        return answer(Source(f"{ecosystem}:{name}", f"{ecosystem}:{name}".encode(errors="replace"), role="package"))

    def check_path(path: str) -> ToolResult:
        return answer(str(folders[0] / path))

    if folders:
        check_path.__doc__ = f"Check a file or folder. It must lie inside: {', '.join(map(str, folders))}."
        tool(check_path)
    return server


def _answer(report: Report) -> ToolResult:
    sections = Sections.of(report)
    shown = [*sections.errors, *sections.warnings, *sections.by_hand, *sections.notes]
    shown = (shown + sections.rest if len(report.references) <= 10 else shown)[:_MOST_LISTED]
    unread = [wording.one_line(f"{file.path}: {file.error}", 300) for file in report.files if file.error]
    return ToolResult(
        status=_status(report, sections),
        summary=wording.counts_line(report),
        references=[_checked(reference) for reference in shown],
        omitted=len(report.references) - len(shown),
        unread=unread[:_MOST_LISTED],
    )


def _status(report: Report, sections: Sections) -> Status:
    if report.exit_status == 1:
        return "errors"
    if report.exit_status == 3:
        return "incomplete"
    if sections.warnings:
        return "warnings"
    return "ok" if report.references else "nothing-found"


def _checked(reference: Reference) -> Checked:
    messages = [*(finding.message for finding, _ in wording.by_message(reference.findings)), reference.reason]
    why = " ".join(filter(None, messages)) or next((each.summary for each in reference.evidence if each.record), "")
    weak_first = sorted(reference.support, key=lambda one: not one.is_weak)
    return Checked(
        text=wording.cited_text(reference, 200),
        verdict=str(reference.verdict),
        where=wording.places(reference.locations, 2),
        why=wording.one_line(why, 600),
        link=wording.link_of(reference),
        cited_for=[_cited_for(one) for one in weak_first[: support.MOST_LISTED]],
    )


def _cited_for(one: Support) -> CitedFor:
    passages = [f"{support.label(passage)}: {wording.one_line(passage.text)}" for passage in one.passages]
    return CitedFor(wording.one_line(one.sentence), wording.place(one.location), one.is_weak, passages, one.reason)
