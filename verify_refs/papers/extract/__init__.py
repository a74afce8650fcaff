"""Finds the paper references in a file. This module only tells formats apart, so that other files cost nothing."""

import re
from collections.abc import Iterable
from importlib import import_module

from verify_refs.core.kind import Found
from verify_refs.core.project import Project
from verify_refs.documents import PROSE_SUFFIXES, Source

# Each reader is a module with a function `read(source, project)`. Its name is also the role of an included file.
_READERS = {
    "bibtex": "formats.bibtex",
    "csl": "formats.csl",
    "endnote": "formats.endnote",
    "jats": "formats.jats",
    "records": "formats.records",
    "ris": "formats.ris",
    "tables": "formats.tables",
    "bbl": "latex.bbl",
    "latex": "latex.citations",
    "prose": "prose.document",
    "code": "prose.code",
    "json": "prose.in_json",
    "other": "formats.unsupported",
}
_BY_SUFFIX = {
    **dict.fromkeys([".bib", ".bibtex", ".biblatex"], "bibtex"),
    **dict.fromkeys([".ris", ".nbib", ".medline", ".enw", ".ciw"], "ris"),
    **dict.fromkeys([".csv", ".tsv"], "tables"),
    **dict.fromkeys([".tex", ".ltx"], "latex"),
    ".bbl": "bbl",
    ".cff": "records",
}
_CITED_BY_KEY = ("bibtex", "bbl", "csl", "latex")
_DATA_SUFFIXES = {".json", ".csljson", ".xml", ".nxml", ".jats"}
_RECORD_SUFFIXES = {".json", ".yml", ".yaml"}
_CODE_SUFFIXES = {".py": "code", ".ipynb": "json"}
SUFFIXES = PROSE_SUFFIXES | _BY_SUFFIX.keys() | _DATA_SUFFIXES | _RECORD_SUFFIXES | _CODE_SUFFIXES.keys()

_OPENING_BYTES = 20_000
_BY_OPENING = {
    "csl": rb'(?s)\A(?:\s|(?://|```|#)[^\n]*)*+(?:\{\s*"(?:items|references)"\s*:\s*)?'
    rb'\[\s*\{.*?"(?:issued|container-title|family|DOI)"\s*:'
    rb'|\A\s*\{(?=.*"type"\s*:)(?=.*"title"\s*:)(?=.*"issued"\s*:\s*\{\s*"(?:date-parts|raw|literal)")',
    "endnote": rb"(?s)\A\s*<.{0,300}?records>\s*<record>.*?<(?:ref-type|contributors|titles)\b",
    "jats": rb"(?s)\A\s*<(?:[?!].{0,2000}?<)?(?:article|pmc-articleset|book|book-part-wrapper|ref-list|back)[\s>]",
    "other": rb"(?s)\A\s*<.*?\b(?:PubmedArticle|listBibl|modsCollection|b:Sources)[\s>]",
    "ris": rb"(?m)^(?:TY {1,2}- |PMID- |%0 [A-Z]|PT [A-Z]\s+(?:AU|CA|BE|GP|BA) |RT [A-Z].*\n+(?:SR|A1|T1|ID) )",
    "tables": rb'\APT\tAU\t|\A(?:[^\n,]{0,40},){0,9}"?Authors?"?,(?:[^\n,]{0,40},){0,9}"?(?:Year|Source title)"?,',
    "bbl": rb"(?m)\A(?:%.*\n|\s)*+\\(?:begin\{thebibliography\}|bibitem)|^% \$ biblatex bbl format",
    "latex": rb"\A(?:%.*\n|\s)*+\\documentclass\b",
    "bibtex": rb"\A(?:%.*\n|\s)*+@[A-Za-z]+\s*[{(]\s*[^\s,=\"]*\s*[,=]",
}
_TITLE_COLUMN = re.compile(rb"(?i)(?:.{0,3}sep=.\s+)?[^\r\n]*(?:title|\tTI\t)")
_KEY_OF_A_PAPER = re.compile(rb'(?i)\b(title|doi|pmid|journal|venue|author|year)s?"?\s*:')
_SIGNS_OF_IDENTIFIERS = (b"doi:", b"DOI:", b"doi.org/", b"arXiv", b"arxiv", b"PMID")
_SIGNS_OF_A_LIST = (b"eferences", b"ibliograph", b"et al", b". (19", b". (20")
_A_WHOLE_REFERENCE = re.compile(rb"\. \((?:19|20)\d\d\)\. [A-Z]|\. (?:19|20)\d\d;\d+[(:]")
_PLAIN_SUFFIXES = ("", ".txt", ".text")


def extract(source: Source, project: Project) -> Iterable[Found]:
    reader = _reader(source)
    if reader is None:
        return ()
    found: Iterable[Found] = import_module(f"{__name__}.{_READERS[reader]}").read(source, project)
    if reader in _CITED_BY_KEY:
        from verify_refs.papers.intext.keyed import tied

        return tied(found, source, project, is_tex=reader == "latex")
    return found


def _reader(source: Source) -> str | None:
    if source.role:
        return source.role if source.role in _READERS else None
    if source.suffix in _CODE_SUFFIXES:
        signs = _SIGNS_OF_IDENTIFIERS + (_SIGNS_OF_A_LIST if source.suffix == ".ipynb" else ())
        return _CODE_SUFFIXES[source.suffix] if any(sign in source.data for sign in signs) else None
    if _BY_SUFFIX.get(source.suffix) == "tables" and not source.named and not _TITLE_COLUMN.match(_opening(source)):
        return None  # a folder's other data is never decoded
    if source.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[source.suffix]
    if source.is_package_list:
        return None
    if source.suffix in _DATA_SUFFIXES and (reader := _by_opening(source, "csl", "endnote", "jats", "other")):
        return reader
    if source.suffix in _DATA_SUFFIXES | _RECORD_SUFFIXES:
        return _of_data(source) if source.named and source.suffix in _RECORD_SUFFIXES else None
    if source.suffix in _PLAIN_SUFFIXES and (reader := _by_opening(source, *_BY_OPENING)):
        return reader
    is_prose = source.suffix in PROSE_SUFFIXES or not source.suffix or source.format != "text"
    return "prose" if is_prose else None


def _of_data(source: Source) -> str | None:
    """Returns the reader of a JSON or YAML file that holds papers, as records or as strings."""
    keys = {key.lower() for key in _KEY_OF_A_PAPER.findall(_opening(source))}
    if b"title" in keys and (keys & {b"doi", b"pmid", b"journal", b"venue"} or keys >= {b"author", b"year"}):
        return "records"
    if _A_WHOLE_REFERENCE.search(source.data):
        return "json" if source.suffix == ".json" else "prose"
    return None


def _by_opening(source: Source, *readers: str) -> str | None:
    opening = _opening(source)
    return next((reader for reader in readers if re.search(_BY_OPENING[reader], opening)), None)


def _opening(source: Source) -> bytes:
    """Returns the first bytes, in which ASCII signs can be seen even in UTF-16 and after a byte order mark."""
    return source.data[:_OPENING_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").replace(b"\r", b"\n")
