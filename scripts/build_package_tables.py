"""Rebuild the tables/ folder of each ecosystem from the lists that its CREDITS.md describes.

Usage: python scripts/build_package_tables.py DATA_FOLDER
"""

import argparse
import gzip
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from packaging.utils import canonicalize_name

PACKAGES = Path(__file__).parents[1] / "verify_refs" / "packages"
IMPORT_LISTS = ("imports-popular.tsv", "imports-differing.tsv", "imports-pipreqs.tsv")
PROVIDERS_KEPT = 5


def read(path: Path) -> list[str]:
    return gzip.decompress(path.read_bytes()).decode("utf-8").splitlines()


def write(path: Path, lines: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress("".join(f"{line}\n" for line in lines).encode("utf-8"), mtime=0))


def write_by_name(path: Path, table: Mapping[str, object]) -> None:
    """The order of the names is the one that the search for slips needs."""
    write(path, [json.dumps(table, sort_keys=True, separators=(",", ":"))])


def ranks_in(path: Path) -> dict[str, int]:
    return {name: rank for rank, name in enumerate(dict.fromkeys(read(path)))}


def providers(data: Path) -> dict[str, set[str]]:
    found = defaultdict(set)
    for name in IMPORT_LISTS:
        for module, *_, projects in (line.split("\t") for line in read(data / f"{name}.gz")):
            found[module].update(map(canonicalize_name, projects.split(",")))
    return dict(sorted(found.items()))


def build(data: Path, packages: Path) -> None:
    popular = {ecosystem: ranks_in(data / f"{ecosystem}-popular.txt.gz") for ecosystem in ("pypi", "npm")}
    for ecosystem, table in popular.items():
        write_by_name(packages / ecosystem / "tables" / "ranks.json.gz", table)
    ranks = popular["pypi"]
    provided, obscure, stand_ins = [], [], {}
    modules = providers(data)
    for module, projects in modules.items():
        ranked = sorted(projects & ranks.keys(), key=ranks.__getitem__)[:PROVIDERS_KEPT]
        if not ranked:
            obscure.append(module)
        elif ranked != [canonicalize_name(module)] or not module.islower():  # else the popular names say as much
            provided.append(f"{module} {','.join(ranked)}")
            stand_ins[module.lower().replace("_", "-")] = ranked[0]
    others = {name: project for name, project in stand_ins.items() if name != project}
    write_by_name(packages / "pypi" / "tables" / "stand-ins.json.gz", others)
    write(packages / "pypi" / "tables" / "imports-popular.txt.gz", provided)
    write(packages / "pypi" / "tables" / "imports-obscure.txt.gz", obscure)
    known = ranks.keys() & set().union(*modules.values())
    own_name = {name for module, projects in modules.items() if (name := canonicalize_name(module)) in projects}
    write(packages / "pypi" / "tables" / "imports-renamed.txt.gz", sorted(known - own_name))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the compressed lists")
    parser.add_argument("--output", type=Path, default=PACKAGES)
    arguments = parser.parse_args()
    build(arguments.data, arguments.output)
