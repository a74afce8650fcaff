"""The command lines of `dotnet`, `nuget` and `Install-Package`."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from verify_refs.packages.extract.items import File, Item, Occurrence
from verify_refs.packages.extract.readers.command_line import Command, Trim
from verify_refs.packages.extract.readers.shell import Word
from verify_refs.packages.nuget.index_settings import sources_for
from verify_refs.packages.nuget.registry import GALLERY
from verify_refs.packages.nuget.versions import exactly, stated


class NuGetCommand(Command):
    _adds_reference = False  # only then is a bare version a lower bound

    def read(self, file: File, trim: Trim) -> Iterator[Item]:
        is_foreign = any(word.text.lower() != "nuget" for word in self._values("-providername"))
        if not self._mode or is_foreign or self._values("--help", "-h"):
            return
        for word in trim(self._arguments[:1]):
            claim = GALLERY.parse(word.text, "command")
            if not claim or re.search(r"\.(?:config|nupkg|\w+proj)$", claim.name):
                continue
            options = ["--version", "-version", "-requiredversion", *(["-v"] if self._adds_reference else [])]
            version = stated(claim.constraint or next((each.text for each in self._values(*options)), ""))
            replaced = [each.text for each in self._values("--source", "-s", "-source")]
            added = [each.text for each in self._values("--add-source", "--nuget-source", "-fallbacksource")]
            route = sources_for(file).changed(replaced, added).route(claim.name) if replaced or added else None
            constraint = version if self._adds_reference else exactly(version)
            yield Occurrence(replace(claim, constraint=constraint, route=route), word.start)

    def _take_argument(self, word: Word) -> bool:
        self._adds_reference = self._adds_reference or (not self._mode and word.text == "add")
        return super()._take_argument(word)

    def _take_option(self, word: Word, pending: Iterator[Word]) -> None:
        """An option with one dash is a whole word here."""
        name, value = [*re.split("[=:]", word.text, maxsplit=1), ""][:2]
        is_next = name.lower() in self._valued and not value
        given = next(pending, Word("", 0)) if is_next else Word(value, word.start)
        self._options.setdefault(name.lower(), []).append(given)
