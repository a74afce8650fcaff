"""The project's own modules, and the aliases by which its JavaScript reaches them."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import Any

from verify_refs.packages.formats import MALFORMED
from verify_refs.packages.readers import text_of
from verify_refs.packages.structured import load_json, strings, table
from verify_refs.project import Project

_PYTHON_SUFFIXES = (".py", ".pyi", ".pyx", ".pxd", ".pyw", ".so", ".pyd")
_TSCONFIG = re.compile(r"(^|/)[tj]sconfig[^/]*\.json$")
_IMPORT_MAP = re.compile(r"(^|/)(deno\.jsonc?|import[_-]?map\.json)$")
_BUNDLER = re.compile(
    r"(config|webpack|rollup|vite|esbuild|alias|karma|gatsby-node)[^/]*\.([cm]?[jt]s|json)$|\.babelrc[^/]*$"
    r"|(^|/)(\.storybook|\.vitepress|webpack|config|build)/[^/]*\.[cm]?[jt]s$|(^|/)package\.json$"
)
_DECLARATIONS = re.compile(r"(env|global|shim|ambient|module|types?\.|declar)[^/]*d\.ts$")
_ALIAS_BLOCK = re.compile(
    r"""(?:[aA]lias(?:es)?|moduleNameMapper|extraNodeModules|remotes|externals|"browser")[^\n{\[;]{0,60}[{\[]"""
)
_ALIAS_KEY = re.compile(
    r"""\bfind\s*+:\s*+["'/]\^?([@\w][\w@./\\-]*+)
      | (?<=[{,])(?:\s++|//[^\n]*+)*+ (?: ["']\^?([@\w][\w@./\\-]*+)[^"'\n]*+["'] | (?!find\b)(\w++)\$? ) \s*+:""",
    re.VERBOSE,
)
_ALIAS_CALL = re.compile(r"""(?:alias(?:\[|\s*+\.set\()|\)\s*+\.set\()["']([@\w][\w@./-]*+)|alias\.(\w++)\s*+=""")
_AMBIENT = re.compile(r"""declare module ["']([@\w][^"'\n]*\*|@?virtual[^"'\n]*)["']""")
_BRACKET = re.compile(r"[{}\[\]]")
_LONGEST_BLOCK = 20_000


class PythonModules:
    def __init__(self, project: Project) -> None:
        self._homes: dict[str, set[str]] = {}  # the folders that hold a module or package of each name
        for path in (path for path in project.files if path.endswith(_PYTHON_SUFFIXES)):
            parts = path.split("/")
            for depth, part in enumerate(parts):
                name = part.partition(".")[0] if depth == len(parts) - 1 else part
                self._homes.setdefault(name, set()).add("/".join(parts[:depth]))
        self._packages = self._homes.get("__init__", set())
        if project.root and "" in self._packages:
            self._homes.setdefault(project.root.name, set()).add("..")

    def holds(self, module: str, importer: str, *, at_any_depth: bool) -> bool:
        """Any folder may end up on the path, though one inside a package seldom does."""
        homes = self._homes.get(module, set())
        folder, name = posixpath.split(importer)
        if name == f"{module}.py" and folder in self._packages:  # there, x.py that imports x means some other x
            homes = homes - {folder}
        return bool(homes if at_any_depth else homes - self._packages)


class JavaScriptModules:
    """Aliases count throughout the project, since a tool's rules for their reach are often code."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._aliases: set[str] = set()  # each stands for itself and all below it
        self._prefixes: set[str] = set()
        self._bases = {"src"}
        self._read: set[str] = set()
        for path in project.files:
            self._take(path)
        self._starts = tuple(self._prefixes)
        self._folders = {part for path in project.files for part in path.split("/")[:-1]}
        self._below_bases = set(self._names_below_bases())

    def is_alias(self, specifier: str) -> bool:
        parts = specifier.split("/")
        heads = ("/".join(parts[: length + 1]) for length in range(len(parts)))
        return specifier.startswith(self._starts) or not self._aliases.isdisjoint(heads)

    def is_below_a_base(self, specifier: str) -> bool:
        return specifier.partition("/")[0] in self._below_bases

    def has_folder(self, name: str) -> bool:
        return name in self._folders

    def _take(self, path: str) -> None:
        if _TSCONFIG.search(path):
            self._take_tsconfig(path)
        elif _IMPORT_MAP.search(path):
            self._aliases.update(key.rstrip("/") for key in table(self._json(path), "imports"))
        elif _BUNDLER.search(path):
            self._aliases.update(_aliases_in(text_of(self._project, path)))
            if path.endswith("/package.json"):
                self._bases.add(path.removesuffix("package.json") + "src")
        elif _DECLARATIONS.search(path):
            self._take_patterns(_AMBIENT.findall(text_of(self._project, path)))

    def _take_tsconfig(self, first: str) -> None:
        pending = [first]
        for path in pending:
            if path in self._read:
                continue
            self._read.add(path)
            config, folder = self._json(path), posixpath.dirname(path)
            options = table(config, "compilerOptions")
            base, paths = _joined(folder, *strings(options.get("baseUrl"))), table(options, "paths")
            self._bases.update([base] if "baseUrl" in options else [])
            self._bases.update(_joined(base, target.rstrip("*")) for target in strings(paths.get("*")))
            self._take_patterns(paths)
            parents = (_joined(folder, parent) for parent in strings(config.get("extends")) if parent.startswith("."))
            pending += (parent if parent.endswith(".json") else f"{parent}.json" for parent in parents)

    def _take_patterns(self, patterns: Iterable[str]) -> None:
        for pattern in patterns:
            start, star, _ = pattern.partition("*")
            if start not in ("", "@"):  # these would hide every package
                is_whole = not star or start.endswith("/")
                (self._aliases if is_whole else self._prefixes).add(start.removesuffix("/"))

    def _json(self, path: str) -> dict[str, Any]:
        try:
            return load_json(text_of(self._project, path))
        except MALFORMED:
            return {}

    def _names_below_bases(self) -> Iterator[str]:
        for path in self._project.files:
            parts = path.split("/")
            for depth, name in enumerate(parts):
                if "/".join(parts[:depth]) in self._bases and not name.endswith(".d.ts"):
                    yield name
                    yield posixpath.splitext(name)[0]


def _joined(folder: str, *path: str) -> str:
    return posixpath.normpath(posixpath.join("/", folder, *path)).lstrip("/")


def _aliases_in(config: str) -> Iterator[str]:
    if "alias" in config:
        yield from (one or other for one, other in _ALIAS_CALL.findall(config))
    position = 0
    while opening := _ALIAS_BLOCK.search(config, position):
        depth, position = 0, min(opening.end() + _LONGEST_BLOCK, len(config))
        for bracket in _BRACKET.finditer(config, opening.end() - 1, position):
            depth += 1 if bracket[0] in "{[" else -1
            if not depth:
                position = bracket.end()
                break
        for key in _ALIAS_KEY.finditer(config, opening.end() - 1, position):
            yield (key[1] or key[2] or key[3]).replace("\\", "").rstrip("/")
