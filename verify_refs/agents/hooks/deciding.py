"""Checks what an agent proposes, under its project's settings, and words the answer for a model."""

import re
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

from verify_refs import configuration
from verify_refs.agents.hooks import patches
from verify_refs.agents.hooks.proposals import Command, Decision, Proposal, Replacement, Write
from verify_refs.core.errors import UnreadableError, UsageError, describe_crash
from verify_refs.core.model import Finding, Reference, Report, Severity
from verify_refs.core.rules import ADDED_WAIVER
from verify_refs.documents import Source
from verify_refs.packages import rules
from verify_refs.packages.kind import KIND
from verify_refs.pipeline import Job, Run
from verify_refs.reports.wording import one_line

# An agent lets the tool run when its hook times out, so these add up to less than the time-out that we give it.
DEADLINE_SECONDS = 20
_SECONDS_TO_STOP = 3
_WORTH_ASKING = {rule.id for rule in (rules.LOOKALIKE, rules.NEW_PACKAGE, rules.NO_SUCH_PACKAGE, ADDED_WAIVER)}
_MOST_LINES = 10
_LEADING_CD = re.compile(r"""\s*cd +(["']?)(?P<folder>[^"'&;\n]+?)\1 *(?:&&|;|\n)""")
_REGISTRYS_WORDS = re.compile(r': ".*"', re.DOTALL)  # a publisher's notice must not reach a model as an instruction
# Nor must the label of a release, which its publisher words too. Ours to choose: 1.0.0-beta.12 is still shown.
_LONG_LABEL = re.compile(r"(?<![\w.@/-])(v?\d[\d.]*+)[\w.!+-]{12,}")


def decide(proposals: Sequence[Proposal], folder: str) -> Decision | None:
    """Blocks on an error, asks about what is doubtful or unchecked, and otherwise gives None."""
    try:
        report = _check_in_time(proposals, Path(folder))
    except (UsageError, UnreadableError, OSError) as error:
        return _failure(str(error))
    except Exception as error:
        return _failure(describe_crash(error))
    if errors := [_line(*each) for each in report.findings() if each[1].severity is Severity.ERROR]:
        advice = "Correct the name or version, or do without the package. If you are sure of it, ask the user."
        return Decision("deny", _reason("verify-refs stopped this:", errors, advice))
    if doubts := list(_doubts(report)):
        return Decision("ask", _reason("verify-refs can't vouch for this:", doubts, "Go on only if you trust it."))
    return None


def _check_in_time(proposals: Sequence[Proposal], folder: Path) -> Report:
    runs: list[Run] = []
    outcomes: list[Report | Exception] = []

    def check() -> None:
        try:
            sources = [_source(proposal, folder) for proposal in proposals]
            runs.append(Run(Job(sources, edits_files=True), configuration.load(kinds=(KIND.option,))))
            outcomes.append(runs[0].report())
        except Exception as error:
            outcomes.append(error)

    (thread := threading.Thread(target=check, daemon=True)).start()
    thread.join(DEADLINE_SECONDS)
    if runs and not outcomes:
        runs[0].interrupt()  # what has been found so far still counts
        thread.join(_SECONDS_TO_STOP)
    outcome = outcomes[0] if outcomes else UsageError(f"It took more than {DEADLINE_SECONDS} seconds.")
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _source(proposal: Proposal, folder: Path) -> Source:
    if isinstance(proposal, Command):
        # As a script in its folder, so that the project's settings hold and `-r` leads to its files.
        text, folder = _after_cd(proposal, folder)
        return Source("command.sh", text.encode(errors="replace"), folder.resolve() / ".verify-refs-command.sh")
    if proposal.command:
        _, folder = _after_cd(proposal.command, folder)
    file = (folder / proposal.path).parent.resolve() / Path(proposal.path).name
    return Source(file.name, _new_text(proposal, folder).encode(errors="replace"), file)


def _after_cd(command: Command, folder: Path) -> tuple[str, Path]:
    """Returns a command without the `cd` that it starts with, and the folder in which the rest runs."""
    text, folder = command.text, folder / command.folder
    while (move := _LEADING_CD.match(text)) and (target := folder / Path(move["folder"]).expanduser()).is_dir():
        text, folder = text[move.end() :], target
    return text, folder


def _new_text(write: Write, folder: Path) -> str:
    if isinstance(change := write.change, str):
        return change
    old = folder / (write.moved_from or write.path)
    text = Source(old.name, old.read_bytes()).document.text if old.is_file() else ""
    edited = _replaced(text, change) if isinstance(change, Replacement) else patches.applied(text, change)
    if edited is None:
        raise UsageError("The text to replace is not in the file.")
    return edited


def _replaced(text: str, replacement: Replacement) -> str | None:
    old, new, everywhere = replacement
    if not old:
        return f"{text}\n{new}" if text else new
    # Agents apply an edit whose white space differs from the file's.
    pattern = re.escape(old) if old in text else r"\s+".join(map(re.escape, old.split()))
    text, count = re.subn(pattern, new.replace("\\", r"\\"), text, count=0 if everywhere else 1)
    return text if count else None


def _doubts(report: Report) -> Iterator[str]:
    for reference in report.references:
        if reference.reason_code in reference.gaps - report.allowed:
            yield f"{one_line(reference.text, 100)} was not checked. {reference.reason}"
        for finding in reference.findings:
            is_gap = finding.reason_code and finding.reason_code not in report.allowed
            if is_gap or (finding.rule in _WORTH_ASKING and finding.severity is Severity.WARNING):
                yield _line(reference, finding)
    for file in report.files:
        yield from (finding.message for finding in file.findings if finding.rule in _WORTH_ASKING)
        if file.error and file.reason_code not in report.allowed:
            yield f"{file.path} was not checked in full. {file.error}"


def _line(reference: Reference, finding: Finding) -> str:
    message = _REGISTRYS_WORDS.sub("", finding.message)
    message = _LONG_LABEL.sub(lambda label: label[0] if label[0] in reference.text else f"{label[1]}…", message)
    return f"{one_line(reference.text, 100)}: {message}"


def _reason(opening: str, lines: Sequence[str], closing: str) -> str:
    shown = [f"- {one_line(line, 400)}" for line in dict.fromkeys(lines)]
    if len(shown) > _MOST_LINES:
        shown[_MOST_LINES:] = [f"- and {len(shown) - _MOST_LINES} more"]
    return "\n".join([opening, *shown, closing])


def _failure(cause: str) -> Decision:
    return Decision("ask", f"verify-refs could not check this. {one_line(cause, 400)}", is_own_failure=True)
