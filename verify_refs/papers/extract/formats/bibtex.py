"""BibTeX and BibLaTeX files."""

import logging
import re
from collections.abc import Iterator, Mapping

from bibtexparser import model
from bibtexparser.entrypoint import parse_string
from msgspec import Struct

from verify_refs.core import limits
from verify_refs.core.kind import Found, Problem
from verify_refs.core.model import Judgement
from verify_refs.core.project import Project
from verify_refs.documents import Document, Source, text_if_readable
from verify_refs.papers.claim import mention_of
from verify_refs.papers.extract.entries import described
from verify_refs.papers.extract.formats.bibtex_fields import paper_of
from verify_refs.papers.extract.rules import DUPLICATE_KEY
from verify_refs.text.spans import blank

# A broken entry is reported as a Problem, so the library need not print it too.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

_COMMENT_LINES = re.compile(r"(?m)(?:^[ \t]*%.*\n?)+")
_TRAILING_COMMENT = re.compile(r"(?m)(?<=[}\"\d],)[ \t]*%(?:[^{}\n]|\{[^{}\n]*\})*+$")
_ENTRY_START = re.compile(r"@[ \t]*(\w+)\s*[{(]\s*([^\s,={}]*)")
_LOST_ENTRY = re.compile(r"(?im)(?:^|,)[ \t]*(?:title|author)[ \t]*=[ \t]*[{\"]")
_VALUE_MARK = re.compile(r'\\.|[{}"#]')
_NO_WORKS = ("xdata", "set", "ieeetranbstctl", "control")


class _Block(Struct):
    start: int
    end: int
    type: str
    key: str
    fields: dict[str, str]


class _Macros(dict[str, str]):
    """The file's own @strings. Others are sought in the project's other files, as BibTeX reads them all together."""

    def __init__(self, project: Project | None) -> None:
        self.project = project

    def __missing__(self, name: str) -> str:
        return self.project.survey(_project_macros).get(name, "") if self.project else ""


class _BrokenValueError(ValueError):
    pass


def read(source: Source, project: Project) -> Iterator[Found]:
    return read_span(source.document, 0, len(source.document.text), project)


def read_span(document: Document, start: int, end: int, project: Project) -> Iterator[Found]:
    """Returns the entries in a part of a document, such as a fenced block."""
    blocks: list[_Block] = []
    for block in _blocks(document, start, end, _Macros(project)):
        if isinstance(block, Problem):
            yield block
        else:
            blocks.append(block)
    by_key = {block.key.lower(): block for block in reversed(blocks)}
    for block in blocks:
        if block.type in _NO_WORKS:
            continue
        paper = paper_of(block.type, _inherited(block, by_key))
        location, first = document.locate(block.start, block.end), by_key[block.key.lower()]
        decided = None
        if first is not block and block.key:
            line = document.locate(first.start, first.end).line
            message = f"The key {block.key} is already used by the entry on line {line}."
            decided = Judgement(None, (DUPLICATE_KEY.finding(message),))
        yield mention_of(paper, described(paper) or block.key, location, label=block.key or None, decided=decided)


def _blocks(document: Document, start: int, end: int, macros: _Macros) -> Iterator[_Block | Problem]:
    text = _without_comments(document.text[start:end])
    place = 0
    for parsed in parse_string(text, parse_stack=[]).blocks:
        raw = parsed.raw or ""
        place = max(text.find(raw, place), place)
        span, place = (start + place, start + place + len(raw)), place + len(raw)
        # A repeated key or field still leaves an entry to check.
        block = parsed
        while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
            block = block.ignore_error_block
        try:
            if isinstance(block, model.String):
                macros[block.key.lower()] = _expanded(block.value, macros)
            elif isinstance(block, model.Entry):
                yield _Block(*span, block.entry_type.lower(), block.key, _fields(block, macros))
            elif isinstance(block, model.ParsingFailedBlock):
                raise _BrokenValueError("a brace, quote, comma or equals sign is missing or out of place")
            elif isinstance(block, model.ImplicitComment) and (lost := _LOST_ENTRY.search(raw)):
                line = document.locate(span[0] + lost.start(), span[1]).line
                yield Problem("These fields belong to no entry: an @ is missing, or a brace closes too early.", line)
        except _BrokenValueError as error:
            opening = _ENTRY_START.match(raw)
            if not opening or opening[1].lower() not in ("comment", "preamble"):
                name = f"The entry {opening[2][:80]}" if opening and opening[2] else "An entry"
                yield Problem(f"{name} can't be read: {error}.", document.locate(*span).line)


