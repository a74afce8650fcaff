"""Building an index. The work goes on in a draft beside the old data, which one atomic write then replaces."""

import hashlib
import re
import secrets
import shutil
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import msgspec

from verify_refs import __version__
from verify_refs.core.errors import UsageError
from verify_refs.core.garbage import few_collections
from verify_refs.core.progress import Progress
from verify_refs.core.storage import locked, write_atomically
from verify_refs.index.disk import store
from verify_refs.index.dump import Dump, DumpError
from verify_refs.index.interface import Manifest, read_manifest
from verify_refs.index.loading import read_steps, steps_of

_OURS = re.compile(r"(data|draft)-[0-9a-f]{16}")
_FILLED = ("steps", "records", "texts", "keys", "misses", "scopes", "removals")


def build(
    dump: Dump, paths: Sequence[Path], target: Path, manifest: Manifest, *, complete: bool, progress: Progress
) -> Manifest:
    """Run again with the same files after an interruption, it goes on after the last one that it finished."""
    with locked(target, seconds=0):
        draft = _draft_for(target, dump, paths, complete=complete)
        try:
            with closing(store.connect(draft)) as database:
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
        (draft / store.TEXTS).unlink()
        draft.rename(target / manifest.generation)
        write_atomically(target / store.MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
        _remove_others(target, "data-", keep=manifest.generation)
    return manifest


def _draft_for(target: Path, dump: Dump, paths: Sequence[Path], *, complete: bool) -> Path:
    is_index = (target / store.MANIFEST).is_file()
    if target.is_file() or (not is_index and any(not _OURS.fullmatch(each.name) for each in target.glob("[!.]*"))):
        raise UsageError(f"{target} holds something other than an index. Name a new folder.")
    if is_index:
        read_manifest(target / store.MANIFEST, (target / store.MANIFEST).read_bytes())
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


@few_collections()
def _load(database: sqlite3.Connection, dump: Dump, paths: Sequence[Path], draft: Path, progress: Progress) -> None:
    steps = steps_of(dump, paths)
    database.execute("CREATE TABLE IF NOT EXISTS steps (files TEXT)")
    finished = {files for (files,) in database.execute("SELECT files FROM steps")}
    if not (finished and finished <= steps.keys()):  # a file has changed since it was read
        database.executescript("".join(f"DELETE FROM {table};" for table in _FILLED))
        finished = set()
    pending = {name: group for name, group in steps.items() if name not in finished}
    for name, batches in read_steps(dump, pending, _emptied(draft / "scratch"), progress):
        with database:
            for items in batches:
                store.add(database, items)
            database.execute("INSERT INTO steps VALUES (?)", (name,))
    shutil.rmtree(draft / "scratch", ignore_errors=True)


def _index(database: sqlite3.Connection, draft: Path, progress: Progress) -> dict[str, int]:
    progress.expect("Indexing", 2)
    store.drop_removed(database)
    with ThreadPoolExecutor(1) as thread, closing(sqlite3.connect(draft / store.TEXTS)) as texts:
        sorting = thread.submit(store.index_keys, database)
        records = store.count(texts)
        for kind in records:
            try:
                store.index_words(texts, kind, _emptied(draft / kind))
            except ValueError as error:  # how tantivy reports a full disk
                raise sqlite3.OperationalError(str(error)) from error
        progress.advance("Indexing")
        sorting.result()
    progress.advance("Indexing")
    with database:
        database.execute("DELETE FROM steps")  # an index may be shared, and these are the builder's own paths
    return records


def _emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder
