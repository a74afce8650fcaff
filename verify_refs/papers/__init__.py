"""Paper references."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from verify_refs.core.kind import Found, Handoff, Key, Kind, Spelling
from verify_refs.core.model import Judgement, Mention, Reference, Rule, Verdict
from verify_refs.core.project import Project
from verify_refs.documents import Source
from verify_refs.lookup import Health, Lookup
from verify_refs.papers import extract
from verify_refs.text.normalise import words

if TYPE_CHECKING:
    from verify_refs.index import Dump, Entry


class Papers(Kind):
    name = "paper"
    option = "papers"
    never_checked = "whether a paper says what it is cited for (only its abstract's subject is compared)"
    cited_in = "reference lists"
    keys = (
        Key(
            "openalex",
            "OpenAlex",
            "OPENALEX_API_KEY",
            "https://openalex.org/settings/api",
            "Allows more searches for papers in a day.",
        ),
    )
    bibliography_suffixes = frozenset({
        ".bib", ".bibtex", ".biblatex", ".bbl", ".ris", ".nbib", ".medline", ".enw", ".ciw", ".csljson", ".nxml",
        ".jats", ".mods", ".rdf",
    })  # fmt: skip

    def wants(self, path: PurePath) -> bool:
        return path.suffix.lower() in extract.SUFFIXES

    def extract(self, source: Source, project: Project) -> Iterable[Found]:
        return extract.extract(source, project)

    def adopt(self, handoff: Handoff) -> Mention[Any] | None:
        from verify_refs.papers.extract.entries import adopted

        return adopted(handoff)

    def check(self, mentions: Sequence[Mention[Any]], lookup: Lookup) -> Sequence[Judgement]:
        from verify_refs.papers.plan import check

        return check(mentions, lookup)

    def rules(self) -> Sequence[Rule]:
        from verify_refs.papers import rules
        from verify_refs.papers.extract import rules as extraction_rules
        from verify_refs.papers.intext import rules as in_text_rules

        return (*rules.RULES, *extraction_rules.RULES, *in_text_rules.RULES)

    def health(self, lookup: Lookup) -> Iterable[Health]:
        from verify_refs.papers.plan import health

        return health(lookup)

    def source_titles(self) -> Mapping[str, str]:
        from verify_refs.papers.services import SERVICES

        return {service.id: service.title for service in SERVICES}

    def spelling(self, reference: Reference) -> Spelling:
        cited = reference.cited
        # A miscited paper's first record may be the other work that its DOI belongs to.
        title = reference.record.get("title") if reference.verdict is Verdict.VERIFIED else None
        title = title or cited["title"] or cited["doi"] or cited["arxiv"] or reference.text
        return Spelling("exact" if reference.is_found else "title", " ".join(words(title)))

    def dumps(self) -> "Sequence[Dump]":
        from verify_refs.papers.dumps import DUMPS

        return DUMPS

    def index_entry(self, record: bytes) -> "Entry":
        from verify_refs.papers.dumps import index_entry

        return index_entry(record)


KIND = Papers()
