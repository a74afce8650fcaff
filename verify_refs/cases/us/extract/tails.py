"""What stands around a citation: docket number, pins, court and year, and subsequent history."""

import re
from datetime import date
from typing import NamedTuple

from verify_refs.cases.claim import Cite, Pin
from verify_refs.cases.us import courts
from verify_refs.legal.pinpoints import FOOTNOTE

_PIN_PAGES = re.compile(rf"(?P<other>[*¶].*|\(\w+\))|(?P<note>{FOOTNOTE})|(?P<first>\d+)(?: ?[-–—] ?(?P<last>\d+))?")
# A page that is given after the year: "(2009), at p. 678".
LATE_PIN = re.compile(
    r",? (?:at (?:pp?\. ?|pages? )?|pp?\. ?|pages? )(\d{1,5}+(?: ?[-–] ?\d{1,5}+)?)(?=[,;)]|\.(?!\d)|$| [(|])"
)
TO_PARALLEL = re.compile(r" ?[,;]? ?[(\[]?|[)\]] ?,? ?[(\[]?")

MONTH = r"(?:Jan|Feb|Mar|Apr|May|June?|July?|Aug|Sept?|Oct|Nov|Dec)[a-z]{0,6}\.?"
YEAR = r"(?:1[6-9]|20)\d\d"
DAY = rf"(?:(?:filed |decided )?{MONTH} ?(?:\d\d? ?,? ?)?|\d\d?/\d\d?/)"
_COURT = r"[^()\[\]“”\"]{0,60}?(?:\[[^\[\]]{1,15}\])?"  # "Tex. App.—Houston [1st Dist.]"
_DECIDED = re.compile(
    rf"[)\]]?[,.]? ?[(\[] ?(?P<court>{_COURT})[ ,]*{DAY}?(?<!\d)(?P<year>{YEAR})(?: ?,[^()]{{1,40}})? ?[)\]]"
)
_COURT_ALONE = re.compile(r" ?[(\[](?P<court>[^()\[\]]{2,45})[)\]]")
FULL_DATE = re.compile(rf"{MONTH} ?(?:\d\d? ?,? ?)?{YEAR}|\d\d?/\d\d?/\d{{2,4}}")
_STAR_PAGES = re.compile(r"\*+ ?(\d+(?: ?[-–—] ?\*?\d+)?)")
_EXPLAINS = re.compile(r"[a-z]+ing\b|[a-z]{3,} [a-z]{2,} [a-z]{2,}")
# With no parenthesis around it. A reporter after it would make it a volume.
_BARE_YEAR = re.compile(rf" (?P<year>{YEAR})\b(?![-/]| ?[A-Z][A-Z.])")
# California and Louisiana put the court and date before the reporter, with the docket number inside or before them.
_NUMBER_AND_PIN = r", (?:Nos?\. ?)?(?P<number>\d{2,4}[-–,](?:[A-Z]{1,3}[-–])?\d{1,5})(?:,? pp?\. ?\d[\d–, -]{0,12}?)?,?"
DECIDED_BY_NUMBER = re.compile(rf"{_NUMBER_AND_PIN} \([^()]{{0,30}}\d/\d")
DECIDED_FIRST = re.compile(
    rf"(?:{_NUMBER_AND_PIN})?"
    rf" ?\((?P<court>[^()]{{0,30}}?)[ ,]*"
    rf"(?:(?:{MONTH} \d\d?, |\d\d?/\d\d?/)?(?P<year>{YEAR})|\d\d?/\d\d?/(?P<yy>\d\d))"
    r"(?:, (?:Case |Civ\. )?No\. ?(?P<inner>[^()]{3,40}))?\)(?:[,;:]| [|–—-]| (?:- )?Citation:)? ?$"
)

