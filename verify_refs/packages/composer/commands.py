"""The command lines of `composer require` and `composer create-project`."""

import re
from collections.abc import Iterator

from verify_refs.packages.claim import IndexRoute
from verify_refs.packages.composer.registry import PACKAGIST
from verify_refs.packages.extract.items import File, Item
from verify_refs.packages.extract.readers.command_line import Command, Trim
from verify_refs.packages.extract.readers.shell import Word

_CONSTRAINT = re.compile(r"[\^~<>=*@]|v?\d|dev-")


class ComposerCommand(Command):
    never_a_package = ".*-implementation"
    _creates = False

    def read(self, file: File, trim: Trim) -> Iterator[Item]:
        # A constraint may be a word of its own: after its name, or after the folder of a new project.
        words = [*self._arguments[:1], *self._arguments[2:3]] if self._creates else self._arguments
        self._arguments = []
        for word in words:
            is_constraint = _CONSTRAINT.match(word.text) and not PACKAGIST.parse(word.text, "command")
            if is_constraint and self._arguments and PACKAGIST.is_name((name := self._arguments[-1]).text):
                self._arguments[-1] = name._replace(text=f"{name.text}:{word.text}")
            else:
                self._arguments.append(word)
        return super().read(file, trim)

    def _take_argument(self, word: Word) -> bool:
        self._creates = self._creates or word.text == "create-project"
        return super()._take_argument(word)

    def _route(self, name: str) -> IndexRoute | None:
        urls = [word.text for word in self._values("--repository", "--repository-url")]
        return PACKAGIST.route(urls) if urls else None
