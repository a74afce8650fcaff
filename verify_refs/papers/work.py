"""A source's record of one version of a work. Indexes store this type as JSON, so its fields are a lasting format."""

import html
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from verify_refs.text.normalise import squeeze

WorkType = Literal["article", "conference", "preprint", "book", "other"]
NoticeType = Literal["retraction", "withdrawal", "concern", "reinstatement", "conflict"]
Identifier = Literal["doi", "arxiv", "pmid", "pmcid"]  # a field of both a record and a claim

IDENTIFIERS: dict[Identifier, str] = {"doi": "DOI", "arxiv": "arXiv identifier", "pmid": "PMID", "pmcid": "PMCID"}
ARXIV_DOI = "10.48550/arxiv."
PREPRINT_SERVER = re.compile(r"(?i)rxiv|\bpreprints?\b|\bCoRR\b|\bSSRN\b|\bresearch square\b|\be-?prints?\b")
_TAG = re.compile(r"</?[A-Za-z][\w:-]*(?:\s[^<>]{0,300})?/?>")
_ABSTRACT_BREAK = re.compile(r"<(?:jats:)?title>[^<]{0,80}</(?:jats:)?title>|</(?:jats:)?p>")
_LONGEST_ABSTRACT = 6000  # characters; some publishers deposit a whole paper as its abstract
_DOI_ADDRESS = re.compile(r"^https?://(?:dx\.)?doi\.org/")
_MEDLINE_NAME = re.compile(r"(.+) ((?:[A-Z][.-]{0,2}){1,4})(?: (?:Jr|Sr|\d\w\w|I+))?")


class Notice(Struct, frozen=True, omit_defaults=True):
    type: NoticeType
    date: str = ""  # YYYY-MM-DD, or as much of it as is known
    doi: str = ""


class Work(Struct, frozen=True, omit_defaults=True, gc=False):
    """A preprint and its published version are two of these. Every text is plain, and empty if it is unknown."""

    source: str
    title: str = ""  # with its subtitle
    other_titles: tuple[str, ...] = ()  # translations and short forms
    authors: tuple[str, ...] = ()  # "Family, Given" where the source parts them, and otherwise "Given Family"
    groups: tuple[str, ...] = ()  # authors that are no persons
    years: tuple[int, ...] = ()  # the one to cite comes first
    venues: tuple[str, ...] = ()  # likewise
    type: WorkType = "other"
    volume: str = ""
    issue: str = ""
    pages: str = ""
    doi: str = ""  # bare, in lower case; never arXiv's own
    arxiv: str = ""  # without a version
    pmid: str = ""
    pmcid: str = ""
    url: str = ""  # only where no identifier gives the page
    notices: tuple[Notice, ...] = ()
    abstract: str = ""

    @property
    def first_page(self) -> str:
        return first_page(self.pages)

    @property
    def arxiv_version(self) -> int:
        """The version's number, which only arXiv's own records give. It is 0 in the others."""
        return version_of(self.url) if self.arxiv else 0

    @property
    def link(self) -> str | None:
        if self.url or self.doi:
            return self.url or doi_link(self.doi)
        if self.arxiv:
            return f"https://arxiv.org/abs/{self.arxiv}"
        return f"https://pubmed.ncbi.nlm.nih.gov/{self.pmid}/" if self.pmid else None


def doi_link(doi: str) -> str:
    return "https://doi.org/" + re.sub(r'[%"#?<> ]', lambda mark: f"%{ord(mark[0]):02X}", doi)


def first_page(pages: str) -> str:
    return pages.replace("–", "-").partition("-")[0].strip().lower()


def plain(text: str | None) -> str:
    """The text without markup, which publishers may have escaped once or twice."""
    if not text:
        return ""
    if "&" in text or "<" in text:
        text = _TAG.sub("", html.unescape(html.unescape(text)))
    if text.isprintable() and "  " not in text:  # the usual case, in which the only white space is single spaces
        return text.strip()
    return "".join(filter(str.isprintable, squeeze(text)))


def plain_abstract(text: str | None) -> str:
    """Return an abstract as plain text. Its headings are dropped, and its paragraphs kept apart."""
    return plain(_ABSTRACT_BREAK.sub(" ", text[:_LONGEST_ABSTRACT])) if text else ""


def distinct(texts: Iterable[str | None]) -> tuple[str, ...]:
    found = {}
    for text in texts:
        if text and (text := plain(text)):
            found[text] = True
    return tuple(found)


@lru_cache(maxsize=16384)
def is_preprint_server(venue: str) -> bool:
    return bool(PREPRINT_SERVER.search(venue))


def doi_and_arxiv(address: str | None) -> tuple[str, str]:
    """A DOI or its address as (DOI, arXiv id), of which one at most is set."""
    doi = _DOI_ADDRESS.sub("", (address or "").strip().lower())
    if doi.startswith(ARXIV_DOI):
        return "", without_version(doi.removeprefix(ARXIV_DOI))
    return doi if doi.startswith("10.") else "", ""


def without_version(arxiv: str) -> str:
    return re.sub(r"(?<=\d)v\d+$", "", arxiv)


def version_of(arxiv: str) -> int:
    return int(arxiv.removeprefix(without_version(arxiv))[1:] or 0)


def full_name(family: str | None, given: str | None) -> str:
    return plain(f"{family}, {given}" if family and given else family or given)


def medline_name(name: str) -> str:
    """Turns MEDLINE's "Murch SH" into "Murch, S. H.", and leaves any other name as it is."""
    parts = _MEDLINE_NAME.fullmatch(name)
    return f"{parts[1]}, {'. '.join(filter(str.isalpha, parts[2]))}." if parts else name


def years_in(*dates: object) -> tuple[int, ...]:
    """The year that each date starts with."""
    years = {}
    for date in dates:
        if date is not None and (year := str(date)[:4]).isdecimal():
            years[int(year)] = True
    return tuple(years)
