"""Specifiers that a project binds to something other than npm: an import map, or JSR."""

import re
from collections.abc import Iterator
from functools import lru_cache

from verify_refs.core.project import Project
from verify_refs.packages.extract.items import File, text_of

_SCOPED = r"@[\w-]++/[\w.-]++"
_FROM_JSR = re.compile(rf"\bjsr:({_SCOPED})|\b(?:jsr|deno) (?:add|install|i)((?: ++(?:-[\w-]++|{_SCOPED}\S*+))++)")
_MAP = re.compile(r"""["']?\bimports["']?\s*+:\s*+\{([^{}]*+)\}""")
_MAP_KEY = re.compile(r"""["']([@\w][^"'\s]*+)["']\s*+:""")
_PIN = re.compile(r"""(?m)^pin(?:_all_from .*under:)? ++["']([^"']++)""")  # Rails' import map
_OWN_NAME = re.compile(rf'"name"\s*+:\s*+"({_SCOPED})"')
_DENO = re.compile(r"(?:^|/)(?:deno|jsr)\.jsonc?$")
_MAY_BIND = re.compile(
    r"(?i)(?:import[_.-]?map[^/]*|\.(?:html?|erb|ejs|njk|hbs|twig|liquid|cshtml)|(?:^|/)readme\.md)$"
)


def is_bound(specifier: str, file: File) -> bool:
    """Tells whether an import map or JSR supplies a specifier, or something that it lies below."""
    parts = specifier.split("/")
    heads = {"/".join(parts[: length + 1]) for length in range(len(parts))}
    return bool(heads & _bound_in(file.text) or heads & file.project.survey(_bound_by_the_project))


@lru_cache(maxsize=1)
def _bound_in(text: str) -> set[str]:
    """Returns the JavaScript specifiers that a text maps to an address or takes from JSR."""
    return {name.rstrip("/") for name in _bound(text)}


def _bound(text: str) -> Iterator[str]:
    if "jsr" in text or "deno " in text:
        for named, arguments in _FROM_JSR.findall(text):
            yield from re.findall(_SCOPED, named or arguments)
    if "imports" in text:
        yield from (key for entries in _MAP.findall(text) for key in _MAP_KEY.findall(entries))


def _bound_by_the_project(project: Project) -> set[str]:
    names: set[str] = set()
    for path in project.files:
        if _DENO.search(path):
            text = text_of(project, path)
            names |= _bound_in(text).union(_OWN_NAME.findall(text))
        elif _MAY_BIND.search(path):
            text = text_of(project, path)
            names |= _bound_in(text).union(_PIN.findall(text))
    return names
