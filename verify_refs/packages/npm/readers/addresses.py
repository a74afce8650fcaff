"""Packages that a string names: Deno's `npm:`, and the CDNs that serve npm's files.

A CDN is told by its owner's label, and none is ever asked.
"""

import re
from collections.abc import Iterator

from verify_refs.packages.extract.items import File, Occurrence, unread
from verify_refs.packages.npm.registry import NPM

_PACKAGE = r"((?:@[\w.-]++/)?\w[\w.-]*+)(?![${<])(?:@([~^]?\d[\w.-]*+(?![${<])))?"
_ON_A_CDN = re.compile(
    r"//(?:(?:www\.)?unpkg\.\w++/(?:browse/)?|\w++\.jsdelivr\.\w++/npm/|cdn\.skypack\.\w++/(?!-|pin/)"
    rf"|esm\.\w++/(?:v\d++/|stable/)?+\*?(?!gh/|jsr/|pr/|(?:run|tsx|x)\b[^-])|ga\.jspm\.\w++/npm:){_PACKAGE}"
)
_SPECIFIER = re.compile(rf"""(?<=["' ]npm:){_PACKAGE}""")
_FOR_DENO = re.compile(r"(?i)deno|import[_.-]?map")


def read(file: File) -> Iterator[Occurrence]:
    for address in _ON_A_CDN.finditer(file.text):
        yield from _named(address)
    for specifier in _SPECIFIER.finditer(file.text):
        line = file.text[max(specifier.start() - 80, 0) : specifier.start()].rpartition("\n")[2]
        if re.search(r"""(?:from|import\(?|require\() ?["']npm:\Z""", line):  # the reader of imports has it
            continue
        if _FOR_DENO.search(f"{file.path} {line}"):
            yield from _named(specifier)
        elif "@" in specifier[0]:  # with no scope or version, it may be a task's name
            yield from map(unread, _named(specifier))


def _named(address: re.Match[str]) -> Iterator[Occurrence]:
    if claim := NPM.dependency(address[1].rstrip("."), (address[2] or "").rstrip("."), "manifest"):
        yield Occurrence(claim, address.start(1))
