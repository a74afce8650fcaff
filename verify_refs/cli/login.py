"""`login`."""

import os
import sys

import click

from verify_refs.core.errors import UsageError


@click.command(short_help="Store a free CourtListener or OpenAlex key.")
@click.argument("service", type=click.Choice(["courtlistener", "openalex"], case_sensitive=False), required=False)
@click.option("--remove", is_flag=True, help="Forget the stored key.")
def login(service: str | None, remove: bool) -> None:
    """Ask for a service's key, without echo, and store it in your own settings, readable by you alone."""
    from verify_refs.core.keys import KEY_PAGES, store_key
    from verify_refs.core.settings import KEY_VARIABLES, user_file

    if not (service or sys.stdin.isatty()):
        raise UsageError(f"Name the service: {' or '.join(KEY_PAGES)}.")
    chosen: str = service or click.prompt("Service", type=click.Choice(list(KEY_PAGES), case_sensitive=False))
    if remove:
        store_key(chosen, "")
        click.echo(f"{user_file()} now holds no {chosen} key.")
        return
    if sys.stdin.isatty():
        click.echo(f"Your free key is at {KEY_PAGES[chosen]}")
        key = click.prompt("Key (not shown)", hide_input=True)
    else:
        key = sys.stdin.readline()
    if not key.strip():
        raise UsageError("No key was given.")
    store_key(chosen, key)
    click.echo(f"Stored in {user_file()}. `verify-refs doctor` tells whether it works.")
    if os.environ.get(KEY_VARIABLES[chosen], "").strip():
        click.echo(f"{KEY_VARIABLES[chosen]} is set, and is used in its place until you unset it.")
