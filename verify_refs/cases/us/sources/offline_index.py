"""An offline index as one more source. The keys are a lasting format (docs/briefs.md)."""

from collections.abc import Iterable
from functools import lru_cache

import msgspec

from verify_refs.cases.claim import Authority, Cite
from verify_refs.cases.record import CaseRecord, Opinion, StoredCase
from verify_refs.cases.us import dockets
from verify_refs.cases.us.judge.dossier import Listing, Route
from verify_refs.cases.us.sources import queries
from verify_refs.cases.us.sources.volume import Volume
from verify_refs.index import Entry, Index, Scope
from verify_refs.text.normalise import words

ALL_OPINIONS = Scope("case", "opinions")
ALL_DOCKETS = Scope("case", "federal dockets")
_MOST_NAMESAKES = 300
_VOLUMES_KEPT = 16
_decode = msgspec.json.Decoder(CaseRecord).decode
_decode_with_text = msgspec.json.Decoder(StoredCase).decode


def volume_scope(cite: Cite) -> Scope:
    return Scope("case", f"volume {cite.volume_key}")


def miss_key(authority: Authority) -> str:
    """It holds the name too, so that a miss says nothing of a real case that is cited there."""
    place = authority.cites[0].key if authority.cites else dockets.core(authority.docket)
    return f"{place}: {' '.join(words(authority.name or ''))}"


def entry(record: CaseRecord) -> Entry:
    cites = record.cites
    keys = {cite.key for cite in cites} | {volume_scope(cite).name for cite in cites if not cite.is_numbered}
    if record.court and (core := dockets.core(record.docket)):
        keys.add(f"docket {record.court} {core}")
    tags = ["isdocket" if record.is_docket else f"year{record.year}", f"court{record.court}"]
    return Entry("case", msgspec.json.encode(record), sorted(keys), " ".join([record.searchable[:600], *tags]))


def read_entry(written: bytes) -> Entry:
    record = _decode_with_text(written)
    if len(record.cites) != len(record.citations):
        raise ValueError("each citation must give a volume, a reporter and a page, as in '556 U.S. 662'")
    return entry(record)


class Indexed:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._source = f"index:{index.manifest.source}"
        self._date = index.manifest.date
        self._volume = lru_cache(_VOLUMES_KEPT)(self._read_volume)

    def at(self, cite: Cite, authority: Authority) -> Listing:
        is_whole = self._covers(ALL_OPINIONS, authority)
        return self._answer("citation", self._index.get("case", cite.key), cite, is_whole)

    def volume(self, cite: Cite, name: str | None) -> Listing:
        scope = volume_scope(cite).name
        records = self._volume(cite.volume, cite.reporter).around(cite, name)
        return Listing(self._source, self._date, "volume", records, cite, self._index.covers("case", scope))

    def named(self, authority: Authority) -> Listing | None:
        query, year = queries.for_opinions(authority), authority.year
        if not query:
            return None
        tags = [f"year{near}" for near in range(year - 1, year + 2)] if year else [""]
        found = [self._search([*query.words, tag]) for tag in tags]
        is_whole = self._covers(ALL_OPINIONS, authority) and all(len(some) < _MOST_NAMESAKES for some in found)
        return self._answer("name", (record for some in found for record in some), None, is_whole)

    def docket(self, authority: Authority) -> Listing | None:
        query, court = queries.for_dockets(authority), authority.court
        if not query:
            return None
        numbered = self._index.get("case", f"docket {court} {query.docket}") if query.docket else []
        named = self._search([*query.words, "isdocket", f"court{court}" if court else ""]) if query.words else []
        is_whole = self._covers(ALL_DOCKETS, authority) and len(named) < _MOST_NAMESAKES
        return self._answer("docket", [*numbered, *named], None, is_whole)

    def recorded_miss(self, authority: Authority) -> list[Listing]:
        date = self._index.missed("case", miss_key(authority))
        if not date:
            return []
        by_citation = [Listing(self._source, date, "citation", (), cite) for cite in authority.cites]
        return [*by_citation, Listing(self._source, date, "name", ()), Listing(self._source, date, "docket", ())]

    def opinions(self, cite: Cite, record: CaseRecord) -> tuple[Opinion, ...]:
        stored = map(_decode_with_text, self._index.get("case", cite.key))
        return next((case.opinions for case in stored if case.opinions and case.name == record.name), ())

    def _read_volume(self, volume: str, reporter: str) -> Volume:
        cite = Cite(volume, reporter, "")
        return Volume(map(_decode, self._index.get("case", volume_scope(cite).name)), cite)

    def _search(self, terms: list[str]) -> list[bytes]:
        return self._index.search("case", " ".join(terms), _MOST_NAMESAKES, every_word=True)

    def _covers(self, scope: Scope, authority: Authority) -> bool:
        """A case of the dump's own year, or of none, may have been decided after it was made."""
        return self._index.covers("case", scope.name) and (authority.year or 9999) < int(self._date[:4])

    def _answer(self, question: Route, found: Iterable[bytes], cite: Cite | None, is_whole: bool) -> Listing:
        return Listing(self._source, self._date, question, tuple(map(_decode, found)), cite, is_whole)
