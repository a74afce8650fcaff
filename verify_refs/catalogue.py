"""The kinds of reference that we check, and what they bring with them."""

from collections.abc import Collection

from verify_refs import cases, packages, papers
from verify_refs.core.kind import Kind
from verify_refs.core.model import KindName, Rule
from verify_refs.core.rules import RULES
from verify_refs.index import Dump, Entry, jsonl

KINDS: dict[KindName, Kind] = {kind.name: kind for kind in (cases.KIND, papers.KIND, packages.KIND)}


def chosen(options: Collection[str] | None) -> list[Kind]:
    return [kind for kind in KINDS.values() if not options or kind.option in options]


def rules() -> dict[str, Rule]:
    of_kinds = [rule for kind in KINDS.values() for rule in kind.rules()]
    return {rule.id: rule for rule in (*of_kinds, *RULES)}


def dumps() -> dict[str, Dump]:
    of_kinds = [dump for kind in KINDS.values() for dump in kind.dumps()]
    return {dump.name: dump for dump in (*of_kinds, jsonl.dump(index_entry))}


def index_entry(kind: KindName, record: bytes) -> Entry:
    return KINDS[kind].index_entry(record)
