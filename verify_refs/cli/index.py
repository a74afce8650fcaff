"""`index build` and `index info`."""

import datetime
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from verify_refs.cli.options import index_address
from verify_refs.core.errors import UsageError

if TYPE_CHECKING:
    from verify_refs.index import Dump
    from verify_refs.index.interface import Manifest

_SCOPES_SHOWN = 8


def _part(given: str) -> tuple[int, int]:
    numbers = re.fullmatch(r"([1-9]\d{0,2})/(\d{1,3})", given)
    if not numbers or int(numbers[1]) > int(numbers[2]):
        raise ValueError("write it as 2/5, with fewer than 1,000 parts in all.")
    return int(numbers[1]), int(numbers[2])


@click.group(short_help="Build and inspect offline indexes.")
def index() -> None:
    """Build an offline index from a public dump, for `check --index`."""


class _WithSources(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from verify_refs import catalogue

        with formatter.section("Sources"):
            formatter.write_dl([(dump.name, dump.description) for dump in catalogue.dumps().values()])


@index.command(cls=_WithSources)
@click.argument("source")
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path), metavar="FILE...")
@click.option(
    "--output",
    "-o",
    type=index_address,
    metavar="PATH",
    help="The index's folder, or its URL in OpenSearch.  [default: SOURCE.index]",
)
@click.option(
    "--part", type=_part, metavar="K/N", help="These files are part K of the N that machines load into a URL."
)
@click.option("--date", type=click.DateTime(["%Y-%m-%d"]), help="When the dump was made, if its name doesn't say.")
@click.option("--complete", is_flag=True, help="The files are the whole dump, so what they lack is absent.")
def build(
    source: str,
    files: tuple[Path, ...],
    output: Path | str | None,
    part: tuple[int, int] | None,
    date: datetime.datetime | None,
    complete: bool,
) -> None:
    """Build an index of SOURCE from its files, or folders of them, compressed or not."""
    from verify_refs import catalogue
    from verify_refs.cli.progress import progress_on_stderr

    if not (dump := catalogue.dumps().get(source)):
        raise UsageError(f"No such source: {source}. Choose from {', '.join(catalogue.dumps())}.")
    paths = list(dict.fromkeys(path for given in files for path in (_files_in(given) if given.is_dir() else [given])))
    if not paths:
        raise UsageError(f"{files[0]} holds no file.")
    target = output or Path(f"{source}.index")
    if part and not (date and isinstance(target, str)):
        raise UsageError("--part needs a URL for -o, and the same --date on every machine.")
    manifest = _manifest(dump, paths, date.date().isoformat() if date else None, complete=complete)
    with progress_on_stderr() as progress:
        if isinstance(target, Path):
            from verify_refs.index.disk.building import build as build_on_disk

            build_on_disk(dump, paths, target, manifest, complete=complete, progress=progress)
            missing = []
        else:
            from verify_refs.index.cluster import building

            share = building.Part(*part or ())
            missing = building.build(dump, paths, target, manifest, share, complete=complete, progress=progress)
    if missing:
        click.echo(f"Loaded. Readers get the new index when these parts are in too: {', '.join(map(str, missing))}.")
    else:
        _describe(target)


@index.command()
@click.argument("path", type=index_address)
def info(path: Path | str) -> None:
    """Show an index's source, date, size and coverage."""
    _describe(path)


def _files_in(folder: Path) -> list[Path]:
    """A snapshot's folder also holds its list of parts, which is no part."""
    found = (
        path for path in folder.rglob("[!.]*") if path.is_file() and path.name not in ("manifest", "manifest.json")
    )
    return sorted(found)


def _manifest(dump: "Dump", paths: list[Path], date: str | None, *, complete: bool) -> "Manifest":
    from verify_refs.index import jsonl
    from verify_refs.index.interface import VERSION, Manifest

    if dump.name == jsonl.NAME:
        oldest = min(map(jsonl.header_of, paths), key=lambda header: header.date)
        return Manifest(oldest.format, VERSION, oldest.source, date or oldest.date, oldest.description)
    named = [found for path in paths for found in _dates_in(str(path))]
    if complete and not (date or named):  # a file's own time is that of the download, which may be months later
        raise UsageError("--complete needs --date: a work newer than the dump must not be taken for an invented one.")
    saved = datetime.date.fromtimestamp(min(path.stat().st_mtime for path in paths)).isoformat()
    return Manifest("verify-refs-index", VERSION, dump.name, date or max(named, default=saved), dump.description)


def _dates_in(name: str) -> Iterator[str]:
    for found in re.findall(r"20\d\d-\d\d-\d\d", name):
        with suppress(ValueError):
            yield datetime.date.fromisoformat(found).isoformat()


def _describe(path: Path | str) -> None:
    from verify_refs import catalogue
    from verify_refs.index.opening import open_index
    from verify_refs.reports.wording import one_line, plural
    from verify_refs.text.normalise import without_credentials
    from verify_refs.text.phrases import listed

    with closing(open_index(path, catalogue.entry_makers())) as opened:
        manifest, scopes, size = opened.manifest, opened.scope_names(), opened.size()
    shown = without_credentials(path) if isinstance(path, str) else path
    covered = listed(scopes, most=_SCOPES_SHOWN)
    rows = {
        "Index": f"{shown} (format {manifest.version}, {size / 1e6:,.1f} MB)",
        "Source": f"{manifest.source}. {manifest.description}",
        "Date": manifest.date,
        "Records": ", ".join(plural(count, kind) for kind, count in manifest.records.items()) or "none",
        "Whole for": covered or "nothing, so what it lacks is unchecked",
    }
    for label, value in rows.items():
        click.echo(f"{label + ':':11}{one_line(value)}")
