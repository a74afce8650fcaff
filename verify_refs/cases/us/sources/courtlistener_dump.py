"""CourtListener's bulk CSV files. A case is spread over three tables, too large to join in memory."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from typing import Any

from verify_refs.cases.record import LONGEST_CAPTION, CaseRecord
from verify_refs.cases.us import courts, links
from verify_refs.cases.us.sources import offline_index
from verify_refs.index import Dump, DumpError, DumpFiles, Item
from verify_refs.index.dump import BATCH, Job
from verify_refs.index.tables import csv_columns, insert

_COLUMNS = {
    "citations": ("cluster_id", "volume", "reporter", "page"),
    "clusters": ("id", "docket_id", "case_name", "case_name_full", "date_filed"),
    "dockets": ("id", "court_id", "docket_number", "case_name", "date_filed"),
}
_SCRATCH = """
    PRAGMA page_size = 16384;
    PRAGMA threads = 2;
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    PRAGMA cache_size = -200000;
    CREATE TABLE citations (cluster_id INTEGER, volume, reporter, page);
    CREATE TABLE clusters (id INTEGER, docket_id INTEGER, case_name, case_name_full, date_filed);
    CREATE TABLE dockets (id INTEGER, court_id, docket_number, case_name, date_filed);
"""
_KEYS = "CREATE INDEX by_cluster ON citations (cluster_id); CREATE INDEX by_id ON dockets (id);"
_CASES = """
    SELECT c.id, c.case_name, c.case_name_full, c.date_filed, d.court_id, d.docket_number,
        (SELECT group_concat(volume || ' ' || reporter || ' ' || page, char(10)) FROM citations WHERE cluster_id = c.id)
    FROM clusters c LEFT JOIN dockets d ON d.id = c.docket_id
"""
# The federal lawsuits are all that there is of many Westlaw-only decisions.
# An appeal is its opinion, but a suit below goes on making orders for years.
_SUITS = """
    SELECT * FROM dockets
    WHERE is_federal(court_id) AND NOT (is_federal_appellate(court_id) AND id IN (SELECT docket_id FROM clusters))
"""


def split(files: DumpFiles) -> Iterator[Job]:
    tables = [(_table(files, path), path) for path in files.paths]
    for needed, name in (("citations", "citations"), ("clusters", "opinion-clusters"), ("dockets", "dockets")):
        if needed not in dict(tables):
            raise DumpError(files.paths[0], None, f"the {name} file of the same date is needed too.")
    with closing(sqlite3.connect(files.scratch / "join.sqlite3")) as scratch:
        scratch.executescript(_SCRATCH)
        for table, path in tables:
            insert(scratch, table, csv_columns(files, path, _COLUMNS[table], escapechar="\\", doublequote=False))
        scratch.executescript(_KEYS)
        for test in (courts.is_federal, courts.is_federal_appellate):
            scratch.create_function(test.__name__, 1, cache(test))
        for query, make_record in ((_CASES, _case), (_SUITS, _suit)):
            found = scratch.execute(query)
            while rows := found.fetchmany(BATCH):
                yield partial(_entries, make_record, rows)


def _table(files: DumpFiles, path: Path) -> str:
    """Tells which table a file is, by its header."""
    with files.open(path) as stream:
        header = set(stream.readline(10_000).decode("utf-8-sig", "replace").strip().replace('"', "").split(","))
    for table, columns in _COLUMNS.items():
        if header.issuperset(columns):
            return table
    raise DumpError(path, 1, "this is not CourtListener's citations, opinion-clusters or dockets file.")


def _entries(make_record: Callable[..., CaseRecord], rows: list[Any]) -> list[Item]:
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
