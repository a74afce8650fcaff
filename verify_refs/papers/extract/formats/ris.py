"""Exports with a tag at the start of each line: RIS, and those of PubMed, EndNote, Web of Science and RefWorks."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from msgspec import Struct

from verify_refs.core.kind import Found, Problem
from verify_refs.core.project import Project
from verify_refs.documents import Source
from verify_refs.papers.claim import Genre
from verify_refs.papers.extract.entries import Entry, by_name, listed
from verify_refs.papers.extract.formats.endnote import genre_of
from verify_refs.papers.extract.formats.table_columns import genre_named
from verify_refs.papers.names import groups, people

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


def _ris(record: _Record) -> tuple[Entry, str]:
    genre: Genre = _RIS_GENRES.get(record.first("TY").upper(), "unknown")
    is_book = genre == "book"
    entry = Entry(
        genre=genre,
        title=record.first("TI", "T1", "CT") or record.first("BT") * is_book,
        authors=people(record.all("AU", "A1") or record.all("ED", "A2", "A3") * is_book),
        date=record.first("PY", "Y1", "DA"),
        venue="" if is_book else record.first("JF", "T2", "JO", "BT", "JA", "J2", "C3"),
        volume=record.first("VL"),
        issue=record.first("IS"),
        pages="-".join(filter(None, [record.first("SP"), record.first("EP")])),
        doi=record.first("DO", "DI"),
        pmcid=record.first("C2"),
        isbn=record.first("SN") if genre in ("book", "chapter") else "",
        url=" ".join(record.all("UR")),
        language=record.first("LA"),
        remarks=" ".join(record.all("M3", "PB")),
    )
    return entry, record.first("ID")


def _medline(record: _Record) -> tuple[Entry, str]:
    authors, et_al = people(record.all("FAU") or record.all("AU"))
    dois = (value.removesuffix("[doi]") for value in record.all("LID", "AID") if value.endswith("[doi]"))
    entry = Entry(
        genre="article" if not record.first("BTI") else "chapter" if record.first("TI") else "book",
        # Brackets mark a title that PubMed translated.
        title=re.sub(r"^\[(.*)\]$", r"\1", record.first("TI", "BTI").removesuffix(".")),
        authors=(authors or groups(record.all("CN")), et_al),
        date=record.first("DP"),
        venue=record.first("JT", "TA"),
        volume=record.first("VI"),
        issue=record.first("IP"),
        pages=record.first("PG"),
        doi=next(dois, ""),
        pmid=record.first("PMID"),
        pmcid=record.first("PMC"),
        language=record.first("LA"),
    )
    return entry, ""


def _enw(record: _Record) -> tuple[Entry, str]:
    entry = Entry(
        genre=genre_of(record.first("0")),
        title=record.first("T"),
        authors=people(record.all("A")),
        date=record.first("D"),
        venue=record.first("J", "B"),
        volume=record.first("V"),
        issue=record.first("N"),
        pages=record.first("P"),
        doi=record.first("R"),
        isbn=record.first("@"),
        url=record.first("U"),
        language=record.first("G"),
    )
    return entry, record.first("F")


def _web_of_science(record: _Record) -> tuple[Entry, str]:
    entry = Entry(
        genre=genre_named(record.first("DT"), has_venue=bool(record.first("SO"))),
        title=record.first("TI"),
        authors=people(record.lines.get("AF") or record.lines.get("AU") or record.lines["CA"]),
        date=record.first("PY", "EA"),
        venue=record.first("SO"),
        volume=record.first("VL"),
        issue=record.first("IS"),
        pages="-".join(filter(None, [record.first("BP"), record.first("EP")])),
        doi=record.first("DI"),
        pmid=record.first("PM"),
        language=record.first("LA"),
    )
    return entry, ""


def _refworks(record: _Record) -> tuple[Entry, str]:
    entry = Entry(
        genre=genre_named(record.first("RT").replace(", Whole", ""), has_venue=bool(record.first("JF", "JO"))),
        title=record.first("T1"),
        authors=people(record.all("A1")),
        date=record.first("YR"),
        venue=record.first("JF", "JO", "T2"),
        volume=record.first("VO"),
        issue=record.first("IS"),
        pages="-".join(filter(None, [record.first("SP"), record.first("OP")])),
        doi=record.first("DO"),
        url=record.first("UL", "LK"),
        language=record.first("LA"),
    )
    return entry, record.first("ID")


class _Dialect(Struct):
    line: re.Pattern[str]
    opener: str
    title: str
    entry: Callable[[_Record], tuple[Entry, str]]  # with the entry's own key, if it has one


_RIS = _Dialect(re.compile(r"(?m)^\ufeff? ?([A-Z][A-Z0-9])[ \t]{1,3}[-–](?: |$)"), "TY", "TI", _ris)
_MEDLINE = _Dialect(re.compile(r"(?m)^\ufeff?([A-Z]{2,4}) {0,2}[-–] "), "PMID", "TI", _medline)
_ENW = _Dialect(re.compile(r"(?m)^\ufeff?%(\S) "), "0", "T", _enw)
# The lines that open and close the whole file belong to no record.
_WEB_OF_SCIENCE = _Dialect(re.compile(r"(?m)^(?!FN|VR|EF)([A-Z][A-Z0-9])(?: |$)"), "PT", "TI", _web_of_science)
_REFWORKS = _Dialect(re.compile(r"(?m)^\ufeff?([A-Z][A-Z0-9]) "), "RT", "T1", _refworks)
_BY_OPENER = {"PMID- ": _MEDLINE, "%0 ": _ENW, "PT ": _WEB_OF_SCIENCE, "RT ": _REFWORKS}


def read(source: Source, project: Project) -> Iterator[Found]:
    document = source.document
    text = document.text.replace("\xa0", " ")
    opener = re.search(r"(?m)^(?:PMID- |%0 |TY\s+-|[PR]T (?=[A-Z]))", text)
    dialect = _BY_OPENER.get(opener[0], _RIS) if opener else _RIS
    records = list(_records(text, dialect))
    for number, record in enumerate(records, 1):
        entry, key = dialect.entry(record)
        yield listed(entry.paper(), document.locate(record.start, record.end), key or f"[{number}]")
    if not records and document.text.strip():
        yield Problem("It has no line that starts a record, such as “TY  - JOUR” or “PMID- ”. Export it again.")


def _records(text: str, dialect: _Dialect) -> Iterator[_Record]:
    """A value runs up to the next tag. A record whose first or last line was lost is still a record."""
    tags = list(dialect.line.finditer(text))
    record = None
    for tag, end in zip(tags, [*(tag.start() for tag in tags[1:]), len(text)], strict=False):
        name, value = tag[1], text[tag.end() : end]
        if record and (name in (dialect.opener, "ER") or (name == dialect.title and name in record.values)):
            yield record
            record = None
        if name != "ER":
            record = record or _Record(tag.start())
            record.values[name].append(" ".join(value.split()))
            record.lines[name] += value.split("\n")
            record.end = tag.end() + len(value.rstrip())
    if record:
        yield record
