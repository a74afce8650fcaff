"""Reading a table of answers: JSON Lines or CSV."""

import csv
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from verify_refs.core import limits
from verify_refs.core.errors import UnreadableError, UsageError
from verify_refs.documents import decode

Row = dict[str, object]
_SEPARATORS = ",;\t|"
_TITLE_LINES = 20
_SHARE = re.compile(r"(\d*[.,]?\d+(?:e-?\d+)?)\s*(%?)", re.IGNORECASE)


class Columns(Struct, frozen=True):
    text: str
    group_by: tuple[str, ...] = ()
    prompt: str | None = None
    confidence: str | None = None


class ModelAnswer(Struct, frozen=True):
    line: int
    text: str
    group: tuple[str, ...]
    prompt: str | None
    confidence: float | None


def read_answers(path: Path, columns: Columns) -> list[ModelAnswer]:
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            text = decode(file.read(limits.TEXT_BYTES + 1))
        is_json = text.lstrip().startswith(("{", "[{")) or {".json", ".jsonl"}.intersection(path.suffixes)
        rows = list(_json_rows(text) if is_json else _csv_rows(text, columns.text))
        if not rows:
            raise UnreadableError("It holds no answers.")
        _check_columns(rows, columns)
        return [_answer(line, row, columns) for line, row in rows]
    except (OSError, EOFError, zlib.error, UnreadableError) as error:
        raise UsageError(f"{path}: {error}") from error


def _key(name: str) -> str:
    return name.strip().casefold()


def _json_rows(text: str) -> Iterator[tuple[int, Row]]:
    for line, data in enumerate(text.split("\n"), 1):
        try:
            row = json.loads(data) if data.strip() else None
        except (ValueError, RecursionError) as error:
            raise UnreadableError(f"Line {line} is not JSON. JSON Lines has one object on each line.") from error
        if isinstance(row, dict):
            yield line, {_key(name): value for name, value in row.items()}
        elif row is not None:
            raise UnreadableError(f"Line {line} is not a JSON object. JSON Lines has one on each line.")


def _csv_rows(text: str, text_column: str) -> Iterator[tuple[int, Row]]:
    csv.field_size_limit(limits.TEXT_BYTES)
    lines = text.split("\n")
    start, separator, header = _header(lines[:_TITLE_LINES], text_column)
    reader = csv.reader(io.StringIO("\n".join(lines[start:])), delimiter=separator, strict=True, skipinitialspace=True)
    try:
        line = start + 1
        for cells in reader:
            if any(cells[len(header) :]):
                raise UnreadableError(f"Line {line} has more values than the header. Put quotes around each answer.")
            if any(cell.strip() for cell in cells) and [*map(_key, cells)] != header:
                yield line, dict(zip(header, cells, strict=False))
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(f"Line {line} is not CSV: {error}.") from error


def _header(lines: list[str], text_column: str) -> tuple[int, str, list[str]]:
    """The header is the first line that names the text's column, which also shows the separator."""
    for number, line in enumerate(lines, 1):
        for separator in _SEPARATORS:
            header = [_key(cell) for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]
            if _key(text_column) in header:
                return number, separator, header
    raise UnreadableError(f'It has no column "{text_column}". Name the one that holds the answers with --text.')


def _check_columns(rows: list[tuple[int, Row]], columns: Columns) -> None:
    present = dict.fromkeys(name for _, row in rows for name in row)
    for name in filter(None, (columns.text, *columns.group_by, columns.prompt, columns.confidence)):
        if _key(name) not in present:
            raise UnreadableError(f'It has no column "{name}". It has: {", ".join(present)[:200]}.')


def _answer(line: int, row: Row, columns: Columns) -> ModelAnswer:
    def cell(name: str) -> str:
        value = row.get(_key(name))
        return "\n".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)

    if _key(columns.text) not in row or isinstance(row[_key(columns.text)], dict):
        raise UnreadableError(f'Line {line} has no text under "{columns.text}".')
    return ModelAnswer(
        line=line,
        text=cell(columns.text),
        group=tuple(cell(name).strip() for name in columns.group_by),
        prompt=(cell(columns.prompt).strip() or None) if columns.prompt else None,
        confidence=_confidence(line, cell(columns.confidence).strip()) if columns.confidence else None,
    )


def _confidence(line: int, text: str) -> float | None:
    if not text:
        return None
    match = _SHARE.fullmatch(text)
    share = float(match[1].replace(",", ".")) / (100 if match[2] else 1) if match else -1
    if not 0 <= share <= 1:
        raise UnreadableError(f'Line {line}: the confidence "{text[:30]}" must be from 0 to 1, or end in %.')
    return share
