"""What the scripts of a Gradle build say about one of its files: the repositories and the variables in force."""

import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from verify_refs.core.project import Project
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.extract.items import File, text_of, upwards
from verify_refs.packages.maven import routes
from verify_refs.packages.maven.registry import CENTRAL
from verify_refs.packages.maven.script import STRING, Script
from verify_refs.packages.sources.index_settings import UNKNOWN
from verify_refs.packages.sources.registry import LONGEST_CONSTRAINT

SCRIPT = re.compile(r"\.gradle(?:\.kts)?$|(?:buildSrc|build-logic)/.*\.(?:kt|groovy)$")
_PROJECTS_OWN = re.compile(r"(?:^|/)(?:build|settings)\.gradle(?:\.kts)?$")
_KINDS = "mavenCentral|jcenter|google|gradlePluginPortal|mavenLocal|flatDir|maven|ivy"
_REPOSITORY = re.compile(rf"\b({_KINDS})(?:\s*+[({{]| url:)|(?<![\w.])(\w++)(?=\(\)| \{{)")
_NO_HELPERS = ("exclusiveContent", "else", "all", "clear", "configureEach")
_URL = re.compile(r"""["'](https?://[^"'\s]++)["']""")
_FILTER = re.compile(rf"\b(in|ex)clude(Group|Module|Version)(\w*+)[ (]++({STRING})(?:\s*+,\s*+({STRING}))?")
VARIABLE = re.compile(r"""\$\{[^{}]*?\b(\w++)["')\]]*+\}|\$(?:\w++\.(?=[A-Za-z_]))*+(\w++)""")
_PROPERTY = re.compile(r"(?m)^[ \t]*+([\w.]++)[ \t]*+[=:][ \t]*+(\S++)")
_FOR_PLUGINS = {"buildscript", "pluginManagement"}
_LOCAL = "The build also takes artifacts from a local folder or build, which can't be asked. Check it by hand."
_NO_REPOSITORY = IndexRoute(
    default="never",
    opaque=True,
    withheld="The build names no repository that serves it, so it may be private. Check it by hand.",
)


class Repository(NamedTuple):
    kind: str
    url: str
    for_plugins: bool
    is_exclusive: bool
    includes: list[str]  # patterns for names, with * as the only wildcard
    excludes: list[str]

    def serves(self, name: str) -> bool:
        included = not self.includes or any(fnmatchcase(name, pattern) for pattern in self.includes)
        return included and not any(fnmatchcase(name, pattern) for pattern in self.excludes)


