"""What a package index holds under a name."""

import re
from datetime import UTC, date, datetime
from typing import Literal

from msgspec import Struct

_NEW_DAYS = 183  # half a year: our choice, not a measurement
Status = Literal["active", "archived", "deprecated", "quarantined", "unpublished", "held"]


class Package(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A registry's record. Offline indexes store it as JSON, so its fields are a lasting format."""

    ecosystem: str
    name: str
    versions: tuple[str, ...] = ()
    partial: bool = False  # `versions` is a selection, or was not recorded
    withdrawn: dict[str, str] = {}
    tags: dict[str, str] = {}
    status: Status = "active"
    created: str | None = None  # YYYY-MM-DD
    modified: str | None = None
    extras: dict[str, tuple[str, ...]] = {}
    metadata: dict[str, str] = {}


def version_numbers(text: str) -> tuple[int, ...]:
    """Returns the first dotted number in a version or constraint, which roughly orders versions in any ecosystem."""
    found = re.search(r"\d{1,20}(?:\.\d{1,20}){0,5}", text)
    return tuple(map(int, found[0].split("."))) if found else ()


def is_recent(day: str | None) -> bool:
    return day is not None and age_in_days(day) < _NEW_DAYS


def age_in_days(day: str) -> int:
    try:
        return max((datetime.now(UTC).date() - date.fromisoformat(day[:10])).days, 0)
    except ValueError:
        return _NEW_DAYS
