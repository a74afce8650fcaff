"""Reading the tables that ship with an ecosystem."""

import zlib
from pathlib import Path

_GZIP = 31


def unpacked(path: Path) -> bytes:
    return zlib.decompress(path.read_bytes(), _GZIP)


def word_set(words: str) -> frozenset[str]:
    """Returns the words of a short table that is written out in the source."""
    return frozenset(words.split())
