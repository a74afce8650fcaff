"""The syntax of go.mod and go.work."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = re.compile(r"""//(?P<comment>.*+)|["`](?P<quoted>[^"`]*+)["`]|=>|[()\[\],]|(?:(?!//|=>)[^\s()\[\],])++""")


class Directive(NamedTuple):
    """One line, with the verb of the block that it stands in."""

    verb: str
    words: list[str]
    starts: list[int]  # of the words
    comment: str
    start: int


def directives(text: str) -> Iterator[Directive]:
    block = ""
    for line in re.finditer(r".++", text):
        tokens = list(_TOKEN.finditer(text, *line.span()))
        comment = tokens.pop()["comment"].strip() if tokens and tokens[-1].lastgroup == "comment" else ""
        if not tokens:
            continue
        verb = block or tokens.pop(0)[0]
        for token in tokens:
            block = {"(": verb, ")": ""}.get(token[0], block)
        if tokens := [token for token in tokens if token[0] not in "()"]:
            words = [token[token.lastindex or 0] for token in tokens]
            yield Directive(verb, words, [token.start(token.lastindex or 0) for token in tokens], comment, line.start())


def prefixes(path: str) -> list[str]:
    """Returns the modules that may hold a package, longest first."""
    parts = path.split("/")
    return ["/".join(parts[:length]) for length in range(len(parts), 0, -1)]
