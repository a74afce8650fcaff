"""Settings, by precedence: flags, the environment, the project's file, the user's file, defaults."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import urlsplit

import msgspec
import platformdirs
from msgspec import Struct

from verify_refs.core.errors import UsageError
from verify_refs.core.model import ReasonCode

KindOption = Literal["cases", "papers", "packages"]
Table = TypeVar("Table")
KEY_VARIABLES = {"courtlistener": "COURTLISTENER_API_TOKEN", "openalex": "OPENALEX_API_KEY"}
PROJECT_FILE = "verify-refs.toml"
_OUR_TABLE = re.compile(rb"""tool[\s."']+verify[-_]refs|(?m:^)[ \t"']{0,9}verify[-_]refs["' \t]*(?:\.|=\s*\{)""")


class ProjectTable(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """What a checked-out project may set. It is untrusted, so nothing here is an address, a key or an output."""

    version: Literal[1] = 1
    kinds: Annotated[tuple[KindOption, ...], msgspec.Meta(min_length=1)] | None = None
    exclude: tuple[str, ...] = ()
    allow_names: tuple[str, ...] = ()
    severity: dict[str, Literal["error", "warning", "note", "off"]] = {}


class UserTable(ProjectTable, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    keys: dict[Literal["courtlistener", "openalex"], str] = {}
    mailto: str | None = None
    allow: tuple[ReasonCode, ...] = ()
    indexes: tuple[str, ...] = ()
    trusted_indexes: tuple[str, ...] = ()
    text_budget: Annotated[int, msgspec.Meta(ge=0)] | None = None


class Settings(Struct, frozen=True):
    cache_dir: Path | None = None  # None keeps nothing between runs
    kinds: tuple[KindOption, ...] | None = None  # None leaves the choice to the project's file, then the user's
    offline: bool = False
    indexes: tuple[Path, ...] = ()
    allow: frozenset[ReasonCode] = frozenset()
    keys: dict[str, str] = {}  # by service
    mailto: str | None = None
    urls: dict[str, str] = {}  # replaced origins, by service
    unpaced: bool = False
    trusted_indexes: tuple[str, ...] = ()  # private package indexes that may be asked when a project names them
    text_budget: int | None = None  # CourtListener requests for opinions' text; None is a minute's worth
    user: ProjectTable = ProjectTable()  # what a project's own file overrides

    def __repr__(self) -> str:
        return "Settings(...)"  # keeps the keys out of any log


def user_file() -> Path:
    return platformdirs.user_config_path("verify-refs", appauthor=False) / "settings.toml"


def cache_dir() -> Path:
    chosen = os.environ.get("VERIFY_REFS_CACHE_DIR")
    return Path(chosen) if chosen else platformdirs.user_cache_path("verify-refs", appauthor=False)


def user_table() -> UserTable:
    """Raises UsageError for a file that is wrong, or that a later version wrote."""
    return _convert(_read_toml(user_file()), UserTable, user_file())


def load(*, no_cache: bool = False, **flags: Any) -> Settings:
    """The user's settings. `flags` are fields of Settings; one that is None or empty was not given."""
    user = user_table()
    variables = {name: value.strip() for name, value in os.environ.items() if value.strip()}
    stored_keys: dict[Any, str] = user.keys
    keys = {service: variables.get(name) or stored_keys.get(service, "") for service, name in KEY_VARIABLES.items()}
    for service, key in keys.items():
        check_key(service, key)
    stored = Settings(
        cache_dir=None if no_cache else cache_dir(),
        indexes=tuple(user_file().parent / Path(path).expanduser() for path in user.indexes),
        allow=frozenset(user.allow),
        keys={service: key for service, key in keys.items() if key},
        mailto=_address(variables.get("VERIFY_REFS_MAILTO", user.mailto)),
        urls=_replaced_urls(variables),
        unpaced=variables.get("VERIFY_REFS_UNPACED") == "1",
        text_budget=user.text_budget,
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


def check_key(service: str, key: str) -> None:
    if not (key.isascii() and key.isprintable()) or " " in key:
        raise UsageError(f"The {service} key holds a space or a character that no key has. Copy it again.")


def _under_tool(document: dict[str, Any], path: Path) -> object:
    tools = document.get("tool", {})
    if not isinstance(tools, dict) or "verify_refs" in tools:
        raise UsageError(f"{path}: the settings belong under [tool.verify-refs].")
    return tools.get("verify-refs", {})


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except UnicodeDecodeError as error:
        raise UsageError(f"{path}: TOML must be saved as UTF-8.") from error
    except (OSError, tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{path}: {error}") from error


def _convert(table: object, shape: type[Table], path: Path) -> Table:
    if isinstance(table, dict) and isinstance(version := table.get("version"), int) and version > 1:
        raise UsageError(f"{path} is in version {version} of the format, which is a later one. Upgrade verify-refs.")
    try:
        return msgspec.convert(table, shape)
    except msgspec.ValidationError as error:
        raise UsageError(f"{path}: {str(error).replace('$.', '')}") from error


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
