"""Databases' exports, and tables in documents."""

import pytest

from tests.papers.extract.reading import fields, mentions, only, problems

TITLE = "Tidal gating of sleep"
SCOPUS = f'''"Authors","Title","Year","Source title","Volume","Page start","Page end","DOI","Abstract"
"Quill M.; Ash D.","{TITLE}","2021","Sleep Medicine","44","211","240","","Two
lines"
'''
EXPORTS = [
    ("scopus.csv", SCOPUS),
    ("", SCOPUS),
    ("pandas.csv", SCOPUS.replace('"44","211"', "44.0,211.0")),
    ("titled.csv", f"Search of May 3\n\n{SCOPUS},,\n"),
    ("excel.csv", "\ufeffsep=;\r\n" + SCOPUS.replace('","', '";"').replace("\n", "\r\n")),
    (
        "savedrecs.txt",
        f"PT\tAU\tTI\tSO\tVL\tBP\tEP\tPY\nJ\tQuill, M; Ash, D\t{TITLE}\tSleep Medicine\t44\t211\t240\t2021\n",
    ),
    (
        "savedrecs.txt",
        "FN Clarivate\nVR 1.0\nPT J\nAU Quill, M\n   Ash, D\nTI Tidal gating\n   of sleep\nSO Sleep Medicine\nVL 44\n"
        "BP 211\nEP 240\nPY 2021\nER\n\nEF\n",
    ),
    (
        "refworks.txt",
        f"RT Journal Article\nA1 Quill, M\nA1 Ash, D\nT1 {TITLE}\nJF Sleep Medicine\nYR 2021\nVO 44\nSP 211\nOP 240\n",
    ),
    ("answer.md", f"Title\tAuthors\tYear\tJournal\n{TITLE}\tM. Quill, D. Ash\t2021\tSleep Medicine 44, 211-240\n"),
    (
        "answer.md",
        f"Title | Authors | Source\n---|---|---\n{TITLE} | Quill & Ash (2021) | Sleep Medicine, 44, 211-240\n",
    ),
]


@pytest.mark.parametrize(("name", "text"), EXPORTS)
def test_exports(name, text):
    paper = only(text, name)
    expected = {"title": TITLE, "year": 2021, "venue": "Sleep Medicine", "volume": "44", "pages": "211-240"}
    assert fields(paper, expected) == expected
    assert [author.family for author in paper.authors] == ["Quill", "Ash"]


@pytest.mark.parametrize(("lines", "count"), [(9, 1), (10, 0)])
def test_the_headings_are_in_the_first_ten_lines(lines, count):
    assert len(mentions("x\n" * lines + "Title,Authors\nTides,Lee A\n", "a.csv")) == count


def test_a_row_keeps_its_line():
    row = SCOPUS.partition("\n")[2]
    assert [mention.location.line for mention in mentions(SCOPUS + row, "a.csv", named=False)] == [2, 4]


def test_an_open_quotation_mark_is_a_fault():
    ((line, message),) = problems('Title,Authors,Year\n"Tides,Lee A,2020\nMud,Chen B,2021\n', "a.csv")
    assert (line, "never closed" in message) == (2, True)


def test_a_table_of_books_is_listed_only_when_named_and_never_sent():
    table = "title,author,year\nThe Silt Tax,Marta Quill,2019\n"
    assert [mention.decided.verdict for mention in mentions(table, "books.csv")] == ["unchecked"]
    assert mentions(table, "books.csv", named=False) == []


def test_a_named_table_with_other_columns_is_read_as_text():
    assert only("id,where\n1,doi:10.1038/nrn2762\n", "a.csv").doi == "10.1038/nrn2762"
