"""Reading and writing one index: SQLite for keys, tantivy for titles and names."""

import sqlite3
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING

from verify_refs.index.dump import BATCH, Entry, Item, Miss, Removal
from verify_refs.index.interface import Index, Manifest
from verify_refs.index.tables import insert
from verify_refs.text.normalise import words

if TYPE_CHECKING:
    import tantivy

MANIFEST = "index.json"
DATABASE = "records.sqlite3"
# The texts to search by wait in a file of their own, so that they can be read while the keys are sorted.
TEXTS = "texts.sqlite3"
_TABLES = """
    PRAGMA page_size = 16384;
    PRAGMA waiting.page_size = 16384;
    CREATE TABLE IF NOT EXISTS waiting.texts (id INTEGER PRIMARY KEY, kind TEXT, words TEXT);
    CREATE TABLE IF NOT EXISTS records (id INTEGER PRIMARY KEY, kind TEXT, record BLOB);
    CREATE TABLE IF NOT EXISTS keys (kind TEXT, key TEXT, record INTEGER);
    CREATE TABLE IF NOT EXISTS misses (kind TEXT, key TEXT, date TEXT, PRIMARY KEY (kind, key));
    CREATE TABLE IF NOT EXISTS scopes (kind TEXT, name TEXT, PRIMARY KEY (kind, name));
    CREATE TABLE IF NOT EXISTS removals (kind TEXT, key TEXT);
"""
_QUERY_WORDS = 4


def connect(folder: Path | None) -> sqlite3.Connection:
    """A database to build an index in; in memory if `folder` is None."""
    database = sqlite3.connect(folder / DATABASE if folder else ":memory:", check_same_thread=False)
    database.execute("ATTACH ? AS waiting", (str(folder / TEXTS) if folder else ":memory:",))
    database.executescript(_TABLES)
    return database


def add(database: sqlite3.Connection, items: Iterable[Item]) -> None:
    entries = defaultdict(list)
    for item in items:
        if isinstance(item, Entry):
            entries[item.kind].append(item)
        elif isinstance(item, Miss):
            database.execute("INSERT OR REPLACE INTO misses VALUES (?, ?, ?)", (item.kind, item.key, item.date))
        elif isinstance(item, Removal):
            database.execute("INSERT INTO removals VALUES (?, ?)", (item.kind, item.key))
        else:
            database.execute("INSERT OR IGNORE INTO scopes VALUES (?, ?)", (item.kind, item.name))
    for kind, own in entries.items():
        _add_entries(database, kind, own)


def _add_entries(database: sqlite3.Connection, kind: str, entries: list[Entry]) -> None:
    last: int = database.execute("SELECT coalesce(max(id), 0) FROM records").fetchone()[0]
    keys: list[object] = []
    for number, entry in enumerate(entries, last + 1):
        for key in entry.keys:
            keys += key, number
    # The search index splits text at ASCII's marks by itself.
    texts = [entry.words if entry.words.isascii() else " ".join(words(entry.words)) for entry in entries]
    records = [bytearray(entry.record) for entry in entries]  # for `bytes`, sqlite3 would look for an adapter
    insert(database, "texts", "NULL, ?1, ?", texts, kind)
    insert(database, "records", "NULL, ?1, ?", records, kind)
    insert(database, "keys", "?1, ?, ?", keys, kind)


def drop_removed(database: sqlite3.Connection) -> None:
    if database.execute("SELECT 1 FROM removals").fetchone():
        with database:
            database.execute("DELETE FROM records WHERE id IN (SELECT record FROM keys WHERE (kind, key) IN removals)")
            database.execute("DELETE FROM texts WHERE id NOT IN (SELECT id FROM records)")
            database.execute("DELETE FROM removals")


def count(database: sqlite3.Connection) -> dict[str, int]:
    """The number of records of each kind."""
    return dict(database.execute("SELECT kind, count(*) FROM texts GROUP BY kind"))


def index_keys(database: sqlite3.Connection) -> None:
    """Sort the keys, which is quickest once all are in, and when the first column decides the order."""
    database.executescript("CREATE INDEX IF NOT EXISTS by_key ON keys (key, kind, record)")


