"""What looks like a list of JavaScript's packages, in a file of any syntax."""

import re
from collections.abc import Iterator

from verify_refs.packages.extract.items import File, Occurrence
from verify_refs.packages.npm.registry import NPM

_NPM_TABLE = re.compile(r"""\b(?:d|devD|peerD|optionalD)ependencies["']?\s*+:\s*+\{([^{}]*+)\}""")
_NPM_ENTRY = re.compile(r"""["']([@\w][\w./-]*+)["']\s*+:\s*+["']([~^]?\d[^"'\n]*+|\*|latest)["']""")
_IN_AN_EXCERPT = re.compile(rf'"(\w++)"\s*+:\s*+\{{|\}}|{_NPM_ENTRY.pattern}')


def lists(file: File) -> Iterator[Occurrence]:
    text = file.text
    for table in _NPM_TABLE.finditer(text):
        for entry in _NPM_ENTRY.finditer(text, *table.span(1)):
            if claim := NPM.dependency(entry[1], entry[2], "manifest"):
                yield Occurrence(claim, entry.start(1))


def read_excerpt(file: File) -> Iterator[Occurrence]:
    """Reads some lines of a package.json: each entry with a range, unless it is shown to be in another table."""
    key = "dependencies"
    for found in _IN_AN_EXCERPT.finditer(file.text):
        if not found[2]:
            key = found[1] or "dependencies"
        elif key.endswith("ependencies") and found[2] not in ("version", "node", "npm", "vscode"):
            claim = NPM.dependency(found[2], found[3], "manifest")
            yield from [Occurrence(claim, found.start(2))] if claim else ()
