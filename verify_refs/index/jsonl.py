"""Our own format: a header line, then one record, dated miss or scope a line."""

import datetime
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct

from verify_refs.index.dump import Dump, DumpError, DumpFiles, Entry, Item, Miss, Scope
from verify_refs.index.interface import Manifest, read_manifest

NAME = "jsonl"
EntryMakers = Mapping[str, Callable[[bytes], Entry]]  # by kind


class _Line(Struct):
    format: str | None = None
    kind: str | None = None
    record: msgspec.Raw = msgspec.Raw()
    miss: str | None = None
    date: datetime.date | None = None
    scope: str | None = None


_DECODER = msgspec.json.Decoder(_Line)


def header_of(path: Path) -> Manifest:
    with DumpFiles([path], path.parent, lambda _: None).open(path) as stream:
        return read_manifest(path, stream.readline(100_000))


def dump(makers: EntryMakers) -> Dump:
    return Dump(NAME, "Our own JSON Lines, as docs/offline.md describes it.", read_line=partial(read_line, makers))


def read_line(makers: EntryMakers, data: bytes) -> Iterable[Item]:
    line = _DECODER.decode(data)
    if line.format:
        return ()
    if line.kind and line.kind not in makers:
        raise ValueError(f"`kind` is one of: {', '.join(makers)}")
    if line.kind and len(line.record):
        return (makers[line.kind](bytes(line.record)),)
    if line.kind and line.miss and line.date:
        return (Miss(line.kind, line.miss, line.date.isoformat()),)
    if line.kind and line.scope:
        return (Scope(line.kind, line.scope),)
    raise ValueError("a line needs `kind` and one of `record`, `miss` with `date`, and `scope`")


def items_of(read: Callable[[bytes], Iterable[Item]], path: Path, first_line: int, block: bytes) -> list[Item]:
    """The items of some lines of any dump that has one record a line."""
    items: list[Item] = []
    for number, line in enumerate(block.split(b"\n"), first_line):
        try:
            if line and not line.isspace():
                items += read(line.removeprefix(b"\xef\xbb\xbf"))
        except (ValueError, RecursionError) as error:
            raise DumpError(path, number, f"not a record of this source ({error}).") from None
    return items
