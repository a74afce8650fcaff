"""Cargo's config.toml, in which users and projects name other registries or replace the public one."""

import os
import re
import tomllib
from functools import cache, partial
from pathlib import Path
from typing import Any

from verify_refs.core.project import Project
from verify_refs.packages.cargo.registry import CRATES
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.extract.items import MALFORMED, File, text_of, upwards
from verify_refs.packages.extract.structured import table
from verify_refs.packages.sources.index_settings import UNKNOWN, IndexSettings, UserIndexes, read_settings, with_home
from verify_refs.text.normalise import without_credentials

PUBLIC = "crates-io"  # Cargo's own name for the public registry
_NAMES = ("config", "config.toml")
_OPAQUE = IndexRoute(default="never", opaque=True)
_PATCHED = IndexRoute(default="never", withheld="Cargo's settings patch it with a copy from elsewhere.")


class _Config:
    """Several files of settings, of which the first to have a key decides."""

    def __init__(self, *layers: dict[str, Any]) -> None:
        self._layers = layers

    def get(self, *path: str) -> Any:
        return next(filter(None, (table(layer, *path[:-1]).get(path[-1]) for layer in self._layers)), None)

    def names(self, section: str) -> set[str]:
        return {name for layer in self._layers for name in table(layer, section)}

    def index(self, name: str) -> str:
        """Returns the address of a registry or source after its replacements; empty for the public one."""
        seen = set()
        while name not in seen and (replacement := self.get("source", name, "replace-with")):
            seen.add(name)
            name = str(replacement)
        if name == PUBLIC:
            return ""
        return self.own_index(name) or str(self.get("source", name, "registry") or UNKNOWN)

    def own_index(self, registry: str) -> str:
        """Returns a registry's address before any replacement. Its token is for that address alone."""
        return str(os.environ.get(_variable(registry, "INDEX")) or self.get("registries", registry, "index") or "")


class CargoIndexSettings(IndexSettings):
    hint_words = "replace-with|CARGO_REGISTRY_DEFAULT"
    sign_in = r"""(?:echo|printf|--config)\b.*replace-with | ^\s*+replace-with | CARGO_REGISTRY_DEFAULT"""

    def user_indexes(self) -> UserIndexes:
        config = _Config(_own(*_NAMES), _own("credentials", "credentials.toml"))
        in_variables = (re.fullmatch(r"CARGO_REGISTRIES_(\w+)_INDEX", name) for name in os.environ)
        names = config.names("registries") | {found[1].lower() for found in in_variables if found}
        urls = {name: url for name in names if (url := _sparse(config.index(name)))}
        tokens = {
            without_credentials(_sparse(config.own_index(name))): token
            for name in names
            if (token := os.environ.get(_variable(name, "TOKEN")) or config.get("registries", name, "token"))
        }
        mirror = config.index(PUBLIC)
        return UserIndexes(
            _sparse(mirror) or None,
            scopes=urls,
            authorization=lambda url: str(tokens.get(url) or "") or None,
            is_closed=route_to(mirror).opaque,
        )

    def project_route(self, file: File, claim: PackageClaim) -> IndexRoute | None:
        config = _config(file)
        if config.get("patch", PUBLIC, claim.name):
            return _PATCHED
        default = os.environ.get("CARGO_REGISTRY_DEFAULT") or config.get("registry", "default")
        index = config.index(str(default) if default and claim.via == "command" else PUBLIC)
        # The user's own mirror is asked in any case.
        return route_to(index) if index != file.project.survey(_Configs).users_mirror else None

    def unread_part(self, text: str, file_name: str) -> str:
        return "" if file_name in _NAMES else text


def route_to(index: str) -> IndexRoute:
    """Returns the route to an index as Cargo writes it. One that is a git repository or a folder can't be asked."""
    if not index or CRATES.is_copy(index.removeprefix("sparse+")):
        return IndexRoute()
    return CRATES.route([url]) if (url := _sparse(index)) else _OPAQUE


def named_route(file: File, registry: str) -> IndexRoute | None:
    return None if registry == PUBLIC else route_to(_config(file).index(registry))


def _config(file: File) -> _Config:
    return file.project.survey(_Configs).of(file.folder)


class _Configs:
    """The settings in force in each folder of a project. Cargo also reads those above the project."""

    def __init__(self, project: Project) -> None:
        own = _own(*_NAMES)
        self.users_mirror = _Config(own).index(PUBLIC)
        paths = (parent / ".cargo" / name for parent in project.folders_above for name in _NAMES)
        outer = [*(read_settings(path, tomllib.loads) or {} for path in paths), own]
        layer = cache(partial(_layer, project))
        self.of = cache(lambda folder: _Config(*map(layer, upwards(folder)), *outer))


def _layer(project: Project, prefix: str) -> dict[str, Any]:
    try:
        return tomllib.loads(next(filter(None, (text_of(project, f"{prefix}.cargo/{name}") for name in _NAMES)), ""))
    except MALFORMED:  # it may have named a private registry
        return {"source": {PUBLIC: {"replace-with": UNKNOWN}}}


def _own(*names: str) -> dict[str, Any]:
    home = Path(os.environ.get("CARGO_HOME") or with_home("~/.cargo"))
    return next(filter(None, (read_settings(home / name, tomllib.loads) for name in names)), {})


def _sparse(index: str) -> str:
    return index.removeprefix("sparse+").rstrip("/") if index.startswith("sparse+") else ""


def _variable(registry: str, key: str) -> str:
    return f"CARGO_REGISTRIES_{registry.upper().replace('-', '_')}_{key}"
