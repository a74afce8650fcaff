"""What the options of JavaScript's installers add to a command."""

import re
from collections.abc import Iterator

from verify_refs.packages.claim import IndexRoute
from verify_refs.packages.extract.items import File, Item
from verify_refs.packages.extract.readers.command_line import Command, Trim
from verify_refs.packages.extract.readers.shell import Word
from verify_refs.packages.npm.registry import NPM, split

_DEPENDENCY_FIELD = re.compile(
    r"""(?:d|devD|peerD|optionalD)ependencies(?:\.|\[["']?)([^=\]"']++)["']?\]?="?([^"]*+)"?"""
)


class NpmCommand(Command):
    variables = "(?i:npm_config_)"
    _sets_fields = False  # of package.json, as `npm pkg set` does

    def read(self, file: File, trim: Trim) -> Iterator[Item]:
        if self._program == "yarn" and not (self._mode or self._arguments):
            self._mode = "options"
        return super().read(file, trim)

    def _named_by_options(self) -> list[Word]:
        return self._values("--package", "-p") if self._mode == "run" else []

    def _take_argument(self, word: Word) -> bool:
        self._sets_fields = self._sets_fields or (word.text == "pkg" and not self._mode)
        return super()._take_argument(word)

    def _spelt_out(self, argument: str) -> str:
        if self._sets_fields:
            field = _DEPENDENCY_FIELD.fullmatch(argument)
            return f"{field[1]}@{field[2]}" if field else ""
        return _initialiser(argument) if self._mode == "create" else argument

    def _route(self, name: str) -> IndexRoute | None:
        urls = self._values(f"--{NPM.scope(name)}:registry") or self._values("--registry")
        return NPM.route([urls[-1].text]) if urls else None


def _initialiser(text: str) -> str:
    """Returns the package behind `npm create TEXT`."""
    name, version = split(text)
    scope, _, rest = name.rpartition("/")
    if name.startswith("@"):
        name = f"{scope}/create-{rest}" if scope else f"{name}/create"
    elif NPM.is_name(name):
        name = f"create-{name}"
    return f"{name}@{version}" if version else name
