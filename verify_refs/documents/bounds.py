"""Refusing a document that is past one of our limits."""

from verify_refs.core import limits
from verify_refs.core.errors import UnreadableError


def check_length(characters: int) -> None:
    if characters > limits.TEXT_BYTES:
        raise UnreadableError(f"It holds more than {limits.TEXT_BYTES // limits.MEGABYTE} MB of text. Split it.")


def check_pages(count: int) -> None:
    if count > limits.PAGES:
        raise UnreadableError(f"It has {count:,} pages, and the limit is {limits.PAGES:,}. Split it.")


def check_nesting(depth: int) -> None:
    if depth > limits.NESTING:
        raise UnreadableError(f"Its parts are nested more than {limits.NESTING} deep. Save it again, or export a PDF.")
