"""Finds the paper references in a file."""

import re
from collections.abc import Iterable

from verify_refs.documents import PROSE_SUFFIXES, Source
from verify_refs.kind import Found
from verify_refs.project import Project

SUFFIXES = PROSE_SUFFIXES | {".bib"}


def extract(source: Source, project: Project) -> Iterable[Found]:
    if source.suffix == ".bib" or (source.suffix in ("", ".txt") and re.search(rb"(?m)^@\w+\{", source.data)):
        from verify_refs.papers.extraction import bibtex

        return bibtex.read(source, project)
    return ()
