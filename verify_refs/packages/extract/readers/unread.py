"""The net under the other readers: whatever looks like an install command or a list of packages, in any file.

It knows no file's syntax, so what it alone finds is marked `unread`, and is never accused.
"""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.ecosystems import REGISTRIES
from verify_refs.packages.extract.items import File, Item, Occurrence, shifted
from verify_refs.packages.extract.readers.commands import read_commands
from verify_refs.packages.extract.readers.sentences import no_plain_words, until_a_word
from verify_refs.packages.extract.readers.shell import Word
from verify_refs.packages.npm.registry import NPM
from verify_refs.packages.pypi.readers import requirements
from verify_refs.packages.pypi.registry import PYPI

_GAP = r"""(?:[ \t]++|["'],\s*+["'])"""  # between two words of a command line, or of a list
_COMMAND = re.compile(
    rf"""(?<![\w-])(?:
        (?P<program>(?:pip[\d.]*+|pipx|pipenv|uv(?:{_GAP}(?:pip|tool))?|poetry|pdm|p?npm|yarn(?:\ global)?|bun)
                    {_GAP}(?:-[\w-]++{_GAP})*+(?:install|add|i|dlx) | npx | uvx | bunx)(?=[ \t]|["'],)
      | (?P<npm>(?:expo|ng|ember|cnpm|tnpm)\ (?:install|add))(?=[ \t])
      | (?P<pip>(?:rye|pixi(?=.{{0,9}}--pypi))\ add(?=[ \t]) | (?:(?:session|micropip)\.|(?:uv_)?pip_)install\(\[?)
    )""",
    re.VERBOSE,
)
_FIRST_WORDS = (
    *("pip", "uv", "poetry", "pdm", "pnpm", "np[mx]", "yarn", "bun", "rye add", "pixi add", "micropip"),
    *(r"session\.install", "expo ", "ng add", "ember install", "cnpm", "tnpm"),
)
_STRINGS = re.compile(r"""(?:[\s,]*+(?:"[^"\n]*+"|'[^'\n]*+')(?!:))++""")
_REST_OF_LINE = re.compile(r"(?:[^\n\\`<]|<(?!/)|\\\n)*+")
_SET_OFF = re.compile(r"""(?:^|["'\[(:;&|=!%$>-]|\bRUN|\bsudo|\s-m|\b(?i:run|with|using|via|try))\s*+\Z""")
_IN_A_COMMENT = re.compile(r"\s*+(?:#(?! MAGIC)|//|\*)")
_VARIABLE = re.compile(r"\$[{(]?(\w+)")
_ASSIGNMENT = re.compile(r"""(?<!\w)(\w++)[ \t]*+[:?+]?=[ \t]*+(?:"([^"]*+)"|'([^']*+)'|\(([^()]*+)\)|(.*+))""")
_INFLECTED = re.compile(r"[a-z]+(?:ed|ly|ing)|success\w*|done|complete")

_NPM_TABLE = re.compile(r"""\b(?:d|devD|peerD|optionalD)ependencies["']?\s*+:\s*+\{([^{}]*+)\}""")
_NPM_ENTRY = re.compile(r"""["']([@\w][\w./-]*+)["']\s*+:\s*+["']([~^]?\d[^"'\n]*+|\*|latest)["']""")
_NPM_SPECIFIER = re.compile(r"""(?<=["' ]npm:)(?:@[\w.-]++/)?\w[\w.-]*+(?:@[~^]?\d[\w.-]*+)?""")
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


def commands(file: File, *, is_document: bool) -> Iterator[Occurrence]:
    found = list(_commands_in(file.text))
    variables: set[tuple[str, str]] = set()
    for place, command in enumerate(found):
        limit = found[place + 1].start() if place + 1 < len(found) else len(file.text)
        earliest = found[place - 1].end() if place else 0
        before = file.text[max(file.text.rfind("\n", earliest, command.start()) + 1, earliest) : command.start()]
        program = _program(command)
        arguments = _arguments(file.text[command.end() : limit], command[0], before)
        # A document's own reader has weighed the plain words after each installer that it knows.
        is_worded = (is_document and command["program"]) or _IN_A_COMMENT.match(before) or not _SET_OFF.search(before)
        items = read_commands(file, f"{program} {arguments}", _in_a_sentence if is_worded else _in_a_message)
        yield from _marked(shifted(items, command.end() - len(program) - 1))
        if not is_worded:
            variables.update((name, program) for name in _VARIABLE.findall(arguments) if " " in program)
    yield from _assigned(file, dict(sorted(variables)))


