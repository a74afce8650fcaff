"""Manifests and installers of ecosystems that have no reader. They are listed, so that no one takes them as checked.

A system's package managers, such as apt, Homebrew and conda, are left out: nearly every repository uses one.
An agent's hook loads this before every command, so it imports nothing of ours.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple


class Unsupported(NamedTuple):
    name: str  # its type in package URLs, where it has one
    title: str
    manifests: str  # whole names and .suffixes, with spaces between
    declares: str  # a pattern that one with any dependency holds
    commands: tuple[str, ...] = ()  # each is followed by a package


_ALL = (
    Unsupported("pub", "Pub", "pubspec.yaml", "dependencies:", ("pub add", "pub global activate")),
    Unsupported("hex", "Hex", "mix.exs rebar.config gleam.toml", r"\{:?\w+, *[\"\[]|\[dependencies",
                ("mix archive.install hex", "mix igniter.install", "Mix.install(", "gleam add")),
    Unsupported("cocoapods", "CocoaPods", "Podfile .podspec", r"\bpod +[\"']|\.dependency\b", ("pod try",)),
    Unsupported("cran", "CRAN", "DESCRIPTION renv.lock", r"(?m)^(?:Imports|Depends|Suggests):|\"Packages\"",
                ("install.packages(", "BiocManager::install(", "renv::install(", "pak::pkg_install(", "pak::pak(")),
    Unsupported("swift", "Swift", "Package.swift Cartfile", r"\.package\(|(?m:^git(?:hub)? )",
                ("swift package add-dependency",)),
    Unsupported("hackage", "Hackage", ".cabal package.yaml", "build-depends|ghc-options",
                ("cabal install", "stack install")),
    Unsupported("cpan", "CPAN", "cpanfile Makefile.PL Build.PL", "requires|PREREQ_PM", ("cpanm", "cpan install")),
    Unsupported("julia", "Julia", "Project.toml", r"\[deps\]", ("Pkg.add(",)),
    Unsupported("luarocks", "LuaRocks", ".rockspec", "dependencies", ("luarocks install",)),
    Unsupported("conan", "Conan", "conanfile.txt conanfile.py", "requires"),
    Unsupported("vcpkg", "vcpkg", "vcpkg.json", "dependencies", ("vcpkg install",)),
    Unsupported("opam", "opam", ".opam", "depends", ("opam install",)),
    Unsupported("clojars", "Clojure", "deps.edn project.clj", ":dep"),
    Unsupported("sbt", "sbt", "build.sbt", "libraryDependencies"),
    Unsupported("ivy", "Ivy", "ivy.xml", "<dependency"),
    Unsupported("nuspec", "a nuspec's", ".nuspec", "<dependency "),
    Unsupported("paket", "Paket", "paket.dependencies", r"(?m)^[ \t]*+nuget ", ("paket add",)),
    Unsupported("elm", "Elm", "elm.json", "dependencies", ("elm install",)),
    Unsupported("nimble", "Nimble", ".nimble", "requires", ("nimble install",)),
    Unsupported("shards", "Crystal", "shard.yml", "dependencies"),
    Unsupported("zig", "Zig", "build.zig.zon", r"\.url\b"),
    Unsupported("psgallery", "PowerShell Gallery", "", "", ("Install-Module", "Install-PSResource")),
)  # fmt: skip
_BY_NAME = {name: each for each in _ALL for name in each.manifests.split()}
_BY_COMMAND = {command: each for each in _ALL for command in each.commands}
KEYWORDS = tuple(command.encode() for command in _BY_COMMAND)
_SET_OFF = r"""(?:^|[`"'$>;&:(-]|\bRUN|\bsudo|\bdart|\bflutter)[ \t]*+\Z"""
_IN_A_CALL = r"""[\s\[{c(]*+["':]([A-Za-z][\w./-]*+)"""
_ON_A_LINE = r"""(?: ++-[\w=-]++)*+ ++["']?([A-Za-z][\w:./@-]*+)"""
SOURCE_SUFFIXES = (".R", ".r", ".jl", ".exs")  # whose programs install packages by a call


def manifest_of(path: str) -> Unsupported | None:
    name = path.rpartition("/")[2]
    return _BY_NAME.get(name) or _BY_NAME.get(name[name.rfind(".") :])


def found_in(path: str, text: str) -> Iterator[tuple[Unsupported, str, int]]:
    """Yields a manifest under its file's name, and each command under its first package, with their offsets."""
    if (ecosystem := manifest_of(path)) and (declared := re.search(ecosystem.declares, text)):
        yield ecosystem, path, declared.start()
    for command, ecosystem in _BY_COMMAND.items():
        is_call = command.endswith("(")
        pattern = re.escape(command) + (_IN_A_CALL if is_call else _ON_A_LINE)
        for found in re.finditer(pattern, text) if command in text else ():
            if is_call or re.search(_SET_OFF, text[max(found.start() - 40, 0) : found.start()], re.MULTILINE):
                yield ecosystem, found[1], found.start(1)
