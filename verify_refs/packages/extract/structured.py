"""JSON, TOML and YAML, with the offsets of their strings. A malformed file raises ValueError."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from verify_refs.core import limits
from verify_refs.text.spans import blank

JSON_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
JSON_WITH_A_COMMAND = r'\A\s*+\{(?s:.*?)"command"\s*:'
_COMMENT = rf"(?s)({JSON_STRING})|//[^\n]*+|/\*.*?(?:\*/|\Z)"
_TRAILING_COMMA = rf"({JSON_STRING})|,(?=\s*+[\]}}])"
_TOKEN = re.compile(rf"""\#[^\n]*+|{JSON_STRING}|'[^'\n]*+'?|[\w-]++""")


def load_toml(text: str) -> dict[str, Any]:
    import tomllib  # many projects have no such file

    return tomllib.loads(text)


def load_json(text: str) -> dict[str, Any]:
    """Parses an object, perhaps with comments and trailing commas."""
    try:
        document = json.loads(text)
    except json.JSONDecodeError:
        for pattern in (_COMMENT, _TRAILING_COMMA):
            text = re.sub(pattern, lambda match: match[1] or blank(match[0]), text)
        document = json.loads(text)
    if not isinstance(document, dict):
        raise ValueError("the file is not a JSON object")
    return document


def table(value: Any, *keys: str) -> dict[str, Any]:
    """Returns the table at a path; an empty one if something else is there."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def tables(value: Any) -> list[dict[str, Any]]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)]


def strings(value: Any) -> list[str]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]


class Offsets:
    """Where keys and strings stand in JSON or TOML, whose parsers don't say."""

    def __init__(self, text: str) -> None:
        self._text = text

    def find(self, *path: str) -> int:
        """Returns the offset of the last of these, taking each to follow the one before."""
        place = after = 0
        for step in path:
            offsets = self._offsets.get(step, ())
            if (next_one := bisect_left(offsets, after)) < len(offsets):
                place = offsets[next_one]
                after = place + 1
            elif offsets:  # TOML's tables come in any order
                place = offsets[0]
        return place

    @cached_property
    def _offsets(self) -> dict[str, list[int]]:
        offsets: dict[str, list[int]] = {}
        for match in _TOKEN.finditer(self._text):
            token = match[0]
            if token[0] in "\"'":
                value = token[1:-1].replace('\\"', '"').replace("\\/", "/").replace("\\\\", "\\")
                offsets.setdefault(value, []).append(match.start() + 1)
            else:
                offsets.setdefault(token, []).append(match.start())
        return offsets


class Scalar(NamedTuple):
    path: tuple[str, ...]  # its keys, with "-" for an item of a list
    value: str
    start: int  # of its source, with any quotes or block header
    end: int
    style: str
    key_start: int

    @property
    def value_start(self) -> int:
        return self.start + 1 if self.style else self.start


def yaml_scalars(text: str) -> Iterator[Scalar]:
    """Yields every value, in order. Nothing is constructed, and no alias is expanded."""
    import yaml

    line_starts = [0, *(match.end() for match in re.finditer("[\n\x85\u2028\u2029]", text)), len(text)]
    path: list[str | None] = []  # None while a mapping waits for a key
    in_list: list[bool] = []
    key_start = 0
    try:
        for event in yaml.parse(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            if isinstance(event, yaml.CollectionStartEvent):
                if len(path) > limits.NESTING:
                    raise ValueError("it is nested too deeply")
                in_list.append(isinstance(event, yaml.SequenceStartEvent))
                path.append("-" if in_list[-1] else None)
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                del path[-1], in_list[-1]
            elif isinstance(event, yaml.NodeEvent) and path:
                marks: tuple[Any, Any] = event.start_mark, event.end_mark
                start, end = (line_starts[mark.line] + mark.column for mark in marks)
                if path[-1] is None:
                    path[-1], key_start = getattr(event, "value", ""), start
                    continue
                if isinstance(event, yaml.ScalarEvent):
                    yield Scalar(
                        tuple(key or "" for key in path), event.value, start, end, event.style or "", key_start
                    )
            if path and not in_list[-1]:
                path[-1] = None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f" (at line {mark.line + 1})" if mark else ""
        raise ValueError(f"{getattr(error, 'problem', 'it holds a control character')}{where}") from error
