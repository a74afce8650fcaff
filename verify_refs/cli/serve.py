"""`serve`."""

from typing import Any

import click

from verify_refs.cli import options


@click.command(short_help="Check documents from a page in your browser.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="The port to listen on.  [default: a free one]")
@click.option("--no-browser", is_flag=True, help="Print the page's address, but don't open it.")
@options.only
@options.sources
def serve(port: int, no_browser: bool, **flags: Any) -> int:
    """Open a page on which to drop files or paste text. Only this computer can reach it."""
    import threading
    import webbrowser

    from verify_refs.web import serve_page

    def announce(address: str, for_once: str) -> None:
        click.echo(f"verify-refs is ready at {address}\nKeep this window open. Press Ctrl-C to stop.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[for_once], daemon=True).start()  # it may wait

    serve_page(port, lambda: options.load_settings(**flags), announce)
    return 0
