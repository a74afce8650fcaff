"""What the pipeline asks of each kind of reference, and what it gives them to work with."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from verify_refs.core.model import Judgement, KindName, Location, Mention, Rule
from verify_refs.core.project import Project
from verify_refs.core.settings import KindOption

if TYPE_CHECKING:
    from verify_refs.documents import Source
    from verify_refs.index import Dump, Entry
    from verify_refs.lookup import Health, Lookup


class Problem(Struct, frozen=True):
    """A part of a file that could not be read, such as a broken entry. The rest is still checked."""

    message: str
    line: int | None = None


class Include(Struct, frozen=True):
    """A file that this one pulls in. The pipeline reads it once, if it lies inside the project."""

    path: Path  # from the including file's folder
    line: int
    role: str = ""  # becomes the Source's role: what the file is, whatever its name


class Handoff(Struct, frozen=True):
    """A reference that another kind should judge, such as a law review article in a brief."""

    to: KindName
    text: str
    location: Location
    fields: dict[str, Any]  # the `cited` fields of the receiving kind, as far as they are known


Found = Mention[Any] | Problem | Include | Handoff


class Kind(ABC):
    """Importing a kind costs almost nothing: its methods import what they need, when an input needs it."""

    name: KindName
    option: KindOption

    @abstractmethod
    def wants(self, path: PurePath) -> bool:
        """Whether a file in a folder is worth opening, by its name. A file that the user names is always offered."""

    @abstractmethod
    def extract(self, source: "Source", project: Project) -> Iterable[Found]:
        """Everything of this kind in one file. It may run in a worker process, and may raise UnreadableError."""

    @abstractmethod
    def check(self, mentions: Sequence[Mention[Any]], lookup: "Lookup") -> Sequence[Judgement]:
        """Look up the undecided mentions of many files together, and judge each. A failure leads to `unchecked`."""

    @abstractmethod
    def rules(self) -> Sequence[Rule]:
        """Every rule that this kind's findings name."""

    @abstractmethod
    def health(self, lookup: "Lookup") -> "Iterable[Health]":
        """Try each of this kind's services, as cheaply as it allows."""

    @abstractmethod
    def dumps(self) -> "Sequence[Dump]":
        """The public dumps that `index build` can read for this kind."""

    @abstractmethod
    def index_entry(self, record: bytes) -> "Entry":
        """File one record of our own JSON Lines format. Raises ValueError if it isn't one."""

    def adopt(self, handoff: Handoff) -> Mention[Any] | None:
        """Take over a reference that another kind found."""
        return None
