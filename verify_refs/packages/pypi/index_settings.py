"""The indexes that a project sends Python's installers to. No variable in its settings is ever expanded."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, Literal

from msgspec.structs import replace

from verify_refs.core.project import Project
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.extract.items import MALFORMED, File, text_of, upwards
from verify_refs.packages.extract.structured import load_toml, table, tables
from verify_refs.packages.pypi.registry import PYPI
from verify_refs.packages.pypi.user_settings import Indexes, pip_indexes, pip_options, user_indexes, uv_indexes
from verify_refs.packages.sources.index_settings import UNKNOWN, URL_VALUE, IndexSettings, UserIndexes

_PYTHON_INDEX = rf"\b(?:(?:PIP|UV)_INDEX_URL|UV_DEFAULT_INDEX|(?:global|install)\.index-url){URL_VALUE}"
_PYTHON_EXTRA = rf"\b(?:(?:PIP|UV)_EXTRA_INDEX_URL|UV_INDEX|(?:global|install)\.extra-index-url){URL_VALUE}"
_READ_TABLE = r"(?m)^\[+(?:tool\.(?:uv|poetry|pdm)|project)\b.*+(?:\n(?!\[).*+)*+"
_OLD_PRIORITIES = {"default": "primary", "secondary": "supplemental"}


class PythonIndexSettings(IndexSettings):
    files = ("pip.conf", "pip.ini", "uv.toml", "Pipfile")
    named_in_script = r"index-url|--(?:default-)?index\b|_INDEX|pip.{0,200} -i "
    hint_words = "index|simple|pip|pypi|poetry|uv_|keyring"
    address = r"""(?: index[-_]?urls? | (?:pip|uv|pypi)_(?:default_)?index | \bindexes(?:\.add)? | indexserver
              | pypi_(?:mirror_)?url | pypi_mirror | --(?:default-)?index(?=[ =]["']?http)
              | (?<=pip)3?\ install\b.{0,200}?\ -i
            )\b["']?[=:,( \t][\s"'\[=:-]*+(?:[\w-]++\s*+=\s*+)?(?=https?:|[$%{]|var\.|os\.|env\b)
          | /\+?simple/?(?=["'\s,\]]|$) | /api/pypi/ | /packages/pypi\b"""
    adds_index = r"^(?!.*(?:\buv|\ -i\ |--index-url|PIP_INDEX_URL)).*(?:\bpip.*--extra-index-url|PIP_EXTRA_INDEX_URL)"
    sign_in = r"""codeartifact\b.*--tool[ =]pip | PipAuthenticate@ | \b(?:jf|jfrog)\ (?:rt\ )?(?:pip|poetry)
          | keyrings\.google-artifact | artifacts-keyring | poetry\ source\ add
          | \b(?:PIP|UV)_(?:INDEX_URL|DEFAULT_INDEX)\s*+$ | type:\ python-index
          | PIP_CONFIG_FILE(?!.*/dev/null) | UV_CONFIG_FILE | UV_INDEX_\w+_PASSWORD | \bid=pip[._-]?conf
          | (?P<settings>pip\.(?:conf|ini))\b"""

    def user_indexes(self) -> UserIndexes:
        return user_indexes()

    def project_route(self, file: File, claim: PackageClaim) -> IndexRoute | None:
        route = file.project.survey(PythonSettings).for_folder(file.folder)
        # An extra index serves only what is declared with it, but a replaced one shuts out the public registry for all.
        return route if route and route.default == "never" else None

    def script_routes(self, script: str) -> dict[str, IndexRoute]:
        return {"": route} if (route := script_route(script)) else {}

    def unread_part(self, text: str, file_name: str) -> str:
        return re.sub(_READ_TABLE, "", text) if file_name == "pyproject.toml" else text


def script_route(script: str) -> IndexRoute | None:
    """Returns the route that a script sets through variables or `config set`."""
    if "index-url" not in script and "INDEX" not in script:
        return None
    main, extra = re.findall(_PYTHON_INDEX, script), re.findall(_PYTHON_EXTRA, script)
    return PYPI.route(main, extra) if main or extra else None


class PythonSettings:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._tools: dict[str, dict[str, Any]] = {}
        self.for_folder = cache(lambda folder: self.route(self.above(folder)))

    def above(self, folder: str) -> list[dict[str, Any]]:
        """Returns the [tool] tables that bear on a folder, the nearest first."""
        return [tools for prefix in upwards(folder) if (tools := self._in(prefix))]

    def route(self, tools: list[dict[str, Any]]) -> IndexRoute | None:
        try:
            return next(filter(None, map(_python_route, tools)), None)
        except MALFORMED:
            return PYPI.route([UNKNOWN])

    def for_requirements(self, folder: str) -> IndexRoute | None:
        """Returns the route for files of requirements. Only pip and uv install those, so other tools don't count."""
        return self.route([{name: table(tools, name) for name in ("pip", "uv")} for tools in self.above(folder)])

    def _in(self, prefix: str) -> dict[str, Any]:
        if prefix not in self._tools:
            tools = table(self._parsed(f"{prefix}pyproject.toml", load_toml), "tool")
            if uv := self._parsed(f"{prefix}uv.toml", load_toml):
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
