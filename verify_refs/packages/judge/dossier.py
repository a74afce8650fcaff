"""What the plan has learnt about a claim, for the judge."""

from msgspec import Struct

from verify_refs.lookup import Gap
from verify_refs.packages.sources.record import Package


class IndexAnswer(Struct, frozen=True):
    """What one package index or offline index said of a name."""

    source: str
    title: str
    package: Package | None
    checked_at: str
    public: bool = True  # it speaks for the public registry, perhaps as its mirror
    version: str | None = None  # the one that an installer would take
    lacks_version: bool = False


class PackageDossier(Struct, frozen=True):
    answers: tuple[IndexAnswer, ...]
    gap: Gap | None = None  # why some source that matters has not answered
    untrusted: tuple[str, ...] = ()  # the project's indexes that weren't asked, if nothing else is missing

    @property
    def best(self) -> IndexAnswer | None:
        """The first answer that has the package."""
        return next((answer for answer in self.answers if answer.package), None)
