"""What is known of federal law with no look-up. CREDITS.md says where it comes from."""

import gzip
import re
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from verify_refs.statutes.claim import Cite

SOURCE = "federal-tables"
FILE = Path(__file__).with_name("federal.json.gz")
CODE_TITLES = frozenset(range(1, 55)) - {53}
REGULATION_TITLES = frozenset(range(1, 51))
# Unconfirmed, so a law with a higher number is accused only once govinfo has missed it too.
LAST_LAWS = dict(enumerate((333, 394, 580, 377, 498, 482, 460, 383, 283, 296, 329, 442, 344, 362, 274), 104))
_NUMBER = re.compile(r"(\d+)([A-Za-z]*)(?:-(\d+))?")


class Tables(Struct, frozen=True):
    rules: dict[str, dict[str, str]]  # the heading of each rule, by set and number
    stubs: dict[str, list[tuple[str, str, str]]]  # by title: the first and last section of a range, and its heading


@cache
def _tables() -> Tables:
    return msgspec.json.decode(gzip.decompress(FILE.read_bytes()), type=Tables)


def rule_heading(cite: Cite) -> str | None:
    return _tables().rules[cite.code].get(cite.number)


def stub_range(cite: Cite) -> tuple[str, str, str] | None:
    """Find the range of repealed or moved sections that holds one. The services answer only to its first number."""
    ranges = _tables().stubs.get(cite.title, ())
    return next((one for one in ranges if lies_within(cite.number, *one[:2])), None)


def lies_within(section: str, first: str, last: str) -> bool:
    return _order(first) <= _order(section) <= _order(last)


def _order(section: str) -> tuple[int, int, str, int]:
    """Sections run 5, 5-1, 5a, 5a-1, 5z, 5aa."""
    found = _NUMBER.match(section)
    return (int(found[1]), len(found[2]), found[2].lower(), int(found[3] or 0)) if found else (0, 0, "", 0)
