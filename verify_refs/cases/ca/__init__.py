"""Cases of Canada."""

from typing import TYPE_CHECKING

from verify_refs.cases.commonwealth import CommonwealthCountry

if TYPE_CHECKING:
    from verify_refs.cases.commonwealth.grammar import Grammar
    from verify_refs.cases.commonwealth.source import CaseSource


class Canada(CommonwealthCountry):
    code = "ca"

    @property
    def grammar(self) -> "Grammar":
        from verify_refs.cases.ca.grammar import GRAMMAR

        return GRAMMAR

    @property
    def source(self) -> "CaseSource":
        from verify_refs.cases.ca.a2aj import SOURCE

        return SOURCE


COUNTRY = Canada()
