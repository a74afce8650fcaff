"""Pandoc's citations, as in Quarto and R Markdown: [@key], and @key in a sentence."""

import re
from collections.abc import Iterator
from pathlib import Path

from verify_refs.core.model import Statement
from verify_refs.core.project import Project
from verify_refs.documents import Document, text_if_readable
from verify_refs.papers.extract.latex.project import keys_in
from verify_refs.papers.extract.markdown_marks import without_markup
from verify_refs.papers.intext.sentences import Sentences, without_code_or_maths
from verify_refs.text.spans import Span, blanked

LONGEST_FRONT_MATTER = 20_000  # characters, our choice: room for an abstract and a hundred authors
_FRONT_MATTER = re.compile(rf"(?s)\s*---[ \t]*\n.{{0,{LONGEST_FRONT_MATTER}}}?\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_SETTING = re.compile(r"(?m)^[ ]*bibliography:(.*(?:\n[ \t]*- .*)*)")
_NAME = re.compile(r"""["']([^"'\n]+)["']|([^\s,\[\]"'-][^,\[\]\n]*)""")
_PROJECT_SETTINGS = "_quarto.yml"
_ID = re.compile(r"""(?:"id"|\bid)\s*:\s*["']?([^\s"',]+)""")  # of a CSL record, in JSON or YAML
_KEY = re.compile(r"(?<![\w\\/.@])@(?:\{(?P<braced>[^{}\s]{1,200})\}|(?P<key>\w++(?:[:.#$%&+?~/-]\w++)*+))")
_BRACKETS = re.compile(r"\[[^\[\]]{1,2000}\](?![(\[])")
# Cross-references, and identifiers that a filter turns into entries.
_NO_ENTRY = re.compile(
    r"""(?ix)(?:fig|tbl|tab|sec|eq|lst|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg|tip|nte|wrn|imp|cau|apx|supp\w+)[-:]
    | (?:doi|arxiv|pmid|pmcid|pubmed|pmc|isbn|url|wikidata|https?|tag|raw)(?::|$) | 10\.\d{4}""",
)


def bibliographies(markdown: str, file: Path, project: Project) -> list[Path]:
    """Returns the files that a document or its Quarto project names, whether or not they are there."""
    front = _FRONT_MATTER.match(markdown)
    named = _named_in(front[0], file.parent) if front else []
    if file.suffix == ".qmd":
        for settings in filter(None, (project.file(folder / _PROJECT_SETTINGS) for folder in file.parents)):
            return named + _named_in(text_if_readable(settings), settings.parent)
    return named


def _named_in(settings: str, folder: Path) -> list[Path]:
    values = (re.sub(r"\s#.*", "", value) for value in _SETTING.findall(settings))
    return [folder / (quoted or bare).strip() for value in values for quoted, bare in _NAME.findall(value)]


def defined_keys(markdown: str, files: list[Path], project: Project) -> tuple[set[str], bool]:
    """Returns the keys in lower case, and whether they are all: no bibliography is missing or unknown in form."""
    front = _FRONT_MATTER.match(markdown)
    keys = set(_ID.findall(front[0].lower())) if front else set()
    is_whole = True
    for file in map(project.file, files):
        text = text_if_readable(file) if file else ""
        own = keys_in(text) or set(_ID.findall(text.lower()))
        keys |= own
        is_whole &= bool(own)
    return keys, is_whole


def cited_keys(markdown: str) -> Iterator[tuple[str, int]]:
    """Yields each key that is surely meant as a citation, with its offset. A bare @name may be a person's handle."""
    for key, _, is_bracketed in _citations(_prose(markdown)):
        name = key[key.lastgroup or 0]
        if not _NO_ENTRY.match(name) and (is_bracketed or re.search(r"(?:1[6-9]|20)\d\d|[a-z]\d\d[a-z]?$", name)):
            yield name, key.start(key.lastgroup or 0)


def statements(document: Document) -> Iterator[tuple[str, Statement]]:
    prose = _prose(document.text)
    citations = list(_citations(prose))
    sentences = Sentences(document, prose, (span for _, span, _ in citations), without_markup)
    for key, _, _ in citations:
        yield from ((key[key.lastgroup or 0], statement) for statement in sentences.at(*key.span()))


def _prose(markdown: str) -> str:
    front = _FRONT_MATTER.match(markdown)
    return without_code_or_maths(blanked(markdown, [front.span()] if front else []))


def _citations(prose: str) -> Iterator[tuple[re.Match[str], Span, bool]]:
    """Yields each key, the span of its whole citation, and whether that is in brackets."""
    brackets = {
        key.start(): group.span() for group in _BRACKETS.finditer(prose) for key in _KEY.finditer(prose, *group.span())
    }
    for key in _KEY.finditer(prose):
        if not prose.startswith(("](", "]["), key.end()):  # the text of a link
            yield key, brackets.get(key.start(), key.span()), key.start() in brackets
