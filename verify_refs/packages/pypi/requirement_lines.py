"""pip's syntax for requirements and options, wherever it stands."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.extract.items import File, Item, Occurrence, Own
from verify_refs.packages.pypi.registry import PYPI
from verify_refs.packages.sources.registry import FROM_ELSEWHERE

Line = tuple[str, int]  # a logical line, and its offset
_PHYSICAL = re.compile(r"[^\n]*+\n?")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_OPTION = re.compile(r"""(--[\w-]+|-[a-zA-Z])[\s=]*+["']?((?:(?!--)[^\s"']++)?)""")
_LOCATION = re.compile(r"^[.~/\\$%{]|^[\w+.-]++(:\S|[/\\])|\$\{|^[^\s;]*\.(whl|zip|tar\.\w+|tgz)\b")
_EGG = re.compile(r"[#&]egg=([A-Za-z][\w.]*+(?:-[A-Za-z][\w.]*+)*+)")
_NEXT_OPTION = re.compile(r"\s--[a-z]")
_VARIABLE = re.compile(r"[${%]")
_INCLUDES = ("-r", "-c", "--requirement", "--constraint")
_EDITABLE = re.compile(r"^(?:-e|--editable)[\s=]*+")
_EDITABLE_NAME = re.compile(r"^-e ++(?=[\w.,\[\]-]++ ++@)")  # PDM's form; any other word after -e is a folder
_LAST_PART = re.compile(r"/([A-Za-z]\w*+(?:-[A-Za-z]\w*+)*+)(?:\.git\b|@(?![^/]*\.[a-z])|-\d[^/]*+$|\[|/?$)")
MALFORMED_LINE = "This is not a requirement that pip would accept."


def read_list(file: File, lines: Iterable[Line], route: IndexRoute | None = None) -> Iterator[Item]:
    """Requirements inside another tool's file, which may hold that tool's variables and so is read leniently."""
    lines = list(lines)
    route = route_of(lines) or route
    for text, start in lines:
        if target := included(text):
            yield from file.include(re.sub(r"^(\{\w+(:\w+)?\}|file:)/?", "", target), start)
        elif claim := requirement(text):
            yield Occurrence(replace(claim, route=route), start)
        else:
            yield from module_at(text)


def is_malformed(text: str) -> bool:
    return not (_OPTION.match(text) or _LOCATION.search(text) or requirement(text))


def module_at(text: str) -> Iterator[Own]:
    """Yields what a repository, folder or wheel that is installed with no name given is likely to be imported as."""
    location = _EDITABLE.sub("", text)[:1000]
    if _LOCATION.search(location) and (name := _LAST_PART.search(location)):
        yield Own("pypi", name[1], "module")


def looks_like_requirements(text: str) -> bool:
    """Tells whether a text is a list of requirements. Bare words may be anything, so one must have a version."""
    pinned = False
    for line, _ in logical_lines(text):
        claim = requirement(line)
        if not claim and is_malformed(line):
            return False
        pinned = pinned or bool(claim and re.match(r"[<>=~!]=\d", claim.constraint))
    return pinned


def logical_lines(text: str) -> Iterator[Line]:
    parts: list[str] = []
    start = 0
    for match in _PHYSICAL.finditer(text):
        line = (_COMMENT.sub("", match[0]) if "#" in match[0] else match[0]).strip()
        if not parts:
            start = match.end() - len(match[0].lstrip())
        parts.append(line.removesuffix("\\"))
        if not line.endswith("\\"):
            if whole := " ".join(parts).strip():
                yield whole, start
            parts = []


@lru_cache(maxsize=2**14)  # a file is read for the survey, and again for itself
def requirement(text: str) -> PackageClaim | None:
    if egg := _EGG.search(text):
        return PackageClaim("pypi", egg[1], "manifest", elsewhere=FROM_ELSEWHERE)
    claim = PYPI.parse(_NEXT_OPTION.split(_EDITABLE_NAME.sub("", text), maxsplit=1)[0], "manifest")
    return replace(claim, constraint="") if claim and _VARIABLE.search(claim.constraint) else claim


def included(text: str) -> str | None:
    option = _OPTION.match(text)
    return text[option.start(2) :].strip("\"'") if option and option[1] in _INCLUDES else None


def route_of(lines: Iterable[Line]) -> IndexRoute | None:
    return route_for(option for text, _ in lines if text.startswith("-") for option in _OPTION.findall(text))


def route_for(options: Iterable[tuple[str, str]]) -> IndexRoute | None:
    """Returns what pip's and uv's options say about indexes; None if nothing."""
    given: dict[str, list[str]] = {}
    for option, value in options:
        given.setdefault(option, []).append(value)

    def values(*names: str) -> list[str]:
        return [value for name in names for value in given.get(name, ())]

    if values("--no-index"):
        return IndexRoute(default="never", opaque=True)
    main, first = values("-i", "--index-url", "--default-index"), values("--index")
    extra = [*values("--extra-index-url"), *(re.sub(r"^[\w.-]+=", "", index) for index in first)]
    links = [link for link in values("-f", "--find-links") if link]
    extra += (link for link in links if link.startswith("http"))  # pip weighs a page of links like one more index
    if not (main or extra or links):
        return None
    return replace(PYPI.route(main, extra, "after" if first else "also"), opaque=not all(map(PYPI.is_publisher, links)))
