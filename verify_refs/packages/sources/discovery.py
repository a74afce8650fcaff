"""The page on which an index says where its records are."""

from collections.abc import Callable
from threading import Lock
from typing import Generic
from weakref import WeakKeyDictionary

from verify_refs.core.model import ReasonCode
from verify_refs.net import Reply, UnavailableError
from verify_refs.packages.sources.registry import Client, Parsed


class Discovery(Generic[Parsed]):
    """Asks each index for that page once, however many threads need it."""

    def __init__(self, path: str, parse: Callable[[Reply], Parsed | None]) -> None:
        self._path, self._parse = path, parse
        self._known: WeakKeyDictionary[Client, Parsed | None] = WeakKeyDictionary()
        self._lock = Lock()

    def of(self, client: Client) -> Parsed:
        with self._lock:
            if client not in self._known:
                self._known[client] = client.get(self._path, "application/json", self._parse)
        if found := self._known[client]:
            return found
        raise UnavailableError(ReasonCode.OUTAGE, f"The index has no {self._path} that says where its packages are.")
