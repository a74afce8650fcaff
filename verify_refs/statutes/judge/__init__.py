"""A claim and its dossier give a verdict. Nothing here asks a source."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from verify_refs.core.model import Evidence, Finding, Judgement, ReasonCode, Severity, Verdict
from verify_refs.legal.federal import CFR, PUBLIC_LAW, REGISTER, STATUTES, USC
from verify_refs.lookup import Gap
from verify_refs.statutes import links, rules, tables
from verify_refs.statutes.claim import Cite, StatuteClaim, written
from verify_refs.statutes.judge import subsections
from verify_refs.statutes.judge.impossible import YEAR_BEFORE_FIRST_VOLUME, why_impossible
from verify_refs.statutes.judge.outline import Outline
from verify_refs.statutes.judge.quotations import Quotations, not_compared
from verify_refs.statutes.record import Dossier, Record, evidence

_FIRST_YEAR_HELD = {USC: 1994, CFR: 2017}
# These titles were re-enacted before govinfo's first edition, and sections below these numbers vanished with no stub.
_FORMER_NUMBERS = {"31": 1300, "46": 1600, "49": 2900}


class Judge:
    def __init__(self, dossiers: Mapping[Cite, Dossier], editions: Mapping[tuple[Cite, int], Record]) -> None:
        self._dossiers = dossiers
        self._editions = editions
        self._outlines: dict[Record, Outline] = {}

    def __call__(self, claim: StatuteClaim) -> Judgement:
        dossier = self._dossiers[claim.cite]
        judgement = self._found(claim, dossier, dossier.record) if dossier.record else _absent(claim, dossier)
        unread = (
            not_compared(one.text, judgement.reason or "", judgement.reason_code)
            for one in claim.quotations
            if judgement.reason_code
        )
        return replace(judgement, findings=(*judgement.findings, *unread, *_wrong_year(claim)))

    def _found(self, claim: StatuteClaim, dossier: Dossier, record: Record) -> Judgement:
        proof, findings = list(dossier.evidence), list[Finding]()
        named = self._editions.get((claim.cite, claim.year or 0))
        if record.fate and claim.is_guess:
            return _by_hand(claim, f"It was read as {claim.cite}, which is {record.fate}.", dossier)
        if record.fate:
            told = record.heading.strip("[].")
            findings.append(rules.NOT_IN_FORCE.finding(f"{claim.cite} is not in force under that number: {told}."))
        elif dossier.is_former:
            message = f"{claim.cite} is in an earlier edition, but was not found in the law in force."
            findings.append(rules.NOT_IN_FORCE.finding(message))
        if dossier.is_respelled:
            if not claim.labels or record.citation != f"{claim.cite}{claim.labels[0]}":
                return _by_hand(claim, f"There is no {claim.cite}, but there is {record.citation}.", dossier)
            findings.append(rules.PROVISION_SLIP.finding(f"The section is {record.citation}, with no parentheses."))
        elif claim.cite.number.islower() and record.citation.endswith(claim.cite.number.upper()):
            findings.append(rules.PROVISION_SLIP.finding(f"There is no {claim.cite}, but there is {record.citation}."))
        if claim.labels and record.citation.endswith((written(claim.labels[:1]), f"{claim.cite}{claim.labels[0]}")):
            claim = replace(claim, labels=claim.labels[1:])
        if named:
            proof.append(evidence("govinfo", named, None))
        compared = named or record
        if outline := self._outline(compared):
            doubt = _doubt(claim, dossier, is_named_edition=bool(named))
            quotations = Quotations(claim, outline, doubt, self._outline_of)
            findings += subsections.examine(claim, outline, doubt)
            findings += (finding for one in claim.quotations for finding in quotations.examine(one))
            proof[-1] = replace(proof[-1], comparisons=tuple(quotations.shown))
        else:
            findings += _not_compared(claim, dossier)
        is_miscited = any(finding.severity is not Severity.NOTE for finding in findings)
        return Judgement(Verdict.MISCITED if is_miscited else Verdict.VERIFIED, tuple(findings), tuple(proof))

    def _outline(self, record: Record | None) -> Outline | None:
        if not record or not record.paragraphs:
            return None
        return self._outlines.get(record) or self._outlines.setdefault(record, Outline(record.paragraphs))

    def _outline_of(self, cite: Cite) -> Outline | None:
        return self._outline(self._dossiers[cite].record) if cite in self._dossiers else None


def _doubt(claim: StatuteClaim, dossier: Dossier, *, is_named_edition: bool) -> str:
    """Say why the text in hand may not be the one that the writer means."""
    if claim.is_guess:
        return "The citation may have been misread."
    if is_named_edition:
        return ""
    if claim.year or claim.is_historical:
        return "It may be of an earlier text, which was not compared."
    return (
        "The text in force was not to be had, so an earlier one was compared."
        if dossier.gap or dossier.is_former
        else ""
    )


def _not_compared(claim: StatuteClaim, dossier: Dossier) -> Iterator[Finding]:
    gap = dossier.gap or Gap(ReasonCode.COVERAGE, "No source here gives its text.")
    if claim.labels:
        cited = ", ".join(map(written, (claim.labels, *claim.siblings)))
        message = f"{claim.cite} exists, but whether it has a subsection {cited} was not checked. {gap.reason}"
        yield rules.PART_UNCHECKED.finding(message)
    elif claim.pin:
        yield rules.PART_UNCHECKED.finding(f"{claim.cite} exists, but “{claim.pin}” was not checked. {gap.reason}")
    if claim.cite.code in (PUBLIC_LAW, STATUTES, REGISTER):
        message = f"Only the number {claim.cite} was checked, not that it is the law or notice which the text names."
        yield rules.PART_UNCHECKED.finding(message)
    yield from (not_compared(one.text, gap.reason, gap.code) for one in claim.quotations)


def _absent(claim: StatuteClaim, dossier: Dossier) -> Judgement:
    cite = claim.cite
    impossible = f"There is no {cite}." if cite.is_rule else why_impossible(cite)
    if dossier.gap and not impossible:
        return replace(dossier.gap.judgement(), evidence=tuple(dossier.evidence), search_url=links.page(cite))
    if claim.is_guess:
        return _by_hand(claim, f"It was read as {cite}, which was not found, but it may have been misread.", dossier)
    if impossible and not (cite.is_rule and (claim.is_historical or claim.year)):
        proof = Evidence(tables.SOURCE, impossible, links.page(cite) if cite.is_rule else None)
        return Judgement(Verdict.NONEXISTENT, (rules.NO_SUCH_PROVISION.finding(impossible),), (proof,))
    if impossible or (cite.code in _FIRST_YEAR_HELD and _may_be_older_than_the_sources(claim)):
        return _by_hand(claim, f"{cite} is not in force, and it may be of a time that the sources don't hold.", dossier)
    if cite.code == USC:
        message = f"{cite} is not in the Code in force, nor in the earlier editions that were tried."
    elif cite.code == CFR:
        message = f"{cite} is not in the C.F.R., and has not been since 2017. Rules removed before then are not held."
    elif cite.code == PUBLIC_LAW and int(cite.number) > (
        last := tables.LAST_LAWS.get(int(cite.title), int(cite.number))
    ):
        message = f"govinfo has no {cite}, and the last public law of that Congress was number {last}."
    else:
        reason = f"govinfo has no link for {cite}, but it lacks some real ones. Check it by hand."
        return replace(_by_hand(claim, "", dossier), reason=reason, reason_code=ReasonCode.COVERAGE)
    finding = rules.PROVISION_NOT_FOUND.finding(message)
    return Judgement(Verdict.NOT_FOUND, (finding,), tuple(dossier.evidence), search_url=links.page(cite))


def _may_be_older_than_the_sources(claim: StatuteClaim) -> bool:
    cite = claim.cite
    if claim.is_historical or (claim.year and claim.year < _FIRST_YEAR_HELD[cite.code]):
        return True
    digits = "".join(filter(str.isdecimal, cite.number.partition("-")[0]))
    return cite.code == USC and int(digits) < _FORMER_NUMBERS.get(cite.title, 0)


def _by_hand(claim: StatuteClaim, reason: str, dossier: Dossier) -> Judgement:
    return Judgement(
        Verdict.UNCHECKED,
        evidence=tuple(dossier.evidence),
        reason=f"{reason} Check it by hand.",
        reason_code=ReasonCode.BY_HAND,
        search_url=links.page(claim.cite),
    )


def _wrong_year(claim: StatuteClaim) -> Iterator[Finding]:
    """A notice that is dated late in December is printed in the next year's volume."""
    cite = claim.cite
    if cite.code == REGISTER and claim.year and cite.title.isdecimal() and not claim.is_guess:
        year = YEAR_BEFORE_FIRST_VOLUME[REGISTER] + int(cite.title)
        if claim.year not in (year, year - 1):
            message = f"Volume {cite.title} of the Federal Register is of {year}, not {claim.year}."
            yield rules.PROVISION_SLIP.finding(message, reason_code=ReasonCode.BY_HAND)
