"""Reading settings, by precedence: flags, the environment, the project's file, the user's file, defaults."""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import msgspec

from verify_refs import catalogue
from verify_refs.core.errors import UsageError
from verify_refs.core.model import ALLOWABLE
from verify_refs.core.settings import (
    PROJECT_FILE,
    ProjectTable,
    Settings,
    UserTable,
    cache_dir,
    index_address,
    user_file,
)

Table = TypeVar("Table", bound=ProjectTable)
_OUR_TABLE = re.compile(rb"""tool[\s."']+verify[-_]refs|(?m:^)[ \t"']{0,9}verify[-_]refs["' \t]*(?:\.|=\s*\{)""")


def user_table() -> UserTable:
    """Raises UsageError for a file that is wrong, or that a later version wrote."""
    table = _convert(_read_toml(user_file()), UserTable, user_file())
    check_among(f"{user_file()}: `keys`", table.keys, catalogue.service_keys())
    check_among(f"{user_file()}: `allow`", map(str, table.allow), ALLOWABLE)
    return table


def load(*, no_cache: bool = False, **flags: Any) -> Settings:
    """The user's settings. `flags` are fields of Settings; one that is None or empty was not given."""
    user = user_table()
    variables = {name: value.strip() for name, value in os.environ.items() if value.strip()}
    key_variables = {service: key.variable for service, key in catalogue.service_keys().items()}
    keys = {service: variables.get(name) or user.keys.get(service, "") for service, name in key_variables.items()}
    for service, key in keys.items():
        check_key(service, key)
    stored = Settings(
        cache_dir=None if no_cache else cache_dir(),
        indexes=tuple(index_address(given, user_file().parent) for given in user.indexes),
        allow=frozenset(user.allow),
        keys={service: key for service, key in keys.items() if key},
        key_variables=key_variables,
        mailto=_address(variables.get("VERIFY_REFS_MAILTO", user.mailto)),
        urls=_replaced_urls(variables),
        unpaced=variables.get("VERIFY_REFS_UNPACED") == "1",
        text_budget=user.text_budget,
        asks_osv=user.ask_osv and variables.get("VERIFY_REFS_ASK_OSV") != "0",
        user=ProjectTable(user.version, user.kinds, user.exclude, user.allow_names, user.severity),
    )
    given = {name: value for name, value in flags.items() if value not in (None, (), frozenset())}
    given["trusted_indexes"] = (*user.trusted_indexes, *given.get("trusted_indexes", ()))
    return msgspec.structs.replace(stored, **given)


def laid_over(outer: ProjectTable, inner: ProjectTable, settings: Settings) -> ProjectTable:
    """One file's settings, over those of the user or an outer folder, and under the flags."""
    return ProjectTable(
        kinds=settings.kinds or inner.kinds or outer.kinds,
        exclude=outer.exclude + inner.exclude,
        allow_names=outer.allow_names + inner.allow_names,
        severity=outer.severity | inner.severity,
    )


def table_of(file: Path) -> ProjectTable | None:
    """The settings in a verify-refs.toml or a pyproject.toml, if it has any."""
    if file.name == PROJECT_FILE:
        table = _read_toml(file)
        return _convert(_under_tool(table, file) if table.keys() == {"tool"} else table, ProjectTable, file)
    # A pyproject.toml that is broken and says nothing to us is an unreadable input, not a wrong setting.
    try:
        speaks = _OUR_TABLE.search(file.read_bytes())
    except OSError:
        return None
    return _convert(_under_tool(_read_toml(file), file), ProjectTable, file) if speaks else None


def file_in(folder: Path, root: Path) -> Path | None:
    """The file that would hold the settings of one folder of a project."""
    own, shared = folder / PROJECT_FILE, folder / "pyproject.toml"
    if os.path.isfile(own):  # noqa: PTH113 (Path.is_file raises in a folder that can't be entered)
        if not own.resolve().is_relative_to(root):
            raise UsageError(f"{own} is a link to a file outside the project. Copy that file here.")
        return own
    return shared if os.path.isfile(shared) and shared.resolve().is_relative_to(root) else None  # noqa: PTH113


def check_among(setting: str, given: Iterable[str], choices: Collection[str]) -> None:
    for word in given:
        if word not in choices:
            raise UsageError(f"{setting} takes some of: {', '.join(choices)}. It has {word!r}.")


def check_key(service: str, key: str) -> None:
    if not (key.isascii() and key.isprintable()) or " " in key:
        raise UsageError(f"The {service} key holds a space or a character that no key has. Copy it again.")


def store_key(service: str, key: str) -> None:
    """Save a key, readable by this user alone; an empty one removes it. The rest of the file stays as it is."""
    import tomlkit

    from verify_refs.core.storage import locked, write_atomically

    check_among("`service`", [service], catalogue.service_keys())
    check_key(service, key := key.strip())
    path = user_file()
    with locked(path):
        user_table()  # a file that we don't understand is not ours to change
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            document = tomlkit.parse(path.read_text(encoding="utf-8-sig") if path.exists() else "version = 1\n")
        except (OSError, ValueError) as error:
            raise UsageError(f"{path}: {error}") from error
        keys = document.setdefault("keys", tomlkit.table())
        if key:
            keys[service] = key
        else:
            keys.pop(service, None)
        write_atomically(path, tomlkit.dumps(document).encode(), private=True)


def _under_tool(document: dict[str, Any], path: Path) -> object:
    tools = document.get("tool", {})
    if not isinstance(tools, dict) or "verify_refs" in tools:
        raise UsageError(f"{path}: the settings belong under [tool.verify-refs].")
    return tools.get("verify-refs", {})


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        table: dict[str, Any] = msgspec.toml.decode(path.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except UnicodeDecodeError as error:
        raise UsageError(f"{path}: TOML must be saved as UTF-8.") from error
    except (OSError, msgspec.DecodeError, RecursionError) as error:
        raise UsageError(f"{path}: {error}") from error
    return table


def _convert(table: object, shape: type[Table], path: Path) -> Table:
    if isinstance(table, dict) and isinstance(version := table.get("version"), int) and version > 1:
        raise UsageError(f"{path} is in version {version} of the format, which is a later one. Upgrade verify-refs.")
    try:
        converted = msgspec.convert(table, shape)
    except msgspec.ValidationError as error:
        raise UsageError(f"{path}: {str(error).replace('$.', '')}") from error
    check_among(f"{path}: `kinds`", converted.kinds or (), catalogue.options())
    return converted


def _address(mailto: str | None) -> str | None:
    if mailto and not ("@" in mailto and mailto.isascii() and mailto.isprintable() and " " not in mailto):
        raise UsageError(f"VERIFY_REFS_MAILTO (or `mailto` in your settings) is not an e-mail address: {mailto!r}")
    return mailto or None


def _replaced_urls(variables: Mapping[str, str]) -> dict[str, str]:
    urls = {}
    for name, value in variables.items():
        if name.startswith("VERIFY_REFS_") and name.endswith("_URL"):
            try:
                parts = urlsplit(value)
                valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
            except ValueError:
                valid = False
            if not valid:
                raise UsageError(f"{name} must be an address that starts with http:// or https://.")
            urls[name.removeprefix("VERIFY_REFS_").removesuffix("_URL").lower()] = f"{parts.scheme}://{parts.netloc}"
    return urls
