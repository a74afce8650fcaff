"""JavaScript's packages, from npm or any registry with its protocol."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from verify_refs.packages.ecosystem import Ecosystem
from verify_refs.packages.npm.formats import FORMATS
from verify_refs.packages.npm.installers import INSTALLERS

if TYPE_CHECKING:
    from verify_refs.packages.claim import PackageClaim
    from verify_refs.packages.extract.items import File, Occurrence
    from verify_refs.packages.extract.readers.command_line import Command
    from verify_refs.packages.extract.surroundings import Surroundings
    from verify_refs.packages.sources.index_settings import IndexSettings
    from verify_refs.packages.sources.registry import Registry


class JavaScript(Ecosystem):
    name = "npm"
    title = "npm"
    example = "NAME@RANGE"
    formats = FORMATS
    installers = INSTALLERS
    wrappers = {
        rf"{tool} (?:install|add)(?=[ \t])": "npm install" for tool in ("expo", "ng", "nx", "ember", "cnpm", "tnpm")
    }
    syncing = r"(?:p?npm|yarn|bun)(?: .*)? (?:i|install|add|update|up|upgrade|dedupe)(?: |$)|yarn(?: -\S++)*+$"
    root_markers = ("package.json", "pnpm-workspace.yaml")
    manifests = ("package.json",)
    configuration = r"npmrc[^/]*$|(?:^|/)(?:package|deno|import[_.-]?map|rush|lerna)\.jsonc?$"
    generated = r"(^|/)\.yarn/|(^|/)\.pnp\.|[.-]min\.(?:[cm]?js|css)$"
    list_keywords = (b"ependencies",)
    address_keywords = (b"npm:", b"unpkg.", b"jsdelivr.", b"//esm.", b"skypack.")
    page_folder = "/package/"
    hook_words = r"node|eslint|prettier|stylelint|commitlint|markdownlint|biome|cspell|jshint|renovate"

    @cached_property
    def registry(self) -> Registry:
        from verify_refs.packages.npm.registry import NPM

        return NPM

    @cached_property
    def index_settings(self) -> IndexSettings:
        from verify_refs.packages.npm.index_settings import NpmIndexSettings

        return NpmIndexSettings()

    @property
    def command(self) -> type[Command]:
        from verify_refs.packages.npm.commands import NpmCommand

        return NpmCommand

    def unread_lists(self, file: File) -> Iterable[Occurrence]:
        from verify_refs.packages.npm.readers.unread import lists

        return lists(file)

    def named_by_address(self, file: File) -> Iterable[Occurrence]:
        from verify_refs.packages.npm.readers import addresses

        return addresses.read(file)

    def resolve_import(self, claim: PackageClaim, around: Surroundings) -> Sequence[PackageClaim]:
        from verify_refs.packages.npm.imports import resolve_import

        return resolve_import(claim, around)

    def provides_program(self, name: str, around: Surroundings) -> bool:
        from verify_refs.packages.npm.programs import provides_program

        return provides_program(name, around)


ECOSYSTEM = JavaScript()
