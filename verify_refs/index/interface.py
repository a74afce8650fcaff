"""What every offline index can be asked, wherever it is stored."""

import datetime
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from verify_refs.index.dump import DumpError

VERSION = 1


class Manifest(Struct, frozen=True):
    """What an index says of itself."""

    format: Literal["verify-refs-index"]
    version: int
    source: str
    date: str  # of the dump, as YYYY-MM-DD: the index knows of nothing newer
    description: str = ""
    records: dict[str, int] = {}
    generation: str = ""  # the folder beside the manifest, or the index in a cluster, that holds the data


def read_manifest(place: Path | str, data: bytes) -> Manifest:
    try:
        manifest = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=Manifest)
        datetime.date.fromisoformat(manifest.date)
    except ValueError as error:
        raise DumpError(place, 1, f"not a verify-refs index in UTF-8 ({error}).") from error
    if manifest.version > VERSION:
        raise DumpError(place, None, f"this index has format {manifest.version}. Upgrade verify-refs to read it.")
    return manifest


class Index(ABC):
    """An open index. Any thread may ask it. One in a cluster raises UnavailableError when it can't answer in full."""

    manifest: Manifest

    def holds(self, kind: str) -> bool:
        """Whether there is any record of this kind."""
        return bool(self.manifest.records.get(kind))

    @abstractmethod
    def get(self, kind: str, key: str, limit: int = 5000) -> list[bytes]:
        """The records filed under a key, in the dump's order."""

    @abstractmethod
    def search(self, kind: str, text: str, limit: int = 20, *, every_word: bool = False) -> list[bytes]:
        """The records whose words are most like these, best first. A few may be wrong, unless `every_word`."""

    def search_each(self, kind: str, texts: Iterable[str], limit: int) -> Iterator[list[bytes]]:
        """For each text, the records that have every word of it. This may be quicker than searching one by one."""
        return (self.search(kind, text, limit, every_word=True) for text in texts)

    @abstractmethod
    def missed(self, kind: str, key: str) -> str | None:
        """The date on which this key was looked for and not found, if the index records that."""

    @abstractmethod
    def covers(self, kind: str, scope: str) -> bool:
        """Whether the index holds this range whole."""

    @abstractmethod
    def scope_names(self) -> list[str]:
        """Every range that the index holds whole, sorted."""

    @abstractmethod
    def size(self) -> int:
        """The bytes that one copy of the index takes."""

    @abstractmethod
    def close(self) -> None: ...
