"""Of which code a bare "§ 355(b)" or "Rule 56" is, by what the same document cites in full."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from verify_refs.legal.federal import CFR, USC, Place
from verify_refs.legal.provisions import Provision
from verify_refs.statutes import tables
from verify_refs.statutes.claim import Cite

Code = tuple[str, str]  # with its title
Key = tuple[bool, str]  # whether it is a rule, and its number
# By judgement. Contracts, acts and the document itself have sections 1 to 99 too.
_FEWEST_DIGITS = 3
_LOCAL = re.compile(r"Local |L\.? ?(?:Civ|R)")  # such a rule is mostly a federal court's
_LAST_NUMBER = re.compile(r"(?<![\w.:–-])\d[\w.:–-]*$")


class Codes:
    def __init__(self, provisions: Sequence[Provision]) -> None:
        self._by_number: dict[Key, set[Code]] = defaultdict(set)
        self._by_chapter: dict[str, set[Code]] = defaultdict(set)
        self._rule_sets: set[Code] = set()
        self._not_federal: dict[Key, Provision] = {}
        self._of_named_texts = {_key(one) for one in provisions if one.is_of_named_text}
        for one in provisions:
            if not (one.places or one.is_unread) and (number := _LAST_NUMBER.search(one.source)):
                self._not_federal.setdefault((one.is_court_rule, number[0]), one)
            for place in one.places:
                if not (place.is_bare or place.is_in_appendix):
                    self._add(place)
        cites_a_state = any(not _LOCAL.match(one.written) for one in self._not_federal.values())
        self._is_a_states_document = cites_a_state and not self._by_number

    def _add(self, place: Place) -> None:
        code = place.code, place.title
        if not place.title:
            self._rule_sets.add(code)
        elif place.code == USC or (place.code == CFR and "." in place.number):
            self._by_chapter[_chapter(place)].add(code)
        else:
            return
        if not place.is_guess:
            self._by_number[not place.title, place.number].add(code)

    def tie(self, bare: Provision) -> Provision:
        """Return the provision as if it were cited in full, or as it is if the document leaves that open."""
        keys = [(bare.is_court_rule, place.number) for place in bare.places]
        codes = set[Code]().union(*(self._by_number.get(key, ()) for key in keys))
        if not codes and keys[0] in self._not_federal and not bare.is_of_named_text:
            return replace(bare, places=(), written=self._not_federal[keys[0]].source)
        if not codes and self.may_be_federal(bare):
            codes = self._likely(bare)
        if len(codes) != 1 or (bare.is_of_named_text and (bare.is_court_rule or not _is_telling(keys[0]))):
            return bare
        ((code, title),) = codes
        if title and code != bare.places[0].code:
            return bare
        places = []
        for place, key in zip(bare.places, keys, strict=True):
            is_sure = key in self._by_number and key not in self._not_federal and _is_telling(key)
            is_guess = place.is_guess or bare.is_of_named_text or not is_sure
            places.append(place._replace(code=code, title=title, is_bare=False, is_guess=is_guess))
        return replace(bare, places=tuple(places))

    def _likely(self, bare: Provision) -> set[Code]:
        """Return the cited sets that have such a rule, or the titles from which a section's neighbour is cited."""
        first = bare.places[0]
        if bare.is_court_rule:
            return {one for one in self._rule_sets if tables.rule_heading(Cite(*one, first.number))}
        return self._by_chapter.get(_chapter(first), set())

    def may_be_federal(self, bare: Provision) -> bool:
        first = bare.places[0]
        if self._is_a_states_document or _key(bare) in self._of_named_texts:
            return False
        if bare.is_court_rule:
            return first.number.isdecimal() or bool(self._likely(bare))
        return bool(first.code) and len(_stem(first)) >= _FEWEST_DIGITS


def _key(bare: Provision) -> Key:
    return bare.is_court_rule, bare.places[0].number


def _is_telling(key: Key) -> bool:
    is_rule, number = key
    return is_rule or sum(map(str.isdecimal, number)) >= _FEWEST_DIGITS


def _stem(place: Place) -> str:
    return re.split(r"\D", place.number)[0]


def _chapter(place: Place) -> str:
    """Return a regulation's part, or the hundred in which a section of the Code lies."""
    return f"{_stem(place)}." if place.code == CFR else _stem(place)[:-2]
