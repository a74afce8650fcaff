"""Cargo's registry, and any other with a sparse index."""

import re
from functools import cache

import msgspec
from msgspec import Struct

from verify_refs.net import Reply
from verify_refs.packages.claim import PackageClaim, Via
from verify_refs.packages.rules import YANKED
from verify_refs.packages.sources.discovery import Discovery
from verify_refs.packages.sources.record import Package
from verify_refs.packages.sources.registry import LONGEST_CONSTRAINT, Client, Registry, host, packageurl
from verify_refs.packages.sources.semver import first_in_range, is_prerelease, precedence

_NAME = re.compile(r"[A-Za-z_][\w-]{0,63}", re.ASCII)
# npm's ranges allow more, such as 1 || 2 and ~>1.2, which Cargo refuses.
_COMPARATOR = re.compile(r" *+(?:[<>]=?|[=^~])? *+(?:\d++|[*xX])(?:\.(?:\d++|[*xX])){0,2}(?:[-+][\w.+-]++)? *+")


class _Release(Struct):
    name: str
    vers: str
    yanked: bool | None = False
    pubtime: str | None = None


# Every index has this page. A server without it has a wrong address or wants a sign-in, and its misses mean nothing.
_SETTINGS = Discovery("config.json", lambda reply: b'"dl"' in reply.body)


class Crates(Registry):
    control = "serde"
    withdrawal = YANKED
    missing = (404, 410, 451)

    def origin(self) -> str:
        return f"https://index.{host(_pages())}"

    def page(self, name: str) -> str:
        return _pages() + name

    def is_public(self, url: str) -> bool:
        """Also knows the index's git repository, by which lock files name it."""
        repository = f"https://github.com/rust-lang/{host(_pages())}-index"
        return super().is_public(url) or url.rstrip("/").removesuffix(".git") == repository

    def is_name(self, name: str) -> bool:
        return _NAME.fullmatch(name) is not None

    def canonical(self, name: str) -> str:
        return name.lower()

    def parse(self, argument: str, via: Via) -> PackageClaim | None:
        name, _, requirement = argument.strip().partition("@")
        return PackageClaim("cargo", name, via, requirement.removesuffix("latest")) if self.is_name(name) else None

    def fetch(self, client: Client, name: str) -> Package | None:
        # No two crates differ only by - and _, so one under the other spelling is the one that was meant.
        spellings = dict.fromkeys([name, name.replace("-", "_"), name.replace("_", "-")])
        package = next(filter(None, (_get(client, spelling) for spelling in spellings)), None)
        if not (package or client.is_public):
            _SETTINGS.of(client)
        return package

    def respelling(self, claim: PackageClaim, package: Package) -> str:
        """`cargo add` mends the spelling, while a manifest and `cargo install` must have it right."""
        if claim.program:
            return package.name if package.name.lower() != claim.name.lower() else ""
        return package.name if claim.via != "command" and not package.partial and package.name != claim.name else ""

    def choose(self, package: Package, constraint: str) -> str | None:
        if constraint.startswith("=") and constraint[1:] in package.versions:
            return constraint[1:]
        highest_first = sorted(package.versions, key=precedence, reverse=True)
        preferred = sorted(highest_first, key=lambda version: (version in package.withdrawn, is_prerelease(version)))
        if not constraint:
            return next(iter(preferred), None)
        is_valid = len(constraint) <= LONGEST_CONSTRAINT and all(map(_COMPARATOR.fullmatch, constraint.split(",")))
        return first_in_range(preferred, _as_npm_range(constraint)) if is_valid else None


def _as_npm_range(requirement: str) -> str:
    """A comma means "and", and a bare version means itself or any later one that is compatible."""
    parts = (part.partition("+")[0].strip() for part in requirement.split(","))
    return " ".join(f"^{part}" if re.fullmatch(r"\d[\d.]*+(?:-.*)?", part) else part for part in parts)


def _get(client: Client, name: str) -> Package | None:
    folder = {1: "1", 2: "2", 3: f"3/{name[0]}"}.get(len(name), f"{name[:2]}/{name[2:4]}")
    return client.get(f"{folder}/{name}", "text/plain", lambda reply: _package(reply, name))


def _package(reply: Reply, name: str) -> Package:
    releases = msgspec.json.Decoder(_Release).decode_lines(reply.body)
    if not releases or releases[-1].name.lower() != name:
        raise ValueError("not this crate's entry")
    return Package(
        "cargo",
        releases[-1].name,
        tuple(release.vers for release in releases),
        withdrawn={release.vers: "" for release in releases if release.yanked},
        # A release with no time may be the oldest, and then the age is unknown.
        created=min((release.pubtime or "")[:10] for release in releases) or None,
    )


@cache
def _pages() -> str:
    return str(packageurl("purl2url").get_repo_url("pkg:cargo/x")).removesuffix("x")


CRATES = Crates()
