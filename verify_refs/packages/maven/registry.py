"""Maven Central, and any other repository with its layout."""

import re
from functools import cache
from importlib import import_module

from verify_refs.net import Reply
from verify_refs.packages.claim import PackageClaim, Via
from verify_refs.packages.extract import xml_tree
from verify_refs.packages.sources.record import Package
from verify_refs.packages.sources.registry import (
    LONGEST_CONSTRAINT,
    Client,
    Registry,
    host,
    origin_of,
    packageurl,
    purl_type,
)

_NAME = re.compile(r"[\w-]++(?:\.[\w-]++)*+:\w[\w.-]*+", re.ASCII)
_EXACT = re.compile(r"(?!(?:LATEST|RELEASE|latest\.\w+)$)\w[\w.+-]{0,200}(?<!\+)", re.ASCII)
_MOST_ANCESTORS = 10  # of a POM; our choice, which ends a cycle
_UNSTABLE = re.compile(r"(?i)alpha|beta|snapshot|preview|[.-](?:rc|cr|m|ea|dev)[.-]?\d*$")


class Central(Registry):
    path = "/maven2"
    reports_confusion = False  # only the owner of a group can publish in it
    # It throttles a whole outgoing address, and so the user's builds too. Both figures are our choice.
    at_once = 10
    back_off = 3600
    control = "junit:junit"

    def origin(self) -> str:
        return _origin()

    def is_public(self, url: str) -> bool:
        """Also knows its other hosts."""
        other = f"https://{host(url)}{self.path}/x/y/1/y-1.jar"
        return super().is_public(url) or ("maven" in host(url) and purl_type(other) == "maven")

    def is_copy(self, url: str) -> bool:
        """A mirror's other paths copy other repositories."""
        is_of_central = re.search(r"(?:central|public|maven2?)/?$", url) is not None
        return self.is_public(url) or (is_of_central and super().is_copy(url.replace("//maven.", "//mirrors.")))

    def page(self, name: str) -> str:
        return f"{_origin()}{self.path}/{_folder(name)}/"

    def is_name(self, name: str) -> bool:
        return _NAME.fullmatch(name) is not None

    def written(self, constraint: str) -> str:
        return f":{constraint}"

    def parse(self, argument: str, via: Via) -> PackageClaim | None:
        parts = re.split("[:@]", argument.strip())
        name = ":".join(parts[:2])
        return PackageClaim("maven", name, via, "".join(parts[2:3])) if self.is_name(name) else None

    def key(self, claim: PackageClaim) -> str:
        return f"{claim.name}@{claim.constraint}" if _EXACT.fullmatch(claim.constraint) else claim.name

    def fetch(self, client: Client, name: str) -> Package | None:
        name, _, version = name.partition("@")
        versions = client.get(f"{_folder(name)}/maven-metadata.xml", "application/xml", _versions) or ()
        # Maven fetches a stated version without that list, which may be incomplete.
        if version and version not in versions and _fetch_pom(client, name, version):
            versions = (*versions, version)
        return Package("maven", name, versions) if versions else None

    def inherits_indexes(self, client: Client, parent: str) -> bool:
        name, _, version = parent.partition("@")
        for _ in range(_MOST_ANCESTORS):
            if not (self.is_name(name) and _EXACT.fullmatch(version)):
                return True
            if not (pom := _fetch_pom(client, name, version)):
                return True
            for section in ("repositories", "pluginrepositories"):
                for each in (*pom.all(section, "*"), *pom.all("profiles", "profile", section, "*")):
                    if each.value("releases", "enabled") != "false" and not self.is_copy(each.value("url")):
                        return True
            if not pom.all("parent"):
                return False
            name, version = parent_of(pom)
        return True

    def choose(self, package: Package, constraint: str) -> str | None:
        if _EXACT.fullmatch(constraint):
            return constraint if constraint in package.versions else None
        # The list is in order of publication, which is near enough to the order of versions.
        newest_first = package.versions[::-1]
        preferred = sorted(newest_first, key=lambda version: bool(_UNSTABLE.search(version)))
        if constraint.startswith(("[", "(", "]")):
            return _first_in_range(preferred, constraint) if len(constraint) <= LONGEST_CONSTRAINT else None
        prefix = constraint[:-1] if constraint.endswith("+") else ""
        return next((version for version in preferred if version.startswith(prefix)), None)


def stated(version: str) -> str:
    """Returns a version, unless it holds a variable or is a slot for the reader's own."""
    return "" if re.search(r"[$@{}<>…]|\.\.\.|^[A-Za-z_. -]*$|\b[xX]\.[xXyY]", version) else version.strip()


def _first_in_range(versions: list[str], constraint: str) -> str | None:
    maven = import_module("univers.maven")  # it is untyped, and slow to load

    # Gradle may also turn a square bracket outwards to exclude a bound.
    brackets = re.sub(r"\[$", ")", re.sub(r"^\]", "(", constraint.replace(" ", "")))
    brackets = re.sub(r"\[([^,\[\]]++),\1\]", r"[\1]", brackets)  # the library refuses equal bounds
    try:
        allowed = maven.VersionRange(brackets)
        return next((version for version in versions if maven.Version(version) in allowed), None)
    except (ValueError, TypeError):
        return None


def _versions(reply: Reply) -> tuple[str, ...]:
    document = xml_tree.parse(reply.body.decode("utf-8-sig", "replace"))
    if not document.all("metadata"):
        raise ValueError("not an artifact's metadata")
    return tuple(each.text for each in document.all("metadata", "versioning", "versions", "version"))


def _project(reply: Reply) -> xml_tree.Element:
    if not (found := xml_tree.parse(reply.body.decode("utf-8-sig", "replace")).all("project")):
        raise ValueError("not a POM")
    return found[0]


def parent_of(pom: xml_tree.Element) -> tuple[str, str]:
    """Returns the name and the version."""
    return f"{pom.value('parent', 'groupid')}:{pom.value('parent', 'artifactid')}", pom.value("parent", "version")


def _fetch_pom(client: Client, name: str, version: str) -> xml_tree.Element | None:
    path = f"{_folder(name)}/{version}/{name.partition(':')[2]}-{version}.pom"
    return client.get(path, "application/xml", _project)


def _folder(name: str) -> str:
    group, _, artifact = name.partition(":")
    return f"{group.replace('.', '/')}/{artifact}"


@cache
def _origin() -> str:
    return origin_of(packageurl("purl2url").DEFAULT_MAVEN_REPOSITORY)


CENTRAL = Central()