_DOCKET_LABEL = (
    r"(?:(?:Civ(?:il|\.)?|Crim(?:inal|\.)?|Case|Cause|Docket|Index|Appeal|Adv\.|Bankr\.|C\.?A\.?|Misc\.|MDL) ?"
    r"(?:Action |Act\. |A\. ?)?)?(?:Nos?\.|NO\.|Nos?\b|#):? ?"
)
_DOCKET_NUMBER = (
    r"(?:[A-Z][A-Za-z.]{0,6}[ -]){0,3}[A-Za-z.]{0,8}\d[\w:./–-]{0,30}+"
    r"(?: (?:[A-Z][A-Za-z.-]{0,8}|-|\d[\w:./-]{0,20}+)(?![a-z])){0,8}(?: ?\([A-Z][A-Za-z/-]{1,8}\)){0,3}"
)
_BARE_DOCKET = (
    r"(?:\d{1,2}:)?\d{2,4}(?:[- ]?(?i:cv|cr|civ|md|mc|bk)\.?[- ]?|-)\d{1,6}[\w-]{0,20}+(?: ?\([A-Z/-]{2,8}\))*"
)
DOCKET = (
    rf"(?:{_DOCKET_LABEL}(?P<docket>{_DOCKET_NUMBER})(?:(?:,| &| and) {_BARE_DOCKET})*"
    rf"|(?:(?<=, )|(?<=\())(?P<bare>{_BARE_DOCKET}))"
)
DOCKET_BEFORE = re.compile(rf"(?:, ?| \(?|^\(?){DOCKET}(?: ?\([^()]{{3,40}}\))?\)?[ ,]*$")
DOCKET_ALONE = re.compile(
    rf"(?:, | \(){DOCKET}(?:,? (?:slip op\.|ECF No\. \d+|Dkt\. (?:No\. )?\d+|Doc\. \d+)(?:,? at \d[\d–-]*)?)?"
)

_PETITION = r"(?:cert(?:iorari)?|reh['’]?g|rehearing|app(?:eal)?|rev(?:iew)?|lv|leave|writ|pet|perm)\.?"
_REFUSAL = rf"{_PETITION}(?: to appeal| en banc| for review)? (?:denied|granted|dismissed|den\.|refused)"
_RULING = (
    r"(?:summarily |as |report and recommendation |R\. ?& ?R\. )?"
    r"(?:(?:aff|rev)['’]?[dg]|affirmed|reversed|vacated|modified|amended|remanded|adopted)\b\.?"
)
_QUALIFIER = rf"(?:in part|and|&|on other grounds|as moot|per curiam|mem\.|by|en banc|{_RULING})"
HISTORY = re.compile(rf",? ?\(?(?:(?P<petition>{_REFUSAL})|{_RULING})(?:,? {_QUALIFIER})*[,.]? ?")


class Decided(NamedTuple):
    end: int
    court: str | None = None
    year: int | None = None


def decided_after(text: str, position: int) -> Decided:
    """Return the parenthesis that gives the court and the year."""
    found = _DECIDED.match(text, position)
    if found and not _EXPLAINS.match(found["court"]):
        return Decided(found.end(), courts.court_id(found["court"]) if found["court"] else None, int(found["year"]))
    if (found := _COURT_ALONE.match(text, position)) and (court := courts.court_id(found["court"])):
        return Decided(found.end(), court)
    found = _BARE_YEAR.match(text, position)
    return Decided(found.end(), None, int(found["year"])) if found else Decided(position)


def year_of(decided: re.Match[str]) -> int:
    """Return the year in a match of DECIDED_FIRST. Two digits mean the latest such year that has come."""
    if decided["year"]:
        return int(decided["year"])
    this_year = date.today().year
    return this_year - (this_year - int(decided["yy"])) % 100


def for_sign_off(written: str) -> list[str]:
    """Return the star pages, date and court as written. A sign-off vouches for them."""
    found = [f"at *{re.sub('[* ]', '', pages)}" for pages in _STAR_PAGES.findall(written)]
    found += [f"date: {day}" for day in FULL_DATE.findall(written)]
    decided = _DECIDED.search(written)
    return [*found, f"court: {decided['court']}"] if decided and decided["court"] else found


def court_as_written(written: str) -> str:
    """Return what stands for the court in the parenthesis with the year."""
    decided = _DECIDED.search(written)
    return decided["court"] if decided and decided["court"][:1].isupper() else ""


def read_pins(written: str, cite: Cite) -> list[Pin]:
    """Return the printed pages among the pins. Star pages and paragraph numbers can't be checked."""
    pins: list[Pin] = []
    for found in () if cite.is_numbered or not cite.number else _PIN_PAGES.finditer(written):
        if found["note"] and pins:
            pins[-1] = Pin(cite, pins[-1].first, pins[-1].last, in_footnote=True)
        elif first := found["first"]:
            last = found["last"] or first
            last = first[: max(len(first) - len(last), 0)] + last  # "678-79"
            pins.append(Pin(cite, int(first), max(int(first), int(last))))
    return pins
