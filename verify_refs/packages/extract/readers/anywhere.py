"""Install commands in any string, list or call of any file.

No file's syntax is known here. A name is marked `unread`, and is never accused, unless its place shows it to be one.
"""

import re
from collections.abc import Iterable, Iterator

from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.extract.items import File, Item, Occurrence, shifted, unread
from verify_refs.packages.extract.readers.commands import ScriptIndexes, read_commands
from verify_refs.packages.extract.readers.sentences import no_plain_words, until_a_word
from verify_refs.packages.extract.readers.shell import INSTALLER, RUNNERS, Word, worded_commands
from verify_refs.packages.extract.readers.variables import VARIABLE, Variables, as_words

_GAP = r"""(?:[ \t]++|["'],\s*+\[?["'])"""  # between two words of a command line, or of a list
_OPTIONS = rf"(?:-[\w-]++{_GAP})*+"
_PROGRAMS = "|".join([worded_commands(_GAP, _OPTIONS, creates=False), *RUNNERS])
_WRAPPERS = {call: command for ecosystem in ECOSYSTEMS.values() for call, command in ecosystem.wrappers.items()}
_NAMES = [name for ecosystem in ECOSYSTEMS.values() for name in ecosystem.installers]
# An installer that a variable holds, as in $(PIP), hands its arguments on as well.
_WRAPPERS |= {rf"{name.upper()}[)}}]? install(?= +\W{{0,2}}\$)": f"{name} install" for name in _NAMES}
_COMMAND = re.compile(rf"""(?<![\w-])(?:(?P<program>{_PROGRAMS})(?=[ \t]|["'][,\]]|$)|{"|".join(_WRAPPERS)})""", re.M)
_REST_OF_LINE = re.compile(r"(?:[^\n\\`<]|<(?!/)|\\\n)*+")
_LAUNCHER = rf"(?:(?:sudo|{INSTALLER.pattern})\s++)?(?:\S++\s++-m\s++|[\w./${{}}-]*/)?"
_SET_OFF = re.compile(rf"""(?:^|["'`\[(:;&|=!%$>-]|\bRUN|\bsudo|\s-m|\b(?i:run|with|using|via|try))\s*+{_LAUNCHER}\Z""")
_IS_RUN = re.compile(
    r"""(?: ^\s*+-?\s*+ | && | MAGIC\ [%!] | ^\s*+\#?\s*+[%!] | \[
          | (?i:\b(?:sh|bat|pwsh|powershell|shell|system|p?open|call|check_\w++|\w*(?:exec|spawn|command|cmd|script)\w*
                    |run\w*+(?=\(|\ *=)))["']?\s*+[(:=]?
        )\s*+[fr]?["'`]*+\s*+"""
    + rf"{_LAUNCHER}\Z",
    re.VERBOSE,
)
# A comment, or the title of a step.
_IN_WORDS = re.compile(r"""\s*+(?:#(?! MAGIC| ?[%!])|//|\*|-? *+["']?(?i:\w*name|title|label|description|stage)\W)""")
_AFTER_A_PROGRAM = re.compile(rf"""["'](?:{INSTALLER.pattern}|node)["'],\s*+["']\Z""")
_INFLECTED = re.compile(r"[a-z]+(?:ed|ly|ing)|success\w*|done|complete")
_PIPED = re.compile(r"""\b(?:echo|printf) ++["']?([^|"'\n]++)["']? *+\| *+xargs (?:-\S++ )*+\Z""")
# Both are our choice, and keep the work on a long line in step with its length.
_LOOK_BACK = 200
_LONGEST_REPEATED = 2000  # characters of a command that are read again for each of its variables


def commands(file: File, openings: set[str], *, is_document: bool) -> Iterator[Occurrence]:
    """Reads the commands that start with one of some patterns."""
    found = list(_commands_in(file.text, openings))
    variables, indexes = Variables(file.text), ScriptIndexes(file.text, is_advice=is_document)
    for place, command in enumerate(found):
        limit = found[place + 1].start() if place + 1 < len(found) else len(file.text)
        earliest = found[place - 1].end() if place else 0
        before = file.text[max(file.text.rfind("\n", earliest, command.start()) + 1, earliest) : command.start()]
        items = _read(file, command, before, file.text[command.end() : limit], variables, is_document=is_document)
        yield from (item for item in indexes.bind(items) if isinstance(item, Occurrence) and not item.claim.elsewhere)


