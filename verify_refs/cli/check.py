"""`check` and `extract`."""

from pathlib import Path
from typing import Any

import click

from verify_refs.cli import options
from verify_refs.reports import FORMATS

_inputs_and_outputs = options.together(
    click.argument("paths", nargs=-1, type=click.Path(readable=False, allow_dash=True), metavar="PATH..."),
    click.option(
        "--format",
        "format_name",
        type=click.Choice(list(FORMATS)),
        help="Of standard output, or of the first --output.  [default: text]",
    ),
    click.option(
        "--output",
        "-o",
        "outputs",
        multiple=True,
        metavar="FILE",
        help="Write the report here, in the format that the suffix names, or FORMAT:FILE. Repeatable.",
    ),
    options.only,
    click.option("--changed-since", metavar="REF", help="Report only what was added since this git revision."),
    click.option(
        "--as-in-folder",
        is_flag=True,
        help="Pass over named files that are excluded or of no known sort, as in a folder. For hooks.",
    ),
    click.option("--verbose", "-v", is_flag=True, help="List the verified and skipped references too."),
)


@click.command(short_help="Look up every reference in files and folders.")
@_inputs_and_outputs
@click.option(
    "--package", "packages", multiple=True, metavar="ECOSYSTEM:NAME", help="Check a name before an install: pypi:httpx."
)
@click.option(
    "--annotate", type=click.Path(path_type=Path), metavar="OUT", help="Write a copy of the DOCX or PDF with comments."
)
@options.sources
@options.allowances
@click.option(
    "--text-budget",
    type=click.IntRange(min=0),
    metavar="N",
    help="CourtListener requests to spend on opinions' text, for quotations.  [default: a minute's worth]",
)
def check(**arguments: Any) -> int:
    """Look up every reference in files, folders, or standard input (-)."""
    from verify_refs.cli.checking import run_command

    return run_command(look_up=True, **arguments)


@click.command(short_help="List what would be looked up, and send nothing.")
@_inputs_and_outputs
@options.allowances
def extract(**arguments: Any) -> int:
    """List the references in files, folders, or standard input (-). Nothing is sent anywhere."""
    from verify_refs.cli.checking import run_command

    return run_command(look_up=False, **arguments)
