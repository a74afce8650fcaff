"""Gemfiles and gemspecs. They are programs, so what only a run could tell is listed as unchecked."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from verify_refs.core.kind import Include, Problem
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.extract.items import File, Item, Occurrence, Own
from verify_refs.packages.gem.registry import GEMS
from verify_refs.packages.gem.ruby import Call, Program
from verify_refs.packages.sources.index_settings import UNKNOWN
from verify_refs.packages.sources.registry import FROM_ELSEWHERE, LONGEST_CONSTRAINT

if TYPE_CHECKING:
    from tree_sitter import Node

_OF_A_SPEC = ("add_dependency", "add_runtime_dependency", "add_development_dependency")
_BLOCKS_FROM_ELSEWHERE = ("git", "github", "path")
# Any other option names a place, as `git_source` lets a Gemfile make up its own.
_HARMLESS = ("require", "group", "groups", "platform", "platforms", "install_if", "force_ruby_platform", "source")
_SPEAKS_OF_A_VERSION = re.compile(r"""(?i)ver|requirement|constraint|ENV|\A["']|["'] *+[~<>=\d]""")
_SPEAKS_OF_A_PLACE = re.compile(r"\b(?:git|github|path|source)(?::| *+=>)")
_COMPUTED = IndexRoute(default="never", withheld="Its source is set by code, which is never run. Check it by hand.")


def read(file: File) -> Iterator[Item]:
    program = Program(file.text)
    yield from _own(file, program)
    route = global_route(program)
    for call in program.calls:
        is_a_gem = call.method in ("gem", "plugin") and not call.has_receiver and _is_a_gemfile(file, call)
        if call.arguments and (is_a_gem or call.method in _OF_A_SPEC):
            yield from _dependency(file, program, call, route)
        elif call.method in ("eval_gemfile", "instance_eval", "eval") and not call.has_receiver:
            yield from _included(file, program, call)
    if not program.is_whole:
        yield Problem("It is not valid Ruby, so some of its gems may not have been read.")


def _is_a_gemfile(file: File, call: Call) -> bool:
    """`plugin` is also a word of many libraries, whose documents show it."""
    return call.method == "gem" or "gemfile" in file.path.lower()


def global_route(program: Program) -> IndexRoute | None:
    """Returns the route of the gems that have no source of their own, unless that is just the public registry."""
    calls = (call for call in program.calls if call.method == "source" and not (call.block or call.has_receiver))
    route = GEMS.route(url for call in calls for argument in call.arguments[:1] for url in _urls(program, argument))
    return route if route.indexes else None


def _urls(program: Program, source: Node) -> list[str]:
    """Returns the addresses that a source may have. For `ENV["X"] || "URL"` that is the default."""
    code = " ".join(map(program.source, program.values(source)))
    if re.fullmatch(":(?:rubygems|gemcutter|rubyforge)", code):
        return [GEMS.origin()]
    return re.findall(r"""(?:https?|file)://[^\s"')]++""", re.sub(r"#\{[^{}\n]*+\}", UNKNOWN, code)) or [UNKNOWN]


def _own(file: File, program: Program) -> Iterator[Own]:
    if not file.path.endswith(".gemspec"):
        return
    yield Own("gem", posixpath.basename(file.path).removesuffix(".gemspec"))
    named = [value for left, values in program.assigned.items() if left.endswith(".name") for value in values]
    named += (it for call in program.calls if _opens_a_spec(program, call) for it in call.arguments[:1])
    for value in (value for node in named for value in program.values(node)):
        if name := program.text(value):
            yield Own("gem", name.value)


def _opens_a_spec(program: Program, call: Call) -> bool:
    return call.method == "new" and program.field(call.node, "receiver") == "Gem::Specification"


def _dependency(file: File, program: Program, call: Call, route: IndexRoute | None) -> Iterator[Item]:
    claim = _in_blocks(program, call, PackageClaim("gem", "", "manifest", route=route))
    names = list(program.values(call.arguments[0], call.within))
    if call.arguments[0].type == "splat_argument":  # it holds the versions too
        names = call.arguments[:1]
    versions: list[str] = []
    for value in (value for argument in call.arguments[1:] for value in program.values(argument, call.within)):
        if version := program.text(value):
            versions += filter(None, [version.value.strip()])
        elif call.method not in _OF_A_SPEC:  # a gemspec can't name a source
            claim = _with_option(program, value, claim)
    # A loop over versions tries each in turn, so they needn't hold together.
    is_looped = any(loop.method.startswith("each") for loop in call.within) and len(names) == 1 and len(versions) > 1
    for node in names:
        if spellings := program.spellings(node, call.within):
            constraint = "" if is_looped or claim.elsewhere else ", ".join(versions)
            yield from (Occurrence(replace(claim, name=it.value, constraint=constraint), it.start) for it in spellings)
        elif not claim.elsewhere:
            line = file.line_at(call.node.start_byte)
            yield Problem("A gem's name is made by code, which is never run. Check it by hand.", line)


def _in_blocks(program: Program, call: Call, claim: PackageClaim) -> PackageClaim:
    for outer in call.within:
        if outer.method in _BLOCKS_FROM_ELSEWHERE:
            claim = replace(claim, elsewhere=FROM_ELSEWHERE)
        elif outer.method == "source" and outer.arguments:
            claim = replace(claim, route=GEMS.route(_urls(program, outer.arguments[0])))
    return claim


def _with_option(program: Program, option: Node, claim: PackageClaim) -> PackageClaim:
    """Returns the claim with what an argument that is no plain version says of its source."""
    if not (key := program.text(option.child_by_field_name("key"))):
        if option.end_byte - option.start_byte > LONGEST_CONSTRAINT:
            return replace(claim, route=_COMPUTED)
        code = program.source(option)
        code = " ".join([code, *map(program.source, program.assigned.get(code, ()))])
        is_a_version = _SPEAKS_OF_A_VERSION.search(code) and not _SPEAKS_OF_A_PLACE.search(code)
        return claim if is_a_version or option.type == "nil" else replace(claim, route=_COMPUTED)
    if key.value == "source":
        return replace(claim, route=GEMS.route(_urls(program, option.child_by_field_name("value") or option)))
    return claim if key.value in _HARMLESS else replace(claim, elsewhere=FROM_ELSEWHERE)


def _included(file: File, program: Program, call: Call) -> Iterator[Include]:
    """Yields the files that a call evaluates, if they are there: most often one is each developer's own."""
    code = " ".join(program.source(value) for argument in call.arguments for value in program.values(argument))
    for written in re.findall(r"""["'](?:#\{__dir__\}/)?([\w./-]++)["']""", code):
        path = written.removeprefix("../") if "__FILE__" in code else written
        if file.project.file(posixpath.join(file.folder, path)):
            yield Include(Path(path), file.line_at(call.node.start_byte), "gemfile")
