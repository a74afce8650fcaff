"""What the columns of a database's export mean: Scopus, Web of Science, PubMed, Zotero, IEEE Xplore and the like."""

import re
from collections.abc import Sequence

from verify_refs.papers.extract import genres
from verify_refs.papers.extract.entries import Entry
from verify_refs.papers.names import Authors, people, printed_list

# The names of two letters are Web of Science's.
_HEADINGS = {
    "title": "(?:article |document |item |paper |primary )?title|ti",
    "authors": r"authors?(?: names| s)?|creators?|au",
    "venue": "(?:source|publication|journal)(?: title| name)?|journal book|venue|conference|booktitle|so",
    "date": "(?:publication |published |pub ?)?year|(?:publication )?date|py",
    "volume": "volume|vol|vl",
    "issue": "issue|is",
    "pages": "pages|pagination|page start|(?:start|first) ?page|bp",
    "last_page": "page end|(?:end|last) ?page|ep",
    "doi": "(?:item )?doi|di",
    "pmid": "pmid|pubmed id|pm",
    "url": "url|link",
    "language": "language(?: of original document)?|la",
    "type": "(?:document|item|content|reference) type|type|dt",
}
_HEADING = re.compile("|".join(f"(?P<{name}>{words})" for name, words in _HEADINGS.items()))


def field_of(heading: str) -> str | None:
    match = _HEADING.fullmatch(" ".join(re.findall("[a-z]+", heading[:100].lower())))
    return match.lastgroup if match else None


def are_of_papers(names: Sequence[str | None], *, is_asked_for: bool) -> bool:
    """Tells whether the columns describe papers.

    A folder's table of books or posts has titles, authors and dates too, but no place in a journal.
    """
    has = set(names)
    if is_asked_for:
        return bool(has & {"doi", "pmid"}) or ("title" in has and bool(has & {"authors", "venue"}))
    return {"title", "authors"} <= has and bool(has & {"doi", "pmid"} or {"venue", "volume"} <= has)


def entry_of(names: Sequence[str | None], cells: Sequence[str]) -> Entry:
    """Reads a row. Of two columns for one field, the first that is filled counts."""
    filled = [(name, cell.strip()) for name, cell in zip(names, cells, strict=False) if name and cell.strip()]
    fields = dict.fromkeys(_HEADINGS, "") | dict(reversed(filled))
    for name in ("volume", "issue", "pages", "last_page"):
        fields[name] = fields[name].removesuffix(".0")  # as pandas writes a column of numbers with gaps
    return Entry(
        genre=genres.of_type_name(fields["type"], has_venue=bool(fields["venue"])),
        title=fields["title"],
        authors=_authors(fields["authors"]),
        date=fields["date"],
        venue=fields["venue"],
        volume=fields["volume"],
        issue=fields["issue"],
        pages=f"{fields['pages']}-{fields['last_page']}",
        doi=fields["doi"],
        pmid=fields["pmid"],
        url=fields["url"],
        language=fields["language"],
    )


def _authors(cell: str) -> Authors:
    if cell.startswith("["):  # such as "[No author name available]"
        return (), False
    return people(cell.split(";")) if ";" in cell else printed_list(cell)
