"""Which source is asked what, and when: the cheapest that can decide comes first."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from verify_refs.lookup import Question
from verify_refs.papers.compare import titles
from verify_refs.papers.compare.titles import TitleMatch
from verify_refs.papers.judge import coverage, details, verdict
from verify_refs.papers.judge.dossier import PaperDossier
from verify_refs.papers.services import ARXIV, CROSSREF, DATACITE, DBLP, EUROPE_PMC, OPENALEX
from verify_refs.papers.sources import arxiv, crossref, datacite, dblp, doi, europepmc, openalex, openlibrary, pubmed
from verify_refs.papers.sources.queries import Records, Subject, indexed_phrase, phrase, searchable
from verify_refs.papers.terms import Terms
from verify_refs.papers.work import Identifier

Keys = Iterable[str | None]
_MOST_VERSIONS = 4
_WORDS_OF_A_LONE_PHRASE = 3  # a judgement; a shorter phrase matches too many titles to be searched for alone


class Step(Struct, frozen=True):
    question: Question[str, Records]
    subject: Subject
    keys: Callable[[PaperDossier], Keys]  # what to ask about a reference, given what is known of it so far
    even_if_settled: bool = False


def _cited(identifier: Identifier) -> Callable[[PaperDossier], Keys]:
    return lambda dossier: [dossier.identifiers.get(identifier)]


def _doi_without_record(dossier: PaperDossier) -> Keys:
    is_held = "doi" in dossier.identifiers and any(one.is_reliable for one in dossier.holders("doi"))
    return [] if is_held else [dossier.paper.doi]


def _datacite_doi(dossier: PaperDossier) -> Keys:
    return [one for one in _doi_without_record(dossier) if one and "," not in one]


def _doi_of_another_agency(dossier: PaperDossier) -> Keys:
    return _doi_without_record(dossier) if dossier.is_registered() else []


def _doi_for_second_opinion(dossier: PaperDossier) -> Keys:
    is_refuted = dossier.is_registered() is False
    return [] if is_refuted or dossier.versions else [dossier.paper.doi]


def _doi_with_other_names(dossier: PaperDossier) -> Keys:
    """The DOI of a work that differs only by a name. OpenAlex may know the author or the journal by the cited one."""
    versions = verdict.closest(dossier)
    return (
        [versions[0].work.doi]
        if versions and any(one.may_be_renamed for one in details.faults(dossier, versions))
        else []
    )


def _dois_found(dossier: PaperDossier) -> Keys:
    """The DOIs that other sources found, since Crossref confirms them and knows of their notices."""
    works = [one.work for one in verdict.closest(dossier)]
    confirmed = {work.doi for work in works if work.source == CROSSREF.id}
    return [work.doi for work in works[:_MOST_VERSIONS] if work.doi not in confirmed]


def _revised_preprints(dossier: PaperDossier) -> Keys:
    return [arxiv.revised(one.work) for one in dossier.matches if one.by_identifier]


def _later_version(dossier: PaperDossier) -> Keys:
    """A version after the newest that arXiv listed. That answer may be a day old, so it refutes nothing."""
    return [dossier.paper.arxiv] if dossier.lacks_cited_version() and dossier.answered("arxiv", ARXIV) else []


def _titles(dossier: PaperDossier) -> list[str]:
    """The cited title, and any that only an unreliable source has given in its place."""
    if not _may_be_searched(dossier) or not (cited := dossier.terms.title):
        return []
    closest = verdict.closest(dossier)
    unconfirmed = [] if any(one.is_reliable for one in closest) else [one.work.title for one in closest[:1]]
    return [cited, *(title for title in unconfirmed if titles.key(title) != titles.key(cited))]


def _may_be_searched(dossier: PaperDossier) -> bool:
    return not coverage.out_of_scope(dossier.paper) and not _is_pinned(dossier)


def _phrases(dossier: PaperDossier, phrase_of: Callable[[str], str] = phrase) -> Keys:
    """The titles as phrases. A short one would crowd a shared list of results, so it goes with a surname."""
    surname = searchable(dossier.terms.first_surname, 60)
    phrases = [text for text in map(phrase_of, _titles(dossier)) if titles.content_words(text)]
    return [text if _is_long(text) else f"{text}|{surname}" for text in phrases if surname or _is_long(text)]


def _is_long(text: str) -> bool:
    return len(titles.content_words(text)) >= _WORDS_OF_A_LONE_PHRASE


def _cited_phrase(dossier: PaperDossier) -> Keys:
    return list(filter(_is_long, map(phrase, _titles(dossier)[:1])))


def _phrase_without_identifier(dossier: PaperDossier) -> Keys:
    return [] if dossier.identifiers else _cited_phrase(dossier)


def _preprint_phrases(dossier: PaperDossier) -> Keys:
    has_record = any(one.is_reliable for one in dossier.versions)
    return [] if has_record or dossier.paper.genre in ("book", "law-review") else _phrases(dossier, indexed_phrase)


def _arxiv_phrases(dossier: PaperDossier) -> Keys:
    """Phrases for a second opinion while OpenAlex is away, since DataCite misses a title for one plural or accent."""
    if coverage.field_index(dossier.paper) is not DATACITE:
        return []
    is_lone_miss = dossier.gap("wording", OPENALEX) and not dossier.versions
    return _phrases(dossier) if is_lone_miss or dossier.gap("title", DATACITE) else []


def _life_science_phrases(dossier: PaperDossier) -> Keys:
    is_elsewhere = coverage.field_index(dossier.paper) in (DBLP, DATACITE) or dossier.paper.genre == "book"
    return [] if is_elsewhere else _phrases(dossier)


def _computing_titles(dossier: PaperDossier) -> Keys:
    paper = dossier.paper
    is_elsewhere = paper.genre in ("book", "law-review") or coverage.field_index(paper) is EUROPE_PMC
    return [] if is_elsewhere else map(dblp.title_start, _titles(dossier))


def _loose_title(dossier: PaperDossier) -> Keys:
    """The key of OpenAlex's costliest search, which is not spent on a book or on a title that has been found."""
    is_found = any(one.title is TitleMatch.SAME for one in dossier.versions)
    if dossier.paper.genre == "book" or (is_found and _cited_phrase(dossier)):
        return []
    surname = "" if dossier.paper.doubtful else dossier.terms.first_surname
    return [openalex.title_query(title, surname) for title in _titles(dossier)[:1]]


