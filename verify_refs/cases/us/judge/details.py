"""The parts of a citation against the case that was found. Each agrees, or gets a finding that says it differs or
was not compared."""

from collections.abc import Iterator

from verify_refs.cases import names, rules
from verify_refs.cases.claim import Cite, LaterDecision
from verify_refs.cases.names import NameMatch
from verify_refs.cases.names.party_match import is_only_the_end
from verify_refs.cases.record import CaseRecord
from verify_refs.cases.us import courts, reporters
from verify_refs.cases.us.judge import evidence, near_matches
from verify_refs.cases.us.judge.dossier import YEARS_ADRIFT, CaseDossier, Hit
from verify_refs.core.model import Comparison, Finding, ReasonCode, Severity
from verify_refs.text.normalise import squash

_EXACT_DATES_SINCE = 1900  # older reports are often cited by the year of the court's term


def of_name(dossier: CaseDossier, hit: Hit) -> Iterator[Finding]:
    name, record = dossier.authority.name or "", hit.record
    called = f"The case is called {record.title.rstrip('.')}"
    comparison = Comparison("name", name, record.title)
    if hit.name_match is NameMatch.SAME:
        if names.is_reversed(name, record):
            message = f"{called}, with the parties the other way round."
            yield rules.WRONG_NAME.finding(message, comparison, severity=Severity.NOTE)
        elif names.is_misspelt(name, record):
            yield rules.WRONG_NAME.finding(f"{called}, which is spelt otherwise.", comparison, severity=Severity.NOTE)
        elif any(map(is_only_the_end, names.parties(name), names.parties(record.name))):
            # With no fuller caption beside it, "Old Chief" can't be told from a rare given name and a surname.
            message = f"{called}. Only a party's last word is cited, which is right if it is a whole surname."
            yield rules.PART_UNCHECKED.finding(message, comparison)
    elif hit.name_match is NameMatch.CONTINUED:
        yield rules.PART_UNCHECKED.finding(f"Part of the name was not compared: the source has only “{record.title}”.")
    elif hit.name_match is NameMatch.LIKELY and len(names.parties(name)) == 1:
        return  # the citation leaves a party out
    elif not dossier.fits(record) and not any(party.is_cut_off for party in names.parties(record.name)):
        yield rules.WRONG_NAME.finding(f"{called}.", comparison, severity=Severity.ERROR)
    elif hit.name_match is NameMatch.SUCCEEDED and "scotus" not in (record.court, dossier.authority.court):
        # The Supreme Court's captions are fixed in print, while a lower court's docket follows the office.
        yield rules.WRONG_NAME.finding(
            f"{called}, after another holder of the office.", comparison, severity=Severity.NOTE
        )
    else:
        message = f"{called}, which bears out only part of the cited name. Check it by hand."
        yield rules.PART_UNCHECKED.finding(message, comparison, reason_code=ReasonCode.BY_HAND)


def of_decision(dossier: CaseDossier, hit: Hit) -> Iterator[Finding]:
    """Compares the year and the court."""
    authority, record = dossier.authority, hit.record
    is_implied = authority.court == "scotus" and any(map(reporters.is_supreme_court, authority.cites))
    court = None if is_implied else authority.court
    yield from _wrong_year_or_court(record, authority.year, court)
    if failure := dossier.court_gap:
        yield rules.PART_UNCHECKED.finding(f"The court was not compared. {failure.reason}", reason_code=failure.code)
    elif court and not record.court and (closed := [one for one in record.cites if reporters.is_closed_to(one, court)]):
        cited = courts.abbreviation(court)
        message = f"{record.title} is at {closed[0]}, in reports that don't print that court ({cited})."
        severity = _gravity(record, authority.year)
        yield rules.WRONG_COURT.finding(message, Comparison("court", cited, ""), severity=severity)
    elif court and not record.court:
        yield rules.PART_UNCHECKED.finding("The court was not compared, since the source doesn't give it.")
    if authority.year and not record.year:
        yield rules.PART_UNCHECKED.finding("The year was not compared, since the source doesn't give it.")


def of_docket(dossier: CaseDossier, hit: Hit) -> Iterator[Finding]:
    """A suit has a number in each court and for each joined case, and a source keeps one, so a difference is a note."""
    cited, found = dossier.authority.docket, hit.record.docket
    if cited and not near_matches.has_docket(dossier, hit):
        said = f"the source has {found}" if found else "the source doesn't give it"
        yield rules.PART_UNCHECKED.finding(f"The docket number {cited} was not confirmed: {said}.")


def of_parallels(dossier: CaseDossier, record: CaseRecord) -> Iterator[Finding]:
    unplaced = []
    for cite in () if dossier.authority.is_short else dossier.authority.cites:
        if not cite.page or record.starts_at(cite) or record.starts_at(reporters.in_us_reports(cite) or cite):
            continue
        if any(hit.name_match >= NameMatch.ALIKE and dossier.fits(hit.record) for hit in dossier.starting_at(cite)):
            continue
        if finding := _impossible(cite) or _wrong_parallel(dossier, record, cite):
            yield finding
        else:
            unplaced.append(cite)
    message = f"The case was found, but no source confirms {' or '.join(map(str, unplaced))}."
    # A reader pulls the case by a database's number, and it would be unchecked if it stood alone.
    if any(reporters.is_database(cite) for cite in unplaced):
        yield rules.PART_UNCHECKED.finding(f"{message} Check it by hand.", reason_code=ReasonCode.BY_HAND)
    elif unplaced:
        yield rules.PART_UNCHECKED.finding(message)


