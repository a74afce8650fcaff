"""A case as its document cites it: what extraction hands to the judge."""

import re

from msgspec import Struct

from verify_refs.text.normalise import squash

_CITATION = re.compile(r"(\d+[A-Z]?)[ -](\D.*?)[ -](\d\S*|[ivxlc]+)")
_NOMINATIVE = re.compile(r" \(\d+ [^()]+\)")
_HYPHENATED = {"Ohio", "NMSC", "NMCA", "NMCERT"}
_FIRST_YEAR_VOLUME = 1750
PER_CURIAM, EN_BANC, PLURALITY = "per curiam", "en banc", "plurality"


class Cite(Struct, frozen=True, gc=False):
    """A place in a reporter or a database. `page` is empty for a case that has none yet."""

    volume: str
    reporter: str
    page: str

    def __str__(self) -> str:
        if self.reporter in _HYPHENATED and self.is_numbered:
            return f"{self.volume}-{self.reporter}-{self.page}"
        if self.reporter.startswith("T.C. ") and self.is_numbered:
            return f"{self.reporter} {self.volume}-{self.page}"
        return f"{self.volume} {self.reporter} {self.page or '___'}"

    @property
    def series(self) -> str:
        return squash(self.reporter)

    @property
    def volume_key(self) -> str:
        return f"{self.volume} {squash(self.reporter)}"

    @property
    def key(self) -> str:
        return f"{self.volume} {squash(self.reporter)} {self.page.lower()}"

    @property
    def number(self) -> int:
        return page_number(self.page)

    @property
    def is_numbered(self) -> bool:
        """Whether it is a year and a serial number, as Westlaw, Lexis and neutral citations are."""
        return page_number(self.volume) >= _FIRST_YEAR_VOLUME


def page_number(text: str) -> int:
    """Return the page as a number, or 0 for anything but a plain number."""
    return int(text) if text.isdecimal() and len(text) < 12 else 0


def parse_cite(text: str) -> Cite | None:
    """Read a citation as a source writes it: volume, reporter and page."""
    found = _CITATION.fullmatch(_NOMINATIVE.sub("", text) if "(" in text else text)
    return Cite(*found.groups()) if found else None


class LaterDecision(Struct, frozen=True):
    """One step of subsequent history, such as "aff'd, 550 U.S. 372 (2007)". It claims to be of the same dispute."""

    cites: tuple[Cite, ...]  # the first, then its parallels
    ruling: str  # as written: "aff'd", "cert. denied"
    is_on_petition: bool = False  # review was granted or refused, so its page may be one of a list of orders
    court: str | None = None
    year: int | None = None


class Authority(Struct, frozen=True):
    """One case, with all that its full citation says."""

    name: str | None = None
    cites: tuple[Cite, ...] = ()  # the first, then its parallels
    court: str | None = None  # a CourtListener id
    year: int | None = None
    docket: str | None = None
    later_decisions: tuple[LaterDecision, ...] = ()
    name_is_guess: bool = False  # one party only, or taken from the sentence before
    cite_is_guess: bool = False  # mended from damaged text, or in a reporter whose abbreviation is ambiguous
    is_short: bool = False  # cited only in short form, so its page is a pin and not the first page
    is_own: bool = False  # a decision in the document's own lawsuit, so its name and docket number are never sent
    is_sealed: bool = False  # the document says so, and then not even its citation is sent
    sure_name: str | None = None  # where `name` may have taken in running text, the part of it that can't have

    @property
    def name_to_send(self) -> str:
        return (self.name or "") if self.sure_name is None else self.sure_name

    @property
    def history(self) -> tuple[Cite, ...]:
        """Every citation in the subsequent history."""
        return tuple(cite for decision in self.later_decisions for cite in decision.cites)


class Pin(Struct, frozen=True):
    cite: Cite  # the citation whose pages these are
    first: int
    last: int
    in_footnote: bool = False

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}-{self.last}"


class Quotation(Struct, frozen=True):
    text: str
    is_sure: bool = True  # False where the sentence may be quoting something else, such as the complaint
    nearby: tuple[Authority, ...] = ()  # other cases cited close by, nearest first; it may be the words of one of them
    is_guess: bool = False  # nothing gives the words to this case, which is only the nearest
    frame: str = ""  # the writer's own words around it, in its sentence; they never leave the machine
    is_given_to_dissent: bool = False
    is_tidied: bool = False  # its citation says "(cleaned up)", so not every change is marked


class Author(Struct, frozen=True):
    """Who is said to have written an opinion."""

    name: str  # a surname, PER_CURIAM, EN_BANC or PLURALITY
    is_separate: bool | None = False  # of a dissent or a concurrence; None where the citation doesn't say


class Particulars(Struct, frozen=True):
    """What one place says of a case besides its citation, pins and quotations. None of it is sent."""

    date: str = ""  # YYYY-MM or YYYY-MM-DD
    court_name: str = ""  # as written, where it isn't the authority's `court`
    court: str | None = None  # the id of that one
    may_be_court_below: bool = False  # the sentence may be telling the case's history
    authors: tuple[Author, ...] = ()
    unpaged_pins: tuple[str, ...] = ()  # "*3", "¶ 12", "n.4"
    terms: tuple[str, ...] = ()  # in quotation marks, but too short to be surely the court's
    is_linked: bool = False


class CaseClaim(Struct, frozen=True):
    """One mention: the authority, and what this place claims of it."""

    authority: Authority
    pins: tuple[Pin, ...] = ()
    quotations: tuple[Quotation, ...] = ()
    is_full: bool = True  # what is wrong with the authority itself is said at its full citations only
    is_id: bool = False  # an "Id.", which may point at something that we didn't recognise
    cites_separate_opinion: bool = False  # the writer, here or at the citation that an "Id." repeats, says so
    elsewhere: tuple[Cite, ...] = ()  # other citations that the document gives for this name
    country: str = "us"  # the code of the Country that judges it
    particulars: Particulars = Particulars()

    @property
    def wants_text(self) -> bool:
        return bool(self.quotations or self.pins or self.particulars.authors or self.particulars.terms)
