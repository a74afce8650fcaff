"""The registries that npm's and Yarn's settings name. `user_indexes` reads the user's own, never a project's."""

import os
import re
from base64 import b64decode
from collections.abc import Iterator, Mapping
from pathlib import Path

from verify_refs.packages.registries.pip_settings import read_settings
from verify_refs.packages.registries.registry import UserIndexes, basic

_NPMRC_LINE = re.compile(r"""^[ \t]*+["']?([^\s=#;"']++)["']?(?:[ \t]*+=|[ \t])[ \t]*+["']?([^\s"']*+)""", re.M)
_VARIABLE = re.compile(r"\$\{(\w+)\??\}")


def npmrc(text: str) -> dict[str, str]:
    """The keys and values of an .npmrc, or of Yarn 1's .yarnrc. No variable is expanded."""
    return dict(_NPMRC_LINE.findall(text))


def yarnrc(text: str) -> dict[str, str]:
    """The registries and tokens of a .yarnrc.yml or a pnpm-workspace.yaml, under the keys of an .npmrc."""
    from verify_refs.packages.structured import yaml_scalars

    settings, tokens = {}, {}
    for scalar in yaml_scalars(text):
        match scalar.path:
            case ("npmRegistryServer",) | ("registry",) | ("registries", "default"):
                settings["registry"] = scalar.value
            case ("npmScopes", scope, "npmRegistryServer") | ("registries", scope):
                settings[f"@{scope.lstrip('@')}:registry"] = scalar.value
            case ("npmAuthToken",):
                tokens["registry"] = scalar.value
            case ("npmScopes", scope, "npmAuthToken"):
                tokens[f"@{scope.lstrip('@')}:registry"] = scalar.value
            case ("npmRegistries", url, "npmAuthToken"):
                settings[_token_key(url)] = scalar.value
    return settings | {_token_key(settings[key]): token for key, token in tokens.items() if key in settings}


def _token_key(url: str) -> str:
    return f"//{url.partition('//')[2].rstrip('/')}/:_authToken"


def user_indexes() -> UserIndexes:
    prefix = "npm_config_"
    variables = {
        name[len(prefix) :].lower() if "/" not in name else name[len(prefix) :]: value
        for name, value in os.environ.items()
        if name.lower().startswith(prefix) and value
    }
    settings: dict[str, str] = read_settings(Path.home() / ".yarnrc.yml", yarnrc) or {}
    for path in _files(variables):
        settings |= read_settings(path, npmrc) or {}
    settings = {_expanded(key): _expanded(value) for key, value in settings.items()} | variables
    scopes = {key.removesuffix(":registry"): url for key, url in settings.items() if key.endswith(":registry")}
    return UserIndexes(settings.get("registry"), (), scopes, lambda url: _authorization(url, settings))


def _files(variables: Mapping[str, str]) -> Iterator[Path]:
    """From the weakest to the strongest."""
    if "globalconfig" in variables:
        yield Path(variables["globalconfig"])
    else:
        prefixes = [variables["prefix"]] if "prefix" in variables else ["/", "/usr", "/usr/local", "/opt/homebrew"]
        yield from (Path(prefix, "etc", "npmrc") for prefix in prefixes)
    yield Path.home() / ".yarnrc"
    yield Path(variables.get("userconfig") or Path.home() / ".npmrc")


def _expanded(text: str) -> str:
    return _VARIABLE.sub(lambda match: os.environ.get(match[1], ""), text)


def _authorization(url: str, settings: Mapping[str, str]) -> str | None:
    """The credentials filed under the longest part of the URL that has any."""
    parts = url.partition("://")[2].split("/")
    for length in range(len(parts), 0, -1):
        place = "//" + "/".join(parts[:length])
        token, encoded, user, password = (
            settings.get(f"{place}/:{key}") or settings.get(f"{place}:{key}")
            for key in ("_authToken", "_auth", "username", "_password")
        )
        if token or encoded:
            return f"Bearer {token}" if token else f"Basic {encoded}"
        if user and password:
            try:
                return basic(user, b64decode(password).decode())
            except ValueError:
                return None
    return None
