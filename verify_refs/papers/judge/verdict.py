"""The verdict on one reference."""

from collections.abc import Sequence

from msgspec.structs import replace

from verify_refs.core.model import Comparison, Finding, Judgement, ReasonCode, Severity, Verdict
from verify_refs.lookup import Gap
from verify_refs.papers import publication, rules
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.compare import titles, venues
from verify_refs.papers.compare.match import Match
from verify_refs.papers.judge import abstracts, coverage, details, identifiers, notices, remainder, wording
from verify_refs.papers.judge.dossier import PaperDossier
from verify_refs.papers.judge.identifiers import Refutation
from verify_refs.papers.services import ARXIV, CROSSREF, OPEN_LIBRARY, OPENALEX
from verify_refs.papers.work import IDENTIFIERS
from verify_refs.text.phrases import listed

_HELD_BACK = Gap(
    ReasonCode.BY_HAND,
    "Nothing in it shows that it was published, so it was not sent to any service. "
    "Add its DOI, its volume and pages or its publisher, or check it by hand.",
)


def without_lookup(paper: PaperClaim) -> Judgement | None:
    if any(getattr(paper, name) for name in IDENTIFIERS):
        return None
    if sort := coverage.out_of_scope(paper):
        return Judgement(Verdict.SKIPPED, reason=f"{sort} is outside what the paper indexes can judge.")
    return None


def is_settled(dossier: PaperDossier) -> bool:
    """Whether no further answer could improve the verdict."""
    versions = dossier.versions
    if not versions or details.faults(dossier, versions) or details.is_unconfirmed(dossier.paper, versions):
        return False
    paper = dossier.paper
    if paper.doi_inferred and dossier.is_registered() is None and all(one.work.doi != paper.doi for one in versions):
        return False  # the link may be invented, and only doi.org can say so
    return not remainder.is_title_unvouched(dossier, versions) and not any(identifiers.doubts(dossier, versions))


def closest(dossier: PaperDossier) -> list[Match]:
    """The versions of the cited work or, failing any, the record that all but its title or its authors point to."""
    if dossier.versions or not dossier.matches:
        return dossier.versions
    paper = dossier.paper
    # Reviews of a book bear its title, and of two old or obscure namesakes the indexes may hold only one.
    trusts_title = not paper.title or not coverage.why_by_hand(paper)

    def is_meant(one: Match) -> bool:
        is_pointed_at = not paper.doubtful and (trusts_title or one.by_identifier)
        return one.has_other_title or (one.has_other_authors and is_pointed_at)

    found = sorted(filter(is_meant, dossier.matches), key=lambda one: (one.is_reliable, one.rank), reverse=True)
    return [one for one in found if titles.key(one.work.title) == titles.key(found[0].work.title)]


def judge(dossier: PaperDossier) -> Judgement:
    versions = closest(dossier)
    doubts = list(identifiers.doubts(dossier, versions))
    refutations = [doubt for doubt in doubts if isinstance(doubt, Refutation)]
    gap = next((doubt for doubt in doubts if isinstance(doubt, Gap)), None)
    refuted = any(one.is_certain for one in refutations)
    judgement = _found(dossier, versions, gap) if versions else _missing(dossier, gap, refuted=refuted)
    judgement = replace(judgement, read_text=abstracts.reader(one.work for one in dossier.versions))
    if not refutations:
        return judgement
    findings = (*(one.finding for one in refutations), *judgement.findings)
    evidence = (*(one.evidence for one in refutations), *judgement.evidence)
    if versions and refuted:
        return Judgement(Verdict.MISCITED, findings, evidence, read_text=judgement.read_text)
    return replace(judgement, findings=findings, evidence=evidence)


