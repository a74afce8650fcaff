"""A LaTeX file: the files that it pulls in, the bibliography typed in it, and the keys that it cites in vain."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from verify_refs.core.kind import Found, Include, Problem
from verify_refs.core.model import Judgement, ReasonCode, Verdict
from verify_refs.core.project import Project
from verify_refs.documents import Source
from verify_refs.papers.claim import PaperClaim, mention_of
from verify_refs.papers.extract.latex.bbl import bibitems
from verify_refs.papers.extract.latex.macros import Macros
from verify_refs.papers.extract.latex.project import Manuscript, TexProject, keys_in, pulls, typeset
from verify_refs.papers.extract.prose.inline import inline_mentions
from verify_refs.papers.extract.prose.unread import unread_mentions
from verify_refs.papers.intext.keyed import undefined, unresolved
from verify_refs.papers.intext.tex import cited_keys
from verify_refs.text.spans import blanked

_EMBEDDED_BIB = re.compile(
    r"\\begin\{filecontents\*?\}(?:\[[^\[\]]*\])?\{([^{}]+)\.bib\}(.*?)(?:\\end\{filec|\Z)", re.S
)
# The preamble and the commands for the paper's own identifier, and a typed bibliography, which has its own reader.
_NO_PROSE = re.compile(
    r"(?s)\A.*?\\begin\{document\}|\\(?:\w+DOI|\w+doi|DOI)\{[^{}]*\}|\\bibitem\b.*?(?:\\end\{thebibliography\}|\Z)"
)
_UNKNOWN_KEY = Judgement(
    Verdict.UNCHECKED,
    reason="A macro supplies this key, and no one definition of it was found. Check by hand that its entry exists.",
    reason_code=ReasonCode.BY_HAND,
)


def read(source: Source, project: Project) -> Iterator[Found]:
    document, tex = source.document, typeset(source.document.text)
    typed = list(bibitems(document, tex))
    yield from typed
    embedded = list(_EMBEDDED_BIB.finditer(document.text))
    # A reference or an identifier may be typed into the text or a footnote.
    prose = blanked(tex, [match.span() for match in (*embedded, *_NO_PROSE.finditer(tex))])
    inline = list(inline_mentions(document, prose, []))
    yield from inline
    if not typed:
        yield from unread_mentions(document, prose, inline)
    for bibliography in embedded:
        from verify_refs.papers.extract.formats.bibtex import read_span

        yield from read_span(document, *bibliography.span(2), project)
    file, survey = source.file and project.file(source.file), project.survey(TexProject)
    manuscripts = survey.manuscripts_with(file) if file else []
    macros = survey.macros(manuscripts[0].main) if file else Macros([tex])
    for pull in pulls(tex, macros):
        line = document.locate(pull.start, pull.start).line
        found = survey.resolve(pull, file, manuscripts[0].main) if file else None
        is_needed = pull.is_bibliography or source.named or source.role  # a folder's files are all read anyway
        if pull.is_unknown and is_needed:
            yield Problem(f"A macro supplies the name of the file {pull.name}, so it was not read.", line)
        elif file and found:
            role = {".bib": "bibtex", ".bbl": "bbl"}.get(found.suffix, "latex")
            yield Include(Path(os.path.relpath(found, file.parent)), line, role)
        elif pull.is_bibliography and pull.name.removesuffix(".bib") not in (match[1] for match in embedded):
            yield Include(Path(pull.name.removesuffix(".bib") + ".bib"), line)  # the pipeline says that it is missing
        elif not pull.is_bibliography and (source.named or source.role):  # in a folder, it is yet to be generated
            yield Include(Path(pull.name if Path(pull.name).suffix else f"{pull.name}.tex"), line)
    yield from _keys_in_vain(source, list(cited_keys(tex, macros)), manuscripts, tex)


def _keys_in_vain(
    source: Source, cited: Sequence[tuple[str, int]], manuscripts: Sequence[Manuscript], tex: str
) -> Iterator[Found]:
    document, keys = source.document, [(key, start) for key, start in cited if "\\" not in key]
    for key, start in cited:
        if "\\" in key:
            yield mention_of(PaperClaim(), f"\\cite{{{key}}}", document.locate(start, start + 1), decided=_UNKNOWN_KEY)
    if not all(manuscript.is_whole for manuscript in manuscripts):
        return  # the missing bibliography is reported
    if defined := {key for manuscript in manuscripts for key in manuscript.keys}:
        yield from undefined(document, keys, defined, "\\cite{%s}")
    elif source.named:  # a folder's fragment may be a template or an example
        yield from unresolved(keys, keys_in(tex))
