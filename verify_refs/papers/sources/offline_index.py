"""Offline indexes as one more source: how a record is filed, and how it is found again."""

from collections.abc import Iterator

import msgspec

from verify_refs.index import Entry, Index
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.compare import titles
from verify_refs.papers.judge.dossier import Heard, PaperDossier
from verify_refs.papers.sources.queries import REGISTRIES, Records, Subject
from verify_refs.papers.work import Work, first_page

WORKS = msgspec.json.Decoder(Work)
_ENCODER = msgspec.json.Encoder()
_IDENTIFIERS: tuple[Subject, ...] = ("doi", "arxiv", "pmid", "pmcid")
_SEARCHED_FOR_A_MISS = ("crossref", "openalex", "dblp")
_MOST_NAMESAKES = 200


def entry_of(work: Work) -> Entry:
    keys = [f"{name}:{value}" for name in _IDENTIFIERS if (value := getattr(work, name))]
    keys += [title_key(title) for title in (work.title, *work.other_titles) if title]
    if work.volume and work.pages and work.type == "article":
        keys += [_place_key(year, work.volume, work.pages) for year in work.years]
    return Entry("paper", _ENCODER.encode(work), keys, work.title)


def title_key(title: str) -> str:
    return f"title:{titles.key(titles.without_status(title))}"


def by_key(index: Index, dossier: PaperDossier) -> Iterator[Heard]:
    """The look-ups that need no search. Each is made only when the one before has been heard."""
    paper = dossier.paper
    for name in _IDENTIFIERS:
        if value := dossier.identifiers.get(name):
            yield _heard(index, name, index.get("paper", f"{name}:{value}"))
    if paper.title:
        yield _heard(index, "title", index.get("paper", title_key(paper.title), _MOST_NAMESAKES))
    if paper.year and paper.volume and paper.pages:
        yield _heard(index, "place", index.get("paper", _place_key(paper.year, paper.volume, paper.pages), 1000))


def by_search(index: Index, dossier: PaperDossier) -> Iterator[Heard]:
    paper = dossier.paper
    if paper.title:
        yield _heard(index, "title", index.search("paper", paper.title))
        if (main := titles.main_part(paper.title)) != paper.title:
            yield _heard(index, "title", index.get("paper", title_key(main), _MOST_NAMESAKES))
    if paper.string and (paper.doubtful or not paper.title):
        yield _heard(index, "title", index.search("paper", paper.string))
    yield from _silences(index, dossier)


def notices(index: Index, dossier: PaperDossier) -> Iterator[Heard]:
    """Other records of the version that was found, for one may tell of a retraction."""
    if dossier.versions and (doi := dossier.versions[0].work.doi):
        yield _heard(index, "doi", index.get("paper", f"doi:{doi}"))


def _place_key(year: int, volume: str, pages: str) -> str:
    return f"place:{year}:{volume}:{first_page(pages)}"


def _heard(index: Index, subject: Subject, records: list[bytes]) -> Heard:
    answer = Records(tuple(map(WORKS.decode, records)), complete=False)
    return Heard("index", subject, "", answer, index.manifest.date, index.manifest.source)


def _silences(index: Index, dossier: PaperDossier) -> Iterator[Heard]:
    """Where the index speaks for a service: by a dated miss, or by holding that service's whole dump."""
    name, paper = index.manifest.source, dossier.paper
    for subject in _IDENTIFIERS:
        if (value := dossier.identifiers.get(subject)) and (date := index.missed("paper", f"{subject}:{value}")):
            yield Heard(REGISTRIES[subject], subject, value, Records(), date, name)
    if not paper.title:
        return
    missed = index.missed("paper", title_key(paper.title))
    for source in _SEARCHED_FOR_A_MISS:
        if missed or (index.covers("paper", source) and _is_older(paper, index)):
            yield Heard(source, "title", paper.title, Records(), missed or index.manifest.date, name)


def _is_older(paper: PaperClaim, index: Index) -> bool:
    return paper.year is not None and paper.year < int(index.manifest.date[:4])
