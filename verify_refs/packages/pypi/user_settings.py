"""The indexes that pip's and uv's settings name. `user_indexes` reads the user's own, never a project's."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import platformdirs
from msgspec import Struct

from verify_refs.packages.extract.structured import load_toml
from verify_refs.packages.pypi.registry import PYPI
from verify_refs.packages.sources.index_settings import UserIndexes, netrc_authorization, read_settings
from verify_refs.packages.sources.registry import basic

_PIP_KEYS = ("index-url", "extra-index-url", "find-links", "no-index")


class Indexes(Struct, frozen=True):
    main: str = ""  # in place of the public one
    extra: tuple[str, ...] = ()
    named: dict[str, str] = {}
    links: tuple[str, ...] = ()  # find-links
    is_closed: bool = False  # no-index


def pip_options(text: str) -> dict[str, str]:
    """Returns the options of a pip.conf that bear on `pip install`. Raises ValueError."""
    import configparser

    parser = configparser.RawConfigParser(strict=False)
    try:
        parser.read_string(text)
    except configparser.Error:
        raise ValueError("it is not in the INI format") from None  # the library's message may quote a password
    sections = [parser[section] for section in ("global", "install") if section in parser]
    return {key.replace("_", "-").lstrip("-"): value for section in sections for key, value in section.items()}


def pip_indexes(options: Mapping[str, str]) -> Indexes:
    main, extra, links, closed = (options.get(key, "").strip() for key in _PIP_KEYS)
    return Indexes(main, tuple(extra.split()), {}, tuple(links.split()), closed.lower() in ("1", "true", "yes", "on"))


def uv_indexes(table: Mapping[str, Any]) -> Indexes:
    """Reads the indexes of a uv.toml, or of the [tool.uv] of a pyproject.toml."""
    listed = [index for index in table.get("index", ()) if isinstance(index, dict) and "url" in index]
    older = {**table.get("pip", {}), **table}
    main = next((index["url"] for index in listed if index.get("default")), older.get("index-url", ""))
    extra = [index["url"] for index in listed if not index.get("default") and not index.get("explicit")]
    named = {index["name"]: index["url"] for index in listed if "name" in index}
    extra += older.get("extra-index-url", ())
    links = older.get("find-links") or ()
    links = tuple(map(str, links)) if isinstance(links, list | tuple) else (str(links),)
    return Indexes(main, tuple(extra), named, links, bool(older.get("no-index")))


def user_indexes() -> UserIndexes:
    variable = os.environ.get
    options: dict[str, str] = {}
    for path in _pip_files():
        options |= read_settings(path, pip_options) or {}
    options |= {key: value for key in _PIP_KEYS if (value := variable(_variable("PIP", key)))}
    pip = pip_indexes(options)
    uv_files = (read_settings(path, lambda text: uv_indexes(load_toml(text))) for path in _uv_files())
    uv = next(filter(None, uv_files), Indexes())
    from_variables = variable("PIP_INDEX_URL") or variable("UV_DEFAULT_INDEX") or variable("UV_INDEX_URL")
    uv_extra = f"{variable('UV_INDEX', '')} {variable('UV_EXTRA_INDEX_URL', '')}".split()
    names = {url.rstrip("/"): name for name, url in uv.named.items()}

    def located(entry: str) -> str:
        name, equals, url = entry.partition("=")
        if not equals or ":" in name:
            return entry
        names[url.rstrip("/")] = name
        return url

    # Where one installer has a private index and the other doesn't, the name may be private.
    mains = [located(url) for url in (from_variables, pip.main, uv.main) if url]
    default = min(mains, key=PYPI.is_public, default=None)
    extra = tuple(map(located, (*uv_extra, *uv.extra, *pip.extra)))
    return UserIndexes(
        default,
        extra,
        authorization=lambda url: _authorization(url, names.get(url)),
        may_be_linked=_link_search([*pip.links, *uv.links, *filter(None, variable("UV_FIND_LINKS", "").split(","))]),
        is_closed=pip.is_closed or uv.is_closed,
        has_unread_credentials=_has_unread_credentials(options),
    )


def _has_unread_credentials(pip: Mapping[str, str]) -> bool:
    providers = [pip.get("keyring-provider"), *(os.environ.get(f"{tool}_KEYRING_PROVIDER") for tool in ("PIP", "UV"))]
    poetry = platformdirs.user_config_path("pypoetry", appauthor=False, roaming=True) / "auth.toml"
    has_poetry_store = poetry.is_file() or any(name.startswith("POETRY_HTTP_BASIC_") for name in os.environ)
    return has_poetry_store or any(provider not in (None, "", "disabled") for provider in providers)


def _link_search(places: list[str]) -> Callable[[str], bool]:
    """Returns a test of whether find-links may hold a name.

    A folder is listed; anything else, such as a page, may hold any.
    """
    files: list[str] = []
    for place in places:
        if place.startswith("file:"):
            from urllib.request import url2pathname

            place = url2pathname(urlsplit(place).path)
        folder = Path(place)
        try:
            if not folder.is_absolute():  # a URL, or a folder that depends on where the installer is run
                return lambda _: True
            files += [PYPI.canonical(file.name) for file in folder.iterdir()]
        except FileNotFoundError:
            continue  # pip passes over it too
        except OSError:
            return lambda _: True
    return lambda name: any(file.startswith(f"{name}-") for file in files)


def _variable(*parts: str) -> str:
    return "_".join(parts).upper().replace("-", "_").replace(".", "_")


def _pip_files() -> Iterator[Path]:
    """Yields pip's settings files, from the weakest to the strongest."""
    chosen = os.environ.get("PIP_CONFIG_FILE")
    if chosen == os.devnull:
        return
    windows = sys.platform == "win32"
    name = "pip.ini" if windows else "pip.conf"
    shared = platformdirs.site_config_dir("pip", appauthor=False, multipath=True).split(os.pathsep)
    yield from (Path(folder, name) for folder in (*shared, "/etc"))
    if not (chosen and Path(chosen).exists()):
        yield Path.home() / ("pip" if windows else ".pip") / name
        yield Path.home() / ".config" / "pip" / name
        yield platformdirs.user_config_path("pip", appauthor=False, roaming=True) / name
    yield Path(os.environ.get("VIRTUAL_ENV") or sys.prefix, name)
    if chosen:
        yield Path(chosen)


def _uv_files() -> Iterator[Path]:
    """Yields uv's settings files, from the strongest to the weakest."""
    if chosen := os.environ.get("UV_CONFIG_FILE"):
        yield Path(chosen)
    elif not os.environ.get("UV_NO_CONFIG"):
        own = os.environ.get("APPDATA" if sys.platform == "win32" else "XDG_CONFIG_HOME") or Path.home() / ".config"
        yield from (Path(folder, "uv", "uv.toml") for folder in (own, os.environ.get("PROGRAMDATA", "/etc")))


def _authorization(url: str, uv_name: str | None) -> str | None:
    if uv_name and (password := os.environ.get(_variable("UV_INDEX", uv_name, "PASSWORD"))):
        return basic(os.environ.get(_variable("UV_INDEX", uv_name, "USERNAME"), ""), password)
    return netrc_authorization(url)
