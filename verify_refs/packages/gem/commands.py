"""What the options of `gem` and `bundle` add to a command."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from verify_refs.packages.claim import IndexRoute
from verify_refs.packages.extract.items import File, Item, Occurrence
from verify_refs.packages.extract.readers.command_line import Command, Trim
from verify_refs.packages.extract.readers.shell import Word
from verify_refs.packages.gem.registry import GEMS
from verify_refs.packages.sources.registry import FROM_ELSEWHERE, LONGEST_CONSTRAINT


class GemCommand(Command):
    def read(self, file: File, trim: Trim) -> Iterator[Item]:
        places = ("--git", "--github", "--path", "-p") if self._program == "bundle" else ("--local", "-l")
        elsewhere = FROM_ELSEWHERE if self._values(*places) else ""
        for item in super().read(file, trim):
            if isinstance(item, Occurrence):
                yield Occurrence(replace(item.claim, elsewhere=elsewhere), item.start)

    def _take_argument(self, word: Word) -> bool:
        """What follows `--` is for the gem's own build."""
        return not self._values("--") and super()._take_argument(word)

    def _spelt_out(self, argument: str) -> str:
        return f"{argument}:{self._versions}" if self._versions and ":" not in argument else argument

    @cached_property
    def _versions(self) -> str:
        return ", ".join(word.text for word in self._values("--version", "-v"))[: LONGEST_CONSTRAINT + 1]

    def _route(self, name: str) -> IndexRoute | None:
        return self._route_of_all

    @cached_property
    def _route_of_all(self) -> IndexRoute | None:
        sources = [word.text for word in self._values("--source", "-s")]
        return GEMS.route(sources) if sources else None
