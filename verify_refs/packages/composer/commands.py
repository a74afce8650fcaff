"""The command lines of `composer require` and `composer create-project`."""

import re
from collections.abc import Iterator

from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.composer.registry import PACKAGIST
from verify_refs.packages.extract.items import File, Item, Occurrence
from verify_refs.packages.extract.readers.command_line import Command, Trim
from verify_refs.packages.extract.readers.shell import Word

_CONSTRAINT = re.compile(r"[\^~<>=*@]|v?\d|dev-")
_FLEX_ALIAS = re.compile(r"(?!php\b|ext-|lib-|composer\b|dev-)([a-z][a-z\d-]++)(?::.*)?")
_NO_VENDOR = "It has no vendor, so only an alias of Symfony Flex could give it a package. Check it by hand."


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
        yield from super().read(file, trim)
        if self._mode == "install" and not self._values("--help", "-h"):
            for word in trim(self._arguments):
                if alias := _FLEX_ALIAS.fullmatch(word.text):
                    yield Occurrence(PackageClaim("composer", alias[1], "command", question=_NO_VENDOR), word.start)

    def _take_argument(self, word: Word) -> bool:
        self._creates = self._creates or word.text == "create-project"
        return super()._take_argument(word)

    def _route(self, name: str) -> IndexRoute | None:
        urls = [word.text for word in self._values("--repository", "--repository-url")]
        return PACKAGIST.route(urls) if urls else None
