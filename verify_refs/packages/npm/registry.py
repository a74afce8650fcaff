"""The npm registry, and any other that speaks its protocol."""

import re
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct

from verify_refs.net import Reply
from verify_refs.packages.claim import PackageClaim, Via
from verify_refs.packages.sources.record import Package, Status
from verify_refs.packages.sources.registry import (
    FROM_ELSEWHERE,
    LONGEST_CONSTRAINT,
    Client,
    Registry,
    host,
    origin_of,
    packageurl,
    purl_type,
)
from verify_refs.packages.sources.semver import first_in_range

_ABBREVIATED = "application/vnd.npm.install-v1+json; q=1.0, application/json; q=0.8, */*"
_FULL = "application/json"
_LONGEST_NAME = 214  # npm's own limit
_NAME = re.compile(r"@[_-]?[A-Za-z0-9][\w.-]*/[\w-][\w.-]*|[A-Za-z0-9][\w.-]*", re.ASCII)
_NOT_A_RANGE = re.compile(r"[:/\\]|^\.|\.(?:tgz|tar|tar\.gz)$")
_PLACEHOLDER_VERSION = re.compile(r"0\.0\.\d+-security(\.\d+)?")


class _Version(Struct):
    deprecated: Any = None


class _Document(Struct, rename="kebab"):
    name: str
    versions: dict[str, _Version] | None = None
    dist_tags: dict[str, Any] = {}
    time: dict[str, Any] = {}
    modified: str | None = None


class Npm(Registry):
    control = "npm"
    ranks_table = Path(__file__).parent / "tables" / "ranks.json.gz"
    affixes = (r"^node-", r"(?:[-.]?js|-node)$")
    has_accounts = True

    def origin(self) -> str:
        return _addresses()[0]

    def is_public(self, url: str) -> bool:
        return _is_public_host(host(url))

    def page(self, name: str) -> str:
        return _addresses()[1] + name

    def is_name(self, name: str) -> bool:
        return len(name) <= _LONGEST_NAME and _NAME.fullmatch(name) is not None

    @cached_property
    def popular_scopes(self) -> frozenset[str]:
        return frozenset(map(self.scope, self.ranks)) - {""}

    def scope(self, name: str) -> str:
        return name.partition("/")[0] if name.startswith("@") else ""

    def foreign_source(self, name: str) -> str:
        return "JSR" if self.scope(name) == "@jsr" else ""

    def parse(self, argument: str, via: Via) -> PackageClaim | None:
        name, spec = split(argument.strip())
        return None if _NOT_A_RANGE.search(name.rpartition("/")[2]) else self.dependency(name, spec, via)

    def dependency(self, name: str, spec: str, via: Via) -> PackageClaim | None:
        """Reads a key and value of a table of dependencies. An alias stands for its target."""
        spec = spec.strip()
        if spec.startswith("npm:"):
            target, spec = split(spec.removeprefix("npm:"))
            # Yarn also writes "npm:^1.2", with no name.
            is_range = not spec and re.match(r"[~^<>=*]|\d+(\.|$)|latest$", target)
            name, spec = (name, target) if is_range else (target, spec)
        if not self.is_name(name):
            return None
        if _NOT_A_RANGE.search(spec):
            return PackageClaim("npm", name, via, elsewhere=FROM_ELSEWHERE)
        return PackageClaim("npm", name, via, spec)

    def fetch(self, client: Client, name: str) -> Package | None:
        package = _get(client, name, _ABBREVIATED)
        # Some private registries have only the full document.
        return package if package or client.is_public else _get(client, name, _FULL)

    def fetch_created(self, client: Client, name: str) -> str | None:
        package = _get(client, name, _FULL)
        return package.created if package else None

    def choose(self, package: Package, constraint: str) -> str | None:
        if constraint in package.versions:
            return constraint
        latest = package.tags.get("latest") or next(reversed(package.versions), None)
        if constraint in ("", "*", "latest"):
            return latest
        if constraint in package.tags:
            return package.tags[constraint]
        if len(constraint) > LONGEST_CONSTRAINT:
            return None
        # The registry lists versions as they were published, so the newest that fits is near enough to the highest.
        newest_first = package.versions[::-1]
        preferred = sorted(newest_first, key=lambda v: (v in package.withdrawn, v != latest))
        return first_in_range(preferred, constraint)


def split(argument: str) -> tuple[str, str]:
    """Returns the name, which may start with an @, and what follows the next @."""
    name, _, spec = argument[1:].partition("@")
    return argument[:1] + name, spec


def _get(client: Client, name: str, accept: str) -> Package | None:
    return client.get(name.replace("/", "%2f"), accept, lambda reply: _package(reply, name))


def _package(reply: Reply, name: str) -> Package | None:
    document = reply.json(_Document)
    if document.name != name:
        if document.name.lower() == name.lower():  # a server that ignores case has answered for another package
            return None
        raise ValueError("another package's document")
    if document.versions is None and not (document.time or document.modified):
        raise ValueError("not a package's document")
    versions = document.versions or {}
    tags = {tag: version for tag, version in document.dist_tags.items() if isinstance(version, str)}
    status: Status = "active"
    if not versions and "unpublished" in document.time:
        status = "unpublished"
    elif _PLACEHOLDER_VERSION.fullmatch(tags.get("latest", "")):
        status = "held"
    return Package(
        "npm",
        name,
        tuple(versions),
        withdrawn={number: _notice(version) for number, version in versions.items() if version.deprecated},
        tags=tags if versions else {},
        status=status,
        created=_day(document.time.get("created")),
        modified=_day(document.modified or document.time.get("modified")),
    )


def _notice(version: _Version) -> str:
    return version.deprecated if isinstance(version.deprecated, str) else ""


def _day(moment: object) -> str | None:
    return moment[:10] if isinstance(moment, str) else None


@cache
def _addresses() -> tuple[str, str]:
    """Returns the registry's origin, and the start of a package's page on the website."""
    urls = packageurl("purl2url")
    return origin_of(urls.get_download_url("pkg:npm/x@1.0.0")), urls.get_repo_url("pkg:npm/x").removesuffix("x")


@cache
def _is_public_host(name: str) -> bool:
    if name == host(_addresses()[0]):
        return True
    # Yarn's alias for it.
    return bool(re.fullmatch(r"\w+\.\w+\.(com|org)", name)) and purl_type(f"https://{name}/x/-/x-1.0.0.tgz") == "npm"


NPM = Npm()
