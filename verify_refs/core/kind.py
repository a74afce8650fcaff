"""What the pipeline asks of each kind of reference, and what it gives them to work with."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from verify_refs.core.model import Judgement, Location, Mention, Reference, Rule
from verify_refs.core.project import Project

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

    to: str
    text: str
    location: Location
    fields: dict[str, Any]  # the `cited` fields of the receiving kind, as far as they are known


Found = Mention[Any] | Problem | Include | Handoff


class Key(Struct, frozen=True):
    """A free key that a service takes. The settings, `login`, `doctor` and the page all work from this."""

    service: str  # the Service's id
    title: str  # as the kind's health check names the service
    variable: str  # in the environment
    page: str  # where a user gets one
    use: str  # a sentence on what it gains


@dataclass(frozen=True)
class Spelling:
    """What is left of a reference without its style, version, pin and other details. `audit` counts repeats by it."""

    sort: Literal["exact", "title", "parties"]  # only the last two can be joined to another spelling
    text: str
    year: int | None = None
    # Where it is said to be. Two of one spelling in one answer are two claims if these differ.
    numbers: str = field(default="", compare=False)


class Kind(ABC):
    """Importing a kind costs almost nothing: its methods import what they need, when an input needs it."""

    name: str  # in reports, sign-offs and indexes: "case"
    option: str  # in --only, settings and headings: "cases"
    never_checked: str  # what a verdict doesn't tell: "whether ..."
    omissions: Sequence[str] = ()  # summaries of evidence that say what was left undone, which every report counts
    # Reports show the text around a reference, but not around one in code, which may hold secrets.
    cited_in: Literal["legal writing", "reference lists", "code"]
    keys: Sequence[Key] = ()
    bibliography_suffixes: frozenset[str] = frozenset()  # a named file with one of these must not come up empty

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

    def source_titles(self) -> Mapping[str, str]:
        """Return the title that readers see for each `Evidence.source`. A source with none is shown as it is."""
        return {}

    def prefixes(self) -> Sequence[str]:
        """Return what may stand before the colon of a bare name, such as "pypi" in `--package pypi:httpx`."""
        return ()

    def root_markers(self) -> Sequence[str]:
        """Return the names of the files that show a folder to be a project's root."""
        return ()

    def spelling(self, reference: Reference) -> Spelling:
        """Return what `audit` knows a reference by."""
        return Spelling("exact", reference.identity)

    def dumps(self) -> "Sequence[Dump]":
        """Return the public dumps that `index build` can read for this kind."""
        return ()

    def index_entry(self, record: bytes) -> "Entry":
        """File one record of our own JSON Lines format. Raises ValueError if it isn't one."""
        raise ValueError(f"an offline index holds no {self.option}")

    def adopt(self, handoff: Handoff) -> Mention[Any] | None:
        """Take over a reference that another kind found."""
        return None
