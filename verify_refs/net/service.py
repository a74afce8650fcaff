"""How a source's module describes its service, its limits and its requests."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from verify_refs.core.model import Judgement, ReasonCode, Verdict

Shape = TypeVar("Shape")


class UnavailableError(Exception):
    """A service gave no usable answer. It is never a miss: it can only lead to `unchecked`."""

    def __init__(self, code: ReasonCode, reason: str, status: int | None = None) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason  # says what happened and what to do
        self.status = status  # of the last reply, if there was one

    def judgement(self) -> Judgement:
        return Judgement(Verdict.UNCHECKED, reason=self.reason, reason_code=self.code)


class Reply(Struct, frozen=True):
    status: int
    headers: Mapping[str, str]  # names in lower case
    body: bytes
    url: str = ""  # after redirects

    def json(self, shape: type[Shape]) -> Shape:
        """The body, checked against a type. Give that a required field, so that any other JSON is a failure."""
        return msgspec.json.decode(self.body, type=shape)


class Rate(NamedTuple):
    requests: int
    seconds: float


class Service(Struct, frozen=True):
    id: str  # as in VERIFY_REFS_<ID>_URL
    title: str
    origin: str  # scheme and host


class Pool(Struct, frozen=True):
    """Requests that count against the same limits. An outage ends a whole service; a spent quota, one pool."""

    service: Service
    name: str = ""
    at_once: int = 1
    rates: tuple[Rate, ...] = ()
    timeout: float = 20
    # The rates and concurrency that a reply announces, if any.
    announced: Callable[[Reply], tuple[tuple[Rate, ...], int] | None] | None = None
    # Seconds to wait after a 429, for a service that doesn't always say so in Retry-After.
    told_to_wait: Callable[[Reply], float | None] | None = None
    throttles: Collection[int] = ()  # statuses that this service sends in place of 429
    quota_advice: str = ""  # a sentence on how to get a larger quota


class Request(Struct, frozen=True):
    path: str  # percent-encoded, from the origin; it may hold a query. A whole URL is taken as it is.
    params: Mapping[str, str | int] = {}
    headers: Mapping[str, str] = {}  # keys go here, never in the URL
    form: Mapping[str, str] | None = None  # makes it a POST
    json: object = None  # so does this
    answers: Collection[int] = (200,)  # the statuses that are given to the parser; such a redirect isn't followed
    timeout: float | None = None
