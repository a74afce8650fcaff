"""The Retraction Watch database: one row a notice."""

import re
from collections.abc import Iterator

from verify_refs.index import DumpFiles, Item
from verify_refs.index.tables import csv_rows
from verify_refs.papers.sources.offline_index import entry_of
from verify_refs.papers.work import Notice, NoticeType, Work, distinct, doi_and_arxiv, plain, years_in

_COLUMNS = ("OriginalPaperDOI", "RetractionNature", "RetractionDate", "Title")
_NATURES: dict[str, NoticeType] = {
    "retraction": "retraction",
    "expression of concern": "concern",
    "reinstatement": "reinstatement",
}
_AMERICAN_DATE = re.compile(r"(\d\d?)/(\d\d?)/(\d{4})")


def read(files: DumpFiles) -> Iterator[Item]:
    for path in files.paths:
        for row in csv_rows(files, path, _COLUMNS):
            if nature := _NATURES.get(row["RetractionNature"].strip().lower()):
                notice = Notice(nature, _date(row["RetractionDate"]), doi_and_arxiv(row.get("RetractionDOI"))[0])
                yield entry_of(_work(row, notice))


def _work(row: dict[str, str], notice: Notice) -> Work:
    return Work(
        "retraction-watch",
        title=plain(row["Title"]),
        authors=distinct(row.get("Author", "").split(";")),
        years=years_in(_date(row.get("OriginalPaperDate", ""))),
        venues=distinct([row.get("Journal")]),
        doi=doi_and_arxiv(row["OriginalPaperDOI"])[0],  # or "unavailable"
        pmid=row.get("OriginalPaperPubMedID", "").strip().removesuffix(".0").lstrip("0"),  # 0 where there is none
        notices=(notice,),
    )


def _date(text: str) -> str:
    parts = _AMERICAN_DATE.match(text)
    return f"{parts[3]}-{parts[1]:0>2}-{parts[2]:0>2}" if parts else text[:10]
