"""What a reference says that no record agrees with or contradicts."""

from collections.abc import Iterator, Sequence

from verify_refs.core.model import Finding, ReasonCode
from verify_refs.papers import rules
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.compare import languages, leftovers, venues
from verify_refs.papers.compare.match import Match
from verify_refs.papers.compare.parts import AGREES
from verify_refs.papers.judge.coverage import is_book_review
from verify_refs.papers.judge.details import is_unconfirmed
from verify_refs.papers.judge.dossier import PaperDossier
from verify_refs.text.phrases import listed


def findings(dossier: PaperDossier, versions: Sequence[Match], reported: set[str]) -> Iterator[Finding]:
    """Findings for what was not compared or not explained, but for the parts that are already `reported`."""
    if parts := [part for part in _unconfirmed_parts(dossier, versions) if part not in reported]:
        yield rules.NOT_COMPARED.finding(f"The {listed(parts)} could not be compared with a record.")
    paper = dossier.paper
    stretches = [
        leftovers.second_reference(paper.uncut or paper.string or "", paper.year, one.work) for one in versions
    ]
    if all(stretches):
        message = f"The record doesn't explain “{stretches[0]}”, which may cite another work. Check it by hand."
        yield rules.UNEXPLAINED_TEXT.finding(message, reason_code=ReasonCode.BY_HAND)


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
        and leftovers.unexplained(title, one.work, shortest=3)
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
    if paper.year and not any(one.year is AGREES for one in versions):
        yield "year"
    # Where only a preprint was found, another finding says that the publication is unconfirmed.
    if not is_unconfirmed(paper, versions):
        if paper.venue and not any(one.venue is AGREES or paper.venue in one.work.venues for one in versions):
            yield "venue"
        if paper.genre != "preprint":
            yield from _unconfirmed_numbers(paper, versions)
    if paper.doi and not dossier.holders("doi") and dossier.is_registered():
        yield "work that the DOI leads to"


def _unconfirmed_numbers(paper: PaperClaim, versions: Sequence[Match]) -> Iterator[str]:
    for part in ("volume", "issue", "pages"):
        if getattr(paper, part) and not any(getattr(one, part) is AGREES for one in versions):
            yield part
