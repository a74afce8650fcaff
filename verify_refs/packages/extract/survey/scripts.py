"""The indexes that a project's settings and scripts send its installers to. No variable in them is ever expanded."""

import posixpath
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, Literal, TypeGuard

from msgspec.structs import replace

from verify_refs.core.project import Project
from verify_refs.packages.claim import IndexRoute
from verify_refs.packages.ecosystems import REGISTRIES
from verify_refs.packages.extract import formats, path_roles
from verify_refs.packages.extract.formats import MALFORMED
from verify_refs.packages.extract.items import File, Installed, Occurrence, text_of, upwards
from verify_refs.packages.extract.structured import table, tables
from verify_refs.packages.npm.registry import NPM
from verify_refs.packages.npm.user_settings import bunfig, npmrc, yarnrc
from verify_refs.packages.pypi.registry import PYPI
from verify_refs.packages.pypi.user_settings import Indexes, pip_indexes, pip_options, uv_indexes

_VALUE = r"""["']?(?:[ \t]*+[=:]|[ \t])[ \t]*+["']?(?:[\w-]++=)?((?:https?:|\$|%|\{)[^\s"'`\\]*+)"""
_PYTHON_INDEX = rf"\b(?:(?:PIP|UV)_INDEX_URL|UV_DEFAULT_INDEX|(?:global|install)\.index-url){_VALUE}"
_PYTHON_EXTRA = rf"\b(?:(?:PIP|UV)_EXTRA_INDEX_URL|UV_INDEX|(?:global|install)\.extra-index-url){_VALUE}"
_NPM_REGISTRY = (
    r"(?:\b(?i:npm_config_registry)|\bYARN_NPM_REGISTRY_SERVER|\bset (?:registry|npmRegistryServer)"
    rf"""|\becho ["']?registry){_VALUE}"""
)
_NPM_SCOPE = rf"(@[\w.-]++):registry{_VALUE}"
_SETUP_NODE_URL = rf"\bregistry-url{_VALUE}"
_SETUP_NODE_SCOPE = r"""\bscope: *+["']?@?([\w.-]+)"""
_NAMES_AN_INDEX = {  # a script with none of this is not worth parsing
    "pypi": r"index-url|--(?:default-)?index\b|_INDEX|pip.{0,200} -i ",
    "npm": r"""(?:--|:|config_|set |echo ["']?)registry|registry-url|_REGISTRY|RegistryServer""",
}
MANIFESTS = {"pypi": ("pyproject.toml", "setup.py", "setup.cfg", "requirements.txt"), "npm": ("package.json",)}
_RUN_COMMANDS = {"pypi": (formats.SHELL, formats.YAML), "npm": (formats.SHELL, formats.YAML, formats.PACKAGE_JSON)}
_OLD_PRIORITIES = {"default": "primary", "secondary": "supplemental"}
ANY_SCOPE = "@"
UNKNOWN = "$"  # stands for an index whose address can't be read, which is never a public one


class ScriptSettings:
    """The indexes that one script sets, through variables, `config set` or the inputs of setup-node."""

    def __init__(self, script: str) -> None:
        self._script = script

    def route(self, ecosystem: str, name: str = "") -> IndexRoute | None:
        return self._python if ecosystem == "pypi" else self.scopes.get(name.partition("/")[0]) or self._npm

    @cached_property
    def scopes(self) -> dict[str, IndexRoute]:
        urls = dict.fromkeys((f"@{scope}" for scope in self._all(_SETUP_NODE_SCOPE)), self._all(_SETUP_NODE_URL)[:9])
        urls |= {scope: [url] for scope, url in self._all(_NPM_SCOPE)}
        # For GitHub's own registry, the action takes the repository's owner as the scope, and we can't tell which.
        if not urls and "publish" not in self._script:
            urls[ANY_SCOPE] = [url for url in self._all(_SETUP_NODE_URL) if "github" in url]
        return {scope: NPM.route(each) for scope, each in urls.items() if each}

    @cached_property
    def _python(self) -> IndexRoute | None:
        main, extra = self._all(_PYTHON_INDEX), self._all(_PYTHON_EXTRA)
        return PYPI.route(main, extra) if main or extra else None

    @cached_property
    def _npm(self) -> IndexRoute | None:
        urls = self._all(_NPM_REGISTRY)
        if not self._all(_SETUP_NODE_SCOPE):  # for GitHub's own registry, the action takes the owner as the scope
            urls += (url for url in self._all(_SETUP_NODE_URL) if "github" not in url)
        return NPM.route(urls) if urls else None

    def _all(self, pattern: str) -> list[Any]:
        return re.findall(pattern, self._script) if self._may_name_one else []

    @cached_property
    def _may_name_one(self) -> bool:
        return any(word in self._script for word in ("index-url", "INDEX", "egistry", "REGISTRY"))


