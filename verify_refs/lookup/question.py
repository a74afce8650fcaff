"""How a source declares what it can be asked."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar
from urllib.parse import quote

from verify_refs.core.model import ReasonCode
from verify_refs.lookup.outcomes import Gap
from verify_refs.net import Service, UnavailableError

if TYPE_CHECKING:
    from verify_refs.lookup.engine import Lookup

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
DAY = 86400
_BATCH_BYTES = 3000  # of keys in one URL; OpenAlex, the strictest service, refuses a URL past about 4,000


@dataclass(frozen=True, eq=False)
class Question(Generic[Key, Value]):
    """One sort of question to one service. A key's `str` holds all that is sent, and names its answer in the cache."""

    name: str
    service: Service
    shape: Any  # the type of a value, by which it is read back from the cache
    # Sends one batch and gives its keys with their values. A key that it leaves out is a gap, never a miss.
    fetch: "Callable[[Lookup, Sequence[Key]], Iterable[tuple[Key, Value]]]"
    # What the service is known to hold: a key of this question, or another question that has one. Misses count only
    # once the service has given a hit in this run, and this is asked if it has given none. None is for a question
    # whose empty answer is never held against a reference, such as an opinion's text.
    control: "Key | Question[Any, Any] | None"
    is_hit: Callable[[Value], object] = bool
    needs_own_hit: bool = False  # its query syntax may break while the rest of the service works
    batch: "int | Callable[[Lookup, Sequence[Key]], Iterable[Sequence[Key]]]" = 1  # keys in a request
    at_once: int = 4  # batches kept waiting at the service's gate
    hits_last: float = DAY  # in the cache; a miss lasts a day
    is_bulky: bool = False  # its answers are too large to keep in memory for a second asker
    scope: str = ""  # tells apart services at one address, such as the indexes on one host; it is stored

    def batches(self, lookup: "Lookup", keys: Sequence[Key]) -> Iterable[Sequence[Key]]:
        return self.batch(lookup, keys) if callable(self.batch) else _fitting_a_url(keys, self.batch)

    def send(self, lookup: "Lookup", keys: Sequence[Key]) -> tuple[dict[Key, Value], dict[Key, Gap]]:
        """Fetches one batch for the engine. What was answered before a failure is kept."""
        values: dict[Key, Value] = {}
        gap = Gap(ReasonCode.OUTAGE, f"{self.service.title} left it out of its answer. Run again later.")
        try:
            values.update(self.fetch(lookup, keys) if keys else ())
        except UnavailableError as failure:
            gap = Gap.of(failure)
        return values, {key: gap for key in keys if key not in values}


def one_by_one(
    fetch: "Callable[[Lookup, Key], Value]",
) -> "Callable[[Lookup, Sequence[Key]], Iterable[tuple[Key, Value]]]":
    """Makes a question's `fetch` from a function of one key."""
    return lambda lookup, keys: ((key, fetch(lookup, key)) for key in keys)


def whole_page(items: Sequence[Value], stated: int | None, page_size: int) -> Sequence[Value]:
    """Marks a reply as garbled if it lists fewer items than its own count promises. Call it while parsing."""
    if stated is not None and len(items) < min(stated, page_size):
        raise ValueError("fewer results than the reply's own count")
    return items


def _fitting_a_url(keys: Sequence[Key], most: int) -> Iterator[list[Key]]:
    batch: list[Key] = []
    size = 0
    for key in keys:
        length = len(quote(str(key), errors="replace"))
        if batch and (len(batch) == most or size + length > _BATCH_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(key)
        size += length
    if batch:
        yield batch
