"""Opening what `--index` names: a built index, its URL, or a JSON Lines file that is small enough to load."""

import sqlite3
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from verify_refs.core import limits
from verify_refs.core.errors import UsageError
from verify_refs.index import jsonl
from verify_refs.index.disk import store
from verify_refs.index.dump import DumpFiles
from verify_refs.index.interface import Index, read_manifest


def open_index(path: Path | str, makers: jsonl.EntryMakers) -> Index:
    """A string is the URL of an index in OpenSearch."""
    if isinstance(path, str):
        from verify_refs.index.cluster.reading import ClusterIndex

        return ClusterIndex(path)
    if not path.exists():
        raise UsageError(f"No such index: {path}")
    return _built(path) if path.is_dir() else _loaded(path, makers)


def _built(path: Path) -> Index:
    try:
        manifest = read_manifest(path, (path / store.MANIFEST).read_bytes())
        folder = path.resolve() / manifest.generation
        address = f"{(folder / store.DATABASE).as_uri()}?immutable=1"
        database = sqlite3.connect(address, uri=True, check_same_thread=False)
        database.execute("SELECT 1 FROM keys INDEXED BY by_key LIMIT 1")
    except (OSError, sqlite3.Error) as error:
        raise UsageError(f"{path} is not a finished index. `verify-refs index build` makes one.") from error
    return store.DiskIndex(manifest, database, folder)


def _loaded(path: Path, makers: jsonl.EntryMakers) -> Index:
    manifest = jsonl.header_of(path)
    with DumpFiles([path], path.parent, lambda _: None).open(path) as stream:
        data = stream.read(limits.TEXT_BYTES + 1)
    if len(data) > limits.TEXT_BYTES:
        raise UsageError(f"{path} is too large to load for each run. Use `verify-refs index build jsonl` on it first.")
    database = store.connect(None)
    store.add(database, jsonl.items_of(partial(jsonl.read_line, makers), path, 1, data))
    store.index_keys(database)
    return store.DiskIndex(replace(manifest, records=store.count(database)), database)
