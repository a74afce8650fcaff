"""Which one version of a work an entry means, and how the entry differs from it."""

import re

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from verify_refs.core.model import Reference, Severity, Verdict
from verify_refs.lookup import Answered
from verify_refs.papers import rules
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.compare import titles, venues
from verify_refs.papers.compare.match import Match, names_a_venue
from verify_refs.papers.compare.parts import AGREES, DIFFERS
from verify_refs.papers.judge import details, verdict
from verify_refs.papers.judge.dossier import Consultation, PaperDossier
from verify_refs.papers.sources.queries import Records
from verify_refs.papers.work import Identifier, Work

_SLIP_RATIO = 80  # of a title that is corrected; a judgement, with a pair on each side in test_fix.py
_NUMBERING = re.compile(r"\b(?:\d+|[IVX]+)\b")
_REFUTING = (rules.WRONG_IDENTIFIER.id, rules.UNREGISTERED_IDENTIFIER.id)


class Version(Struct, frozen=True):
    """The record that an entry is to agree with, whole."""

    match: Match
    wrong: frozenset[details.Field]
    wrong_identifiers: dict[Identifier, str]  # as cited, by their fields in a record


def version_meant(paper: PaperClaim, reference: Reference) -> Version | None:
    """The version to correct to. None if the entry may be invented, or may describe a version with no record."""
    if reference.verdict not in (Verdict.MISCITED, Verdict.VERIFIED):
        return None
    works = [msgspec.convert(evidence.record, Work) for evidence in reference.evidence if evidence.record]
    found = next((one for one in verdict.closest(_dossier(paper, works)) if one.is_reliable), None)
    if not found or _may_be_another_version(paper, found):
        return None
    wrong = _differences(paper, found)
    reported = [finding for finding in reference.findings if finding.severity is not Severity.NOTE]
    if _may_be_a_look_alike(paper, found, wrong):
        return None
    refuted = {each.cited for one in reported if one.rule in _REFUTING for each in one.comparisons}
    identifiers = {name: value for name, value in PaperDossier(paper).identifiers.items() if value in refuted}
    return Version(found, wrong, identifiers)


def _dossier(paper: PaperClaim, works: list[Work]) -> PaperDossier:
    dossier = PaperDossier(paper)
    dossier.add(Consultation(None, "wording", "", Answered(Records(tuple(works), complete=False), "")))
    return dossier


def _differences(paper: PaperClaim, found: Match) -> frozenset[details.Field]:
    """The wrong fields. Numbers are compared only within the right journal, so the venue is put right first."""
    wrong: set[details.Field] = set()
    if found.venue is DIFFERS:
        wrong.add("venue")
        paper = replace(paper, venue=next(filter(venues.is_informative, found.work.venues)))
    if found.volume is DIFFERS and found.issue is DIFFERS:
        wrong.add("issue")  # the judge compares issues only within the right volume
    dossier = _dossier(paper, [found.work])
    return frozenset(wrong | {fault.field for fault in details.faults(dossier, dossier.matches)})


def _may_be_another_version(paper: PaperClaim, found: Match) -> bool:
    """Whether the entry may mean another version: a preprint, conference paper and article differ in details."""
    is_preprint = found.work.type == "preprint"
    if names_a_venue(paper) and is_preprint:
        return True
    if paper.genre in ("preprint", "book", "thesis", "report") and found.work.type in ("article", "conference"):
        return not found.by_identifier
    if found.by_place:
        return False
    differences = [found.year, found.volume, found.pages].count(DIFFERS)
    if paper.venue and found.venue is not AGREES and not is_preprint:
        return bool(differences or (found.authors.faults and not found.by_identifier))
    # Within one venue, another year and another place may be a reprint, or a later edition of the meeting.
    return found.year is DIFFERS and differences > 1 and not found.by_identifier


def _may_be_a_look_alike(paper: PaperClaim, found: Match, wrong: frozenset[details.Field]) -> bool:
    """Whether the entry may be an invention that borrows a real title or authors, which a fix would hide."""
    if "title" in wrong:
        cited, title = paper.title or "", titles.without_status(found.work.title)
        is_renumbered = _NUMBERING.findall(cited) != _NUMBERING.findall(title)
        is_slip = titles.similarity(cited, title) >= _SLIP_RATIO and not is_renumbered
        return not is_slip or "authors" in wrong or (len(wrong) > 1 and not found.by_identifier)
    return "authors" in wrong and details.authors_mislead(paper, found.authors) and not found.by_identifier
