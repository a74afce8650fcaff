"""pom.xml, with what it inherits from its parents in the project."""

import posixpath
import re
from collections import ChainMap
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from msgspec.structs import replace

from verify_refs.core.project import Project
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.extract import xml_tree
from verify_refs.packages.extract.items import File, Item, Occurrence, Own, text_of, unknown_name, upwards
from verify_refs.packages.extract.xml_tree import Element
from verify_refs.packages.maven import routes
from verify_refs.packages.maven.registry import CENTRAL, parent_of, stated
from verify_refs.packages.sources.index_settings import UNKNOWN
from verify_refs.packages.sources.registry import FROM_ELSEWHERE, LONGEST_CONSTRAINT

_PROPERTY = re.compile(r"\$\{([^${}]++)\}")
_DEEPEST = 10  # properties within properties; our choice, which ends a cycle
_PLUGINS = ("plugin", "reportplugin", "extension")
_DECLARATIONS = (*_PLUGINS, "dependency", "parent")
# Their releases add no repository of releases, so they needn't be read.
_PARENTS_WITHOUT_REPOSITORIES = ("org.springframework.boot:", "org.sonatype.oss:oss-parent")
_FOR_ECLIPSE = "org.eclipse.m2e:lifecycle-mapping"
_NEVER_PUBLISHED = "It only holds settings for Eclipse, and was never published."
# Words in the tags of a plugin's settings.
_FETCHED = re.compile(r"dependenc|artifact(?!id)|signature|processorpath|resourcebundle")
_NOT_FETCHED = re.compile(r"exclu|inclu|ignor|ban|allow|filter|relocat|rules|override|mapping|missing|used|list$")
# A version stands third; where a type stands there, only the name is taken.
_IN_ONE_STRING = re.compile(r"([\w${}-]++\.[\w.${}-]++:[\w.${}-]++):(?:([\d$][^:\s]*+)|[a-z]++)(?::\S++)?")


class _Declaration(NamedTuple):
    name: str  # as written, with any properties
    version: str
    start: int
    scope: str = ""
    for_plugin: bool = False  # the repositories for plugins serve it
    profile: str | None = None  # the id of the one that holds it
    is_sure: bool = True  # it is known to be fetched


class Pom:
    def __init__(self, text: str, path: str, project: Project) -> None:
        self.document = xml_tree.parse(text)
        self.root = next(iter(self.document.all("project")), self.document)
        self._path, self._project = path, project

    @property
    def written_name(self) -> str:
        return f"{self.root.value('groupid') or self.root.value('parent', 'groupid')}:{self.root.value('artifactid')}"

    @cached_property
    def parent(self) -> "Pom | None":
        if not self.root.all("parent"):
            return None
        name, _ = parent_of(self.root)
        path = posixpath.join(posixpath.dirname(self._path), self.root.value("parent", "relativepath") or "..")
        near = self._project.survey(_poms)(posixpath.normpath(path if path.endswith(".xml") else f"{path}/pom.xml"))
        return near if near and name in (":", near.written_name) else self._project.survey(_by_name).get(name)

    @cached_property
    def lineage(self) -> list["Pom"]:
        """This one, and then its parents."""
        poms = [self]
        while (parent := poms[-1].parent) and parent not in poms:
            poms.append(parent)
        return poms

    @cached_property
    def _properties(self) -> dict[str, str]:
        profiles = [each for each in self._profiles if each.value("activation", "activebydefault") == "true"]
        # Any other profile supplies only what nothing else defines.
        found = _properties_of([*self._profiles, *(pom.root for pom in self.lineage[::-1]), *profiles])
        for field in ("groupid", "artifactid", "version"):
            inherited = self.root.value("parent", field)
            own = self.root.value(field) or inherited
            found |= {f"project.{field}": own, f"pom.{field}": own}
            found |= {f"project.parent.{field}": inherited, f"parent.{field}": inherited}
        return found

    @cached_property
    def _profiles(self) -> list[Element]:
        return [profile for pom in self.lineage[::-1] for profile in pom.root.all("profiles", "profile")]

    @cached_property
    def _properties_by_profile(self) -> dict[str, dict[str, str]]:
        found: dict[str, dict[str, str]] = {}
        for profile in self._profiles:
            found.setdefault(profile.value("id"), {}).update(_properties_of([profile]))
        return found

    def expand(self, text: str, profile: str | None = None) -> str:
        """`profile` is the id of the one that holds the text."""
        properties = ChainMap({} if profile is None else self._properties_by_profile.get(profile, {}), self._properties)
        for _ in range(_DEEPEST if "${" in text else 0):
            text = _PROPERTY.sub(lambda it: properties.get(it[1].lower()) or it[0], text)[:LONGEST_CONSTRAINT]
        return text

    def route(self, claim: PackageClaim, *, for_plugin: bool = False) -> IndexRoute:
        repositories = self._repositories["pluginrepositories" if for_plugin else "repositories"]
        urls = [url for url in repositories.values() if url]
        why_open = self._why_open(claim.name)
        route = routes.route(claim, urls, has_central="central" not in repositories, why_open=why_open)
        top = self.lineage[-1]
        name, version = parent_of(top.root)
        if name in (":", claim.name) or name.startswith(_PARENTS_WITHOUT_REPOSITORIES):
            return route
        return replace(route, parent=f"{name}@{top.expand(version)}")

    @cached_property
    def _outer_group(self) -> str:
        """The group of the first parent that is outside the project."""
        return self.lineage[-1].root.value("parent", "groupid")

    def _why_open(self, name: str) -> str:
        group, own = name.partition(":")[0], self.expand("${project.groupId}")
        if f"{group}.".startswith(f"{own}.") and (group == own or self._repositories["repositories"]):
            return routes.BUILT_NEARBY
        # An organisation's parent often names the repository of its own artifacts.
        if group.split(".")[:2] == own.split(".")[:2] == self._outer_group.split(".")[:2]:
            return "Its parent POM is outside the project, and may name a repository that has it. Check it by hand."
        return ""

    @cached_property
    def _repositories(self) -> dict[str, dict[str, str]]:
        """By section and id, each address; empty for one that serves no releases."""
        found: dict[str, dict[str, str]] = {"repositories": {}, "pluginrepositories": {}}
        for section, by_id in found.items():
            for root in (pom.root for pom in self.lineage[::-1]):
                for each in (*root.all(section, "*"), *root.all("profiles", "profile", section, "*")):
                    url = self.expand(each.value("url")) or UNKNOWN
                    by_id[each.value("id") or url] = "" if each.value("releases", "enabled") == "false" else url
        return found


