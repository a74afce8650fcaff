"""How users and projects point an ecosystem's installers at indexes other than the public registry."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from verify_refs.core.errors import UnreadableError, UsageError
from verify_refs.documents import decode
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.extract.items import File
from verify_refs.packages.sources.registry import basic, host

# For patterns: what follows the name of a setting that holds an index's address.
URL_VALUE = r"""["']?(?:[ \t]*+[=:]|[ \t])[ \t]*+["']?(?:[\w-]++=)?((?:https?:|\$|%|\{)[^\s"'`\\]*+)"""
ANY_SCOPE = "*"  # stands for a scope that can't be told
UNKNOWN = "$"  # stands for an index whose address can't be read, which is never a public one
_NOTHING = "(?!)"


class UserIndexes(Struct, frozen=True):
    """What the user's own installer is set to use. These URLs may hold credentials."""

    default: str | None = None
    extra: tuple[str, ...] = ()
    scopes: Mapping[str, str] = {}
    authorization: Callable[[str], str | None] = lambda _: None  # the header for an index's URL
    may_be_linked: Callable[[str], bool] = lambda _: False  # whether a folder or page of links may hold a name
    withholds: Callable[[str], str] = lambda _: ""  # why no index may hear of a name, as a sentence
    is_closed: bool = False  # it looks nowhere else
    has_unread_credentials: bool = False  # in a keyring or another store

    def __repr__(self) -> str:
        return "UserIndexes(...)"


class IndexSettings:
    """An ecosystem's ways of naming an index. With these defaults it has none, and every name is public."""

    files: Sequence[str] = ()  # the project's settings that `project_route` reads
    script_files: Sequence[str] = ()  # manifests that also hold commands
    # Patterns. The last four are for hints, in files that no reader understands.
    named_in_script = _NOTHING  # a script without this names no index, and is not worth parsing
    hint_words = _NOTHING  # every hint has one of these
    address = _NOTHING  # a setting whose value is an index, or a path at which the usual servers keep one
    adds_index = _NOTHING  # a setting that adds an index beside the public one, whatever the file
    sign_in = _NOTHING  # a step that signs an installer in, or hands it the file in the group `settings`

    def user_indexes(self) -> UserIndexes:
        """Reads the user's own settings, never a project's."""
        return UserIndexes()

    def project_route(self, file: File, claim: PackageClaim) -> IndexRoute | None:
        """Returns the route that the project's settings give every mention of a name in a file."""
        return None

    def script_routes(self, script: str) -> dict[str, IndexRoute]:
        """Returns the routes that a script sets for its own commands, by scope. The key "" is for all other names."""
        return {}

    def has_address(self, line: str, file_name: str) -> bool:
        return bool(re.search(self.address, line, re.VERBOSE | re.IGNORECASE))

    def unread_part(self, text: str, file_name: str) -> str:
        """Returns a file without the parts in which its reader knows every way to name an index."""
        return text

    def own_scope(self, manifest: str) -> str:
        """Returns the scope that a manifest shows to be the project's own and unpublished, if any."""
        return ""

    def hinted_scope(self, line: str) -> str:
        """Returns the scope that a hint is confined to, if any."""
        return ""


def softened(route: IndexRoute) -> IndexRoute:
    """Lets popular names still go to the public registry, for an index that only some installs use."""
    return replace(route, default="after") if route.default == "never" else route


def netrc_authorization(url: str) -> str | None:
    """Returns the header for an index that the user's .netrc has a password for."""
    import netrc

    try:
        login, _, password = netrc.netrc(os.environ.get("NETRC")).hosts[host(url)]
    except (OSError, KeyError, ValueError, netrc.NetrcParseError):
        return None
    return basic(login, password or "")


def with_home(path: str) -> Path:
    """Expands a leading ~. Unlike pathlib, it doesn't raise for a user who has no home."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def read_settings(path: Path, parse: Any) -> Any:
    """Parses one of the user's own files, if it is there. To pass over a broken one could leak a name."""
    try:
        return parse(decode(path.read_bytes())) if path.is_file() else None
    except (OSError, UnreadableError, ValueError, TypeError) as error:
        raise UsageError(f"{path} says which package index to use, and can't be read: {error}") from None
