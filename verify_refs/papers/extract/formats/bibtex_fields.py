"""What the fields of a BibTeX or BibLaTeX entry mean."""

import html
import re
from collections.abc import Iterator, Mapping

from verify_refs.papers.claim import Author, Genre, PaperClaim
from verify_refs.papers.extract.entries import Entry, by_name
from verify_refs.papers.extract.latex.to_text import plain, verbatim
from verify_refs.papers.names import ET_AL, GROUP, Authors, person, printed_list

_TYPES: dict[Genre, str] = {
    "article": "article",
    "conference": "inproceedings conference",
    "book": "book mvbook booklet collection mvcollection proceedings mvproceedings reference periodical",
    "chapter": "inbook incollection bookinbook inreference suppbook",
    "thesis": "phdthesis mastersthesis masterthesis thesis bachelorsthesis",
    "report": "techreport report manual unpublished",
    "preprint": "preprint",
    "dataset": "dataset data",
    "standard": "standard patent",
    "web": "online electronic www webpage website video audio movie",
    "software": "software softwareversion softwaremodule codefragment",
    "legal": "jurisdiction legislation legal",
    "personal": "letter",
}
_GENRES = by_name(_TYPES)
_AND_OR_BRACE = re.compile(r"\\.|[{}]|(?<=\s)and(?=\s)", re.IGNORECASE)
_BRACED_SURNAME = re.compile(r"([^{},]+) \{([^{}\\]+)\}")
_NAME_PART = re.compile(r"(family|given|prefix)\s*=\s*([^,]*)")


def paper_of(entry_type: str, fields: Mapping[str, str]) -> PaperClaim:
    def text(*names: str) -> str:
        return next((plain(fields[name]) for name in names if fields.get(name)), "")

    genre, archive = _GENRES.get(entry_type, "unknown"), text("eprinttype", "archiveprefix").lower()
    eprint = verbatim(fields.get("eprint", ""))
    venues = ("booktitle", "journal") if genre in ("conference", "chapter") else ("journal", "booktitle")
    title, venue = (
        ": ".join(filter(None, [text("title"), text("subtitle")])),
        text(*venues, "journaltitle", "eventtitle"),
    )
    if entry_type == "inbook" and not venue:
        genre = "book"  # BibTeX's own @inbook gives the book's title
    remarks = [text(name) for name in ("howpublished", "note", "type", "publisher", "addendum", "eid", "pubstate")]
    return Entry(
        genre=genre,
        title=title,
        authors=_authors(fields.get("author") or (fields.get("editor", "") if genre == "book" else "")),
        date=text("year", "date"),
        venue=venue,
        volume=text("volume"),
        issue=text("number", "issue"),
        pages=text("pages"),
        doi=verbatim(fields.get("doi", "")),
        arxiv=eprint if archive in ("", "arxiv") and eprint else text("arxiv", "arxivid"),
        pmid=eprint if archive in ("pubmed", "pmid") else text("pmid"),
        pmcid=text("pmcid"),
        isbn=text("isbn"),
        url=verbatim(fields.get("url", "")),
        language=text("langid", "language"),
        remarks=" ".join(filter(None, remarks)),
    ).paper()


def _authors(value: str) -> Authors:
    authors: list[Author] = []
    et_al = False
    for name in _names(html.unescape(value) if ";" in value else value):  # dblp writes d&apos;Amore
        text = plain(name)
        if text.lower() == "others" or ET_AL.search(text):
            et_al = True
            text = ET_AL.sub("", text.removesuffix("others").removesuffix("Others")).strip(" ,")
        if text:
            authors += _people(name, text)
    return tuple(authors), et_al


def _names(value: str) -> Iterator[str]:
    depth = start = 0
    for mark in _AND_OR_BRACE.finditer(value):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if not depth and len(mark[0]) == 3:
            yield value[start : mark.start()].strip()
            start = mark.end()
    yield value[start:].strip()


def _people(name: str, text: str) -> tuple[Author, ...]:
    """Reads one name, or several. A list that is wrongly parted by commas still names real people."""
    if name[0] == "{" and name[-1] == "}" and name.count("{") == 1:
        return (Author(text, is_group=True),)
    if parts := dict(_NAME_PART.findall(text)):
        return (Author(f"{parts.get('prefix', '')} {parts.get('family', '')}".strip(), parts.get("given", "")),)
    if braced := _BRACED_SURNAME.fullmatch(name):
        return (Author(plain(braced[2]), plain(braced[1])),)
    if (text.count(",") > 1 or ";" in text or " & " in text) and not GROUP.search(text):
        return printed_list(text)[0]
    return (person(text),)
