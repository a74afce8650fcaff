"""Storing a key in the user's own settings."""

import tomlkit

from verify_refs.core import settings
from verify_refs.core.errors import UsageError
from verify_refs.core.storage import locked, write_atomically

KEY_PAGES = {
    "courtlistener": "https://www.courtlistener.com/profile/api-token/",
    "openalex": "https://openalex.org/settings/api",
}


def store_key(service: str, key: str) -> None:
    """Save a key, readable by this user alone; an empty one removes it. The rest of the file stays as it is."""
    if service not in KEY_PAGES:
        raise UsageError(f"Only {' and '.join(KEY_PAGES)} take a key.")
    settings.check_key(service, key := key.strip())
    path = settings.user_file()
    with locked(path):
        settings.user_table()  # a file that we don't understand is not ours to change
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
