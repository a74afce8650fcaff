"""`mcp`."""

from pathlib import Path
from typing import Any

import click

from verify_refs.cli import options
from verify_refs.core.errors import UsageError


@click.command(short_help="Serve the checks to an agent over MCP.")
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@options.sources
def mcp(folders: tuple[Path, ...], **flags: Any) -> None:
    """Serve the checks over the Model Context Protocol, on standard input and output.

    It reads files only inside FOLDERS. With none, it checks only the text that it is sent, as part of the project
    that it was started in.
    """
    from importlib.util import find_spec

    if not find_spec("mcp"):
        raise UsageError("This needs the extra `mcp`. In the checkout, run: pip install '.[mcp]'")
    from verify_refs.agents.mcp_server import make_server

    make_server(folders, options.load_settings(**flags)).run()
