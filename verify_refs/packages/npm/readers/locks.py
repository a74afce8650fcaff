"""The lock files of npm, Yarn, pnpm and Bun."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.extract.items import File, Item, Occurrence, Own
from verify_refs.packages.extract.structured import Offsets, load_json, strings, table
from verify_refs.packages.npm.registry import NPM, split
from verify_refs.packages.sources.registry import FROM_ELSEWHERE, origin_of

_VERSION = re.compile(r"\d+\.\d+\.\d[\w.+-]*")
# Yarn's and pnpm's files are written by machine, in a regular layout that a YAML parser takes ten times as long over.
_YARN_ENTRY = re.compile(r'^"?([^\s#"][^\n]*):[ \t]*+\n((?:[ \t][^\n]*+\n?|\n)*+)', re.MULTILINE)
_YARN_FIELD = re.compile(r'^(?:  |\t)"?(version|resolved|resolution)"?:? "?([^"\s]+)', re.MULTILINE)
_YARN_PROGRAMS = re.compile(r"^  bin:\n((?:    .*+\n)++)", re.MULTILINE)
_PNPM_ENTRY = re.compile(r"""^  ['"]?/?(\S[^\n]*):\s*+resolution:([^\n]*+(?:\n    [^\n]*+)*+)""", re.MULTILINE)
_PNPM_KEY = re.compile(r"((?:@[^/]+/)?[^/@]+)[@/](\d+\.\d+\.\d[A-Za-z0-9.+-]*)")
_PNPM_SOURCE = re.compile(r"""\b(?:tarball|repo|directory): ['"]?([^\s,'"}]+)""")


def read_npm(file: File) -> Iterator[Item]:
    top, offsets = load_json(file.text), Offsets(file.text)
    if "packages" not in top:
        yield from _nested(table(top, "dependencies"), ("dependencies",), offsets)
    for path, entry in table(top, "packages").items():
        if "node_modules/" not in path:
            continue
        alias = path.rpartition("node_modules/")[2]
        name, resolved = str(entry.get("name", alias)), entry.get("resolved") or ""
        is_carried = entry.get("link") or (entry.get("inBundle") and not resolved)
        claim = _elsewhere(name) if is_carried else _locked(name, entry.get("version", ""), resolved)
        yield Occurrence(claim, offsets.find(path) + len(path) - len(alias))
        yield from (Own("npm", program, "program") for program in table(entry, "bin"))


def _nested(dependencies: dict[str, Any], path: tuple[str, ...], offsets: Offsets) -> Iterator[Item]:
    """Reads the first version of npm's format."""
    for alias, entry in dependencies.items():
        version = entry.get("version", "")
        name, version = split(version.removeprefix("npm:")) if version.startswith("npm:") else (alias, version)
        if not entry.get("bundled"):
            yield Occurrence(_locked(name, version, entry.get("resolved") or ""), offsets.find(*path, alias))
        yield from _nested(table(entry, "dependencies"), (*path, alias, "dependencies"), offsets)


def read_yarn(file: File) -> Iterator[Item]:
    if file.text.strip() and not re.search(r"yarn lockfile|__metadata|^  \"?version", file.text, re.MULTILINE):
        raise ValueError("it is not in Yarn's format")
    for entry in _YARN_ENTRY.finditer(file.text):
        fields = dict(_YARN_FIELD.findall(entry[2]))
        if "version" not in fields:
            raise ValueError(f"the entry on line {file.line_at(entry.start())} has no version")
        if entry[1] != "__metadata":
            yield Occurrence(_yarn_entry(entry[1], fields), entry.start(1))
        for programs in _YARN_PROGRAMS.findall(entry[2]):
            yield from (Own("npm", line.partition(":")[0].strip(' "'), "program") for line in programs.splitlines())


def _yarn_entry(selectors: str, fields: dict[str, str]) -> PackageClaim:
    if "resolution" in fields:
        name, reference = split(fields["resolution"])
        version, _, bindings = reference.removeprefix("npm:").partition("::")
        return _locked(name, version, unquote(bindings.partition("__archiveUrl=")[2]))
    name, spec = split(selectors.partition(",")[0].strip('"'))
    asked = NPM.dependency(name, spec, "lock")
    if not asked or (asked.elsewhere and "resolved" not in fields):
        return _elsewhere(name)
    return _locked(asked.name, fields["version"], fields.get("resolved", ""))


def read_pnpm(file: File) -> Iterator[Item]:
    found = False
    for entry in _PNPM_ENTRY.finditer(file.text):
        found, source = True, _PNPM_SOURCE.search(entry[2])
        if key := _PNPM_KEY.match(entry[1]):
            yield Occurrence(_locked(key[1], key[2], source[1] if source else ""), entry.start(1))
        elif NPM.is_name(name := split(entry[1])[0]):
            yield Occurrence(_elsewhere(name), entry.start(1))
    if not found and file.text.strip() and ("lockfileVersion" not in file.text or "resolution:" in file.text):
        raise ValueError("it is not laid out as pnpm writes it")


def read_bun(file: File) -> Iterator[Item]:
    offsets = Offsets(file.text)
    for entry in table(load_json(file.text), "packages").values():
        resolution, *rest = strings(entry)
        name, version = split(resolution)
        yield Occurrence(_locked(name, version, rest[0] if rest else ""), offsets.find("packages", resolution))


def _elsewhere(name: str) -> PackageClaim:
    return PackageClaim("npm", name, "lock", elsewhere=FROM_ELSEWHERE)


def _locked(name: str, version: str, url: str) -> PackageClaim:
    """Returns a locked claim. `url` is empty where the lock leaves the registry to the installer's settings."""
    registry = _registry_of(unquote(url), name) if url.startswith(("http:", "https:")) else None
    if not _VERSION.fullmatch(version) or (url and not registry):
        return _elsewhere(name)
    return PackageClaim("npm", name, "lock", version, route=_route(registry) if registry else None)


def _registry_of(url: str, name: str) -> str | None:
    """Returns the registry of a download; None if no registry lays out its files like that."""
    registry, found, _ = url.partition(f"/{name}/-/")
    if found or url.endswith("/"):
        return registry
    return origin_of(url) if f"/download/{name}/" in url or f"/{name}/download/" in url else None


@lru_cache(maxsize=64)
def _route(registry: str) -> IndexRoute:
    return NPM.route([registry])
