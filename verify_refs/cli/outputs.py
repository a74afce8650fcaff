"""Where reports go, and in which format."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from verify_refs import catalogue, reports
from verify_refs.core.errors import UsageError
from verify_refs.core.model import Report
from verify_refs.core.project import Project
from verify_refs.pipeline import signoffs

_STANDARD_OUTPUT = ("-", "/dev/stdout")  # the second may lead to a log that is being appended to
_SAMPLE_BYTES = 4096  # from each end of a file; twice what any pattern below needs
# How each of our reports opens or, for text, ends. A file that merely quotes one is no report.
_OPENINGS = rb"""(?x)
      \{\s*"schema":\s*\d+,\s*"version":[^{]{0,300}"exit_status":
    | \{\s*"schema":\s*\d+,\s*"t":\s*[\d.]+,\s*"rate":
    | \{\s*"\$schema":[^{]{0,300}\{\s*"tool":\s*\{\s*"driver":\s*\{\s*"name":\s*"verify-refs"
    | (?:\xef\xbb\xbf)?"verdict","severity","kind",
    | \#\#\ verify-refs\s+(?:[\d,]+\ references?|No\ references\ found)\ in\ \d
    | References\ by\ group\s+Group\ +Kind
    | (?i:<!doctype\ html>)(?s:.){0,1000}(?:content="verify-refs"|<title>(?:Reference\ check:|verify-refs\ audit))"""
_COUNTS = rb"(?:[\d,]+ references? in [\d,]+ files?: |No references found in \d)"
_TEXT_OPENING = _COUNTS + rb"|[A-Z][a-z ]+ \([\d,]+\)\r?\n|Compared the words|Never checked|Interrupted"


class Destination(NamedTuple):
    format: str
    file: Path | None  # None is standard output


def plan(format_name: str | None, outputs: Sequence[str], inputs: Sequence[str]) -> list[Destination]:
    """Return where each report goes. Call this before the run, so that a wrong path wastes no look-ups."""
    destinations = [_destination(output, None if number else format_name) for number, output in enumerate(outputs)]
    if format_name and all(_names_format(output) for output in outputs[:1]):
        destinations.insert(0, Destination(format_name, None))
    if len(destinations) > 1 and any(destination.format == "jsonl" for destination in destinations):
        raise UsageError("The jsonl format is written as the run goes, so it must be the only output.")
    if len({file and os.path.realpath(file) for _, file in destinations}) < len(destinations):
        raise UsageError("Two reports would be written to the same place.")
    for destination in destinations:
        if destination.file:
            check_destination(destination.file, inputs)
            _spare_other_work(destination.file)
    return destinations or [Destination("text", None)]


def check_destination(file: Path, inputs: Sequence[str]) -> None:
    if file.is_dir() or not file.parent.is_dir():
        raise UsageError(f"{file} can't be written: it is a folder, or its folder doesn't exist.")
    if not os.access(file if file.exists() else file.parent, os.W_OK):
        raise UsageError(f"{file} can't be written: it, or its folder, is read-only.")
    if file.is_file() and any(_is_same(file, path) for path in inputs):
        raise UsageError(f"{file} is being checked, so it can't be an output too.")
    # A checked-out project must not choose where an output goes, by putting a link where it is expected.
    checkout = Project.around(Path.cwd(), catalogue.root_markers())
    is_inside = checkout.root and Path(os.path.abspath(file)).is_relative_to(checkout.root)  # noqa: PTH100
    if is_inside and checkout.is_checkout and (checkout.relative(file) or ".git/").startswith(".git/"):
        raise UsageError(f"{file} leads out of this checkout's files through a link. Name the place that you mean.")


def _is_same(file: Path, given: str) -> bool:
    try:
        return os.path.samestat(file.stat(), os.fstat(0) if given == "-" else Path(given).stat())
    except OSError:
        return False


def _spare_other_work(file: Path) -> None:
    """Refuse to replace anything but an earlier report or an empty file."""
    if signoffs.is_store(file.name):
        raise UsageError(f"{file} is where sign-offs are kept. Name another output.")
    if file.is_file() and not _may_be_replaced(file):
        raise UsageError(f"{file} exists, and is not a report. Name another output, or remove it.")


def _may_be_replaced(file: Path) -> bool:
    with file.open("rb") as stream:
        start = stream.read(_SAMPLE_BYTES)
        stream.seek(max(file.stat().st_size - _SAMPLE_BYTES, 0))
        last_line = stream.read().strip().rpartition(b"\n")[2]
    if len(start) < _SAMPLE_BYTES and not start.strip():
        return True
    is_text_report = re.match(_TEXT_OPENING, start) and re.match(_COUNTS, last_line)
    return bool(is_text_report or re.match(_OPENINGS, start))


def write(report: Report, destinations: Sequence[Destination], *, verbose: bool) -> None:
    for format_name, file in destinations:
        if format_name == "text":
            from verify_refs.reports import text

            rendered = text.render(report, verbose=verbose, terminal=None if file else sys.stdout)
        else:
            rendered = reports.render(report, format_name)
        deliver(rendered, Destination(format_name, file))
    if all(file for _, file in destinations):
        from verify_refs.reports.wording import counts_line

        print(counts_line(report), file=sys.stderr)


def deliver(rendered: str, destination: Destination) -> None:
    if (file := destination.file) is None:
        emit(rendered, as_utf8=destination.format != "text")
    elif file.exists() and not file.is_file():  # a pipe or a device, which must not be replaced
        file.write_bytes(rendered.encode())
    else:
        from verify_refs.core.storage import write_atomically

        write_atomically(file, rendered.encode())


def emit(text: str, *, as_utf8: bool = True) -> None:
    """Write to standard output, as UTF-8 for programs. A reader that leaves early changes no exit status."""
    with suppress(BrokenPipeError):
        sys.stdout.buffer.write(text.encode()) if as_utf8 else sys.stdout.write(text)
        sys.stdout.flush()
        return
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _names_format(output: str) -> bool:
    name, colon, _ = output.partition(":")
    return bool(colon) and name in reports.FORMATS


def _destination(output: str, format_name: str | None) -> Destination:
    if _names_format(output):
        format_name, _, output = output.partition(":")
    suffix = Path(output).suffix.lower()
    by_suffix = next((name for name, suffixes in reports.FORMATS.items() if suffix in suffixes), None)
    if suffix in (".pdf", ".docx") and not format_name:
        raise UsageError(f"No report format writes {suffix}. Use .html, or --annotate for a marked copy.")
    return Destination(format_name or by_suffix or "text", None if output in _STANDARD_OUTPUT else Path(output))
