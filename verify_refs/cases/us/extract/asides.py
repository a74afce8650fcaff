"""The court and year of a citation that gives them in a table, under labels or in its sentence."""

import re

from verify_refs.cases.us import courts
from verify_refs.cases.us.extract.tails import DAY, YEAR

_COURT = r"(?:[A-Z\d][\w.]{0,12} ?){1,4}"
_SEPARATOR = r"[ ,;.|–—-]{1,4}"
_AFTER = re.compile(
    rf"{_SEPARATOR}(?:(?:Court|Decided by): (?P<labelled>{_COURT}?)(?=\.? (?:- )?[A-Z][a-z]+(?: \w+)?:|[,;|]| [|‖-]|$)"
    rf"|(?:Year|Decided|(?:Year|Date) [Dd]ecided): {DAY}?(?P<year>{YEAR})\b)"
    rf"|(?: ?\|)(?: (?P<cell>[^|]{{1,30}}?) ?)(?=\|)"
    rf"|,? \(?(?:(?:which )?was )?decided(?: by the (?P<by>{_COURT}))?(?: ?(?:in|on) {DAY}?(?P<when>{YEAR})\b)?"
)
_BEFORE = re.compile(
    rf"(?:[Tt]he (?P<court>{_COURT})|[Cc]ourt )(?:so )?(?:held|ruled|decided|said|explained)"
    rf"(?: in (?P<year>{YEAR}),?)? in $"
    rf"|\b(?:[Tt]he|[Aa]|[Ii]ts) (?:landmark )?(?P<dated>{YEAR}) (?:landmark )?(?:case|decision|ruling)(?: of| in|,)? $"
)
_LABEL_OR_CASE = re.compile(r"(?P<label>(?:Court|Year|Decided): )| v\. |In re ")
_LONGEST_LEAD = 70  # characters that _BEFORE can match
_MOST_FIELDS = 3  # a court, a year and one other cell


def decided(text: str, start: int, end: int) -> tuple[str | None, int | None]:
    """Return the court and year that stand beside the citation from `start` to `end`."""
    lead = _BEFORE.search(text, max(start - _LONGEST_LEAD, 0), start)
    fields = list(lead.groups()) if lead else []
    for _ in range(_MOST_FIELDS):
        found = _AFTER.match(text, end)
        if not found or ((found["labelled"] or found["year"]) and _labels_come_first(text)):
            break
        fields += found.groups()
        end = found.end()
    written = [field.strip() for field in fields if field]
    year = next((int(field) for field in written if re.fullmatch(YEAR, field)), None)
    return next(filter(None, map(_federal_court, written)), None), year


def _labels_come_first(text: str) -> bool:
    """Whether each entry gives its court or year before its case, so that those after a citation are the next one's."""
    first = _LABEL_OR_CASE.search(text)
    return bool(first and first["label"])


def _federal_court(written: str) -> str | None:
    """Outside a parenthesis, "Cal." or "U.S." may name only the jurisdiction."""
    court = courts.court_id(written)
    is_named = court and courts.is_federal(court) and (court != "scotus" or "Supreme" in written)
    return court if is_named else None
