"""The popular names that a name may be a slip for."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, lru_cache
from operator import itemgetter

from verify_refs.packages.sources.registry import Registry

_SUGGESTIONS = 3
_ENDING = 5  # letters; any number gives the same results, so it is only a matter of speed
# Both are our choice, not measurements.
_WORTH_IMITATING = 3000  # a rank: the top fifth of the popular names
_SHORTEST_IMITATED = 5  # shorter names are all one slip from each other


def suggestions(registry: Registry, name: str) -> list[str]:
    """Returns what someone who wrote this canonical name, which doesn't exist, may have meant."""
    ranks = registry.ranks
    stand_ins = registry.stand_ins
    if name in stand_ins:
        return [stand_ins[name]]
    near = {name.lower(), name.replace("-", ""), f"@{name.replace('-', '/', 1)}"}
    near.update(re.sub(affix, "", name) for affix in registry.affixes)
    for slip in _suggestible(registry).near(name.lower()):
        near.add(slip)
        if (meant := stand_ins.get(slip)) and (slip not in ranks or ranks[meant] < ranks[slip]):
            near.add(meant)
    return sorted((each for each in near if each in ranks and each != name), key=ranks.__getitem__)[:_SUGGESTIONS]


def imitated(registry: Registry, name: str) -> str | None:
    """Returns the very popular package that this little-used one could be taken for."""
    near = [slip for slip in _imitable(registry).near(name.lower()) if not _are_siblings(registry, name, slip)]
    return min(near, key=registry.ranks.__getitem__) if near else None


def _are_siblings(registry: Registry, one: str, other: str) -> bool:
    """Tells whether two names share a scope, and so an owner, or are numbered editions of one thing."""
    same_scope = registry.scope(one) and registry.scope(one) == registry.scope(other)
    return bool(same_scope) or re.sub(r"\d", "0", one) == re.sub(r"\d", "0", other)


class _Names:
    """Names to find slips of. It tries only the letters that some name has at each place."""

    def __init__(self, names: Iterable[str]) -> None:
        self._in_order = sorted(names)
        self._all = frozenset(self._in_order)
        self._endings = set(map(itemgetter(slice(-_ENDING, None)), self._in_order))
        self._one_letter_longer = lru_cache(maxsize=8192)(self._starts)  # short heads come up in nearly every name

    def near(self, name: str) -> frozenset[str]:
        """Returns those that are at most one omission, swap, change or insertion away."""
        slips = []
        # If no name ends as this one does, the slip must be in its ending.
        first = 0 if name[-_ENDING:] in self._endings else max(len(name) - _ENDING - 1, 0)
        for place in range(first, len(name) + 1):
            head, tail, rest = name[:place], name[place:], name[place + 1 :]
            starts = self._one_letter_longer(head)
            if not starts:
                break
            slips += [head + rest, head + rest[:1] + tail[:1] + rest[1:]]
            slips += [start + rest for start in starts]
            slips += [start + tail for start in starts]
        return self._all.intersection(slips)

    def _starts(self, head: str) -> list[str]:
        """Returns how the names that start with `head` go on, and `head` itself if it is one."""
        known, starts = self._in_order, []
        first = bisect_left(known, head)
        while first < len(known) and known[first].startswith(head):
            starts.append(start := known[first][: len(head) + 1])
            first = first + 1 if start == head else bisect_left(known, start + "\x7f", first + 1)
        return starts


@cache
def _suggestible(registry: Registry) -> _Names:
    return _Names([*registry.ranks, *registry.stand_ins])


@cache
def _imitable(registry: Registry) -> _Names:
    ranks = registry.ranks.items()
    return _Names(name for name, rank in ranks if rank < _WORTH_IMITATING and len(name) >= _SHORTEST_IMITATED)
