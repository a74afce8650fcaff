"""go.mod and go.work. go.sum is no lock: it keeps versions that nothing uses."""

import posixpath
from collections.abc import Iterator

from verify_refs.core.kind import Problem
from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.extract.items import File, Item, Occurrence, Own, text_of, upwards
from verify_refs.packages.golang.directives import Directive, directives
from verify_refs.packages.sources.registry import FROM_ELSEWHERE

_REPLACED = "A replace directive puts another module, or a folder, in its place."
# A tool is a package of a module that is also required.
_FETCH_NOTHING = ("go", "toolchain", "godebug", "exclude", "retract", "use", "tool", "ignore")
_NEVER_PUBLISHED = "-00010101000000-000000000000"  # ends the version that Go makes up for a module in a folder


def read(file: File) -> Iterator[Item]:
    lines = list(directives(file.text))
    workspace = _workspace(file)
    replaced = {line.words[0]: _target(line) for line in (*lines, *workspace) if _is_replacement(line)}
    # The go.mod of a folder outside the project can't be read, so its module is told by the folder's name.
    outside = {posixpath.basename(line.words[0].rstrip("/")) for line in workspace if _uses_a_parent(line)}
    for line in lines:
        name = line.words[0]
        if line.verb == "module":
            yield Own("golang", name)
        elif line.verb == "require" and len(line.words) == 2:
            yield Occurrence(_required(name, line.words[1], replaced, outside), line.starts[0])
        elif _is_replacement(line):
            yield from _replacement(line)
        elif line.verb not in _FETCH_NOTHING:
            yield Problem("This line is no directive that Go takes, so it was not checked.", file.line_at(line.start))


def _required(name: str, version: str, replaced: dict[str, str], outside: set[str]) -> PackageClaim:
    if name in replaced:
        # A module that is replaced with itself is fetched, but at the replacement's version.
        return PackageClaim("golang", name, "manifest", elsewhere="" if replaced[name] == name else _REPLACED)
    if version.endswith(_NEVER_PUBLISHED) or not outside.isdisjoint(name.split("/")[1:][-2:]):
        return PackageClaim("golang", name, "manifest", elsewhere=FROM_ELSEWHERE)
    return PackageClaim("golang", name, "manifest", version)


def _replacement(line: Directive) -> Iterator[Occurrence]:
    if _target(line) != line.words[0]:
        yield Occurrence(PackageClaim("golang", line.words[0], "manifest", elsewhere=_REPLACED), line.starts[0])
    if line.words[-2] != "=>":  # a folder has no version
        yield Occurrence(PackageClaim("golang", _target(line), "manifest", line.words[-1]), line.starts[-2])


def _is_replacement(line: Directive) -> bool:
    return line.verb == "replace" and "=>" in line.words[1:3] and "=>" in line.words[-3:-1]


def _target(replacement: Directive) -> str:
    return replacement.words[replacement.words.index("=>") + 1]


def _uses_a_parent(line: Directive) -> bool:
    return line.verb == "use" and line.words[0].startswith(("../", "/"))


def _workspace(file: File) -> list[Directive]:
    texts = (text_of(file.project, f"{prefix}go.work") for prefix in upwards(file.folder))
    return list(directives(next(filter(None, texts), "")))
