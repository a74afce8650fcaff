"""Packages as a kind of reference."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from verify_refs.core.kind import Found, Kind, Spelling
from verify_refs.core.model import Judgement, Mention, Reference, Rule
from verify_refs.core.project import Project
from verify_refs.packages.ecosystems import ECOSYSTEMS

if TYPE_CHECKING:
    from verify_refs.documents import Source
    from verify_refs.index import Dump, Entry
    from verify_refs.lookup import Health, Lookup


class Packages(Kind):
    name = "package"
    option = "packages"
    never_checked = "whether a package that isn't known malware is safe to install"
    omissions = ("Not checked for malware",)
    cited_in = "code"

    def wants(self, path: PurePath) -> bool:
        from verify_refs.packages.extract.formats import format_of, is_configuration
        from verify_refs.packages.extract.unsupported import SOURCE_SUFFIXES, manifest_of

        name = path.as_posix()
        return bool(format_of(name) or is_configuration(name) or manifest_of(name) or name.endswith(SOURCE_SUFFIXES))

    def extract(self, source: "Source", project: Project) -> Iterable[Found]:
        from verify_refs.packages.extract.mentions import extract

        return extract(source, project)

    def check(self, mentions: Sequence[Mention[Any]], lookup: "Lookup") -> Sequence[Judgement]:
        from verify_refs.packages.plan import check

        return check([mention.claim for mention in mentions], lookup)

    def rules(self) -> Sequence[Rule]:
        from verify_refs.packages.rules import RULES

        return RULES

    def health(self, lookup: "Lookup") -> "Iterable[Health]":
        from verify_refs.packages.malware import osv
        from verify_refs.packages.sources.health import health

        yield from health(lookup)
        if lookup.settings.asks_osv:
            yield lookup.health(osv.REPORTS, advice="Until it answers, no package is checked for known malware.")

    def source_titles(self) -> Mapping[str, str]:
        return {name: ecosystem.title for name, ecosystem in ECOSYSTEMS.items()} | {"osv": "OSV"}

    def prefixes(self) -> Sequence[str]:
        return list(ECOSYSTEMS)

    def root_markers(self) -> Sequence[str]:
        return [name for ecosystem in ECOSYSTEMS.values() for name in ecosystem.root_markers]

    def spelling(self, reference: Reference) -> Spelling:
        ecosystem, name = reference.cited["ecosystem"], reference.cited["name"]
        if ecosystem in ECOSYSTEMS:
            name = ECOSYSTEMS[ecosystem].registry.canonical(name)
        return Spelling("exact", f"{ecosystem}:{name}")

    def dumps(self) -> "Sequence[Dump]":
        from verify_refs.packages.malware.offline_index import DUMP
        from verify_refs.packages.sources.dumps import DUMPS

        return [*DUMPS, DUMP]

    def index_entry(self, record: bytes) -> "Entry":
        from verify_refs.packages.sources.dumps import index_entry

        return index_entry(record)


KIND = Packages()
