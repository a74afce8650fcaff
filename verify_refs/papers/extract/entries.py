"""The last step of every format that has fields: tidy them, and find the identifiers that hide among them."""

import html
import re
from collections.abc import Mapping
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from verify_refs.core.kind import Handoff, Problem
from verify_refs.core.model import Location, Mention
from verify_refs.papers.claim import Genre, PaperClaim, mention_of
from verify_refs.papers.extract import genres, identifiers
from verify_refs.papers.extract.links import with_link_read
from verify_refs.papers.names import Authors, people
from verify_refs.text.normalise import squeeze

_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_TAG = re.compile(r"</?(?:i|b|em|strong|su[bp]|sc|scp|span|inf|italic)(?: [^<>]{0,80})?>", re.IGNORECASE)
_GENRES_OF_PAPERS: tuple[Genre, ...] = ("unknown", "article", "conference")
_IN_A_VENUE: tuple[Genre, ...] = ("article", "conference", "chapter", "preprint")


class Entry(Struct):
    """A reference's fields as plain text, each empty if it is absent."""

    genre: Genre = "unknown"
    title: str = ""
    authors: Authors = ((), False)
    date: str = ""
    venue: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    doi: str = ""
    arxiv: str = ""
    pmid: str = ""
    pmcid: str = ""
    isbn: str = ""
    url: str = ""
    language: str = ""
    remarks: str = ""  # notes and other free fields, which may hold an identifier or say what the work is

    def paper(self) -> PaperClaim:
        elsewhere = f"{self.url} {self.remarks} {self.venue} {self.volume} {self.pages}"
        doi = identifiers.doi_in(self.doi.replace(" ", "")) or identifiers.doi_in(elsewhere)
        arxiv = identifiers.arxiv_in(f"arXiv:{self.arxiv} {elsewhere} {self.doi}")
        url = identifiers.url_in(elsewhere)
        paper = PaperClaim(
            title=_text(self.title),
            authors=self.authors[0],
            et_al=self.authors[1],
            year=year_in(self.date),
            venue=_text(self.venue),
            volume=_text(self.volume),
            issue=_text(self.issue),
            pages=page_range(self.pages),
            doi=doi,
            arxiv=arxiv,
            pmid=identifiers.pmid_in(f"PMID:{self.pmid} {elsewhere}"),
            pmcid=identifiers.pmcid_in(f"{self.pmcid} {elsewhere}"),
            isbn=identifiers.isbn_in(f"ISBN {self.isbn} {self.remarks}"),
            url=url,
            genre=self._genre(doi, arxiv, url),
            is_published=self.genre in ("book", "thesis") or (self.genre in _IN_A_VENUE and bool(self.venue)),
            language=_text(self.language),
            aside=squeeze(f"{self.doi and 'doi:'}{self.doi.replace(' ', '')} {self.url} {self.remarks}") or None,
        )
        is_private = genres.is_private(paper, ". ".join(filter(None, [paper.title, self.venue, self.remarks])))
        return replace(paper, genre="personal") if is_private else with_link_read(paper)

    def _genre(self, doi: str | None, arxiv: str | None, url: str | None) -> Genre:
        """Decides what sort of work it is.

        People file preprints, blog posts and standards as articles, and anything at all as miscellaneous.
        """
        if self.genre not in _GENRES_OF_PAPERS:
            return "preprint" if arxiv and self.genre in ("web", "report") else self.genre
        by_venue = genres.of_venue(self.venue)
        if by_venue in ("preprint", "law-review"):
            return by_venue
        if self.genre != "unknown" and self.venue:
            beside_papers = None if self.pages or by_venue else genres.outside_journals(self.venue)
            return beside_papers or ("web" if identifiers.URL.match(self.venue) else self.genre)
        if arxiv and not by_venue:
            return "preprint"
        described = genres.outside_journals(f"{self.venue} {self.remarks} {url or ''}") or genres.of_venue(self.remarks)
        return described or by_venue or ("web" if url and not doi and self.genre == "unknown" else self.genre)


def year_in(date: str) -> int | None:
    return int(match[0]) if (match := _YEAR.search(date)) else None


def page_range(pages: str) -> str | None:
    return re.sub(r" ?[-‐‑–—−]+ ?", "-", squeeze(pages)).strip("-") or None


def described(paper: PaperClaim) -> str:
    """Returns an entry on one line, for the report."""
    names = ", ".join(author.family for author in paper.authors[:3])
    if names and (paper.et_al or len(paper.authors) > 3):
        names += " et al."
    head = f"{names} ({paper.year})".strip() if paper.year else names
    identifier = f"doi:{paper.doi}" if paper.doi else f"arXiv:{paper.arxiv}" if paper.arxiv else None
    repeated = paper.arxiv and not paper.doi and paper.arxiv in (paper.venue or "")
    parts = [head, paper.title, paper.venue, None if repeated else identifier or (not paper.venue and paper.url)]
    return " ".join(part if part.endswith((".", "?", "!")) else f"{part}." for part in parts if part).removesuffix(".")


def listed(paper: PaperClaim, location: Location, label: str | None) -> Mention[PaperClaim] | Problem:
    """Returns the mention of an entry that has fields."""
    if text := paper.string or described(paper):
        return mention_of(paper, text, location, label=label)
    return Problem(f"The entry {label or 'here'} has no title, author or identifier.", location.line)


def by_name(names: Mapping[Genre, str]) -> dict[str, Genre]:
    """Turns each genre's list of a format's type names inside out."""
    return {name: genre for genre, spaced in names.items() for name in spaced.split()}


def adopted(handoff: Handoff) -> Mention[PaperClaim]:
    """Takes over a reference that another kind found.

    Its fields were parsed from running text, which it keeps as its string.
    """
    fields = handoff.fields
    authors, et_al = people(fields.get("authors") or ())
    paper = PaperClaim(
        title=fields.get("title") or None,
        authors=authors,
        et_al=et_al,
        year=year_in(str(fields.get("year"))),
        venue=fields.get("venue") or None,
        volume=_text(str(fields.get("volume") or "")),
        pages=page_range(str(fields.get("pages") or "")),
        genre=fields["genre"] if fields.get("genre") in get_args(Genre) else "law-review",
        is_published=bool(fields.get("volume") and fields.get("pages")),
        string=squeeze(handoff.text),
    )
    return mention_of(paper, handoff.text, handoff.location)


def _text(field: str) -> str | None:
    return squeeze(_TAG.sub("", html.unescape(field) if ";" in field else field)) or None
