"""Options that several commands share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from verify_refs.core.settings import Settings

Command = TypeVar("Command", bound=Callable[..., Any])
Words = tuple[str, ...]
_CODES = ("outage", "quota", "no-key", "offline", "coverage", "private-index", "by-hand", "nothing-found")


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _some_of(choices: Callable[[], Sequence[str]]) -> Callable[[click.Context, click.Parameter, Words], Words]:
    """Return the callback of an option that may be repeated, or given a list with commas."""

    def split(context: click.Context, parameter: click.Parameter, values: Words) -> Words:
        words = " ".join(values).replace(",", " ").split()
        return tuple(click.Choice(choices(), case_sensitive=False).convert(word, parameter, context) for word in words)

    return split


def index_address(given: str) -> Path | str:
    from verify_refs.core import settings

    return settings.index_address(given)


def _kinds() -> Sequence[str]:
    from verify_refs import catalogue  # too slow to import for `verify-refs --help`

    return catalogue.options()


class _OnlyOption(click.Option):
    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        self.help = f"Check only these kinds of reference: {','.join(_kinds())}."
        return super().get_help_record(ctx)


only = click.option(
    "--only",
    "kinds",
    cls=_OnlyOption,
    multiple=True,
    metavar="KINDS",
    callback=_some_of(_kinds),
)
sources = together(
    click.option("--offline", is_flag=True, help="Send nothing; use only indexes and the cache."),
    click.option(
        "--index",
        "indexes",
        multiple=True,
        type=index_address,
        metavar="PATH",
        help="An offline index, or its URL in OpenSearch, to ask first. Repeatable.",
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
        callback=_some_of(lambda: _CODES),
        help=f"Let what is unchecked for this reason pass: {', '.join(_CODES)}.",
    ),
    click.option("--allow-unchecked", is_flag=True, help="Let all that is unchecked pass."),
)


def load_settings(*, allow: tuple[str, ...] = (), allow_unchecked: bool = False, **flags: Any) -> "Settings":
    from verify_refs import configuration
    from verify_refs.core.model import ALLOWABLE, ReasonCode

    return configuration.load(allow=frozenset(ALLOWABLE if allow_unchecked else map(ReasonCode, allow)), **flags)
