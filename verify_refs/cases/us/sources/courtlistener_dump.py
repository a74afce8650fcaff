"""CourtListener's bulk CSV files. A case is spread over three tables, too large to join in memory."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path

from verify_refs.cases.record import LONGEST_CAPTION, CaseRecord
from verify_refs.cases.us import courts, links
from verify_refs.cases.us.sources import offline_index
from verify_refs.index import Dump, DumpError, DumpFiles, Item
from verify_refs.index.dump import BATCH, Job
from verify_refs.index.tables import csv_columns, insert
from verify_refs.net import side_by_side

_COLUMNS = {
    "citations": ("cluster_id", "volume", "reporter", "page"),
    "clusters": ("id", "docket_id", "case_name", "case_name_full", "date_filed"),
    "dockets": ("id", "court_id", "docket_number", "case_name", "date_filed"),
}
_JOINED_BY = {"citations": "cluster_id", "clusters": "docket_id", "dockets": "id"}
# SQLite lets other threads run during a statement, which helps only if that lasts a while.
_ROWS_COPIED_AT_ONCE = 1000
_SCRATCH = """
    PRAGMA page_size = 16384;
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    PRAGMA cache_size = -64000;
"""
_CASES = """
    SELECT c.id, c.case_name, c.case_name_full, c.date_filed, d.court_id, d.docket_number,
        (SELECT group_concat(volume || ' ' || reporter || ' ' || page, char(10)) FROM citations WHERE cluster_id = c.id)
    FROM clusters c LEFT JOIN dockets d ON d.id = c.docket_id WHERE c.rowid BETWEEN ? AND ?
"""
# The federal lawsuits are all that there is of many Westlaw-only decisions.
# An appeal is its opinion, but a suit below goes on making orders for years.
_SUITS = """
    SELECT d.* FROM dockets d CROSS JOIN federal_courts USING (court_id)
    WHERE d.rowid BETWEEN ? AND ? AND NOT (is_appellate AND EXISTS (SELECT 1 FROM clusters WHERE docket_id = d.id))
"""


def split(files: DumpFiles) -> Iterator[Job]:
    """Copies each table to a database of its own, all at once. Each job then joins a range of rows."""
    paths: dict[str, list[Path]] = {table: [] for table in _COLUMNS}
    for path in files.paths:
        paths[_table(files, path)].append(path)
    for table, name in (("citations", "citations"), ("clusters", "opinion-clusters"), ("dockets", "dockets")):
        if not paths[table]:
            raise DumpError(files.paths[0], None, f"the {name} file of the same date is needed too.")
    counts = _copy_all(files, paths)
    with closing(sqlite3.connect(files.scratch / "courts")) as database, database:
        database.execute("CREATE TABLE federal_courts (court_id TEXT PRIMARY KEY, is_appellate) WITHOUT ROWID")
        federal = [(court, courts.is_federal_appellate(court)) for court in courts.federal()]
        database.executemany("INSERT INTO federal_courts VALUES (?, ?)", federal)
    for table, query, make_record in (("clusters", _CASES, _case), ("dockets", _SUITS, _suit)):
        for first in range(1, counts[table] + 1, BATCH):
            yield partial(_entries, files.scratch, query, first, make_record)


def _copy_all(files: DumpFiles, paths: dict[str, list[Path]]) -> dict[str, int]:
    """Returns each table's number of rows. A table can take an hour, so a failure in one stops the others."""
    stopped = threading.Event()

    def copy(table: str) -> tuple[str, int]:
        try:
            return table, _copy(files, table, paths[table], stopped)
        except Exception:
            stopped.set()
            raise

    return dict(side_by_side(copy, paths))


def _copy(files: DumpFiles, table: str, paths: list[Path], stopped: threading.Event) -> int:
    columns = _COLUMNS[table]
    declared = ", ".join(f"{column} {'INTEGER' if column in _JOINED_BY.values() else 'TEXT'}" for column in columns)
    with closing(sqlite3.connect(files.scratch / table)) as database:
        database.executescript(f"{_SCRATCH} CREATE TABLE {table} ({declared});")
        most_values = database.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER)
        for path in paths:
            rows = csv_columns(files, path, columns, escapechar="\\", doublequote=False)
            while values := [*chain.from_iterable(islice(rows, _ROWS_COPIED_AT_ONCE))]:
                if stopped.is_set():
                    return 0
                insert(database, table, ", ".join("?" * len(columns)), values, at_once=most_values)
        database.executescript(f"CREATE INDEX for_joins ON {table} ({_JOINED_BY[table]});")
        return int(database.execute(f"SELECT coalesce(max(rowid), 0) FROM {table}").fetchone()[0])


def _table(files: DumpFiles, path: Path) -> str:
    """Tells which table a file is, by its header."""
    with files.open(path) as stream:
        header = set(stream.readline(10_000).decode("utf-8-sig", "replace").strip().replace('"', "").split(","))
    for table, columns in _COLUMNS.items():
        if header.issuperset(columns):
            return table
    raise DumpError(path, 1, "this is not CourtListener's citations, opinion-clusters or dockets file.")


def _entries(scratch: Path, query: str, first_row: int, make_record: Callable[..., CaseRecord]) -> list[Item]:
    with closing(sqlite3.connect(":memory:")) as database:
        for name in (*_COLUMNS, "courts"):
            database.execute(f"ATTACH ? AS {name}", (str(scratch / name),))
        rows = database.execute(query, (first_row, first_row + BATCH - 1)).fetchall()
    return [offline_index.entry(make_record(*row)) for row in rows]


def _case(
    number: int, name: str, full_name: str, date: str, court: str | None, docket: str | None, citations: str | None
) -> CaseRecord:
    return CaseRecord(
        name=name[:LONGEST_CAPTION],
        citations=tuple(citations.split("\n")) if citations else (),
        date=date,
        court=court or "",
        docket=docket or "",
        full_name=full_name[:LONGEST_CAPTION],
        url=f"{links.COURTLISTENER}/opinion/{number}/case/",
        id=f"courtlistener:{number}",
    )


def _suit(number: int, court: str, docket: str, name: str, date: str) -> CaseRecord:
    url = f"{links.COURTLISTENER}/docket/{number}/case/"
    return CaseRecord(name[:LONGEST_CAPTION], date=date, court=court, docket=docket, url=url, is_docket=True)


DUMP = Dump(
    "courtlistener",
    "CourtListener's bulk CSV files: citations, opinion-clusters and dockets, all three together",
    split=split,
    joins_files=True,
    scopes_if_complete=(offline_index.ALL_OPINIONS, offline_index.ALL_DOCKETS),
)