def _without_comments(text: str) -> str:
    """Blanks the comments. Biber and most editors take % for a comment, also inside an entry."""

    def hidden(comment: re.Match[str]) -> str:
        # A wrapped value may have a line that starts with % and closes its brace.
        is_comment = comment[0].count("{") >= comment[0].count("}") or "@" in comment[0]
        return blank(comment[0]) if is_comment else comment[0]

    return _TRAILING_COMMENT.sub(hidden, _COMMENT_LINES.sub(hidden, text)) if "%" in text else text


def _fields(entry: model.Entry, macros: _Macros) -> dict[str, str]:
    # Of a repeated field BibTeX keeps the first. Months are macros that no file defines, and nothing here needs them.
    fields = {field.key.lower(): field.value for field in reversed(entry.fields)}
    return {name: _expanded(value, macros) for name, value in fields.items() if name not in ("month", "abstract")}


def _expanded(value: str, macros: _Macros) -> str:
    """Returns a value without its delimiters, with its macros replaced and its # parts joined."""
    if value[:1] == "{" and value[-1] == "}" and value.count("{") == 1:
        return value[1:-1]
    parts = []
    for part in _parts(value):
        if part[:1] in ("{", '"'):
            parts.append(part[1:-1])
        else:
            parts.append(part if not part[:1].isalpha() or " " in part else macros[part.lower()])
    if sum(map(len, parts)) > limits.MEGABYTE:
        raise _BrokenValueError("a value is longer than a million characters")
    return "".join(parts)


def _parts(value: str) -> Iterator[str]:
    depth, quoted, start, closed = 0, False, 0, len(value)
    for mark in _VALUE_MARK.finditer(value):
        outside = not depth and not quoted
        if outside and "=" in value[min(closed, mark.start()) : mark.start()]:
            raise _BrokenValueError("a comma is missing between two fields")
        if mark[0] == "#" and outside:
            yield value[start : mark.start()].strip()
            start = mark.end()
        depth += (mark[0] == "{") - (mark[0] == "}")
        quoted ^= mark[0] == '"' and not depth
        closed = mark.end()
    if "=" in value[closed:] or (value[:1].isalnum() and "=" in value and "#" not in value):
        raise _BrokenValueError("a comma is missing between two fields")
    yield value[start:].strip()


def _inherited(block: _Block, by_key: Mapping[str, _Block]) -> dict[str, str]:
    """Adds the fields that `crossref` and `xdata` bring. A parent's title is the child's book, and its DOI its own."""
    fields = block.fields
    for key in f"{fields.get('crossref', '')},{fields.get('xdata', '')}".lower().split(","):
        if key and (parent := by_key.get(key.strip())):
            shared = {name: value for name, value in parent.fields.items() if name not in ("title", "doi", "url")}
            container = "journal" if block.type == "article" else "booktitle"
            fields = {container: parent.fields.get("title", "")} | shared | fields
    return fields


def _project_macros(project: Project) -> dict[str, str]:
    macros = _Macros(None)
    for name in project.files:
        if not name.lower().endswith(".bib") or not (file := project.file(name)):
            continue
        if "@string" in (text := text_if_readable(file)).lower():
            list(_blocks(Document(name, "text", text), 0, len(text), macros))
    return macros
