"""From the arguments of `check` and `extract` to a job, and from its report to the outputs."""

import os
import sys
from pathlib import Path
from typing import Any

from verify_refs import pipeline
from verify_refs.cli import options, outputs
from verify_refs.cli.progress import progress_on_stderr
from verify_refs.core import limits
from verify_refs.core.errors import UnreadableError, UsageError
from verify_refs.core.model import Report
from verify_refs.documents import Source


def run_command(
    *,
    look_up: bool,
    paths: tuple[str, ...],
    format_name: str | None,
    changed_since: str | None,
    as_in_folder: bool,
    verbose: bool,
    packages: tuple[str, ...] = (),
    annotate: Path | None = None,
    **flags: Any,
) -> int:
    if not (paths or packages):
        raise UsageError("Name a file or a folder to check, or - for standard input.")
    destinations = outputs.plan(format_name, flags.pop("outputs"), inputs=paths)
    if annotate:
        _check_annotation(paths, annotate, destinations)
    settings = options.load_settings(**flags)
    inputs: list[str | Source] = [_standard_input() if path == "-" else path for path in dict.fromkeys(paths)]
    inputs += [Source(name, name.encode(errors="replace"), role="package") for name in packages]
    keep_text = annotate is not None or any(destination.format == "html" for destination in destinations)
    written = [file for _, file in destinations if file]
    for file in written:
        outputs.check_destination(file, inputs=[str(index) for index in settings.indexes if isinstance(index, Path)])
    job = pipeline.Job(
        inputs, look_up, changed_since, keep_text, as_in_folder, may_spawn=True, outputs=written, folder=Path()
    )
    if destinations[0].format == "jsonl":
        from verify_refs.cli.bulk import stream

        return stream(job, settings, destinations[0].file)
    with progress_on_stderr() as progress:
        report = pipeline.run(job, settings, progress)
    outputs.write(report, destinations, verbose=verbose)
    if annotate and not _write_annotated(paths[0], report, annotate):
        return report.exit_status or 3
    return report.exit_status


def _standard_input() -> Source:
    if sys.stdin is None:
        raise UsageError("Standard input is closed.")
    return Source("-", sys.stdin.buffer.read(limits.FILE_BYTES + 1))


def _check_annotation(paths: tuple[str, ...], copy: Path, destinations: list[outputs.Destination]) -> None:
    from verify_refs.reports.annotate import check_name, is_annotated

    if len(paths) != 1 or Path(paths[0]).suffix.lower() not in (".docx", ".pdf"):
        raise UsageError("--annotate needs exactly one DOCX or PDF file to check.")
    check_name(copy, Path(paths[0]))
    reports = {os.path.realpath(file) for _, file in destinations if file}
    if destinations[0].format == "jsonl" or os.path.realpath(copy) in reports:
        raise UsageError("--annotate needs a file of its own, and can't go with the jsonl format.")
    outputs.check_destination(copy, inputs=paths)
    # `--annotate *.docx` makes a document the output.
    if copy.is_file() and (data := copy.read_bytes()) and not is_annotated(data):
        raise UsageError(f"{copy} exists, and is not an annotated copy. Name another file, or remove it.")


def _write_annotated(path: str, report: Report, copy: Path) -> bool:
    from verify_refs.core.storage import write_atomically
    from verify_refs.reports.annotate import annotated_copy
    from verify_refs.reports.wording import one_line

    try:
        if unread := next((file.error for file in report.files if file.sha256 is None), None):
            raise UnreadableError(unread)  # too large, or it crashed its reader
        write_atomically(copy, annotated_copy(Source(path, Path(path).read_bytes()), report))
    except UnreadableError as error:
        print(one_line(f"verify-refs: No annotated copy was made of {path}. {error}"), file=sys.stderr)
        return False
    return True
