"""What Cargo's options add to a command."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from verify_refs.packages.cargo.index_settings import named_route, route_to
from verify_refs.packages.extract.items import File, Item, Occurrence
from verify_refs.packages.extract.readers.command_line import Command, Trim
from verify_refs.packages.extract.readers.shell import Word
from verify_refs.packages.sources.registry import FROM_ELSEWHERE


class CargoCommand(Command):
    _verb = ""

    def read(self, file: File, trim: Trim) -> Iterator[Item]:
        route = None
        if registries := self._values("--registry"):
            route = named_route(file, registries[-1].text)
        elif indexes := self._values("--index"):
            route = route_to(indexes[-1].text)
        elsewhere = FROM_ELSEWHERE if self._values("--git", "--path") else ""
        for item in super().read(file, trim):
            if isinstance(item, Occurrence):
                yield Occurrence(
                    replace(item.claim, route=route, elsewhere=elsewhere, program=self._verb != "add"), item.start
                )

    def _take_argument(self, word: Word) -> bool:
        if word.text.startswith("+"):  # a toolchain
            return True
        self._verb = self._verb or word.text
        return super()._take_argument(word)

    def _spelt_out(self, argument: str) -> str:
        name, _, version = argument.partition("@")
        version = version or next((word.text for word in self._values("--version", "--vers")), "")
        # Only `cargo add` takes a whole version to stand for the later ones too.
        is_exact = self._verb != "add" and re.fullmatch(r"\d+\.\d+\.\d+(?:[-+]\S+)?", version)
        return f"{name}@={version}" if is_exact else f"{name}@{version}"
