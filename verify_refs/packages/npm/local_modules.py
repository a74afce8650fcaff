"""The project's own JavaScript modules, and the aliases by which it reaches them."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from verify_refs.core.project import Project
from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.extract.items import File, json_of, text_of, upwards
from verify_refs.packages.extract.structured import strings, table
from verify_refs.packages.extract.survey.scripts import served_by

_TSCONFIG = re.compile(r"(^|/)[tj]sconfig[^/]*\.json$")
_IMPORT_MAP = re.compile(r"(^|/)(deno\.jsonc?|import[_-]?map\.json)$")
_BUNDLER = re.compile(
    r"(config|webpack|rollup|vite|esbuild|alias|karma|gatsby-node)[^/]*\.([cm]?[jt]s|json)$|\.babelrc[^/]*$|\.env$"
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
_MODULE_ROOTS = re.compile(
    r"""\b(?:modules|moduleDirectories|modulePaths|root)["']?\s*+:\s*+\[[^\[\]]*+|NODE_PATH=\S*+"""
)
_SCRIPT = re.compile(r"(?<!\.d)\.(?:[cm]?[jt]sx?|vue|svelte|json)$")
_BRACKET = re.compile(r"[{}\[\]]")


class JavaScriptModules:
    """Aliases count throughout the project, since a tool's rules for their reach are often code."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._aliases: set[str] = set()  # each stands for itself and all below it
        self._prefixes: set[str] = set()
        self._bases: set[tuple[str, str]] = set()  # folders that bare names start from, each after the one it serves
        for path in project.files:
            self._take(path)
        self._starts = tuple(self._prefixes)
        self._folders = {prefix for path in project.files for prefix in upwards(posixpath.dirname(path))}
        self._modules = {name: path for path in project.files for name in _specifiers_of(path)}

    def is_alias(self, specifier: str) -> bool:
        parts = specifier.split("/")
        heads = ("/".join(parts[: length + 1]) for length in range(len(parts)))
        return specifier.startswith(self._starts) or not self._aliases.isdisjoint(heads)

    def is_below_a_base(self, specifier: str, importer: str) -> bool:
        first, slash, _ = specifier.partition("/")
        bases = [base for served, base in self._bases if importer.startswith(served)]
        is_file = any(self._modules.get(_joined(base, specifier), importer) != importer for base in bases)
        # What lies in one of its folders may be generated.
        return is_file or any(slash and f"{_joined(base, first)}/" in self._folders for base in bases)

    def ends_a_path(self, specifier: str, importer: str) -> bool:
        """Tells whether a folder and a file in it have this name, as with an alias that we couldn't read."""
        path = specifier.lstrip("@")
        return any(self._modules[name] != importer for name in self._by_ending.get(_ending(path), ()) if "/" in path)

    def has_name(self, name: str) -> bool:
        return name in self._names

    @cached_property
    def _names(self) -> set[str]:
        return {part for module in self._modules for part in module.split("/")}

    @cached_property
    def _by_ending(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self._modules:
            found.setdefault(_ending(name), []).append(name)
        return found

    def _take(self, path: str) -> None:
        if _TSCONFIG.search(path):
            self._take_tsconfig(path)
        elif _IMPORT_MAP.search(path):
            self._aliases.update(key.rstrip("/") for key in table(json_of(self._project, path), "imports"))
        elif _BUNDLER.search(path):
            self._take_bundler(text_of(self._project, path), path)
        elif _DECLARATIONS.search(path):
            self._take_patterns(_AMBIENT.findall(text_of(self._project, path)))

    def _take_bundler(self, config: str, path: str) -> None:
        self._aliases.update(_aliases_in(config))
        roots = [word for listed in _MODULE_ROOTS.findall(config) for word in re.findall(r"[\w-]+", listed)]
        served = served_by(File("", path, self._project), ECOSYSTEMS["npm"]) if roots else ""
        self._bases.update((served, served + root) for root in roots)

    def _take_tsconfig(self, first: str) -> None:
        pending, served = [first], upwards(posixpath.dirname(first))[0]
        for path in pending:
            config, folder = json_of(self._project, path), posixpath.dirname(path)
            options = table(config, "compilerOptions")
            base, paths = _joined(folder, *strings(options.get("baseUrl"))), table(options, "paths")
            self._bases.update([(served, base)] if "baseUrl" in options else [])
            self._bases.update((served, _joined(base, target.rstrip("*"))) for target in strings(paths.get("*")))
            self._take_patterns(paths)
            parents = (_joined(folder, parent) for parent in strings(config.get("extends")) if parent.startswith("."))
            pending += {parent if parent.endswith(".json") else f"{parent}.json" for parent in parents} - {*pending}

    def _take_patterns(self, patterns: Iterable[str]) -> None:
        for pattern in patterns:
            start, star, _ = pattern.partition("*")
            if start not in ("", "@"):  # these would hide every package
                is_whole = not star or start.endswith("/")
                (self._aliases if is_whole else self._prefixes).add(start.removesuffix("/"))


def _specifiers_of(path: str) -> Iterator[str]:
    """Yields the ways to import a file, from the project's root."""
    stem = posixpath.splitext(path)[0]
    yield path
    if _SCRIPT.search(path):
        yield from (stem, f"{stem}.js", stem.removesuffix("/index"))


def _ending(path: str) -> str:
    return "/".join(path.split("/")[-2:])


def _joined(folder: str, *path: str) -> str:
    return posixpath.normpath(posixpath.join("/", folder, *path)).lstrip("/")


def _aliases_in(config: str) -> Iterator[str]:
    if "alias" in config:
        yield from (one or other for one, other in _ALIAS_CALL.findall(config))
    position = 0
    while opening := _ALIAS_BLOCK.search(config, position):
        depth, position = 0, len(config)
        for bracket in _BRACKET.finditer(config, opening.end() - 1, position):
            depth += 1 if bracket[0] in "{[" else -1
            if not depth:
                position = bracket.end()
                break
        for key in _ALIAS_KEY.finditer(config, opening.end() - 1, position):
            yield (key[1] or key[2] or key[3]).replace("\\", "").rstrip("/")
