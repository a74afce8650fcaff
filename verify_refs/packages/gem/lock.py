"""Gemfile.lock."""

import re
from collections.abc import Iterator

from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.extract.items import File, Item, Occurrence
from verify_refs.packages.gem.registry import GEMS
from verify_refs.packages.sources.registry import FROM_ELSEWHERE

_SOURCES = ("GEM", "GIT", "PATH", "PLUGIN SOURCE")
_SPEC = re.compile(r" {4}(\S++) \(([^\s()-]++)(?:-[^\s()]++)?\)")  # a platform may follow the version
_OPTION_OR_NEED = re.compile(r" {2}\w++:.*| {6}\S.*")
_OTHER_SECTION = re.compile("[A-Z ]++")


def read(file: File) -> Iterator[Item]:
    section = ""
    remotes: list[str] = []
    for found in re.finditer(r"(?m)^.*\S", file.text):
        line = found[0]
        if line[0] != " " and _OTHER_SECTION.fullmatch(line):
            section, remotes = line, []
        elif section and section not in _SOURCES and line[0] == " ":
            continue
        elif line.startswith("  remote:"):
            remotes.append(line.partition(":")[2].strip())
        elif section and (spec := _SPEC.fullmatch(line)):
            yield Occurrence(_claim(spec[1], spec[2], section, remotes), found.start() + spec.start(1))
        elif not (line[0] == "#" or (section and _OPTION_OR_NEED.fullmatch(line))):
            raise ValueError(f"line {file.line_at(found.start())} is not as Bundler writes it")


def _claim(name: str, version: str, section: str, remotes: list[str]) -> PackageClaim:
    if section != "GEM" or not remotes:
        return PackageClaim("gem", name, "lock", elsewhere=FROM_ELSEWHERE)
    route = GEMS.route(remotes)
    # The public registry may still have a mirror in the settings.
    return PackageClaim("gem", name, "lock", version, route=route if route.indexes else None)
