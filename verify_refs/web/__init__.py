"""The local page of `verify-refs serve`."""

import secrets
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from verify_refs.core.errors import UsageError
from verify_refs.core.settings import Settings
from verify_refs.web.app import create_app

_LOOPBACK = "127.0.0.1"


def serve_page(port: int, load_settings: Callable[[], Settings], announce: Callable[[str, str], None]) -> None:
    """Serves until Ctrl-C. Settings are loaded anew for each check, so a key counts as soon as it is entered.

    `announce` gets the page's address, and one that leads there only once. The second is for starting a browser, whose
    command line other users can read.
    """
    load_settings()
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        raise UsageError(f"Port {port} is in use or not allowed. Choose another, or leave out --port.") from error
    # asyncio does this only for its own sockets. Without it, each reply is held back for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with listener, suppress(KeyboardInterrupt):
        port, token, ticket = listener.getsockname()[1], secrets.token_urlsafe(24), secrets.token_urlsafe(24)
        config = uvicorn.Config(
            create_app(port, token, ticket, load_settings),
            log_level="error",
            access_log=False,  # each path holds the token
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        announce(f"http://{_LOOPBACK}:{port}/{token}/", f"http://{_LOOPBACK}:{port}/{ticket}/")
        uvicorn.Server(config).run([listener])
