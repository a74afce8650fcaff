"""Rows of a dump that comes as CSV."""

import csv
import io
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from verify_refs.index.dump import DumpError, DumpFiles


def csv_rows(
    files: DumpFiles, path: Path, required_columns: Collection[str], **dialect: Any
) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row by its header's names, with the line on which it ends."""
    csv.field_size_limit(2**31 - 1)
    with files.open(path) as stream:
        reader = csv.reader(io.TextIOWrapper(stream, encoding="utf-8-sig", newline=""), strict=True, **dialect)
        try:
            header = next(reader, [])
            if missing := [column for column in required_columns if column not in header]:
                raise DumpError(path, 1, f"this is not the expected file: it has no column {missing[0]!r}.")
            for row in reader:
                if len(row) == len(header):
                    yield reader.line_num, dict(zip(header, row, strict=True))
                elif any(row):
                    raise DumpError(path, reader.line_num, f"{len(row)} values, where the header has {len(header)}.")
        except (csv.Error, UnicodeDecodeError) as error:
            raise DumpError(path, reader.line_num, f"not readable as CSV in UTF-8 ({error}).") from error
