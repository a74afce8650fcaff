"""A LaTeX file: the files that it pulls in, the bibliography typed in it, and the keys that it cites in vain."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from verify_refs.core.kind import Found, Include
from verify_refs.core.model import Judgement, Verdict
from verify_refs.core.project import Project
from verify_refs.documents import Document, Source
from verify_refs.papers.claim import PaperClaim, mention_of
from verify_refs.papers.extract.latex.bbl import bibitems
from verify_refs.papers.extract.latex.project import Manuscript, TexProject, pulls, typeset
from verify_refs.papers.extract.prose.unread import unread_mentions
from verify_refs.papers.extract.rules import UNDEFINED_KEY
from verify_refs.text.spans import blanked

_CITE = re.compile(
    r"""\\(?P<command>(?:[Pp]aren|[Tt]ext|[Aa]uto|[Ss]mart|foot|full|footfull|super|no|short|online|new)?[Cc]ite
    (?:s|p|t|al[pt]|author|year(?:par)?|title|num|A|NP?)?)\*?
    (?P<arguments>(?:\s?(?:\[[^\[\]]{0,200}\]|<[^<>]{0,200}>|\([^()]{0,200}\)){0,3}\s?\{[^{}]{0,5000}\}){1,30})""",
    re.VERBOSE,
)
_KEYS = re.compile(r"\[[^\[\]]*\]|\{([^{}]*)\}")
_EMBEDDED_BIB = re.compile(
    r"\\begin\{filecontents\*?\}(?:\[[^\[\]]*\])?\{([^{}]+)\.bib\}(.*?)(?:\\end\{filec|\Z)", re.S
)
_SUGGESTIONS = 100  # past so many undefined keys the bibliography is the wrong one, and comparing them all is slow


def read(source: Source, project: Project) -> Iterator[Found]:
    document, tex = source.document, typeset(source.document.text)
    typed = list(bibitems(document, tex))
    yield from typed
    embedded = list(_EMBEDDED_BIB.finditer(document.text))
    if not typed:  # a reference may be typed into a footnote
        yield from unread_mentions(document, blanked(tex, [bibliography.span() for bibliography in embedded]), [])
    for bibliography in embedded:
        from verify_refs.papers.extract.formats.bibtex import read_span

        yield from read_span(document, *bibliography.span(2), project)
    file, survey = source.file and project.file(source.file), project.survey(TexProject)
    manuscripts = survey.manuscripts_with(file) if file else []
    for pull in pulls(tex):
        line = document.locate(pull.start, pull.start).line
        found = survey.resolve(pull, file, manuscripts[0].main) if file else None
        if file and found:
            role = {".bib": "bibtex", ".bbl": "bbl"}.get(found.suffix, "latex")
            yield Include(Path(os.path.relpath(found, file.parent)), line, role)
        elif pull.is_bibliography and pull.name.removesuffix(".bib") not in (match[1] for match in embedded):
            yield Include(Path(pull.name.removesuffix(".bib") + ".bib"), line)  # the pipeline says that it is missing
        elif not pull.is_bibliography and (source.named or source.role):  # in a folder, it is yet to be generated
            yield Include(Path(pull.name if Path(pull.name).suffix else f"{pull.name}.tex"), line)
    if all(manuscript.is_whole for manuscript in manuscripts):
        yield from _undefined(document, tex, manuscripts)


def _undefined(document: Document, tex: str, manuscripts: list[Manuscript]) -> Iterator[Found]:
    defined = {key for manuscript in manuscripts for key in manuscript.keys}
    if not defined:  # a fragment, whose bibliography is unknown
        return
    missing = ((key, start) for key, start in _cited(tex) if key.lower() not in defined)
    for count, (key, start) in enumerate(missing):
        close = get_close_matches(key.lower(), sorted(defined), n=1, cutoff=0.85) if count < _SUGGESTIONS else []
        hint = f"; the nearest is {close[0]}" if close else ""
        finding = UNDEFINED_KEY.finding(f"The bibliography has no entry with the key {key}{hint}.")
        location, decided = document.locate(start, start + len(key)), Judgement(Verdict.NOT_FOUND, (finding,))
        yield mention_of(PaperClaim(), f"\\cite{{{key}}}", location, label=key, decided=decided)


def _cited(tex: str) -> Iterator[tuple[str, int]]:
    for cite in _CITE.finditer(tex):
        groups = [group for group in _KEYS.finditer(tex, *cite.span("arguments")) if group[1] is not None]
        for group in groups if cite["command"].endswith("cites") else groups[:1]:
            # A macro's parameter is no key, nor is the star of \nocite{*}.
            keys = () if re.search(r"[\\#]", group[1]) else re.finditer(r"[^\s,*][^\s,]*", group[1])
            yield from ((key[0], group.start(1) + key.start()) for key in keys)
