"""EndNote's XML, as an export and as it stands in a document's fields."""

from collections.abc import Iterator

from verify_refs.core.kind import Found
from verify_refs.core.project import Project
from verify_refs.documents import Source
from verify_refs.papers.claim import Genre, PaperClaim
from verify_refs.papers.extract.entries import Entry, listed
from verify_refs.papers.extract.formats.xml_tree import Element, located, text_of
from verify_refs.papers.names import people

# By a word of the type's name. The first that fits decides.
_GENRES: dict[Genre, tuple[str, ...]] = {
    "web": ("web", "blog", "newspaper", "magazine", "film", "online multimedia"),
    "article": ("article",),
    "conference": ("conference",),
    "chapter": ("section", "encyclopedia"),
    "book": ("book",),
    "thesis": ("thesis",),
    "report": ("report", "government"),
    "dataset": ("dataset", "database"),
    "standard": ("standard", "patent"),
    "software": ("program",),
    "legal": ("case", "statute", "bill", "legal", "hearing"),
    "personal": ("personal", "interview"),
}


def read(source: Source, project: Project) -> Iterator[Found]:
    for number, (record, location) in enumerate(located(source.document, "record"), 1):
        yield listed(paper_of(record), location, f"[{text_of(record.find('rec-number')) or number}]")


def genre_of(type_name: str) -> Genre:
    return next((genre for genre, words in _GENRES.items() if any(w in type_name.lower() for w in words)), "unknown")


def paper_of(record: Element) -> PaperClaim:
    def text(*paths: str) -> str:
        return next(filter(None, (text_of(record.find(path)) for path in paths)), "")

    genre = genre_of(next((kind.get("name", "") for kind in record.iterfind("ref-type")), ""))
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
