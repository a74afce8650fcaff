"""An offline index as one more source. The keys are a lasting format (docs/briefs.md)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache, partial

import msgspec
from msgspec.structs import replace

from verify_refs.cases import names
from verify_refs.cases.claim import Authority, Cite, parse_cite
from verify_refs.cases.record import CaseRecord, Opinion, StoredCase
from verify_refs.cases.us import dockets
from verify_refs.cases.us.judge.dossier import Listing, Route
from verify_refs.cases.us.sources import queries
from verify_refs.cases.us.sources.volume import Volume
from verify_refs.index import Entry, Index, Scope
from verify_refs.lookup import Gap, Lookup
from verify_refs.text.normalise import words

ALL_OPINIONS = Scope("case", "opinions")
ALL_DOCKETS = Scope("case", "federal dockets")
_MOST_NAMESAKES = 300  # by judgement; a name with more is too common for its absence to be shown
_FEW_NAMESAKES = 20  # so many are sifted here in about the time of one more search
_MOST_IN_A_VOLUME = 10_000  # as many as OpenSearch gives; a volume of U.S. Reports has thousands of orders
_VOLUMES_KEPT = 16  # sorted for searching; the plan asks volume by volume
_LONGEST_NAME_SEARCHED = 600  # characters
_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(CaseRecord).decode
_decode_with_text = msgspec.json.Decoder(StoredCase).decode


def volume_scope(cite: Cite) -> Scope:
    return Scope("case", _volume_key(cite))


def _volume_key(cite: Cite) -> str:
    return f"volume {cite.volume_key}"


def miss_key(authority: Authority) -> str:
    """The key holds the name too, so that a miss says nothing of a real case that is cited there."""
    place = authority.cites[0].key if authority.cites else dockets.core(authority.docket)
    return f"{place}: {' '.join(words(authority.name or ''))}"


def entry(record: CaseRecord) -> Entry:
    keys = []
    for cite in map(parse_cite, record.citations):
        if cite:
            keys.append(cite.key)
        if cite and not cite.is_numbered:
            keys.append(_volume_key(cite))
    if record.court and (core := dockets.core(record.docket)):
        keys.append(f"docket {record.court} {core}")
    text = " ".join((record.searchable[:_LONGEST_NAME_SEARCHED], *_tags(record)))
    return Entry("case", _encode(record), [*dict.fromkeys(keys)], text)


def _tags(record: CaseRecord) -> tuple[str, str]:
    """Gives the words by which a search is narrowed."""
    return "isdocket" if record.is_docket else f"year{record.year}", f"court{record.court}"


def read_entry(written: bytes) -> Entry:
    record = _decode_with_text(written)
    if len(record.cites) != len(record.citations):
        raise ValueError("each citation must give a volume, a reporter and a page, as in '556 U.S. 662'")
    return entry(record)


class OfflineIndexes:
    """The run's offline indexes. Each method lists what they say, one index after another."""

    def __init__(self, lookup: Lookup, missing: Sequence[Authority] = ()) -> None:
        """The names of the `missing` cases are searched for together, when the first of them is wanted."""
        self._lookup = lookup
        self._missing = missing

    @cached_property
    def _names(self) -> "Callable[[Index], _Names]":
        return cache(partial(_Names, self._missing))

    @cached_property
    def _volume(self) -> Callable[[Index, str, str], Volume]:
        return lru_cache(_VOLUMES_KEPT)(_read_volume)

    def at(self, cite: Cite, authority: Authority) -> list[Listing | Gap]:
        def read(index: Index) -> list[Listing]:
            is_whole = _covers(index, ALL_OPINIONS, authority)
            return [_listing(index, "citation", map(_decode, index.get("case", cite.key)), cite, is_whole)]

        return self._ask(read)

    def in_volume(self, cite: Cite, name: str | None) -> list[Listing | Gap]:
        def read(index: Index) -> list[Listing]:
            volume = self._volume(index, cite.volume, cite.reporter)
            is_whole = len(volume) < _MOST_IN_A_VOLUME and index.covers("case", _volume_key(cite))
            return [_listing(index, "volume", volume.around(cite, name), cite, is_whole)]

        return self._ask(read)

    def named(self, authority: Authority) -> list[Listing | Gap]:
        return self._ask(lambda index: [*self._names(index).opinions(authority), *_recorded_miss(index, authority)])

    def dockets(self, authority: Authority) -> list[Listing | Gap]:
        return self._ask(lambda index: self._names(index).dockets(authority))

    def opinions(self, cite: Cite, record: CaseRecord) -> tuple[Opinion, ...] | Gap:
        def read(index: Index) -> tuple[Opinion, ...] | None:
            stored = map(_decode_with_text, index.get("case", cite.key))
            return next((case.opinions for case in stored if case.opinions and case.name == record.name), None)

        gap = None
        for outcome in self._lookup.ask_indexes(read):
            if not isinstance(outcome, Gap):
                return outcome.value
            gap = outcome
        return gap or ()

    def _ask(self, read: Callable[[Index], list[Listing]]) -> list[Listing | Gap]:
        said: list[Listing | Gap] = []
        for outcome in self._lookup.ask_indexes(read):
            said += [outcome] if isinstance(outcome, Gap) else outcome.value
        return said


