"""What a reference says that no record agrees with or contradicts."""

from collections.abc import Iterator, Sequence

from verify_refs.model import Finding, ReasonCode
from verify_refs.papers import rules
from verify_refs.papers.compare import languages, leftovers, venues
from verify_refs.papers.compare.match import Match
from verify_refs.papers.compare.parts import AGREES
from verify_refs.papers.judging import wording
from verify_refs.papers.judging.details import is_unconfirmed
from verify_refs.papers.judging.dossier import Dossier


def findings(dossier: Dossier, versions: Sequence[Match], reported: set[str]) -> Iterator[Finding]:
    """`reported` names the parts that already have a finding."""
    if parts := [part for part in _unconfirmed_parts(dossier, versions) if part not in reported]:
        yield rules.NOT_COMPARED.finding(f"The {wording.listed(parts, 8)} could not be compared with a record.")
    paper = dossier.paper
    stretches = [leftovers.second_reference(paper.string or "", paper.year, one.work) for one in versions]
    if all(stretches):
        message = f"The record doesn't explain “{stretches[0]}”, which may cite another work. Check it by hand."
        yield rules.UNEXPLAINED_TEXT.finding(message, reason_code=ReasonCode.BY_HAND)


def is_unvouched_translation(dossier: Dossier, versions: Sequence[Match]) -> bool:
    """Whether the title may be a translation or an invention, and the reference doesn't say which."""
    if not all(one.is_translated for one in versions):
        return False
    is_pinned = any(one.by_identifier or one.by_place for one in versions)
    return not (is_pinned and languages.is_declared_foreign(dossier.paper))


def _unconfirmed_parts(dossier: Dossier, versions: Sequence[Match]) -> Iterator[str]:
    paper = dossier.paper
    if paper.title and not paper.doubtful and all(one.title is None for one in versions):
        yield "title"
    if all(one.is_cut_off for one in versions):
        yield "end of the title"
    if all(one.authors.is_unconfirmed for one in versions):
        yield "authors"
    if paper.year and not any(one.year is AGREES for one in versions):
        yield "year"
    # A preprint has no volume or pages, and its finding says that the publication is unconfirmed.
    if paper.genre != "preprint" and not is_unconfirmed(paper, versions):
        if venues.is_informative(paper.venue or "") and not any(one.venue is AGREES for one in versions):
            yield "venue"
        if paper.volume and not any(one.volume is AGREES for one in versions):
            yield "volume"
        if paper.pages and not any(one.pages is AGREES for one in versions):
            yield "pages"
    if paper.doi and not dossier.holders("doi") and any(one.registered for one in dossier.answers("doi", "doi")):
        yield "work that the DOI leads to"
