"""pyproject.toml: the standard tables, and those of uv, Poetry, PDM, Hatch and tox."""

import re
import tomllib
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

from msgspec.structs import replace

from verify_refs.core.kind import Problem
from verify_refs.packages.claim import IndexRoute, PackageClaim, Via
from verify_refs.packages.extract.items import File, Item, Occurrence, Own, unread
from verify_refs.packages.extract.structured import Offsets, strings, table, tables
from verify_refs.packages.pypi import requirement_lines
from verify_refs.packages.pypi.index_settings import PythonSettings, script_route
from verify_refs.packages.pypi.registry import PYPI
from verify_refs.packages.pypi.user_settings import uv_indexes
from verify_refs.packages.sources.index_settings import UNKNOWN
from verify_refs.packages.sources.registry import FROM_ELSEWHERE

_TOX = ["requires", "env_run_base deps", "env_base * deps", "env * deps"]
_HATCH = ["envs * dependencies", "envs * extra-dependencies", "build dependencies", "build hooks * dependencies"]
_UV = ["dev-dependencies", "constraint-dependencies", "override-dependencies", "build-constraint-dependencies"]
_LISTS = [
    "build-system requires",
    "project dependencies",
    "project optional-dependencies *",
    "dependency-groups *",
    "tool pdm dev-dependencies *",
    "tool rye dev-dependencies",
    "tool flit metadata requires",
    "tool flit metadata requires-extra *",
    *(f"tool uv {path}" for path in _UV),
    *(f"tool hatch {path}" for path in _HATCH),
    *(f"tool tox {path}" for path in _TOX),
]
_STANDARD_TABLES = ("build-system", "project", "dependency-groups")
_KEYED = [
    "tool poetry dependencies",
    "tool poetry dev-dependencies",
    "tool poetry group * dependencies",
    "tool pixi pypi-dependencies",
    "tool pixi feature * pypi-dependencies",
    "tool pixi target * pypi-dependencies",
    "tool pixi feature * target * pypi-dependencies",
]
_FILES = ["tool setuptools dynamic dependencies file", "tool setuptools dynamic optional-dependencies * file"]
_NOT_FROM_AN_INDEX = {"git", "path", "url", "file", "workspace", "hg", "svn", "bzr"}
_IN_AN_EXCERPT = re.compile(
    r"""^[ \t]*+(?: (?P<key>[\w-]++)\ *+=\ *+\[ | (?P<name>[\w.-]++)\ *+=\ *+"(?P<range>[\^~<>=]++\d[^"\n]*+|\*)"
                   | [\w.-]++\ *+=.*+ | \[.*+ )
        | \#.*+ | "(?P<item>[^"\n]*+)" | (?P<end>\])""",
    re.VERBOSE | re.MULTILINE,
)
_OWN_NAME = "It is the project's own package."


def read(file: File) -> Iterator[Item]:
    top, offsets = tomllib.loads(file.text), Offsets(file.text)
    own = [name for _, name in at_paths(top, ["project name", "tool poetry name"]) if isinstance(name, str)]
    yield from (Own("pypi", name) for name in own)
    yield from (Own("pypi", program, "program") for program in table(top, "project", "scripts"))
    for path, value in at_paths(top, _FILES):
        for name in strings(value):
            yield from file.include(name, offsets.find(*path))
    yield from _bound(file, top, own, [*_listed(file, top, _LISTS), *_keyed(top, offsets)])


def read_tool(file: File) -> Iterator[Item]:
    """Reads a hatch.toml, tox.toml or pixi.toml, which holds what the tool's table would."""
    top = tomllib.loads(file.text)
    yield from _listed(file, top, [*_HATCH, *_TOX])
    yield from _keyed({"tool": {"pixi": top}}, Offsets(file.text))


def read_excerpt(file: File) -> Iterator[Item]:
    """Reads some lines of a pyproject.toml. A bare name counts only if its list is shown to be of dependencies."""
    key: str | None = None
    for found in _IN_AN_EXCERPT.finditer(file.text):
        if found["key"] or found["end"]:
            key = found["key"]
        elif found["name"]:
            if found["name"] not in ("python", "requires-python", "version", "required-version"):
                yield Occurrence(keyed_requirement(found["name"], found["range"], "manifest"), found.start("name"))
        elif found["item"] and (claim := requirement_lines.requirement(found["item"])):
            if claim.constraint or (key or "").endswith(("dependencies", "requires")):
                yield Occurrence(claim, found.start("item"))
            elif key is None:
                yield unread(Occurrence(claim, found.start("item")))


def read_script(file: File) -> Iterator[Item]:
    """Reads the metadata of a single-file script (PEP 723), with its comment marks blanked."""
    top = tomllib.loads(file.text)
    return _bound(file, top, [], list(_listed(file, top, ["dependencies"])))


