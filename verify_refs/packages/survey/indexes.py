"""The indexes that a project's own settings send its installers to. No variable in them is ever expanded."""

import re
import tomllib
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from verify_refs.packages.formats import MALFORMED
from verify_refs.packages.model import Route
from verify_refs.packages.readers import text_of, upwards
from verify_refs.packages.registries.npm import NPM
from verify_refs.packages.registries.npm_settings import npmrc, yarnrc
from verify_refs.packages.registries.pip_settings import pip_indexes, pip_options, uv_indexes
from verify_refs.packages.registries.pypi import PYPI
from verify_refs.packages.structured import table, tables
from verify_refs.project import Project

_VALUE = r"""["']?(?:[ \t]*+[=:]|[ \t])[ \t]*+["']?((?:https?:|\$|%|\{)[^\s"']*+)"""
_PYTHON_INDEX = rf"\b(?:(?:PIP|UV)_INDEX_URL|UV_DEFAULT_INDEX|(?:global|install)\.index-url){_VALUE}"
_PYTHON_EXTRA = rf"\b(?:(?:PIP|UV)_EXTRA_INDEX_URL|UV_INDEX|(?:global|install)\.extra-index-url){_VALUE}"
_NPM_REGISTRY = rf"(?:\b(?i:npm_config_registry)|\bYARN_NPM_REGISTRY_SERVER|\bset registry){_VALUE}"
_OLD_PRIORITIES = {"default": "primary", "secondary": "supplemental"}
UNKNOWN = "$"  # stands for an index whose address can't be read, which is never a public one


def route_in(script: str, ecosystem: str, scope: str = "") -> Route | None:
    """The route that a script sets through variables or `config set`."""
    if ecosystem == "pypi":
        main, extra = re.findall(_PYTHON_INDEX, script), re.findall(_PYTHON_EXTRA, script)
        return PYPI.route(main, extra) if main or extra else None
    scoped = re.findall(rf"{re.escape(scope)}:registry{_VALUE}", script) if scope else None
    urls = scoped or re.findall(_NPM_REGISTRY, script)
    return NPM.route(urls) if urls else None


class PythonSettings:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._tools: dict[str, dict[str, Any]] = {}

    def above(self, folder: str) -> list[dict[str, Any]]:
        """The [tool] tables that bear on a folder, the nearest first."""
        return [tools for prefix in upwards(folder) if (tools := self._in(prefix))]

    def route(self, tools: list[dict[str, Any]]) -> Route | None:
        try:
            return next(filter(None, map(_python_route, tools)), None)
        except MALFORMED:
            return PYPI.route([UNKNOWN])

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
        try:
            return parse(text) if (text := text_of(self._project, path)) else {}
        except MALFORMED:
            return {}


def _python_route(tool: dict[str, Any]) -> Route | None:
    uv, pip = uv_indexes(table(tool, "uv")), pip_indexes(table(tool, "pip"))
    if (has_links := bool(table(tool, "uv").get("find-links"))) or uv.main or uv.extra:
        return replace(PYPI.route([uv.main], uv.extra, "after"), opaque=has_links)
    if pip.main or pip.extra:
        return PYPI.route([pip.main], pip.extra)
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

    def route(self, folder: str, name: str) -> Route | None:
        nearest_first = [self._in(prefix) for prefix in upwards(folder)]
        for key in (f"{name.partition('/')[0]}:registry", "registry"):
            if url := next((settings[key] for settings in nearest_first if key in settings), None):
                return NPM.route([url])
        return None

    def _in(self, prefix: str) -> dict[str, str]:
        if prefix not in self._settings:
            settings: dict[str, str] = {}
            for name, parse in _NPM_FILES.items():
                text = text_of(self._project, prefix + name)
                try:
                    settings |= parse(text) if re.search("(?i)registr|scopes", text) else {}
                except MALFORMED:
                    settings.setdefault("registry", UNKNOWN)
            self._settings[prefix] = settings
        return self._settings[prefix]


def _bunfig(text: str) -> dict[str, str]:
    install = table(tomllib.loads(text), "install")
    named = {f"@{scope.lstrip('@')}:registry": value for scope, value in table(install, "scopes").items()}
    named |= {"registry": install["registry"]} if "registry" in install else {}
    return {key: value if isinstance(value, str) else value.get("url", "") for key, value in named.items()}


_NPM_FILES = {
    ".npmrc": npmrc,
    ".yarnrc": npmrc,
    ".yarnrc.yml": yarnrc,
    "pnpm-workspace.yaml": yarnrc,
    "bunfig.toml": _bunfig,
}
