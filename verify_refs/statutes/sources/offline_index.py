"""Provisions in an offline index. A key is a citation in its standard form, such as "42 U.S.C. § 1983"."""

import msgspec

from verify_refs.index import Entry, Index
from verify_refs.legal import federal
from verify_refs.lookup import Gap, Lookup
from verify_refs.statutes.claim import Cite
from verify_refs.statutes.record import Dossier, Record, evidence

KIND = "statute"


def read_entry(data: bytes) -> Entry:
    record = msgspec.json.decode(data, type=Record)
    places = [place for citation in federal.find(record.citation) for place in citation]
    if len(places) != 1 or places[0].labels:
        raise ValueError("`citation` names one federal section, part, rule, law or page, such as 42 U.S.C. § 1983")
    return Entry(KIND, data, [str(Cite.of(places[0]))], record.heading)


def ask(lookup: Lookup, cite: Cite) -> Dossier | None:
    """Return what the first index that knows of a provision says: its record, or that it was looked for in vain."""

    def read(index: Index) -> list[Record] | None:
        records = [msgspec.json.decode(data, type=Record) for data in index.get(KIND, str(cite), 1)]
        is_known = records or index.missed(KIND, str(cite)) or index.covers(KIND, f"{cite.title} {cite.code}")
        return records if is_known else None

    for outcome in lookup.ask_indexes(read):
        if isinstance(outcome, Gap):
            return Dossier(gap=outcome)
        record = next(iter(outcome.value), None)
        return Dossier(record, [evidence(outcome.offline_index, record, outcome.checked_at)])
    return None