def _properties_of(elements: list[Element]) -> dict[str, str]:
    return {each.tag: each.text for element in elements for each in element.all("properties", "*")}


def read(file: File) -> Iterator[Item]:
    pom = Pom(file.text, file.path, file.project)
    if pom.root.tag == "project" and pom.root.value("artifactid"):
        yield Own("maven", pom.expand(pom.written_name))
    has_own_route = pom.root.tag == "project" or pom.root.all("repositories")
    for declared in _declarations(pom.document, in_plugin=False):
        name, version = (pom.expand(part, declared.profile) for part in (declared.name, declared.version))
        claim = PackageClaim("maven", name, "manifest", stated(version), unread=not declared.is_sure)
        start = declared.start
        if declared.scope == "system" or name == _FOR_ECLIPSE:
            reason = _NEVER_PUBLISHED if name == _FOR_ECLIPSE else FROM_ELSEWHERE
            yield Occurrence(PackageClaim("maven", name, "manifest", elsewhere=reason), start)
        elif not CENTRAL.is_name(name):
            yield from [unknown_name(file, name, start)] if declared.is_sure else ()
        elif has_own_route:
            yield Occurrence(replace(claim, route=pom.route(claim, for_plugin=declared.for_plugin)), start)
        else:  # an excerpt, which takes the route of the build around it
            yield Occurrence(claim, start)


def read_excerpt(file: File) -> Iterator[Item]:
    whole = xml_tree.whole_elements(file.text, "dependency|plugin|parent|extension")
    try:
        return iter([item for item in read(file.part(whole)) if isinstance(item, Occurrence)])
    except ValueError:
        return iter(())


def _declarations(parent: Element, profile: str | None = None, *, in_plugin: bool) -> Iterator[_Declaration]:
    if parent.tag == "profile":
        profile = parent.value("id")
    for element in parent.children:
        is_plugin = in_plugin or element.tag in _PLUGINS
        if element.tag == "configuration":
            yield from _configured(element, profile)
            continue
        if element.tag in _DECLARATIONS and element.all("artifactid"):
            yield _by_fields(element)._replace(for_plugin=is_plugin, profile=profile)
        yield from _declarations(element, profile, in_plugin=is_plugin)


def _configured(element: Element, profile: str | None, path: str = "") -> Iterator[_Declaration]:
    """Yields the artifacts in a plugin's own settings, where only the tags around one tell whether it is fetched."""
    if _NOT_FETCHED.search(element.tag) or element.all("file"):  # the second installs or deploys a file of its own
        return
    path = f"{path}/{element.tag}"
    is_sure = bool(_FETCHED.search(path))
    if element.all("artifactid") and element.all("groupid"):
        yield _by_fields(element)._replace(profile=profile, is_sure=is_sure)
    elif is_sure and (parts := _IN_ONE_STRING.fullmatch(element.text)):
        yield _Declaration(parts[1], parts[2] or "", element.start + len(f"<{element.tag}>"), profile=profile)
    for child in element.children:
        yield from _configured(child, profile, path)


def _by_fields(element: Element) -> _Declaration:
    group = element.value("groupid") or ("org.apache.maven.plugins" if element.tag in _PLUGINS else "")
    start = element.all("artifactid")[0].start + len("<artifactId>")
    return _Declaration(
        f"{group}:{element.value('artifactid')}", element.value("version"), start, element.value("scope")
    )


def nearest(file: File) -> Pom | None:
    return next(filter(None, (file.project.survey(_poms)(f"{at}pom.xml") for at in upwards(file.folder))), None)


def _poms(project: Project) -> Callable[[str], Pom | None]:
    @cache
    def at(path: str) -> Pom | None:
        try:
            return Pom(text, path, project) if (text := text_of(project, path)) else None
        except ValueError:  # reported when that file is read for itself
            return None

    return at


def _by_name(project: Project) -> dict[str, Pom]:
    poms = (project.survey(_poms)(path) for path in project.files if posixpath.basename(path) == "pom.xml")
    return {pom.written_name: pom for pom in poms if pom}
