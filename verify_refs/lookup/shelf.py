"""Direct access to the cache, for the sources that don't declare their questions yet."""

import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar

import msgspec

from verify_refs.core.model import timestamp
from verify_refs.lookup.cache import Cache, Row

Value = TypeVar("Value")


class Kept(msgspec.Struct, Generic[Value], frozen=True):
    value: Value
    fetched: float

    @property
    def checked_at(self) -> str:
        return timestamp(self.fetched)


class Shelf(Generic[Value]):
    def __init__(self, cache: Cache, name: str, origin: str, shape: Any, lifetime: Any) -> None:
        self._cache = cache
        self._name = f"{name} {origin.rpartition('@')[2]}"
        self._decoder = msgspec.json.Decoder(shape)
        self._lifetime = lifetime if callable(lifetime) else lambda _: lifetime

    def get(self, key: str) -> Kept[Value] | None:
        return self.get_many([key]).get(key)

    def get_many(self, keys: Iterable[str]) -> dict[str, Kept[Value]]:
        rows = self._cache.get(self._name, list(keys))
        return {row.key: Kept(self._decoder.decode(row.value), row.fetched) for row in rows}

    def put(self, key: str, value: Value) -> Kept[Value]:
        return self.put_many({key: value})[key]

    def put_many(self, values: Mapping[str, Value]) -> dict[str, Kept[Value]]:
        now = time.time()
        rows = [Row(key, msgspec.json.encode(one), now, now + self._lifetime(one)) for key, one in values.items()]
        self._cache.put(self._name, rows)
        return {key: Kept(value, now) for key, value in values.items()}

    def get_or_fetch(self, key: str, fetch: Callable[[], Value]) -> Kept[Value]:
        return self.get(key) or self.put(key, fetch())
