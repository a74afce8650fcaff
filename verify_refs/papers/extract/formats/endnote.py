"""EndNote's XML, as an export and as it stands in a document's fields."""

from collections.abc import Iterator
from functools import partial

from verify_refs.core.kind import Found
from verify_refs.core.project import Project
from verify_refs.documents import Source
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.extract import genres
from verify_refs.papers.extract.entries import Entry, listed
from verify_refs.papers.extract.formats.xml_tree import Element, first_text, located, text_of
from verify_refs.papers.names import people


def read(source: Source, project: Project) -> Iterator[Found]:
    for number, (record, location) in enumerate(located(source.document, "record"), 1):
        yield listed(paper_of(record), location, f"[{text_of(record.find('rec-number')) or number}]")


def paper_of(record: Element) -> PaperClaim:
    text = partial(first_text, record)
    genre = genres.of_type_name(next((kind.get("name", "") for kind in record.iterfind("ref-type")), ""))
    is_from_pubmed = any(name in text("remote-database-provider", "remote-database-name") for name in ("NLM", "PubMed"))
    return Entry(
        genre=genre,
        title=text("titles/title"),
        authors=people(map(text_of, record.iterfind("contributors/authors/author"))),
        date=text("dates/year", "dates/pub-dates/date"),
        venue="" if genre == "book" else text("titles/secondary-title", "periodical/full-title"),
        volume=text("volume"),
        issue=text("number", "issue"),
        pages=text("pages"),
        doi=text("electronic-resource-num"),
        pmid=text("accession-num") if is_from_pubmed else "",
        isbn=text("isbn") if genre in ("book", "chapter") else "",
        url=text("urls/related-urls/url", "urls/web-urls/url"),
        language=text("language"),
        remarks=text("publisher"),
    ).paper()
