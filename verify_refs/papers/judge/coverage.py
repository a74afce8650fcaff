"""What the sources' silence is worth, for each sort of work."""

import re
from datetime import date

from verify_refs.core.model import ReasonCode
from verify_refs.lookup import Gap
from verify_refs.net import Service
from verify_refs.papers.claim import Genre, PaperClaim
from verify_refs.papers.compare import languages, titles, venues
from verify_refs.papers.judge.dossier import PaperDossier
from verify_refs.papers.services import ARXIV, CROSSREF, DATACITE, DBLP, EUROPE_PMC, OPENALEX
from verify_refs.text.language import is_english

_NOT_PAPERS: dict[Genre, str] = {
    "web": "A web page",
    "software": "Software",
    "standard": "A standard or patent",
    "legal": "A law or court decision",
    "personal": "An unpublished work or personal communication",
    "dataset": "A data set with no DOI",
}
_PARTLY_INDEXED: dict[Genre, str] = {
    "book": "books",
    "chapter": "chapters of books",
    "thesis": "theses",
    "report": "reports",
    "law-review": "law reviews",
    **dict.fromkeys(_NOT_PAPERS, "works of this sort"),
    "web": "reports and articles on the web",
    "dataset": "data sets",
}
WORDS_OF_A_TITLE = 4  # our choice: fewer are mostly the name of a site or a product
_PAGE = re.compile(r"(?i)wikipedia|git(?:hub|lab)\.com|stackoverflow|youtu\.?be|readthedocs|//docs\.")
_FIELD_INDEXES = (DBLP, DATACITE, EUROPE_PMC)
_FIRST_INDEXED_YEAR = 1970
_CUT_OFF = Gap(ReasonCode.BY_HAND, "The searches could not rule this work out. Check it by hand.")
_LAW_JOURNAL = re.compile(r"\bLaw\b|\bLegal (?:Studies|Ethics|Forum|Education|History|Writing|Issues|Theory)\b")
# A science's journal about the law comes from a publisher that registers its articles.
_SCIENCE_OF_LAW = re.compile(r"(?i)medicine|forensic|psych|behavio|artificial intelligence")
_POPULAR = re.compile(r"^(?!IEEE|ACM).*\b(?:Magazine|Newsletter|Encyclopa?edia)\b")
_FORTHCOMING = re.compile(r"(?i)(?:^|[(\[]|[.,] )(?:in press|forthcoming|to appear|accepted for publication)\b")
_BOOK_REVIEW = re.compile(r"Review of (?:the book|.{3,200}, (?:edited )?by [A-Z])")
_COMPUTING = re.compile(
    r"(?i)\b(?:comput|inform(?:at|\.)|software|artif|mach(?:ine|\.)|neural|data|robot|algorithm|acm\b|usenix|ieee\b)"
)
_LIFE_SCIENCE = re.compile(
    r"(?i)med(?:ic|\b|rx)|\b(?:bio(?!graph)|clin|health|cell|gen[eo][mt]|cancer|surg|nurs|lancet|jama|bmj|bmc|dis(?:ease|\b))"
    r"|oncol|immun|neuro|pharm|cardio|psychiat|epidem|pa?ediatr|virol|microbiol|physiol|pathol|radiol|nucleic"
)


def out_of_scope(paper: PaperClaim) -> str | None:
    """What the reference is, if it is looked up only by an identifier."""
    return None if _is_signed_work(paper) else _NOT_PAPERS.get(paper.genre)


def _is_signed_work(paper: PaperClaim) -> bool:
    """Whether what has a link is a report, a magazine's piece or a data set, and not just a page of some site."""
    is_titled = len((paper.title or "").split()) >= WORDS_OF_A_TITLE
    is_signed = any(author.given or author.is_group or author.family.isupper() for author in paper.authors)
    is_a_page = _PAGE.search(f"{paper.url} {paper.venue}")
    return paper.genre in ("web", "dataset") and is_titled and is_signed and bool(paper.year) and not is_a_page


