"""The projects behind import names, as far as they are known with no look-up. See tables/CREDITS.md."""

from functools import cache
from pathlib import Path

from verify_refs.packages.tables import unpacked


@cache
def providers() -> dict[str, str]:
    """Returns, for each import name, the popular projects that provide it: comma-separated, the most used first."""
    return dict(line.split(" ") for line in _lines("imports-popular"))


@cache
def obscure() -> frozenset[str]:
    """Returns the import names that some little-used project of another name provides."""
    return frozenset(_lines("imports-obscure"))


@cache
def renamed() -> frozenset[str]:
    """Returns the popular projects whose modules are known, and all have other names than the project."""
    return frozenset(_lines("imports-renamed"))


def _lines(table: str) -> list[str]:
    return unpacked(Path(__file__).parent / "tables" / f"{table}.txt.gz").decode("utf-8").splitlines()
