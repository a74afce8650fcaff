"""Manuscripts that cite by key, in LaTeX or Pandoc's Markdown, and whose entries may be in other files."""

import os
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from verify_refs.core.kind import Found, Include, Problem
from verify_refs.core.model import Finding, Judgement, Mention, Statement, Verdict
from verify_refs.core.project import Project
from verify_refs.documents import Document, Source, text_if_readable
from verify_refs.documents.formats import MARKDOWN_SUFFIXES
from verify_refs.papers.claim import PaperClaim, mention_of
from verify_refs.papers.extract.latex.project import TexProject, typeset
from verify_refs.papers.extract.latex.to_text import BIBITEM
from verify_refs.papers.extract.rules import UNDEFINED_KEY
from verify_refs.papers.intext import pandoc, tex
from verify_refs.papers.intext.rules import UNCITED
from verify_refs.papers.intext.ties import LEAST_SHARE_CITED, Entry, amended, duplicates
from verify_refs.text.phrases import listed

_OF_AN_R_PACKAGE = "R-"  # knitr writes these entries while the document is built
_TEX_SUFFIXES = (".tex", ".ltx")
_SUGGESTIONS = 100  # past so many undefined keys the bibliography is the wrong one, and comparing them all is slow
_KEY_LIKE = re.compile(r"[^\s,{}\[\]]+")


def undefined(document: Document, cited: Iterable[tuple[str, int]], defined: set[str], form: str) -> Iterator[Entry]:
    """Lists each cited key that is not defined. `form` shows a key as its format cites it."""
    missing = ((key, start) for key, start in cited if key.lower() not in defined)
    for count, (key, start) in enumerate(missing):
        close = get_close_matches(key.lower(), sorted(defined), n=1, cutoff=0.85) if count < _SUGGESTIONS else []
        hint = f"; the nearest is {close[0]}" if close else ""
        finding = UNDEFINED_KEY.finding(f"The bibliography has no entry with the key {key}{hint}.")
        location, decided = document.locate(start, start + len(key)), Judgement(Verdict.NOT_FOUND, (finding,))
        yield mention_of(PaperClaim(), form % key, location, label=key, decided=decided)


def unresolved(cited: Iterable[tuple[str, int]], defined: set[str]) -> Iterator[Problem]:
    """Reports the keys that only a bibliography which is not at hand could define."""
    if keys := list(dict.fromkeys(key for key, _ in cited if key.lower() not in defined)):
        yield Problem(f"It cites {listed(keys, most=3)}, but no bibliography that could be read has such an entry.")


def read_markdown(source: Source, file: Path, project: Project) -> Iterator[Found]:
    """Yields the bibliographies that a Pandoc document names, and the keys that it cites in vain."""
    document = source.document
    named = pandoc.bibliographies(document.text, file, project)
    setting = max(document.text.find("bibliography:"), 0)
    present = list(filter(project.file, named))
    # One of several may be written while the document is built. If none is there, the pipeline says so.
    for path in present or (named if source.named else []):
        if role := {".bib": "bibtex", ".json": "csl"}.get(path.suffix):
            yield Include(Path(os.path.relpath(path, file.parent)), document.locate(setting, setting).line, role)
    defined, is_whole = pandoc.defined_keys(document.text, named, project)
    cited = pandoc.cited_keys(document.text) if named else ()
    if is_whole:
        yield from undefined(document, cited, defined, "@%s")
    elif present or not source.named:
        yield from unresolved((one for one in cited if not one[0].startswith(_OF_AN_R_PACKAGE)), defined)


class _Citers:
    """Which of a project's files cite from each bibliography."""

    def __init__(self, project: Project) -> None:
        self._project = project

    def of(self, bibliography: Path) -> list[Path]:
        manuscripts = self._project.survey(TexProject).manuscripts_with(bibliography)
        in_tex = {file for manuscript in manuscripts for file in manuscript.files if file.suffix in _TEX_SUFFIXES}
        return sorted({*in_tex, *self._in_markdown.get(bibliography, ())} - {bibliography})

    @cached_property
    def _in_markdown(self) -> dict[Path, list[Path]]:
        project = self._project
        citers: dict[Path, list[Path]] = {}
        names = (name for name in project.files if Path(name).suffix.lower() in MARKDOWN_SUFFIXES)
        for file in filter(_may_name_one, filter(None, map(project.file, names))):
            named = pandoc.bibliographies(text_if_readable(file), file, project)
            for bibliography in filter(None, map(project.file, named)):
                citers.setdefault(bibliography, []).append(file)
        return citers


def _may_name_one(markdown: Path) -> bool:
    """Tells whether a file may name a bibliography, without the cost of decoding it."""
    try:
        with markdown.open("rb") as file:
            return markdown.suffix == ".qmd" or b"bibliography:" in file.read(pandoc.LONGEST_FRONT_MATTER)
    except OSError:
        return False


def tied(found: Iterable[Found], source: Source, project: Project, *, is_tex: bool) -> Iterator[Found]:
    """Yields what was found in a file, with the sentences that cite each of its entries."""
    entries: list[Entry] = []
    for each in found:
        if isinstance(each, Mention) and each.label and not (each.decided and each.decided.verdict):
            entries.append(each)
        else:
            yield each
    documents = list(_citing_documents(source, project, is_tex=is_tex)) if entries else []
    statements: dict[str, list[Statement]] = {}
    for document in documents:
        for key, statement in (pandoc if document.format == "markdown" else tex).statements(document):
            statements.setdefault(key.lower(), []).append(statement)
    keys = [(entry.label or "").lower() for entry in entries]
    findings: list[list[Finding]] = [[] for _ in entries]
    # A .bib file is a library, of which only what is cited is printed. A typed list is printed whole.
    uncited = _uncited(keys, documents) if is_tex and entries and BIBITEM.search(source.document.text) else []
    for place in uncited:
        findings[place].append(UNCITED.finding("The text never cites this entry."))
    for place, finding in duplicates((n, entry) for n, entry in enumerate(entries) if keys[n] in statements):
        if not entries[place].decided:  # a repeated key is reported as such
            findings[place].append(finding)
    for entry, key, own in zip(entries, keys, findings, strict=True):
        yield amended(entry, statements.get(key, ()), own)


def _citing_documents(source: Source, project: Project, *, is_tex: bool) -> Iterator[Document]:
    if is_tex:
        yield source.document
    # Who names a bibliography alone hasn't asked for sentences of the files beside it.
    file = source.file and project.file(source.file)
    if file and (is_tex or source.role or not source.named):
        for citer in project.survey(_Citers).of(file):
            shown = os.path.normpath(Path(source.path).parent / os.path.relpath(citer, file.parent))
            yield Document(shown, "text" if citer.suffix in _TEX_SUFFIXES else "markdown", text_if_readable(citer))


def _uncited(keys: list[str], documents: list[Document]) -> list[int]:
    """Returns the entries whose key stands nowhere else. Authors define citing commands of their own."""
    texts = (BIBITEM.sub("", typeset(document.text)).lower() for document in documents)
    written = {word for text in texts for word in _KEY_LIKE.findall(text)}
    uncited = [place for place, key in enumerate(keys) if key not in written]
    return uncited if len(keys) - len(uncited) >= LEAST_SHARE_CITED * len(keys) else []
