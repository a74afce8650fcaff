"""What is known of reporters without asking anyone: their spellings, their series and their spans."""

import re
from datetime import date
from functools import cache

from reporters_db import REPORTERS, STATE_ABBREVIATIONS

from verify_refs.cases.claim import Cite, page_number
from verify_refs.cases.us import courts
from verify_refs.text.normalise import squash

SERIES = re.compile(r"(.+?) ?(\d{1,2})(?:d|th|nd|rd)\.?")
# Last volume, first year and last year. reporters-db's own dates are too often wrong to accuse anyone with.
_SPANS: dict[str, tuple[int | None, int, int | None]] = {
    "F.": (300, 1880, 1925),
    "F.2d": (999, 1924, 1993),
    "F.3d": (999, 1993, 2021),
    "F.4th": (None, 2021, None),
    "F. Supp.": (999, 1932, 1998),
    "F. Supp. 2d": (999, 1998, 2014),
    "F. Supp. 3d": (None, 2013, None),
    "F. App'x": (861, 2000, 2021),
    "A.2d": (999, 1938, 2010),
    "A.3d": (None, 2010, None),
    "N.E.2d": (999, 1936, 2014),
    "N.E.3d": (None, 2013, None),
    "P.2d": (999, 1931, 2000),
    "P.3d": (None, 1999, None),
    "So. 2d": (999, 1941, 2009),
    "So. 3d": (None, 2008, None),
    "S.W.2d": (999, 1928, 1999),
    "S.W.3d": (None, 1999, None),
}
PRINTED_LATE = 4  # years by which, by judgement, a decision may be older than the series that prints it
# A volume, the year in which it was being filled, and more volumes a year than the reporter has ever printed.
_GROWTH = {"U.S.": (603, 2024, 6), "S. Ct.": (145, 2025, 1), "F.4th": (120, 2024, 60), "F. Supp. 3d": (760, 2024, 100)}
_SUPREME_COURT = {"U.S.", "S. Ct.", "L. Ed.", "L. Ed. 2d", "U.S. LEXIS"}
_NATIONAL_COURTS = {*_SPANS, "U.S.", "S. Ct.", "L. Ed.", "L. Ed. 2d", "B.R.", "F.R.D.", "F. Cas.", "Fed. Cl."}
_NATIONAL_COURTS |= {"Cl. Ct.", "Ct. Cl.", "T.C.", "M.J.", "Vet. App.", "Ct. Int'l Trade", "U.S. App. D.C."}
_MOST_PAGES_OF_US_REPORTS = 2000  # by judgement, well past the last pages of orders
_NAMED_FOR_STATES_SINCE = 1900  # earlier reports bore their editors' names, and "Wash." was one of Virginia's
# The Court's first reporters, and how many volumes of U.S. Reports come before each.
_NOMINATIVES = {"Dall.": 0, "Cranch": 4, "Wheat.": 13, "Pet.": 25, "How.": 41, "Black": 65, "Wall.": 67}


@cache
def _spellings() -> dict[str, str]:
    reporters = [reporter for group in REPORTERS.values() for reporter in group]
    variants = {squash(text): name for reporter in reporters for text, name in reporter["variations"].items()}
    return variants | {squash(name): name for reporter in reporters for name in reporter["editions"]}


@cache
def _families() -> dict[str, list[str]]:
    families: dict[str, list[str]] = {}
    for name in dict.fromkeys(_spellings().values()):
        families.setdefault(_family(name), []).append(name)
    return families


def _family(reporter: str) -> str:
    numbered = SERIES.fullmatch(reporter)
    return squash(numbered[1] if numbered else reporter)


def standard_spelling(written: str) -> str | None:
    return _spellings().get(squash(written))


def sister_series(reporter: str) -> list[str]:
    """Return every series of the reporter, such as F., F.2d, F.3d and F.4th for any of them."""
    return _families().get(_family(reporter), [])


@cache
def _types(reporter: str) -> set[str]:
    return {one["cite_type"] for group in REPORTERS.values() for one in group if reporter in one["editions"]}


def is_covered(reporter: str) -> bool:
    """Whether the sources aim to hold all of it. They don't for agencies' reports and looseleaf services."""
    return reporter in _NATIONAL_COURTS or not _types(reporter) <= {"specialty", "federal"}


def could_print(cite: Cite, court: str, year: int) -> bool:
    if year and why_not_in_year(cite, year):
        return False
    if not court or not courts.is_known(court):
        return True
    if is_supreme_court(cite) or is_federal(cite):
        return courts.is_federal(court) and (court == "scotus") == is_supreme_court(cite)
    return not (courts.is_federal(court) and "state" in " ".join(_types(cite.reporter)))


def is_closed_to(cite: Cite, court: str) -> bool:
    """Whether it is a series of federal reports that never prints this court's decisions."""
    is_strict = is_supreme_court(cite) or (is_federal(cite) and cite.reporter in _SPANS)
    return is_strict and not could_print(cite, court, 0)


def state(cite: Cite, year: int | None) -> str | None:
    """Return the state for which a reporter is named, as "Cal. App. 5th" is."""
    is_states = (year or 0) >= _NAMED_FOR_STATES_SINCE and _types(cite.reporter) == {"state"}
    return STATE_ABBREVIATIONS.get(cite.reporter.partition(" ")[0]) if is_states else None


def is_database(cite: Cite) -> bool:
    return cite.reporter == "WL" or "LEXIS" in cite.reporter


def is_federal(cite: Cite) -> bool:
    return cite.reporter.startswith(("F.", "B.R.", "Fed. Cl.", "U.S. Dist.", "U.S. App."))


def is_supreme_court(cite: Cite) -> bool:
    return cite.reporter in _SUPREME_COURT


def in_us_reports(cite: Cite) -> Cite | None:
    """Return 5 U.S. 137 for 1 Cranch 137. Other courts had reporters of these names, so only a match counts."""
    before = _NOMINATIVES.get(cite.reporter)
    return None if before is None else Cite(str(before + page_number(cite.volume)), "U.S.", cite.page)


def why_no_such_series(reporter: str) -> str | None:
    series = None if standard_spelling(reporter) else SERIES.fullmatch(reporter)
    family = sister_series(standard_spelling(series[1]) or "") if series else []
    if len(family) < 2:
        return None
    return f"There is no {reporter}: that reporter's only series are {', '.join(sorted(family))}."


def why_no_such_volume(cite: Cite) -> str | None:
    volume, today = page_number(cite.volume), date.today().year
    if cite.is_numbered:
        return f"{cite} is dated in the future." if volume > today else None
    if (last := _SPANS.get(cite.reporter, (None,))[0]) and volume > last:
        return f"There is no volume {volume} of {cite.reporter}: the series ended with volume {last}."
    known, then, pace = _GROWTH.get(cite.reporter, (volume, today, 0))
    if volume > known + pace * (today - then + 1):
        return f"{cite.reporter} has not reached volume {volume}."
    return None


def why_no_such_page(cite: Cite) -> str | None:
    is_past_the_end = cite.reporter == "U.S." and cite.number > _MOST_PAGES_OF_US_REPORTS
    return f"No volume of U.S. Reports has a page {cite.page}." if is_past_the_end else None


def why_not_in_year(cite: Cite, year: int) -> str | None:
    _, first, last = _SPANS.get(cite.reporter, (None, 0, None))
    if year < first - PRINTED_LATE:
        return f"{cite.reporter} began in {first}, so it can't hold a case of {year}."
    if last and year > last + 1:
        return f"{cite.reporter} ended in {last}, so it can't hold a case of {year}."
    return None
