"""What a country's service must offer. It is sent a citation, and never a name."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from msgspec import Struct

from verify_refs.cases.commonwealth.grammar import ForeignCite
from verify_refs.cases.record import CaseRecord, Opinion
from verify_refs.lookup import Answered, Gap, Health, Lookup, Outcome, Question
from verify_refs.net import Service


class Decision(Struct, frozen=True):
    record: CaseRecord  # its `full_name` is the name in the other language, if it has two
    english: tuple[Opinion, ...] = ()
    french: tuple[Opinion, ...] = ()
    terms: str = ""  # what the source's licence wants shown with it


class CaseSource(ABC):
    service: Service
    question: Question[str, Decision | None]
    holds: str  # for `doctor`

    @abstractmethod
    def addresses(self, cite: ForeignCite) -> Sequence[str]:
        """Return the keys under which the case may be held, likeliest first; none if it can't be."""

    @abstractmethod
    def is_complete(self, lookup: Lookup, cite: ForeignCite) -> bool | Gap:
        """Tell whether every decision of that court and year is held, so that a miss accuses."""

    def is_unique(self, cite: ForeignCite) -> bool:
        """Tell whether only one case can have the citation, so that another case there accuses."""
        return True

    def sister_courts(self, cite: ForeignCite) -> Sequence[ForeignCite]:
        """Return the same number in the courts that writers mistake for this one."""
        return ()

    def at(self, lookup: Lookup, cite: ForeignCite) -> Outcome[Decision | None] | None:
        """Return None if the source has no place for such a citation."""
        outcome = None
        for address in self.addresses(cite):
            outcome = lookup.ask_one(self.question, address)
            if not isinstance(outcome, Answered) or outcome.value:
                break
        return outcome

    def health(self, lookup: Lookup) -> Health:
        return lookup.health(self.question, f"answers; needs no key; holds {self.holds}", "Those cases go unchecked.")
