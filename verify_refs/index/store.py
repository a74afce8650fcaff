"""Reading and writing one index: SQLite for keys, tantivy for titles and names."""

import datetime
import sqlite3
import threading
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import msgspec
from msgspec import Struct

from verify_refs.index.dump import DumpError, Entry, Item, Miss, Removal
from verify_refs.text.normalise import words

if TYPE_CHECKING:
    import tantivy

VERSION = 1
MANIFEST = "index.json"
DATABASE = "records.sqlite3"
_TABLES = """
    CREATE TABLE IF NOT EXISTS records (id INTEGER PRIMARY KEY, kind TEXT, words TEXT, record BLOB);
    CREATE TABLE IF NOT EXISTS keys (kind TEXT, key TEXT, record INTEGER);
    CREATE TABLE IF NOT EXISTS misses (kind TEXT, key TEXT, date TEXT, PRIMARY KEY (kind, key));
    CREATE TABLE IF NOT EXISTS scopes (kind TEXT, name TEXT, PRIMARY KEY (kind, name));
    CREATE TABLE IF NOT EXISTS removals (kind TEXT, key TEXT);
"""
_QUERY_WORDS = 4


class Manifest(Struct, frozen=True):
    """What an index says of itself."""

    format: Literal["verify-refs-index"]
    version: int
    source: str
    date: str  # of the dump, as YYYY-MM-DD: the index knows of nothing newer
    description: str = ""
    records: dict[str, int] = {}
    generation: str = ""  # the folder, beside the manifest, that holds the data


def read_manifest(path: Path, data: bytes) -> Manifest:
    try:
        manifest = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=Manifest)
        datetime.date.fromisoformat(manifest.date)
    except ValueError as error:
        raise DumpError(path, 1, f"not a verify-refs index in UTF-8 ({error}).") from error
    if manifest.version > VERSION:
        raise DumpError(path, None, f"this index has format {manifest.version}. Upgrade verify-refs to read it.")
    return manifest


def connect(path: Path | None) -> sqlite3.Connection:
    """A database to build an index in; in memory if `path` is None."""
    database = sqlite3.connect(path or ":memory:", check_same_thread=False)
    database.executescript(_TABLES)
    return database


def add(database: sqlite3.Connection, items: Iterable[Item]) -> None:
    last: int = database.execute("SELECT coalesce(max(id), 0) FROM records").fetchone()[0]
    records, keys = [], []
    for item in items:
        if isinstance(item, Entry):
            last += 1
            records.append((last, item.kind, item.words, item.record))
            keys += [(item.kind, key, last) for key in item.keys]
        elif isinstance(item, Miss):
            database.execute("INSERT OR REPLACE INTO misses VALUES (?, ?, ?)", (item.kind, item.key, item.date))
        elif isinstance(item, Removal):
            database.execute("INSERT INTO removals VALUES (?, ?)", (item.kind, item.key))
        else:
            database.execute("INSERT OR IGNORE INTO scopes VALUES (?, ?)", (item.kind, item.name))
    database.executemany("INSERT INTO records VALUES (?, ?, ?, ?)", records)
    database.executemany("INSERT INTO keys VALUES (?, ?, ?)", keys)


def index_keys(database: sqlite3.Connection) -> dict[str, int]:
    """Sort the keys, which is quicker once all are in, drop the deleted records, and count the rest."""
    database.executescript("""
        CREATE INDEX IF NOT EXISTS by_key ON keys (kind, key, record);
        DELETE FROM records WHERE id IN (SELECT record FROM removals JOIN keys USING (kind, key));
        DELETE FROM removals;
    """)
    return dict(database.execute("SELECT kind, count(*) FROM records GROUP BY kind"))


def index_words(database: sqlite3.Connection, kind: str, folder: Path | None) -> "tantivy.Index":
    """Build the search index of one kind; in memory if `folder` is None."""
    import tantivy

    builder = tantivy.SchemaBuilder()
    builder.add_text_field("words", tokenizer_name="whitespace", index_option="freq")
    builder.add_integer_field("id", fast=True)
    index = tantivy.Index(builder.build(), path=str(folder) if folder else None)
    writer = index.writer(200_000_000 if folder else 15_000_000, 1)
    for number, text in database.execute("SELECT id, words FROM records WHERE kind = ? AND words != ''", (kind,)):
        document = tantivy.Document()
        document.add_text("words", " ".join(words(text)))
        document.add_integer("id", number)
        writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    return index


class Index:
    """An open index. Any thread may ask it."""

    def __init__(self, manifest: Manifest, database: sqlite3.Connection, folder: Path | None = None) -> None:
        self.manifest = manifest
        self._database = database
        self._folder = folder
        self._lock = threading.RLock()
        self._searches: dict[str, tuple[tantivy.Schema, tantivy.Searcher]] = {}

    def holds(self, kind: str) -> bool:
        """Whether there is any record of this kind."""
        return bool(self.manifest.records.get(kind))

    def get(self, kind: str, key: str, limit: int = 5000) -> list[bytes]:
        """The records filed under a key."""
        sql = "SELECT r.record FROM keys k JOIN records r ON r.id = k.record WHERE k.kind = ? AND k.key = ? LIMIT ?"
        with self._lock:
            return [record for (record,) in self._database.execute(sql, (kind, key, limit))]

    def search(self, kind: str, text: str, limit: int = 20, *, every_word: bool = False) -> list[bytes]:
        """The records whose words are most like these, best first. A few may be wrong, unless `every_word`."""
        import tantivy

        if not self.holds(kind):
            return []
        schema, searcher = self._search_index(kind)
        counts = {word: searcher.doc_freq("words", word) for word in words(text)}
        # The rarest words decide the ranking, and the common ones would cost nearly all of the time.
        chosen = (
            list(counts) if every_word else sorted(filter(counts.get, counts), key=counts.__getitem__)[:_QUERY_WORDS]
        )
        occur = tantivy.Occur.Must if every_word else tantivy.Occur.Should
        terms = [(occur, tantivy.Query.term_query(schema, "words", word, index_option="freq")) for word in chosen]
        hits = searcher.search(tantivy.Query.boolean_query(terms), limit, count=False).hits
        numbers = searcher.fast_field_values("id", [address for _, address in hits])
        with self._lock:
            return [
                self._database.execute("SELECT record FROM records WHERE id = ?", (n,)).fetchone()[0] for n in numbers
            ]

    def missed(self, kind: str, key: str) -> str | None:
        """The date on which this key was looked for and not found, if the index records that."""
        with self._lock:
            row = self._database.execute("SELECT date FROM misses WHERE kind = ? AND key = ?", (kind, key)).fetchone()
        return row[0] if row else None

    def covers(self, kind: str, scope: str) -> bool:
        return (kind, scope) in self.scopes

    @cached_property
    def scopes(self) -> frozenset[tuple[str, str]]:
        with self._lock:
            return frozenset(self._database.execute("SELECT kind, name FROM scopes"))

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def _search_index(self, kind: str) -> "tuple[tantivy.Schema, tantivy.Searcher]":
        import tantivy

        with self._lock:
            if kind not in self._searches:
                folder = self._folder
                index = tantivy.Index.open(str(folder / kind)) if folder else index_words(self._database, kind, None)
                self._searches[kind] = index.schema, index.searcher()
            return self._searches[kind]
