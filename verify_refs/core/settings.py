"""What can be set, and where the user's files lie. configuration.py reads and writes them."""

import os
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import platformdirs
from msgspec import Struct

from verify_refs.core.errors import UsageError
from verify_refs.core.model import ReasonCode

PROJECT_FILE = "verify-refs.toml"


class ProjectTable(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """What a checked-out project may set. It is untrusted, so nothing here is an address, a key or an output."""

    version: Literal[1] = 1
    kinds: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)] | None = None
    exclude: tuple[str, ...] = ()
    allow_names: tuple[str, ...] = ()
    severity: dict[str, Literal["error", "warning", "note", "off"]] = {}


class UserTable(ProjectTable, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    keys: dict[str, str] = {}
    mailto: str | None = None
    allow: tuple[ReasonCode, ...] = ()
    indexes: tuple[str, ...] = ()
    trusted_indexes: tuple[str, ...] = ()
    text_budget: Annotated[int, msgspec.Meta(ge=0)] | None = None
    ask_osv: bool = True


class Settings(Struct, frozen=True):
    cache_dir: Path | None = None  # None keeps nothing between runs
    kinds: tuple[str, ...] | None = None  # None leaves the choice to the project's file, then the user's
    offline: bool = False
    indexes: tuple[Path | str, ...] = ()  # a string is the URL of one in OpenSearch
    allow: frozenset[ReasonCode] = frozenset()
    keys: dict[str, str] = {}  # by service
    key_variables: dict[str, str] = {}  # by service, where it takes a key
    mailto: str | None = None
    urls: dict[str, str] = {}  # replaced origins, by service
    unpaced: bool = False
    trusted_indexes: tuple[str, ...] = ()  # private package indexes that may be asked when a project names them
    text_budget: int | None = None  # CourtListener requests for opinions' text; None is a minute's worth
    asks_osv: bool = True  # whether public packages' names also go to OSV, for known malware
    user: ProjectTable = ProjectTable()  # what a project's own file overrides

    def __repr__(self) -> str:
        return "Settings(...)"  # keeps the keys out of any log


def index_address(given: str | os.PathLike[str], folder: Path | None = None) -> Path | str:
    """Where an offline index is: a URL as it stands, or a path, which is taken from `folder` if there is one."""
    if isinstance(given, str) and given.startswith(("http://", "https://")):
        return given
    return folder / Path(given).expanduser() if folder else Path(given)


def user_file() -> Path:
    try:
        return platformdirs.user_config_path("verify-refs", appauthor=False) / "settings.toml"
    except RuntimeError as error:  # as for a container's user, who is in no list of accounts
        raise UsageError("Your home folder, where settings are looked for, is unknown. Set HOME.") from error


def cache_dir() -> Path:
    chosen = os.environ.get("VERIFY_REFS_CACHE_DIR")
    return Path(chosen) if chosen else platformdirs.user_cache_path("verify-refs", appauthor=False)
