"""What can be known of a Ruby program without running it: its calls, and the strings that they are given."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from math import prod
from time import thread_time
from typing import NamedTuple

import tree_sitter_ruby
from tree_sitter import Language, Node, Parser

_STRINGS = ("string", "bare_string", "simple_symbol", "hash_key_symbol", "bare_symbol")
_LISTS = ("array", "string_array", "symbol_array", "parenthesized_statements", "splat_argument", "hash_splat_argument")
_KEEP_THE_VALUE = ("freeze", "dup", "to_s", "sort")
# Both are our choice. Sound code takes a small fraction of that time.
_SECONDS_TO_PARSE = 0.5  # of CPU, and as much again for each 100 kB
_PIECE_BYTES = 256
_MOST_VALUES = 1000  # of one variable; our choice, so that variables which repeat each other can't take long


class Text(NamedTuple):
    value: str
    start: int


class Call(NamedTuple):
    node: Node
    method: str
    has_receiver: bool
    arguments: list[Node]
    within: tuple["Call", ...]  # the calls whose blocks hold it, outermost first

    @property
    def block(self) -> Node | None:
        return self.node.child_by_field_name("block")


class Program:
    def __init__(self, text: str) -> None:
        self._text = text
        # One byte for each character keeps the parser's offsets equal to the text's.
        source = re.sub(r"[^\0-\x7f]", lambda other: " " if other[0].isspace() else "_", text)
        self.root = _parse(source.encode())
        self.is_whole = not self.root.has_error and self.root.end_byte >= len(source.rstrip())
        self.calls: list[Call] = []
        self.assigned: dict[str, list[Node]] = {}  # by the source of the left side
        pending: list[tuple[Node, tuple[Call, ...]]] = [(self.root, ())]
        while pending:
            node, within = pending.pop()
            if node.type == "call":
                receiver, arguments = node.child_by_field_name("receiver"), node.child_by_field_name("arguments")
                call = Call(node, self.field(node, "method"), receiver is not None, parts(arguments), within)
                self.calls.append(call)
                within = (*within, call) if call.block else within
            elif node.type in ("assignment", "operator_assignment") and (value := node.child_by_field_name("right")):
                self.assigned.setdefault(self.field(node, "left").partition("[")[0], []).append(value)
            pending += ((child, within) for child in reversed(node.named_children))

    def source(self, node: Node) -> str:
        return self._text[node.start_byte : node.end_byte]

    def field(self, node: Node, name: str) -> str:
        child = node.child_by_field_name(name)
        return self.source(child) if child else ""

    def values(self, node: Node, within: tuple[Call, ...] = ()) -> Iterator[Node]:
        """Yields what an expression stands for, with lists spread and variables followed where they have one value."""
        pending = [node]
        for _ in range(_MOST_VALUES):
            if not pending:
                return
            node = pending.pop()
            if (inner := self._inner(node, within)) is None:
                yield node
            else:
                pending += reversed(inner)
        yield from reversed(pending)

    def _inner(self, node: Node, within: tuple[Call, ...]) -> list[Node] | None:
        if node.type in (*_LISTS, "hash"):
            return parts(node)
        if node.type == "call" and self.field(node, "method") in _KEEP_THE_VALUE:
            return parts(node)[:1] if node.child_by_field_name("receiver") else None
        if node.type not in ("identifier", "constant"):
            return None
        name = self.source(node)
        for loop in reversed(within):
            parameters = parts(loop.block.child_by_field_name("parameters")) if loop.block else []
            if name in map(self.source, parameters):
                is_item = loop.has_receiver and loop.method.startswith("each") and name == self.source(parameters[0])
                return self._items(parts(loop.node)[0]) if is_item else None
        values = self.assigned.get(name, [])
        return values if len(values) == 1 else None

    def _items(self, collection: Node) -> list[Node]:
        """Returns the items of a list, or the keys of a hash."""
        return [item.child_by_field_name("key") or item for item in self.values(collection)]

    def spellings(self, node: Node, within: tuple[Call, ...]) -> list[Text]:
        """Returns each string that a choice or an interpolation may give; none if any of them is unknown."""
        if node.type == "conditional":
            texts = [self.text(branch) for branch in parts(node)[1:]]
            return [text for text in texts if text] if all(texts) else []
        if (text := self.text(node)) or node.type != "string":
            return [text] if text else []
        pieces = []
        for part in parts(node):
            inner = [self.text(value) for each in parts(part) for value in self.values(each, within)]
            if part.type != "string_content" and not (inner and all(inner)):
                return []
            pieces.append([text.value for text in inner if text] or [self.source(part)])
        if prod(map(len, pieces)) > _MOST_VALUES:
            return []
        return [Text("".join(each), node.start_byte + 1) for each in product(*pieces)]

    def text(self, node: Node | None) -> Text | None:
        """Returns a string or a symbol, if nothing is interpolated in it."""
        if node is None or node.type not in _STRINGS or any(part.type != "string_content" for part in parts(node)):
            return None
        content = next(iter(parts(node)), node)
        return Text(self.source(content).strip(":\"'"), content.start_byte)


def parts(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"] if node else []


def _parse(source: bytes) -> Node:
    """The parser takes quadratic time to recover from some errors, so its input ends when its time is up."""
    deadline = thread_time() + _SECONDS_TO_PARSE * (1 + len(source) / 100_000)

    def piece(offset: int, _: object) -> bytes:
        return source[offset : offset + _PIECE_BYTES] if thread_time() < deadline else b""

    return Parser(_language()).parse(piece).root_node


@cache
def _language() -> Language:
    return Language(tree_sitter_ruby.language())
