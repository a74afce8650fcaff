"""What the stages work on, and with."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from verify_refs.core.model import Judgement, Mention, Support, Suppression
from verify_refs.lookup import Lookup
from verify_refs.pipeline.reading import Extracted


class Item(Struct):
    """A mention on its way through the stages, which update it in place."""

    mention: Mention[Any]
    file: Extracted
    judgement: Judgement
    suppression: Suppression | None = None
    support: tuple[Support, ...] = ()


class Context(Struct, frozen=True):
    lookup: Lookup | None  # None where nothing may be looked up, as in `extract`
    interrupt: Callable[[], None]  # for Ctrl-C: what is still to be asked becomes unchecked at once
