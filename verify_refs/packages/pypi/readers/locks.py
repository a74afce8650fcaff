"""The lock files of uv, Poetry and PDM, and pylock.toml (PEP 751)."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.extract.items import File, Item, Occurrence
from verify_refs.packages.extract.structured import table, tables
from verify_refs.packages.pypi.index_settings import PythonSettings
from verify_refs.packages.pypi.registry import PYPI
from verify_refs.packages.sources.registry import FROM_ELSEWHERE, origin_of

# Nine tenths of a lock file are the rows of its files. One row of each list is enough, and the rest are slow to parse.
_FILE_ROW = r" ++\{ ?(?:url|file|name) = (?=[^\n]*sha256)[^\n]*+\n"
_FURTHER_FILES = re.compile(rf"^({_FILE_ROW})((?:{_FILE_ROW})++)", re.MULTILINE)
_NAME_LINE = re.compile(r"""^[ \t]*+name *= *["']([^"'\n]+)""", re.MULTILINE)
_NOT_FROM_AN_INDEX = {"git", "hg", "svn", "path", "url", "vcs", "directory", "archive", "editable", "virtual"}


def read(file: File) -> Iterator[Item]:
    top = tomllib.loads(_FURTHER_FILES.sub(lambda rows: rows[1] + "\n" * rows[2].count("\n"), file.text))
    places: dict[str, list[int]] = {}
    for line in _NAME_LINE.finditer(file.text):
        places.setdefault(line[1], []).append(line.start(1))
    settings = file.project.survey(PythonSettings)
    # Poetry records each source but PyPI. PDM records none, so the project's settings decide.
    usual = IndexRoute() if "content-hash" in table(top, "metadata") else settings.route(settings.above(file.folder))
    for entry in tables(top.get("package") or top.get("packages") or top.get("distribution")):
        starts = places.get(entry["name"]) or [0]
        yield Occurrence(_claim(entry, usual), starts.pop(0) if len(starts) > 1 else starts[0])


def _claim(entry: dict[str, Any], usual: IndexRoute | None) -> PackageClaim:
    source, name = table(entry, "source"), str(entry["name"])
    index = source.get("registry") or entry.get("index") or (source.get("type") == "legacy" and source.get("url"))
    if not index and (source or entry.keys() & _NOT_FROM_AN_INDEX):
        return PackageClaim("pypi", name, "lock", elsewhere=FROM_ELSEWHERE)
    if not index and (files := [file for key in ("wheels", "sdist", "files") for file in tables(entry.get(key))]):
        index = origin_of(files[0].get("url", "")) or files[0].get("path")
    if index and not index.startswith(("http:", "https:")):
        return PackageClaim("pypi", name, "lock", elsewhere=FROM_ELSEWHERE)
    constraint = f"=={entry['version']}" if "version" in entry else ""
    return PackageClaim("pypi", name, "lock", constraint, route=PYPI.route([index]) if index else usual)
