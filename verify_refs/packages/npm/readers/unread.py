"""What looks like a list of JavaScript's packages, in a file of any syntax."""

import re
from collections.abc import Iterator

from verify_refs.packages.extract.items import File, Occurrence
from verify_refs.packages.npm.registry import NPM

_NPM_TABLE = re.compile(r"""\b(?:d|devD|peerD|optionalD)ependencies["']?\s*+:\s*+\{([^{}]*+)\}""")
_NPM_ENTRY = re.compile(r"""["']([@\w][\w./-]*+)["']\s*+:\s*+["']([~^]?\d[^"'\n]*+|\*|latest)["']""")
_NPM_SPECIFIER = re.compile(r"""(?<=["' ]npm:)(?:@[\w.-]++/)?\w[\w.-]*+(?:@[~^]?\d[\w.-]*+)?""")


def lists(file: File) -> Iterator[Occurrence]:
    text = file.text
    for table in _NPM_TABLE.finditer(text):
        for entry in _NPM_ENTRY.finditer(text, *table.span(1)):
            if claim := NPM.dependency(entry[1], entry[2], "manifest"):
                yield Occurrence(claim, entry.start(1))
    for specifier in _NPM_SPECIFIER.finditer(text) if "npm:" in text else ():
        may_be_a_task = "@" not in specifier[0] and "deno" not in file.path.lower()
        if not may_be_a_task and (claim := NPM.parse(specifier[0], "manifest")):
            yield Occurrence(claim, specifier.start())
