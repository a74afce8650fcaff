"""Reading the tables that ship with an ecosystem."""

import zlib
from pathlib import Path

_GZIP = 31


def unpacked(path: Path) -> bytes:
    return zlib.decompress(path.read_bytes(), _GZIP)
