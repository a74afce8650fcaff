"""What the case kind asks of each country."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from verify_refs.core.kind import Found, Key
from verify_refs.core.model import Judgement
from verify_refs.legal.reader import CaseReader

if TYPE_CHECKING:
    from verify_refs.cases.claim import CaseClaim
    from verify_refs.index import Dump, Entry
    from verify_refs.legal.brief import Brief
    from verify_refs.lookup import Health, Lookup


class Country(CaseReader):
    """One country's cases. Like a kind, it imports what it needs inside its methods."""

    code: str  # the `country` of its claims
    keys: Sequence[Key] = ()

    @abstractmethod
    def mentions(self, brief: "Brief") -> Iterable[Found]:
        """Return the mentions of its own citations in a brief."""

    @abstractmethod
    def check(self, claims: "Sequence[CaseClaim]", lookup: "Lookup") -> Sequence[Judgement]:
        """Look up its claims together, and judge each."""

    def index_entry(self, record: bytes) -> "Entry":
        """File one of its cases in an offline index, under keys that no other country uses."""
        raise ValueError(f"an index can't hold cases of the country {self.code!r}")

    def health(self, lookup: "Lookup") -> "Iterable[Health]":
        return ()

    def source_titles(self) -> Mapping[str, str]:
        return {}

    def dumps(self) -> "Sequence[Dump]":
        return ()
