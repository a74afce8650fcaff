"""What looks like a list of Python's packages, in a file of any syntax."""

import re
from collections.abc import Iterator

from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.extract.items import File, Occurrence
from verify_refs.packages.pypi import requirement_lines
from verify_refs.packages.pypi.registry import PYPI

_LIST = re.compile(
    r"""(?:(?P<sure>additional_dependencies|(?:pip|pypi)[-_](?:packages|requirements))|requires|requirements|dependencies
          |deps|packages)["']?[ \t]*+[:=][ \t]*+
        (?:\[(?P<flow>(?:[^\[\]]++|\[[\w,-]*+\])*+)\] | (?P<block>(?:\n[ \t]*+-\ [^\n:]*+$)++))""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_ITEM = re.compile(r"""#.*+|"([^"\n]*+)"|'([^'\n]*+)'|([@\w](?:[^\s,\[]|\[[\w,-]*+\])*+)""")
_PYPI_TABLE = re.compile(r"^\[[\w.-]*pypi-dependencies\]((?:\n(?!\[).*+)*+)", re.MULTILINE)
_KEY = re.compile(r"^([\w.-]++) *+=(?!.*\b(?:path|git|url)\b)", re.MULTILINE)
_PIN = re.compile(r"[<>=~]= ?\d+\.\d")
# Lines that each hold one name, perhaps with a version, as a file of requirements does.
_LINES = re.compile(
    r"(?:^[ \t]*+(?!EOF$)[A-Za-z][\w.,\[\]-]*+(?: ?[<>=~!]=[\w.,<>=!* ]++)?[ \t]*+(?:#.*+)?$\n?)++", re.M
)


def lists(file: File) -> Iterator[Occurrence]:
    return (each for each in _lists(file.text) if each.claim.name != "python")


def _lists(text: str) -> Iterator[Occurrence]:
    for table in _PYPI_TABLE.finditer(text):
        for key in _KEY.finditer(text, *table.span(1)):
            if claim := PYPI.parse(key[1], "manifest"):
                yield Occurrence(claim, key.start())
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
        if group := item.lastindex:
            claim = _in_any_ecosystem(item[group]) if listed["sure"] else PYPI.parse(item[group], "manifest")
            if claim:
                yield Occurrence(claim, item.start(group))


def _in_any_ecosystem(text: str) -> PackageClaim | None:
    """Gives a name to the ecosystem where it is popular, or else first fits. pre-commit's lists serve them all."""
    parsed = (ecosystem.registry.parse(text, "manifest") for ecosystem in ECOSYSTEMS.values())
    claims = [claim for claim in parsed if claim and not claim.elsewhere]
    return max(claims, key=lambda claim: ECOSYSTEMS[claim.ecosystem].registry.is_popular(claim.name), default=None)