def softened(route: IndexRoute) -> IndexRoute:
    """For an index that some installs use and others don't, so that popular names can still be asked for."""
    return replace(route, default="after") if route.default == "never" else route


class Scripts:
    """The indexes from which a project's scripts and workflows install the packages of one ecosystem."""

    def __init__(self, ecosystem: str, project: Project) -> None:
        self._ecosystem = ecosystem
        self.requirements: dict[str, IndexRoute] = {}  # by file
        self._folders: dict[str, IndexRoute] = {}
        self._names: dict[str, IndexRoute] = {}  # packages and scopes
        for path in project.files:
            if (format_ := formats.format_of(path)) and format_ in _RUN_COMMANDS[ecosystem]:
                with suppress(*MALFORMED):
                    self._take(format_, File(text_of(project, path), path, project))

    def of_name(self, name: str) -> IndexRoute | None:
        scopes = (name.partition("/")[0], ANY_SCOPE) if "/" in name else ()
        return next(filter(None, map(self._names.get, (name, *scopes))), None)

    def of_folder(self, folder: str) -> IndexRoute | None:
        return next(filter(None, map(self._folders.get, upwards(folder))), None)

    def _take(self, format_: formats.Format, file: File) -> None:
        if not re.search(_NAMES_AN_INDEX[self._ecosystem], file.text):
            return
        items = list(format_.read(file))
        installs = [item for item in items if isinstance(item, Installed) and item.ecosystem == self._ecosystem]
        self.requirements |= {path: softened(to) for _, path, to in installs if path and to and to.indexes}
        if (
            path_roles.is_test(file.path)
            or path_roles.is_test_data(file.path)
            or path_roles.is_template(file.path, file.text)
        ):
            return
        self._folders |= {
            served_by(file, self._ecosystem): softened(to) for _, path, to in installs if not path and _lasts(to)
        }
        named = (item.claim for item in items if isinstance(item, Occurrence))
        canonical = REGISTRIES[self._ecosystem].canonical
        routes = {canonical(each.name): each.route for each in named if each.ecosystem == self._ecosystem}
        self._names |= {name: to for name, to in (routes | ScriptSettings(file.text).scopes).items() if _lasts(to)}


def served_by(script: File, ecosystem: str) -> str:
    """The nearest folder with a manifest. A script may change folder, so it binds all that lies below."""
    paths = (prefix + name for prefix in upwards(script.folder) for name in MANIFESTS[ecosystem])
    return upwards(posixpath.dirname(next(filter(script.project.file, paths), "")))[0]


SCRIPTS = {ecosystem: partial(Scripts, ecosystem) for ecosystem in MANIFESTS}  # for Project.survey


def _lasts(route: IndexRoute | None) -> TypeGuard[IndexRoute]:
    """Whether it has an index, other than one that is started just to try out a release."""
    return route is not None and any("//localhost" not in url for url in route.indexes)


