"""Answers kept between runs, one row a look-up. It holds JSON only, so a cache restored in CI can run nothing."""

import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

FILE_NAME = "lookups.sqlite3"
_SETUP = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS answers (
        question TEXT, key TEXT, value BLOB, fetched REAL, expires REAL, UNIQUE (question, key)
    );
    CREATE INDEX IF NOT EXISTS answers_by_expiry ON answers (expires);
"""
_OPENING_ATTEMPTS = 20


class Row(NamedTuple):
    key: str
    value: bytes
    fetched: float
    expires: float


class Cache:
    """Safe for several threads and several runs. With no folder it lasts one run, in a temporary file.

    It never raises. A full disk or a damaged file costs some requests, and changes no verdict.
    """

    def __init__(self, folder: Path | None) -> None:
        self.problem: str | None = None  # why the folder can't be used
        self._folder = folder
        self._lock = threading.Lock()
        self._database = self._open()

    def get(self, question: str, keys: Sequence[str]) -> list[Row]:
        sql = """SELECT key, value, fetched, expires FROM answers
            WHERE question = ? AND expires > ? AND key IN (SELECT value FROM json_each(?))"""
        rows = self._run(lambda database: database.execute(sql, (question, time.time(), json.dumps(keys))))
        return list(map(Row._make, rows))

    def put(self, question: str, rows: Iterable[Row]) -> None:
        sql = "INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?)"
        self._run(lambda database: database.executemany(sql, [(question, *row) for row in rows]))

    def counts(self) -> dict[str, int]:
        """How many answers there are to each sort of question."""
        sql = "SELECT substr(question, 1, instr(question, ' ') - 1), count(*) FROM answers WHERE expires > ? GROUP BY 1"
        return dict(self._run(lambda database: database.execute(sql, (time.time(),))))

    def close(self) -> None:
        self._run(lambda database: database.execute("DELETE FROM answers WHERE expires < ?", (time.time(),)))
        with self._lock:
            self._database.close()

    def _run(self, statement: Callable[[sqlite3.Connection], sqlite3.Cursor]) -> list[Any]:
        with self._lock:
            try:
                with self._database:
                    return statement(self._database).fetchall()
            except (sqlite3.Error, UnicodeError) as error:
                if self._folder and _is_damage(error):
                    self._database.close()
                    with suppress(OSError):
                        delete(self._folder)
                    self._database = self._open()
                return []

    def _open(self) -> sqlite3.Connection:
        try:
            return _open_in(self._folder) if self._folder else _connect("")
        except (OSError, sqlite3.Error) as error:
            remedy = "Set VERIFY_REFS_CACHE_DIR to another folder."
            self.problem = f"The cache in {self._folder} can't be used ({error}). {remedy}"
            return _connect(":memory:")


def delete(folder: Path) -> None:
    """Remove the cache's files, which needs neither a sound database nor room on the disk."""
    for suffix in ("", "-wal", "-shm"):
        (folder / (FILE_NAME + suffix)).unlink(missing_ok=True)


def _open_in(folder: Path) -> sqlite3.Connection:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # what someone looks up is their own business
    attempts = 0
    while True:
        (folder / FILE_NAME).touch(mode=0o600)
        try:
            return _connect(folder / FILE_NAME)
        except sqlite3.DatabaseError as error:
            attempts += 1
            is_busy = error.sqlite_errorname.startswith("SQLITE_BUSY")
            if attempts == _OPENING_ATTEMPTS or not (is_busy or _is_damage(error)):
                raise
            if is_busy:
                time.sleep(0.05)  # two runs that switch a new file to WAL at once don't wait for each other
            else:
                delete(folder)


def _connect(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=10, check_same_thread=False)
    try:
        database.executescript(_SETUP)
    except sqlite3.Error:
        database.close()
        raise
    return database


def _is_damage(error: Exception) -> bool:
    """SQLITE_ERROR is a table of another shape, such as an earlier release wrote."""
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR"))
