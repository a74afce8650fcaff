"""What a variable holds, as far as literals in the same file show, in a shell, a Makefile, YAML or a program."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from verify_refs.text.spans import blank

# A whole argument: $x, "${x[@]}", $(x), ${{ matrix.x }}, {x} in a formatted string, or %x%.
VARIABLE = re.compile(
    r"""(?<!\S)["']?(?:\$[{(]{0,2}+|\{\{?|%)\ ?(?:\w++[.:](?!-))*+(?P<name>[A-Za-z_]\w*+)(?:\[[@*]\])?
        (?:\ ?[})]{1,2}+|%)?["']?(?=[\s;]|\Z|==|@)""",
    re.VERBOSE,
)
_STRING = r"""(?:"[^"\n]*+"|'[^'\n]*+')"""
_ELEMENT = re.compile(
    rf"""(?P<gap>[\s,]++|(?:\#|//).*+|\]\s*+\+\s*+\[?|\[)
       | (?P<keyword>\w++\ *+=\ *+(?:{_STRING}|[\w.]++(?:\([^()]*+\)|\[[^\[\]]*+\])?))
       | (?P<string>f?{_STRING}(?!:))
       | (?P<name>(?:\*|\.\.\.)?[A-Za-z_][\w.]*+(?P<call>\([^()]*+\)|\[[^\[\]]*+\])?)""",
    re.VERBOSE,
)
_LIST = r"\[(?:[^\[\]]++|\[[\w,-]*+\])*+\]"
_BINDING = re.compile(
    rf"""\bfor\ ++(?P<loop>\w++)\ ++in\ ++(?P<words>(?![\[(])(?:(?!for\ )[^\s;:\\]++|[ \t]++|\\\n)++)(?=;|\n\s*+do\b)
       | \bfor\ *+\(?(?:(?:const|let|var)\ )?(?P<item>\w++)\ (?:in|of)\ (?P<items>{_LIST}|\([^()]*+\)|\w++(?=[:)]))
       | \b(?:def|function)\ (?P<function>\w++)\((?P<parameter>\w++)
       | ^ENV\ (?P<setting>\w++)\ (?P<rest>.++)
       | (?<![\w.-])(?P<name>\w++)(?::\ [\w\[\]]++(?=\ =))?
         (?: [ \t]*+[:?+]?=[ \t]*+@?(?P<literal>{_LIST}|\([^()]*+\)|"[^"]*+"(?![.\w]|\ [+%])|'[^']*+'(?![.\w]|\ [+%]))
           | =(?P<word>[\w@][^\s;(),]*+)(?![(),])
           | [ \t]++[:?+]?=[ \t]*+(?P<line>(?:[^\n\\]++|\\\n)*+)
           | :(?P<yaml>(?:\n[ \t]*+-\ [^\n:]*+$)++|\ ++[^\s|>{{].*+)
         )""",
    re.VERBOSE | re.MULTILINE,
)
_IN_CODE = re.compile(r"(?m)^[ \t]*+(?:import|from|const|def) ")
_DEEPEST = 4  # steps from a variable to its literal; our choice, enough for a function that a loop over a list calls


class Value(NamedTuple):
    text: str  # as a shell would take it, with every character where the file has it
    start: int
    is_certain: bool = True


def as_words(elements: str) -> str:
    """Turns the start of a program's list or call into a shell's words. Each string stays where it was.

    A variable becomes $name, and any other expression a word that names nothing.
    """
    words: list[str] = []
    position = excess = 0
    while element := _ELEMENT.match(elements, position):
        position = element.end()
        if element["string"]:
            words.append(re.sub("^f", " ", element[0]))
        elif element["name"]:
            words.append("$" + ("?" if element["call"] else element[0].lstrip("*.")).ljust(len(element[0]) - 1))
            excess += len(words[-1]) - len(element[0])
        else:  # a gap gives back the place that a $ took
            words.append(" " * max(len(element[0]) - excess, 1))
            excess -= len(element[0]) - len(words[-1])
    return "".join(words)


class Variables:
    def __init__(self, text: str) -> None:
        self._text = text
        self._used: set[tuple[str, str]] = set()

    def values(self, name: str, use: str, depth: int = 0) -> Iterator[Value]:
        """Yields a variable's values, once for each way in which it is used."""
        if depth > _DEEPEST or (name, use) in self._used:
            return
        self._used.add((name, use))
        values = self._bindings.get(name, [])
        # A program may use one name for several things.
        is_certain = len(values) == 1 or not self._is_code
        for value in self._arguments(name) or values:
            value = value._replace(is_certain=value.is_certain and (is_certain or name in self._functions))
            yield value
            for inner in VARIABLE.finditer(value.text):
                for each in self.values(inner["name"], use, depth + 1):
                    yield each._replace(is_certain=each.is_certain and value.is_certain)

    def _arguments(self, name: str) -> list[Value]:
        """Returns what the calls of a function give its first parameter, if that has this name."""
        if (function := self._functions.get(name)) is None:
            return []
        calls = re.finditer(
            rf"{function}(?<![\w.]{function})(?<!def {function})(?<!function {function})"
            rf"(\(\s*+(?:{_STRING}|{_LIST}|\w++))",
            self._text,
        )
        return [_elements(call[1], call.start(1)) for call in calls] + self._bindings.get(name, [])

    @cached_property
    def _is_code(self) -> bool:
        return bool(_IN_CODE.search(self._text))

    @cached_property
    def _found(self) -> list[re.Match[str]]:
        return list(_BINDING.finditer(self._text))

    @cached_property
    def _functions(self) -> dict[str, str]:
        """The functions that are named for installing, by their first parameter."""
        return {each["parameter"]: each["function"] for each in self._found if "install" in (each["function"] or "")}

    @cached_property
    def _bindings(self) -> dict[str, list[Value]]:
        bindings: dict[str, list[Value]] = {}
        for binding in self._found:
            if value := self._value(binding):
                name = next(filter(None, binding.group("loop", "item", "setting", "name")))
                bindings.setdefault(name, []).append(value)
        return bindings

    def _value(self, binding: re.Match[str]) -> Value | None:
        sort = binding.lastgroup or ""
        text, start = binding[sort], binding.start(sort)
        if sort == "items" and text[0] not in "[(":
            return Value(f"${text}", start - 1)
        if sort == "items" or (sort == "literal" and text[0] in "[(" and re.search("[\"'],|^\\[", text)):
            return _elements(text, start)
        if sort == "parameter" or (self._is_code and sort in ("word", "line", "yaml")):
            return None
        text = re.sub(r"(?<!\S)#.*", lambda comment: blank(comment[0]), text)
        text = re.sub(r"(\$\{\w++:?[-=])([^{}]*+)\}", lambda default: f"{blank(default[1])}{default[2]} ", text)
        if sort == "yaml":
            text = re.sub(r"(?<=\s)-(?= )|^ *+\[|\]\s*+\Z|,(?= )", lambda mark: blank(mark[0]), text)
        text = re.sub(r"""\A\(|(?<![\w}])\)\Z|["'\\\n]""", " ", text)
        return Value(text.removesuffix(")") if binding[sort].startswith("(") else text, start)


def _elements(bracketed: str, start: int) -> Value:
    return Value(as_words(" " + bracketed[1:]), start)