def at_paths(top: dict[str, Any], paths: list[str]) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Yields the values at paths of keys, in which a star stands for any key."""
    for path in paths:
        found: list[tuple[tuple[str, ...], Any]] = [((), top)]
        for step in path.split():
            found = [((*keys, k), v) for keys, value in found for k, v in table(value).items() if step in (k, "*")]
        yield from found


def keyed_requirement(name: str, choice: Any, via: Via) -> PackageClaim:
    """Reads an entry of a table of Poetry's or Pipenv's."""
    details = choice if isinstance(choice, dict) else {"version": choice}
    name, _, extras = name.removesuffix("]").partition("[")
    if details.keys() & _NOT_FROM_AN_INDEX:
        return PackageClaim("pypi", name, via, elsewhere=FROM_ELSEWHERE)
    constraint = str(details.get("version", "")).strip()
    claim = (*extras.replace(",", " ").split(), *strings(details.get("extras"))) if via == "manifest" else ()
    return PackageClaim("pypi", name, via, "" if constraint == "*" else constraint, claim)


def named_route(name: str, urls: dict[Any, str]) -> IndexRoute:
    if urls.get(name):
        return PYPI.route([urls[name]])
    return IndexRoute() if name.lower() == "pypi" else IndexRoute(default="never", opaque=True)


def _listed(file: File, top: dict[str, Any], paths: list[str]) -> Iterator[Item]:
    offsets = Offsets(file.text)
    for path, value in at_paths(top, paths):
        variables = table(top, *path[:-1], "env-vars") or table(top, *path[:-1], "set_env")
        route = script_route("\n".join(f"{name}={setting}" for name, setting in variables.items()))
        # Some projects write the standard list as a table of names.
        texts = list(value) if isinstance(value, dict) and path == ("project", "dependencies") else strings(value)
        yield from requirement_lines.read_list(file, ((text, offsets.find(*path, text)) for text in texts), route)
        for text in texts if path[0] in _STANDARD_TABLES else ():
            if text.strip() and "{" not in text and requirement_lines.is_malformed(text.strip()):
                yield Problem(requirement_lines.MALFORMED_LINE, file.line_at(offsets.find(*path, text)))


def _keyed(top: dict[str, Any], offsets: Offsets) -> Iterator[Occurrence]:
    sources = tables(table(top, "tool", "poetry").get("source"))
    urls = {source.get("name"): source.get("url", "") for source in sources}
    for path, dependencies in at_paths(top, _KEYED):
        for name, value in table(dependencies).items():
            for choice in value if isinstance(value, list) else [value]:
                claim = keyed_requirement(name, choice, "manifest")
                if source := table(choice).get("source"):
                    claim = replace(claim, route=named_route(source, urls))
                elif index := table(choice).get("index"):
                    claim = replace(claim, route=PYPI.route([index]))
                if name.lower() != "python":
                    yield Occurrence(claim, offsets.find(*path, name))


def _bound(file: File, top: dict[str, Any], own: list[str], items: list[Item]) -> Iterator[Item]:
    """Returns each dependency, with the source that this file or its workspace gives it."""
    settings = file.project.survey(PythonSettings)
    tools = [table(top, "tool"), *settings.above(file.folder)]
    usual = settings.route(tools)
    named = {name: url for tool in reversed(tools) for name, url in uv_indexes(table(tool, "uv")).named.items()}
    sources = {PYPI.canonical(k): v for tool in reversed(tools) for k, v in table(tool, "uv", "sources").items()}
    # Poetry's table can give the source of a dependency that the standard table lists.
    placed = {PYPI.canonical(each.name): each for each, _ in _keyed(top, Offsets("")) if each.route or each.elsewhere}

    def bind(claim: PackageClaim) -> PackageClaim:
        name = PYPI.canonical(claim.name)
        if name in map(PYPI.canonical, own):
            return replace(claim, elsewhere=_OWN_NAME)
        if name in placed and not (claim.route or claim.elsewhere):
            return replace(claim, route=placed[name].route, elsewhere=placed[name].elsewhere)
        if choices := tables(sources.get(name)):
            if index := next((choice["index"] for choice in choices if "index" in choice), None):
                return replace(claim, route=named_route(index, named))
            return replace(claim, elsewhere=FROM_ELSEWHERE)
        for source in tables(table(top, "tool", "pdm").get("source")):
            if any(fnmatchcase(name, pattern) for pattern in strings(source.get("include_packages"))):
                return replace(claim, route=PYPI.route([source.get("url", UNKNOWN)]))
        return replace(claim, route=claim.route or usual)

    return (Occurrence(bind(item.claim), item.start) if isinstance(item, Occurrence) else item for item in items)
