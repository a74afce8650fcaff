"""From a dossier to the verdict on each mention. It asks no source."""

from collections.abc import Iterator

from msgspec.structs import replace

from verify_refs.cases import absence, courts, evidence, leads, names, reporters, rules
from verify_refs.cases.cited import Cite, CitedCase
from verify_refs.cases.dossier import Dossier, Hit
from verify_refs.cases.names import Likeness
from verify_refs.cases.passages import Passages
from verify_refs.cases.record import CaseRecord, Opinion
from verify_refs.model import Comparison, Finding, Judgement, ReasonCode, Severity, Verdict

_EXACT_DATES_SINCE = 1900  # older reports are often cited by the year of the court's term


class Judge:
    def __init__(self, dossier: Dossier, opinions: tuple[Opinion, ...] = ()) -> None:
        self._dossier = dossier
        self._opinions = opinions
        self._passages: Passages | None = None
        match = dossier.match
        self._existence = _found(dossier, match) if match else absence.judge(dossier)

    def mention(self, claim: CitedCase) -> Judgement:
        judgement = self._existence if claim.is_full else replace(self._existence, findings=())
        match = self._dossier.match
        if not (claim.pins or claim.quotations):
            return judgement
        if not match:
            return self._with_unchecked_quotations(judgement, claim)
        self._passages = self._passages or Passages(self._dossier, match.record, self._opinions)
        findings, comparisons = self._passages.examine(claim)
        shown = (
            (evidence.of_hit(match, self._dossier.matched_cite, comparisons),) if comparisons else judgement.evidence
        )
        findings = (*judgement.findings, *findings)
        return Judgement(
            _verdict(findings) if judgement.verdict is Verdict.VERIFIED else judgement.verdict, findings, shown
        )

    def _with_unchecked_quotations(self, judgement: Judgement, claim: CitedCase) -> Judgement:
        """Where the case itself is an error or unchecked, its quotations need no word of their own."""
        has_error = any(finding.severity is Severity.ERROR for finding in self._existence.findings)
        if not claim.quotations or has_error or judgement.verdict is Verdict.UNCHECKED:
            return judgement
        message = "The quotation was not checked, since no opinion was found at the citation as it is written."
        quoted = (Comparison("quotation", quotation.text, "") for quotation in claim.quotations)
        finding = rules.QUOTE_UNCHECKED.finding(message, *quoted, reason_code=ReasonCode.BY_HAND)
        return replace(judgement, findings=(*judgement.findings, finding))


def _verdict(findings: tuple[Finding, ...]) -> Verdict:
    return Verdict.MISCITED if any(finding.severity is not Severity.NOTE for finding in findings) else Verdict.VERIFIED


def _found(dossier: Dossier, match: Hit) -> Judgement:
    findings = (*_details(dossier, match), *_other_citations(dossier, match.record))
    return Judgement(_verdict(findings), findings, (evidence.of_hit(match, dossier.matched_cite),))


def _other_name(dossier: Dossier, match: Hit) -> Finding | None:
    name, record, fits = dossier.authority.name or "", match.record, dossier.fits(match.record)
    if match.likeness is Likeness.SUCCEEDED:
        is_successor = fits and names.names_an_official(name, record)
        severity = Severity.NOTE if is_successor else Severity.WARNING if fits else Severity.ERROR
    elif match.likeness is Likeness.LIKELY and not fits and not dossier.authority.name_is_guess:
        severity = Severity.WARNING
    else:
        return None
    return rules.WRONG_NAME.finding(
        f"The case at this citation is called {record.title.rstrip('.')}.",
        Comparison("name", name, record.title),
        severity=severity,
        reason_code=ReasonCode.BY_HAND if severity is Severity.WARNING and fits else None,
    )


def _details(dossier: Dossier, match: Hit) -> Iterator[Finding]:
    authority, record = dossier.authority, match.record
    if finding := _other_name(dossier, match):
        yield finding
    if authority.year and record.year and authority.year != record.year:
        is_sure = abs(authority.year - record.year) > 1 or (len(record.date) > 4 and record.year >= _EXACT_DATES_SINCE)
        yield rules.WRONG_YEAR.finding(
            f"{record.title} was decided in {record.year}, not {authority.year}.",
            Comparison("year", str(authority.year), record.date),
            severity=Severity.WARNING if is_sure else Severity.NOTE,
        )
    is_implied = authority.court == "scotus" and any(map(reporters.is_supreme_court, authority.cites))
    if authority.court and not is_implied and courts.differ(authority.court, record.court):
        cited, real = courts.abbreviation(authority.court), courts.abbreviation(record.court)
        message = f"{record.title} was decided by another court: ({real}), not ({cited})."
        yield rules.WRONG_COURT.finding(message, Comparison("court", cited, real))
    if failure := dossier.court_failure:
        yield rules.PART_UNCHECKED.finding(f"The court was not compared. {failure.reason}", reason_code=failure.code)


def _other_citations(dossier: Dossier, record: CaseRecord) -> Iterator[Finding]:
    """Parallel citations and subsequent history."""
    authority = dossier.authority
    unplaced = []
    for cite in () if authority.is_short else (*authority.cites, *authority.history):
        if not cite.page or record.starts_at(cite) or record.starts_at(reporters.in_us_reports(cite) or cite):
            continue
        if any(hit.likeness >= Likeness.PARTLY for hit in dossier.starting_at(cite)):
            continue
        if finding := _wrong_parallel(dossier, record, cite):
            yield finding
        else:
            unplaced.append(str(cite))
    if unplaced:
        yield rules.PART_UNCHECKED.finding(f"The case was found, but no source confirms {' or '.join(unplaced)}.")


def _wrong_parallel(dossier: Dossier, record: CaseRecord, cite: Cite) -> Finding | None:
    if why := reporters.why_no_such_series(cite.reporter):
        return rules.NO_SUCH_REPORTER.finding(why)
    if why := reporters.why_no_such_volume(cite):
        return rules.IMPOSSIBLE_VOLUME.finding(why)
    is_parallel = cite in dossier.authority.cites
    if is_parallel and (real := record.cite_in(cite)):
        message = f"The parallel citation of {record.title} is {real}, not {cite}."
        return rules.WRONG_PARALLEL.finding(message, Comparison("citation", str(cite), str(real)))
    # Denials of certiorari share their pages, and no source has them all.
    other = None if reporters.is_supreme_court(cite) and not is_parallel else leads.holder(dossier, cite)
    if other:
        message = f"{cite} belongs to another case: {evidence.describe(other.record, cite)}."
        return rules.WRONG_PARALLEL.finding(message, Comparison("name", record.title, other.record.title))
    return None