class Build:
    def __init__(self, file: File, script: Script | None = None) -> None:
        self._file, self._script = file, script
        self._folders = upwards(file.folder)
        scripts = file.project.survey(_scripts)
        has_settings = (
            at for at in self._folders if {f"{at}settings.gradle", f"{at}settings.gradle.kts"} & scripts.keys()
        )
        self.root = next(has_settings, "")
        # A catalog or a shared script serves every project of the build.
        is_shared = not _PROJECTS_OWN.search(file.path) and not file.path.endswith(".lockfile")
        others = (
            other
            for path, other in scripts.items()
            if path.startswith(self.root) and not (script and path == file.path)
            if is_shared or not _PROJECTS_OWN.search(path) or path[: path.rfind("/") + 1] in self._folders
        )
        self.scripts = [*([script] if script else []), *others]

    def value(self, variable: str) -> str:
        """Returns a variable's string; empty if it has none or several, or if many things have one of that name."""
        if variable in ("version", "name"):
            return ""
        values = self._variables.get(variable, set())
        if len(values) > 1:  # a table of libraries often has the same keys as the table of their versions
            values = {value for value in values if ":" not in value}
        return next(iter(values)) if len(values) == 1 else ""

    def expand(self, text: str) -> str:
        return VARIABLE.sub(lambda found: self.value(found[1] or found[2]) or found[0], text[:LONGEST_CONSTRAINT])

    @cached_property
    def _variables(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for script in self.scripts:
            for name, values in script.variables.items():
                found[name] = values | found.get(name, set())
        for prefix in self._folders[::-1]:
            for name, value in self._file.project.survey(_properties)(prefix):
                found[name] = {value, *found.get(name, ())}
        return found | (self._script.variables if self._script else {})

    @cached_property
    def _repositories(self) -> list[Repository]:
        return [repository for script in self.scripts for repository in repositories(script)]

    @cached_property
    def builds_plugins(self) -> bool:
        """Whether the script's own dependencies may come from the plugin portal, as those of buildSrc do."""
        own = repositories(self._script) if self._script else ()
        return any(each.kind == "gradlePluginPortal" and not each.for_plugins for each in own)

    @cached_property
    def _includes_outer_build(self) -> bool:
        return any(re.search(r"""includeBuild[ (]++["']\.\./""", script.code) for script in self.scripts)

    @property
    def is_snippet(self) -> bool:
        """Whether the script is quoted in a document, and leaves its repositories unsaid."""
        return self._script is not None and not SCRIPT.search(self._file.path) and not repositories(self._script)

    def route(self, claim: PackageClaim, *, is_plugin: bool = False) -> IndexRoute:
        # A catalog doesn't say which of its entries are on the build's own class path.
        may_be_plugin = is_plugin or bool(re.search("gradle|plugin", claim.name))
        declared = [each for each in self._repositories if may_be_plugin or not each.for_plugins]
        serving = [each for each in declared if each.serves(claim.name)]
        serving = [each for each in serving if each.is_exclusive] or serving
        kinds = {each.kind for each in serving}
        if claim.name.endswith(".gradle.plugin") and not any(each.for_plugins for each in declared):
            kinds.add("gradlePluginPortal")  # Gradle's default
        if not declared and not (self.scripts and (SCRIPT.search(self._file.path) or not self._script)):
            kinds.add("mavenCentral")  # a snippet, or a catalog by itself
        if not kinds:
            return _NO_REPOSITORY
        why_open = ""
        if kinds & {"mavenLocal", "flatDir", "ivy"} or self._includes_outer_build:
            why_open = _LOCAL
        elif "gradlePluginPortal" in kinds and may_be_plugin:
            why_open = routes.ON_THE_PORTAL
        elif "google" in kinds and claim.name.startswith("com.google."):
            why_open = routes.ON_GOOGLES
        elif "jcenter" in kinds:
            why_open = "It may have been only on JCenter, which has closed. Check it by hand."
        elif claim.name.partition(":")[0] == self.group:
            why_open = routes.BUILT_NEARBY
        # The portal and JCenter pass requests on to Central.
        has_central = bool(kinds & {"mavenCentral", "jcenter", "gradlePluginPortal"})
        urls = [each.url for each in serving if each.url]
        return routes.route(claim, urls, has_central=has_central, why_open=why_open)

    @cached_property
    def group(self) -> str:
        """The group under which the build publishes."""
        for script in self.scripts:
            for found in re.finditer(rf"\bgroup\s*+=?\s*+({STRING})", script.code):
                if set(script.around(found.start())) <= {"allprojects", "subprojects"}:
                    return self.expand(found[1][1:-1])
        properties = (pair for at in self._folders for pair in self._file.project.survey(_properties)(at))
        return next((value for name, value in properties if name.lower() == "group"), "")


@lru_cache(maxsize=1024)  # each file of a build asks about the same scripts
def repositories(script: Script) -> list[Repository]:
    def is_helper(call: re.Match[str]) -> bool:
        """A plugin's or the build's own function may add any repository."""
        return call[2] not in _NO_HELPERS and script.around(call.start())[-1:] == ("repositories",)

    found = [call for call in _REPOSITORY.finditer(script.code) if call[1] or is_helper(call)]
    blocks = {block.start: block for block in script.blocks}
    exclusive = list(script.named("exclusiveContent"))
    listed = []
    for call, following in zip(found, [*(each.start() for each in found[1:]), len(script.code)], strict=False):
        around, start = script.around(call.start()), call.start()
        is_declared = "repositories" in around or script.code.endswith("repositories.", 0, start)
        if not is_declared or {"publishing", "uploadArchives"} & set(around):
            continue
        line_end = script.code.find("\n", start, following) + 1 or following
        body = script.code[start : blocks[start].end if start in blocks else line_end]
        if "snapshotsOnly" in body:
            continue
        holder = next((block for block in exclusive if block.start < start < block.end), None)
        filters = list(_filters(script.code[holder.start : holder.end] if holder else body))
        url = (address[1] if (address := _URL.search(body)) else UNKNOWN) if call[1] in ("maven", None) else ""
        kind = "mavenCentral" if url and CENTRAL.is_copy(url) else call[1] or "maven"
        includes, excludes = ([pattern for way, pattern in filters if way == wanted] for wanted in ("in", "ex"))
        listed.append(Repository(kind, url, bool(_FOR_PLUGINS & set(around)), bool(holder), includes, excludes))
    return listed


def _filters(code: str) -> Iterator[tuple[str, str]]:
    for way, what, how, *strings in _FILTER.findall(code):
        group, artifact = (string[1:-1] for string in strings)
        if how == "ByRegex":
            # A project's pattern is never compiled, so only its plain start is kept, which matches more names.
            group = re.split(r"[(\[|^$+?{]|\.?\*|\\\w", re.sub(r"\\+\.", ".", group.lstrip("^")))[0] + "*"
            artifact = ""
        if what == "Version" and way == "ex":
            continue
        yield way, f"{group}:{artifact or '*'}"
        if how == "AndSubgroups":
            yield way, f"{group}.*"


def _scripts(project: Project) -> dict[str, Script]:
    found = {}
    for path in filter(SCRIPT.search, project.files):
        with suppress(ValueError):  # reported when that file is read for itself
            found[path] = Script(text_of(project, path))
    return found


def _properties(project: Project) -> Callable[[str], list[tuple[str, str]]]:
    return cache(lambda prefix: _PROPERTY.findall(text_of(project, posixpath.join(prefix, "gradle.properties"))))
