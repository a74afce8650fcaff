"""Offline indexes as one more source: how a record is filed, and how it is found again."""

from collections.abc import Callable, Iterator

import msgspec

from verify_refs.index import Entry, Index
from verify_refs.lookup import Answered, Gap, Lookup
from verify_refs.net import Service
from verify_refs.papers.compare import titles
from verify_refs.papers.judge.dossier import Consultation, PaperDossier
from verify_refs.papers.services import CROSSREF, DBLP, OPENALEX, REGISTRIES
from verify_refs.papers.sources.queries import Records, Subject
from verify_refs.papers.work import IDENTIFIERS, Work, first_page

WORKS = msgspec.json.Decoder(Work)
_ENCODER = msgspec.json.Encoder()
_SEARCHED_FOR_A_MISS = (CROSSREF, OPENALEX, DBLP)
_MOST_NAMESAKES = 200
_MOST_AT_A_PLACE = 1000


def entry_of(work: Work) -> Entry:
    keys = []
    for name in IDENTIFIERS:
        if value := getattr(work, name):
            keys.append(f"{name}:{value}")
    for title in (work.title, *work.other_titles):
        if title:
            keys.append(title_key(title))
    if work.volume and work.pages and work.type == "article":
        for year in work.years:
            keys.append(_place_key(year, work.volume, work.pages))
    return Entry("paper", _ENCODER.encode(work), keys, work.title)


def title_key(title: str) -> str:
    return f"title:{titles.key(titles.without_status(title))}"


def consult(lookup: Lookup, dossier: PaperDossier) -> Iterator[Consultation]:
    """What the indexes say, keys before searches. Each look-up is made only when the caller asks for more."""
    paper = dossier.paper
    for name, value in dossier.identifiers.items():
        yield from _get(lookup, name, f"{name}:{value}")
    if paper.title:
        yield from _get(lookup, "title", title_key(paper.title))
    if paper.year and paper.volume and paper.pages:
        yield from _get(lookup, "place", _place_key(paper.year, paper.volume, paper.pages), _MOST_AT_A_PLACE)
    if paper.title:
        yield from _search(lookup, paper.title)
        if (main := titles.main_part(paper.title)) != paper.title:
            yield from _get(lookup, "title", title_key(main))
    if paper.string and (paper.doubtful or not paper.title):
        yield from _search(lookup, paper.string)
    yield from _silences(lookup, dossier)


def notices(lookup: Lookup, dossier: PaperDossier) -> Iterator[Consultation]:
    """Other records of the version that was found, for one may tell of a retraction."""
    if dossier.versions and (doi := dossier.versions[0].work.doi):
        yield from _get(lookup, "doi", f"doi:{doi}")


def _place_key(year: int, volume: str, pages: str) -> str:
    return f"place:{year}:{volume}:{first_page(pages)}"


def _get(lookup: Lookup, subject: Subject, key: str, most: int = _MOST_NAMESAKES) -> Iterator[Consultation]:
    return _records(lookup, subject, lambda index: index.get("paper", key, most))


def _search(lookup: Lookup, text: str) -> Iterator[Consultation]:
    return _records(lookup, "title", lambda index: index.search("paper", text))


def _records(lookup: Lookup, subject: Subject, find: Callable[[Index], list[bytes]]) -> Iterator[Consultation]:
    def read(index: Index) -> Records | None:
        return Records(tuple(map(WORKS.decode, find(index))), complete=False) or None

    return (Consultation(None, subject, "", outcome) for outcome in lookup.ask_indexes(read))


def _silences(lookup: Lookup, dossier: PaperDossier) -> Iterator[Consultation]:
    """Misses in a service's name: an index has a dated miss, or holds that service's whole dump."""
    paper = dossier.paper

    def read(index: Index) -> list[Consultation]:
        def miss(service: Service, subject: Subject, key: str, date: str) -> Consultation:
            return Consultation(service, subject, key, Answered(Records(), date, index.manifest.source))

        misses = []
        for subject, value in dossier.identifiers.items():
            if date := index.missed("paper", f"{subject}:{value}"):
                misses.append(miss(REGISTRIES[subject], subject, value, date))
        if paper.title:
            missed = index.missed("paper", title_key(paper.title))
            is_older_than_dump = paper.year is not None and paper.year < int(index.manifest.date[:4])
            for service in _SEARCHED_FOR_A_MISS:
                if missed or (is_older_than_dump and index.covers("paper", service.id)):
                    misses.append(miss(service, "title", paper.title, missed or index.manifest.date))
        return misses

    for outcome in lookup.ask_indexes(read):
        yield from [Consultation(None, "title", "", outcome)] if isinstance(outcome, Gap) else outcome.value