def _commands_in(text: str) -> Iterator[re.Match[str]]:
    """A search for each first word is many times as fast as one for the whole pattern."""
    end = 0
    for start in sorted(word.start() for first in _FIRST_WORDS for word in re.finditer(first, text)):
        if start >= end and (command := _COMMAND.match(text, start)):
            end = command.end()
            yield command


def _program(command: re.Match[str]) -> str:
    """The words that start a command, or those of the installer that it hands its arguments to."""
    return re.sub(_GAP, " ", command["program"]) if command["program"] else f"{command.lastgroup} install"


def _arguments(rest: str, command: str, before: str) -> str:
    """What follows a command's verb, as a shell would take it, with every character where it was."""
    if command.endswith(("(", "[")):
        strings = _STRINGS.match(rest)
    elif rest.startswith(("'", '"')):
        strings = _STRINGS.match(" " + rest[1:])
    else:
        line = _REST_OF_LINE.match(rest)
        quote = next((mark for mark in "\"'" if before.count(mark) % 2), "\0")
        return line[0].partition(quote)[0] if line else ""
    return re.sub(r"""(?<=["'\s]),|\n""", " ", strings[0]) if strings else ""


def _assigned(file: File, programs: dict[str, str]) -> Iterator[Occurrence]:
    """The names in variables that are handed to an installer."""
    for assignment in _ASSIGNMENT.finditer(file.text) if programs else ():
        if program := programs.get(assignment[1]):
            group = assignment.lastindex or 0
            items = read_commands(file, f"{program} " + re.sub(r"[\\\n]", " ", assignment[group]))
            yield from _marked(shifted(items, assignment.start(group) - len(program) - 1))


def _in_a_sentence(arguments: list[Word]) -> list[Word]:
    words = (word._replace(text=word.text.rstrip(".,:!?")) for word in arguments)
    return no_plain_words(until_a_word(list(words)))


def _in_a_message(arguments: list[Word]) -> list[Word]:
    """A string may hold a command, or a report such as "npm install finished"."""
    words = until_a_word([word._replace(text=word.text.rstrip(".")) for word in arguments])
    return [] if words and _INFLECTED.fullmatch(words[0].text) else words


def lists(file: File) -> Iterator[Occurrence]:
    text = file.text
    for table in _NPM_TABLE.finditer(text):
        for entry in _NPM_ENTRY.finditer(text, *table.span(1)):
            yield from _one(NPM.dependency(entry[1], entry[2], "manifest"), entry.start(1))
    for specifier in _NPM_SPECIFIER.finditer(text) if "npm:" in text else ():
        if "@" in specifier[0] or "deno" in file.path.lower():  # a bare one may be the name of a task
            yield from _one(NPM.parse(specifier[0], "manifest"), specifier.start())
    for table in _PYPI_TABLE.finditer(text):
        for key in _KEY.finditer(text, *table.span(1)):
            yield from _one(PYPI.parse(key[1], "manifest"), key.start())
    for listed in _LIST.finditer(text):
        yield from _items(listed)
    for lines in _LINES.finditer(text) if _PIN.search(text) else ():
        if _PIN.search(lines[0]):
            for line, start in requirements.logical_lines(lines[0]):
                yield from _one(requirements.requirement(line), lines.start() + start)


def _items(listed: re.Match[str]) -> Iterator[Occurrence]:
    """Under a key as common as `packages`, only a version in pip's syntax shows that the list is Python's."""
    span = listed.span(listed.lastgroup or 0)
    if not (listed["sure"] or _PIN.search(listed.string, *span)):
        return
    for item in _ITEM.finditer(listed.string, *span):
        if group := item.lastindex:
            is_npm = "@" in item[group] or (NPM.is_popular(item[group]) and not PYPI.is_popular(item[group]))
            registry = REGISTRIES["npm" if is_npm and listed["sure"] else "pypi"]
            yield from _one(registry.parse(item[group], "manifest"), item.start(group))


def _one(claim: PackageClaim | None, start: int) -> Iterator[Occurrence]:
    return _marked([Occurrence(claim, start)] if claim and claim.name != "python" else [])


def _marked(items: Iterable[Item]) -> Iterator[Occurrence]:
    occurrences = (item for item in items if isinstance(item, Occurrence) and not item.claim.elsewhere)
    return (Occurrence(replace(item.claim, unread=True), item.start) for item in occurrences)
