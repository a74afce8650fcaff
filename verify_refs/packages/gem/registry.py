"""RubyGems, and any other server with its compact index."""

import re
from functools import cache

from verify_refs.net import Rate, Reply
from verify_refs.packages.claim import PackageClaim, Via
from verify_refs.packages.sources.discovery import Discovery
from verify_refs.packages.sources.record import Package, version_numbers
from verify_refs.packages.sources.registry import LONGEST_CONSTRAINT, Client, Registry, host, origin_of, packageurl

_NAME = re.compile(r"(?=.*[A-Za-z])\w[\w.-]{0,254}", re.ASCII)
_RELEASE = re.compile(r"(\d[0-9A-Za-z]*+(?:\.[0-9A-Za-z]++)*+)(?:-\S++)? (?:.*created_at:(\d{4}-\d\d-\d\d))?")
# An older server has no compact index, and answers 404 even for the gems that it holds.
_ALL_VERSIONS = Discovery("versions", lambda reply: b"---" in reply.body)


class Gems(Registry):
    control = "rake"
    rates = (Rate(10, 1),)  # as its guide to rate limits says

    def origin(self) -> str:
        return _origin()

    def is_public(self, url: str) -> bool:
        return host(url).removeprefix("www.").removeprefix("index.") == host(_origin())

    def page(self, name: str) -> str:
        return f"{_origin()}/gems/{name}"

    def is_name(self, name: str) -> bool:
        return _NAME.fullmatch(name) is not None

    def parse(self, argument: str, via: Via) -> PackageClaim | None:
        name, _, requirement = argument.strip().replace("@", ":").partition(":")
        is_gem = self.is_name(name) and not name.endswith(".gem") and "/" not in requirement
        return PackageClaim("gem", name, via, requirement.strip()) if is_gem else None

    def fetch(self, client: Client, name: str) -> Package | None:
        package = _get(client, name)
        # A mirror's own list is tens of megabytes long, so the control is tried first.
        if not (package or client.is_public or _get(client, self.control)):
            _ALL_VERSIONS.of(client)
        return package

    def choose(self, package: Package, constraint: str) -> str | None:
        if constraint in package.versions:
            return constraint
        # The index lists versions as they were published, and a fix for an old series may come last.
        highest_first = sorted(package.versions, key=version_numbers)[::-1]
        preferred = sorted(highest_first, key=lambda version: bool(re.search("[A-Za-z]", version)))
        if not constraint:
            return next(iter(preferred), None)
        return _first_that_meets(preferred, constraint) if len(constraint) <= LONGEST_CONSTRAINT else None


def _get(client: Client, name: str) -> Package | None:
    return client.get(f"info/{name}", "text/plain", lambda reply: _package(reply, name))


def _first_that_meets(versions: list[str], constraint: str) -> str | None:
    from univers.gem import GemRequirement, GemVersion, InvalidRequirementError

    try:
        requirement = GemRequirement(*map(str.strip, constraint.split(",")))
        return next((version for version in versions if requirement.satisfied_by(GemVersion(version))), None)
    except (InvalidRequirementError, ValueError):
        return None


def _package(reply: Reply, name: str) -> Package:
    """A yanked version is left out, so a gem may have none."""
    lines = reply.body.decode(errors="replace").splitlines()
    listed = [line for line in lines[lines.index("---") + 1 :] if line]
    releases = [release for line in listed if (release := _RELEASE.match(line))]
    if listed and not releases:
        raise ValueError("not a gem's entry")
    created = min((release[2] or "" for release in releases), default="")
    return Package("gem", name, tuple(dict.fromkeys(release[1] for release in releases)), created=created or None)


@cache
def _origin() -> str:
    return origin_of(packageurl("purl2url").get_repo_url("pkg:gem/x"))


GEMS = Gems()
