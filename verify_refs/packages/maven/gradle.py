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
_NOT_FETCHED = re.compile(
    r"(?:project|path|because|[cC]apability|exclude|(?<!using[ (])(?<!with[ (])module|replacedBy|select|id|println)"
    r"[ (:=]++\Z"
)
_CONTROL_FLOW = ("if", "else", "for", "when", "switch", "try", "each", "forEach", "")  # a branch of `when` has no name
_DOTTED = re.compile(r"[a-z]\w*+(?:\.[\w-]++)++")
_REVERSED_DOMAIN = re.compile(r"(?:org|com|io|net|androidx|jakarta|javax)\.[a-z\d._-]++")
# A host ends with the sort of word that a group starts with.
_HOST = re.compile(
    r"(?!(?:[a-z]{2}|org|com|net|dev|androidx|jakarta|javax)\.).*\.(?:io|com|org|net|dev|local|internal)"
)
_VERSION_NOT_PORT = re.compile(r"(?!\d{4,5}$)[\d$\[+]")
_RICH_VERSION = re.compile(rf"\)\s*+\{{\s*+version\s*+\{{\s*+(?:strictly|require|prefer)[ (]++({STRING})(?! *+\+)")
_LOOK_BACK = 40  # characters, which hold the longest of those words and its punctuation
_FIELD = re.compile(rf"""["']?\b(group|name|version|classifier|ext|configuration)["']?\s*+[:=]\s*+({STRING}|[\w.]++)""")
_MAP = re.compile(rf"{_FIELD.pattern}(?:\s*+,\s*+{_FIELD.pattern}){{1,5}}")
_ENTRY = re.compile(rf"\bentry[ (]++({STRING})")
_POSITIONAL = re.compile(rf"(?<!exclude)(?<![pP]roperty)(?<!Of)\(({STRING}),\s*+({STRING})(?:,\s*+({STRING}))?")
_LIBRARY = re.compile(rf"\blibrary\({STRING},\s*+({STRING}),\s*+({STRING})\)(?:\.version\(({STRING}))?")
_HELPER = re.compile(
    rf"\b(?!(?:if|in|when|while|return|println)\b)\w++[ (]++(\w++)\(({STRING})(?:,\s*+(?:version\s*+=\s*+)?({STRING}))?"
)
_PART_OF_A_NAME = re.compile(r"[\w.${}-]++")
_LOCAL_HELPERS = re.compile(
    r"(?i)project|files?|filetree|platform|testfixtures|find\w+|get\w*|create|add|(?:has)?propert.*|uri|\w*npm"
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
        is_declared = _is_among_dependencies(script, start) or _CONFIGURATION.search(before)
        if re.search("[A-Za-z]", artifact) and (is_declared or _is_shaped(group, artifact, version, before)):
            if rich := _RICH_VERSION.match(script.code, string.end()):
                version = rich[1][1:-1]
            goes_on = script.code[string.end() : string.end() + _LOOK_BACK].lstrip(" ").startswith("+")
            is_cut = goes_on and parts[3] is None
            yield f"{group}:{artifact}{'…' if is_cut else ''}", "" if goes_on else version, start + 1


def _is_among_dependencies(script: Script, offset: int) -> bool:
    blocks = [name for name in script.around(offset) if name not in _CONTROL_FLOW]
    return blocks[-1:] in (["dependencies"], ["constraints"])


def _is_shaped(group: str, artifact: str, version: str, before: str) -> bool:
    """Tells an entry in a table of libraries from a task's path, an address or an image."""
    if not version:  # a BOM has it
        return bool(_REVERSED_DOMAIN.fullmatch(group) and artifact.islower() and before.rstrip().endswith(("=", ":")))
    if _HOST.fullmatch(group):
        return False
    is_an_old_group = group[0].isalpha() and artifact.startswith(group)  # as junit:junit
    return bool((_DOTTED.fullmatch(group) or is_an_old_group) and _VERSION_NOT_PORT.match(version))


def _fields(code: str) -> dict[str, str]:
    return {key: it[1:-1] if it[0] in "\"'" else f"${{{it}}}" for key, it in _FIELD.findall(code)}


def _in_maps(script: Script) -> Iterator[tuple[str, str, int]]:
    for found in _MAP.finditer(script.code):
        fields, start = _fields(found[0]), found.start()
        before = script.code[max(start - _LOOK_BACK, 0) : start]
        if not (fields.get("group") and "name" in fields) or _NOT_FETCHED.search(before):
            continue
        # A task has a group and a name too.
        if _is_among_dependencies(script, start) or _CONFIGURATION.search(before) or _DOTTED.fullmatch(fields["group"]):
            yield f"{fields['group']}:{fields['name']}", fields.get("version", ""), start
    for block in script.named("dependencySet"):  # of Spring's plugin
        head = script.code[block.start : block.end].partition("entry")[0]
        fields, coordinates = _fields(head), re.search(r"""\(["']([^"':]++):([^"']++)""", head)
        group, version = coordinates.groups() if coordinates else (fields.get("group"), fields.get("version", ""))
        for entry in _ENTRY.finditer(script.code, block.start, block.end):
            yield f"{group or '…'}:{entry[1][1:-1]}", version, entry.start(1) + 1


def _in_calls(script: Script, build: Build) -> Iterator[tuple[str, str, int]]:
    """Finds what is named by several arguments, by a helper, or as a plugin."""

    def declared(pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        return (each for each in pattern.finditer(script.code) if _is_among_dependencies(script, each.start()))

    yield from _in_maps(script)
    for found in declared(_POSITIONAL):
        group, artifact, version = (part[1:-1] for part in found.groups(""))
        if "." in group and CENTRAL.is_name(f"{group}:{artifact}"):
            yield f"{group}:{artifact}", version, found.start(1) + 1
    for found in _LIBRARY.finditer(script.code):  # of a catalog that the settings script defines
        group, artifact, version = (part[1:-1] for part in found.groups(""))
        yield f"{group}:{artifact}", version, found.start(2) + 1
    for found in declared(_HELPER):
        helper, argument, version = found[1], found[2][1:-1], (found[3] or "")[1:-1]
        if _PART_OF_A_NAME.fullmatch(argument) and not _LOCAL_HELPERS.fullmatch(helper):
            is_kotlins = helper in ("kotlin", "embeddedKotlin")
            name = f"org.jetbrains.kotlin:kotlin-{argument}" if is_kotlins else f"{helper}({found[2]})"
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
