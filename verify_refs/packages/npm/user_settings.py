"""The registries that npm, Yarn, pnpm and Bun are set to use. `user_indexes` reads only the user's own settings."""

import os
import re
import tomllib
from base64 import b64decode
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from verify_refs.packages.extract.structured import table, yaml_scalars
from verify_refs.packages.npm.registry import NPM
from verify_refs.packages.sources.index_settings import UserIndexes, read_settings
from verify_refs.packages.sources.registry import basic

_NPMRC_LINE = re.compile(r"""^[ \t]*+["']?([^\s=#;"']++)["']?(?:[ \t]*+=|[ \t])[ \t]*+["']?([^\s"']*+)""", re.M)
_VARIABLE = re.compile(r"\$\{(\w+)\??\}")
_REGISTRY_VARIABLES = {  # each with the variable that holds its token
    "YARN_REGISTRY": "YARN_AUTH_TOKEN",
    "YARN_NPM_REGISTRY_SERVER": "YARN_NPM_AUTH_TOKEN",
    "BUN_CONFIG_REGISTRY": "BUN_CONFIG_TOKEN",
}


def npmrc(text: str) -> dict[str, str]:
    """Returns the keys and values of an .npmrc, or of Yarn 1's .yarnrc. No variable is expanded."""
    return dict(_NPMRC_LINE.findall(text))


def yarnrc(text: str) -> dict[str, str]:
    """Returns the registries and tokens of a .yarnrc.yml or a pnpm-workspace.yaml, under the keys of an .npmrc."""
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


def bunfig(text: str) -> dict[str, str]:
    """Returns the registries of a bunfig.toml, under the keys of an .npmrc."""
    install = table(tomllib.loads(text), "install")
    named = {f"@{scope.lstrip('@')}:registry": value for scope, value in table(install, "scopes").items()}
    named |= {"registry": install["registry"]} if "registry" in install else {}
    return {key: value if isinstance(value, str) else table(value).get("url", "") for key, value in named.items()}


def _token_key(url: str) -> str:
    return f"//{url.partition('//')[2].rstrip('/')}/:_authToken"


def user_indexes() -> UserIndexes:
    settings: dict[str, str] = {}
    for layer in _layers():
        for key, value in layer.items():
            # Where one installer has a private registry and another doesn't, the name may be private.
            if not (key.endswith("registry") and key in settings and NPM.is_public(value)):
                settings[key] = value
    scopes = {key.removesuffix(":registry"): url for key, url in settings.items() if key.endswith(":registry")}
    return UserIndexes(settings.get("registry"), (), scopes, lambda url: _authorization(url, settings))


def _layers() -> Iterator[dict[str, str]]:
    """Yields the settings of each installer in turn, the weakest first."""
    home, variables = Path.home(), _variables("npm_config_")
    shared, own = _global_files(variables), Path(variables.get("userconfig") or home / ".npmrc")
    yield _read(npmrc, *shared)
    yield _read(yarnrc, home / ".yarnrc.yml")
    yield _read(npmrc, home / ".yarnrc")
    yield _read(bunfig, home / ".bunfig.toml", Path(os.environ.get("XDG_CONFIG_HOME") or home, ".bunfig.toml"))
    for folder in _pnpm_folders():
        yield _read(npmrc, folder / "rc", folder / "auth.ini") | _read(yarnrc, folder / "config.yaml")
    yield _read(npmrc, own) | variables
    yield _variables("pnpm_config_")
    for name, token in _REGISTRY_VARIABLES.items():
        if url := os.environ.get(name):
            yield {"registry": url} | ({_token_key(url): os.environ[token]} if token in os.environ else {})


def _variables(prefix: str) -> dict[str, str]:
    return {
        name[len(prefix) :].lower() if "/" not in name else name[len(prefix) :]: value
        for name, value in os.environ.items()
        if name.lower().startswith(prefix) and value
    }


def _read(parse: Callable[[str], dict[str, str]], *paths: Path) -> dict[str, str]:
    found = (read_settings(path, parse) or {} for path in paths)
    return {_expanded(key): _expanded(value) for settings in found for key, value in settings.items()}


def _pnpm_folders() -> Iterator[Path]:
    yield from (Path.home() / folder / "pnpm" for folder in (".config", "Library/Preferences"))
    for variable, below in (("LOCALAPPDATA", "pnpm/config"), ("XDG_CONFIG_HOME", "pnpm")):
        if folder := os.environ.get(variable):
            yield Path(folder, below)


def _global_files(variables: Mapping[str, str]) -> Iterator[Path]:
    if "globalconfig" in variables:
        yield Path(variables["globalconfig"])
    else:
        prefixes = [variables["prefix"]] if "prefix" in variables else ["/", "/usr", "/usr/local", "/opt/homebrew"]
        yield from (Path(prefix, "etc", "npmrc") for prefix in prefixes)


def _expanded(text: str) -> str:
    return _VARIABLE.sub(lambda match: os.environ.get(match[1], ""), text)


def _authorization(url: str, settings: Mapping[str, str]) -> str | None:
    """Returns the credentials filed under the longest part of the URL that has any."""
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
