"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from verify_refs.core.settings import Settings

Command = TypeVar("Command", bound=Callable[..., Any])
_KINDS = ("cases", "papers", "packages")
_CODES = ("outage", "quota", "no-key", "offline", "coverage", "private-index", "by-hand", "nothing-found")


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _listed(choices: tuple[str, ...]) -> Callable[[click.Context, click.Parameter, tuple[str, ...]], tuple[str, ...]]:
    """For an option that may be repeated, or given a list with commas."""

    def split(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
        words = [word for value in values for word in value.replace(",", " ").split()]
        return tuple(click.Choice(choices, case_sensitive=False).convert(word, parameter, context) for word in words)

    return split


only = click.option(
    "--only", "kinds", multiple=True, metavar="KINDS", callback=_listed(_KINDS), help=f"Some of: {','.join(_KINDS)}."
)
sources = together(
    click.option("--offline", is_flag=True, help="Send nothing; use only indexes and the cache."),
    click.option(
        "--index",
        "indexes",
        multiple=True,
        type=click.Path(path_type=Path),
        help="An offline index to ask first. Repeatable.",
    ),
    click.option(
        "--trust-index",
        "trusted_indexes",
        multiple=True,
        metavar="URL",
        help="A private package index that may be asked when a project names it. Repeatable.",
    ),
    click.option("--no-cache", is_flag=True, help="Neither read nor write the cache."),
)
allowances = together(
    click.option(
        "--allow",
        multiple=True,
        metavar="CODE",
        callback=_listed(_CODES),
        help=f"Let what is unchecked for this reason pass: {', '.join(_CODES)}.",
    ),
    click.option("--allow-unchecked", is_flag=True, help="Let all that is unchecked pass."),
)


def load_settings(*, allow: tuple[str, ...] = (), allow_unchecked: bool = False, **flags: Any) -> "Settings":
    from verify_refs.core import settings
    from verify_refs.core.model import ReasonCode

    return settings.load(allow=frozenset(ReasonCode if allow_unchecked else map(ReasonCode, allow)), **flags)
