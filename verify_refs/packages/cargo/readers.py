"""Cargo.toml and Cargo.lock."""

import posixpath
import re
import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from msgspec.structs import replace

from verify_refs.core.kind import Problem
from verify_refs.core.project import Project
from verify_refs.packages.cargo.index_settings import named_route, route_to
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.extract.items import MALFORMED, File, Item, Occurrence, Own, text_of, upwards
from verify_refs.packages.extract.structured import Offsets, table
from verify_refs.packages.sources.registry import FROM_ELSEWHERE

_SECTIONS = ("dependencies", "dev-dependencies", "dev_dependencies", "build-dependencies", "build_dependencies")


def read_manifest(file: File) -> Iterator[Item]:
    manifest, offsets = tomllib.loads(file.text), Offsets(file.text)
    if isinstance(name := table(manifest, "package").get("name"), str):
        yield Own("cargo", name)
    is_a_guess = not file.path.lower().endswith("cargo.toml") and not file.project.survey(_may_be_in_rust)
    doubt = "the project has no Cargo.toml, so this may be another tool's table" if is_a_guess else ""
    owners = [(), ("workspace",), *(("target", target) for target in table(manifest, "target"))]
    sections = [(*owner, section) for owner in owners for section in _SECTIONS]
    for path in (*sections, *(("patch", source) for source in table(manifest, "patch")), ("replace",)):
        entries = table(manifest, *path[:-1]).get(path[-1], {})
        for key, entry in entries.items():
            start = offsets.find(*path, key)
            if claim := _dependency(file, manifest, key, entry):
                is_renamed = "package" in table(entry)
                start = offsets.find(*path, key, claim.name) if is_renamed else start
                yield Occurrence(replace(claim, doubt=doubt), start)
            else:
                yield Problem(f"The dependency {key[:64]} is in a form that Cargo doesn't take.", file.line_at(start))


def _may_be_in_rust(project: Project) -> bool:
    return not project.is_checkout or any(path.endswith("Cargo.toml") for path in project.files)


def _dependency(file: File, manifest: dict[str, Any], key: str, entry: Any) -> PackageClaim | None:
    if table(entry).get("workspace"):
        entry = table(_workspace(file, manifest), "dependencies").get(key)
        if entry is None:  # only the missing entry could tell whether it is public
            reason = "It is inherited from a workspace that was not found, or that doesn't list it."
            return PackageClaim("cargo", key, "manifest", route=IndexRoute(default="never", withheld=reason))
    fields = {"version": entry} if isinstance(entry, str) else entry
    if not isinstance(fields, dict):
        return None
    # A key of [replace] also has a version, and may have a source before its name.
    name = fields.get("package", re.split("[:@]", key.rpartition("#")[2])[0])
    version = fields.get("version", "")
    if not (isinstance(name, str) and isinstance(version, str)):
        return None
    if "path" in fields or "git" in fields:
        return PackageClaim("cargo", name, "manifest", elsewhere=FROM_ELSEWHERE)
    route = named_route(file, str(fields["registry"])) if "registry" in fields else None
    if "registry-index" in fields:
        route = route_to(str(fields["registry-index"]))
    return PackageClaim("cargo", name, "manifest", version.strip(), route=route)


def _workspace(file: File, manifest: dict[str, Any]) -> dict[str, Any]:
    if "workspace" in manifest:
        return table(manifest, "workspace")
    named = table(manifest, "package").get("workspace")
    folders = [posixpath.join(file.folder, named)] if isinstance(named, str) else upwards(file.folder)
    return next(filter(None, map(file.project.survey(_workspaces), folders)), {})


def _workspaces(project: Project) -> Callable[[str], dict[str, Any]]:
    @cache
    def in_folder(folder: str) -> dict[str, Any]:
        try:
            return table(tomllib.loads(text_of(project, posixpath.join(folder, "Cargo.toml"))), "workspace")
        except MALFORMED:  # reported when that file is read for itself
            return {}

    return in_folder


def read_lock(file: File) -> Iterator[Item]:
    starts = (found.end() for found in re.finditer(r"""(?m)^[ \t]*+name[ \t]*+=[ \t]*+["']""", file.text))
    for entry in tomllib.loads(file.text).get("package", ()):
        name, source = entry["name"].strip(), entry.get("source", "")
        if source.startswith(("registry+", "sparse+")):
            route = route_to(source.removeprefix("registry+"))
            # The public registry may still be replaced in the settings.
            claim = PackageClaim(
                "cargo", name, "lock", "=" + entry["version"], route=route if route.default == "never" else None
            )
        else:
            claim = PackageClaim("cargo", name, "lock", elsewhere=FROM_ELSEWHERE)
        yield Occurrence(claim, next(starts, 0))
