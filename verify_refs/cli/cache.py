"""`cache`."""

import click


@click.command(short_help="Show or clear the cache.")
@click.argument("action", type=click.Choice(["show", "clear"]), default="show")
def cache(action: str) -> None:
    """Show where the cache of look-ups is and what it holds, or clear it."""
    import shutil
    from contextlib import closing

    from verify_refs.core.errors import UsageError
    from verify_refs.core.settings import cache_dir
    from verify_refs.lookup.cache import FILE_NAME, Cache, delete
    from verify_refs.pipeline import journal
    from verify_refs.reports.wording import plural

    folder = cache_dir()
    with closing(Cache(folder)) as opened:
        counts = opened.counts()
    total = plural(sum(counts.values()), "look-up")
    if action == "clear":
        delete(folder)
        shutil.rmtree(folder / journal.FOLDER, ignore_errors=True)
        click.echo(f"Cleared {total} from {folder}.")
        return
    if opened.problem:
        raise UsageError(opened.problem)
    click.echo(f"{folder}: {total}, {(folder / FILE_NAME).stat().st_size / 1e6:,.1f} MB")
    for question, count in counts.items():
        click.echo(f"{count:>9,}  {question}")
