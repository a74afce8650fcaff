"""The strings, blocks and variables of a Gradle script, in Groovy or Kotlin. It is never run."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from verify_refs.core import limits
from verify_refs.text.spans import blank

STRING = r"""(?<!\\)(?:"(?:\$\{[^{}\n]*+\}|\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+')"""
_COMMENT = re.compile(
    rf"""\"{{3}}(?s:.*?)(?:\"{{3}}|\Z)|'{{3}}(?s:.*?)(?:'{{3}}|\Z)|({STRING})|//.*+|/\*(?s:.*?)(?:\*/|\Z)"""
)
_TOKEN = re.compile(rf"({STRING})|[{{}}]")
_HEAD = re.compile(r"(\w++)\s*+(?:\((?:[^()]|\([^()]*+\))*+\)\s*+)?\Z")
_LONGEST_HEAD = 200  # characters before a brace in which its name is sought; our choice, about two lines
_ASSIGNMENT = re.compile(
    rf"""\b(\w++)(?:["']\]|:[ ]String)?[ \t]*+(?:[=:]|by[ ]extra\(|["'],)[ \t]*+({STRING})(?![ \t]*+[+.])"""
)


class Block(NamedTuple):
    names: tuple[str, ...]  # its own last, after those of the blocks around it
    start: int  # of its name
    end: int


class Script:
    def __init__(self, text: str) -> None:
        self.code = _COMMENT.sub(lambda found: found[1] or blank(found[0]), text)
        self.strings: list[re.Match[str]] = []
        self.blocks: list[Block] = []
        self._changes: list[tuple[int, tuple[str, ...]]] = [(0, ())]
        opened = [Block((), 0, 0)]
        for token in _TOKEN.finditer(self.code):
            if token[1]:
                self.strings.append(token)
                continue
            if token[0] == "{":
                if len(opened) > limits.NESTING:
                    raise ValueError("it is nested too deeply")
                head = _HEAD.search(self.code, max(token.start() - _LONGEST_HEAD, self._changes[-1][0]), token.start())
                opened.append(Block((*opened[-1].names, head[1] if head else ""), (head or token).start(), 0))
            elif len(opened) > 1:
                self.blocks.append(opened.pop()._replace(end=token.end()))
            self._changes.append((token.end(), opened[-1].names))
        self.blocks += (block._replace(end=len(text)) for block in opened[1:])  # an excerpt may leave them open

    def around(self, offset: int) -> tuple[str, ...]:
        """Returns the names of the blocks that hold an offset, from the outermost."""
        return self._changes[bisect_right(self._changes, offset, key=lambda change: change[0]) - 1][1]

    def named(self, name: str) -> Iterator[Block]:
        return (block for block in self.blocks if block.names[-1] == name)

    @cached_property
    def variables(self) -> dict[str, set[str]]:
        """The strings that are assigned to each name."""
        found: dict[str, set[str]] = {}
        for name, string in _ASSIGNMENT.findall(self.code):
            found.setdefault(name, set()).add(string[1:-1])
        return found
