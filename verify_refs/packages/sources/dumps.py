"""A registry's list of names, and our own records, as items of an offline index."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

import msgspec
from msgspec import Struct

from verify_refs.index import Dump, DumpError, DumpFiles, Entry, Scope
from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.sources.record import Package

_LINK_TEXT = re.compile(rb">([^<>]+)</a>")
# Registries hold a few old names that their own rules would now refuse, so a list may too.
_LISTED_NAME = re.compile(r"[^\s,;<>{}\"]{1,300}")


class _Named(Struct):
    name: str = ""
    id: str = ""


class _Listing(Struct):
    projects: list[_Named] = []
    rows: list[_Named] = []


def index_entry(record: bytes) -> Entry:
    package = msgspec.json.decode(record, type=Package)
    if package.ecosystem not in ECOSYSTEMS:
        raise ValueError(f"the ecosystem must be one of {', '.join(ECOSYSTEMS)}")
    if not package.versions and "versions" not in msgspec.json.decode(record) and package.status == "active":
        package = msgspec.structs.replace(package, partial=True)  # silent on versions, which is not to have none
    return _entry(package)


def _entry(package: Package) -> Entry:
    key = f"{package.ecosystem}:{ECOSYSTEMS[package.ecosystem].registry.canonical(package.name)}"
    return Entry("package", msgspec.json.encode(package), [key])


def _read_names(ecosystem: str, files: DumpFiles) -> Iterator[Entry]:
    for path in files.paths:
        count = 0
        with files.open(path) as stream:
            for line, name in _names(stream, path):
                if not _LISTED_NAME.fullmatch(name):
                    raise DumpError(path, line, f"{name[:60]!r} is not a package's name.")
                count += 1
                yield _entry(Package(ecosystem, name, partial=True))
        if not count:
            raise DumpError(path, None, "it holds no names.")


def _names(stream: IO[bytes], path: Path) -> Iterator[tuple[int | None, str]]:
    lines = enumerate(stream, 1)
    number, first = next(
        ((n, text) for n, line in lines if (text := line.removeprefix(b"\xef\xbb\xbf").strip())), (0, b"")
    )
    if first.startswith((b"{", b"[")):
        try:
            listing = msgspec.json.decode(first + stream.read(), type=list[str] | _Listing)
        except msgspec.DecodeError as error:
            raise DumpError(path, None, f"not a list of names ({error}).") from error
        names = (
            listing if isinstance(listing, list) else (row.name or row.id for row in listing.projects + listing.rows)
        )
        yield from ((None, name) for name in names)
        return
    for place, line in chain([(number, first)], lines):
        found = _LINK_TEXT.findall(line) if first.startswith(b"<") else [line.partition(b"#")[0]]
        yield from ((place, name.strip().decode("utf-8", "replace")) for name in found if name.strip())


DUMPS = [
    Dump(
        f"{name}-names",
        f"The names on {ecosystem.title}: one a line, a JSON list, or the registry's own listing",
        read=partial(_read_names, name),
        scopes_if_complete=(Scope("package", name),),
    )
    for name, ecosystem in ECOSYSTEMS.items()
]
