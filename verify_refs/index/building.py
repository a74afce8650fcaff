"""Building an index. The work goes on in a draft beside the old data, which one atomic write then replaces."""

import hashlib
import re
import secrets
import shutil
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path

import msgspec

from verify_refs import __version__
from verify_refs.core.errors import UsageError
from verify_refs.core.progress import Progress
from verify_refs.core.storage import locked, write_atomically
from verify_refs.index import store
from verify_refs.index.dump import Dump, DumpError, DumpFiles, Item
from verify_refs.index.lines import LineReader
from verify_refs.index.store import Manifest

_OURS = re.compile(r"(data|draft)-[0-9a-f]{16}")
_BATCH = 5_000


def build(
    dump: Dump, paths: Sequence[Path], target: Path, manifest: Manifest, *, complete: bool, progress: Progress
) -> Manifest:
    """Run again with the same files after an interruption, it goes on after the last one that it finished."""
    with locked(target, seconds=0):
        draft = _draft_for(target, dump, paths, complete=complete)
        try:
            with closing(store.connect(draft / store.DATABASE)) as database:
                _load(database, dump, paths, draft, progress)
                with database:
                    store.add(database, dump.scopes_if_complete if complete else ())
                records = _index(database, draft, progress)
        except sqlite3.Error as error:
            raise UsageError(
                f"The index could not be written in {target}: {error}. The old one is unchanged."
            ) from error
        if not records:
            shutil.rmtree(draft)
            raise DumpError(paths[0], None, f"no record of the source {dump.name} was found in it.")
        manifest = msgspec.structs.replace(manifest, records=records, generation=f"data-{secrets.token_hex(8)}")
        draft.rename(target / manifest.generation)
        write_atomically(target / store.MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
        _remove_others(target, "data-", keep=manifest.generation)
    return manifest


def _draft_for(target: Path, dump: Dump, paths: Sequence[Path], *, complete: bool) -> Path:
    is_index = (target / store.MANIFEST).is_file()
    if target.is_file() or (not is_index and any(not _OURS.fullmatch(each.name) for each in target.glob("[!.]*"))):
        raise UsageError(f"{target} holds something other than an index. Name a new folder.")
    if is_index:
        store.read_manifest(target / store.MANIFEST, (target / store.MANIFEST).read_bytes())
    # Sizes and times are left to each step, so that mending one file keeps the work on those before it.
    recipe = repr([__version__, dump.name, complete, [path.resolve() for path in paths]])
    draft = target / f"draft-{hashlib.sha256(recipe.encode()).hexdigest()[:16]}"
    draft.mkdir(parents=True, exist_ok=True)
    _remove_others(target, "draft-", keep=draft.name)
    return draft


def _remove_others(target: Path, prefix: str, keep: str) -> None:
    for folder in target.glob(prefix + "*"):
        if folder.name != keep and _OURS.fullmatch(folder.name):
            shutil.rmtree(folder, ignore_errors=True)  # on Windows a run may still have it open


def _load(database: sqlite3.Connection, dump: Dump, paths: Sequence[Path], draft: Path, progress: Progress) -> None:
    groups = [tuple(paths)] if dump.joins_files else [(path,) for path in paths]
    steps = {
        repr([(path.resolve(), path.stat().st_size, path.stat().st_mtime_ns) for path in group]): group
        for group in groups
    }
    database.execute("CREATE TABLE IF NOT EXISTS steps (files TEXT)")
    finished = {files for (files,) in database.execute("SELECT files FROM steps")}
    if not (finished and finished <= steps.keys()):  # a file has changed since it was read
        database.executescript(
            "".join(f"DELETE FROM {table};" for table in ("steps", "records", "keys", "misses", "scopes", "removals"))
        )
        finished = set()
    pending = {name: group for name, group in steps.items() if name not in finished}
    size = sum(path.stat().st_size for group in pending.values() for path in group)
    progress.expect("Reading the dump", size)
    with closing(LineReader(size)) as lines:
        for name, group in pending.items():
            files = DumpFiles(
                group, _emptied(draft / "scratch"), lambda count: progress.advance("Reading the dump", count)
            )
            with database:
                for items in _batches(dump, files, lines):
                    store.add(database, items)
                database.execute("INSERT INTO steps VALUES (?)", (name,))
    shutil.rmtree(draft / "scratch", ignore_errors=True)


def _batches(dump: Dump, files: DumpFiles, lines: LineReader) -> Iterator[Iterable[Item]]:
    name = files.paths[0].name
    read = next((reader for start, reader in dump.other_files.items() if name.startswith(start)), dump.read)
    if not read:
        assert dump.read_line, "a dump needs a reader"
        yield from lines.read(dump.read_line, files)
        return
    items = iter(read(files))
    while batch := list(islice(items, _BATCH)):
        yield batch


def _index(database: sqlite3.Connection, draft: Path, progress: Progress) -> dict[str, int]:
    progress.expect("Indexing", 2)
    records = store.index_keys(database)
    progress.advance("Indexing")
    for kind in records:
        try:
            store.index_words(database, kind, _emptied(draft / kind))
        except ValueError as error:  # how tantivy reports a full disk
            raise sqlite3.OperationalError(str(error)) from error
    progress.advance("Indexing")
    with database:
        database.execute("DELETE FROM steps")  # an index may be shared, and these are the builder's own paths
    return records


def _emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder
