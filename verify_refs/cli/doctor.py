"""`doctor`."""

import sys
from typing import Any

import click

from verify_refs.cli import options


@click.command(short_help="See which services answer and which keys work.")
@options.only
@options.sources
def doctor(**flags: Any) -> int:
    """Try each service and key, and say what to do about each gap. Exits 3 if there is one."""
    from verify_refs import __version__, catalogue
    from verify_refs.cli.progress import progress_on_stderr
    from verify_refs.core.settings import user_file
    from verify_refs.net import side_by_side
    from verify_refs.pipeline.judging import open_sources
    from verify_refs.reports.text import Page
    from verify_refs.reports.wording import one_line, plural

    settings = options.load_settings(**flags)
    kinds = catalogue.chosen(settings.kinds)
    with progress_on_stderr() as progress, open_sources(settings, progress) as lookup:
        healths = side_by_side(lambda kind: list(kind.health(lookup)), kinds)
        cached = lookup.cache.problem or plural(sum(lookup.cache.counts().values()), "look-up")
    page = Page(sys.stdout)
    for kind, lines in zip(kinds, healths, strict=True):
        page.add(kind.option.capitalize(), style="bold")
        for health in lines:
            lead, style = ("ok   ", "green") if health.ok else ("gap  ", "bold yellow")
            page.add(one_line(f"{health.service}: {health.status}"), 2, lead=lead, lead_style=style)
            if health.advice:
                page.add(one_line(health.advice), 7, "dim")
        page.gap()
    keys = ", ".join(
        f"{service} {'set' if service in settings.keys else 'not set'}" for service in catalogue.service_keys()
    )
    page.add(f"verify-refs {__version__}", style="bold")
    page.add(keys, 2, lead="Keys: ")
    page.add(f"{user_file()}{'' if user_file().exists() else ' (not there yet)'}", 2, lead="Settings: ")
    page.add(f"{settings.cache_dir} ({cached})" if settings.cache_dir else "off", 2, lead="Cache: ")
    click.echo(str(page), nl=False, color=True)
    return 0 if all(health.ok for lines in healths for health in lines) else 3
