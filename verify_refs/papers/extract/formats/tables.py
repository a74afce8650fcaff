"""Tables with a paper in each row: a chatbot's, a word processor's, or a database's export as CSV or TSV."""

import csv
import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from verify_refs.core.kind import Found, Problem
from verify_refs.core.model import Mention
from verify_refs.core.project import Project
from verify_refs.documents import Document, Source
from verify_refs.papers.claim import PaperClaim, mention_of
from verify_refs.papers.extract import identifiers, patterns
from verify_refs.papers.extract.entries import listed
from verify_refs.papers.extract.formats import table_columns
from verify_refs.papers.extract.markdown_marks import without_markup
from verify_refs.papers.extract.prose.unread import unread_mention
from verify_refs.papers.extract.strings import chat_formats
from verify_refs.text.normalise import squeeze

_RULED = re.compile(r"(?m)^(?P<head>.*\|.*)\n(?=.*\|)[ \t:|]*+-[-:| \t]*+(?P<rows>(?:\n.*\|.*)+)")
_TABBED = re.compile(r"(?m)^[^\t\n]*\t.*(?:\n{1,2}[^\t\n]*\t.*)+")
_ROW = re.compile(r"(?m)^.*\S")
_HEAD = re.compile(r"(?i)(?:title|doi|\bTI)\b\W{0,3}[,;\t]|[,;\t]\W{0,3}(?:title|doi)\b")
_HIGHEST_HEAD = 10  # lines searched for the headings: our choice
_EMPTY = ("", "-", "–", "—", "n/a")


def read(source: Source, project: Project) -> Iterator[Found]:
    """Reads a file that is one table."""
    document = source.document
    lines = document.text.split("\n")
    # Excel's hint, or an export's title, may stand above the headings.
    head = next((place for place, line in enumerate(lines[:_HIGHEST_HEAD]) if _HEAD.search(line)), 0)
    separator = max(",;\t", key=lines[head].count)
    # Databases that part cells by tabs don't quote them, and a title may open with a quotation mark.
    is_quoted = separator != "\t" or lines[head].startswith('"')
    rows = csv.reader(
        (f"{line}\n" for line in lines[head:]),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=False,
    )
    csv.field_size_limit(max(csv.field_size_limit(), len(document.text)))  # a cell may list a thousand authors
    names = [table_columns.field_of(heading) for heading in next(rows, [])]
    if not table_columns.are_of_papers(names, is_asked_for=source.named):
        if source.named:
            from verify_refs.papers.extract.prose.document import read as read_prose

            yield from read_prose(source, project)
        return
    first = rows.line_num + head
    for cells in rows:
        last = rows.line_num + head
        start = document.line_starts[first]
        location = document.locate(start, document.line_starts[last - 1] + len(lines[last - 1]))
        if last - first > 1 and len(cells) != len(names):
            yield Problem("A quotation mark in this row is never closed, so later rows were not read.", location.line)
        elif any(cell.strip(" `") for cell in cells):  # a chatbot's fence is no row
            found = listed(table_columns.entry_of(names, cells).paper(), location, None)
            may_be_private = not {"venue", "doi", "pmid"}.intersection(names)
            yield unread_mention(found.text, location) if isinstance(found, Mention) and may_be_private else found
        first = last


def table_mentions(document: Document, body: str) -> Iterator[Mention[PaperClaim]]:
    """Reads the tables inside a document."""
    for table in _RULED.finditer(body) if "--" in body or "|-" in body else ():
        yield from _in_rows(document, table["head"], list(_ROW.finditer(body, *table.span("rows"))))
    for table in _TABBED.finditer(body) if "\t" in body else ():
        rows = list(_ROW.finditer(body, *table.span()))
        if head := next((place + 1 for place, row in enumerate(rows) if "title" in _names(row[0])), None):
            yield from _in_rows(document, rows[head - 1][0], rows[head:])


def _names(head: str) -> list[str | None]:
    return [table_columns.field_of(cell) or chat_formats.field_named(cell) for cell in _cells(head)]


def _in_rows(document: Document, head: str, rows: Sequence[re.Match[str]]) -> Iterator[Mention[PaperClaim]]:
    names = _names(head)
    if "title" not in names or not {"authors", "venue", "doi"}.intersection(names):
        return
    for row in rows:
        cells = [
            (name, without_markup(cell))
            for name, cell in zip(names, _cells(row[0]), strict=False)
            if name and name != "remark" and cell.lower() not in _EMPTY
        ]
        whole = " ".join(f"PMID {cell}" if name == "pmid" else cell for name, cell in cells)
        whole = " ".join([whole, *(link.url for link in document.links if row.start() <= link.start < row.end())])
        if paper := _paper(dict(reversed(cells)), whole):
            mention = mention_of(paper, paper.string or "", document.locate(*row.span()))
            yield replace(mention, tentative=True)


def _cells(row: str) -> list[str]:
    cells = row.split("\t") if "\t" in row and "|" not in row else re.split(r"(?<!\\)\|", row.strip().strip("|"))
    return [cell.strip() for cell in cells]


def _paper(fields: dict[str, str], whole: str) -> PaperClaim | None:
    """Reads a row that is a paper.

    Changelogs and lists of proposals have titles and authors too, but no venue, identifier or bare year.
    """
    title = identifiers.URL.sub("", fields.get("title", "")).strip()
    is_dated = patterns.YEAR.search(whole) and (
        "venue" in fields or "et al" in whole or fields.get("date", "").isdecimal()
    )
    if not title or not (is_dated or patterns.IDENTIFIER.search(whole)):
        return None
    described = chat_formats.of_fields(title, fields, whole)
    string = ". ".join(filter(None, [fields.get("authors"), title, fields.get("venue"), fields.get("date")]))
    return described.paper(squeeze(string))
