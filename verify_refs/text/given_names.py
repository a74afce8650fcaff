"""Common given names, and their short forms."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nicknames import NickNamer


def is_given_name(word: str) -> bool:
    return bool(_nicknames().nicknames_of(word) or _nicknames().canonicals_of(word))


def full_forms(nickname: str) -> set[str]:
    """Returns the names that a nickname is short for.

    The library also lists full names as forms of one another, so only longer names count.
    """
    return {name for name in _nicknames().canonicals_of(nickname) if len(name) >= len(nickname)}


@cache
def _nicknames() -> "NickNamer":
    from nicknames import NickNamer

    return NickNamer()
