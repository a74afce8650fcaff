"""Gradle's scripts, version catalogs and lock files."""

import posixpath
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from verify_refs.packages.claim import PackageClaim, Via
from verify_refs.packages.extract.items import File, Item, Occurrence, Own, unknown_name
from verify_refs.packages.extract.structured import Offsets, table
from verify_refs.packages.maven.build import SCRIPT, VARIABLE, Build
from verify_refs.packages.maven.registry import CENTRAL, stated
from verify_refs.packages.maven.script import STRING, Script

_COORDINATES = re.compile(r"([\w.${}-]++):([\w.${}-]++)(?::([^:@]*+))?(?:[:@][\w:@${}.-]*+)?")
_CONFIGURATION = re.compile(
    r"(?:[iI]mplementation|[aA]pi|[cC]ompile|Only|classpath|kapt|ksp|Processor|[pP]latform)[ (]++\Z"
)
_NOT_FETCHED = re.compile(r"(?:project|path|because|[cC]apability|exclude|module|replacedBy|id|println)[ (:=]++\Z")
_LOOK_BACK = 40  # characters, which hold the longest of those words and its punctuation
_FIELD = re.compile(rf"""["']?(group|name|version)["']?\s*+[:=]\s*+({STRING}|[\w.]++)""")
_MAP = re.compile(rf"{_FIELD.pattern}(?:\s*+,\s*+{_FIELD.pattern}){{1,2}}")
_POSITIONAL = re.compile(rf"\(({STRING}),\s*+({STRING})(?:,\s*+({STRING}))?")
_LIBRARY = re.compile(rf"\blibrary\({STRING},\s*+({STRING}),\s*+({STRING})\)(?:\.version\(({STRING}))?")
_HELPER = re.compile(rf"\w[ (]++(\w++)\(({STRING})(?:,\s*+(?:version\s*+=\s*+)?({STRING}))?")
_LOCAL_HELPERS = re.compile(
    r"(?i)project|files?|filetree|platform|testfixtures|find\w+|get\w*|create|add|propert.*|uri"
)
_PLUGIN = re.compile(rf"\b(id|kotlin)[ (]++({STRING})[ ).]*+version[ (]*+({STRING}|\w)")
_SUBSTITUTED = re.compile(r"""substitute[ (]++module\(["']([^"']++)["'].*project\(""")


def read_script(file: File) -> Iterator[Item]:
    script = Script(file.text)
    build = Build(file, script)
    yield from _own(file, script, build)
    for name, version, start in sorted([*_in_strings(script), *_in_calls(script, build)], key=lambda it: it[2]):
        is_plugin = "buildscript" in script.around(start) or build.builds_plugins
        yield _item(file, build, build.expand(name), build.expand(version), start, is_plugin=is_plugin)


def _item(
    file: File, build: Build, name: str, version: str, start: int, *, is_plugin: bool = False, via: Via = "manifest"
) -> Item:
    if not CENTRAL.is_name(name):
        return unknown_name(file, name, start)
    version = stated(version.partition("!!")[0])
    route = None if build.is_snippet else build.route(PackageClaim("maven", name, via, version), is_plugin=is_plugin)
    return Occurrence(PackageClaim("maven", name, via, version, route=route), start)


def _in_strings(script: Script) -> Iterator[tuple[str, str, int]]:
    for string in script.strings:
        start = string.start()
        # Only the last word of an expression within a string is looked up, and its quotes would hide the shape.
        text = VARIABLE.sub(lambda found: f"${{{found[1] or found[2]}}}", string[0][1:-1])
        before = script.code[max(start - _LOOK_BACK, 0) : start]
        if not (parts := _COORDINATES.fullmatch(text)) or _NOT_FETCHED.search(before):
            continue
        group, artifact, version = parts.groups("")
        # Elsewhere, as in a table of libraries, it needs a dotted group and a version to differ from a task's path.
        is_shaped = re.fullmatch(r"[a-z]\w*+(?:\.[\w-]++)++", group) and re.match(r"[\d$\[+]", version)
        is_declared = script.around(start)[-1:] in (("dependencies",), ("constraints",)) or _CONFIGURATION.search(
            before
        )
        if re.search("[A-Za-z]", artifact) and (is_declared or is_shaped):
            goes_on = script.code[string.end() : string.end() + _LOOK_BACK].lstrip(" ").startswith("+")
            is_cut = goes_on and parts[3] is None
            yield f"{group}:{artifact}{'…' if is_cut else ''}", "" if goes_on else version, start + 1


