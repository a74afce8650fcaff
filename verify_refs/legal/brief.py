"""A brief, read for everything that it cites."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from verify_refs.documents import Document
from verify_refs.legal import back_references, propositions, provisions, record_cites
from verify_refs.legal.attribution import give_out
from verify_refs.legal.citation import BackReference, Citation, Coverage, QuotedWords, in_order
from verify_refs.legal.prose import Prose
from verify_refs.legal.reader import CaseReader


class Brief(NamedTuple):
    prose: Prose
    citations: list[Citation]  # in the order of the text, each with its quotations
    uncited_quotations: list[QuotedWords]  # words that may be a court's, where no citation says which


def read_brief(document: Document, readers: Sequence[CaseReader]) -> Brief:
    def may_cite(line: str) -> bool:
        return any(re.search(reader.signs, line, re.VERBOSE) for reader in readers) or any(provisions.find(line))

    prose = Prose(document, may_cite)
    text = prose.text
    non_cases = [*provisions.find(text), *record_cites.find(text)]
    citations: list[Citation] = []
    for reader in readers:
        citations += reader.find(prose, citations, non_cases)
    for weaker in (non_cases, record_cites.guess(text)):
        taken = Coverage.of(text, citations)
        citations += [one for one in weaker if not taken.touches(one.start, one.end)]
    taken = Coverage(text, ((one.start, one.end) for one in citations))
    citations = in_order([*citations, *back_references.find(text, taken)])
    for reader in readers:
        citations = in_order(reader.resolve(prose, citations))
    citations = [one for one in citations if not (isinstance(one, BackReference) and one.form == "bare")]
    citations = list(back_references.link(prose, citations))
    propositions.give_out(prose, citations)
    return Brief(prose, citations, give_out(prose, citations))
