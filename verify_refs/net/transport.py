"""One exchange over HTTP. The only module that knows httpx."""

import ssl
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import Empty, LifoQueue, SimpleQueue
from urllib.parse import quote, urlencode

from verify_refs import __version__, limits
from verify_refs.errors import UsageError
from verify_refs.net.service import Reply, Request

# httpx otherwise imports its own command line, and with it rich and pygments: half of its start-up time.
sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]

import httpx  # noqa: E402

_CONNECT_SECONDS = 8
_PATIENCE = 4  # a reply that keeps trickling in may take this many time-outs in all


class TransportError(Exception):
    """No reply came. The message completes "The service ...", and never holds a header or a URL."""

    def __init__(self, cause: str, *, slow: bool = False) -> None:
        super().__init__(cause)
        self.slow = slow


def trusted_certificates() -> ssl.SSLContext:
    """The system's trusted certificates, or those that httpx brings where a container has none."""
    if sys.platform != "linux":
        import truststore

        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    system = ssl.create_default_context()
    folder = ssl.get_default_verify_paths().capath
    # OpenSSL reads a folder's certificates only when it needs them, and only those named by their hash.
    if system.cert_store_stats()["x509"] or (folder and any(Path(folder).glob("*.0"))):
        return system
    return httpx.create_ssl_context(trust_env=False)


class Transport:
    """Each request borrows a client of its own, since one client's pool slows down past 16 requests at once."""

    def __init__(self) -> None:
        self._certificates = trusted_certificates()
        self._idle: dict[str, LifoQueue[httpx.Client]] = {}
        self._waiting: set[SimpleQueue[Reply | Exception]] = set()
        self._closed = False
        self._new_client().close()  # shows a wrong proxy setting before any request

    def send(self, origin: str, request: Request, timeout: float) -> Reply:
        # The exchange has a thread to itself so that Ctrl-C and the deadline need not wait for a silent socket.
        outcome: SimpleQueue[Reply | Exception] = SimpleQueue()
        self._waiting.add(outcome)
        if self._closed:  # since this request passed its gate
            raise TransportError("was not asked")
        threading.Thread(target=self._exchange, args=(origin, request, timeout, outcome), daemon=True).start()
        try:
            result = outcome.get(timeout=timeout * _PATIENCE)
        except Empty:
            raise TransportError("did not finish its answer in time", slow=True) from None
        finally:
            self._waiting.discard(outcome)
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        self._closed = True
        for outcome in list(self._waiting):
            outcome.put(TransportError("was still answering"))
        for clients in list(self._idle.values()):
            with suppress(Empty):
                while True:
                    clients.get_nowait().close()

    def _new_client(self) -> httpx.Client:
        headers = {"User-Agent": f"verify-refs/{__version__}", "Accept": "application/json"}
        try:
            return httpx.Client(verify=self._certificates, headers=headers, follow_redirects=True, max_redirects=5)
        except (ValueError, httpx.InvalidURL) as error:
            raise UsageError("HTTP_PROXY, HTTPS_PROXY, ALL_PROXY or NO_PROXY holds a wrong address.") from error

    def _exchange(self, origin: str, request: Request, timeout: float, outcome: SimpleQueue[Reply | Exception]) -> None:
        clients = self._idle.setdefault(origin, LifoQueue())
        try:
            client = clients.get_nowait()
        except Empty:
            client = self._new_client()
        result: Reply | Exception
        try:
            result = _read(client, origin, request, timeout)
        except httpx.TimeoutException:
            result = TransportError("did not answer in time", slow=True)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            result = TransportError(_cause(error))
        except Exception as error:
            result = error
        clients.put(client)
        outcome.put(result)


def _read(client: httpx.Client, origin: str, request: Request, timeout: float) -> Reply:
    url = request.path if request.path.startswith(("http://", "https://")) else origin + request.path
    if request.params:
        url += ("&" if "?" in url else "?") + urlencode(request.params, quote_via=quote, safe=",:/")
    with client.stream(
        "GET" if request.form is None else "POST",
        url,
        headers=request.headers,
        data=request.form,
        timeout=httpx.Timeout(timeout, connect=_CONNECT_SECONDS),
    ) as response:
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > limits.REPLY_BYTES:
                raise TransportError(f"sent more than {limits.REPLY_BYTES // limits.MEGABYTE} MB", slow=True)
        return Reply(response.status_code, dict(response.headers.items()), bytes(body), str(response.url))


def _cause(error: Exception) -> str:
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return "showed a certificate that this computer doesn't trust (SSL_CERT_FILE can name your firm's own)"
    if isinstance(error, httpx.ProxyError):
        return "could not be reached through the proxy"
    return "could not be reached" if isinstance(error, httpx.ConnectError) else "broke off the connection"
