"""What is particular to a registry: its names, its versions and its wire format."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, Protocol, TypeVar
from urllib.parse import urlsplit

import msgspec

from verify_refs.core.model import Finding
from verify_refs.net import Rate, Reply
from verify_refs.packages.claim import IndexRoute, PackageClaim, Via
from verify_refs.packages.rules import DEPRECATED
from verify_refs.packages.sources import well_known
from verify_refs.packages.sources.record import Package
from verify_refs.packages.tables import unpacked
from verify_refs.text.normalise import without_credentials

Parsed = TypeVar("Parsed")
LONGEST_CONSTRAINT = 1000  # characters; our choice, to bound the time that a library for ranges can take
FROM_ELSEWHERE = "It comes from a URL, a repository or a folder, not from a registry."


class Client(Protocol):
    """One index, ready to be asked."""

    @property
    def is_public(self) -> bool: ...

    def get(self, path: str, accept: str, parse: Callable[[Reply], Parsed]) -> Parsed | None:
        """Returns the parsed reply for a path below the index, or for a whole URL; None if there is no such page."""


class Registry(ABC):
    path = ""  # of the public index, below its origin
    control: str  # a package that any mirror has: a registry that lacks it is not believed
    ranks_table: Path | None = None  # with none, no name is popular, and none is suggested
    stand_ins_table: Path | None = None
    affixes: Sequence[str] = ()  # patterns for what people add to a name by mistake
    withdrawal = DEPRECATED  # the rule for a version in Package.withdrawn
    has_accounts = False  # whether signing in to the public registry shows private packages
    missing: tuple[int, ...] = (404, 410)  # the statuses that say there is no such page
    rates: tuple[Rate, ...] = ()  # the public registry's limits
    at_once = 50  # requests; as many as uv allows itself
    back_off: float | None = None  # seconds for which the public registry is left alone after any 429
    reports_confusion = True  # a name that is free on it is an error, if the installer asks an extra index too
    timeout: float = 20  # seconds
    advice_on_a_miss = ""  # a clause, for a registry that can't tell a private package from an invented one

    @abstractmethod
    def origin(self) -> str:
        """Returns the scheme and host of the public registry."""

    @abstractmethod
    def page(self, name: str) -> str:
        """Returns the package's page for people."""

    @abstractmethod
    def is_name(self, name: str) -> bool: ...

    @abstractmethod
    def parse(self, argument: str, via: Via) -> PackageClaim | None:
        """Parses a name with an optional constraint, as the installer takes it; None if it is not that."""

    @abstractmethod
    def fetch(self, client: Client, name: str) -> Package | None:
        """Returns the record for what `key` gave."""

    @abstractmethod
    def choose(self, package: Package, constraint: str) -> str | None:
        """Returns the version that the installer would take. It is a withdrawn one only if no other will do."""

    def canonical(self, name: str) -> str:
        return name

    def key(self, claim: PackageClaim) -> str:
        """Returns what to fetch: the name, with the version too if the registry's list of versions is not whole."""
        return self.canonical(claim.project)

    def holders(self, claim: PackageClaim) -> Iterable[str]:
        """Returns the names under which an offline index may have the claim's package, the likeliest first."""
        return [self.canonical(claim.project)]

    def confirm_miss(self, reply: Reply) -> None:
        """Raises UnavailableError if a reply with a `missing` status really reports a failure."""
        return

    def respelling(self, claim: PackageClaim, package: Package) -> str:
        """Returns the record's name, if the installer takes only that spelling and the claim has another."""
        return ""

    def remarks(self, claim: PackageClaim, package: Package) -> Iterable[Finding]:
        """Returns the findings that only this registry has for a package that exists."""
        return ()

    def is_public(self, url: str) -> bool:
        """Tells whether a URL is on one of the public registry's hosts."""
        return host(url) == host(self.origin())

    def scope(self, name: str) -> str:
        """Returns the part of a name that only one owner can publish under, if it has one."""
        return ""

    def foreign_source(self, name: str) -> str:
        """Returns the title of another registry, if the name is one of its packages in disguise."""
        return ""

    def written(self, constraint: str) -> str:
        """Returns a constraint as it follows a name. Sign-offs are filed under this spelling."""
        return f"@{constraint}"

    @cached_property
    def stand_ins(self) -> dict[str, str]:
        """The names that people write in place of popular packages, each with its package."""
        table = self.stand_ins_table
        return msgspec.json.decode(unpacked(table), type=dict[str, str]) if table else {}

    @cached_property
    def ranks(self) -> dict[str, int]:
        """The popular names, in canonical form. The most used has rank 0."""
        return msgspec.json.decode(unpacked(self.ranks_table), type=dict[str, int]) if self.ranks_table else {}

    def fetch_created(self, client: Client, name: str) -> str | None:
        """Returns the day of the first release, for a registry whose records give only `modified`."""
        return None

    def fetch_extras(self, client: Client, url: str) -> tuple[str, ...] | None:
        """Returns the extras listed at one of a record's `metadata` URLs."""
        return None

    def inherits_indexes(self, client: Client, parent: str) -> bool:
        """Tells whether a route's `parent` may add an index."""
        return True

    def is_private_build(self, constraint: str) -> bool:
        """Tells whether the constraint asks for a sort of version that the public registry never accepts."""
        return False

    def is_copy(self, url: str) -> bool:
        """Tells whether a URL is the public registry's, or a well-known mirror's."""
        return self.is_public(url) or well_known.is_mirror(host(url))

    def is_publisher(self, url: str) -> bool:
        """Tells whether a URL is a well-known public index with its own contents, or the registry's test site."""
        return well_known.is_publisher(host(url)) or host(url) == f"test.{host(self.origin())}"

    def is_private(self, route: IndexRoute) -> bool:
        """Tells whether a route leads anywhere that the public can't read."""
        return route.opaque or bool(route.withheld) or not all(map(self.is_publisher, route.indexes))

    def is_popular(self, name: str) -> bool:
        return self.canonical(name) in self.ranks

    def route(
        self, main: Iterable[str] = (), extra: Iterable[str] = (), order: Literal["also", "after"] = "also"
    ) -> IndexRoute:
        """Returns the route of an installer that has `main` in place of its usual index, and `extra` beside it."""
        main = [url for url in main if url]
        named = [without_credentials(url).rstrip("/") for url in (*extra, *main) if url]
        private = tuple(dict.fromkeys(url for url in named if not self.is_copy(url)))
        if not private:
            return IndexRoute()
        return IndexRoute(private, order if not main or any(map(self.is_copy, named)) else "never")

    def route_among(self, urls: Iterable[str], *, has_public: bool, why_open: str = "") -> IndexRoute:
        """Returns the route of an installer with a list of sources, which need not hold the public registry."""
        listed = [url for url in (*urls, self.origin() if has_public else "") if url]
        route = self.route(listed) if listed else IndexRoute(default="never")
        return msgspec.structs.replace(route, opaque=bool(why_open) or not listed, why_open=why_open)


def host(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def origin_of(url: str) -> str:
    return "/".join(url.split("/")[:3])


def packageurl(module: str) -> Any:
    """Returns a module of the library that knows the public registries' addresses. It is untyped, and slow to load."""
    return import_module(f"packageurl.contrib.{module}")


def purl_type(url: str) -> str | None:
    """Returns the ecosystem that packageurl takes a download to belong to. Its patterns for hosts are loose."""
    purl = packageurl("url2purl").url2purl(url)
    return purl.type if purl else None


def basic(user: str, password: str) -> str:
    from base64 import b64encode

    return "Basic " + b64encode(f"{user}:{password}".encode()).decode("ascii")
