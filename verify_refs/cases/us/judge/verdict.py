"""From a dossier to the verdict on each mention. It asks no source."""

from collections.abc import Mapping

from msgspec.structs import replace

from verify_refs.cases import rules
from verify_refs.cases.claim import Authority, CaseClaim
from verify_refs.cases.opinion.passages import Passages
from verify_refs.cases.opinion.reading import Reading
from verify_refs.cases.record import Opinion
from verify_refs.cases.us import links
from verify_refs.cases.us.judge import absence, details, evidence
from verify_refs.cases.us.judge.dossier import CaseDossier, Hit
from verify_refs.core.model import Comparison, Finding, Judgement, ReasonCode, Severity, Verdict


class Judge:
    def __init__(
        self,
        dossier: CaseDossier,
        opinions: tuple[Opinion, ...] = (),
        nearby: Mapping[Authority, Reading] | None = None,
    ) -> None:
        """`nearby` has the text of the cases that are cited close to a quotation."""
        self._dossier = dossier
        match = dossier.match
        self._passages = Passages(dossier, Reading(match.record, opinions), nearby or {}) if match else None
        self._existence = _found(dossier, match) if match else absence.judge(dossier)

    def mention(self, claim: CaseClaim) -> Judgement:
        judgement = self._existence if claim.is_full else replace(self._existence, findings=())
        match = self._dossier.match
        if not (claim.pins or claim.quotations):
            return judgement
        if not match or not self._passages:
            return self._with_unchecked_quotations(judgement, claim)
        findings, comparisons = self._passages.examine(claim)
        if comparisons:
            judgement = replace(judgement, evidence=(evidence.of_hit(match, self._dossier.matched_cite, comparisons),))
        return _with_findings(judgement, findings)

    def _with_unchecked_quotations(self, judgement: Judgement, claim: CaseClaim) -> Judgement:
        """Where the case itself is an error or unchecked, its quotations need no word of their own."""
        has_error = any(finding.severity is Severity.ERROR for finding in self._existence.findings)
        if not claim.quotations or has_error or judgement.verdict is Verdict.UNCHECKED:
            return judgement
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
