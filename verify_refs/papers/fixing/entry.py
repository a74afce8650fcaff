"""One BibTeX entry as text, of which single values are replaced and all else is kept."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pylatexenc.latexencode import unicode_to_latex

_OPENING = re.compile(r"@[ \t]*(\w+)\s*[{(]\s*([^\s,={}]*)\s*,")
_NAME = re.compile(r"(?:[\s,]|%[^\r\n]*)*+([^\s=,{}()%\"]+)\s*=\s*")
_MARK = re.compile(r'\\.|[{}",%]', re.DOTALL)
_LINE_START = re.compile(r"(?:\r\n?|\n)[ \t]*\Z")
_SPECIAL = re.compile(r"[&%#_$]")
_AS_TEXT = str.maketrans({"{": "(", "}": ")", "\\": "/", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"})


class _Field(NamedTuple):
    name: str
    start: int
    value_start: int
    end: int


class BibEntry:
    def __init__(self, text: str, encoding: str) -> None:
        self.text = text
        self._encoding = encoding
        opening = _OPENING.match(text)
        self.type = opening[1].lower() if opening else ""
        self.key = opening[2] if opening else None
        self._body = opening.end() if opening else len(text)

    def has(self, name: str) -> bool:
        return self._field(name) is not None

    def get(self, name: str) -> str:
        """The value as written, if it is one literal, without its delimiters."""
        value = self.text[field.value_start : field.end] if (field := self._field(name)) else ""
        if value[:1] in ("{", '"') and not re.search(r'["}]\s*#', value):
            return value[1:-1]
        return value if value.isdecimal() else ""

    def set(self, name: str, value: str) -> None:
        """Sets a field to a TeX value. One that the entry only inherits is added, and so overrides its parent's."""
        if not (field := self._field(name)):
            self._add(name, value)
            return
        old = self.text[field.value_start : field.end]
        if not (old.isdecimal() and value.isdecimal()):
            value = f'"{value}"' if old.startswith('"') and '"' not in value else f"{{{value}}}"
        self.text = self.text[: field.value_start] + value + self.text[field.end :]

    def tex(self, text: str) -> str:
        """Plain text as TeX that prints it, in the file's encoding."""
        escaped = _SPECIAL.sub(r"\\\g<0>", text.translate(_AS_TEXT))
        return "".join(letter if self._can_encode(letter) else self._command(letter) for letter in escaped)

    def can_hold(self, text: str) -> bool:
        """Whether a record's text can be copied, as a formula or a lost letter can't."""
        return not re.search(r"[$\\\ufffd]", text) and all(self.tex(letter) for letter in text)

    def _can_encode(self, letter: str) -> bool:
        return letter.encode(self._encoding, "ignore").decode(self._encoding) == letter

    @staticmethod
    def _command(letter: str) -> str:
        command: str = unicode_to_latex(letter, unknown_char_policy="ignore", unknown_char_warning=False)
        return f"{{{command}}}" if command.startswith("\\") else command

    def _field(self, name: str) -> _Field | None:
        return next((field for field in self._fields() if field.name == name), None)

    def _fields(self) -> Iterator[_Field]:
        place = self._body
        while name := _NAME.match(self.text, place):
            place = self._end_of_value(name.end())
            yield _Field(name[1].lower(), name.start(1), name.end(), len(self.text[:place].rstrip()))

    def _end_of_value(self, start: int) -> int:
        depth, quoted = 0, False
        for mark in _MARK.finditer(self.text, start):
            if mark[0] in ",%}" and not depth and not quoted:
                return mark.start()
            depth += {"{": 1, "}": -1}.get(mark[0], 0)
            if mark[0] == '"' and not depth:
                quoted = not quoted
        return len(self.text) - 1

    def _add(self, name: str, value: str) -> None:
        """Adds a field after the last, laid out as that one is."""
        if not (fields := list(self._fields())):
            return
        last = fields[-1]
        line_start = _LINE_START.search(self.text, max(last.start - 80, 0), last.start)
        label = self.text[last.start : last.value_start].partition("=")
        is_aligned = len({field.value_start - field.start for field in fields}) == 1 and line_start
        space = " " if label[0].endswith(" ") else ""
        padded = name.ljust(len(label[0])) if is_aligned else name + space
        field = f"{line_start[0] if line_start else ' '}{padded}={label[2]}{{{value}}}"
        self.text = f"{self.text[: last.end]},{field}{self.text[last.end :]}"
