"""A pin cite against what is known of its case's pages."""

from verify_refs.cases import rules
from verify_refs.cases.claim import Authority, Pin
from verify_refs.cases.opinion.reading import Reading
from verify_refs.core.model import Comparison, Finding

_LONGEST_CASE = 700  # pages; by judgement, longer than all but a handful of reported cases


def examine(authority: Authority, reading: Reading, pin: Pin, later_case: str | None) -> Finding | None:
    """Gives a finding if the pin is outside the case's pages, or couldn't be compared.

    `later_case` names another case that is known to start between this one's first page and the pin.
    """
    record, name = reading.record, authority.name
    if authority.is_short:
        return None  # its page is how the case was found
    if record.cite_in(pin.cite) not in (None, pin.cite):
        return None  # the citation itself is reported as wrong
    if pages := record.pages(pin.cite):
        first, last = pages
        if first <= pin.first <= pin.last <= last:
            return None
        return _outside(pin, f"is outside {name}, which runs from {first} to {last}", f"{first}-{last}")
    first, last_marked = pin.cite.number, reading.page_marks(pin.cite)[-1][1]
    if first <= pin.first <= pin.last <= last_marked:
        return None
    if later_case:
        return _outside(pin, f"is past the start of a later case, {later_case}", f"from {first}")
    # A placeholder for the last page comes with the length of the whole text.
    is_measured = bool(record.last_page) and record.cites[0] == pin.cite
    longest = (record.most_pages if is_measured else None) or _LONGEST_CASE
    if not first <= pin.first <= first + longest:
        return _outside(pin, f"can't be in {name}, which starts on page {first}", f"from {first}")
    return rules.PART_UNCHECKED.finding(f"Page {pin} was not compared, since no source says where the case ends.")


def _outside(pin: Pin, why: str, pages: str) -> Finding:
    return rules.PIN_OUTSIDE_CASE.finding(f"Page {pin} {why}.", Comparison("pages", str(pin), pages))
