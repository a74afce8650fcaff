"""`fix`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from verify_refs.cli import options
from verify_refs.core.errors import UnreadableError, UsageError

if TYPE_CHECKING:
    from verify_refs.core.model import Report
    from verify_refs.papers.fixing import Fixed


@click.command(short_help="Correct a BibTeX file's miscited entries from their records.")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--write", is_flag=True, help="Change the file. Without this, only show the changes.")
@click.option("--add-dois", is_flag=True, help="Also add the DOIs that are missing.")
@options.sources
@options.allowances
def fix(file: Path, write: bool, add_dois: bool, **flags: Any) -> int:
    """Show a diff that corrects the miscited entries of a .bib FILE from their records.

    Only the wrong fields change, and an entry ends as one real version of its work or is left. One that may be
    invented is never replaced with a work that resembles it. The exit status is that of `check` on the file as it is
    left.
    """
    from verify_refs import pipeline
    from verify_refs.cli.outputs import emit
    from verify_refs.cli.progress import progress_on_stderr
    from verify_refs.core import limits
    from verify_refs.core.storage import locked, write_atomically
    from verify_refs.documents import Source
    from verify_refs.papers import fixing

    if file.suffix.lower() not in (".bib", ".bibtex"):
        raise UsageError(f"{file} is not a .bib file. `verify-refs check` reports on any other.")
    if file.stat().st_size > limits.TEXT_BYTES:
        raise UsageError(f"{file} holds more than {limits.TEXT_BYTES // limits.MEGABYTE} MB. Split it.")
    settings, original = options.load_settings(kinds=("papers",), **flags), file.read_bytes()
    reports: list[Report] = []

    def check(data: bytes) -> "Report":
        with progress_on_stderr() as progress:
            reports.append(pipeline.run(pipeline.Job([Source(str(file), data, file.absolute())]), settings, progress))
        return reports[-1]

    try:
        fixed = fixing.fix(original, check, add_dois=add_dois)
    except UnreadableError as error:
        raise UsageError(f"{file}: {error}") from error
    emit(fixing.diff(str(file), original, fixed.data))
    if write and fixed.corrected:
        with locked(file):
            if file.read_bytes() != original:
                raise UsageError(f"{file} was changed while it was being checked, so nothing was written.")
            write_atomically(file, fixed.data)
    _sum_up(fixed, written=write)
    return (fixed.report if write else reports[0]).exit_status


def _sum_up(fixed: "Fixed", *, written: bool) -> None:
    from verify_refs.core.model import Severity
    from verify_refs.reports import wording

    lines = [f"{file.path}: {file.error}" for file in fixed.report.files if file.error]
    for reference in fixed.report.worst_first():
        left = [finding.message for finding in reference.findings if finding.severity is not Severity.NOTE]
        if why := " ".join([*left, *([reference.reason or ""] if reference.gaps else [])]).strip():
            lines.append(f"Left for you: {reference.label} ({wording.place(reference.locations[0])}). {why}")
    count = f"{len(fixed.corrected)} {'entry' if len(fixed.corrected) == 1 else 'entries'}"
    done = f"Changed {count}." if written else f"Would change {count}. Pass --write to apply this."
    for line in [*lines, done if fixed.corrected else "Nothing to change."]:
        click.echo(wording.one_line(line), err=True)
