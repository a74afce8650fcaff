"""PHP's packages. Each part is imported only when an input needs it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from verify_refs.packages.ecosystem import Ecosystem, Format, Installer, Mode

if TYPE_CHECKING:
    from verify_refs.packages.extract.items import File, Item
    from verify_refs.packages.extract.readers.command_line import Command
    from verify_refs.packages.sources.index_settings import IndexSettings
    from verify_refs.packages.sources.registry import Registry

_VERBS: dict[str, Mode] = dict.fromkeys(["require", "req", "global require", "create-project"], "install")
_VALUED = "--working-dir -d --repository --repository-url --stability -s --prefer-install --ignore-platform-req"


def _manifest(file: File) -> Iterable[Item]:
    from verify_refs.packages.composer.readers import read_manifest

    return read_manifest(file)


def _excerpt(file: File) -> Iterable[Item]:
    from verify_refs.packages.composer.readers import read_excerpt

    return read_excerpt(file)


def _lock(file: File) -> Iterable[Item]:
    from verify_refs.packages.composer.readers import read_lock

    return read_lock(file)


class Php(Ecosystem):
    name = "composer"
    service = "packagist"
    title = "Packagist"
    example = "NAME:VERSION"
    formats = (
        Format(
            _manifest,
            "definition",
            "composer.json",
            read_excerpt=_excerpt,
            excerpt=r'^\{?\s?"require(?:-dev)?": *+\{',
        ),
        Format(_lock, "lock", "composer.lock"),
    )
    installers = {
        "composer": Installer(_VERBS, _VALUED, [*_VERBS]),
    }
    syncing = r"composer(?:\.phar)?(?: -\S++)*+ (?:i|install|u|update|upgrade|req|require)\b"
    root_markers = manifests = ("composer.json",)
    generated = r"vendor/[^/]+/[^/]+/(?:.*/)?composer\.(?:json|lock)$"

    @cached_property
    def registry(self) -> Registry:
        from verify_refs.packages.composer.registry import PACKAGIST

        return PACKAGIST

    @cached_property
    def index_settings(self) -> IndexSettings:
        from verify_refs.packages.composer.index_settings import ComposerIndexSettings

        return ComposerIndexSettings()

    @property
    def command(self) -> type[Command]:
        from verify_refs.packages.composer.commands import ComposerCommand

        return ComposerCommand


ECOSYSTEM = Php()
