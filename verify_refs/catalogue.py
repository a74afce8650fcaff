"""The kinds of reference that we check, and what they bring with them."""

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from verify_refs import cases, papers, statutes
from verify_refs.core.kind import Key, Kind
from verify_refs.core.model import Rule
from verify_refs.core.rules import RULES
from verify_refs.packages import kind as packages

if TYPE_CHECKING:
    from verify_refs.index import Dump, Entry

KINDS: dict[str, Kind] = {
    kind.name: kind for kind in (cases.KIND, statutes.Statutes(cases.BRIEFS), papers.KIND, packages.KIND)
}


def chosen(options: Collection[str] | None) -> list[Kind]:
    return [kind for kind in KINDS.values() if not options or kind.option in options]


def options() -> tuple[str, ...]:
    """Return the words that --only and the setting `kinds` take."""
    return tuple(kind.option for kind in KINDS.values())


def service_keys() -> dict[str, Key]:
    return {key.service: key for kind in KINDS.values() for key in kind.keys}


def bibliography_suffixes() -> frozenset[str]:
    return frozenset(suffix for kind in KINDS.values() for suffix in kind.bibliography_suffixes)


def root_markers() -> list[str]:
    return [name for kind in KINDS.values() for name in kind.root_markers()]


def rules() -> dict[str, Rule]:
    of_kinds = [rule for kind in KINDS.values() for rule in kind.rules()]
    return {rule.id: rule for rule in (*of_kinds, *RULES)}


def dumps() -> "dict[str, Dump]":
    from verify_refs.index import jsonl

    of_kinds = [dump for kind in KINDS.values() for dump in kind.dumps()]
    return {dump.name: dump for dump in (*of_kinds, jsonl.dump(entry_makers()))}


def entry_makers() -> "dict[str, Callable[[bytes], Entry]]":
    return {kind.name: kind.index_entry for kind in KINDS.values()}
