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
_LIST_FILE = re.compile(r"[\w./-]+\.(?:txt|in|pip|list)")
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
    script.computed_at, script.opened = None, []  # the project's name may be computed too
    lines = [line for value in lists for line in script.lines(value, followed)]
    yield from requirement_lines.read_list(file, lines)
    opened = [each for name, line in script.opened for each in file.include(name, script.line_starts[line - 1])]
    yield from opened
    # A file of requirements that the script speaks of is read for itself.
    if script.computed_at and not (opened or re.search(r"""["'][^"'\n]*(?:requirements|\.txt)""", file.text)):
        yield Problem("Its list of requirements is computed, so not all of it was read.", script.computed_at)


class _Script:
    """The strings that an expression may come to, as far as literals and plain variables show."""

    def __init__(self, tree: ast.Module, text: str) -> None:
        self._text = text
        self.line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
        self.opened: list[tuple[str, int]] = []  # what may be the names of files that a list is read from, with lines
        self.computed_at: int | None = None  # the line of an expression that couldn't be followed
        self.values: dict[str, list[ast.expr]] = {}  # by variable, and by "[key]" for the keys of any dictionary
        for node in ast.walk(tree):
            match node:
                case ast.Assign(targets=[target], value=value) | ast.AugAssign(target=target, value=value):
                    self._assign(target, value)
                case ast.AnnAssign(target=target, value=ast.expr() as value):
                    self._assign(target, value)
                case ast.Call(func=ast.Attribute(value=target, attr="append" | "extend" | "update"), args=[value]):
                    self._assign(target, value)
                case ast.FunctionDef(name=name):
                    results = (each.value for each in ast.walk(node) if isinstance(each, ast.Return) and each.value)
                    self.values.setdefault(name, []).extend(results)
                case ast.withitem(context_expr=value, optional_vars=ast.expr() as target):
                    self._assign(target, value)
                case ast.For(target=target, iter=value) | ast.comprehension(target=target, iter=value):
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

    def _take_file_names(self, node: ast.expr) -> None:
        texts = (each.value for each in ast.walk(node) if isinstance(each, ast.Constant))
        self.opened += ((text, node.lineno) for text in texts if isinstance(text, str) and _LIST_FILE.fullmatch(text))

    def lines(self, node: ast.expr, followed: set[str]) -> Iterator[Line]:
        if isinstance(node, ast.Constant) and isinstance(text := node.value, str):
            start = self.line_starts[node.lineno - 1]
            for line, _ in logical_lines(text):
                yield line, max(self._text.find(line, start, start + node.col_offset + 2 * len(text) + 9), start)
        for part in self._parts(node, followed):
            yield from self.lines(part, followed)

    def _parts(self, node: ast.expr, followed: set[str]) -> list[ast.expr]:
        match node:
            case ast.Name(id=name) if name not in followed:
                followed.add(name)
                if name not in self.values:
                    self.computed_at = node.lineno
                return self.values.get(name, [])
            case ast.List(elts=parts) | ast.Tuple(elts=parts) | ast.Set(elts=parts) | ast.Dict(values=parts):
                return parts
            case ast.BinOp(op=ast.Add(), left=left, right=right) | ast.IfExp(body=left, orelse=right):
                joins_text = isinstance(node, ast.BinOp) and ast.Constant in (type(left), type(right))
                return [] if joins_text else [left, right]
            case ast.Starred(value=one) | ast.ListComp(elt=one) | ast.GeneratorExp(elt=one) | ast.DictComp(value=one):
                return [one]
            case ast.Call():
                return self._parts_of_call(node)
            case ast.Attribute() | ast.BinOp():
                self._take_file_names(node)
                self.computed_at = node.lineno
        return []

    def _parts_of_call(self, call: ast.Call) -> list[ast.expr]:
        match call.func:
            case ast.Attribute(value=ast.Constant(value=str(text)) as value, attr="split") if not call.args:
                return [ast.copy_location(ast.Constant(re.sub(r"(?<=\w) +(?=[A-Za-z])", "\n", text)), value)]
            case ast.Name(id="dict" | "list" | "sorted" | "set" | "tuple"):
                return [*call.args, *(keyword.value for keyword in call.keywords if keyword.arg != "key")]
        self._take_file_names(call)
        return [call.func.value if isinstance(call.func, ast.Attribute) else call.func]
