"""Statutes, regulations and court rules: titles, sections, subsections and quotations."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from verify_refs.core.kind import Found, Kind
from verify_refs.core.model import Judgement, Mention, Rule
from verify_refs.legal.reader import BriefReader

if TYPE_CHECKING:
    from verify_refs.core.project import Project
    from verify_refs.documents import Source
    from verify_refs.index import Entry
    from verify_refs.lookup import Health, Lookup


class Statutes(Kind):
    name = "statute"
    option = "statutes"
    never_checked = "whether a provision applies, or read otherwise at the time that matters"
    cited_in = "legal writing"

    def __init__(self, briefs: BriefReader) -> None:
        self._briefs = briefs

    def wants(self, path: PurePath) -> bool:
        return self._briefs.wants(path)

    def extract(self, source: "Source", project: "Project") -> Iterable[Found]:
        brief = self._briefs.read(source)
        if not brief:
            return ()
        from verify_refs.statutes.extract import mentions

        return mentions(brief)

    def check(self, mentions: Sequence[Mention[Any]], lookup: "Lookup") -> Sequence[Judgement]:
        from verify_refs.statutes.plan import check

        return check([mention.claim for mention in mentions], lookup)

    def rules(self) -> Sequence[Rule]:
        from verify_refs.statutes.rules import ALL

        return ALL

    def health(self, lookup: "Lookup") -> "Iterable[Health]":
        from verify_refs.statutes.sources import ecfr, govinfo, uscode

        return [lookup.health(question) for question in (uscode.SECTION, govinfo.LATEST, ecfr.TEXT)]

    def source_titles(self) -> Mapping[str, str]:
        from verify_refs.statutes import tables
        from verify_refs.statutes.sources import ecfr, govinfo, uscode

        titles = {each.id: each.title.removeprefix("The ") for each in (uscode.SERVICE, govinfo.SERVICE, ecfr.SERVICE)}
        return titles | {tables.SOURCE: "Built-in tables of federal law"}

    @staticmethod
    def index_entry(record: bytes) -> "Entry":
        """It is sent to worker processes, where the reader of briefs can't follow."""
        from verify_refs.statutes.sources.offline_index import read_entry

        return read_entry(record)
