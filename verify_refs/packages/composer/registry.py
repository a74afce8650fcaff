"""Packagist, and any other repository with the metadata of Composer 2."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any
from urllib.parse import urljoin

from msgspec import Struct, field

from verify_refs.core.model import Finding, Severity
from verify_refs.net import Reply
from verify_refs.packages.claim import PackageClaim, Via
from verify_refs.packages.composer import versions
from verify_refs.packages.extract.structured import table
from verify_refs.packages.rules import NO_SUCH_VERSION
from verify_refs.packages.sources.discovery import Discovery
from verify_refs.packages.sources.record import Package
from verify_refs.packages.sources.registry import LONGEST_CONSTRAINT, Client, Registry, host, packageurl

_NAME = re.compile(r"[^\W_][\w.-]{0,200}/[^\W_][\w.-]{0,200}", re.ASCII)


class _Root(Struct):
    template: str = field(name="metadata-url", default="")


class _Metadata(Struct):
    packages: dict[str, list[dict[str, Any]]]
    minified: str = ""


def _template(reply: Reply) -> str:
    template = reply.json(_Root).template
    return template and urljoin(reply.url, template)


_TEMPLATE = Discovery("packages.json", _template)


class Packagist(Registry):
    reports_confusion = False  # the first repository that has a name keeps it
    control = "monolog/monolog"
    at_once = 20  # as its page about the API asks

    def origin(self) -> str:
        return f"https://repo.{site()}"

    def is_public(self, url: str) -> bool:
        return host(url).removeprefix("repo.") == site()

    def page(self, name: str) -> str:
        return f"https://{site()}/packages/{name}"

    def is_name(self, name: str) -> bool:
        return _NAME.fullmatch(name) is not None

    def canonical(self, name: str) -> str:
        return name.lower()

    def written(self, constraint: str) -> str:
        return f":{constraint}"

    def parse(self, argument: str, via: Via) -> PackageClaim | None:
        name, constraint = [*re.split(r"[:= ]|(?=@)", argument.strip(), maxsplit=1), ""][:2]
        return (
            PackageClaim("composer", name, via, re.sub(r"^@(?=\W*\d)", "", constraint)) if self.is_name(name) else None
        )

    def key(self, claim: PackageClaim) -> str:
        """The branches are in a second file, which is fetched only if no tag meets the constraint."""
        return f"{self.canonical(claim.name)} {claim.constraint[:LONGEST_CONSTRAINT]}".strip()

    def fetch(self, client: Client, name: str) -> Package | None:
        name, _, constraint = name.partition(" ")
        template = "p2/%package%.json" if client.is_public else _TEMPLATE.of(client)

        def releases(file: str) -> list[dict[str, Any]] | None:
            return client.get(template.replace("%package%", file), "application/json", lambda it: _releases(it, name))

        if (tags := releases(name)) is None:
            # Another repository may have no file of tags for a package with only branches.
            branches = None if client.is_public else releases(f"{name}~dev")
            return _package(name, branches) if branches else None
        package = _package(name, tags)
        return package if self.choose(package, constraint) else _package(name, tags + (releases(f"{name}~dev") or []))

    def choose(self, package: Package, constraint: str) -> str | None:
        if constraint in package.versions:
            return constraint
        allowed = (
            filter(versions.allowed_by(constraint), package.versions) if len(constraint) <= LONGEST_CONSTRAINT else ()
        )
        return max(allowed, key=lambda version: (versions.is_stable(version), versions.key(version)), default=None)

    def remarks(self, claim: PackageClaim, package: Package) -> Iterator[Finding]:
        """A model may name a major version that so far is only a branch."""
        taken = self.choose(package, claim.constraint)
        if taken and not versions.is_stable(taken) and re.fullmatch(r"[^a-uwA-Z]*\d[^a-uwA-Z]*", claim.constraint):
            message = f"No stable release of {claim.name} matches {claim.constraint}. Composer takes {taken}"
            yield NO_SUCH_VERSION.finding(f"{message} only if minimum-stability allows it.", severity=Severity.WARNING)


def _releases(reply: Reply, name: str) -> list[dict[str, Any]]:
    """In the minified form, each entry holds only what differs from the one before."""
    metadata, releases = reply.json(_Metadata), [dict[str, Any]()]
    if name not in metadata.packages:
        raise ValueError("not this package's entry")
    for entry in metadata.packages[name]:
        whole = (releases[-1] if metadata.minified else {}) | entry
        releases.append({key: value for key, value in whole.items() if value != "__unset"})
    return releases[1:]


def _package(name: str, releases: list[dict[str, Any]]) -> Package:
    notices = {}
    for release in releases:
        # A branch also answers to its alias, such as 2.x-dev for dev-main.
        version, abandoned = str(release.get("version", "")), release.get("abandoned")
        notice = f"abandoned for {abandoned}" if isinstance(abandoned, str) else "abandoned"
        for each in filter(None, (version, table(release, "extra", "branch-alias").get(version))):
            notices[str(each)] = notice if abandoned else ""
    # Only `published-time` is the registry's own. An author can set `time` to anything.
    created = min((str(release.get("published-time") or "")[:10] for release in releases), default="")
    withdrawn = {version: notice for version, notice in notices.items() if notice}
    return Package("composer", name, tuple(notices), withdrawn=withdrawn, created=created or None)


@cache
def site() -> str:
    return host(packageurl("purl2url").get_repo_url("pkg:composer/x/y"))


PACKAGIST = Packagist()
