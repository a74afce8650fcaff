"""Answers kept between runs, one row a look-up. It holds JSON only, so a cache restored in CI can run nothing."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from verify_refs import __version__
from verify_refs.core.errors import UsageError
from verify_refs.core.model import timestamp

Value = TypeVar("Value")
DAY = 86400
FILE_NAME = "lookups.sqlite3"
_SETUP = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS answers (
        shelf TEXT, key TEXT, value BLOB, fetched REAL, expires REAL, UNIQUE (shelf, key)
    );
    CREATE INDEX IF NOT EXISTS answers_by_expiry ON answers (expires);
"""


class Kept(Struct, Generic[Value], frozen=True):
    value: Value
    fetched: float

    @property
    def checked_at(self) -> str:
        return timestamp(self.fetched)


class Cache:
    """Safe for several threads and several runs. With no folder it lasts one run, in a temporary file."""

    def __init__(self, folder: Path | None) -> None:
        self._lock = threading.Lock()
        try:
            if folder:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # what someone looks up is their own business
                (folder / FILE_NAME).touch(mode=0o600)
            self._database = _open(folder / FILE_NAME if folder else None)
        except (OSError, sqlite3.Error) as error:
            remedy = "Set VERIFY_REFS_CACHE_DIR to another folder, or pass --no-cache."
            raise UsageError(f"The cache in {folder} can't be used ({error}). {remedy}") from error

    def shelf(self, name: str, origin: str, shape: Any, lifetime: float | Callable[[Any], float]) -> "Shelf[Any]":
        """One sort of answer from one address. `lifetime`, in seconds, may depend on the value: a miss ages fast."""
        address = origin.rpartition("@")[2]  # without any user name and password
        lifetime_of = lifetime if callable(lifetime) else lambda _: lifetime
        return Shelf(self, f"{name} {address} {__version__}", msgspec.json.Decoder(shape), lifetime_of)

    def counts(self) -> dict[str, int]:
        """How many answers each shelf holds."""
        sql = "SELECT substr(shelf, 1, instr(shelf, ' ') - 1), count(*) FROM answers WHERE expires > ? GROUP BY 1"
        return dict(self.read(sql, (time.time(),)))

    def clear(self) -> None:
        try:
            with self._lock:
                self._database.executescript("DELETE FROM answers; VACUUM; PRAGMA wal_checkpoint(TRUNCATE);")
        except sqlite3.Error as error:
            raise UsageError(f"The cache could not be cleared ({error}). Delete {FILE_NAME} in its folder.") from error

    def close(self) -> None:
        self.write("DELETE FROM answers WHERE expires < ?", [(time.time(),)])
        with self._lock:
            self._database.close()

    def read(self, sql: str, values: Sequence[object]) -> list[Any]:
        with self._lock, suppress(sqlite3.Error):
            return self._database.execute(sql, values).fetchall()
        return []

    def write(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        # A full disk costs a later run some requests, and this one nothing.
        with self._lock, suppress(sqlite3.Error), self._database:
            self._database.executemany(sql, rows)


class Shelf(Generic[Value]):
    """Only answers go here, never a failure."""

    def __init__(
        self, cache: Cache, name: str, decoder: "msgspec.json.Decoder[Value]", lifetime: Callable[[Value], float]
    ) -> None:
        self._cache = cache
        self._name = name
        self._decoder = decoder
        self._lifetime = lifetime

    def get(self, key: str) -> Kept[Value] | None:
        sql = "SELECT value, fetched FROM answers WHERE shelf = ? AND key = ? AND expires > ?"
        for value, fetched in self._cache.read(sql, (self._name, key, time.time())):
            with suppress(msgspec.DecodeError):
                return Kept(self._decoder.decode(value), fetched)
        return None

    def get_many(self, keys: Iterable[str]) -> dict[str, Kept[Value]]:
        return {key: kept for key in keys if (kept := self.get(key))}

    def put(self, key: str, value: Value) -> Kept[Value]:
        return self.put_many({key: value})[key]

    def put_many(self, values: Mapping[str, Value]) -> dict[str, Kept[Value]]:
        now = time.time()
        rows = [
            (self._name, key, msgspec.json.encode(value), now, now + self._lifetime(value))
            for key, value in values.items()
        ]
        self._cache.write("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?)", rows)
        return {key: Kept(value, now) for key, value in values.items()}

    def get_or_fetch(self, key: str, fetch: Callable[[], Value]) -> Kept[Value]:
        return self.get(key) or self.put(key, fetch())


def _open(path: Path | None, attempts: int = 20) -> sqlite3.Connection:
    database = sqlite3.connect(path or "", timeout=10, check_same_thread=False)
    try:
        database.executescript(_SETUP)
    except sqlite3.DatabaseError as error:
        database.close()
        if path and error.sqlite_errorname in ("SQLITE_NOTADB", "SQLITE_CORRUPT"):
            path.unlink(missing_ok=True)
        elif error.sqlite_errorname.startswith("SQLITE_BUSY"):
            time.sleep(0.05)  # two runs that switch a new file to WAL at once don't wait for each other
        else:
            raise
        if not attempts:
            raise
        return _open(path, attempts - 1)
    return database
