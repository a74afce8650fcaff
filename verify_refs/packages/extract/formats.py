"""Which reader a file is for, by its name or, failing that, its content."""

import re
from collections.abc import Iterable
from functools import lru_cache

from verify_refs.packages.ecosystem import Format
from verify_refs.packages.ecosystems import ECOSYSTEMS, ecosystem_formats, installer_names
from verify_refs.packages.extract.items import File, Item
from verify_refs.packages.extract.structured import JSON_WITH_A_COMMAND


def _prose(file: File) -> Iterable[Item]:
    from verify_refs.packages.extract.readers import prose

    return prose.read(file)


def _shell(file: File) -> Iterable[Item]:
    from verify_refs.packages.extract.readers import scripts

    return scripts.read_shell(file)


def _yaml(file: File) -> Iterable[Item]:
    from verify_refs.packages.extract.readers import scripts

    return scripts.read_yaml(file)


def _settings(file: File) -> Iterable[Item]:
    from verify_refs.packages.extract.readers import scripts

    return scripts.read_settings(file)


def _by_first_line(file: File) -> Iterable[Item]:
    from verify_refs.packages.extract.readers import scripts

    return scripts.read_by_first_line(file)


_INSTALLERS = [name.encode() for name in installer_names()]
_IMPORTS = {word for each in ecosystem_formats() if each.sort == "code" for word in each.keywords}
_HEADS_A_LIST = (b"ependencies", b"equirements", b"ackages", b"ibraries")  # with or without a capital
_SETTINGS_NAMES = r"mcp|settings|config|devcontainer|opencode|extension|tasks|hooks|plugin|mise|\.claude"
_NOT_DOCKER = "md|rst|py|[jt]sx?|go|rs|rb|ya?ml|json|txt|png|svg|gif"

PROSE = Format(
    _prose,
    names=""".md .markdown .mdx .mdc .qmd .rmd .rst .txt .adoc readme install
        .cursorrules .windsurfrules .clinerules .roorules .rules""",
    content=r"^[ \t]*+```",
    keywords=(*_INSTALLERS, *_IMPORTS, *_HEADS_A_LIST, b"==", b"```", b"~~~"),
)
SHELL = Format(
    _shell,
    names=".sh .bash .zsh .fish .ps1 .bat .cmd .mk .just makefile gnumakefile justfile .justfile procfile earthfile",
    path=rf"(docker|container)file([._-](?![^/]*\b({_NOT_DOCKER})$)[^/]*)?$",
    content=r"^FROM [a-z]\S*+( AS \S++)?$",
    keywords=_INSTALLERS,
)
YAML = Format(
    _yaml, names=".yml .yaml", content=r"^(jobs|steps|repos):$", keywords=[*_INSTALLERS, b"additional_dependencies"]
)
SETTINGS = Format(
    _settings, path=rf"({_SETTINGS_NAMES})[^/]*\.(jsonc?|toml)$", content=JSON_WITH_A_COMMAND, keywords=_INSTALLERS
)
BY_FIRST_LINE = Format(_by_first_line, content=r"\A#!", keywords=(*_INSTALLERS, *_IMPORTS))

_FORMATS = (*ecosystem_formats(), SETTINGS, BY_FIRST_LINE, SHELL, YAML, PROSE)
_BY_NAME = {name: each for each in _FORMATS for name in each.names.split()}
_BY_PATH = [
    *((re.compile(ecosystem.generated), None) for ecosystem in ECOSYSTEMS.values() if ecosystem.generated),
    *((re.compile(each.path), each) for each in _FORMATS if each.path),
]
# How a text starts says most. After that a fence shows a document, whatever the document quotes.
_BY_CONTENT = sorted(
    (each for each in _FORMATS if each.content),
    key=lambda each: (not each.content.startswith(r"\A"), each is not PROSE),
)
_CONFIGURATION = re.compile(
    r"""\.(?:toml|ini|cfg|conf|ya?ml|bazel|bzl|star|groovy|gradle|kts|tf|tfvars|hcl|nix|env|properties|xml|cmake|bicep
           |nomad|spec|def|service|j2|jinja2?|tm?pl|template|dist|example|sample|json5|in)$
      | (?:^|/)(?:\.[\w.-]*rc\b[^/]*|\.env[^/]*|[a-z]+file(?:[._-][^/]*)?|build|workspace)$
      | (?:^|/)(?:[^/]*(?:config|settings|devcontainer)[^/]*|vercel|app|project)\.jsonc?$"""
    + "".join(f"|{ecosystem.configuration}" for ecosystem in ECOSYSTEMS.values() if ecosystem.configuration),
    re.VERBOSE,
)
_TASK_FILES = tuple(name for ecosystem in ECOSYSTEMS.values() for name in ecosystem.task_files)


def is_configuration(path: str) -> bool:
    """Tells whether a file says how some tool builds, tests or deploys, whether or not we know the tool."""
    format_ = format_of(path)
    if format_ in (SHELL, BY_FIRST_LINE) or path.rpartition("/")[2] in _TASK_FILES:
        return True
    if format_ is PROSE or (format_ and format_.sort in ("lock", "code")) or path.endswith(".lock"):
        return False
    return bool(_CONFIGURATION.search(path.lower()))


@lru_cache(maxsize=2**16)  # each survey of a project asks about every file
def format_of(path: str) -> Format | None:
    """Returns the format of a POSIX path from the project's root."""
    path = path.lower()
    name = path.rpartition("/")[2]
    for pattern, found in _BY_PATH:
        if pattern.search(path):
            return found
    if "." in name:
        return _BY_NAME.get(name) or _BY_NAME.get(name[name.rfind(".") :])
    return _BY_NAME.get(name) or (BY_FIRST_LINE if re.search(r"(^|/)(bin|scripts?|\.husky)/", path) else None)


def format_in(text: str) -> Format:
    """Returns the format of a text whose name says nothing, such as standard input."""
    return next((each for each in _BY_CONTENT if re.search(each.content, text, re.MULTILINE)), PROSE)
