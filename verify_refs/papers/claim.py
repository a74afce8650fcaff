"""A paper reference as its document gives it: what extraction hands to the judge."""

from typing import Literal

from msgspec import Struct

from verify_refs.core.model import Judgement, Location, Mention
from verify_refs.text.normalise import squeeze, words

Genre = Literal[
    "article",
    "conference",
    "preprint",
    "book",
    "chapter",
    "thesis",
    "report",
    "law-review",
    "dataset",
    "standard",
    "web",
    "software",
    "legal",
    "personal",
    "unknown",
]


class Author(Struct, frozen=True):
    family: str  # with any particle; a group's whole name
    given: str = ""  # names or initials, as written
    is_group: bool = False

    def __str__(self) -> str:
        return f"{self.given} {self.family}".strip()


class PaperClaim(Struct, frozen=True):
    """Every field is plain text, free of TeX and markup."""

    title: str | None = None
    authors: tuple[Author, ...] = ()
    et_al: bool = False  # the list of authors says that it is cut short
    year: int | None = None
    venue: str | None = None
    volume: str | None = None
    issue: str | None = None
    pages: str | None = None
    doi: str | None = None  # bare, in lower case
    arxiv: str | None = None  # with its version, if one is cited
    pmid: str | None = None
    pmcid: str | None = None
    isbn: str | None = None
    url: str | None = None
    genre: Genre = "unknown"
    is_published: bool = False  # going by its entry's type, a link to a host of papers, or "published in"
    language: str | None = None  # only where the entry says so
    # The whole string, on one line, where the fields were parsed from one and so may be wrong.
    string: str | None = None
    uncut: str | None = None  # the string with the writer's remarks, if it had any: for its identity, never to be sent
    doubtful: bool = False  # the parser was unsure of the title or the authors
    doi_doubtful: bool = False  # a line end or a space may have cut the DOI, or it was pieced together across one
    doi_inferred: bool = False  # it was worked out from a publisher's link, and is not itself cited
    # The title, authors and year are words beside an identifier or in its link. They are compared, but never sent.
    from_context: bool = False
    aside: str | None = None  # an entry's link and free fields, which are compared but never sent
    in_prose: bool = False  # it is an identifier alone, among words that were not read as a title or authors
    in_note: bool = False  # it stands in a footnote, whose pages may point inside the work


def mention_of(
    paper: PaperClaim, text: str, location: Location, *, label: str | None = None, decided: Judgement | None = None
) -> Mention[PaperClaim]:
    authors = [str(author) for author in paper.authors]
    cited = {"title": paper.title, "authors": authors, "year": paper.year, "venue": paper.venue}
    cited |= {"doi": paper.doi, "arxiv": paper.arxiv, "pmid": paper.pmid, "isbn": paper.isbn}
    fields = [paper.title, *authors, paper.year, paper.venue, paper.volume, paper.pages]
    described = paper.uncut or paper.string or " ".join(str(field) for field in fields if field)
    identifiers = [None if paper.doi_inferred else paper.doi, paper.arxiv, paper.pmid, paper.pmcid, paper.isbn]
    identity = " ".join([*words(described), *filter(None, identifiers)]) or squeeze(text)
    return Mention("paper", text, location, identity, cited, paper, decided, label)
