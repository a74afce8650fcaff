"""The words of a file. One pass that gathers them is several times as fast as a search for each keyword."""

import re
from collections.abc import Iterable
from functools import cache

from verify_refs.packages.ecosystems import ECOSYSTEMS

_LETTERS_ONLY = bytes(ord(it.lower() if it.isascii() and it.isalpha() else " ") for it in map(chr, range(256)))


class Keywords:
    def __init__(self, data: bytes) -> None:
        self._words = set(data.translate(_LETTERS_ONLY).split())

    def hold_any(self, phrases: Iterable[bytes]) -> bool:
        """Tells whether all the words of one of the phrases are there, in any case and order."""
        return any(_words_in(phrase) <= self._words for phrase in phrases)

    def command_openings(self) -> set[str]:
        """Returns a pattern for the start of each install command whose words are there."""
        return {opening for opening, words in _openings() if words <= self._words}


@cache
def _words_in(phrase: bytes) -> frozenset[bytes]:
    return frozenset(phrase.translate(_LETTERS_ONLY).split())


@cache
def _openings() -> list[tuple[str, frozenset[bytes]]]:
    openings = []
    for ecosystem in ECOSYSTEMS.values():
        for name, installer in ecosystem.installers.items():
            verbs = [""] if "" in installer.verbs else installer.worded_verbs
            openings += [(name, f"{name} {verb}") for verb in verbs]
            openings.append((name.upper(), f"{name} install"))  # as in $(PIP)
        openings += [(call, re.split(r"[(\[]", call)[0]) for call in ecosystem.wrappers]
    return [(opening, _words_in(words.encode())) for opening, words in openings]
