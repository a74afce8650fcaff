"""The popular names that a name may be a slip for."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

from verify_refs.packages import tables

_AFFIXES = (r"^(?:python3?-|py-?|node-)", r"(?:-python3?|-?py|[-.]?js|-node)$")
_SUGGESTIONS = 3
# Both are our choice, not measurements.
_WORTH_IMITATING = 3000  # a rank: the top fifth of the popular names
_SHORTEST_IMITATED = 5  # shorter names are all one slip from each other


def suggestions(ecosystem: str, name: str) -> list[str]:
    """What someone who wrote this canonical name, which doesn't exist, may have meant."""
    ranks = tables.ranks(ecosystem)
    providers = _providers() if ecosystem == "pypi" else {}
    if name in providers:
        return [providers[name]]
    near = {providers.get(slip, slip) if slip not in ranks else slip for slip in _slips(ecosystem, name.lower())}
    near |= {providers[slip] for slip in near & providers.keys() if ranks[providers[slip]] < ranks.get(slip, 0)}
    near |= {name.lower(), name.replace("-", ""), f"@{name.replace('-', '/', 1)}"}
    near |= {re.sub(affix, "", name) for affix in _AFFIXES}
    return sorted((near - {name}) & ranks.keys(), key=ranks.__getitem__)[:_SUGGESTIONS]


def imitated(ecosystem: str, name: str) -> str | None:
    """The very popular package that this little-used one could be taken for."""
    ranks = tables.ranks(ecosystem)
    near = [
        slip
        for slip in {*_slips(ecosystem, name.lower()), name.lower()} & ranks.keys()
        if ranks[slip] < _WORTH_IMITATING and len(slip) >= _SHORTEST_IMITATED and not _are_siblings(name, slip)
    ]
    return min(near, key=ranks.__getitem__, default=None)


def _are_siblings(one: str, other: str) -> bool:
    """Only its owner can publish in a scope, and numbered editions are a custom."""
    same_scope = one.startswith("@") and one.partition("/")[0] == other.partition("/")[0]
    return same_scope or re.sub(r"\d", "0", one) == re.sub(r"\d", "0", other)


def _slips(ecosystem: str, name: str) -> Iterator[str]:
    """Strings one omission, swap, change or insertion away: all that are known names, and few others."""
    known = _in_order(ecosystem)
    for place in range(len(name) + 1):
        head, tail = name[:place], name[place:]
        first = bisect_left(known, head)
        if first == len(known) or not known[first].startswith(head):
            return
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        # Only a letter with which some known name goes on is worth trying.
        while first < len(known) and known[first].startswith(head):
            start = known[first][: place + 1]
            yield start + tail[1:]
            yield start + tail
            first = first + 1 if start == head else bisect_left(known, start + "\x7f", first + 1)


@cache
def _in_order(ecosystem: str) -> list[str]:
    return sorted([*tables.ranks(ecosystem), *(_providers() if ecosystem == "pypi" else ())])


@cache
def _providers() -> dict[str, str]:
    """Each import name, spelt as a project would be, with its most used provider."""
    listed = tables.providers().items()
    return {module.lower().replace("_", "-"): projects.partition(",")[0] for module, projects in listed}
