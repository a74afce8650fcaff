"""Docket numbers, which every court and every lawyer writes differently."""

import re

_DISTRICT = re.compile(r"(?<!\d)(?:19|20)?(\d\d)[ -]*([a-z]{1,5})\.?[ -]*(\d{1,6})(?!\d)", re.IGNORECASE)
_PLAIN = re.compile(r"(?<!\d)(?:19|20)?(\d\d)[-–](\d{1,6})(?!\d)")


def core(docket: str | None) -> str | None:
    """Gives the year and the serial number: "22-1461" for both "1:22-cv-01461-PKC" and "22 Civ. 1461"."""
    # A number and nothing else, as an appeal has, needs no search.
    found = docket and (_PLAIN.fullmatch(docket) or _DISTRICT.search(docket) or _PLAIN.search(docket))
    return f"{found[1]}-{int(found.groups()[-1])}" if found else None


def as_filed(docket: str | None) -> str | None:
    """Writes the number as the federal courts' own system does, without the office and the judge."""
    if found := _DISTRICT.search(docket or ""):
        kind = {"civ": "cv", "c": "cv", "crim": "cr"}.get(found[2].lower(), found[2].lower())
        return f"{found[1]}-{kind}-{int(found[3]):05}"
    found = _PLAIN.search(docket or "")
    return f"{found[1]}-{found[2]}" if found else None
