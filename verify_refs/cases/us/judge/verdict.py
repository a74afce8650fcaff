"""From a dossier to the verdict on each mention. It asks no source."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from verify_refs.cases import rules
from verify_refs.cases.claim import Authority, CaseClaim
from verify_refs.cases.opinion import pins
from verify_refs.cases.opinion.passages import Passages
from verify_refs.cases.opinion.reading import Reading
from verify_refs.cases.us import links
from verify_refs.cases.us.judge import absence, details, evidence, near_matches, particulars
from verify_refs.cases.us.judge.dossier import CaseDossier, Hit
from verify_refs.core.model import Comparison, Finding, Judgement, ReasonCode, Severity, Verdict


def judge(dossier: CaseDossier, reading: Reading | None, nearby: Mapping[Authority, Reading]) -> Iterator[Judgement]:
    """Judges each of the dossier's claims. `reading` is the matched case's text, if a pin or a quotation needs it."""
    existence = _found(dossier, dossier.match) if dossier.match else absence.judge(dossier)
    is_accused = any(finding.severity is Severity.ERROR for finding in existence.findings)
    hit = dossier.match or (absence.unpaged_match(dossier) if existence.verdict is Verdict.VERIFIED else None)
    for claim in dossier.claims:
        judgement = existence if claim.is_full else replace(existence, findings=())
        if hit:
            judgement = _with_findings(judgement, tuple(particulars.examine(claim.particulars, hit.record, reading)))
        if reading:
            yield _with_passages(judgement, dossier, claim, reading, nearby)
        elif claim.quotations and not is_accused and existence.verdict is not Verdict.UNCHECKED:
            yield _with_unchecked_quotations(judgement, claim)
        else:
            yield judgement


def _with_passages(
    judgement: Judgement, dossier: CaseDossier, claim: CaseClaim, reading: Reading, nearby: Mapping[Authority, Reading]
) -> Judgement:
    of_pins = []
    for pin in claim.pins:
        later = near_matches.later_case(dossier, pin)
        later_case = evidence.describe(later.record, pin.cite) if later else None
        if finding := pins.examine(dossier.authority, reading, pin, later_case):
            of_pins.append(finding)
    findings, comparisons = Passages(reading, nearby).examine(claim, of_pins)
    if comparisons and dossier.match:
        judgement = replace(judgement, evidence=(evidence.of_hit(dossier.match, dossier.matched_cite, comparisons),))
    return _with_findings(judgement, findings)


def _with_unchecked_quotations(judgement: Judgement, claim: CaseClaim) -> Judgement:
    message = "The quotation was not checked, since no opinion was found at the citation as it is written."
    quoted = (Comparison("quotation", quotation.text, "") for quotation in claim.quotations)
    finding = rules.QUOTE_UNCHECKED.finding(message, *quoted, reason_code=ReasonCode.BY_HAND)
    return replace(judgement, findings=(*judgement.findings, finding))


def _found(dossier: CaseDossier, match: Hit) -> Judgement:
    judgement = Judgement(Verdict.VERIFIED, evidence=(evidence.of_hit(match, dossier.matched_cite),))
    of_name = tuple(details.of_name(dossier, match))
    others = (
        *details.of_decision(dossier, match),
        *details.of_docket(dossier, match),
        *details.of_parallels(dossier, match.record),
        *details.of_history(dossier, match.record),
    )
    if doubt := next((finding for finding in of_name if finding.reason_code), None):
        judgement = replace(
            judgement,
            verdict=Verdict.UNCHECKED,
            reason=doubt.message,
            reason_code=doubt.reason_code,
            search_url=links.search(dossier.authority),
        )
    return _with_findings(judgement, (*of_name, *others))


def _with_findings(judgement: Judgement, findings: tuple[Finding, ...]) -> Judgement:
    judgement = replace(judgement, findings=(*judgement.findings, *findings))
    if all(finding.severity is Severity.NOTE for finding in findings):
        return judgement
    return replace(judgement, verdict=Verdict.MISCITED, reason=None, reason_code=None)
