"""Pipfile and Pipfile.lock."""

import tomllib
from collections.abc import Iterator

from msgspec.structs import replace

from verify_refs.packages.extract.items import File, Item, Occurrence
from verify_refs.packages.extract.structured import Offsets, load_json, table, tables
from verify_refs.packages.pypi.readers.pyproject import keyed_requirement, named_route
from verify_refs.packages.pypi.registry import PYPI

_NOT_CATEGORIES = ("source", "requires", "scripts", "pipenv", "_meta", "build-system")


def read(file: File) -> Iterator[Item]:
    is_lock = file.text.lstrip().startswith("{")
    top, offsets = load_json(file.text) if is_lock else tomllib.loads(file.text), Offsets(file.text)
    sources = tables(table(top, "_meta").get("sources") if is_lock else top.get("source"))
    urls = {source.get("name"): source.get("url", "") for source in sources}
    usual = PYPI.route(list(urls.values())[:1])  # Pipenv asks only the first unless told which
    for category in (key for key in top if key not in _NOT_CATEGORIES):
        for name, choice in table(top, category).items():
            claim = keyed_requirement(name, choice, "lock" if is_lock else "manifest")
            route = named_route(index, urls) if (index := table(choice).get("index")) else usual
            yield Occurrence(replace(claim, route=route), offsets.find(category, name))