def why_by_hand(paper: PaperClaim) -> str | None:
    """Why a miss would prove nothing about this reference."""
    if sort := _partly_indexed_sort(paper):
        return f"the indexes lack many {sort}"
    if not paper.title:
        return "it gives no title to search for"
    if paper.doubtful:
        return "its title could not be told from the rest with certainty"
    if paper.year and 1000 < paper.year < _FIRST_INDEXED_YEAR:
        return f"the indexes lack many works from before {_FIRST_INDEXED_YEAR}"
    if languages.is_declared_foreign(paper) or not is_english(paper.title):
        return "the indexes lack many works that are not in English"
    if paper.genre == "unknown" and not venues.is_informative(paper.venue or "") and not (paper.doi or paper.arxiv):
        return "it doesn't say whether it is an article, a book or a report"
    return None


def _partly_indexed_sort(paper: PaperClaim) -> str | None:
    venue = paper.venue or ""
    is_in_proceedings = paper.genre == "chapter" and venues.is_known(venue)  # which publishers sell as books
    if paper.genre in _PARTLY_INDEXED and not is_in_proceedings:
        return _PARTLY_INDEXED[paper.genre]
    if _LAW_JOURNAL.search(venue) and not _SCIENCE_OF_LAW.search(venue):
        return "law journals"
    if _POPULAR.search(venue):
        return "magazines and encyclopedias"
    if (paper.year or 9999) >= date.today().year - 1 and _FORTHCOMING.search(paper.string or venue):
        return "works that are still in press"
    return "reviews of books" if is_book_review(paper) else None


def is_book_review(paper: PaperClaim) -> bool:
    """Whether a book's review is cited. It has no title of its own, so each style and service makes one up."""
    return bool(_BOOK_REVIEW.search(paper.string or paper.title or ""))


def field_index(paper: PaperClaim) -> Service | None:
    """The service that lists the reference's own field whole, if one does."""
    venue = paper.venue or ""
    if paper.arxiv or "arxiv" in venue.lower():
        return DATACITE
    if venues.is_known(venue) or (paper.genre == "conference" and _COMPUTING.search(venue)):
        return DBLP
    return EUROPE_PMC if _LIFE_SCIENCE.search(venue) else None


def _search_gap(dossier: PaperDossier) -> Gap | None:
    """What keeps the searches by title from being conclusive, if anything does."""
    needed = [] if dossier.searched(CROSSREF) else [CROSSREF]
    if not (dossier.searched(OPENALEX) or _own_index_answered(dossier)):
        needed.append(OPENALEX)
    if needed:
        return dossier.gap("title", *needed) or _CUT_OFF
    return dossier.offline_index_gap


def rests_on_loose_search(dossier: PaperDossier) -> bool:
    """Whether only OpenAlex's search with a surname has missed the work, as it would a record that lacks authors."""
    is_plain_miss = any(answer.value.complete for answer in dossier.answered("wording"))
    is_indexed_miss = any(answer.offline_index for answer in dossier.answered("title", OPENALEX))
    return dossier.searched(OPENALEX) and not (is_plain_miss or is_indexed_miss or _own_index_answered(dossier))


def _own_index_answered(dossier: PaperDossier) -> bool:
    own = field_index(dossier.paper)
    return bool(own and dossier.searched(own)) or dossier.searched(ARXIV)


def absence_gap(dossier: PaperDossier) -> Gap | None:
    """What keeps a work that was not found from being called missing, if anything does."""
    if gap := _search_gap(dossier):
        return gap
    # The general indexes lack some of each field's works, and bury a short title among their results.
    is_distinctive = titles.is_distinctive(dossier.paper.title or "")
    for service in [field_index(dossier.paper)] if is_distinctive else _FIELD_INDEXES:
        if service and not dossier.searched(service) and (gap := dossier.outage("title", service)):
            return gap
    if rests_on_loose_search(dossier):
        return dossier.gap("wording") or _CUT_OFF
    return None


def version_gap(dossier: PaperDossier) -> Gap | None:
    """The failure that may have hidden another version of a work that was found."""
    if field_index(dossier.paper) is DBLP:  # only dblp has the published version of many of these papers
        if dossier.searched(DBLP):
            return None
        if gap := dossier.outage("title", DBLP):
            return gap
    gap = _search_gap(dossier)
    # Results that were cut off matter only if no version was found: a record by other people may be a namesake.
    return None if gap is _CUT_OFF and dossier.versions else gap
