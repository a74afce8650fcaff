"""What a reference says that no record agrees with or contradicts."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from verify_refs.core.model import Comparison, Finding, ReasonCode
from verify_refs.papers import rules
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.compare import languages, leftovers, titles, venues
from verify_refs.papers.compare.match import Match
from verify_refs.papers.compare.parts import AGREES
from verify_refs.papers.judge import wording
from verify_refs.papers.judge.coverage import is_book_review
from verify_refs.papers.judge.details import is_unconfirmed
from verify_refs.papers.judge.dossier import PaperDossier
from verify_refs.text.phrases import listed

_SHORTEST_TITLE_WORD = 3  # letters, by our judgement; a shorter word may be initials
# Whatever is offered as a DOI or an arXiv identifier, well formed or not.
_OFFERED = re.compile(
    r"(?i)(?:\bdoi\.org/|\bdoi: ?(?!https?:|doi|dx\.)|(?=\b10\.\d{4,9}/))(\S*\d\S{4,})"
    r"|\barxiv(?:: ?|\.org/abs/)(\d{4}\.\w+)"
)
_OF_A_NOTICE = re.compile(r"(?i)\b(?:errat|corrigend|correction|retract|comment (?:in|on))")
_PUBLISHED_IN = re.compile(r"(?i:published|appeared|reprinted) in:? ((?:[A-Z]|the )[^;]{2,100})")
_SORTS = {"book": "a book", "thesis": "a thesis", "report": "a report", "dataset": "a data set"}


def findings(dossier: PaperDossier, versions: Sequence[Match], reported: set[str]) -> Iterator[Finding]:
    """Findings for what was not compared or not explained, but for the parts that are already `reported`."""
    if parts := [part for part in _unconfirmed_parts(dossier, versions) if part not in reported]:
        yield rules.NOT_COMPARED.finding(f"The {listed(parts)} could not be compared with a record.")
    paper = dossier.paper
    if paper.in_prose:
        found = wording.described(versions[0].work)
        yield rules.NOT_COMPARED.finding(f"Only the identifier was checked, not the words around it. It is of {found}.")
    if "venue" not in reported and (claimed := _other_publication(paper, versions)):
        found = next(iter(versions[0].work.venues), "")
        message = f"The work was found, but no record shows it {claimed}."
        yield rules.UNCONFIRMED_VENUE.finding(message, Comparison("venue", paper.venue or claimed, found))
    if stray := _stray_identifier(dossier, versions):
        message = f"The entry also gives {stray}, which no record of this work has. Check it by hand."
        yield rules.UNEXPLAINED_TEXT.finding(message, reason_code=ReasonCode.BY_HAND)
    string = paper.uncut or paper.string
    stretches = [string and leftovers.second_reference(string, paper.year, one.work) for one in versions]
    if all(stretches):
        message = f"The record doesn't explain “{stretches[0]}”, which may cite another work. Check it by hand."
        yield rules.UNEXPLAINED_TEXT.finding(message, reason_code=ReasonCode.BY_HAND)


def _stray_identifier(dossier: PaperDossier, versions: Sequence[Match]) -> str | None:
    """A second or malformed identifier, or a link to another of the publisher's articles."""
    paper = dossier.paper
    if not (paper.string or paper.aside or paper.url):
        return None
    held = [titles.key(value) for one in versions for value in (one.work.doi, one.work.arxiv) if value]
    if paper.doi and paper.doi_inferred and dossier.is_registered() is False and titles.key(paper.doi) not in held:
        prefix = paper.doi.partition("/")[0]
        if any(one.work.doi.startswith(f"{prefix}/") for one in versions):
            return paper.url
    known = [*held, *map(titles.key, dossier.identifiers.values())]
    text = _OF_A_NOTICE.split(unquote(f"{paper.string or ''} {paper.aside or ''}"))[0]
    for offered in _OFFERED.finditer(text):
        value = offered[1] or offered[2]
        # A line's end may have cut it short, and a link may go on after it.
        if not any(one in titles.key(value) or one.startswith(titles.key(value)) for one in known):
            return value.rstrip(".,;)]")
    return None


