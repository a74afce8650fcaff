"""The step that action.yml runs. Its inputs come through the environment, so none is ever shell source."""

import os
import secrets
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from verify_refs import api, pipeline
from verify_refs.core import limits
from verify_refs.core.errors import UsageError, describe_crash
from verify_refs.core.model import ALLOWABLE, Report, Severity
from verify_refs.core.project import Project, git
from verify_refs.reports import alerts, markdown, render, wording
from verify_refs.reports.status import Sections

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.NOTE: "notice"}
_ANNOTATIONS_SHOWN = 10  # of each severity; GitHub drops the rest
_SUMMARY_BYTES = limits.MEGABYTE


def main() -> None:
    try:
        status = _run()
    except UsageError as error:
        status = 2
        _say(_command("error", str(error), title="verify-refs"))
    except Exception as error:
        status = 3
        _say(_command("error", describe_crash(error), title="verify-refs"))
    _append("GITHUB_OUTPUT", f"exit-status={status}\n")
    sys.exit(status)


def _run() -> int:
    allow = _words("ALLOW")
    options: api.Options = {"offline": _flag("OFFLINE"), "indexes": _paths("INDEX")}
    options["only"] = _words("KINDS")
    options["allow"] = ALLOWABLE if allow == ["all"] else [code for code in allow if code != "none"]
    options["trusted_indexes"] = _words("TRUSTED_INDEXES")
    upload = _flag("UPLOAD_SARIF")
    job, settings = api.job_for(_paths("PATHS") or ["."], options, look_up=True)
    only_changes = _flag("ONLY_CHANGES")
    if event_base := os.environ.get("PULL_REQUEST_BASE"):
        base = _base_of_pull_request(event_base)
        job = replace(job, changed_since=base, reports_all=not only_changes, base_is_unknown=base is None)
    report = pipeline.run(job, settings)
    _annotate(report)
    # The report quotes documents, which must not be taken for workflow commands.
    token = secrets.token_hex(16)
    _say(f"::stop-commands::{token}\n{render(report, 'text')}::{token}::")
    _append("GITHUB_STEP_SUMMARY", _summary(report))
    _write_outputs(report, ["json", "sarif"] if upload else ["json"])
    return report.exit_status


def _input(name: str) -> str:
    return os.environ.get(f"INPUT_{name}", "").strip()


def _words(name: str) -> list[str]:
    return _input(name).replace(",", " ").split()


def _paths(name: str) -> list[str]:
    """One a line, or several on a line as in a shell. A line that names a file as it stands needs no quotes."""
    lines = [line.strip() for line in _input(name).splitlines()]
    try:
        words = [word for line in lines for word in ([line] if os.path.lexists(line) else shlex.split(line))]
        return [_inside(path) for word in words for path in _matches(word) or [word]]
    except ValueError as error:
        raise UsageError(f"The input `{name.lower()}` can't be read: {error}.") from error


def _inside(path: str) -> str:
    """The workflow names the path, but a pull request could make it a link to any file of the runner's."""
    checkout = Project(Path.cwd().resolve())
    is_named_inside = not Path(path).is_absolute() and ".." not in Path(path).parts
    if is_named_inside and checkout.relative(Path(path)) is None:
        raise UsageError(f"{path} is a link that leads outside the checkout. Name the place that you mean.")
    return path


def _matches(pattern: str) -> list[str]:
    is_pattern = "*" in pattern and not Path(pattern).is_absolute()
    return sorted(map(str, Path().glob(pattern))) if is_pattern else []


def _flag(name: str) -> bool:
    if _input(name).lower() not in ("", "true", "false"):
        raise UsageError(f"The input `{name.lower().replace('_', '-')}` must be true or false.")
    return _input(name).lower() == "true"


def _base_of_pull_request(base: str) -> str | None:
    """The commit to compare with, fetched if the checkout is shallow. None means that everything is checked."""
    here = Path.cwd()
    with suppress(UsageError):
        # The usual checkout is a merge into the base branch as it is now, which may be ahead of the event's.
        header = git(here, "cat-file", "commit", "HEAD").decode(errors="replace").partition("\n\n")[0]
        parents = [line.split()[1] for line in header.splitlines() if line.startswith("parent ")]
        if len(parents) == 2 and git(here, "rev-parse", "HEAD").decode().strip() == os.environ.get("GITHUB_SHA"):
            base = parents[0]
        if not _has_commit(base):
            fetch = ["git", "fetch", "--quiet", "--no-tags", "--depth=1", "--end-of-options", "origin", base]
            subprocess.run(fetch, capture_output=True, stdin=subprocess.DEVNULL)
        if _has_commit(base):
            return base
    remedy = "Give actions/checkout `fetch-depth: 2` to see only what the pull request adds."
    _say(
        _command(
            "notice",
            f"The base commit could not be fetched, so everything was checked, under no project settings. {remedy}",
        )
    )
    return None


def _has_commit(commit: str) -> bool:
    return b" commit " in git(Path.cwd(), "cat-file", "--batch-check", stdin=commit.encode())


def _annotate(report: Report) -> None:
    root = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
    live = [alert for alert in alerts.alerts(report) if not alert.suppressed]
    for severity, name in _COMMANDS.items():
        for alert in [alert for alert in live if alert.severity is severity][:_ANNOTATIONS_SHOWN]:
            location = alert.location
            line, column = (location.line, location.column) if alert.has_lines else (1, 1)
            file = alerts.path_from(root, location.path)
            _say(_command(name, alert.message, file=file, line=line, col=column, title=f"verify-refs: {alert.rule}"))


def _command(name: str, message: str, **properties: object) -> str:
    def escaped(text: object) -> str:
        return str(text).replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")

    pairs = (f"{key}={escaped(value).replace(':', '%3A').replace(',', '%2C')}" for key, value in properties.items())
    return f"::{name} {','.join(pairs)}".rstrip() + f"::{escaped(wording.one_line(message, 4000))}"


def _summary(report: Report) -> str:
    data = markdown.render(report).encode()
    if len(data) <= _SUMMARY_BYTES:
        return data.decode()
    return data[:_SUMMARY_BYTES].rpartition(b"\n")[0].decode() + "\n\nThe rest is in the log.\n"


def _write_outputs(report: Report, formats: list[str]) -> None:
    sections = Sections.of(report)
    outputs: dict[str, object] = {name.replace("_", "-"): count for name, count in report.summary.items()}
    outputs |= {"errors": len(sections.errors), "warnings": len(sections.warnings)}
    stem = Path(os.environ.get("RUNNER_TEMP", "."), f"verify-refs-{secrets.token_hex(4)}")
    for name in formats:
        outputs[name] = file = stem.with_suffix(f".{name}")
        file.write_text(render(report, name), encoding="utf-8")
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()))


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with Path(path).open("a", encoding="utf-8", newline="\n") as file:
            file.write(text)


def _say(text: str) -> None:
    sys.stdout.buffer.write(text.encode(errors="replace") + b"\n")
    sys.stdout.flush()
