"""Citations that can't be right, whatever a source holds."""

import datetime

from verify_refs.legal.federal import CFR, PUBLIC_LAW, REGISTER, STATUTES, USC
from verify_refs.statutes import tables
from verify_refs.statutes.claim import Cite

# Each has had a volume a year since then; the Statutes at Large only from 1938.
YEAR_BEFORE_FIRST_VOLUME = {REGISTER: 1935, STATUTES: 1886}
_FIRST_CONGRESS = 1789


def why_impossible(cite: Cite) -> str | None:
    if not cite.title.isdecimal():
        return None
    title, year = int(cite.title), datetime.date.today().year
    if cite.code == USC and title not in tables.CODE_TITLES:
        return f"The U.S. Code has no title {title}. Its titles run from 1 to 54, without 53."
    if cite.code == CFR and title not in tables.REGULATION_TITLES:
        return f"The C.F.R. has no title {title}. Its titles run from 1 to 50."
    if cite.code == PUBLIC_LAW and _FIRST_CONGRESS + 2 * (title - 1) > year:
        return f"Congress number {title} has not yet met."
    if cite.code in YEAR_BEFORE_FIRST_VOLUME and (due := YEAR_BEFORE_FIRST_VOLUME[cite.code] + title) > year:
        return f"Volume {title} of {cite.code} is not due until {due}."
    return None
