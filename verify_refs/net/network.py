"""Requests as the sources see them: a parsed answer, or UnavailableError."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from verify_refs.core.model import ReasonCode
from verify_refs.core.progress import Progress
from verify_refs.core.settings import Settings
from verify_refs.net.gate import LONGEST_WAIT, Gate, quota_spent
from verify_refs.net.patience import Patience
from verify_refs.net.service import Pool, Rate, Reply, Request, Service, UnavailableError

if TYPE_CHECKING:
    from verify_refs.net.transport import Transport

Parsed = TypeVar("Parsed")
_ATTEMPTS = 3
_SLOW_ATTEMPTS = 2  # where the first one timed out or flooded us
_BACKOFF_SECONDS = 0.4
_SLOWEST_ANSWER = 40  # seconds for a whole reply from a service that has answered before: 10 MB at 2 Mbit/s
_UNTOLD_WAIT = 2  # after a 429 that names no time


class _SetbackError(Exception):
    """One failed attempt that is worth repeating."""

    def __init__(self, cause: str, status: int | None = None, *, slow: bool = False) -> None:
        super().__init__(cause)
        self.status = status
        self.slow = slow


class Network:
    """One for each run, shared by its threads."""

    def __init__(self, settings: Settings, progress: Progress | None = None) -> None:
        self.progress = progress or Progress()
        self._settings = settings
        self._lock = threading.RLock()
        self._gates: dict[tuple[Service, str], Gate] = {}
        self._given_up: dict[Service, UnavailableError] = {}
        self._answered_at: dict[Service, float] = {}
        self._failures_in_a_row: Counter[Service] = Counter()
        self._patience = Patience()
        self._transport: Transport | None = None
        self._stopped = threading.Event()

    def origin(self, service: Service) -> str:
        return self._settings.urls.get(service.id, service.origin)

    def fetch(self, pool: Pool, request: Request, parse: Callable[[Reply], Parsed]) -> Parsed:
        """Send a request and parse the reply. A ValueError from `parse` marks the reply as garbled, so a failure."""
        if self._settings.offline:
            reason = f"{pool.service.title} was not asked, because of --offline. Run without it to check this."
            raise UnavailableError(ReasonCode.OFFLINE, reason)
        self._raise_if_stopped()
        self.progress.expect(pool.service.title, 1)
        started = time.monotonic()
        try:
            try:
                return self._attempt(pool, request, parse)
            except _SetbackError as setback:
                return self._retry(pool, setback, lambda: self._attempt(pool, request, parse))
        except _SetbackError as setback:
            self._raise_if_stopped()
            raise self._fail(pool, setback, started) from None
        finally:
            self.progress.advance(pool.service.title)

    def follow(self, pool: Pool, rates: tuple[Rate, ...]) -> None:
        """Adopt limits that a service states in an answer of their own."""
        self._gate(pool).follow(rates)

    def delay(self, pool: Pool) -> float:
        """Seconds that a request to this pool would have to wait now."""
        return self._gate(pool).delay()

    def close(self) -> None:
        """End every request, waiting or in flight, and refuse later ones. This is also how a run is interrupted."""
        with self._lock:
            self._stopped.set()
            for gate in self._gates.values():
                gate.close(_interrupted())
            if self._transport:
                self._transport.close()

    def _raise_if_stopped(self) -> None:
        if self._stopped.is_set():
            raise _interrupted()

    def _gate(self, pool: Pool) -> Gate:
        with self._lock:
            if (key := (pool.service, pool.name)) not in self._gates:
                paced = not (self._settings.unpaced and pool.service.id in self._settings.urls)
                self._gates[key] = Gate(pool, self.progress, paced=paced)
                if why := _interrupted() if self._stopped.is_set() else self._given_up.get(pool.service):
                    self._gates[key].close(why)
            return self._gates[key]

    def _retry(self, pool: Pool, first: _SetbackError, attempt: Callable[[], Parsed]) -> Parsed:
        import tenacity  # only a run that meets a failure pays for the import

        setbacks, since = [first], time.monotonic()

        def is_hopeless() -> bool:
            if len(setbacks) >= (_SLOW_ATTEMPTS if first.slow else _ATTEMPTS):
                return True
            return self._patience.is_spent and (setbacks[-1].slow or self.delay(pool) > self._patience.seconds_left)

        def try_again() -> Parsed:
            try:
                return attempt()
            except _SetbackError as setback:
                setbacks.append(setback)
                self._patience.lose(since)  # a wait that the service asked for was in vain too
                raise

        if is_hopeless():
            raise first
        self._sleep(_BACKOFF_SECONDS)
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_SetbackError),
            stop=lambda _: is_hopeless(),
            wait=tenacity.wait_exponential(multiplier=2 * _BACKOFF_SECONDS) + tenacity.wait_random(0, _BACKOFF_SECONDS),
            sleep=self._sleep,
            reraise=True,
        )
        return retrying(try_again)

    def _sleep(self, seconds: float) -> None:
        self._stopped.wait(seconds)

    def _attempt(self, pool: Pool, request: Request, parse: Callable[[Reply], Parsed]) -> Parsed:
        gate = self._gate(pool)
        reply = self._send(gate, pool, request)
        if pool.announced and (announced := pool.announced(reply)):
            gate.follow(*announced)
        if reply.status not in request.answers:
            raise self._refusal(gate, pool, request, reply)
        try:
            answer = parse(reply)
        except (ValueError, RecursionError):
            raise _SetbackError("sent something other than an answer", reply.status) from None
        self._answered_at[pool.service] = time.monotonic()
        self._failures_in_a_row[pool.service] = 0
        self._patience.regain()
        return answer

    def _send(self, gate: Gate, pool: Pool, request: Request) -> Reply:
        with self._lock:
            transport = self._transport = self._transport or _open_transport()
        from verify_refs.net.transport import TransportError

        with gate.turn():
            sent, silence = time.monotonic(), request.timeout or pool.timeout
            is_working = pool.service in self._answered_at and not self._patience.is_spent
            deadline = max(silence, _SLOWEST_ANSWER) if is_working else self._patience.seconds_left
            try:
                return transport.send(self.origin(pool.service), request, silence=silence, deadline=deadline)
            except TransportError as error:
                self._patience.lose(sent)
                raise _SetbackError(str(error), slow=error.slow) from None

    def _refusal(self, gate: Gate, pool: Pool, request: Request, reply: Reply) -> Exception:
        service = pool.service
        status = 429 if reply.status in pool.throttles else reply.status
        wait = _retry_after(pool, reply) if status in (429, 503) else None
        if wait is not None and wait > LONGEST_WAIT:
            away = UnavailableError(ReasonCode.OUTAGE, f"{service.title} is closed for now. Run again later.", status)
            gate.close(why := quota_spent(pool, wait) if status == 429 else away)
            return why
        if wait is not None or status == 429:
            gate.pause(_UNTOLD_WAIT if wait is None else wait)
        if status == 401 and service.id in self._settings.key_variables and "Authorization" in request.headers:
            remedy = f"Check {self._settings.key_variables[service.id]}, or run `verify-refs login {service.id}`."
            why = UnavailableError(ReasonCode.NO_KEY, f"{service.title} rejected your key. {remedy}", status)
            return self._give_up(service, why)
        if status in (403, 408, 429) or status >= 500:
            return _SetbackError(f"answered with HTTP {status}", status)
        return UnavailableError(ReasonCode.OUTAGE, f"{service.title} refused the request (HTTP {status}).", status)

    def _fail(self, pool: Pool, setback: _SetbackError, started: float) -> UnavailableError:
        service = pool.service
        if setback.status == 429:
            self._gate(pool).close(spent := quota_spent(pool, None))
            return spent
        why = UnavailableError(ReasonCode.OUTAGE, f"{service.title} {setback}. Run again later.", setback.status)
        if self._answered_at.get(service, 0) > started:
            return why
        # One query can upset a working service, so an error reply has to come for a second one too.
        self._failures_in_a_row[service] += 1
        return self._give_up(service, why) if setback.status is None or self._failures_in_a_row[service] > 1 else why

    def _give_up(self, service: Service, why: UnavailableError) -> UnavailableError:
        with self._lock:
            self._given_up[service] = why
            for (owner, _), gate in self._gates.items():
                if owner == service:
                    gate.close(why)
        return why


def _open_transport() -> "Transport":
    """A run from the cache never imports httpx. In any other, OpenSSL reads its certificates meanwhile."""
    from concurrent.futures import ThreadPoolExecutor

    from verify_refs.net.certificates import trusted_certificates

    with ThreadPoolExecutor(1) as thread:
        certificates = thread.submit(trusted_certificates)
        from verify_refs.net.transport import Transport
    return Transport(certificates.result())


def _interrupted() -> UnavailableError:
    return UnavailableError(ReasonCode.OUTAGE, "The run was interrupted. Run it again to go on from here.")


def _retry_after(pool: Pool, reply: Reply) -> float | None:
    from email.utils import parsedate_to_datetime

    header = reply.headers.get("retry-after", "").strip()
    try:
        if pool.told_to_wait and (seconds := pool.told_to_wait(reply)) is not None:
            return seconds
    except ValueError:
        pass  # a CDN's page in place of the service's own body
    try:
        is_number = header.replace(".", "", 1).isdecimal()
        seconds = float(header) if is_number else parsedate_to_datetime(header).timestamp() - time.time()
    except (ValueError, OverflowError):
        return None
    return min(max(seconds, 0), 365 * 86400)
