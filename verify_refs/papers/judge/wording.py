"""Records and sources as people read them."""

from urllib.parse import quote_plus

import msgspec
from msgspec.structs import replace

from verify_refs.core import limits
from verify_refs.core.model import Evidence
from verify_refs.lookup import Answered
from verify_refs.net import Service
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.compare import people, titles, venues
from verify_refs.papers.judge.dossier import PaperDossier
from verify_refs.papers.services import ARXIV, CROSSREF, DATACITE, DBLP, EUROPE_PMC, OPEN_LIBRARY, OPENALEX, REGISTRIES
from verify_refs.papers.sources.queries import Records
from verify_refs.papers.work import IDENTIFIERS, Identifier, Work, doi_link
from verify_refs.text.phrases import listed

_SEARCH_PAGES = {
    CROSSREF: "https://search.crossref.org/search/works?from_ui=yes&q=",
    OPENALEX: "https://openalex.org/works?search=",
    DATACITE: "https://commons.datacite.org/?query=",
    ARXIV: "https://arxiv.org/search/?searchtype=title&query=",
    DBLP: "https://dblp.org/search?q=",
    EUROPE_PMC: "https://europepmc.org/search?query=",
    OPEN_LIBRARY: "https://openlibrary.org/search?q=",
}
_IDENTIFIER_PAGES = {
    "arxiv": "https://arxiv.org/abs/",
    "pmid": "https://pubmed.ncbi.nlm.nih.gov/",
    "pmcid": "https://pmc.ncbi.nlm.nih.gov/articles/",
}
_AUTHORS_KEPT = 20
NAMES_SHOWN = 30
NAMES_IN_A_SENTENCE = 3


def authors_of(work: Work, most: int = NAMES_IN_A_SENTENCE) -> str:
    return listed([*map(people.display, work.authors), *work.groups] or ["unnamed authors"], most=most)


def described(work: Work) -> str:
    names = [people.surname(name) for name in work.authors[:3]] or work.groups[:1]
    byline = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
    place = ", ".join([*map(venues.short_name, work.venues[:1]), *map(str, work.years[:1])])
    title = f"“{titles.without_status(work.title)}”" if work.title else "an untitled record"
    return " ".join(filter(None, [title, byline and f"by {byline}", place and f"({place})"]))


def record_evidence(dossier: PaperDossier, work: Work) -> Evidence:
    """A long list of authors is cut only where the cited ones agree with what is left, as `fix` reads this record."""
    shown = work
    if len(work.authors) > _AUTHORS_KEPT:
        cut = replace(work, authors=work.authors[:_AUTHORS_KEPT])
        agreement = people.compare(dossier.paper, work)
        if not agreement.faults and people.compare(dossier.paper, cut) == agreement:
            shown = cut
    record = msgspec.to_builtins(replace(shown, abstract=""))
    return Evidence(work.source, described(work), work.link, record, dossier.checked_at[work])


def identifier_evidence(name: Identifier, value: str, denial: Answered[Records]) -> Evidence:
    page = doi_link(value) if name == "doi" else _IDENTIFIER_PAGES[name] + value
    return _miss(REGISTRIES[name], IDENTIFIERS[name], page, denial)


def search_evidence(dossier: PaperDossier) -> dict[Service, Evidence]:
    """The services that answered without the work."""
    query = quote_plus(_sought(dossier.paper))
    return {
        service: _miss(service, "work", page + query, answers[-1])
        for service, page in _SEARCH_PAGES.items()
        if (answers := dossier.answered("title", service))
    }


def _miss(service: Service, sought: str, page: str, answer: Answered[Records]) -> Evidence:
    by_index = f", according to the index “{answer.offline_index}”" if answer.offline_index else ""
    return Evidence(service.id, f"No such {sought}{by_index}", page, checked_at=answer.checked_at)


def search_url(paper: PaperClaim) -> str | None:
    if paper.title or paper.string:
        is_book = paper.genre == "book"
        page = "https://search.worldcat.org/search?q=" if is_book else "https://scholar.google.com/scholar?q="
        return page + quote_plus(_sought(paper))
    return doi_link(paper.doi) if paper.doi else None


def _sought(paper: PaperClaim) -> str:
    best_first = (paper.string, paper.title) if paper.doubtful else (paper.title, paper.string)
    return next(filter(None, best_first), "")[: limits.FIELD_CHARACTERS]
