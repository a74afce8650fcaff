"""One exchange over HTTP. The only module that knows httpx."""

import ssl
import sys
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from queue import Empty, LifoQueue, SimpleQueue
from urllib.parse import quote, urlencode

from verify_refs import __version__
from verify_refs.core import limits
from verify_refs.core.errors import UsageError
from verify_refs.net.service import Reply, Request

# httpx otherwise imports its own command line, and with it rich and pygments: half of its start-up time.
sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]

import httpx  # noqa: E402

_CONNECT_SECONDS = 8
_MOST_REDIRECTS = 5
_REQUESTS_A_CLIENT = 4  # at once; with eight, 1,500 requests were measured to be slower
_PIECE_BYTES = 256_000
# A run stays under 500 MB however many services flood it. Small replies, which are nearly all, are never cut for that.
_ALL_REPLIES_BYTES = 120 * limits.MEGABYTE
_SMALL_REPLY_BYTES = limits.MEGABYTE


class TransportError(Exception):
    """No reply came. The message completes "The service ...", and never holds a header or a URL."""

    def __init__(self, cause: str, *, slow: bool = False) -> None:
        super().__init__(cause)
        self.slow = slow


@dataclass(eq=False)
class _Exchange:
    origin: str
    request: Request
    silence: float
    received: int = 0  # bytes
    outcome: SimpleQueue[Reply | Exception] = field(default_factory=SimpleQueue)


class Transport:
    """Requests share several clients, since one client's pool slows down past 16 requests at once."""

    def __init__(self, certificates: ssl.SSLContext) -> None:
        self._certificates = certificates
        self._idle: dict[str, LifoQueue[httpx.Client]] = {}
        self._exchanges: set[_Exchange] = set()
        self._closed = False
        self._new_client().close()  # shows a wrong proxy setting before any request

    def send(self, origin: str, request: Request, *, silence: float, deadline: float) -> Reply:
        """One reply, within `deadline` seconds in all and with no `silence` longer than that many."""
        self._exchanges.add(exchange := _Exchange(origin, request, min(silence, deadline)))
        try:
            if self._closed:  # since this request passed its gate
                raise TransportError("was not asked")
            # The exchange has a thread to itself so that Ctrl-C and the deadline need not wait for a silent socket.
            threading.Thread(target=self._carry_out, args=(exchange,), daemon=True).start()
            result = exchange.outcome.get(timeout=deadline)
        except Empty:
            raise TransportError("did not answer in time", slow=True) from None
        finally:
            self._exchanges.discard(exchange)
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        self._closed = True
        for exchange in list(self._exchanges):
            exchange.outcome.put(TransportError("was still answering"))
        for clients in list(self._idle.values()):
            with suppress(Empty):
                while True:
                    clients.get_nowait().close()

    def _new_client(self) -> httpx.Client:
        headers = {"User-Agent": f"verify-refs/{__version__}", "Accept": "application/json", "Accept-Encoding": "gzip"}
        try:
            return httpx.Client(verify=self._certificates, headers=headers)
        except (ValueError, httpx.InvalidURL) as error:
            raise UsageError("HTTP_PROXY, HTTPS_PROXY, ALL_PROXY or NO_PROXY holds a wrong address.") from error

    def _carry_out(self, exchange: _Exchange) -> None:
        clients = self._idle.setdefault(exchange.origin, LifoQueue())
        try:
            client = clients.get_nowait()
        except Empty:
            client = self._new_client()
            for _ in range(_REQUESTS_A_CLIENT - 1):
                clients.put(client)
        result: Reply | Exception
        try:
            with closing(_open(client, exchange)) as response:
                body = self._body(response, exchange)
            result = Reply(response.status_code, dict(response.headers.items()), body, str(response.url))
        except httpx.TimeoutException:
            result = TransportError("did not answer in time", slow=True)
        except (httpx.HTTPError, httpx.InvalidURL, zlib.error) as error:
            result = TransportError(_cause(error))
        except TransportError as error:
            result = error.with_traceback(None)  # its frames hold what was received
        except Exception as error:
            result = error
        clients.put(client)
        exchange.outcome.put(result)

    def _body(self, response: httpx.Response, exchange: _Exchange) -> bytes:
        pieces = []  # a buffer that grows would leave its old copies with the allocator, long after a flood
        for piece in _unpacked(response):
            pieces.append(piece)
            exchange.received += len(piece)
            if exchange not in self._exchanges:
                raise TransportError("was no longer waited for")
            if exchange.received > limits.REPLY_BYTES:
                raise TransportError(f"sent more than {limits.REPLY_BYTES // limits.MEGABYTE} MB", slow=True)
            if exchange.received > _SMALL_REPLY_BYTES and self._received() > _ALL_REPLIES_BYTES:
                raise TransportError("sent more than can be held at once", slow=True)
        return b"".join(pieces)

    def _received(self) -> int:
        return sum(exchange.received for exchange in list(self._exchanges))


def _open(client: httpx.Client, exchange: _Exchange) -> httpx.Response:
    """The final response, still unread. Redirects are followed here because httpx would read each one's whole body."""
    request = exchange.request
    url = request.path if request.path.startswith(("http://", "https://")) else exchange.origin + request.path
    if request.params:
        url += ("&" if "?" in url else "?") + urlencode(request.params, quote_via=quote, safe=",:/")
    outgoing = client.build_request(
        "GET" if request.form is None and request.json is None else "POST",
        url,
        headers=request.headers,
        data=request.form,
        json=request.json,
        timeout=httpx.Timeout(exchange.silence, connect=_CONNECT_SECONDS),
    )
    for _ in range(_MOST_REDIRECTS + 1):
        response = client.send(outgoing, stream=True)
        if not response.next_request or response.status_code in request.answers:
            return response
        response.close()
        outgoing = response.next_request
    raise TransportError("redirected the request without end")


def _unpacked(response: httpx.Response) -> Iterator[bytes]:
    """The body in small pieces. httpx would unpack each piece whole, and gzip can grow a thousandfold."""
    if response.headers.get("content-encoding", "").lower() != "gzip":
        yield from response.iter_raw()
        return
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 16)
    for packed in response.iter_raw():
        if unpacker.eof:
            raise zlib.error("bytes after the end")
        while packed and not unpacker.eof:
            yield unpacker.decompress(packed, _PIECE_BYTES)
            packed = unpacker.unconsumed_tail
    if response.num_bytes_downloaded and not unpacker.eof:
        raise zlib.error("cut off")  # half of a list of versions, one a line, would parse


def _cause(error: Exception) -> str:
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return "showed a certificate that this computer doesn't trust (SSL_CERT_FILE can name your firm's own)"
    if isinstance(error, httpx.ProxyError):
        return "could not be reached through the proxy"
    return "could not be reached" if isinstance(error, httpx.ConnectError) else "broke off the connection"
