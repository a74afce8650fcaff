"""Commonwealth cases in an offline index. The keys are a lasting format (docs/abroad.md)."""

import msgspec

from verify_refs.cases.commonwealth.grammar import SHAPE, ForeignCite, Grammar
from verify_refs.cases.commonwealth.source import Decision
from verify_refs.cases.record import StoredCase
from verify_refs.index import Entry, Index
from verify_refs.text.normalise import words

_decode = msgspec.json.Decoder(StoredCase).decode


def parse(grammar: Grammar, written: str) -> ForeignCite | None:
    found = SHAPE.fullmatch(written)
    return grammar.read(found) if found else None


def key(grammar: Grammar, cite: ForeignCite) -> str:
    """No American key begins with a country's code."""
    return " ".join([grammar.country, *words(str(grammar.in_english(cite)))])


def read_entry(grammar: Grammar, written: bytes) -> Entry:
    """The entry has no words to search by, so that it never answers a search for an American name."""
    record = _decode(written)
    cites = [cite for one in record.citations if (cite := parse(grammar, one))]
    if not cites or len(cites) != len(record.citations):
        raise ValueError("each citation must be one of that country's, as '2019 SCC 65' and '[2019] UKSC 41' are")
    return Entry("case", msgspec.json.encode(record), sorted({key(grammar, cite) for cite in cites}), "")


def at(index: Index, grammar: Grammar, cite: ForeignCite) -> Decision | None:
    cases = map(_decode, index.get("case", key(grammar, cite)))
    return next((Decision(case, case.opinions) for case in cases), None)
