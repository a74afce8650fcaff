"""Authors' own macros, as far as they supply citation keys and the names of files."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,2000}+\}){0,2000}+\}){0,2000}+\}"
_DEFINITION = re.compile(
    rf"""\\(?: (?:(?:re)?new|provide|DeclareRobust)[Cc]ommand\*?\s*+\{{?\\(?P<name>[A-Za-z]+)\}}?\s*+
               (?:\[(?P<count>\d)\]\s*+)?(?:\[(?P<default>[^\[\]]{{0,200}})\]\s*+)?
             | [egx]?def\\(?P<plain_name>[A-Za-z]+)(?P<parameters>(?:\#\d)*)\s*+ )(?P<body>{_GROUP})""",
    re.VERBOSE,
)
_USE = re.compile(r"\\([A-Za-z]+)(?:\{\}| )?")
_ARGUMENT = re.compile(rf"\s?({_GROUP})")
_OPTION = re.compile(r"\[([^\[\]]{0,200})\]")
_PARAMETER = re.compile(r"#(\d)")
# Our choices, which stop macros that call themselves.
_DEEPEST = 4
_LONGEST_EXPANSION = 10_000  # characters


class _Macro(Struct, frozen=True):
    body: str
    count: int = 0  # of its arguments
    default: str | None = None  # of the first, if that is optional


_BUILT_IN = {"subfix": _Macro("#1", 1), "detokenize": _Macro("#1", 1)}


class Macros:
    def __init__(self, texts: Iterable[str]) -> None:
        """A macro that the texts define in two ways is not known."""
        found: dict[str, set[_Macro]] = {}
        for match in (match for text in texts for match in _DEFINITION.finditer(text)):
            count = int(match["count"] or 0) or (match["parameters"] or "").count("#")
            macro = _Macro(match["body"][1:-1], count, match["default"])
            found.setdefault(match["name"] or match["plain_name"], set()).add(macro)
        self._known = _BUILT_IN | {name: macros.pop() for name, macros in found.items() if len(macros) == 1}

    def extended(self, main: str, job: str) -> "Macros":
        """Adds the macros of a document's main file, whose name is `job`."""
        macros = Macros([main])
        macros._known = self._known | macros._known | {"jobname": _Macro(job)}
        return macros

    def matches(self, command: re.Pattern[str], tex: str) -> Iterator[tuple[int, re.Match[str]]]:
        """Yields the commands that macros supply, in whole or in part, each with its macro's place in `tex`.

        Their matches are of the expanded text. A macro that is not known is still in it.
        """
        for match in command.finditer(tex):
            if "\\" in match[0][1:] and "#" not in match[0]:
                head, brace, rest = match[0].partition("{")
                yield from ((match.start(), one) for one in command.finditer(head + brace + self._expanded(rest)))
        wrappers = self._wrappers(command)
        for use in _USE.finditer(tex) if wrappers else ():
            if use[1] in wrappers and not command.match(tex, use.start()) and (call := self._called(use)):
                found = command.finditer(self._expanded(call[0]))
                yield from ((use.start(), one) for one in found if "#" not in one[0])

    def _wrappers(self, command: re.Pattern[str]) -> set[str]:
        """Returns the macros that hand an argument on to the command."""
        with_arguments = ((name, macro) for name, macro in self._known.items() if macro.count)
        return {
            name
            for name, macro in with_arguments
            if any("#" in one[0] for one in command.finditer(self._expanded(macro.body)))
        }

    def _expanded(self, text: str, depth: int = _DEEPEST) -> str:
        expanded, end = "", 0
        for use in _USE.finditer(text) if depth else ():
            if use.start() >= end and len(expanded) < _LONGEST_EXPANSION and (call := self._called(use)):
                expanded += text[end : use.start()] + self._expanded(call[0][:_LONGEST_EXPANSION], depth - 1)
                end = call[1]
        return expanded + text[end:]

    def _called(self, use: re.Match[str]) -> tuple[str, int] | None:
        """Returns a macro's body with its arguments put in, and where the call ends."""
        if not (macro := self._known.get(use[1])):
            return None
        arguments, end = [], use.end(1) if macro.count else use.end()
        if macro.default is not None:
            option = _OPTION.match(use.string, end)
            arguments, end = ([option[1]], option.end()) if option else ([macro.default], end)
        while len(arguments) < macro.count:
            if not (argument := _ARGUMENT.match(use.string, end)):
                return None
            arguments.append(argument[1][1:-1])
            end = argument.end()
        by_number = {str(number): argument for number, argument in enumerate(arguments, 1)}
        return _PARAMETER.sub(lambda parameter: by_number.get(parameter[1], ""), macro.body), end
