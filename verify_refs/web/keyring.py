"""The free keys, and what the services have said of them. A key gets its tick only from its service."""

import os
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple
from weakref import WeakSet

from msgspec.structs import replace

from verify_refs import catalogue
from verify_refs.core import keys
from verify_refs.core.errors import UsageError
from verify_refs.core.model import KindName
from verify_refs.core.progress import Progress
from verify_refs.core.settings import KEY_VARIABLES, Settings, check_key
from verify_refs.pipeline.judging import open_sources
from verify_refs.reports import wording
from verify_refs.web.checks import Attempt


class _Service(NamedTuple):
    title: str
    kind: KindName
    use: str

    @property
    def rejection(self) -> str:
        return f"{self.title} rejected your key"


_SERVICES = {
    "courtlistener": _Service("CourtListener", "case", "Finds recent and unreported court cases."),
    "openalex": _Service("OpenAlex", "paper", "Allows more searches for papers in a day."),
}


class Key(NamedTuple):
    id: str
    service: _Service
    page: str
    state: Literal["none", "untried", "accepted", "rejected"]
    is_fixed: bool  # set in the environment, which wins over a saved one


class Keyring:
    def __init__(self, load_settings: Callable[[], Settings]) -> None:
        self._load_settings = load_settings
        self._answers: dict[tuple[str, str], Literal["accepted", "rejected"]] = {}
        self._noted: WeakSet[Attempt] = WeakSet()

    def keys(self) -> list[Key]:
        held = self._load_settings().keys
        return [
            Key(
                name,
                service,
                keys.KEY_PAGES[name],
                self._answers.get((name, held[name]), "untried") if name in held else "none",
                bool(os.environ.get(KEY_VARIABLES[name], "").strip()),
            )
            for name, service in _SERVICES.items()
        ]

    def save(self, name: str, key: str) -> None:
        """Try the key first. It is also saved where its service can't be reached."""
        if not (name in _SERVICES and (key := key.strip())):
            raise UsageError("Paste the key before you save it.")
        check_key(name, key)
        service, settings = _SERVICES[name], self._load_settings()
        with open_sources(replace(settings, keys={name: key}, cache_dir=None, indexes=()), Progress()) as lookup:
            [health] = [each for each in catalogue.KINDS[service.kind].health(lookup) if each.service == service.title]
        if service.rejection in f"{health.status} {health.advice}":
            raise UsageError(f"{service.title} rejected this key, so it was not saved. Copy it again, whole.")
        keys.store_key(name, key)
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
                if _SERVICES[name].rejection in reasons:
                    self._answers[name, key] = "rejected"
