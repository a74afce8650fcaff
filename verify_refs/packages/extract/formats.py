"""Which reader a file is for, by its name or, failing that, its content."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from verify_refs.packages.extract.items import File, Item

_INSTALLERS = tuple(b"pip PIP uv UV poetry POETRY pdm npm NPM npx NPX yarn YARN bun".split())
_IMPORTS = (b"import", b"require", b"export")
_TASK_RUNNERS = ("noxfile.py", "tasks.py", "fabfile.py")
# Readers take a manifest to have its documented shape, so one of another shape can raise any of these.
MALFORMED = (ValueError, TypeError, AttributeError, KeyError, RecursionError)


class Format(NamedTuple):
    reader: str  # a function in `readers`, which is imported only if some file needs it
    declares: str = ""  # the ecosystem whose dependencies it lists
    signs: tuple[bytes, ...] = (b"",)  # a file with none of these is not worth decoding

    @property
    def read(self) -> "Callable[[File], Iterable[Item]]":
        module, function = self.reader.rsplit(".", 1)
        reader: Callable[[File], Iterable[Item]] = getattr(import_module(f"verify_refs.packages.{module}"), function)
        return reader


REQUIREMENTS = Format("pypi.readers.requirements.read", "pypi")
PYPROJECT = Format("pypi.readers.pyproject.read", "pypi")
PACKAGE_JSON = Format("npm.readers.package_json.read", "npm")
PROSE = Format("extract.readers.prose.read", signs=(*_INSTALLERS, *_IMPORTS, b"dependencies", b"=="))
SHELL = Format("extract.readers.scripts.read_shell", signs=_INSTALLERS)
PYTHON = Format("pypi.readers.python_code.read", signs=(b"import", b"/// script"))
JAVASCRIPT = Format("npm.readers.javascript.read", signs=_IMPORTS)
COMPONENT = Format("npm.readers.javascript.read_component", signs=_IMPORTS)
NOTEBOOK = Format("pypi.readers.notebook.read")
SETTINGS = Format("extract.readers.scripts.read_settings", signs=_INSTALLERS)
PYTHON_LOCK = Format("pypi.readers.locks.read", "pypi")
PIPFILE = Format("pypi.readers.pipfile.read", "pypi")
PACKAGE_LOCK = Format("npm.readers.locks.read_npm", "npm")
YARN_LOCK = Format("npm.readers.locks.read_yarn", "npm")
PNPM_LOCK = Format("npm.readers.locks.read_pnpm", "npm")
CONDA = Format("pypi.readers.conda.read", "pypi")
YAML = Format("extract.readers.scripts.read_yaml", signs=_INSTALLERS)
BY_FIRST_LINE = Format("extract.readers.scripts.read_by_first_line", signs=(*_INSTALLERS, *_IMPORTS))
LOCKS = (PYTHON_LOCK, PACKAGE_LOCK, YARN_LOCK, PNPM_LOCK)

_BY_NAME = {
    "pyproject.toml": PYPROJECT,
    "hatch.toml": Format("pypi.readers.pyproject.read_hatch", "pypi"),
    "tox.toml": Format("pypi.readers.pyproject.read_tox", "pypi"),
    "setup.cfg": Format("pypi.readers.setuptools.read_ini", "pypi"),
    "tox.ini": Format("pypi.readers.setuptools.read_ini", "pypi"),
    "setup.py": Format("pypi.readers.setuptools.read_setup_py", "pypi"),
    "pipfile": PIPFILE,
    "pipfile.lock": PIPFILE,
    "uv.lock": PYTHON_LOCK,
    "poetry.lock": PYTHON_LOCK,
    "pdm.lock": PYTHON_LOCK,
    "package.json": PACKAGE_JSON,
    "pnpm-workspace.yaml": Format("npm.readers.package_json.read_workspace", "npm"),
    "package-lock.json": PACKAGE_LOCK,
    "npm-shrinkwrap.json": PACKAGE_LOCK,
    "yarn.lock": YARN_LOCK,
    "pnpm-lock.yaml": PNPM_LOCK,
    "bun.lock": Format("npm.readers.locks.read_bun", "npm"),
    **dict.fromkeys(
        [".cursorrules", ".windsurfrules", ".clinerules", ".roorules", ".rules", "readme", "install"], PROSE
    ),
    **dict.fromkeys(["makefile", "gnumakefile", "justfile", ".justfile", "procfile", "earthfile"], SHELL),
}
_BY_SUFFIX = {
    **dict.fromkeys(["py", "pyi", "pyw"], PYTHON),
    **dict.fromkeys(["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"], JAVASCRIPT),
    **dict.fromkeys(["vue", "svelte", "astro"], COMPONENT),
    **dict.fromkeys(["md", "markdown", "mdx", "mdc", "qmd", "rmd", "rst", "txt", "adoc"], PROSE),
    **dict.fromkeys(["sh", "bash", "zsh", "fish", "ps1", "bat", "cmd", "mk", "just"], SHELL),
    **dict.fromkeys(["yml", "yaml"], YAML),
    "ipynb": NOTEBOOK,
}
_SETTINGS_NAMES = r"mcp|settings|config|devcontainer|opencode|extension|tasks|hooks|plugin|mise|\.claude"
_NOT_DOCKER = "md|rst|py|[jt]sx?|go|rs|rb|ya?ml|json|txt|png|svg|gif"
_BY_PATH = [
    (re.compile(pattern), found)
    for pattern, found in {
        r"(^|/)\.yarn/|(^|/)\.pnp\.|[.-]min\.[cm]?js$": None,  # generated, and no one's own choice of packages
        r"(requirements|constraints|\breqs)([^/]*|(/[^/]+){1,3})\.(txt|in|pip)$|requirements[^/]*\.lock$": REQUIREMENTS,
        r"(^|/)pylock(\.[^/.]+)?\.toml$|\.py\.lock$": PYTHON_LOCK,
        r"(\b|_)(environment|conda|env)(\b|_)[^/]*\.ya?ml$": CONDA,
        rf"({_SETTINGS_NAMES})[^/]*\.(jsonc?|toml)$": SETTINGS,
        rf"(docker|container)file([._-](?![^/]*\b({_NOT_DOCKER})$)[^/]*)?$": SHELL,
    }.items()
]
_BY_CONTENT = {
    r'\A\s*+\{(?s:.*?)"cells"\s*:': NOTEBOOK,
    r'\A\s*+\{(?s:.*?)"lockfileVersion"\s*:': PACKAGE_LOCK,
    r'\A\s*+\{(?s:.*?)"(?:d|devD|peerD|optionalD)ependencies"\s*:': PACKAGE_JSON,
    r'\A\s*+\{(?s:.*?)"command"\s*:': SETTINGS,
    r"\A#!": BY_FIRST_LINE,
    r"^[ \t]*+```": PROSE,
    r"^\[\[packages?\]\]$": PYTHON_LOCK,
    r"^\[(project|build-system|dependency-groups|tool\.poetry[\w.]*)\]$": PYPROJECT,
    r"^\[(dev-)?packages\]$": PIPFILE,
    r"^(# yarn lockfile v1|__metadata:)$": YARN_LOCK,
    r"\AlockfileVersion:": PNPM_LOCK,
    r"^ *+- pip:$": CONDA,
    r"^FROM [a-z]\S*+( AS \S++)?$": SHELL,
    r"^(jobs|steps):$": YAML,
}
_CONFIGURATION = re.compile(
    r"""\.(?:toml|ini|cfg|conf|ya?ml|bazel|bzl|star|groovy|gradle|kts|tf|tfvars|hcl|nix|env|properties|xml|cmake|bicep
           |nomad|spec|def|service|j2|jinja2?|tm?pl|template|dist|example|sample|json5|in|pip)$
      | (?:^|/)(?:\.[\w.-]*rc\b[^/]*|[^/]*npmrc[^/]*|\.env[^/]*|[a-z]+file(?:[._-][^/]*)?|build|workspace|tasks\.py)$
      | (?:^|/)(?:[^/]*(?:config|settings|devcontainer)[^/]*|package|deno|rush|lerna|vercel|app|project)\.jsonc?$""",
    re.VERBOSE,
)


def is_configuration(path: str) -> bool:
    """Whether a file tells some tool how to build, test or deploy, whether or not we know the tool."""
    format_ = format_of(path)
    if format_ in (SHELL, BY_FIRST_LINE):
        return True
    is_lock = format_ in LOCKS or path.endswith(".lock")
    is_code = format_ in (JAVASCRIPT, PROSE) or (format_ is PYTHON and not path.endswith(_TASK_RUNNERS))
    return not (is_lock or is_code) and bool(_CONFIGURATION.search(path.lower()))


@lru_cache(maxsize=2**16)  # each survey of a project asks about every file
def format_of(path: str) -> Format | None:
    """By a POSIX path from the project's root."""
    path = path.lower()
    name = path.rpartition("/")[2]
    suffix = name.rpartition(".")[2] if "." in name else ""
    for pattern, found in _BY_PATH:
        if pattern.search(path):
            return found
    by_place = BY_FIRST_LINE if not suffix and re.search(r"(^|/)(bin|scripts?|\.husky)/", path) else None
    return _BY_NAME.get(name) or _BY_SUFFIX.get(suffix) or by_place


def format_in(text: str) -> Format:
    """For text whose name says nothing, such as standard input."""
    return next((found for pattern, found in _BY_CONTENT.items() if re.search(pattern, text, re.MULTILINE)), PROSE)
