"""Where a person can look a provision up."""

from verify_refs.legal.federal import CFR, PUBLIC_LAW, REGISTER, STATUTES, USC
from verify_refs.statutes.claim import Cite

_RULES = "https://www.uscourts.gov/forms-rules/current-rules-practice-procedure"
_FIRST_SLIP_CONGRESS = 104  # govinfo has earlier laws only in the Statutes at Large
GOVINFO = "https://www.govinfo.gov"
USCODE = "https://uscode.house.gov"
ECFR = "https://www.ecfr.gov"


def page(cite: Cite) -> str:
    if cite.code == USC:
        return USCODE + section_path(cite)
    if cite.code == CFR:
        return f"{ECFR}/current/title-{cite.title}/{'part' if cite.is_part else 'section'}-{cite.number}"
    return _RULES if cite.is_rule else GOVINFO + link_path(cite)


def section_path(cite: Cite) -> str:
    return f"/us/usc/t{cite.title}/s{cite.number}/"


def link_path(cite: Cite) -> str:
    if cite.code == PUBLIC_LAW:
        collection = "plaw" if int(cite.title) >= _FIRST_SLIP_CONGRESS else "statute"
        return f"/link/{collection}/{cite.title}/public/{cite.number}"
    collection = {USC: "uscode", STATUTES: "statute", REGISTER: "fr"}[cite.code]
    return f"/link/{collection}/{cite.title}/{cite.number}"