class _Names:
    """Searches one index by name. Most names have few bearers or none, so one search settles every year and court."""

    def __init__(self, authorities: Sequence[Authority], index: Index) -> None:
        self._index = index
        wanted = list(filter(None, {names.search_words(authority.name or "") for authority in authorities}))
        found = zip(wanted, index.search_each("case", map(" ".join, wanted), _FEW_NAMESAKES), strict=True)
        self._rare = {chief: list(map(_decode, some)) for chief, some in found if len(some) < _FEW_NAMESAKES}

    def opinions(self, authority: Authority) -> list[Listing]:
        chief, year = names.search_words(authority.name or ""), authority.year
        if not chief:
            return []
        records: list[CaseRecord] = []
        is_cut_off = False
        for tags in [[f"year{near}"] for near in range(year - 1, year + 2)] if year else [[]]:
            records += (found := self._bearers(chief, tags))
            is_cut_off = is_cut_off or len(found) >= _MOST_NAMESAKES
        is_whole = _covers(self._index, ALL_OPINIONS, authority) and not is_cut_off
        return [_listing(self._index, "name", records, None, is_whole, is_cut_off)]

    def dockets(self, authority: Authority) -> list[Listing]:
        index, court = self._index, authority.court
        chief, number = names.search_words(authority.name or ""), dockets.core(queries.docket_number(authority))
        if not chief and not number:
            return []
        numbered = index.get("case", f"docket {court} {number}") if number else []
        named = self._bearers(chief, ["isdocket", f"court{court}"] if court else ["isdocket"]) if chief else []
        is_whole = _covers(index, ALL_DOCKETS, authority) and len(named) < _MOST_NAMESAKES
        return [_listing(index, "docket", [*map(_decode, numbered), *named], None, is_whole)]

    def _bearers(self, chief: tuple[str, ...], tags: list[str]) -> list[CaseRecord]:
        if chief in self._rare:
            return [record for record in self._rare[chief] if set(tags).issubset(_tags(record))]
        found = self._index.search("case", " ".join([*chief, *tags]), _MOST_NAMESAKES, every_word=True)
        return list(map(_decode, found))


def _recorded_miss(index: Index, authority: Authority) -> Iterator[Listing]:
    """A recorded miss stands for an empty answer by every route, on the day when it was looked for."""
    if date := index.missed("case", miss_key(authority)):
        empty = replace(_listing(index, "name", (), None, True), checked_at=date)
        yield from (replace(empty, route="citation", cite=cite) for cite in authority.cites)
        yield from (empty, replace(empty, route="docket"))


def _read_volume(index: Index, volume: str, reporter: str) -> Volume:
    cite = Cite(volume, reporter, "")
    return Volume(map(_decode, index.get("case", _volume_key(cite), _MOST_IN_A_VOLUME)), cite)


def _covers(index: Index, scope: Scope, authority: Authority) -> bool:
    """A case of the dump's own year, or of none, may have been decided after the dump was made."""
    return index.covers("case", scope.name) and 0 < (authority.year or 0) < int(index.manifest.date[:4])


def _listing(
    index: Index,
    route: Route,
    records: Iterable[CaseRecord],
    cite: Cite | None,
    is_whole: bool,
    is_cut_off: bool = False,
) -> Listing:
    manifest = index.manifest
    return Listing(f"index:{manifest.source}", manifest.date, route, tuple(records), cite, is_whole, is_cut_off)
