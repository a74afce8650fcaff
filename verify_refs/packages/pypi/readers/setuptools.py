"""setup.cfg, tox.ini and setup.py. The last is parsed, never run."""

import ast
import re
import warnings
from collections.abc import Iterator

from verify_refs.core.kind import Problem
from verify_refs.packages.extract.items import File, Item, Own, shifted
from verify_refs.packages.extract.readers.commands import ScriptIndexes, read_commands
from verify_refs.packages.pypi import requirement_lines
from verify_refs.packages.pypi.index_settings import script_route
from verify_refs.packages.pypi.readers import python_code
from verify_refs.packages.pypi.requirement_lines import Line, logical_lines
from verify_refs.text.spans import blank

_INI_ENTRY = re.compile(
    r"^\[(?P<section>[^\n]+)\]|^(?P<key>[\w.-]++)[ \t]*+[=:](?P<value>[^\n]*+(?:\n(?:[ \t#;][^\n]*+|(?=\n)))*+)", re.M
)
_KEYWORDS = ("install_requires", "setup_requires", "tests_require", "extras_require")
_FACTORS = re.compile(r"^[ \t]*+[\w.,!{}-][\w.,!{} -]{0,200}+:(?=\s)", re.MULTILINE)
_INSTALL_OPTIONS = re.compile(r"^install_command\s*+=[^\n]*? (-.*)", re.MULTILINE)
_INI_COMMENT = re.compile(r"^[ \t]*+;.*", re.MULTILINE)


def read_ini(file: File) -> Iterator[Item]:
    section = ""
    indexes = ScriptIndexes(file.text)
    installer = [(words, 0) for words in _INSTALL_OPTIONS.findall(file.text)]
    route = requirement_lines.route_of(installer) or script_route(file.text)
    for entry in _INI_ENTRY.finditer(file.text):
        if entry["section"]:
            section = entry["section"]
            continue
        key, start = entry["key"].replace("-", "_"), entry.start("value")
        value = _INI_COMMENT.sub(lambda comment: blank(comment[0]), entry["value"])
        unconditional = _FACTORS.sub(lambda factors: blank(factors[0]), value)
        if (section, key) == ("metadata", "name"):
            yield Own("pypi", value.strip())
        elif section == "options.extras_require" or (section == "options" and key in _KEYWORDS):
            yield from _setup_list(file, value, start)
        elif key == "deps" or (section in ("tox", "tox:tox") and key == "requires"):
            yield from requirement_lines.read_list(file, _lines(unconditional, start), route)
        elif key.startswith("commands"):
            yield from shifted(indexes.bind(read_commands(file, unconditional)), start)


def _lines(value: str, start: int) -> list[Line]:
    return [(text, start + offset) for text, offset in logical_lines(value)]


def _setup_list(file: File, value: str, start: int) -> Iterator[Item]:
    if value.strip().startswith("file:"):
        for name in value.strip().removeprefix("file:").split(","):
            yield from file.include(name.strip(), start)
    elif "\n" in value.rstrip():
        yield from requirement_lines.read_list(file, _lines(value, start))
    else:  # on one line, a semicolon separates requirements
        parts = (part for part in re.finditer(r"[^;\s][^;]*", value) if not re.search("[\"']", part[0]))
        yield from requirement_lines.read_list(
            file, (line for part in parts for line in _lines(part[0], start + part.start()))
        )


def read_setup_py(file: File) -> Iterator[Item]:
    yield from python_code.read(file)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(file.text)
    except (SyntaxError, MemoryError) as error:
        if any(keyword in file.text for keyword in _KEYWORDS):
            line = getattr(error, "lineno", None)
            yield Problem("It is not valid Python 3, so its list of requirements was not read.", line)
        return
    script = _Script(tree, file.text)
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", "")) in ("setup", "dict"):
            given = {keyword.arg: keyword.value for keyword in node.keywords}
            if "name" in given and (getattr(node.func, "id", "") != "dict" or "version" in given):
                names = [name for name, _ in script.lines(given["name"], set())]
                # A name that is computed is most likely the folder's.
                yield from (Own("pypi", name) for name in names or [file.folder.rpartition("/")[2]] if name)
    lists = [node.value for node in ast.walk(tree) if isinstance(node, ast.keyword) and node.arg in _KEYWORDS]
    lists += [value for keyword in _KEYWORDS for value in script.values.get(f"[{keyword}]", ())]
    followed: set[str] = set()
    yield from requirement_lines.read_list(file, [line for value in lists for line in script.lines(value, followed)])


class _Script:
    """The strings that an expression may come to, as far as literals and plain variables show."""

    def __init__(self, tree: ast.Module, text: str) -> None:
        self._text = text
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
        self.values: dict[str, list[ast.expr]] = {}  # by variable, and by "[key]" for the keys of any dictionary
        for node in ast.walk(tree):
            match node:
                case ast.Assign(targets=[target], value=value) | ast.AugAssign(target=target, value=value):
                    self._assign(target, value)
                case ast.AnnAssign(target=target, value=ast.expr() as value):
                    self._assign(target, value)
                case ast.Call(func=ast.Attribute(value=target, attr="append" | "extend" | "update"), args=[value]):
                    self._assign(target, value)
                case ast.Dict(keys=keys, values=values):
                    for key, item in zip(keys, values, strict=True):
                        self.values.setdefault(f"[{getattr(key, 'value', '')}]", []).append(item)

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Subscript):
            self.values.setdefault(f"[{getattr(target.slice, 'value', '')}]", []).append(value)
            target = target.value
        if isinstance(target, ast.Name):
            self.values.setdefault(target.id, []).append(value)

    def lines(self, node: ast.expr, followed: set[str]) -> Iterator[Line]:
        parts: list[ast.expr] = []
        match node:
            case ast.Constant(value=str(text)):
                start = self._line_starts[node.lineno - 1]
                for line, _ in logical_lines(text):
                    yield line, max(self._text.find(line, start, start + node.col_offset + 2 * len(text) + 9), start)
            case ast.Name(id=name) if name not in followed:
                followed.add(name)
                parts = self.values.get(name, [])
            case ast.List(elts=parts) | ast.Tuple(elts=parts) | ast.Set(elts=parts) | ast.Dict(values=parts):
                pass
            case ast.BinOp(op=ast.Add(), left=left, right=right) | ast.IfExp(body=left, orelse=right):
                joins_text = isinstance(node, ast.BinOp) and ast.Constant in (type(left), type(right))
                parts = [] if joins_text else [left, right]
            case ast.Starred(value=value) | ast.Call(func=ast.Attribute(value=value, attr="split" | "splitlines")):
                parts = [value]
            case ast.Call(func=ast.Name(id="dict"), keywords=keywords):
                parts = [keyword.value for keyword in keywords]
        for part in parts:
            yield from self.lines(part, followed)
