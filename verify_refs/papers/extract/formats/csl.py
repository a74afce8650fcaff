"""CSL-JSON, as a file and as Zotero and Mendeley put it in a document."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from verify_refs.core.kind import Found, Problem
from verify_refs.core.project import Project
from verify_refs.documents import Source
from verify_refs.papers.claim import Author, PaperClaim
from verify_refs.papers.extract.entries import Entry, by_name, listed
from verify_refs.papers.names import person

_GENRES = by_name(
    {
        "article": "article-journal journal-article review review-book",
        "conference": "paper-conference proceedings-article",
        "book": "book monograph classic",
        "chapter": "chapter book-chapter entry-encyclopedia entry-dictionary",
        "thesis": "thesis",
        "report": "report pamphlet",
        "preprint": "posted-content",
        "dataset": "dataset map",
        "standard": "standard patent",
        "web": "webpage post post-weblog article-newspaper article-magazine broadcast motion_picture song speech",
        "software": "software",
        "legal": "legal_case legislation bill regulation treaty hearing",
        "personal": "personal_communication interview",
    }
)
_BARE_ITEM = re.compile(r'\s*\{(?!\s*"(?:items|references)"\s*:\s*\[)')  # as doi.org gives one
_BETWEEN_ITEMS = re.compile(r"[\s,]*")


def read(source: Source, project: Project) -> Iterator[Found]:
    """Reads item by item, so that each has its place in the file, and those before a fault are kept."""
    document, decoder = source.document, json.JSONDecoder(strict=False)
    text, number = document.text, 0
    is_bare = _BARE_ITEM.match(text)
    end = opening.end() if not is_bare and (opening := re.search(r"\[(?=\s*\{)", text)) else 0
    closing = "" if is_bare else "]"
    while (gap := _BETWEEN_ITEMS.match(text, end)) and text[(start := gap.end()) : start + 1] != closing:
        number += 1
        try:
            item, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            line = document.locate(start, start).line
            yield Problem(f"Item {number} is not valid JSON, so it and any after it were not read.", line)
            return
        if number == 1 and (is_bare or not source.named) and not _is_item(item):
            return  # a program's data that only shares some names with CSL
        paper = paper_of(item if isinstance(item, dict) else {})
        key = item.get("citation-key") or item.get("id") if isinstance(item, dict) else None
        yield listed(paper, document.locate(start, end), _text(key) or f"[{number}]")


def _is_item(item: object) -> bool:
    return isinstance(item, dict) and "type" in item and isinstance(item.get("title", ""), str)


def paper_of(item: Mapping[str, Any]) -> PaperClaim:
    def text(*names: str) -> str:
        return next(filter(None, (_text(item.get(name)) for name in names)), "")

    genre = _GENRES.get(text("type"), "unknown")
    names = item.get("author") or (item.get("editor") if genre == "book" else None)
    issued = item.get("issued")
    if isinstance(issued, dict):
        issued = issued.get("date-parts") or issued.get("raw") or issued.get("literal")
    return Entry(
        genre=genre,
        title=text("title"),
        authors=(tuple(filter(None, map(_author, names))) if isinstance(names, list) else (), False),
        date=_text(issued),
        venue=text("container-title", "container-title-short", "journalAbbreviation", "event-title", "event"),
        volume=text("volume"),
        issue=text("issue"),
        pages=text("page"),
        doi=text("DOI", "doi"),
        pmid=text("PMID"),
        pmcid=text("PMCID"),
        isbn=text("ISBN"),
        url=text("URL", "url"),
        language=text("language"),
        remarks=" ".join(text(name) for name in ("number", "note", "genre", "publisher")),
    ).paper()


def _author(name: object) -> Author | None:
    if not isinstance(name, dict):
        return person(_text(name)) if _text(name) else None
    parts = (_text(name.get(part)) for part in ("dropping-particle", "non-dropping-particle", "family"))
    family, given = " ".join(filter(None, parts)), _text(name.get("given"))
    if family and given:
        return Author(family, given)
    whole = family or given or _text(name.get("literal") or name.get("name"))
    return person(whole) if whole else None


def _text(value: object) -> str:
    """Returns a value as text. Exporters give a number where a string is due, or wrap it in lists."""
    while isinstance(value, list):
        value = value[0] if value else None
    # JSON can spell half of a surrogate pair, which no report could print.
    return str(value).encode(errors="replace").decode().strip() if isinstance(value, str | int | float) else ""