def _read(
    file: File, command: re.Match[str], before: str, rest: str, variables: Variables, *, is_document: bool
) -> Iterator[Item]:
    program, near = _program(command), before[-_LOOK_BACK:]
    is_list = command[0].endswith(("(", "[")) or rest.startswith(("'", '"'))
    arguments = _arguments(rest, before, is_list=is_list)
    line, offset = f"{program} {arguments}", command.end() - len(program) - 1
    piped = _PIPED.search(near)
    is_worded = _IN_WORDS.match(before) or not (_SET_OFF.search(near) or piped)
    if is_list and not _IN_WORDS.match(before):
        # After another installer, a runner is one of a list of programs and starts no command.
        if program not in RUNNERS or not _AFTER_A_PROGRAM.search(near):
            yield from shifted(read_commands(file, line), offset)
    elif is_worded or (is_document and command["program"]):  # a document's reader has weighed the plain words
        yield from map(unread, shifted(read_commands(file, line, _in_a_sentence), offset))
    else:
        is_run = _IS_RUN.search(near) or (is_document and near.endswith("`"))
        for item in shifted(read_commands(file, line, _in_a_message), offset):
            yield item if is_run or not _is_a_word(item) else unread(item)
    if piped:
        yield from _filled_in(file, f"{program} ", piped[1], "", command.start() - len(near) + piped.start(1))
    if not _IN_WORDS.match(before):
        yield from _in_variables(file, program, arguments, variables)


def _in_variables(file: File, program: str, arguments: str, variables: Variables) -> Iterator[Item]:
    for variable in VARIABLE.finditer(arguments):
        head, tail = "", ""
        if len(arguments) <= _LONGEST_REPEATED:
            head, tail = arguments[: variable.start()], arguments[variable.end() :]
        option = re.search(r"(?<!\S)-\S++ *+\Z", head)  # the variable may be its value
        for value in variables.values(variable["name"], program + (option[0] if option else "")):
            items = _filled_in(file, f"{program} {head}", value.text, f" {tail}", value.start)
            yield from items if value.is_certain else map(unread, items)


def _filled_in(file: File, head: str, value: str, tail: str, start: int) -> Iterable[Item]:
    """Reads a command with a value put into it, so that its options count. Returns what the value names."""
    items = (item for item in read_commands(file, head + value + tail) if isinstance(item, Occurrence))
    return shifted((item for item in items if 0 <= item.start - len(head) < len(value)), start - len(head))


def _commands_in(text: str, openings: set[str]) -> Iterator[re.Match[str]]:
    """Finds the commands by their first words, which is many times as fast as a search for the whole pattern."""
    end = 0
    for start in sorted(word.start() for first in openings for word in re.finditer(first, text)):
        if start >= end and (command := _COMMAND.match(text, start)):
            end = command.end()
            yield command


def _program(command: re.Match[str]) -> str:
    """Returns the words that start a command, or those of the installer that it hands its arguments to."""
    if command["program"]:
        return re.sub(_GAP, " ", command["program"])
    return next(to for call, to in _WRAPPERS.items() if re.compile(call).match(command.string, command.start()))


def _arguments(rest: str, before: str, *, is_list: bool) -> str:
    """Returns what follows a command's verb, as a shell would take it, with every character where it was."""
    if is_list:
        return as_words(re.sub(r"""\A["'](?=[,\]])""", " ", rest))
    line = _REST_OF_LINE.match(rest)
    quote = next((mark for mark in "\"'" if before.count(mark) % 2), "\0")
    return line[0].partition(quote)[0] if line else ""


def _is_a_word(item: Item) -> bool:
    return isinstance(item, Occurrence) and item.claim.name.isalpha() and not item.claim.constraint


def _in_a_sentence(arguments: list[Word]) -> list[Word]:
    words = (word._replace(text=word.text.rstrip(".,:!?")) for word in arguments)
    return no_plain_words(until_a_word(list(words)))


def _in_a_message(arguments: list[Word]) -> list[Word]:
    """Drops the words of a report such as "... install finished", which a string may hold in place of a command."""
    words = until_a_word([word._replace(text=word.text.rstrip(".,:!")) for word in arguments])
    return [] if words and _INFLECTED.fullmatch(words[0].text) else words
