"""Cases of the United Kingdom."""

from typing import TYPE_CHECKING

from verify_refs.cases.commonwealth import CommonwealthCountry

if TYPE_CHECKING:
    from verify_refs.cases.commonwealth.grammar import Grammar
    from verify_refs.cases.commonwealth.source import CaseSource


class UnitedKingdom(CommonwealthCountry):
    code = "uk"

    @property
    def grammar(self) -> "Grammar":
        from verify_refs.cases.uk.grammar import GRAMMAR

        return GRAMMAR

    @property
    def source(self) -> "CaseSource":
        from verify_refs.cases.uk.find_case_law import SOURCE

        return SOURCE


COUNTRY = UnitedKingdom()
