"""`go get`, `go install` and `go run`, which name packages and not modules."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.extract import formats
from verify_refs.packages.extract.items import File, Item, Occurrence
from verify_refs.packages.extract.placeholders import is_placeholder
from verify_refs.packages.extract.readers.command_line import Command, Trim
from verify_refs.packages.extract.readers.shell import Word
from verify_refs.packages.extract.surroundings import OWN
from verify_refs.packages.extract.survey import survey
from verify_refs.packages.extract.survey.declared import declared_in
from verify_refs.packages.golang.directives import prefixes
from verify_refs.packages.golang.index_settings import withheld
from verify_refs.packages.golang.registry import FORGES

_EXAMPLE_HOST = re.compile(r"(?:.*\.)?example(?:\.(?:com|org|net))?")


class GoCommand(Command):
    def read(self, file: File, trim: Trim) -> Iterator[Item]:
        for item in super().read(file, trim):
            if isinstance(item, Occurrence):
                # GOPRIVATE comes before any proxy that the script sets.
                route = withheld(file, item.claim.name)
                claim = replace(item.claim, route=route, program=False, elsewhere=_why_not_fetched(file, item.claim))
                if "/" not in claim.name and formats.format_of(file.path) is formats.PROSE:
                    claim = replace(claim, doubt="it may be a word of the sentence")  # as in "go get node.js"
                yield Occurrence(claim, item.start)

    def _added_by_options(self) -> list[Word]:
        return self._values("--require")

    def _take_option(self, word: Word, pending: Iterator[Word]) -> None:
        """Go's options are words, with one dash or two."""
        super()._take_option(word._replace(text=f"--{word.text.lstrip('-')}"), pending)


def _why_not_fetched(file: File, claim: PackageClaim) -> str:
    declared = survey(file.project, declared_in, "golang")
    for module in prefixes(claim.name):
        if module in declared.own["package"]:
            return OWN
        if module in declared.dependencies:
            return declared.dependencies[module].elsewhere
    site, _, rest = claim.name.partition("/")
    is_an_example = _EXAMPLE_HOST.fullmatch(site) or (site in FORGES and is_placeholder(rest.partition("/")[0]))
    if is_an_example and formats.format_of(file.path) is formats.PROSE:
        return "It is a placeholder for the reader's own name."
    return ""
