"""The free keys, and what the services have said of them. A key gets its tick only from its service."""

import os
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple
from weakref import WeakSet

from msgspec.structs import replace

from verify_refs import catalogue
from verify_refs.configuration import check_key, store_key
from verify_refs.core.errors import UsageError
from verify_refs.core.kind import Key
from verify_refs.core.progress import Progress
from verify_refs.core.settings import Settings
from verify_refs.pipeline.judging import open_sources
from verify_refs.reports import wording
from verify_refs.web.checks import Attempt


class KeyState(NamedTuple):
    key: Key
    state: Literal["none", "untried", "accepted", "rejected"]
    is_fixed: bool  # set in the environment, which wins over a saved one


class Keyring:
    def __init__(self, load_settings: Callable[[], Settings]) -> None:
        self._load_settings = load_settings
        self._answers: dict[tuple[str, str], Literal["accepted", "rejected"]] = {}
        self._noted: WeakSet[Attempt] = WeakSet()

    def keys(self) -> list[KeyState]:
        held = self._load_settings().keys
        return [
            KeyState(
                key,
                self._answers.get((name, held[name]), "untried") if name in held else "none",
                bool(os.environ.get(key.variable, "").strip()),
            )
            for name, key in catalogue.service_keys().items()
        ]

    def save(self, name: str, key: str) -> None:
        """Try the key first. It is also saved where its service can't be reached."""
        if not (name in catalogue.service_keys() and (key := key.strip())):
            raise UsageError("Paste the key before you save it.")
        check_key(name, key)
        service, settings = catalogue.service_keys()[name], self._load_settings()
        kind = next(kind for kind in catalogue.KINDS.values() if service in kind.keys)
        with open_sources(replace(settings, keys={name: key}, cache_dir=None, indexes=()), Progress()) as lookup:
            [health] = [each for each in kind.health(lookup) if each.service == service.title]
        if _rejection(name) in f"{health.status} {health.advice}":
            raise UsageError(f"{service.title} rejected this key, so it was not saved. Copy it again, whole.")
        store_key(name, key)
        if health.ok:
            self._answers[name, key] = "accepted"

    def note_rejections(self, attempts: Iterable[Attempt]) -> None:
        """A key that once worked may have been revoked since."""
        for attempt in attempts:
            if attempt.state != "finished" or attempt in self._noted:
                continue
            self._noted.add(attempt)
            references = (reference for each in attempt.checked for reference in each.report.references)
            reasons = " ".join({wording.what_is_left(reference) for reference in references if reference.gaps})
            for name, key in attempt.settings.keys.items():
                if _rejection(name) in reasons:
                    self._answers[name, key] = "rejected"


def _rejection(service: str) -> str:
    return f"{catalogue.service_keys()[service].title} rejected your key"
