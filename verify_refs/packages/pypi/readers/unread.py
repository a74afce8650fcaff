"""What looks like a list of Python's packages, in a file of any syntax."""

import re
from collections.abc import Iterator

from verify_refs.packages.extract.items import File, Occurrence
from verify_refs.packages.pypi import requirement_lines
from verify_refs.packages.pypi.registry import PYPI

_LIST = re.compile(
    r"""(?:(?P<sure>(?:pip|pypi)[-_](?:packages|requirements))|requires|requirements|dependencies
          |deps|packages)["']?[ \t]*+[:=][ \t]*+
        (?:\[(?P<flow>(?:[^\[\]]++|\[[\w,-]*+\])*+)\] | (?P<block>(?:\n[ \t]*+-\ [^\n:]*+$)++))""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_ITEM = re.compile(r"""#.*+|"([^"\n]*+)"|'([^'\n]*+)'|([@\w](?:[^\s,\[]|\[[\w,-]*+\])*+)""")
_PIN = re.compile(r"[<>=~]= ?\d+\.\d")
# Lines that each hold one name, perhaps with a version, as a file of requirements does.
_LINES = re.compile(
    r"(?:^[ \t]*+(?!EOF$)[A-Za-z][\w.,\[\]-]*+(?: ?[<>=~!]=[\w.,<>=!* ]++)?[ \t]*+(?:#.*+)?$\n?)++", re.M
)


def lists(file: File) -> Iterator[Occurrence]:
    return (each for each in _lists(file.text) if each.claim.name != "python")


def _lists(text: str) -> Iterator[Occurrence]:
    for listed in _LIST.finditer(text):
        yield from _items(listed)
    for lines in _LINES.finditer(text) if _PIN.search(text) else ():
        if _PIN.search(lines[0]):
            for line, start in requirement_lines.logical_lines(lines[0]):
                if claim := requirement_lines.requirement(line):
                    yield Occurrence(claim, lines.start() + start)


def _items(listed: re.Match[str]) -> Iterator[Occurrence]:
    """Reads one list.

    Under a key as common as `packages`, only a version in pip's syntax shows that the list is Python's.
    """
    span = listed.span(listed.lastgroup or 0)
    if not (listed["sure"] or _PIN.search(listed.string, *span)):
        return
    for item in _ITEM.finditer(listed.string, *span):
        if (group := item.lastindex) and (claim := PYPI.parse(item[group], "manifest")):
            yield Occurrence(claim, item.start(group))
