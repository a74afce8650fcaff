"""Ruby's gems. Each part is imported only when an input needs it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from verify_refs.packages.ecosystem import Ecosystem, Format, Installer

if TYPE_CHECKING:
    from verify_refs.packages.extract.items import File, Item
    from verify_refs.packages.extract.readers.command_line import Command
    from verify_refs.packages.sources.index_settings import IndexSettings
    from verify_refs.packages.sources.registry import Registry

_GEM = """
    -v --version -s --source -i --install-dir -n --bindir --platform -P --trust-policy -g --file --without -p
    --http-proxy --build-root --config-file -B --bulk-threshold -C
"""
_BUNDLE = "-v --version -s --source -g --group -r --require -p --path --git --github --branch --ref --glob --gemfile"


def _ruby(file: File) -> Iterable[Item]:
    if not any(word in file.text for word in ("gem", "Gem", "dependency", "plugin")):  # a document's other Ruby code
        return ()
    from verify_refs.packages.gem.gemfile import read

    return read(file)


def _lock(file: File) -> Iterable[Item]:
    from verify_refs.packages.gem.lock import read

    return read(file)


class Ruby(Ecosystem):
    name = "gem"
    service = "rubygems"
    title = "RubyGems"
    formats = (
        Format(_lock, "lock", "gems.locked", path=r"gemfile[^/]*\.lock$", content=r"\A(?:GEM|GIT|PATH)\n *+remote:"),
        Format(
            _ruby,
            "definition",
            "gemfile .gemfile gems.rb gem.deps.rb appraisals .gemspec",
            path=r"gemfile[._-](?:[\w-]*\d[\d.]*x?|local|next|dev|ci|test|common|shared)$",
            content=r"""\A(?:\s*+#.*+)*+\s*+(?:(?:source|gem) ["'][\w:/.-]++["']|Gem::Specification\.new)""",
            languages="ruby|rb|gemfile",
            role="gemfile",
        ),
    )
    installers = {
        "gem": Installer({"install": "install", "i": "install", "exec": "run"}, _GEM, ["install"], is_a_word=True),
        "bundle": Installer({"add": "install"}, _BUNDLE, ["add"], is_a_word=True),
    }
    syncing = r"bundler?(?: (?:install|update|add|lock)\b| -|$)"
    root_markers = manifests = ("Gemfile", "gems.rb")

    @cached_property
    def registry(self) -> Registry:
        from verify_refs.packages.gem.registry import GEMS

        return GEMS

    @cached_property
    def index_settings(self) -> IndexSettings:
        from verify_refs.packages.gem.index_settings import GemIndexSettings

        return GemIndexSettings()

    @property
    def command(self) -> type[Command]:
        from verify_refs.packages.gem.commands import GemCommand

        return GemCommand


ECOSYSTEM = Ruby()
