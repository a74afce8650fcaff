"""Rebuild verify_refs/statutes/tables/federal.json.gz from the data that its CREDITS.md describes.

Usage: python scripts/build_statute_tables.py RULES.jsonl.gz SECTIONS.jsonl.gz

A line of the first has `rules`, such as "Fed. R. Evid.", `rule` and `heading`. A line of the second has `title`,
`section` and `status`, and `last` if it stands for a range.
"""

import argparse
import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from verify_refs.statutes.tables import FILE, Tables


def rows(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", type=Path)
    parser.add_argument("sections", type=Path)
    arguments = parser.parse_args()
    tables = Tables({}, {})
    for row in rows(arguments.rules):
        tables.rules.setdefault(row["rules"], {})[row["rule"]] = row["heading"]
    for row in rows(arguments.sections):
        if row.get("last"):
            # Markdown copies of the Code mark the italic l and o of a number with underscores.
            first, last = (row[end].replace("_", "") for end in ("section", "last"))
            tables.stubs.setdefault(str(row["title"]), []).append((first, last, row["status"].capitalize()))
    FILE.write_bytes(gzip.compress(msgspec.json.encode(tables), mtime=0))


if __name__ == "__main__":
    main()
