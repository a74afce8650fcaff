"""Go's modules. Each part is imported only when an input needs it."""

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

_VERBS: dict[str, Mode] = {"get": "install", "install": "install", "run": "run"}
_VALUED = """
    --C --p --o --asmflags --buildmode --compiler --covermode --coverpkg --exec --gccgoflags --gcflags --installsuffix
    --ldflags --mod --modfile --overlay --pgo --require --pkgdir --tags --toolexec
"""


def _module_file(file: File) -> Iterable[Item]:
    from verify_refs.packages.golang.readers import read

    return read(file)


class Go(Ecosystem):
    name = "golang"
    service = "goproxy"
    title = "Go's proxy"
    osv_word = "Go"
    formats = (
        Format(
            _module_file,
            "definition",
            "go.mod go.work",
            content=r"\A(?:\s*+//.*+)*+\s*+(?:module \S++\s++(?:go \d|require )|require (?:\(\s++)?\S++ v\d)",
        ),
    )
    installers = {"go": Installer({**_VERBS, "mod edit": "options"}, _VALUED, [*_VERBS], is_a_word=True)}
    syncing = r"go (?:get|mod (?:tidy|download|vendor)|work sync)\b"
    root_markers = ("go.mod", "go.work")
    manifests = ("go.mod",)

    @cached_property
    def registry(self) -> Registry:
        from verify_refs.packages.golang.registry import PROXY

        return PROXY

    @cached_property
    def index_settings(self) -> IndexSettings:
        from verify_refs.packages.golang.index_settings import GoIndexSettings

        return GoIndexSettings()

    @property
    def command(self) -> type[Command]:
        from verify_refs.packages.golang.commands import GoCommand

        return GoCommand


ECOSYSTEM = Go()
