"""The net under the other readers: whatever looks like an install command or a list of packages, in any file.

It knows no file's syntax, so what it alone finds is marked `unread`, and is never accused.
"""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from verify_refs.packages.ecosystem import Ecosystem
from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.extract.items import File, Item, Occurrence, shifted
from verify_refs.packages.extract.readers.commands import read_commands
from verify_refs.packages.extract.readers.sentences import no_plain_words, until_a_word
from verify_refs.packages.extract.readers.shell import RUNNERS, Word, worded_commands

_GAP = r"""(?:[ \t]++|["'],\s*+["'])"""  # between two words of a command line, or of a list
_OPTIONS = rf"(?:-[\w-]++{_GAP})*+"
_PROGRAMS = "|".join([worded_commands(_GAP, _OPTIONS, creates=False), *RUNNERS])
_WRAPPERS = {call: command for ecosystem in ECOSYSTEMS.values() for call, command in ecosystem.wrappers.items()}
_COMMAND = re.compile(rf"""(?<![\w-])(?:(?P<program>{_PROGRAMS})(?=[ \t]|["'],)|{"|".join(_WRAPPERS)})""")
_FIRST_WORDS = [*(name for ecosystem in ECOSYSTEMS.values() for name in ecosystem.installers), *_WRAPPERS]
_STRINGS = re.compile(r"""(?:[\s,]*+(?:"[^"\n]*+"|'[^'\n]*+')(?!:))++""")
_REST_OF_LINE = re.compile(r"(?:[^\n\\`<]|<(?!/)|\\\n)*+")
_SET_OFF = re.compile(r"""(?:^|["'\[(:;&|=!%$>-]|\bRUN|\bsudo|\s-m|\b(?i:run|with|using|via|try))\s*+\Z""")
_IN_A_COMMENT = re.compile(r"\s*+(?:#(?! MAGIC)|//|\*)")
_VARIABLE = re.compile(r"\$[{(]?(\w+)")
_ASSIGNMENT = re.compile(r"""(?<!\w)(\w++)[ \t]*+[:?+]?=[ \t]*+(?:"([^"]*+)"|'([^']*+)'|\(([^()]*+)\)|(.*+))""")
_INFLECTED = re.compile(r"[a-z]+(?:ed|ly|ing)|success\w*|done|complete")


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
    """Finds the commands by their first words, which is many times as fast as a search for the whole pattern."""
    end = 0
    for start in sorted(word.start() for first in _FIRST_WORDS for word in re.finditer(first, text)):
        if start >= end and (command := _COMMAND.match(text, start)):
            end = command.end()
            yield command


def _program(command: re.Match[str]) -> str:
    """Returns the words that start a command, or those of the installer that it hands its arguments to."""
    if command["program"]:
        return re.sub(_GAP, " ", command["program"])
    return next(to for call, to in _WRAPPERS.items() if re.compile(call).match(command.string, command.start()))


def _arguments(rest: str, command: str, before: str) -> str:
    """Returns what follows a command's verb, as a shell would take it, with every character where it was."""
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
    """Yields the names in variables that are handed to an installer."""
    for assignment in _ASSIGNMENT.finditer(file.text) if programs else ():
        if program := programs.get(assignment[1]):
            group = assignment.lastindex or 0
            items = read_commands(file, f"{program} " + re.sub(r"[\\\n]", " ", assignment[group]))
            yield from _marked(shifted(items, assignment.start(group) - len(program) - 1))


def _in_a_sentence(arguments: list[Word]) -> list[Word]:
    words = (word._replace(text=word.text.rstrip(".,:!?")) for word in arguments)
    return no_plain_words(until_a_word(list(words)))


def _in_a_message(arguments: list[Word]) -> list[Word]:
    """Drops the words of a report such as "... install finished", which a string may hold in place of a command."""
    words = until_a_word([word._replace(text=word.text.rstrip(".")) for word in arguments])
    return [] if words and _INFLECTED.fullmatch(words[0].text) else words


def lists(file: File, ecosystem: Ecosystem) -> Iterator[Occurrence]:
    return _marked(ecosystem.unread_lists(file))


def _marked(items: Iterable[Item]) -> Iterator[Occurrence]:
    occurrences = (item for item in items if isinstance(item, Occurrence) and not item.claim.elsewhere)
    return (Occurrence(replace(item.claim, unread=True), item.start) for item in occurrences)
