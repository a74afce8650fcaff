"""`login`."""

import os
import sys

import click

from verify_refs.core.errors import UsageError


@click.command(short_help="Store a service's free key.")
@click.argument("service", required=False)
@click.option("--remove", is_flag=True, help="Forget the stored key.")
def login(service: str | None, remove: bool) -> None:
    """Ask for a service's key, without echo, and store it in your own settings, readable by you alone.

    Without SERVICE, it lists those that take a key.
    """
    from verify_refs import catalogue
    from verify_refs.configuration import store_key
    from verify_refs.core.settings import user_file

    keys = catalogue.service_keys()
    services = click.Choice(list(keys), case_sensitive=False)
    if not (service or sys.stdin.isatty()):
        raise UsageError(f"Name the service: {' or '.join(keys)}.")
    chosen: str = services.convert(service, None, None) if service else click.prompt("Service", type=services)
    if remove:
        store_key(chosen, "")
        click.echo(f"{user_file()} now holds no {chosen} key.")
        return
    if sys.stdin.isatty():
        click.echo(f"Your free key is at {keys[chosen].page}")
        key = click.prompt("Key (not shown)", hide_input=True)
    else:
        key = sys.stdin.readline()
    if not key.strip():
        raise UsageError("No key was given.")
    store_key(chosen, key)
    click.echo(f"Stored in {user_file()}. `verify-refs doctor` tells whether it works.")
    if os.environ.get(keys[chosen].variable, "").strip():
        click.echo(f"{keys[chosen].variable} is set, and is used in its place until you unset it.")