class PythonSettings:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._tools: dict[str, dict[str, Any]] = {}

    def above(self, folder: str) -> list[dict[str, Any]]:
        """The [tool] tables that bear on a folder, the nearest first."""
        return [tools for prefix in upwards(folder) if (tools := self._in(prefix))]

    def route(self, tools: list[dict[str, Any]]) -> IndexRoute | None:
        try:
            return next(filter(None, map(_python_route, tools)), None)
        except MALFORMED:
            return PYPI.route([UNKNOWN])

    def for_requirements(self, folder: str) -> IndexRoute | None:
        """Only pip and uv install such files, so other tools' sources don't bear on them."""
        return self.route([{name: table(tools, name) for name in ("pip", "uv")} for tools in self.above(folder)])

    def _in(self, prefix: str) -> dict[str, Any]:
        if prefix not in self._tools:
            tools = table(self._parsed(f"{prefix}pyproject.toml", tomllib.loads), "tool")
            if uv := self._parsed(f"{prefix}uv.toml", tomllib.loads):
                tools["uv"] = table(tools, "uv") | uv
            if pip := self._parsed(f"{prefix}pip.conf", pip_options) or self._parsed(f"{prefix}pip.ini", pip_options):
                tools["pip"] = pip
            self._tools[prefix] = tools
        return self._tools[prefix]

    def _parsed(self, path: str, parse: Callable[[str], dict[str, Any]]) -> dict[str, Any]:
        text = text_of(self._project, path)
        try:
            return parse(text) if text else {}
        except MALFORMED:
            if not re.search(r"index[-_]url|index\]\]|source\]\]", text):
                return {}
            unknown = {"index-url": UNKNOWN}
            return {"tool": {"uv": unknown}} if path.endswith("pyproject.toml") else unknown


def _route_of(indexes: Indexes, order: Literal["also", "after"]) -> IndexRoute | None:
    if indexes.is_closed:
        return IndexRoute(default="never", opaque=True)
    if indexes.main or indexes.extra or indexes.links:
        return replace(PYPI.route([indexes.main], indexes.extra, order), opaque=bool(indexes.links))
    return None


def _python_route(tool: dict[str, Any]) -> IndexRoute | None:
    uv, pip = uv_indexes(table(tool, "uv")), pip_indexes(table(tool, "pip"))
    if route := _route_of(uv, "after") or _route_of(pip, "also"):
        return route
    if sources := tables(table(tool, "poetry").get("source")):
        urls: dict[str, list[str]] = {}
        for source in sources:
            priority = source.get("priority", "secondary" if source.get("secondary") else "primary")
            url = source.get("url", PYPI.origin() if source.get("name", "").lower() == "pypi" else UNKNOWN)
            urls.setdefault(_OLD_PRIORITIES.get(priority, priority), []).append(url)
        return PYPI.route(urls.get("primary", ()), urls.get("supplemental", ()))
    sources = [source for source in tables(table(tool, "pdm").get("source")) if not source.get("include_packages")]
    named = {source.get("name"): source.get("url", UNKNOWN) for source in sources}
    return PYPI.route([named.pop("pypi", "")], named.values()) if named else None


class NpmSettings:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._settings: dict[str, dict[str, str]] = {}

    def route(self, folder: str, name: str) -> IndexRoute | None:
        nearest_first = [self._in(prefix) for prefix in upwards(folder)]
        for key in (f"{name.partition('/')[0]}:registry", "registry"):
            if url := next((settings[key] for settings in nearest_first if key in settings), None):
                return NPM.route([url])
        return None

    def _in(self, prefix: str) -> dict[str, str]:
        if prefix not in self._settings:
            settings: dict[str, str] = {}
            for name, parse in NPM_FILES.items():
                text = text_of(self._project, prefix + name)
                try:
                    settings |= parse(text) if re.search("(?i)registr|scopes", text) else {}
                except MALFORMED:
                    settings.setdefault("registry", UNKNOWN)
            self._settings[prefix] = settings
        return self._settings[prefix]


NPM_FILES = {
    ".npmrc": npmrc,
    ".yarnrc": npmrc,
    ".yarnrc.yml": yarnrc,
    "pnpm-workspace.yaml": yarnrc,
    "bunfig.toml": bunfig,
}