def _plain_title(dossier: PaperDossier) -> Keys:
    """The title's plain words, if that search is all that stands between the reference and `not_found`."""
    is_needed = not verdict.closest(dossier) and not coverage.why_by_hand(dossier.paper) and _titles(dossier)
    return [openalex.words_query(dossier.terms.title)] if is_needed and coverage.rests_on_loose_search(dossier) else []


def _preprint_found(dossier: PaperDossier) -> Keys:
    return [one.work.arxiv for one in dossier.versions[:1] if one.work.type == "preprint"]


def _bibliographic(dossier: PaperDossier) -> Keys:
    terms = dossier.terms
    is_described = terms.title or (terms.surnames and dossier.paper.string)
    return [crossref.title_query(terms)] if is_described and _may_be_searched(dossier) else []


def _is_pinned(dossier: PaperDossier) -> bool:
    """Whether the publisher's own record of the cited identifier is at hand, so that no search can add to it."""
    records = (one for one in dossier.versions if one.by_identifier and one.work.source == CROSSREF.id)
    return any(one.work.type != "preprint" and one.title is not TitleMatch.NEAR for one in records)


def _place(query: Callable[[Terms], str]) -> Callable[[PaperDossier], Keys]:
    def keys(dossier: PaperDossier) -> Keys:
        return [query(dossier.terms)] if dossier.terms.journal and not coverage.out_of_scope(dossier.paper) else []

    return keys


def _isbn(dossier: PaperDossier) -> Keys:
    return [dossier.paper.isbn] if dossier.paper.genre in ("book", "unknown") else []


def _book_title(dossier: PaperDossier) -> Keys:
    paper = dossier.paper
    may_be_book = paper.genre in ("book", "report") or (paper.genre == "unknown" and not (paper.pages or paper.volume))
    is_needed = may_be_book and not dossier.versions and _may_be_searched(dossier)
    return [openlibrary.title_query(dossier.terms)] if is_needed else []


_DBLP_TITLES = Step(dblp.BY_TITLE, "title", _computing_titles)
_DATACITE_TITLES = Step(datacite.BY_PHRASE, "title", _preprint_phrases)
_EUROPE_PMC_TITLES = Step(europepmc.BY_PHRASE, "title", _life_science_phrases)

# Stages follow one another. The lanes of a stage run side by side, and the steps of a lane in turn.
STAGES: list[list[list[Step]]] = [
    [
        [
            Step(crossref.BY_DOI, "doi", _cited("doi")),
            Step(datacite.BY_DOI, "doi", _datacite_doi),
            Step(doi.HANDLE, "doi", _doi_without_record),
            Step(doi.RECORD, "doi", _doi_of_another_agency),
        ],
        [Step(datacite.BY_ARXIV, "arxiv", _cited("arxiv"))],
        [Step(arxiv.BY_ID, "arxiv", _cited("arxiv"), even_if_settled=True)],  # only arXiv tells of a withdrawal
        [Step(pubmed.BY_PMID, "pmid", _cited("pmid")), Step(pubmed.BY_PMCID, "pmcid", _cited("pmcid"))],
        [Step(openlibrary.BY_ISBN, "isbn", _isbn)],
        [Step(openalex.BY_PHRASE, "wording", _phrase_without_identifier)],
    ],
    [
        [Step(openalex.BY_DOI, "doi", _doi_for_second_opinion), Step(openalex.BY_PHRASE, "wording", _cited_phrase)],
        [
            Step(arxiv.VERSIONS, "arxiv", _revised_preprints),
            Step(arxiv.BY_VERSION, "version", _later_version, even_if_settled=True),
        ],
        [Step(pubmed.BY_PLACE, "place", _place(pubmed.place_query))],
    ],
    [[_DBLP_TITLES], [_DATACITE_TITLES, Step(arxiv.BY_PHRASE, "title", _arxiv_phrases)], [_EUROPE_PMC_TITLES]],
    [
        [
            Step(crossref.BY_TITLE, "title", _bibliographic),
            Step(crossref.BY_PLACE, "place", _place(crossref.place_query)),
        ],
        [Step(openalex.BY_TITLE, "title", _loose_title)],
        [Step(openlibrary.BY_TITLE, "title", _book_title)],
    ],
    [[Step(openalex.BY_WORDS, "wording", _plain_title)]],
    [
        [Step(crossref.BY_DOI, "doi", _dois_found, even_if_settled=True)],
        [Step(openalex.BY_DOI, "doi", _doi_with_other_names)],
        [Step(arxiv.BY_ID, "arxiv", _preprint_found, even_if_settled=True)],
    ],
    [
        [_DBLP_TITLES],
        [_DATACITE_TITLES],
        [_EUROPE_PMC_TITLES],
    ],  # about the titles that only OpenAlex's loose search has turned up
]
STEPS = [step for stage in STAGES for lane in stage for step in lane]
