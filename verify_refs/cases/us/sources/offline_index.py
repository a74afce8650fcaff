"""An offline index as one more source. The keys are a lasting format (docs/briefs.md)."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

import msgspec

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
    name = record.searchable[:_LONGEST_NAME_SEARCHED]
    sort = "isdocket" if record.is_docket else f"year{record.year}"
    return Entry("case", _encode(record), [*dict.fromkeys(keys)], f"{name} {sort} court{record.court}")


def read_entry(written: bytes) -> Entry:
    record = _decode_with_text(written)
    if len(record.cites) != len(record.citations):
        raise ValueError("each citation must give a volume, a reporter and a page, as in '556 U.S. 662'")
    return entry(record)


class OfflineIndexes:
    """The run's offline indexes. Each method yields what they say, one index after another."""

    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup
        self._volume = lru_cache(_VOLUMES_KEPT)(_read_volume)

    def at(self, cite: Cite, authority: Authority) -> Iterator[Listing | Gap]:
        def read(index: Index) -> list[Listing]:
            is_whole = _covers(index, ALL_OPINIONS, authority)
            return [_listing(index, "citation", map(_decode, index.get("case", cite.key)), cite, is_whole)]

        return self._ask(read)

    def in_volume(self, cite: Cite, name: str | None) -> Iterator[Listing | Gap]:
        def read(index: Index) -> list[Listing]:
            records = self._volume(index, cite.volume, cite.reporter).around(cite, name)
            return [_listing(index, "volume", records, cite, index.covers("case", volume_scope(cite).name))]

        return self._ask(read)

    def named(self, authority: Authority) -> Iterator[Listing | Gap]:
        return self._ask(lambda index: [*_by_name(index, authority), *_recorded_miss(index, authority)])

    def dockets(self, authority: Authority) -> Iterator[Listing | Gap]:
        return self._ask(lambda index: _by_docket(index, authority))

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

    def _ask(self, read: Callable[[Index], Iterable[Listing]]) -> Iterator[Listing | Gap]:
        for outcome in self._lookup.ask_indexes(lambda index: list(read(index))):
            yield from [outcome] if isinstance(outcome, Gap) else outcome.value


def _by_name(index: Index, authority: Authority) -> Iterator[Listing]:
    if chief := names.search_words(authority.name or ""):
        year = authority.year
        tags = [f"year{near}" for near in range(year - 1, year + 2)] if year else [""]
        # Most invented names are in no year, which one search shows.
        is_in_any_year = not year or index.search("case", " ".join(chief), 1, every_word=True)
        found = [_search(index, *chief, tag) for tag in tags if is_in_any_year]
        is_cut_off = any(len(some) >= _MOST_NAMESAKES for some in found)
        is_whole = _covers(index, ALL_OPINIONS, authority) and not is_cut_off
        records = (record for some in found for record in some)
        yield _listing(index, "name", records, None, is_whole)._replace(is_cut_off=is_cut_off)


def _by_docket(index: Index, authority: Authority) -> Iterator[Listing]:
    if query := queries.for_dockets(authority):
        court = authority.court
        numbered = index.get("case", f"docket {court} {query.docket}") if query.docket else []
        named = _search(index, *query.words, "isdocket", f"court{court}" if court else "") if query.words else []
        is_whole = _covers(index, ALL_DOCKETS, authority) and len(named) < _MOST_NAMESAKES
        yield _listing(index, "docket", [*map(_decode, numbered), *named], None, is_whole)


def _recorded_miss(index: Index, authority: Authority) -> Iterator[Listing]:
    """A recorded miss stands for an empty answer by every route, on the day when it was looked for."""
    if date := index.missed("case", miss_key(authority)):
        empty = _listing(index, "name", (), None, True)._replace(checked_at=date)
        yield from (empty._replace(route="citation", cite=cite) for cite in authority.cites)
        yield from (empty, empty._replace(route="docket"))


def _read_volume(index: Index, volume: str, reporter: str) -> Volume:
    cite = Cite(volume, reporter, "")
    return Volume(map(_decode, index.get("case", volume_scope(cite).name)), cite)


def _search(index: Index, *terms: str) -> list[CaseRecord]:
    return list(map(_decode, index.search("case", " ".join(terms), _MOST_NAMESAKES, every_word=True)))


def _covers(index: Index, scope: Scope, authority: Authority) -> bool:
    """A case of the dump's own year, or of none, may have been decided after the dump was made."""
    return index.covers("case", scope.name) and 0 < (authority.year or 0) < int(index.manifest.date[:4])


def _listing(index: Index, route: Route, records: Iterable[CaseRecord], cite: Cite | None, is_whole: bool) -> Listing:
    return Listing(f"index:{index.manifest.source}", index.manifest.date, route, tuple(records), cite, is_whole)