def _found(dossier: PaperDossier, versions: Sequence[Match], gap: Gap | None) -> Judgement:
    best, faults = versions[0], details.faults(dossier, versions)
    noticed = list(notices.gravest(dossier, best.work))
    findings = [*(finding for finding, _ in noticed), *notices.unasked(dossier, best.work)]
    findings += remainder.findings(dossier, versions, {fault.field for fault in faults})
    works = dict.fromkeys([best.work, *(fault.work for fault in faults)])
    evidence = [*(notice for _, notice in noticed), *(wording.record_evidence(dossier, work) for work in works)]
    if faults and not (gap := _why_inconclusive(dossier, versions, faults)):
        return Judgement(Verdict.MISCITED, (*(fault.finding for fault in faults), *findings), tuple(evidence))
    if not gap and remainder.is_title_unvouched(dossier, versions):
        reason = f"All but the title points to {wording.described(best.work)}. Check by hand that it is meant."
        gap = Gap(ReasonCode.BY_HAND, reason)
    if gap:
        differences = tuple(comparison for fault in faults for comparison in fault.finding.comparisons)
        evidence[-1] = replace(evidence[-1], comparisons=differences)
        return replace(_unchecked(dossier, gap), findings=tuple(findings), evidence=tuple(evidence))
    findings += details.year_note(dossier.paper, versions)
    if details.is_unconfirmed(dossier.paper, versions):
        findings.append(_unconfirmed(dossier, best))
    return Judgement(Verdict.VERIFIED, tuple(findings), tuple(evidence))


def _why_inconclusive(dossier: PaperDossier, versions: Sequence[Match], faults: Sequence[details.Fault]) -> Gap | None:
    """Why the differences may be no faults: the record is unsound, or another version may have been missed."""
    differs = f"The closest record differs in its {listed(fault.field for fault in faults)}"
    reliable = [one for one in versions if one.is_reliable]
    if gap := _earlier_title_gap(dossier, faults):
        return Gap(gap.code, f"{differs}, but an earlier version on arXiv may agree. {gap.reason}")
    if any(one.by_identifier and (one.work.type != "preprint" or not dossier.versions) for one in reliable):
        return None
    if gap := coverage.version_gap(dossier):
        return Gap(gap.code, f"{differs}, but another record may agree. {gap.reason}")
    reason = f"{differs}, but comes from one source only, which may be wrong. Check it by hand."
    return None if reliable else Gap(ReasonCode.BY_HAND, reason)


def _earlier_title_gap(dossier: PaperDossier, faults: Sequence[details.Fault]) -> Gap | None:
    """arXiv's failure, if it may hide an earlier title. Other sources hold only a preprint's newest."""
    is_retitled = any(fault.field in ("title", "subtitle") and fault.work.arxiv for fault in faults)
    return dossier.outage("arxiv", ARXIV) if is_retitled else None


def _unconfirmed(dossier: PaperDossier, preprint: Match) -> Finding:
    venue, gap = dossier.paper.venue or "", coverage.version_gap(dossier)
    finding = rules.UNCONFIRMED_VENUE.finding(
        f"Only a preprint of this work was found, so nothing confirms that it appeared in {venues.short_name(venue)}.",
        Comparison("venue", venue, next(iter(preprint.work.venues), "")),
    )
    if gap:
        return replace(finding, message=f"{finding.message} {gap.reason}", severity=Severity.NOTE, reason_code=gap.code)
    return finding


def _missing(dossier: PaperDossier, gap: Gap | None, *, refuted: bool) -> Judgement:
    paper, silences = dossier.paper, wording.search_evidence(dossier)
    if refuted and not (paper.title or paper.authors):
        return Judgement(Verdict.NONEXISTENT)
    if not dossier.identifiers and not publication.is_shown(paper):
        return _unchecked(dossier, _HELD_BACK)
    if why := coverage.why_by_hand(paper):
        failure = dossier.gap("title", CROSSREF, OPENALEX, OPEN_LIBRARY) or dossier.gap("place")
        by_hand = Gap(ReasonCode.BY_HAND, f"It was not found, but {why}. Check it by hand.")
        gap = gap or failure or by_hand
    if gap := gap or coverage.absence_gap(dossier):
        return replace(_unchecked(dossier, gap), evidence=tuple(silences.values()))
    sources = listed(service.title for service in silences)
    message = f"No work with this title and these authors was found in {sources}."
    if alike := next((one.work for one in dossier.matches if one.is_look_alike and one.authors.overlaps), None):
        message += f" It resembles {wording.described(alike)}."
    finding = rules.NOT_FOUND.finding(message)
    verdict = Verdict.NONEXISTENT if refuted else Verdict.NOT_FOUND
    return Judgement(verdict, (finding,), tuple(silences.values()), search_url=wording.search_url(paper))


def _unchecked(dossier: PaperDossier, gap: Gap) -> Judgement:
    return replace((dossier.offline_index_gap or gap).judgement(), search_url=wording.search_url(dossier.paper))
