"""The popular names that a name may be a slip for."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache, lru_cache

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
    slips = _slips(registry, name.lower())
    near = (ranks.keys() & slips) | {stand_ins[slip] for slip in stand_ins.keys() & slips if slip not in ranks}
    near |= {stand_ins[slip] for slip in near & stand_ins.keys() if ranks[stand_ins[slip]] < ranks.get(slip, 0)}
    near |= {name.lower(), name.replace("-", ""), f"@{name.replace('-', '/', 1)}"}
    near |= {re.sub(affix, "", name) for affix in registry.affixes}
    return sorted((near - {name}) & ranks.keys(), key=ranks.__getitem__)[:_SUGGESTIONS]


def imitated(registry: Registry, name: str) -> str | None:
    """Returns the very popular package that this little-used one could be taken for."""
    ranks = registry.ranks
    near = [
        slip
        for slip in ranks.keys() & [*_slips(registry, name.lower()), name.lower()]
        if ranks[slip] < _WORTH_IMITATING
        and len(slip) >= _SHORTEST_IMITATED
        and not _are_siblings(registry, name, slip)
    ]
    return min(near, key=ranks.__getitem__, default=None)


def _are_siblings(registry: Registry, one: str, other: str) -> bool:
    """Tells whether two names share a scope, and so an owner, or are numbered editions of one thing."""
    same_scope = registry.scope(one) and registry.scope(one) == registry.scope(other)
    return bool(same_scope) or re.sub(r"\d", "0", one) == re.sub(r"\d", "0", other)


def _slips(registry: Registry, name: str) -> list[str]:
    """Returns strings one omission, swap, change or insertion away: all that are known names, and few others."""
    slips = []
    for place in range(len(name) + 1):
        head, tail, rest = name[:place], name[place:], name[place + 1 :]
        starts = _one_letter_longer(registry, head)
        if not starts:
            break
        slips += [head + rest, head + rest[:1] + tail[:1] + rest[1:]]
        slips += [start + end for start in starts for end in (rest, tail)]
    return slips


@lru_cache(maxsize=8192)  # short heads come up in nearly every name
def _one_letter_longer(registry: Registry, head: str) -> list[str]:
    """Returns how the known names that start with `head` go on, and `head` itself if it is one."""
    known, starts = _in_order(registry), []
    first = bisect_left(known, head)
    while first < len(known) and known[first].startswith(head):
        starts.append(start := known[first][: len(head) + 1])
        first = first + 1 if start == head else bisect_left(known, start + "\x7f", first + 1)
    return starts


@cache
def _in_order(registry: Registry) -> list[str]:
    return sorted([*registry.ranks, *_stand_ins(registry)])


@cache
def _stand_ins(registry: Registry) -> Mapping[str, str]:
    return registry.stand_ins()
