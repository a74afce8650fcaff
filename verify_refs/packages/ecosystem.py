"""What an ecosystem declares. Declaring one is cheap: each method imports what it needs, when an input needs it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from verify_refs.packages.claim import PackageClaim
    from verify_refs.packages.extract.items import File, Item, Occurrence
    from verify_refs.packages.extract.readers.command_line import Command
    from verify_refs.packages.extract.surroundings import Surroundings
    from verify_refs.packages.sources.index_settings import IndexSettings
    from verify_refs.packages.sources.registry import Registry

# install: every argument is a package; run: the first is, and the rest are its own; create: the first stands for a
# package that starts a project; inject: all but the first are; options: only the values of options are.
Mode = Literal["install", "run", "create", "inject", "options"]


class Installer(NamedTuple):
    """The command line of one program."""

    verbs: Mapping[str, Mode]  # "" if it takes none; a * stands for any word
    valued_options: str = ""  # those that take a value, with spaces between
    worded_verbs: Sequence[str] = ()  # those that also show a command in running text, or in a string of any file
    is_a_word: bool = False  # its name is common in other text, so only the name with a verb is searched for


class Format(NamedTuple):
    """A sort of file, and how to tell one. Names and paths are matched in lower case."""

    read: Callable[[File], Iterable[Item]]  # raises ValueError if the file is malformed
    # A manifest and a lock list dependencies. A `definition` is a manifest that also names a package of the project.
    sort: Literal["definition", "manifest", "lock", "code", "other"] = "other"
    names: str = ""  # whole names and .suffixes, with spaces between
    path: str = ""  # a pattern, which comes before any name
    content: str = ""  # a pattern, for text whose name says nothing
    within_yaml: str = ""  # a pattern that tells it from other YAML, whatever its name
    languages: str = ""  # a pattern for the tag of a document's code block
    interpreters: str = ""  # a pattern for the program on a script's first line
    resembles: Callable[[str], object] = lambda _: False  # tells it in pasted text, or in a block with no tag
    role: str = ""  # the role of an Include that points to one
    keywords: Sequence[bytes] = (b"",)  # a file with none of these is not worth decoding
    read_excerpt: Callable[[File], Iterable[Item]] | None = None  # for some lines of one, as a diff or a plan shows
    excerpt: str = ""  # a pattern that tells such lines

    @property
    def declares(self) -> bool:
        return self.sort in ("definition", "manifest", "lock")


class Ecosystem(ABC):
    """One ecosystem. It needs a name, a title and a registry; the defaults of the rest declare nothing."""

    name: str  # its type in package URLs
    service = ""  # as in VERIFY_REFS_<SERVICE>_URL, if that is not its name
    title: str
    osv_word = ""  # its name in OSV's records, up to any dot, if that isn't its title
    example = "NAME@VERSION"  # of an argument to --package
    formats: Sequence[Format] = ()
    installers: Mapping[str, Installer] = {}  # by program, in lower case
    # Patterns for calls that hand their arguments to an installer, with its command. Each starts with plain text.
    wrappers: Mapping[str, str] = {}
    syncing = "(?!)"  # a pattern for the start of a command that fetches whatever its manifests declare
    launchers: Sequence[str] = ()  # programs whose verb `run` may start one of the installers
    root_markers: Sequence[str] = ()  # files that stand at the root of a package
    manifests: Sequence[str] = ()  # files that a bare install command reads
    main_manifests: Sequence[str] = ()  # those whose own index also serves the imports below them
    configuration = ""  # a pattern for the paths of its tools' settings
    task_files: tuple[str, ...] = ()  # source files that are a tool's settings too
    generated = ""  # a pattern for the paths that its tools write, which are no one's own choice of packages
    list_keywords: Sequence[bytes] = ()  # `unread_lists` is tried on a file with any of these
    code_with_lists: tuple[str, ...] = ()  # the names of source files that it is tried on too
    address_keywords: Sequence[bytes] = ()  # `named_by_address` is tried on a file with any of these
    page_folder = ""  # what stands between the host and the name in the address of a package's page, if links count
    hook_words = "(?!)"  # a pattern for pre-commit's name for its language, and for the hooks that are written in it
    fetches_own_package = False  # its installer takes even the project's own package from the registry
    modules_are_packages = False  # a module that is installed from a URL or folder is the package of that name

    @property
    @abstractmethod
    def registry(self) -> Registry:
        """Its names, versions and wire format."""

    @cached_property
    def index_settings(self) -> IndexSettings:
        """The ways in which users and projects point its installers at other indexes."""
        from verify_refs.packages.sources.index_settings import IndexSettings

        return IndexSettings()

    @property
    def command(self) -> type[Command] | None:
        """Reads its installers' command lines, if there is more to them than `Command` knows."""
        return None

    def unread_lists(self, file: File) -> Iterable[Occurrence]:
        """Finds what looks like a list of its packages, in a file of any syntax."""
        return ()

    def named_by_address(self, file: File) -> Iterable[Occurrence]:
        """Finds the packages that addresses and other telling strings name, in a file of any syntax."""
        return ()

    def modules_named_in(self, document: str) -> Iterable[str]:
        """Finds the modules that a document speaks of as files, and so expects its reader to have."""
        return ()

    def resolve_import(self, claim: PackageClaim, around: Surroundings) -> Sequence[PackageClaim]:
        """Returns the packages that an import stands for: none for a virtual module, several in a namespace."""
        return [claim]

    def provides_program(self, name: str, around: Surroundings) -> bool:
        """Tells whether a dependency with another name is likely to have this program."""
        return False
