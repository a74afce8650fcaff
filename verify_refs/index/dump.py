"""What a kind's reader of a public dump is given, and what it gives back."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from typing import IO, Any

from msgspec import Struct

from verify_refs.core.errors import UsageError

# How much is handled at once, in records or in bytes: enough that handing it over costs little.
BATCH = 5_000
BLOCK = 1 << 20
# zlib-ng unpacks gzip over three times as fast as the standard library.
_COMPRESSIONS = {b"\x1f\x8b": "zlib_ng.gzip_ng", b"BZh": "bz2", b"\xfd7zXZ": "lzma"}


class Entry(Struct, frozen=True, array_like=True, tag=True, gc=False):
    """A record as JSON, with the keys that find it and the title or name that a search does."""

    kind: str
    record: bytes
    keys: Sequence[str]
    words: str = ""


class Miss(Struct, frozen=True, array_like=True, tag=True):
    """A key that none of the sources which should know it had on `date`."""

    kind: str
    key: str
    date: str


class Scope(Struct, frozen=True, array_like=True, tag=True):
    """A range that the index holds whole, such as one volume or one registry. Only there does silence mean absence."""

    kind: str
    name: str


class Removal(Struct, frozen=True, array_like=True, tag=True):
    """The source has deleted the record with this key, which another file of the dump may still hold."""

    kind: str
    key: str


Item = Entry | Miss | Scope | Removal
# The work on one piece of a dump. It may go to another process, so it is a `partial` of a module-level function.
Job = Callable[[], list[Item]]


class DumpError(UsageError):
    def __init__(self, path: Path | str, line: int | None, cause: str) -> None:
        super().__init__(path, line, cause)  # these three, so that a worker process can send it back

    def __str__(self) -> str:
        path, line, cause = self.args
        return f"{path}, line {line}: {cause}" if line else f"{path}: {cause}"


class DumpFiles:
    """The files of one step of a build."""

    def __init__(self, paths: Sequence[Path], scratch: Path, on_read: Callable[[int], None]) -> None:
        self.paths = paths
        self.scratch = scratch  # an empty folder, for a join that doesn't fit in memory
        self._on_read = on_read

    @contextmanager
    def open(self, path: Path) -> Iterator[IO[bytes]]:
        """The file as a stream, decompressed if it is gzip, bzip2 or xz. Reading it moves the progress bar."""
        from lzma import LZMAError

        from zlib_ng import zlib_ng

        try:
            with ExitStack() as stack:
                raw = stack.enter_context(io.BufferedReader(_Counted(path, self._on_read), 1 << 20))
                start = raw.peek(8)
                module = next((name for magic, name in _COMPRESSIONS.items() if start.startswith(magic)), None)
                unpacked = module and stack.enter_context(io.BufferedReader(import_module(module).open(raw), 1 << 20))
                yield unpacked or raw
        except (OSError, EOFError, zlib_ng.error, LZMAError) as error:  # type: ignore[misc]
            raise DumpError(path, None, f"damaged or cut short ({error}). Download it again.") from error


class _Counted(io.FileIO):
    def __init__(self, path: Path, on_read: Callable[[int], None]) -> None:
        super().__init__(path)
        self._on_read = on_read

    def readinto(self, buffer: Any) -> int | None:
        count = super().readinto(buffer)
        self._on_read(count or 0)
        return count


class Dump(Struct, frozen=True):
    """One SOURCE of `index build`. It has one of `read_line`, `split` and `read`. The first two use all cores."""

    name: str
    description: str
    # A module-level function, since lines are shared out among processes. ValueError marks a line as wrong.
    read_line: Callable[[bytes], Iterable[Item]] | None = None
    # These two raise DumpError. They are given one file at a time, so that a build can resume, unless `joins_files`.
    split: Callable[[DumpFiles], Iterable[Job]] | None = None
    read: Callable[[DumpFiles], Iterable[Item]] | None = None
    joins_files: bool = False
    # Readers of files that are no parts, such as a list of deleted records, by the start of their names.
    other_files: Mapping[str, Callable[[DumpFiles], Iterable[Item]]] = {}
    # What the files cover if the user says, with --complete, that they are the whole dump and not a selection.
    scopes_if_complete: tuple[Scope, ...] = ()
