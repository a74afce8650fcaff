"""Options that several commands share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from verify_refs.core.settings import Settings

Command = TypeVar("Command", bound=Callable[..., Any])


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


class ListingOption(click.Option):
    """An option whose help lists words in place of `{}`. They are found only when needed, to keep --help quick."""

    def __init__(self, *arguments: Any, words: Callable[[], Sequence[str]], **attributes: Any) -> None:
        super().__init__(*arguments, **attributes)
        self.words = words

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        record = super().get_help_record(ctx)
        return record and (record[0], record[1].format(", ".join(self.words())))


class _SomeOf(ListingOption):
    """An option that takes some of its words. It may be repeated, or given a list with commas."""

    def type_cast_value(self, ctx: click.Context, value: Any) -> tuple[str, ...]:
        given = " ".join(super().type_cast_value(ctx, value) or ()).replace(",", " ").split()
        return tuple(click.Choice(self.words(), case_sensitive=False).convert(word, self, ctx) for word in given)


def _kinds() -> Sequence[str]:
    from verify_refs import catalogue

    return catalogue.options()


def _reason_codes() -> Sequence[str]:
    from verify_refs.core.model import ReasonCode

    return [code.value for code in ReasonCode]


only = click.option("--only", "kinds", cls=_SomeOf, multiple=True, words=_kinds, metavar="KINDS", help="Some of: {}.")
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
        cls=_SomeOf,
        multiple=True,
        words=_reason_codes,
        metavar="CODE",
        help="Let what is unchecked for this reason pass: {}.",
    ),
    click.option("--allow-unchecked", is_flag=True, help="Let all that is unchecked pass."),
)


def load_settings(*, allow: tuple[str, ...] = (), allow_unchecked: bool = False, **flags: Any) -> "Settings":
    from verify_refs import configuration
    from verify_refs.core.model import ReasonCode

    return configuration.load(allow=frozenset(ReasonCode if allow_unchecked else map(ReasonCode, allow)), **flags)
