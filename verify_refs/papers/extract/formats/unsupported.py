"""Bibliographies in XML that no reader knows: PubMed's, TEI, MODS and Word's own."""

from collections.abc import Iterator

from verify_refs.core.kind import Found, Problem
from verify_refs.core.project import Project
from verify_refs.documents import Source


def read(source: Source, project: Project) -> Iterator[Found]:
    yield Problem("It is a bibliography in a format that is not read. Export it as RIS, BibTeX or CSL-JSON.")
