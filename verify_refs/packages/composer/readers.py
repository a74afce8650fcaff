"""composer.json and composer.lock."""

import re
from collections.abc import Iterator
from typing import Any

from verify_refs.core.kind import Problem
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.composer.index_settings import Repositories, beside
from verify_refs.packages.composer.registry import PACKAGIST
from verify_refs.packages.extract.items import File, Item, Occurrence, Own
from verify_refs.packages.extract.structured import Offsets, load_json, table, tables
from verify_refs.packages.sources.registry import FROM_ELSEWHERE, origin_of

_PLATFORM = re.compile(r"(?i)php(?:-\w++)?|hhvm|(?:ext|lib)-.+|composer(?:-\w++-api)?")
_VIRTUAL = "It is a virtual name, which another package provides."
_REQUIREMENT = re.compile(r'"([\w.-]++/[\w.-]++)"\s*+:\s*+"((?:[\d^~*<>@]|v\d|dev-)[^"\n]*+)"')


def read_manifest(file: File) -> Iterator[Item]:
    manifest, offsets = load_json(file.text), Offsets(file.text)
    if isinstance(manifest.get("name"), str):
        yield Own("composer", manifest["name"])
    yield from (Own("composer", name) for name, to in table(manifest, "replace").items() if to == "self.version")
    lock = beside(file, "composer.lock")
    repositories = Repositories(file, manifest, lock)
    locked = [*tables(lock.get("packages")), *tables(lock.get("packages-dev"))]
    in_lock = {str(each.get("name")).lower() for each in locked}
    provided = {
        name.lower() for each in (manifest, *locked) for key in ("provide", "replace") for name in table(each, key)
    }
    for section in ("require", "require-dev"):
        for name, constraint in (manifest.get(section) or {}).items():  # PHP writes an empty object as []
            start = offsets.find(section, name)
            if _PLATFORM.fullmatch(name) and "/" not in name:
                continue
            if not (PACKAGIST.is_name(name) and isinstance(constraint, str)):
                yield Problem(
                    f"The requirement {name[:64]} is in a form that Composer doesn't take.", file.line_at(start)
                )
            elif repositories.defines(name):
                yield Occurrence(PackageClaim("composer", name, "manifest", elsewhere=FROM_ELSEWHERE), start)
            elif name.endswith("-implementation"):
                yield Occurrence(PackageClaim("composer", name, "manifest", elsewhere=_VIRTUAL), start)
            else:
                stated = "" if constraint == "self.version" else constraint.strip()
                route, vouched = repositories.route(name, stated), name.lower() in provided - in_lock
                yield Occurrence(
                    PackageClaim("composer", name, "manifest", stated, route=route, vouched=vouched), start
                )


def read_excerpt(file: File) -> Iterator[Item]:
    for found in _REQUIREMENT.finditer(file.text):
        if not found[1].endswith("-implementation"):
            yield Occurrence(PackageClaim("composer", found[1], "manifest", found[2]), found.start(1))


def read_lock(file: File) -> Iterator[Item]:
    lock = load_json(file.text)
    starts = {it[1].replace("\\", ""): it.start(1) for it in re.finditer(r'"name"\s*+:\s*+"([^"\n]*+)"', file.text)}
    has_repositories = bool(beside(file, "composer.json").get("repositories"))
    for section in ("packages", "packages-dev"):
        for entry in lock.get(section) or ():
            yield Occurrence(_locked(entry, has_repositories=has_repositories), starts.get(entry["name"], 0))


def _locked(entry: dict[str, Any], *, has_repositories: bool) -> PackageClaim:
    name, version, notified = entry["name"].strip(), entry["version"].strip(), entry.get("notification-url") or ""
    if not notified and (has_repositories or table(entry, "dist").get("type") == "path"):
        return PackageClaim("composer", name, "lock", elsewhere=FROM_ELSEWHERE)
    route = IndexRoute(default="never", withheld="The lock doesn't say that it came from Packagist. Check it by hand.")
    if notified:
        route = PACKAGIST.route([origin_of(notified)])
    # A locked commit still installs after its branch is gone.
    is_branch = version.startswith("dev-") or version.endswith("-dev")
    return PackageClaim("composer", name, "lock", "" if is_branch else version, route=route)
