"""What a file asks for, and where its installer would look."""

from typing import Literal

from msgspec import Struct

Via = Literal["manifest", "lock", "command", "import"]
OUT_OF_REACH = "../"  # as a route's `hinted_by`: the project's settings lie above the folder that may be read


class IndexRoute(Struct, frozen=True):
    """Where a project tells its installer to look. A project is untrusted, so these are claims and not addresses."""

    indexes: tuple[str, ...] = ()  # never the public registry
    # When the installer asks its usual index: beside these, only once they have missed, or not at all.
    default: Literal["also", "after", "never"] = "also"
    opaque: bool = False  # it also looks somewhere that can't be asked by name, such as a page of links
    hinted_by: str = ""  # the file that hints at this route, if no reader could work it out
    why_open: str = ""  # of an opaque route: where else the name may be, as a sentence
    withheld: str = ""  # why no index at all may be asked, as a sentence
    parent: str = ""  # the key of a published package whose indexes the project inherits


class PackageClaim(Struct, frozen=True):
    """One mention's claim."""

    ecosystem: str
    name: str  # as written
    via: Via
    constraint: str = ""
    extras: tuple[str, ...] = ()
    route: IndexRoute | None = None  # None until the project's settings are consulted
    elsewhere: str = ""  # why no registry is concerned, as a sentence
    doubt: str = ""  # why a miss is only a warning, as a clause
    provider: str = ""  # the project to look up for an import name that differs from it
    vouched: bool = False  # it is known to exist somehow, so a registry's miss says nothing against it
    module: str = ""  # of an import until it is resolved: the whole dotted name
    members: tuple[str, ...] = ()  # and what it takes from that module
    is_guess: bool = False  # the provider's name only follows a custom, so a miss leaves the import open
    unread: bool = False  # no reader understood the text around it, so it may be no package at all
    question: str = ""  # why it is left to be checked by hand, as a sentence
    build: str = ""  # the part of a version after +, when it is set aside because its maker's index has it
    program: bool = False  # run by an installer, so it may be a program of some other package

    @property
    def project(self) -> str:
        return self.provider or self.name
