"""Exports with a tag at the start of each line: RIS, and those of PubMed, EndNote, Web of Science and RefWorks."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from verify_refs.core.kind import Found, Problem
from verify_refs.core.project import Project
from verify_refs.documents import Source
from verify_refs.papers.claim import Genre
from verify_refs.papers.extract import genres
from verify_refs.papers.extract.entries import Entry, by_name, listed
from verify_refs.papers.names import groups, people
from verify_refs.text.normalise import squeeze

_RIS_GENRES = by_name(
    {
        "article": "JOUR EJOUR JFULL INPR ABST",
        "conference": "CONF CPAPER",
        "book": "BOOK EBOOK EDBOOK",
        "chapter": "CHAP ECHAP ENCYC DICT",
        "thesis": "THES",
        "report": "RPRT GOVDOC PAMP",
        "dataset": "DATA AGGR DBASE MAP",
        "standard": "STAND PAT",
        "web": "ELEC WEB BLOG NEWS MGZN VIDEO MPCT SOUND",
        "software": "COMP",
        "legal": "CASE STAT BILL HEAR LEGAL",
        "personal": "PCOMM ICOMM",
    }
)


class _Record:
    def __init__(self, start: int) -> None:
        self.start = self.end = start
        self.values: dict[str, list[str]] = defaultdict(list)
        self.lines: dict[str, list[str]] = defaultdict(list)  # the same, where each line is a value

    def first(self, *tags: str) -> str:
        return next((value for tag in tags for value in self.values.get(tag, ()) if value), "")

    def all(self, *tags: str) -> list[str]:
        return [value for tag in tags for value in self.values.get(tag, ())]


def _entry(record: _Record, genre: Genre, names: Sequence[str], last_page: str = "", **tags: str) -> Entry:
    """Fills each field from the first of its tags, given with spaces between, that has a value."""
    fields = {field: record.first(*spaced.split()) for field, spaced in tags.items()}
    fields["pages"] += f"-{record.first(last_page)}"
    return Entry(genre=genre, authors=people(names), **fields)


def _ris(record: _Record) -> Entry:
    genre = _RIS_GENRES.get(record.first("TY").upper(), "unknown")
    names, title, venue = record.all("AU", "A1"), "TI T1 CT", "JF T2 JO BT JA J2 C3"
    if genre == "book":
        names, title, venue = names or record.all("ED", "A2", "A3"), f"{title} BT", ""
    tags = {"date": "PY Y1 DA", "volume": "VL", "issue": "IS", "doi": "DO DI", "pmcid": "C2", "language": "LA"}
    isbn = "SN" if genre in ("book", "chapter") else ""
    entry = _entry(record, genre, names, title=title, venue=venue, isbn=isbn, pages="SP", last_page="EP", **tags)
    return replace(entry, url=" ".join(record.all("UR")), remarks=" ".join(record.all("M3", "PB")))


def _medline(record: _Record) -> Entry:
    genre: Genre = "article"
    if record.first("BTI"):
        genre = "chapter" if record.first("TI") else "book"
    tags = {"date": "DP", "venue": "JT TA", "volume": "VI", "issue": "IP", "pages": "PG", "language": "LA"}
    entry = _entry(record, genre, record.all("FAU") or record.all("AU"), pmid="PMID", pmcid="PMC", **tags)
    authors, et_al = entry.authors
    dois = (value.removesuffix("[doi]") for value in record.all("LID", "AID") if value.endswith("[doi]"))
    # Brackets mark a title that PubMed translated.
    title = re.sub(r"^\[(.*)\]$", r"\1", record.first("TI", "BTI").removesuffix("."))
    return replace(entry, title=title, authors=(authors or groups(record.all("CN")), et_al), doi=next(dois, ""))


def _enw(record: _Record) -> Entry:
    tags = {"title": "T", "date": "D", "venue": "J B", "volume": "V", "issue": "N", "pages": "P", "language": "G"}
    return _entry(record, genres.of_type_name(record.first("0")), record.all("A"), doi="R", isbn="@", url="U", **tags)


def _web_of_science(record: _Record) -> Entry:
    genre = genres.of_type_name(record.first("DT"), has_venue=bool(record.first("SO")))
    names = record.lines["AF"] or record.lines["AU"] or record.lines["CA"]
    tags = {"title": "TI", "date": "PY EA", "venue": "SO", "volume": "VL", "issue": "IS", "language": "LA"}
    return _entry(record, genre, names, pages="BP", last_page="EP", doi="DI", pmid="PM", **tags)


def _refworks(record: _Record) -> Entry:
    genre = genres.of_type_name(record.first("RT"), has_venue=bool(record.first("JF", "JO")))
    tags = {"title": "T1", "date": "YR", "venue": "JF JO T2", "volume": "VO", "issue": "IS", "language": "LA"}
    return _entry(record, genre, record.all("A1"), pages="SP", last_page="OP", doi="DO", url="UL LK", **tags)


class _Dialect(Struct):
    line: re.Pattern[str]
    opener: str
    title: str
    entry: Callable[[_Record], Entry]
    key: str = ""  # the tag of the entry's own key, if it has one


_RIS = _Dialect(re.compile(r"(?m)^\ufeff? ?([A-Z][A-Z0-9])[ \t]{1,3}[-–](?: |$)"), "TY", "TI", _ris, "ID")
_MEDLINE = _Dialect(re.compile(r"(?m)^\ufeff?([A-Z]{2,4}) {0,2}[-–] "), "PMID", "TI", _medline)
_ENW = _Dialect(re.compile(r"(?m)^\ufeff?%(\S) "), "0", "T", _enw, "F")
# The lines that open and close the whole file belong to no record.
_WEB_OF_SCIENCE = _Dialect(re.compile(r"(?m)^(?!FN|VR|EF)([A-Z][A-Z0-9])(?: |$)"), "PT", "TI", _web_of_science)
_REFWORKS = _Dialect(re.compile(r"(?m)^\ufeff?([A-Z][A-Z0-9]) "), "RT", "T1", _refworks, "ID")
_BY_OPENER = {"PMID- ": _MEDLINE, "%0 ": _ENW, "PT ": _WEB_OF_SCIENCE, "RT ": _REFWORKS}


def read(source: Source, project: Project) -> Iterator[Found]:
    document = source.document
    text = document.text.replace("\xa0", " ")
    opener = re.search(r"(?m)^(?:PMID- |%0 |TY\s+-|[PR]T (?=[A-Z]))", text)
    dialect = _BY_OPENER.get(opener[0], _RIS) if opener else _RIS
    records = list(_records(text, dialect))
    for number, record in enumerate(records, 1):
        entry, key = dialect.entry(record), record.first(dialect.key)
        yield listed(entry.paper(), document.locate(record.start, record.end), key or f"[{number}]")
    if not records and document.text.strip():
        yield Problem("It has no line that starts a record, such as “TY  - JOUR” or “PMID- ”. Export it again.")


def _records(text: str, dialect: _Dialect) -> Iterator[_Record]:
    """Yields the records.

    A value runs up to the next tag. A record whose first or last line was lost is still a record.
    """
    tags = list(dialect.line.finditer(text))
    record = None
    for tag, end in zip(tags, [*(tag.start() for tag in tags[1:]), len(text)], strict=False):
        name, value = tag[1], text[tag.end() : end]
        if record and (name in (dialect.opener, "ER") or (name == dialect.title and name in record.values)):
            yield record
            record = None
        if name != "ER":
            record = record or _Record(tag.start())
            record.values[name].append(squeeze(value))
            record.lines[name] += value.split("\n")
            record.end = tag.end() + len(value.rstrip())
    if record:
        yield record
