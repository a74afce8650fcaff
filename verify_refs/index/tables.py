"""Reading rows from CSV, and writing rows to SQLite."""

import csv
import io
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from verify_refs.index.dump import DumpError, DumpFiles

_VALUES_A_STATEMENT = 990  # SQLite before 3.32 takes 999 at most


def insert(
    database: sqlite3.Connection,
    table: str,
    row: str,
    values: Iterable[object],
    *shared: object,
    at_once: int = _VALUES_A_STATEMENT,
) -> None:
    """Insert many rows with each statement, which is quicker than `executemany`.

    In a `row` such as "?1, ?, ?", the numbered places take the `shared` values, and the others the next of `values`.
    """
    values, width = iter(values), row.split(", ").count("?")
    while some := list(islice(values, at_once // width * width)):
        rows = ",".join([f"({row})"] * (len(some) // width))
        # OR FAIL spares SQLite a journal for undoing the statement. A failure ends the whole transaction anyway.
        database.execute(f"INSERT OR FAIL INTO {table} VALUES {rows}", [*shared, *some] if shared else some)


def csv_rows(files: DumpFiles, path: Path, required_columns: Collection[str]) -> Iterator[dict[str, str]]:
    """Yield each row by its header's names."""
    rows = _header_and_rows(files, path, required_columns)
    header = next(rows)
    return (dict(zip(header, row, strict=True)) for row in rows)


def csv_columns(files: DumpFiles, path: Path, columns: Sequence[str], **dialect: Any) -> Iterator[Sequence[str]]:
    """Yield each row's values in two or more columns."""
    rows = _header_and_rows(files, path, columns, **dialect)
    return map(itemgetter(*map(next(rows).index, columns)), rows)


def _header_and_rows(
    files: DumpFiles, path: Path, required_columns: Collection[str], **dialect: Any
) -> Iterator[list[str]]:
    csv.field_size_limit(2**31 - 1)
    with files.open(path) as stream:
        reader = csv.reader(io.TextIOWrapper(stream, encoding="utf-8-sig", newline=""), strict=True, **dialect)
        try:
            header = next(reader, [])
            if missing := [column for column in required_columns if column not in header]:
                raise DumpError(path, 1, f"this is not the expected file: it has no column {missing[0]!r}.")
            yield header
            for row in reader:
                if len(row) == len(header):
                    yield row
                elif any(row):
                    raise DumpError(path, reader.line_num, f"{len(row)} values, where the header has {len(header)}.")
        except (csv.Error, UnicodeDecodeError) as error:
            raise DumpError(path, reader.line_num, f"not readable as CSV in UTF-8 ({error}).") from error
