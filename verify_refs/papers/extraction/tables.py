"""Markdown tables with a paper in each row, as chatbots and reading lists give them."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from verify_refs.documents import Document
from verify_refs.model import Mention
from verify_refs.papers.cited import CitedPaper, mention_of
from verify_refs.papers.extraction import answers, identifiers, signs
from verify_refs.papers.extraction.markup import without_markup

_TABLE = re.compile(r"(?m)^(?P<head>[ \t]*\|.*)\n[ \t]*\|[ \t:|]*+-[-:| \t]*+(?P<rows>(?:\n[ \t]*\|.*)+)")
_ROW = re.compile(r"\|.*")
_EMPTY = ("", "-", "–", "—", "n/a")


def table_mentions(document: Document, body: str) -> Iterator[Mention[CitedPaper]]:
    for table in _TABLE.finditer(body):
        columns = [answers.field_named(cell) for cell in _cells(table["head"])]
        if "title" not in columns or "authors" not in columns:
            continue
        for row in _ROW.finditer(body, *table.span("rows")):
            cells = [
                (name, without_markup(cell))
                for name, cell in zip(columns, _cells(row[0]), strict=False)
                if name and name != "remark" and cell.lower() not in _EMPTY
            ]
            if paper := _paper(dict(reversed(cells)), " ".join(cell for _, cell in cells)):
                mention = mention_of(paper, paper.string or "", document.locate(*row.span()))
                yield replace(mention, tentative=True)


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", row.strip().strip("|"))]


def _paper(fields: dict[str, str], whole: str) -> CitedPaper | None:
    """Changelogs and lists of proposals have titles and authors too, but no venue, identifier or bare year."""
    title = identifiers.URL.sub("", fields.get("title", "")).strip()
    is_dated = signs.YEAR.search(whole) and (
        "venue" in fields or "et al" in whole or fields.get("date", "").isdecimal()
    )
    if not title or not (is_dated or signs.IDENTIFIER.search(whole)):
        return None
    described = answers.of_fields(title, fields, whole)
    string = ". ".join(filter(None, [fields.get("authors"), title, fields.get("venue"), fields.get("date")]))
    return described.paper(" ".join(string.split()))
