"""Records and sources as people read them."""

from collections.abc import Iterable, Sequence
from urllib.parse import quote_plus

import msgspec
from msgspec.structs import replace

from verify_refs.core import limits
from verify_refs.core.model import Evidence
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.compare import people, titles, venues
from verify_refs.papers.judge.dossier import Heard, PaperDossier
from verify_refs.papers.sources.queries import Records
from verify_refs.papers.work import Work, doi_link

SOURCES = {
    "crossref": "Crossref",
    "openalex": "OpenAlex",
    "datacite": "DataCite",
    "doi": "doi.org",
    "arxiv": "arXiv",
    "dblp": "dblp",
    "pubmed": "PubMed",
    "europepmc": "Europe PMC",
    "openlibrary": "Open Library",
}
IDENTIFIERS = {"doi": "DOI", "arxiv": "arXiv identifier", "pmid": "PMID", "pmcid": "PMCID"}
_SEARCH_PAGES = {
    "crossref": "https://search.crossref.org/search/works?from_ui=yes&q=",
    "openalex": "https://openalex.org/works?search=",
    "datacite": "https://commons.datacite.org/?query=",
    "arxiv": "https://arxiv.org/search/?searchtype=title&query=",
    "dblp": "https://dblp.org/search?q=",
    "europepmc": "https://europepmc.org/search?query=",
    "openlibrary": "https://openlibrary.org/search?q=",
}
_IDENTIFIER_PAGES = {
    "arxiv": "https://arxiv.org/abs/",
    "pmid": "https://pubmed.ncbi.nlm.nih.gov/",
    "pmcid": "https://pmc.ncbi.nlm.nih.gov/articles/",
}
AUTHORS_KEPT = 20
NAMES_SHOWN = 30


def listed(items: Sequence[str], most: int = 3) -> str:
    *rest, last = items if len(items) <= most + 1 else [*items[:most], f"{len(items) - most} others"]
    return f"{', '.join(rest)} and {last}" if rest else last


def authors_of(work: Work, most: int = 3) -> str:
    return listed([*map(people.display, work.authors), *work.groups] or ["unnamed authors"], most)


def described(work: Work) -> str:
    names = [people.surname(name) for name in work.authors[:3]] or work.groups[:1]
    byline = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
    place = ", ".join([*map(venues.short_name, work.venues[:1]), *map(str, work.years[:1])])
    title = f"“{titles.without_status(work.title)}”" if work.title else "an untitled record"
    return " ".join(filter(None, [title, byline and f"by {byline}", place and f"({place})"]))


def record_evidence(dossier: PaperDossier, work: Work, *, all_authors: bool = False) -> Evidence:
    is_cut = len(work.authors) > AUTHORS_KEPT and not all_authors
    record = msgspec.to_builtins(replace(work, authors=work.authors[:AUTHORS_KEPT]) if is_cut else work)
    return Evidence(work.source, described(work), work.link, record, dossier.origins[work].checked_at)


def identifier_evidence(heard: Heard) -> Evidence:
    page = doi_link(heard.key) if heard.subject == "doi" else _IDENTIFIER_PAGES[heard.subject] + heard.key
    return Evidence(
        heard.source, f"No such {IDENTIFIERS[heard.subject]}{_by(heard)}", page, checked_at=heard.checked_at
    )


def search_evidence(dossier: PaperDossier) -> Iterable[Evidence]:
    """The sources that answered without the work."""
    answered = {one.source: one for one in dossier.heard if one.subject == "title" and isinstance(one.outcome, Records)}
    query = quote_plus(_sought(dossier.paper))
    return [
        Evidence(source, f"No such work{_by(heard)}", page + query, checked_at=heard.checked_at)
        for source, page in _SEARCH_PAGES.items()
        if (heard := answered.get(source))
    ]


def search_url(paper: PaperClaim) -> str | None:
    if paper.title or paper.string:
        is_book = paper.genre == "book"
        page = "https://search.worldcat.org/search?q=" if is_book else "https://scholar.google.com/scholar?q="
        return page + quote_plus(_sought(paper))
    return doi_link(paper.doi) if paper.doi else None


def _sought(paper: PaperClaim) -> str:
    return ((paper.string if paper.doubtful else paper.title) or paper.title or paper.string or "")[
        : limits.FIELD_CHARACTERS
    ]


def _by(heard: Heard) -> str:
    return f", according to the index “{heard.index}”" if heard.index else ""
