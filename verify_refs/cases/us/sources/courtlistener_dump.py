"""CourtListener's bulk CSV files. A case is spread over three tables, too large to join in memory."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from operator import itemgetter
from pathlib import Path

from verify_refs.cases.record import LONGEST_CAPTION, CaseRecord
from verify_refs.cases.us import courts, links
from verify_refs.cases.us.sources import offline_index
from verify_refs.index import Dump, DumpError, DumpFiles, Item
from verify_refs.index.tables import csv_rows

_COLUMNS = {
    "citations": ("cluster_id", "volume", "reporter", "page"),
    "clusters": ("id", "docket_id", "case_name", "case_name_full", "date_filed"),
    "dockets": ("id", "court_id", "docket_number", "case_name", "date_filed"),
}
_SCRATCH = """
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
_SUITS = "SELECT *, id IN (SELECT docket_id FROM clusters) FROM dockets"


def read(files: DumpFiles) -> Iterator[Item]:
    tables = [(_table(files, path), path) for path in files.paths]
    for needed, name in (("citations", "citations"), ("clusters", "opinion-clusters"), ("dockets", "dockets")):
        if needed not in dict(tables):
            raise DumpError(files.paths[0], None, f"the {name} file of the same date is needed too.")
    with closing(sqlite3.connect(files.scratch / "join.sqlite3")) as scratch:
        scratch.executescript(_SCRATCH)
        for table, path in tables:
            columns = _COLUMNS[table]
            rows = csv_rows(files, path, columns, escapechar="\\", doublequote=False)
            values = map(itemgetter(*columns), map(itemgetter(1), rows))
            scratch.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})", values)
        scratch.executescript(_KEYS)
        yield from map(offline_index.entry, _cases(scratch))
        yield from map(offline_index.entry, _suits(scratch))


def _table(files: DumpFiles, path: Path) -> str:
    """Tells which table a file is, by its header."""
    with files.open(path) as stream:
        header = set(stream.readline(10_000).decode("utf-8-sig", "replace").strip().replace('"', "").split(","))
    for table, columns in _COLUMNS.items():
        if header.issuperset(columns):
            return table
    raise DumpError(path, 1, "this is not CourtListener's citations, opinion-clusters or dockets file.")


def _cases(scratch: sqlite3.Connection) -> Iterator[CaseRecord]:
    for number, name, full_name, date, court, docket, citations in scratch.execute(_CASES):
        yield CaseRecord(
            name=name[:LONGEST_CAPTION],
            citations=tuple(citations.split("\n")) if citations else (),
            date=date,
            court=court or "",
            docket=docket or "",
            full_name=full_name[:LONGEST_CAPTION],
            url=f"{links.COURTLISTENER}/opinion/{number}/case/",
            id=f"courtlistener:{number}",
        )


def _suits(scratch: sqlite3.Connection) -> Iterator[CaseRecord]:
    """Yields the federal lawsuits, which are all that there is of many Westlaw-only decisions."""
    for number, court, docket, name, date, has_opinion in scratch.execute(_SUITS):
        # An appeal is its opinion, but a suit below goes on making orders for years.
        if courts.is_federal(court) and not (has_opinion and courts.is_federal_appellate(court)):
            url = f"{links.COURTLISTENER}/docket/{number}/case/"
            yield CaseRecord(name[:LONGEST_CAPTION], date=date, court=court, docket=docket, url=url, is_docket=True)


DUMP = Dump(
    "courtlistener",
    "CourtListener's bulk CSV files: citations, opinion-clusters and dockets, all three together",
    read=read,
    joins_files=True,
    scopes_if_complete=(offline_index.ALL_OPINIONS, offline_index.ALL_DOCKETS),
)
