"""Checks what an agent proposes, under its project's settings, and words the answer for a model."""

import re
import threading
import tomllib
from collections.abc import Sequence, Set
from contextlib import suppress
from pathlib import Path

from verify_refs import configuration
from verify_refs.agents.hooks import patches
from verify_refs.agents.hooks.proposals import Command, Decision, Proposal, Replacement, Write, adds_packages
from verify_refs.agents.hooks.reach import Reach
from verify_refs.agents.hooks.shell_words import without_messages
from verify_refs.agents.hooks.stored import Stored
from verify_refs.core.errors import UnreadableError, UsageError, describe_crash
from verify_refs.core.model import Finding, ReasonCode, Reference, Report, Severity
from verify_refs.core.rules import ADDED_WAIVER
from verify_refs.core.settings import PROJECT_FILE
from verify_refs.documents import Source
from verify_refs.packages import rules
from verify_refs.packages.extract.structured import table
from verify_refs.packages.kind import KIND
from verify_refs.pipeline import Job, Run
from verify_refs.reports.wording import one_line

# An agent lets the tool run when its hook times out, so these add up to less than the time-out that we give it.
DEADLINE_SECONDS = 20
_SECONDS_TO_STOP = 3
_WORTH_ASKING = {rule.id for rule in (rules.LOOKALIKE, rules.NEW_PACKAGE, rules.NO_SUCH_PACKAGE, ADDED_WAIVER)}
_LASTING = (ReasonCode.PRIVATE_INDEX, ReasonCode.BY_HAND, ReasonCode.COVERAGE)
_NEW_SETTINGS = "It changes the project's settings for verify-refs, which say what may pass."
_MOST_LINES = 10
_LEADING_CD = re.compile(r"""\s*cd +(["']?)(?P<folder>[^"'&;\n]+?)\1 *(?:&&|;|\n)""")
_REGISTRYS_WORDS = re.compile(r': ".*"', re.DOTALL)  # a publisher's notice must not reach a model as an instruction
# Nor must the label of a release, which its publisher words too. Ours to choose: 1.0.0-beta.12 is still shown.
_LONG_LABEL = re.compile(r"(?<![\w.@/-])(v?\d[\d.]*+)[\w.!+-]{12,}")


def decide(proposals: Sequence[Proposal], folder: str) -> Decision | None:
    """Blocks on an error, asks about what is doubtful or unchecked, and otherwise gives None."""
    reach = Reach(proposals, folder)
    if reach.unseen:
        cause = f"This command changes {one_line(reach.unseen, 100)} and then installs, so what it adds can't be seen."
        return Decision("deny", f"verify-refs stopped this. {cause} Run the change first, and then the install.")
    check = _Check(list(filter(adds_packages, proposals)), reach, Path(folder))
    check.finish_in_time()
    if check.errors:
        advice = "Correct the name or version, or do without the package. If you are sure of it, ask the user."
        return Decision("deny", _reason("verify-refs stopped this:", check.errors, advice))
    if doubts := [*check.suspicions, *check.gaps]:
        reason = _reason("verify-refs can't vouch for this:", doubts, "Go on only if the user trusts it.")
        return Decision("ask", reason, is_suspect=bool(check.suspicions))
    return _failure(check.failure) if check.failure else None


class _Check:
    """Gathers the lines of an answer: first about what is proposed, and then about the files that it reaches."""

    def __init__(self, proposals: Sequence[Proposal], reach: Reach, folder: Path) -> None:
        self._proposals, self._reach, self._folder = proposals, reach, folder
        self.errors: list[str] = []
        self.suspicions: list[str] = []
        self.gaps: list[str] = []
        self.failure = f"It took more than {DEADLINE_SECONDS} seconds."
        self._run: Run | None = None
        self._is_late = False

    def finish_in_time(self) -> None:
        (thread := threading.Thread(target=self._check, daemon=True)).start()
        thread.join(DEADLINE_SECONDS)
        self._is_late = True
        if self._run and thread.is_alive():
            self._run.interrupt()  # what has been found so far still counts
            thread.join(_SECONDS_TO_STOP)

    def _check(self) -> None:
        try:
            if sources := [_source(proposal, self._folder) for proposal in self._proposals]:
                self.gaps += (_NEW_SETTINGS for source in sources if _changes_settings(source))
                self._take_proposed(self._report(Job(sources, edits_files=True)))
            if self._is_late:
                return
            if self._reach and not self.errors:
                stored = Stored(self._reach, self._folder)
                if job := stored.job([_source(script, self._folder) for script in self._reach.scripts]):
                    self._take_stored(self._report(job), stored)
            self.failure = ""
        except (UsageError, UnreadableError, OSError) as error:
            self.failure = str(error)
        except Exception as error:
            self.failure = describe_crash(error)

    def _report(self, job: Job) -> Report:
        self._run = Run(job, configuration.load(kinds=(KIND.option,)))
        return self._run.report()

    def _take_proposed(self, report: Report) -> None:
        for reference in report.references:
            self._take(reference, report.allowed)
        for file in report.files:
            self.suspicions += (finding.message for finding in file.findings if finding.rule in _WORTH_ASKING)
            if file.error and file.reason_code not in report.allowed:
                self.gaps.append(f"{file.path} was not checked in full. {file.error}")

    def _take_stored(self, report: Report, stored: Stored) -> None:
        """A build tool reads these files on every run, so what would never change is not asked about."""
        for reference in report.references:
            is_doubted = (reference.findings or reference.gaps) and not reference.has(Severity.ERROR)
            if reference.cited.get("via") != "import" and not (is_doubted and stored.is_locked(reference)):
                self._take(reference, {*report.allowed, *_LASTING})

    def _take(self, reference: Reference, allowed: Set[ReasonCode]) -> None:
        if reference.reason_code in reference.gaps - allowed:
            self.gaps.append(f"{one_line(reference.text, 100)} was not checked. {reference.reason}")
        for finding in reference.findings:
            if finding.severity is Severity.ERROR:
                self.errors.append(_line(reference, finding))
            elif finding.rule in _WORTH_ASKING and finding.severity is Severity.WARNING:
                self.suspicions.append(_line(reference, finding))
            elif finding.reason_code and finding.reason_code not in allowed:
                self.gaps.append(_line(reference, finding))


def _changes_settings(source: Source) -> bool:
    """Tells whether a write gives the project other settings of ours, by which an agent could excuse a name."""

    def ours(data: bytes) -> object:
        with suppress(ValueError):
            tables = tomllib.loads(data.decode("utf-8-sig"))
            return tables if source.path == PROJECT_FILE else table(tables, "tool", "verify-refs")
        return {}

    if not source.file or source.path not in (PROJECT_FILE, "pyproject.toml"):
        return False
    return ours(source.data) not in ({}, ours(source.file.read_bytes() if source.file.is_file() else b""))


def _source(proposal: Proposal, folder: Path) -> Source:
    if isinstance(proposal, Command):
        # As a script in its folder, so that the project's settings hold and `-r` leads to its files.
        text, folder = _after_cd(proposal, folder)
        return Source.of_text("command.sh", without_messages(text), folder.resolve() / ".verify-refs-command.sh")
    if proposal.command:
        _, folder = _after_cd(proposal.command, folder)
    file = (folder / proposal.path).parent.resolve() / Path(proposal.path).name
    return Source.of_text(file.name, _new_text(proposal, folder), file)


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
