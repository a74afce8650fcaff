"""What one place says of a case besides its citation. Each thing agrees, differs, or is said not to be compared."""

from collections.abc import Iterator
from datetime import date

from verify_refs.cases import rules
from verify_refs.cases.claim import Particulars
from verify_refs.cases.opinion import authors
from verify_refs.cases.opinion.reading import Reading
from verify_refs.cases.record import CaseRecord
from verify_refs.cases.us import courts
from verify_refs.core.model import Comparison, Finding, Severity

DAYS_TO_ENTER = 7  # by judgement, how long after its signing a decision may be entered, and so dated by a source
# CourtListener often dates a decision by a later step: the denial of a rehearing, or an amendment. The Supreme Court
# rules on June's petitions in October.
DAYS_TO_REHEAR = 120


def examine(said: Particulars, record: CaseRecord, reading: Reading | None) -> Iterator[Finding]:
    """`reading` is None where no text was sought, as for a case that was found only by its docket number."""
    if said.date and not record.is_docket and said.date[:4] == record.date[:4]:
        yield from _of_date(said.date, record)
    if said.court_name:
        yield from _of_court(said, record)
    yield from filter(None, (authors.examine(author, reading) for author in said.authors))
    if said.unpaged_pins:
        message = f"The pin ({', '.join(said.unpaged_pins)}) was not compared, since only a reporter's pages can be."
        yield rules.PART_UNCHECKED.finding(message)
    yield from _of_terms(said.terms, reading)
    if said.is_linked:
        yield rules.PART_UNCHECKED.finding("The link in the citation was not followed.")


def _of_date(cited: str, record: CaseRecord) -> Iterator[Finding]:
    if record.date.startswith(cited):
        return
    if cited.startswith(record.date):
        yield rules.PART_UNCHECKED.finding(f"The date was compared only as far as the source gives it: {record.date}.")
    elif not record.citations:
        # It was found by its docket number, which the suit's other decisions share.
        yield rules.PART_UNCHECKED.finding(f"The suit has a decision of {record.date}, but none of {cited} was found.")
    elif _may_both_be_right(cited, record.date):
        message = f"The source dates {record.title} {record.date}, not {cited}. It may give another step's day."
        yield rules.WRONG_DATE.finding(message, Comparison("date", cited, record.date), severity=Severity.NOTE)
    else:
        message = f"{record.title} was decided on {record.date}, not {cited}."
        yield rules.WRONG_DATE.finding(message, Comparison("date", cited, record.date))


def _may_both_be_right(cited: str, real: str) -> bool:
    try:
        later = _day(real) - _day(cited)
    except ValueError:  # no such day
        return False
    return -DAYS_TO_ENTER <= later.days <= DAYS_TO_REHEAR


def _day(written: str) -> date:
    """A month alone stands for its middle."""
    return date.fromisoformat(f"{written}-15"[: len("YYYY-MM-DD")])


def _of_court(said: Particulars, record: CaseRecord) -> Iterator[Finding]:
    named, real = said.court, record.court
    if not named or not courts.is_known(real):
        yield rules.PART_UNCHECKED.finding(f"The court ({said.court_name}) was not compared.")
    elif courts.differ(named, real):
        message = (
            f"{record.title} was decided by another court: ({courts.abbreviation(real)}), not the {said.court_name}."
        )
        is_history = said.may_be_court_below and _may_review(real, named)
        comparison = Comparison("court", said.court_name, courts.abbreviation(real))
        yield rules.WRONG_COURT.finding(message, comparison, severity=Severity.NOTE if is_history else None)


def _may_review(court: str, below: str) -> bool:
    if courts.state(court):
        return courts.state(court) == courts.state(below)
    return court == "scotus" or (courts.is_federal(below) and not courts.is_federal_appellate(below))


def _of_terms(terms: tuple[str, ...], reading: Reading | None) -> Iterator[Finding]:
    missing = [term for term in terms if not (reading and (passage := reading.find(term)) and passage.is_exact)]
    if missing:
        quoted = ", ".join(f"“{term}”" for term in missing)
        if reading and reading.is_whole:
            yield rules.PART_UNCHECKED.finding(f"The opinion doesn't have {quoted}, which may be the writer's own.")
        else:
            yield rules.PART_UNCHECKED.finding(f"The opinion's text was not to hand, to look for {quoted}.")
