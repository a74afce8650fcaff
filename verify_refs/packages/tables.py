"""What is known with no look-up: the most used names, and the projects behind import names. See CREDITS.md."""

import zlib
from functools import cache
from pathlib import Path

import msgspec

_GZIP = 31


def _unpacked(name: str) -> bytes:
    path = Path(__file__).parent / f"{name}.gz"
    return zlib.decompress(path.read_bytes(), _GZIP) if path.is_file() else b""


def _lines(table: str) -> list[str]:
    return _unpacked(f"pypi/tables/{table}.txt").decode("utf-8").splitlines()


@cache
def ranks(ecosystem: str) -> dict[str, int]:
    """The popular names of a registry, in canonical form. The most used has rank 0."""
    return msgspec.json.decode(_unpacked(f"{ecosystem}/tables/ranks.json") or b"{}", type=dict[str, int])


@cache
def providers() -> dict[str, str]:
    """For a Python import name, the popular projects that provide it: comma-separated, the most used first."""
    return dict(line.split(" ") for line in _lines("imports-popular"))


@cache
def obscure_imports() -> frozenset[str]:
    """Python import names that some little-used project of another name provides."""
    return frozenset(_lines("imports-obscure"))


def word_set(words: str) -> frozenset[str]:
    """A short table that is written out in the source."""
    return frozenset(words.split())
