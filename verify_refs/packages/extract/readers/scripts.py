"""Files that run commands: shell scripts, Dockerfiles, Makefiles, CI's YAML, and the settings of agents and editors."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby, pairwise

from verify_refs.packages.ecosystems import ecosystem_formats
from verify_refs.packages.extract.items import File, Item, shifted
from verify_refs.packages.extract.readers import tools
from verify_refs.packages.extract.readers.commands import ScriptIndexes, read_command, read_commands
from verify_refs.packages.extract.readers.shell import INSTALLER, RUNNERS, Word
from verify_refs.packages.extract.structured import JSON_STRING, Scalar, yaml_scalars
from verify_refs.text.spans import blank

_COMMAND_KEY = re.compile(
    r"run|bash|sh|pwsh|powershell|entry|entrypoint|init|shell|.*(script|command|cmd|install|build)s?|.*BEFORE_\w+", re.I
)
_STRING = r"""(?:"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+')"""
_GAP = r"(?:\s++|(?:#|//)[^\n]{0,200}+)*+"
_LIST = rf"\[(?:{_GAP}{_STRING}\s*+,?)++{_GAP}\]"
_SETTING = re.compile(rf"""(?:\b(?:[cC]ommand|cmd|run)|[a-z]Command)["']?\s*+[:=]\s*+({_STRING}|{_LIST})""")
_ARGS = re.compile(rf"""\bargs["']?\s*+[:=]\s*+({_LIST})""")
_EXEC_FORM = re.compile(rf"^(?:RUN|CMD|ENTRYPOINT) ++({_LIST})", re.MULTILINE)
_TABLE_MARK = re.compile(rf"{JSON_STRING}|[{{}}]|\n\[")
_WINDOWS_PROGRAM = re.compile(r"^[A-Za-z]:.*\.(?:cmd|exe)$")  # its path may hold spaces


def read_shell(file: File) -> Iterator[Item]:
    found = list(read_commands(file, file.text))
    for command in _EXEC_FORM.finditer(file.text):
        found += read_command(file, _words(command))
    return ScriptIndexes(file.text).bind(found)


def read_by_first_line(file: File) -> Iterable[Item]:
    first = file.text[:200].partition("\n")[0]
    for format_ in ecosystem_formats():
        if format_.interpreters and re.match(rf"#!.*\b(?:{format_.interpreters})", first):
            return format_.read(file)
    return read_shell(file) if re.match(r"#!.*sh\b", first) else ()


def read_yaml(file: File) -> Iterable[Item]:
    has_hooks = "additional_dependencies" in file.text
    if not (has_hooks or INSTALLER.search(file.text)):
        return ()
    for format_ in ecosystem_formats():
        if format_.within_yaml and re.search(format_.within_yaml, file.text, re.MULTILINE):
            return format_.read(file)
    try:
        scalars = list(yaml_scalars(file.text))
    except ValueError:  # a template, or an excerpt
        return read_shell(file)
    listed = tools.hook_dependencies(file, scalars) if has_hooks else tools.modules(file, scalars)
    return ScriptIndexes(file.text).bind([*_yaml_commands(file, scalars), *listed])


def _yaml_commands(file: File, scalars: list[Scalar]) -> Iterator[Item]:
    for is_listed, group in groupby(scalars, _is_listed_word):
        if is_listed:
            words = [Word(scalar.value, scalar.value_start, quoted=True) for scalar in group]
            starts = [0, *(place for place, word in enumerate(words) if place and word.text in RUNNERS)]
            for start, end in zip(starts, [*starts[1:], len(words)], strict=True):
                yield from read_command(file, words[start:end])
            continue
        for scalar in group:
            is_hook = scalar.path[:2] == ("build", "jobs")  # Read the Docs
            if (is_hook or _COMMAND_KEY.fullmatch(_key(scalar)[:80])) and INSTALLER.search(scalar.value):
                yield from shifted(read_commands(file, _script(file.text, scalar)), scalar.start)


def _key(scalar: Scalar) -> str:
    return next((key for key in reversed(scalar.path) if key != "-"), "")


def _is_listed_word(scalar: Scalar) -> bool:
    """Tells whether a value is a program or an argument of a command that is given as a list."""
    return _key(scalar) in ("command", "args") and " " not in scalar.value


def _script(text: str, scalar: Scalar) -> str:
    """Returns the value as the shell gets it, with every character where the file has it."""
    source = text[scalar.start : scalar.end]
    if scalar.style in ("|", ">"):
        header, newline, body = source.partition("\n")
        source = blank(header) + newline + body
    elif scalar.style:
        source = " " + source[1:-1].replace('\\"', ' "').replace("\\n", " ;")
    return source if scalar.style == "|" else re.sub(r"(?<![\n\\])\n(?![ \t]*+\n)", " ", source)


def read_settings(file: File) -> Iterator[Item]:
    """Reads a `command`, with any `args` beside it, in JSON or TOML: the form of an MCP server's settings."""
    changes = _tables(file.text)
    ends = {table: end for (_, table), (end, _) in pairwise([*changes, (len(file.text), 0)])}

    def table_of(match: re.Match[str]) -> int:
        return changes[bisect_right(changes, match.start(), key=lambda change: change[0]) - 1][1]

    listed = {table_of(arguments): arguments for arguments in _ARGS.finditer(file.text)}
    indexes = cache(lambda table: ScriptIndexes(file.text[table : ends[table]]))
    for setting in _SETTING.finditer(file.text):
        words = _words(setting)
        if len(words) == 1 and " " in words[0].text and not _WINDOWS_PROGRAM.search(words[0].text):
            yield from shifted(read_commands(file, words[0].text.replace('\\"', ' "')), words[0].start)
        elif re.search(r"cmd|sh\b|py|wsl", words[0].text) or INSTALLER.search(words[0].text):
            arguments = listed.get(table_of(setting))
            items = read_command(file, words + (_words(arguments) if arguments else []))
            yield from indexes(table_of(setting)).bind(items)


def _tables(text: str) -> list[tuple[int, int]]:
    """Returns each place at which the innermost table changes, with the start of the table that holds what follows."""
    changes, open_tables = [(0, 0)], [0]
    for mark in _TABLE_MARK.finditer(text):
        if mark[0] == "{":
            open_tables.append(mark.start())
        elif mark[0] == "}" and len(open_tables) > 1:
            open_tables.pop()
        elif mark[0] == "\n[":
            open_tables = [mark.start()]
        else:
            continue
        changes.append((mark.start(), open_tables[-1]))
    return changes


def _words(match: re.Match[str]) -> list[Word]:
    found = (string for string in re.finditer(rf"({_STRING})|(?:#|//).*", match[1]) if string[1])
    return [Word(string[0][1:-1], match.start(1) + string.start() + 1, quoted=True) for string in found]
