"""`accept`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from verify_refs.cli import options
from verify_refs.core.errors import UsageError

if TYPE_CHECKING:
    from verify_refs.core.model import Reference


@click.command(short_help="Record that you checked a reference by hand.")
@click.argument("document", type=click.Path(exists=True, dir_okay=False))
@click.argument("references", nargs=-1, required=True, metavar="REFERENCE...")
@click.option("--reason", help="What you checked it against, or why it may stay.")
@click.option("--by", help="Your name.  [default: your login name]")
@click.option("--revoke", is_flag=True, help="Take the sign-off back.")
@options.sources
def accept(
    document: str, references: tuple[str, ...], reason: str | None, by: str | None, revoke: bool, **flags: Any
) -> None:
    """Record, in a file beside DOCUMENT, that you checked a reference by hand.

    REFERENCE is any part of it that fits no other: a citation, a party, a BibTeX key. The sign-off covers the reference
    as it is cited now, with its present findings, and lapses when the citation changes.
    """
    import getpass

    from verify_refs import pipeline
    from verify_refs.cli.progress import progress_on_stderr
    from verify_refs.pipeline import signoffs
    from verify_refs.reports import wording

    if not (revoke or reason):
        raise UsageError('Say why, as in --reason "Read on Westlaw".')
    with progress_on_stderr() as progress:
        report = pipeline.run(pipeline.Job([document], look_up=not revoke), options.load_settings(**flags), progress)
    if report.interrupted:
        raise click.Abort
    chosen = [_the_one(report.references, words, document) for words in references]
    for reference in chosen if revoke else ():
        entries = (entry for location in reference.locations for entry in signoffs.beside(Path(location.path)))
        if all(entry.identity != reference.identity for entry in entries):
            raise UsageError(f"There is no sign-off to take back for {wording.cited_text(reference, 100)}.")
    for reference in chosen:
        # The reference may stand in a file that DOCUMENT includes.
        for store in {signoffs.store_for(Path(location.path)) for location in reference.locations}:
            if revoke:
                signoffs.revoke(store, [reference])
            else:
                signoffs.accept(store, [reference], by or getpass.getuser(), reason or "")
            click.echo(f"{'Revoked' if revoke else 'Accepted'} in {store}: {wording.cited_text(reference)}")
        for finding, _ in wording.by_message(() if revoke else reference.findings):
            click.echo(f"  despite: {wording.one_line(finding.message)}")


def _the_one(references: Sequence["Reference"], wanted: str, document: str) -> "Reference":
    from verify_refs.reports import wording
    from verify_refs.text.normalise import words

    def spaced(text: str | None) -> str:
        return f" {' '.join(words(text or ''))} "

    exact = [
        each for each in references if spaced(wanted) in map(spaced, (each.label, each.text, each.cited.get("name")))
    ]
    found = exact or [each for each in references if spaced(wanted) in spaced(f"{each.text} {each.identity}")]
    if not (found and words(wanted)):
        raise UsageError(f'No reference in {document} holds "{wanted}". `verify-refs extract` lists them.')
    if len({each.identity for each in found}) > 1:
        listed = "; ".join(wording.cited_text(each, 70) for each in found[:3])
        raise UsageError(f'"{wanted}" fits {len(found)} references ({listed}). Give more of it.')
    return found[0]
