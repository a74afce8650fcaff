"""Cases of Australia."""

from typing import TYPE_CHECKING

from verify_refs.cases.commonwealth import CommonwealthCountry

if TYPE_CHECKING:
    from verify_refs.cases.commonwealth.grammar import Grammar


class Australia(CommonwealthCountry):
    code = "au"

    @property
    def grammar(self) -> "Grammar":
        from verify_refs.cases.au.grammar import GRAMMAR

        return GRAMMAR


COUNTRY = Australia()
