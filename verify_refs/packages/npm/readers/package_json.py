"""package.json, and pnpm-workspace.yaml for its catalogs and overrides."""

import re
from collections.abc import Iterator
from typing import Any

from verify_refs.core.kind import Problem
from verify_refs.core.project import Project
from verify_refs.packages.extract.items import MALFORMED, File, Item, Occurrence, Own, shifted, text_of, upwards
from verify_refs.packages.extract.readers.commands import read_commands
from verify_refs.packages.extract.structured import Offsets, load_json, strings, table, yaml_scalars
from verify_refs.packages.npm.registry import NPM

_SECTIONS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_OVERRIDES = (("overrides",), ("resolutions",), ("pnpm", "overrides"))
# In "a>b", "a/b" and "**/@scope/b@<2", the package is the last.
_PARENT = re.compile(r"(?<=[^\s@|])>(?![=\d])")
_OVERRIDDEN = re.compile(r"(?:^|/)((?:@[\w.-]+/)?[\w.-]+)(?:@[^/]*)?$")
_COMMENT_OR_SLOT = re.compile(r"^(//|#|_comment)|\{\{|<%|\$\{")
_UNFILLED = re.compile(r"^\$|^__|[{%]")  # a reference to another entry, or a template's slot
Ranges = dict[tuple[str, str], str]  # by catalog and package


def read(file: File) -> Iterator[Item]:
    top, offsets = load_json(file.text), Offsets(file.text)
    if "unity" in top:  # a game engine's manifest of the same name
        return
    yield from (Own("npm", name) for name in strings(top.get("name")))
    yield from (Own("npm", program, "program") for program in table(top, "bin"))
    for section in _SECTIONS:
        if top.get(section) and not table(top, section):
            yield Problem(f"`{section}` is not a table of names.", file.line_at(offsets.find(section)))
        for name, spec in table(top, section).items():
            if isinstance(spec, str) and spec.startswith("catalog:"):
                spec = file.project.survey(_Catalogs).range(file.folder, spec.removeprefix("catalog:").strip(), name)
            yield from _dependency(file, name, spec, offsets.find(section, name))
    for path in _OVERRIDES:
        yield from _overrides(file, table(top, *path), path, offsets)
    for (_, name), spec in _json_catalogs(top).items():
        yield from _dependency(file, name, spec, offsets.find("catalog", name))
    for name, script in table(top, "scripts").items():
        if isinstance(script, str):
            yield from shifted(read_commands(file, script), offsets.find("scripts", name, script))


def read_workspace(file: File) -> Iterator[Item]:
    for scalar in yaml_scalars(file.text):
        match scalar.path:
            case ("catalog", name) | ("catalogs", _, name):
                yield from _dependency(file, name, scalar.value, scalar.key_start)
            case ("overrides", selector):
                yield from _override(file, selector, scalar.value, scalar.key_start)


def _dependency(file: File, name: str, spec: Any, start: int) -> Iterator[Item]:
    if _COMMENT_OR_SLOT.search(name):
        return
    spec = spec if isinstance(spec, str) and not _UNFILLED.search(spec.partition(":")[0]) else ""
    if claim := NPM.dependency(name, spec, "manifest"):
        yield Occurrence(claim, start)
        if claim.name != name:
            yield Own("npm", name, "module")  # an alias, which the code imports
    else:
        yield Problem(f"{name[:80]!r} is not a name that npm would accept.", file.line_at(start))


def _overrides(file: File, overrides: dict[str, Any], path: tuple[str, ...], offsets: Offsets) -> Iterator[Item]:
    for selector, value in overrides.items():
        if isinstance(value, dict):
            yield from _overrides(file, value, (*path, selector), offsets)
        else:
            keys = path if selector == "." else (*path, selector)
            yield from _override(file, keys[-1], value, offsets.find(*keys))


def _override(file: File, selector: str, spec: Any, start: int) -> Iterator[Item]:
    if not isinstance(spec, str) or spec == "-" or spec.startswith(("catalog:", "patch:")) or selector.startswith("//"):
        return
    if found := _OVERRIDDEN.search(_PARENT.split(selector)[-1][:1000]):
        # What an override takes from elsewhere says nothing of the name's other uses.
        items = _dependency(file, found[1], spec, start)
        yield from (item for item in items if isinstance(item, Occurrence) and not item.claim.elsewhere)


class _Catalogs:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._by_folder: dict[str, Ranges] = {}

    def range(self, folder: str, catalog: str, name: str) -> str:
        key = (catalog or "default", name)
        return next((ranges[key] for ranges in map(self._in, upwards(folder)) if key in ranges), "")

    def _in(self, prefix: str) -> Ranges:
        if prefix not in self._by_folder:
            try:
                self._by_folder[prefix] = self._read(prefix)
            except MALFORMED:  # reported when that file is read for itself
                self._by_folder[prefix] = {}
        return self._by_folder[prefix]

    def _read(self, prefix: str) -> Ranges:
        found = _json_catalogs(load_json(text_of(self._project, f"{prefix}package.json") or "{}"))
        for name in ("pnpm-workspace.yaml", ".yarnrc.yml"):
            for scalar in yaml_scalars(text_of(self._project, prefix + name)):
                match scalar.path:
                    case ("catalog", package):
                        found["default", package] = scalar.value
                    case ("catalogs", catalog, package):
                        found[catalog, package] = scalar.value
        return found


def _json_catalogs(top: dict[str, Any]) -> Ranges:
    """Returns the catalogs that Bun keeps in package.json."""
    return {
        (catalog, name): spec
        for holder in (top, table(top, "workspaces"))
        for catalog, entries in {"default": table(holder, "catalog"), **table(holder, "catalogs")}.items()
        for name, spec in table(entries).items()
        if isinstance(spec, str)
    }
