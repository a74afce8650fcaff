"""What Canada, the United Kingdom and Australia share: neutral citations, paragraph pins, and one way to judge them."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from verify_refs.cases.country import Country
from verify_refs.core.kind import Found
from verify_refs.core.model import Judgement

if TYPE_CHECKING:
    from verify_refs.cases.claim import CaseClaim
    from verify_refs.cases.commonwealth.grammar import Grammar
    from verify_refs.cases.commonwealth.source import CaseSource
    from verify_refs.index import Entry
    from verify_refs.legal.brief import Brief
    from verify_refs.legal.citation import Citation
    from verify_refs.legal.prose import Prose
    from verify_refs.lookup import Health, Lookup


class CommonwealthCountry(Country):
    """A country gives its grammar and, if it has one, its source."""

    @property
    @abstractmethod
    def grammar(self) -> "Grammar": ...

    @property
    def source(self) -> "CaseSource | None":
        return None

    @property
    def signs(self) -> str:  # type: ignore[override]
        return self.grammar.signs

    def find(self, prose: "Prose", taken: "Sequence[Citation]", non_cases: "Sequence[Citation]") -> "list[Citation]":
        from verify_refs.cases.commonwealth.find import find

        return find(prose, self.grammar, taken)

    def resolve(self, prose: "Prose", citations: "list[Citation]") -> "Iterable[Citation]":
        from verify_refs.cases.commonwealth.short_forms import claim_names

        return claim_names(prose, self.code, citations)

    def mentions(self, brief: "Brief") -> Iterable[Found]:
        from verify_refs.cases.commonwealth.mentions import mentions

        return mentions(brief, self.code)

    def check(self, claims: "Sequence[CaseClaim]", lookup: "Lookup") -> Sequence[Judgement]:
        from verify_refs.cases.commonwealth.plan import Plan

        return Plan(self.grammar, self.source, lookup).check(claims)

    def health(self, lookup: "Lookup") -> "Iterable[Health]":
        return [self.source.health(lookup)] if self.source else []

    def source_titles(self) -> Mapping[str, str]:
        return {self.source.service.id: self.source.service.title} if self.source else {}

    def index_entry(self, record: bytes) -> "Entry":
        from verify_refs.cases.commonwealth.offline_index import read_entry

        return read_entry(self.grammar, record)
