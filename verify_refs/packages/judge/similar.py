"""The popular names that a name may be a slip for."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import cache

from verify_refs.packages.sources.registry import Registry

_SUGGESTIONS = 3
# Both are our choice, not measurements.
_WORTH_IMITATING = 3000  # a rank: the top fifth of the popular names
_SHORTEST_IMITATED = 5  # shorter names are all one slip from each other


def suggestions(registry: Registry, name: str) -> list[str]:
    """Returns what someone who wrote this canonical name, which doesn't exist, may have meant."""
    ranks = registry.ranks
    stand_ins = _stand_ins(registry)
    if name in stand_ins:
        return [stand_ins[name]]
    near = {stand_ins.get(slip, slip) if slip not in ranks else slip for slip in _slips(registry, name.lower())}
    near |= {stand_ins[slip] for slip in near & stand_ins.keys() if ranks[stand_ins[slip]] < ranks.get(slip, 0)}
    near |= {name.lower(), name.replace("-", ""), f"@{name.replace('-', '/', 1)}"}
    near |= {re.sub(affix, "", name) for affix in registry.affixes}
    return sorted((near - {name}) & ranks.keys(), key=ranks.__getitem__)[:_SUGGESTIONS]


def imitated(registry: Registry, name: str) -> str | None:
    """Returns the very popular package that this little-used one could be taken for."""
    ranks = registry.ranks
    near = [
        slip
        for slip in {*_slips(registry, name.lower()), name.lower()} & ranks.keys()
        if ranks[slip] < _WORTH_IMITATING
        and len(slip) >= _SHORTEST_IMITATED
        and not _are_siblings(registry, name, slip)
    ]
    return min(near, key=ranks.__getitem__, default=None)


def _are_siblings(registry: Registry, one: str, other: str) -> bool:
    """Tells whether two names share a scope, and so an owner, or are numbered editions of one thing."""
    same_scope = registry.scope(one) and registry.scope(one) == registry.scope(other)
    return bool(same_scope) or re.sub(r"\d", "0", one) == re.sub(r"\d", "0", other)


def _slips(registry: Registry, name: str) -> Iterator[str]:
    """Yields strings one omission, swap, change or insertion away: all that are known names, and few others."""
    known = _in_order(registry)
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
def _in_order(registry: Registry) -> list[str]:
    return sorted([*registry.ranks, *_stand_ins(registry)])


@cache
def _stand_ins(registry: Registry) -> Mapping[str, str]:
    return registry.stand_ins()