def of_history(dossier: CaseDossier, record: CaseRecord) -> Iterator[Finding]:
    """Checks that each later decision is one of the same dispute."""
    for decision in () if dossier.authority.is_short else dossier.authority.later_decisions:
        cites = [cite for cite in decision.cites if cite.page]
        findings = [found for cite in cites if (found := _impossible(cite) or _other_dispute(dossier, decision, cite))]
        hits = [hit for cite in cites for hit in dossier.starting_at(cite) if hit.name_match >= NameMatch.ALIKE]
        if findings:
            yield from findings
        elif not hits:
            yield _unconfirmed_history(dossier, decision)
        elif all(0 < hit.record.year < record.year for hit in hits):
            message = f"{evidence.describe(hits[0].record, cites[0])} came before this decision, not after it."
            yield rules.WRONG_PARALLEL.finding(message)
        else:
            faults = (list(_wrong_year_or_court(hit.record, decision.year, decision.court)) for hit in hits)
            yield from min(faults, key=len)


def _wrong_year_or_court(record: CaseRecord, year: int | None, court: str | None) -> Iterator[Finding]:
    if year and record.year and year != record.year:
        has_exact_date = len(record.date) > len("YYYY") and record.year >= _EXACT_DATES_SINCE
        yield rules.WRONG_YEAR.finding(
            f"{record.title} was decided in {record.year}, not {year}.",
            Comparison("year", str(year), record.date),
            severity=Severity.WARNING if has_exact_date or abs(year - record.year) > 1 else Severity.NOTE,
        )
    if court and courts.differ(court, record.court):
        cited, real = courts.abbreviation(court), courts.abbreviation(record.court)
        message = f"{record.title} was decided by another court: ({real}), not ({cited})."
        yield rules.WRONG_COURT.finding(message, Comparison("court", cited, real), severity=_gravity(record, year))


def _gravity(record: CaseRecord, year: int | None) -> Severity:
    """A wrong court is a slip. With a wrong year as well, the citation describes some other decision."""
    is_far = year and record.year and abs(year - record.year) > YEARS_ADRIFT
    return Severity.ERROR if is_far else Severity.WARNING


def _impossible(cite: Cite) -> Finding | None:
    if why := reporters.why_no_such_series(cite.reporter):
        return rules.NO_SUCH_REPORTER.finding(why)
    why = reporters.why_no_such_volume(cite) or reporters.why_no_such_page(cite)
    return rules.IMPOSSIBLE_VOLUME.finding(why) if why else None


def _wrong_parallel(dossier: CaseDossier, record: CaseRecord, cite: Cite) -> Finding | None:
    if real := record.cite_in(cite):
        message = f"The parallel citation of {record.title} is {real}, not {cite}."
        return rules.WRONG_PARALLEL.finding(message, Comparison("citation", str(cite), str(real)))
    others = [hit for hit in dossier.starting_at(cite) if hit.name_match is not NameMatch.UNKNOWN]
    other = near_matches.holder(dossier, cite) or next((hit for hit in others if not dossier.fits(hit.record)), None)
    if other:
        return _belongs_to(other, cite, record.title, Severity.WARNING)
    court = "scotus" if any(map(reporters.is_supreme_court, record.cites)) else record.court
    if reporters.is_closed_to(cite, court) or (record.year and reporters.why_not_in_year(cite, record.year)):
        message = f"{cite} can't be a citation of {record.title}, given the court that decided it and the year."
        # Where the suit is there too, the writer has only run two of its decisions together.
        is_same_suit = any(hit.name_match >= NameMatch.ALIKE for hit in others)
        return rules.WRONG_PARALLEL.finding(message, severity=Severity.WARNING if is_same_suit else Severity.ERROR)
    return None


def _other_dispute(dossier: CaseDossier, decision: LaterDecision, cite: Cite) -> Finding | None:
    # Orders on petitions share their pages, and only U.S. Reports sets those pages apart.
    is_among_orders = decision.is_on_petition and cite.reporter != "U.S."
    if is_among_orders or "subnom" in squash(decision.ruling) or not (other := near_matches.holder(dossier, cite)):
        return None
    severity = Severity.WARNING if decision.is_on_petition else Severity.ERROR
    return _belongs_to(other, cite, dossier.authority.name or "", severity)


def _belongs_to(other: Hit, cite: Cite, name: str, severity: Severity) -> Finding:
    message = f"{cite} belongs to another case: {evidence.describe(other.record, cite)}."
    return rules.WRONG_PARALLEL.finding(message, Comparison("name", name, other.record.title), severity=severity)


def _unconfirmed_history(dossier: CaseDossier, decision: LaterDecision) -> Finding:
    """A ruling on the merits is an authority in its own right, so someone must look. No source lists every order."""
    cited = ", ".join(map(str, decision.cites))
    message = f"The case was found, but no source confirms “{decision.ruling}” at {cited}."
    if decision.is_on_petition:
        return rules.PART_UNCHECKED.finding(message)
    if there := next((hit for cite in decision.cites for hit in dossier.starting_at(cite)), None):
        message += f" The case there is {there.record.title.rstrip('.')}."
    elif failure := dossier.gap:
        return rules.PART_UNCHECKED.finding(f"{message} {failure.reason}", reason_code=failure.code)
    return rules.PART_UNCHECKED.finding(f"{message} Check it by hand.", reason_code=ReasonCode.BY_HAND)