def _in_calls(script: Script, build: Build) -> Iterator[tuple[str, str, int]]:
    """Finds what is named by several arguments, by a helper, or as a plugin."""

    def declared(pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        found = pattern.finditer(script.code)
        return (each for each in found if script.around(each.start())[-1:] in (("dependencies",), ("constraints",), ()))

    for found in declared(_MAP):
        fields = {key: it[1:-1] if it[0] in "\"'" else f"${{{it}}}" for key, it in _FIELD.findall(found[0])}
        if fields.get("group") and "name" in fields:
            yield f"{fields['group']}:{fields['name']}", fields.get("version", ""), found.start()
    for found in declared(_POSITIONAL):
        group, artifact, version = (part[1:-1] for part in found.groups(""))
        if script.around(found.start()) and "." in group and CENTRAL.is_name(f"{group}:{artifact}"):
            yield f"{group}:{artifact}", version, found.start(1) + 1
    for found in _LIBRARY.finditer(script.code):  # of a catalog that the settings script defines
        group, artifact, version = (part[1:-1] for part in found.groups(""))
        yield f"{group}:{artifact}", version, found.start(2) + 1
    for found in declared(_HELPER):
        helper, argument, version = found[1], found[2][1:-1], (found[3] or "")[1:-1]
        if script.around(found.start()) and ":" not in argument and not _LOCAL_HELPERS.fullmatch(helper):
            name = f"org.jetbrains.kotlin:kotlin-{argument}" if helper == "kotlin" else f"{helper}({found[2]})"
            if helper != "npm":
                yield name, version, found.start(2) + 1
    # A plugin with no version is Gradle's own, the build's own, or has its version in another place.
    for found in _PLUGIN.finditer(script.code):
        prefix = "org.jetbrains.kotlin." if found[1] == "kotlin" else ""
        yield _marker(prefix + build.expand(found[2][1:-1])), found[3][1:-1], found.start(2) + 1


def _marker(plugin: str) -> str:
    """Returns the artifact by which Gradle finds a plugin."""
    return f"{plugin}:{plugin}.gradle.plugin"


def _own(file: File, script: Script, build: Build) -> Iterator[Own]:
    yield from (Own("maven", ":".join(name.split(":")[:2])) for name in _SUBSTITUTED.findall(script.code))
    if SCRIPT.search(file.path) and build.group:
        names = re.findall(rf"(?:rootProject\.name|artifactId)\s*+=?\s*+({STRING})", script.code)
        artifacts = [posixpath.basename(file.folder), build.value("POM_ARTIFACT_ID"), *(name[1:-1] for name in names)]
        yield from (Own("maven", f"{build.group}:{artifact}") for artifact in artifacts if artifact)


def read_catalog(file: File) -> Iterator[Item]:
    catalog, offsets, build = tomllib.loads(file.text), Offsets(file.text), Build(file)
    for section in ("libraries", "plugins"):
        for alias, entry in catalog.get(section, {}).items():
            if isinstance(entry, str):
                written = entry
            else:
                written = entry.get("module") or entry.get("id") or f"{entry.get('group', '')}:{entry.get('name', '')}"
            parts = written.split(":")
            name, rest = (_marker(parts[0]), parts[1:]) if section == "plugins" else (":".join(parts[:2]), parts[2:])
            version = rest[0] if rest else _version(table(entry).get("version", ""), table(catalog, "versions"))
            if section == "libraries" or version not in ("", "unspecified"):
                yield _item(file, build, name, version, offsets.find(section, alias))


def _version(version: Any, versions: dict[str, Any]) -> str:
    if "ref" in table(version):
        version = versions.get(version["ref"], "")
    if isinstance(version, dict):
        version = version.get("strictly") or version.get("require") or version.get("prefer") or ""
    return str(version)


def read_lock(file: File) -> Iterator[Item]:
    build, is_plugin = Build(file), "buildscript" in file.path or "settings-" in file.path
    for line in re.finditer(r"(?m)^[ \t]*+(?!#|empty=)([^\s=]++)", file.text):
        name, _, version = line[1].rpartition(":")
        yield _item(file, build, name or version, version, line.start(1), is_plugin=is_plugin, via="lock")
