"""The NuGet gallery, and any other feed with version 3 of its protocol."""

import re
from collections.abc import Iterator
from functools import cache
from urllib.parse import quote

from msgspec import Struct, field

from verify_refs.core.model import Finding, Severity
from verify_refs.net import Reply
from verify_refs.packages.claim import PackageClaim, Via
from verify_refs.packages.extract.structured import strings
from verify_refs.packages.nuget.versions import allowed_by, normalised
from verify_refs.packages.rules import NO_SUCH_VERSION
from verify_refs.packages.sources.discovery import Discovery
from verify_refs.packages.sources.record import Package
from verify_refs.packages.sources.registry import Client, Registry, host, packageurl
from verify_refs.packages.sources.semver import is_prerelease, precedence

_NAME = re.compile(r"(?=.{1,100}$)\w++(?:[.-]\w++)*+")  # with the letters of any script, as look-alikes use them
_JSON = "application/json"
_UNLISTED_YEAR = "1900"


class _Resource(Struct):
    url: str = field(name="@id")
    kind: str | list[str] = field(name="@type")


class _ServiceIndex(Struct):
    resources: list[_Resource]


class _Deprecation(Struct):
    message: str | None = None


class _Release(Struct):
    id: str
    version: str
    listed: bool = True
    published: str | None = None
    deprecation: _Deprecation | None = None


class _Leaf(Struct):
    release: _Release = field(name="catalogEntry")


class _Page(Struct):
    url: str = field(name="@id", default="")
    upper: str = ""
    items: list[_Leaf] | None = None  # a long history has its pages at their own addresses


class _Registration(Struct):
    items: list[_Page]


class _Versions(Struct):
    versions: list[str]


def _bases(reply: Reply) -> tuple[str, str] | None:
    """Returns where the lists of versions are, and the registrations if there are any that hold every version."""
    urls = {kind: each.url.rstrip("/") for each in reply.json(_ServiceIndex).resources for kind in strings(each.kind)}
    lists = urls.get("PackageBaseAddress/3.0.0")
    return (lists, urls.get("RegistrationsBaseUrl/3.6.0", "")) if lists else None


_BASES = Discovery("index.json", _bases)


class Gallery(Registry):
    path = "/v3"
    reports_confusion = False  # vendors' own feeds are common, and their prefixes are reserved
    control = "newtonsoft.json"

    def origin(self) -> str:
        return f"https://api.{_site()}"

    def is_public(self, url: str) -> bool:
        return host(url).removeprefix("api.").removeprefix("www.") == _site()

    def page(self, name: str) -> str:
        return f"https://www.{_site()}/packages/{quote(name)}"

    def is_name(self, name: str) -> bool:
        return _NAME.fullmatch(name) is not None

    def canonical(self, name: str) -> str:
        return name.lower()

    def parse(self, argument: str, via: Via) -> PackageClaim | None:
        name, _, version = argument.strip().replace("::", "@").partition("@")
        return PackageClaim("nuget", name, via, version) if self.is_name(name) else None

    def key(self, claim: PackageClaim) -> str:
        """Of a long history, only the page with the stated version is fetched."""
        return f"{self.canonical(claim.name)} {normalised(claim.constraint.strip('[]'))}".strip()

    def fetch(self, client: Client, name: str) -> Package | None:
        name, _, wanted = name.partition(" ")
        lists, registrations = _BASES.of(client)
        path = f"{quote(name)}/index.json"
        pages: list[_Page] = []
        if registrations:
            pages = client.get(f"{registrations}/{path}", _JSON, lambda reply: reply.json(_Registration).items) or []
        is_whole = bool(pages) and all(page.items for page in pages)
        holders = [page for page in pages if wanted and precedence(wanted) <= precedence(normalised(page.upper))]
        for page in holders[:1] or pages[-1:]:
            if page.url and not page.items:
                pages.append(client.get(page.url, _JSON, lambda reply: reply.json(_Page)) or page)
        releases = {normalised(leaf.release.version): leaf.release for page in pages for leaf in page.items or []}
        versions = list(releases)
        if not is_whole:
            if not (listed := client.get(f"{lists}/{path}", _JSON, lambda reply: reply.json(_Versions))):
                return None
            versions = list(map(normalised, listed.versions))
        days = [(release.published or "")[:10] for release in releases.values()] if is_whole else []
        first = min(days, default="")  # an unlisted release has no true date, and may be the oldest
        return Package(
            "nuget",
            next((each.id for each in reversed(releases.values()) if each.id.lower() == name), name),
            tuple(filter(None, versions)),
            withdrawn={version: why for version, each in releases.items() if (why := _withdrawal(each)) is not None},
            created=first if first and not first.startswith(_UNLISTED_YEAR) else None,
        )

    def choose(self, package: Package, constraint: str) -> str | None:
        if (exact := normalised(constraint)) in package.versions:
            return exact
        # NuGet takes the lowest version in a range, and the highest that fits a floating one.
        allowed = sorted(filter(allowed_by(constraint), package.versions), key=precedence)
        if not constraint or "*" in constraint:
            allowed = [it for it in allowed[::-1] if it.startswith(_floating_prefix(constraint))] or allowed
        return min(allowed, key=lambda it: (it in package.withdrawn, is_prerelease(it)), default=None)

    def remarks(self, claim: PackageClaim, package: Package) -> Iterator[Finding]:
        exact, prefix = normalised(claim.constraint), _floating_prefix(claim.constraint)
        is_there = exact in package.versions if exact else any(it.startswith(prefix) for it in package.versions)
        if not (is_there or package.partial):
            taken = self.choose(package, claim.constraint)
            message = f"{claim.name} has no version {claim.constraint}, so NuGet would take {taken} in its place."
            yield NO_SUCH_VERSION.finding(message, severity=Severity.WARNING)


def _floating_prefix(constraint: str) -> str:
    """Returns what a version must start with to fit one such as 1.2.*; empty for any other constraint."""
    numbers = re.match(r"(?:\d++\.){1,2}(?=\*)", constraint)
    return numbers[0] if numbers else ""


def _withdrawal(release: _Release) -> str | None:
    if release.deprecation:
        return release.deprecation.message or ""
    return None if release.listed else "unlisted"


@cache
def _site() -> str:
    return host(packageurl("purl2url").get_repo_url("pkg:nuget/x")).removeprefix("www.")


GALLERY = Gallery()