def index_words(database: sqlite3.Connection, kind: str, folder: Path | None) -> "tantivy.Index":
    """Build the search index of one kind; in memory if `folder` is None."""
    import tantivy

    builder = tantivy.SchemaBuilder()
    builder.add_text_field("words", tokenizer_name="words", index_option="freq")
    builder.add_integer_field("id", fast=True)
    index = tantivy.Index(builder.build(), path=str(folder) if folder else None)
    index.register_tokenizer("words", tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple()).build())
    writer = index.writer(200_000_000 if folder else 15_000_000, 1)
    sql = "SELECT json_object('id', id, 'words', lower(words)) FROM texts WHERE kind = ? AND words != ''"
    documents = database.execute(sql, (kind,))
    # In bursts, or else tantivy's thread falls asleep after each document, and waking it costs more than the work.
    while some := documents.fetchmany(BATCH):
        for (document,) in some:
            writer.add_json(document)
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    return index


def _rarest(searcher: "tantivy.Searcher", wanted: Iterable[str]) -> list[str]:
    """The rarest words decide the ranking, and the common ones would cost nearly all of the time."""
    counts = {word: searcher.doc_freq("words", word) for word in wanted}
    return sorted(filter(counts.get, counts), key=counts.__getitem__)[:_QUERY_WORDS]


class DiskIndex(Index):
    def __init__(self, manifest: Manifest, database: sqlite3.Connection, folder: Path | None = None) -> None:
        self.manifest = manifest
        self._database = database
        self._folder = folder
        self._lock = threading.RLock()
        self._searches: dict[str, tuple[tantivy.Schema, tantivy.Searcher]] = {}

    def get(self, kind: str, key: str, limit: int = 5000) -> list[bytes]:
        sql = "SELECT r.record FROM keys k JOIN records r ON r.id = k.record WHERE k.kind = ? AND k.key = ? LIMIT ?"
        with self._lock:
            return list(map(itemgetter(0), self._database.execute(sql, (kind, key, limit))))

    def search(self, kind: str, text: str, limit: int = 20, *, every_word: bool = False) -> list[bytes]:
        return next(self._search(kind, [text], limit, every_word))

    def search_each(self, kind: str, texts: Iterable[str], limit: int) -> Iterator[list[bytes]]:
        return self._search(kind, texts, limit, every_word=True)

    def _search(self, kind: str, texts: Iterable[str], limit: int, every_word: bool) -> Iterator[list[bytes]]:
        import tantivy

        if not self.holds(kind):
            yield from ([] for _ in texts)
            return
        schema, searcher = self._search_index(kind)
        occur = tantivy.Occur.Must if every_word else tantivy.Occur.Should
        found = []
        for text in texts:
            chosen = dict.fromkeys(words(text)) if every_word else _rarest(searcher, words(text))
            terms = [(occur, tantivy.Query.term_query(schema, "words", word, index_option="freq")) for word in chosen]
            found.append(searcher.search(tantivy.Query.boolean_query(terms), limit, count=False).hits)
        # Opening the column of ids costs more than a search, so it is done once for all.
        numbers = iter(searcher.fast_field_values("id", [address for hits in found for _, address in hits]))
        sql = "SELECT record FROM records WHERE id = ?"
        for hits in found:
            with self._lock:
                records = [self._database.execute(sql, (next(numbers),)).fetchone()[0] for _ in hits]
            yield records

    def missed(self, kind: str, key: str) -> str | None:
        if not self._has_misses:
            return None
        with self._lock:
            row = self._database.execute("SELECT date FROM misses WHERE kind = ? AND key = ?", (kind, key)).fetchone()
        return row[0] if row else None

    def covers(self, kind: str, scope: str) -> bool:
        return (kind, scope) in self._scopes

    def scope_names(self) -> list[str]:
        return sorted(name for _, name in self._scopes)

    def size(self) -> int:
        if self._folder:
            return sum(part.stat().st_size for part in self._folder.rglob("*"))
        with self._lock:
            return len(self._database.serialize())

    @cached_property
    def _has_misses(self) -> bool:
        with self._lock:
            return bool(self._database.execute("SELECT 1 FROM misses LIMIT 1").fetchone())

    @cached_property
    def _scopes(self) -> frozenset[tuple[str, str]]:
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