def _other_publication(paper: PaperClaim, versions: Sequence[Match]) -> str | None:
    """How the reference says that the work was published, where every record shows something else."""
    found = [venue for one in versions for venue in one.work.venues]
    said = _PUBLISHED_IN.search(paper.aside or "")
    if said and not any(venues.stands_in(venue, said[1]) for venue in found) and not paper.venue:
        return f"in {venues.short_name(said[1])}"
    if paper.doubtful or any(one.by_place or one.by_identifier for one in versions):
        return None
    names_its_venue = any(venues.stands_in(venue, paper.string or "") for venue in found)
    is_other_sort = all(one.is_other_sort and one.venue is not AGREES for one in versions)
    if is_other_sort and paper.genre in _SORTS and not names_its_venue:
        return f"as {_SORTS[paper.genre]}"
    is_at_a_workshop = "workshop" in (paper.venue or "").lower() and not is_unconfirmed(paper, versions)
    if (
        is_at_a_workshop
        and all(venues.is_known(venue) and "workshop" not in venue.lower() for venue in found)
        and found
    ):
        return "at a workshop"
    return None


def is_title_unvouched(dossier: PaperDossier, versions: Sequence[Match]) -> bool:
    """Whether no record bears out the cited title, which may be translated, misread or invented."""
    paper = dossier.paper
    if not _has_unread_title(dossier, versions) or is_book_review(paper):
        return False
    if any(one.is_translated and (one.by_identifier or one.by_place) for one in versions):
        return not languages.is_declared_foreign(paper)
    return paper.from_context or not paper.doubtful or any(one.is_translated for one in versions)


def _has_unread_title(dossier: PaperDossier, versions: Sequence[Match]) -> bool:
    """Whether the title was set aside, though it is more than the record's journal or names."""
    title = dossier.paper.title or ""
    return all(
        one.title is None
        and leftovers.unexplained(title, one.work, shortest=_SHORTEST_TITLE_WORD)
        and not any(venues.agree(title, venue) for venue in one.work.venues)
        for one in versions
    )


def _unconfirmed_parts(dossier: PaperDossier, versions: Sequence[Match]) -> Iterator[str]:
    paper = dossier.paper
    if _has_unread_title(dossier, versions):
        yield "title"
    if all(one.is_cut_off for one in versions):
        yield "end of the title"
    if all(one.authors.is_unconfirmed for one in versions):
        yield "authors"
    if paper.et_al and all(0 < len(one.work.authors) <= len(paper.authors) and not one.work.groups for one in versions):
        yield "further authors"
    if "reprinted in" in (paper.uncut or paper.string or "").lower():
        yield "reprint"
    if paper.url and not dossier.identifiers and all(one.work.url != paper.url for one in versions):
        yield "link"
    if paper.year and not any(one.year is AGREES for one in versions):
        yield "year"
    if paper.genre == "book" and (paper.string or paper.aside):
        yield "publisher"
    # Where only a preprint was found, another finding says that the publication is unconfirmed.
    if not is_unconfirmed(paper, versions):
        if paper.venue and not any(one.venue is AGREES or paper.venue in one.work.venues for one in versions):
            yield "venue"
        if paper.genre != "preprint":
            yield from _unconfirmed_numbers(paper, versions)
    yield from _unconfirmed_identifiers(dossier)


def _unconfirmed_identifiers(dossier: PaperDossier) -> Iterator[str]:
    paper = dossier.paper
    if dossier.lacks_cited_version() and not dossier.answered("version"):
        yield "arXiv version"
    if paper.doi and not dossier.holders("doi") and dossier.is_registered():
        yield "work that the DOI leads to"


def _unconfirmed_numbers(paper: PaperClaim, versions: Sequence[Match]) -> Iterator[str]:
    for part in ("volume", "issue", "pages"):
        if getattr(paper, part) and not any(getattr(one, part) is AGREES for one in versions):
            yield part
