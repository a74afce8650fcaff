"""What keeps other sites' pages, and other users of this computer, from using the server."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from verify_refs.core.limits import MEGABYTE, UPLOAD_BYTES

TOO_LARGE = f"One check takes up to {UPLOAD_BYTES // MEGABYTE} MB. Check fewer or smaller files at a time."
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """The token is the first part of each path. A cookie would also be sent to every other port of this host."""

    def __init__(self, app: ASGIApp, port: int, token: str, ticket: str) -> None:
        self._app = app
        self._token = token
        self._ticket: str | None = ticket
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (self._own_answer(scope) or self._app)(scope, receive, send_with_headers)

    def _own_answer(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host")
        if host not in self._hosts:
            return PlainTextResponse("This page answers only at the address that verify-refs printed.", 403)
        reads = scope["method"] in ("GET", "HEAD")
        if headers.get("origin", f"http://{host}" if reads else None) != f"http://{host}":
            return PlainTextResponse("Only verify-refs' own page may do this.", 403)
        given = scope["path"][1:].partition("/")[0].encode(errors="replace")
        if self._ticket and secrets.compare_digest(given, self._ticket.encode()):
            self._ticket = None
            return RedirectResponse(f"/{self._token}/", 303)
        if not secrets.compare_digest(given, self._token.encode()):
            return PlainTextResponse("Use the whole address that verify-refs printed. It is new at each start.", 403)
        # The server reads no more than a stated length, so the limit holds before anything is read.
        length = headers.get("content-length", "")
        if not reads and (not length.isdecimal() or "transfer-encoding" in headers):
            return PlainTextResponse("The request must state its length.", 411)
        if not reads and int(length) > UPLOAD_BYTES:
            return PlainTextResponse(TOO_LARGE, 413)
        return None
