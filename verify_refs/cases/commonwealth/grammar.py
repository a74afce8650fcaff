"""The one shape of a Commonwealth citation, and the tables by which a country knows its own."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from datetime import date
from functools import cached_property
from typing import NamedTuple

from verify_refs.cases.claim import Authority, Cite, Pin
from verify_refs.core.model import ReasonCode
from verify_refs.text.normalise import squash

_YEAR = r"(?:1[6-9]|20)\d\d"
SHAPE = re.compile(
    rf"(?=[\d\[(])(?:(?P<open>[\[(])(?P<year>{_YEAR})[\])],? ?|(?<![\w$§/])(?P<bare_year>{_YEAR}) "
    r"|(?<![\w.$§/-])(?=\d))"
    r"(?:(?P<volume>\d{1,4}) )?"
    r"(?P<series>[A-Z][A-Za-z.'’&]{0,13}(?:\d[A-Z])?(?: (?!No\b)[A-Z&][A-Za-z.'’]{0,6}){0,3}"
    r"(?: \([A-Z][A-Za-z.]{0,4}\))?)"
    r"(?: ?\((?P<edition>\d(?:d|th|nd|rd|e))\))? (?P<no>[Nn][o°º]\.? ?|(?<=EW[A-Z]{2} )B)?(?P<number>\d{1,7})(?!\w)"
    r"(?: ?\((?P<division>[A-Za-z][A-Za-z\d. ]{0,11})\))?"
)


class ForeignCite(Cite, frozen=True):
    """For a neutral citation, `volume` is the year, `reporter` the court's code and `page` the serial number."""

    year: int = 0
    is_neutral: bool = False
    is_bracketed: bool = False  # its year is printed in square brackets
    division: str = ""

    def __str__(self) -> str:
        year = f"[{self.year}]" if self.is_bracketed else str(self.year) if self.is_neutral else f"({self.year})"
        parts = [year if self.year else "", "" if self.is_neutral else self.volume, self.reporter, self.page]
        return " ".join(filter(None, parts)) + (f" ({self.division})" if self.division else "")


class Paragraphs(Pin, frozen=True):
    """A pin to numbered paragraphs, which are the same in every report."""


class Years(NamedTuple):
    """When a court's code can have been in use."""

    first: int = 0
    last: int = 9999


def cites_of(authority: Authority) -> list[ForeignCite]:
    """Return the citations with the neutral one first."""
    return sorted((one for one in authority.cites if isinstance(one, ForeignCite)), key=lambda one: not one.is_neutral)


def listed(names: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in names.split(","))


def report(found: re.Match[str], series: str) -> ForeignCite:
    """Read a shape as a place in a law report, or a vendor's number."""
    series += f" ({found['edition']})" if found["edition"] else " No" if found["no"] else ""
    year = int(found["year"] or found["bare_year"] or 0)
    is_bracketed = found["open"] == "[" or not found["volume"]
    return ForeignCite(found["volume"] or "", series, str(int(found["number"])), year, is_bracketed=is_bracketed)


class Grammar(ABC):
    country: str
    brackets_year: bool  # in a neutral citation
    courts: Mapping[str, Years]
    reports_by_year: tuple[str, ...]  # "[1932] AC 562"
    reports_by_volume: tuple[str, ...]  # "(1992) 175 CLR 1"
    # Codes and series that are also everyday initials. They count only beside a case's name, a pin or a legal word.
    everyday: tuple[str, ...] = ()
    other_courts = "(?!)"  # a pattern for the codes that are too many to list, which count as everyday
    divisions: Mapping[str, tuple[str, ...]] = {}
    not_covered: str  # a sentence on what can be looked up
    not_covered_code = ReasonCode.COVERAGE

    @abstractmethod
    def link(self, cite: ForeignCite) -> str:
        """Return where a person can look for the case."""

    def in_english(self, cite: ForeignCite) -> ForeignCite:
        return cite

    def may_be_of_another_country(self, cite: ForeignCite, name: str) -> bool:
        return False

    @cached_property
    def signs(self) -> str:
        every = (*self.courts, *self.reports_by_year, *self.reports_by_volume)
        first_words = sorted({r"\.?".join(re.split(r"[ ']", series)[0]) for series in every})
        series = rf"(?:{'|'.join(first_words)}|{self.other_courts})(?![A-Za-z])"
        return rf"\d[\])]?[\s*_]*+(?=[A-Z]){series}[\sA-Za-z.'’&]{{0,20}}+[(\d]"

    def read(self, found: re.Match[str]) -> ForeignCite | None:
        """Return the citation that a match of SHAPE is, if it is this country's."""
        written, year = squash(found["series"]), found["year"] or found["bare_year"]
        if year and not found["volume"] and (court := self._court(found["series"])):
            divisions = {squash(one): one for one in self.divisions.get(court, ())}
            division = divisions.get(squash(found["division"] or ""), "")
            return ForeignCite(year, court, str(int(found["number"])), int(year), True, self.brackets_year, division)
        if year and (found["open"] == "[" or not found["volume"]) and written in self._by_year:
            return report(found, self._by_year[written])
        if found["volume"] and (series := self._by_volume.get(written)):
            # In lower case, some are American: "Cr." is Cranch, and "Or." is Oregon.
            return report(found, series) if found["series"].isupper() or not series.isupper() else None
        return None

    def is_everyday(self, cite: ForeignCite) -> bool:
        if cite.is_neutral and cite.reporter not in self.courts:
            return True
        return cite.reporter in self.everyday

    def why_not_in_year(self, cite: ForeignCite) -> str | None:
        years = self.courts.get(self.in_english(cite).reporter, Years()) if cite.is_neutral else Years()
        if cite.year > date.today().year + (0 if cite.is_neutral else 1):
            return f"{cite} is of a year that has not begun."
        if cite.year < years.first:
            return f"No decision was numbered {cite.reporter} before {years.first}."
        return f"No decision was numbered {cite.reporter} after {years.last}." if cite.year > years.last else None

    def _court(self, written: str) -> str | None:
        plain = written.replace(".", "")
        return self._courts.get(squash(written)) or (plain if re.fullmatch(self.other_courts, plain) else None)

    @cached_property
    def _courts(self) -> dict[str, str]:
        return {squash(code): code for code in self.courts}

    @cached_property
    def _by_year(self) -> dict[str, str]:
        return {squash(series): series for series in self.reports_by_year}

    @cached_property
    def _by_volume(self) -> dict[str, str]:
        return {squash(series): series for series in self.reports_by_volume}
