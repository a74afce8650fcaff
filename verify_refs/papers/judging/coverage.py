"""What the sources' silence is worth, for each sort of work."""

import re

from verify_refs.model import ReasonCode
from verify_refs.net import UnavailableError
from verify_refs.papers.cited import CitedPaper, Genre
from verify_refs.papers.compare import venues
from verify_refs.papers.judging.dossier import Dossier
from verify_refs.text.normalise import words

# Looked up only by an identifier.
NOT_PAPERS: dict[Genre, str] = {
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
    **dict.fromkeys(NOT_PAPERS, "works of this sort"),
}
_FIRST_INDEXED_YEAR = 1970
_LAW_JOURNAL = re.compile(r"\b(?:Law|Legal)\b")
_COMPUTING = re.compile(
    r"(?i)\b(?:comput|inform(?:at|\.)|software|artif|mach(?:ine|\.)|neural|data|robot|algorithm|acm\b|usenix|ieee\b)"
)
_LIFE_SCIENCE = re.compile(
    r"(?i)med(?:ic|\b|rx)|\b(?:bio|clin|health|cell|gen[eo][mt]|cancer|surg|nurs|lancet|jama|bmj|bmc|dis(?:ease|\b))"
    r"|oncol|immun|neuro|pharm|cardio|psychiat|epidem|pa?ediatr|virol|microbiol|physiol|pathol|radiol"
)
_ENGLISH = frozenset("the of and for with in on to from by an is are using via".split())
_FOREIGN = frozenset(
    "der die das und von zur zum im bei ein eine einer des dem fur uber aus le la les du de et pour sur dans une au aux "
    "el los las del y en para por con una da dos em na um uma di della delle dei nel il sul van het een och og".split()
)


def why_by_hand(paper: CitedPaper) -> str | None:
    """Why a miss would prove nothing about this reference."""
    if sort := _PARTLY_INDEXED.get(paper.genre) or (_LAW_JOURNAL.search(paper.venue or "") and "law journals"):
        return f"the indexes lack many {sort}"
    if not paper.title:
        return "it gives no title to search for"
    if paper.doubtful:
        return "its title could not be told from the rest with certainty"
    if paper.year and 1000 < paper.year < _FIRST_INDEXED_YEAR:
        return f"the indexes lack many works from before {_FIRST_INDEXED_YEAR}"
    if not _is_english(paper):
        return "the indexes lack many works that are not in English"
    if paper.genre == "unknown" and not paper.venue and not _reads_as_a_paper(paper):
        return "it doesn't say whether it is an article, a book or a report"
    return None


def field_index(paper: CitedPaper) -> str | None:
    """The source that lists the reference's own field whole, if one does."""
    venue = paper.venue or ""
    if paper.arxiv or "arxiv" in venue.lower():
        return "datacite"
    if venues.is_known(venue) or (paper.genre == "conference" and _COMPUTING.search(venue)):
        return "dblp"
    return "europepmc" if _LIFE_SCIENCE.search(venue) else None


def search_gap(dossier: Dossier) -> UnavailableError | None:
    """What keeps the searches by title from being conclusive, if anything does."""
    own = field_index(dossier.paper)
    is_covered = dossier.searched("openalex") or (own and dossier.searched(own)) or dossier.searched("arxiv")
    if dossier.searched("crossref") and is_covered:
        # OpenAlex has many of these conferences' papers only as preprints, or under an earlier title.
        return dossier.failure("title", "dblp") if own == "dblp" and not _is_recorded_miss(dossier) else None
    too_many = UnavailableError(
        ReasonCode.BY_HAND, "Too many works have a like title to rule it out. Check it by hand."
    )
    return dossier.failure("title", *(["crossref"] * (not dossier.searched("crossref"))), "openalex") or too_many


def _is_recorded_miss(dossier: Dossier) -> bool:
    return dossier.searched("dblp") or any(one.index and one.source == "openalex" for one in dossier.heard)


def _reads_as_a_paper(paper: CitedPaper) -> bool:
    """Several people and a year, with no publisher or address."""
    return sum(not author.is_group for author in paper.authors) + paper.et_al > 1 and bool(paper.year) and not paper.url


def _is_english(paper: CitedPaper) -> bool:
    if paper.language and not paper.language.lower().startswith(("en", "american", "british", "usen", "uken")):
        return False
    tokens = words(paper.title or "")
    foreign = sum(word in _FOREIGN or not (word.isascii() or len(word) < 3) for word in tokens)
    is_accented = any(not word.isascii() and word.isalpha() and word.islower() for word in (paper.title or "").split())
    english = sum(word in _ENGLISH for word in tokens)
    is_translated = (paper.title or "").startswith("[") or re.search(
        r"[(\[][Ii]n [A-Z][a-z]+[)\] ]", paper.string or ""
    )
    return not is_translated and foreign + is_accented <= english + ("de novo" in " ".join(tokens))
