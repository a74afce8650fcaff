"""`audit`."""

import shutil
import sys
import time
from pathlib import Path
from typing import Any

import click

from verify_refs.cli import options

_BETWEEN = click.FloatRange(0, 1, min_open=True, max_open=True)
_FORMATS = ("text", "json", "html")


@click.command(short_help="Measure how often a model invents references.")
@click.argument("answers", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--text", default="answer", show_default=True, metavar="COLUMN", help="The column of the answers.")
@click.option("--by", multiple=True, metavar="COLUMN", help="A column to group by, such as model. Repeatable.")
@click.option("--prompt", metavar="COLUMN", help="A column that is equal for the samples of one prompt.")
@click.option("--confidence", metavar="COLUMN", help="A column of the model's own confidence, from 0 to 1.")
@click.option("--read-as", default="answer.md", show_default=True, metavar="NAME", help="The file that an answer is.")
@click.option("-t", type=click.FloatRange(0, 1, max_open=True), default=0.75, show_default=True, help="Of the score.")
@click.option("--rate", type=_BETWEEN, default=0.05, show_default=True, help="Of inventions, for the threshold.")
@click.option("--format", "format_name", type=click.Choice(_FORMATS), help="[default: text]")
@click.option("--output", "-o", "outputs", multiple=True, metavar="FILE", help="As for `check`. Repeatable.")
@options.only
@options.sources
def audit(
    answers: Path,
    text: str,
    by: tuple[str, ...],
    prompt: str | None,
    confidence: str | None,
    read_as: str,
    t: float,
    rate: float,
    format_name: str | None,
    **flags: Any,
) -> int:
    """Measure a model from ANSWERS, a JSON Lines or CSV file with one answer a row.

    Inventions are its subject, so they don't fail it. It exits 3 if an answer is unread or a reference unchecked.
    """
    from verify_refs.audit import measures, views
    from verify_refs.audit.answers import Columns, read_answers
    from verify_refs.audit.running import check_answers
    from verify_refs.cli import outputs
    from verify_refs.cli.progress import progress_on_stderr
    from verify_refs.core.model import timestamp

    destinations = outputs.plan(format_name, flags.pop("outputs"), inputs=[str(answers)])
    if any(destination.format not in _FORMATS for destination in destinations):
        raise click.UsageError(f"An audit is written as {', '.join(_FORMATS)}.")
    rows = read_answers(answers, Columns(text, by, prompt, confidence))
    with progress_on_stderr() as progress:
        checked = check_answers(rows, read_as, options.load_settings(**flags), progress)
    result = measures.measure(checked, by, t=t, rate=rate)
    for name, file in destinations:
        if name == "html":
            rendered = views.as_html(result, views.Origin(answers.name, timestamp(time.time())))
        elif name == "json":
            rendered = views.as_json(result)
        else:
            width = shutil.get_terminal_size().columns if sys.stdout.isatty() and not file else 200
            rendered = views.as_text(result, width)
        outputs.deliver(rendered, outputs.Destination(name, file))
    return 3 if result.unread or any(rates.unchecked for group in result.groups for rates in group.rates) else 0
