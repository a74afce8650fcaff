"""The sources in .gemrc, the mirrors in Bundler's settings, and the source that a project's Gemfile sets."""

import os
import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from verify_refs.core.project import Project
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.extract.items import MALFORMED, File, text_of, upwards
from verify_refs.packages.extract.structured import yaml_scalars
from verify_refs.packages.gem.registry import GEMS
from verify_refs.packages.sources.index_settings import UNKNOWN, IndexSettings, UserIndexes, read_settings, with_home
from verify_refs.packages.sources.registry import basic, host

_MIRROR = "BUNDLE_MIRROR__"
_ADDED = re.compile(r"""gem sources?\b.*? (?:--add|-a|--append|--prepend)[ =]["']?((?:https?:|\$)[^\s"'`]*+)""")


class GemIndexSettings(IndexSettings):
    hint_words = "gem source|bundle"
    address = r"gem\ sources?\b.*\ (?:--add|-a|--append|--prepend)\b | bundle\ config\b.*\ mirror\. | BUNDLE_MIRROR__"

    def user_indexes(self) -> UserIndexes:
        home = with_home("~")
        folder = Path(os.environ.get("BUNDLE_USER_HOME") or home / ".bundle")
        stored = read_settings(Path(os.environ.get("BUNDLE_USER_CONFIG") or folder / "config"), _bundler_settings)
        settings = (stored or {}) | dict(os.environ)
        in_config = Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config") / "gem" / "gemrc"
        gemrcs = [*map(Path, os.environ.get("GEMRC", "").split(os.pathsep)), home / ".gemrc", in_config]
        sources: list[str] = next(filter(None, (read_settings(path, _sources) for path in gemrcs)), [])
        own = [url for url in sources if not GEMS.is_public(url)]
        default = _mirror(settings) or (own.pop() if own and own == sources else None)
        return UserIndexes(default, tuple(own), authorization=lambda url: _authorization(settings, url))

    def project_route(self, file: File, claim: PackageClaim) -> IndexRoute | None:
        routes = file.project.survey(_routes)
        return next(filter(None, (routes(prefix, claim.via == "lock") for prefix in upwards(file.folder))), None)

    def script_routes(self, script: str) -> dict[str, IndexRoute]:
        route = GEMS.route(extra=_ADDED.findall(script), order="after")
        return {"": route} if route.indexes else {}


def _routes(project: Project) -> Callable[[str, bool], IndexRoute | None]:
    @cache
    def in_folder(prefix: str, is_locked: bool) -> IndexRoute | None:
        try:
            mirror = _mirror(_bundler_settings(text_of(project, f"{prefix}.bundle/config")))
            sources = [mirror] if mirror else _sources(text_of(project, f"{prefix}.gemrc"))
        except MALFORMED:  # it may have named a private server
            sources = [UNKNOWN]
        if (route := GEMS.route(sources)).indexes:
            return route
        gemfile = "" if is_locked else text_of(project, f"{prefix}Gemfile") or text_of(project, f"{prefix}gems.rb")
        if not gemfile:
            return None
        from verify_refs.packages.gem.gemfile import global_route
        from verify_refs.packages.gem.ruby import Program

        return global_route(Program(gemfile))

    return in_folder


def _bundler_settings(text: str) -> dict[str, str]:
    return {scalar.path[0]: scalar.value for scalar in yaml_scalars(text)}


def _sources(gemrc: str) -> list[str]:
    return [scalar.value for scalar in yaml_scalars(gemrc) if scalar.path[0].lstrip(":") == "sources"]


def _mirror(settings: Mapping[str, str]) -> str | None:
    """Returns the mirror of the public registry. A key has the source in capitals, with __ for each dot."""
    for key, url in settings.items():
        source = key.removeprefix(_MIRROR).lower().replace("__", ".")
        is_for_public = source == "all" or GEMS.is_public(source if "://" in source else f"https://{source}")
        if key.startswith(_MIRROR) and is_for_public and not source.endswith("fallback_timeout"):
            return url
    return None


def _authorization(settings: Mapping[str, str], url: str) -> str | None:
    secret = settings.get("BUNDLE_" + host(url).upper().replace(".", "__").replace("-", "___"), "")
    user, _, password = secret.partition(":")
    return basic(unquote(user), unquote(password)) if secret else None
