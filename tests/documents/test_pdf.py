import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.documents.factories import SCAN, Page, lines, link, pdf, read, spans, text
from verify_refs.core import limits
from verify_refs.core.errors import UnreadableError

STAMP = "Case 1:24-cv-00100 Document 9 Filed 03/02/26 Page {} of 3"


def column(topic, width=48):
    return textwrap.wrap(" ".join(f"we then studied {topic} in trial number {n}," for n in range(20)), width)[:12]


def test_lines_have_their_page_and_place():
    document = read(pdf(lines(["First page"]), text(72, 100, "Heading", size=18) + text(90, 130, "Indented")))
    assert spans(document, document.lines) == ["First page", "Heading", "Indented"]
    heading, indented = document.lines[1:]
    assert (heading.page, heading.size, round(heading.left), round(indented.left)) == (2, 18, 72, 90)
    assert heading.top < 100 < indented.top < 130
    assert document.locate(indented.start, indented.end).page == 2


def test_a_hyphen_at_a_line_end_stays():
    assert read(pdf(lines(["Identity map-", "pings in networks"]))).text == "Identity map-\npings in networks\n"


def test_an_accent_drawn_apart_joins_its_letter():
    assert read(pdf(lines(["M¨uller and P´erez"]))).text == "Müller and Pérez\n"


@pytest.mark.parametrize("offset", [0, 5])
@pytest.mark.parametrize("count", [2, 3])
def test_columns_drawn_row_by_row_are_read_one_by_one(count, offset):
    columns = [column(topic, 96 // count) for topic in ("owls", "bats", "eels")[:count]]
    rows = b"".join(
        text(50 + place * 520 // count, 130 + 12 * n + offset * (place % 2), row, size=10)
        for n, across in enumerate(zip(*columns, strict=True))
        for place, row in enumerate(across)
    )
    title = "A title that runs right across the page and over the gutter between all of the columns below"
    assert read(pdf(text(50, 100, title) + rows)).text.splitlines() == [title, *sum(columns, [])]  # noqa: RUF017


def test_the_rows_of_a_table_stay_whole():
    rows = [(f"Adams Manufacturing Co. v. Baker {n}", f"{n}00 F.3d 1291, 1300 (9th Cir. 2019)") for n in range(1, 9)]
    drawn = b"".join(
        text(72, 100 + 14 * n, name) + text(300, 100 + 14 * n, cite) for n, (name, cite) in enumerate(rows)
    )
    assert read(pdf(drawn)).text.splitlines() == [" ".join(row) for row in rows]


def test_a_page_that_is_turned():
    document = read(pdf(Page(text(72, 100, "On its side", turned=True), "/Rotate 90")))
    assert (document.text, round(document.lines[0].left), round(document.lines[0].top)) == ("On its side\n", 72, 90)


@pytest.mark.parametrize("numbers_first", [True, False])
def test_pleading_paper(numbers_first):
    pages, expected = [], []
    for number, topic in enumerate(["owls", "bats", "eels"], 1):
        expected += (rows := column(topic))
        if numbers_first:
            drawn = lines(map(str, range(1, 13)), x=40) + lines(rows)
        else:
            drawn = b"".join(
                text(40, 86 + 14 * n, str(n)) + text(72, 86 + 14 * n, row) for n, row in enumerate(rows, 1)
            )
        foot = text(72, 740, f"MOTION TO DISMISS - {number}") + text(300, 20, "Adams & Baker LLP", turned=True)
        pages.append(foot + drawn + text(150, 20, STAMP.format(number)))
    document = read(pdf(*pages))
    assert document.body.split() == " ".join(expected).split()
    assert {round(line.left) for line in document.lines if document.text[line.start : line.end] in expected} == {72}


def test_footnotes_and_their_marks():
    first = lines(column("owls")) + text(72, 300, "See Twombly, 550 U.S. 544", ("12",), " and Celotex, 477 U.S.")
    first += text(72, 700, ("12",), "556 U.S. 662 is in accord, and this note", size=10)
    second = text(72, 86, "317 (1986).") + lines(column("bats")) + text(72, 700, "runs on to the next page.", size=10)
    document = read(pdf(first, second))
    assert "550 U.S. 544¹² and" in document.text
    assert spans(document, document.notes) == [
        "12 556 U.S. 662 is in accord, and this note",
        "runs on to the next page.",
    ]
    assert [note.anchor for note in document.notes] == [document.text.index("¹²"), None]
    assert [note.continues for note in document.notes] == [False, True]
    assert "477 U.S.\n   556 U.S. 662" in document.body


def test_references_cited_by_raised_numbers_keep_their_own():
    drawn = text(72, 100, "As shown.", ("1",)) + text(72, 130, "References") + text(72, 150, ("1",), "Lee K. A study.")
    document = read(pdf(drawn))
    assert (document.body, document.notes) == ("As shown.¹\nReferences\n1 Lee K. A study.\n", ())


def test_links_cover_their_words():
    document = read(
        pdf(
            Page(
                text(72, 100, "A study.") + text(200, 100, "[CrossRef]"),
                link(198, 88, 260, 104, "https://doi.org/10.1/x"),
            )
        )
    )
    assert (spans(document, document.links), document.links[0].url) == (["[CrossRef]"], "https://doi.org/10.1/x")


def test_scanned_pages_are_named_even_when_stamped():
    stamped = [SCAN + text(150, 20, STAMP.format(number)) for number in (2, 3)]
    document = read(pdf(lines(column("owls")), *stamped, b"", SCAN, SCAN + lines(column("bats"))))
    assert len(document.unread) == 1
    assert document.unread[0].startswith("Pages 2-3, 5 have no text")
    assert "OCR" in document.unread[0]


ENCRYPTED = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}> >>"


@pytest.mark.parametrize(
    ("data", "cause"), [(pdf(b"", trailer=ENCRYPTED), "encrypted"), (b"%PDF-1.7\n1 0 obj\n<<", "damaged")]
)
def test_unreadable(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(data)


def test_too_many_pages(monkeypatch):
    monkeypatch.setattr(limits, "PAGES", 2)
    with pytest.raises(UnreadableError, match="3 pages"):
        read(pdf(b"", b"", b""))


def test_threads_may_read_at_once():
    topics = [f"topic{n}" for n in range(24)]
    with ThreadPoolExecutor(8) as pool:
        texts = list(pool.map(lambda topic: read(pdf(lines(column(topic)))).text.splitlines(), topics))
    assert texts == [column(topic) for topic in topics]


def table(rows, padding, is_drawn_by_cell=False):
    drawn, top = [], 120
    for row in rows:
        cells = [(top + 14 * n, x, line) for x, cell in zip((72, 310), row, strict=True) for n, line in enumerate(cell)]
        drawn += cells if is_drawn_by_cell else sorted(cells)
        top += 14 * max(map(len, row)) + padding
    return read(pdf(b"".join(text(x, y, line) for y, x, line in drawn))).text


def by_cell(rows):
    return "".join("\t".join("\n".join(cell) for cell in row) + "\n" for row in rows)


@pytest.mark.parametrize(("padding", "is_drawn_by_cell"), [(0, False), (6, False), (0, True)])
def test_a_table_of_citations_and_quotations_is_read_cell_by_cell(padding, is_drawn_by_cell):
    cited = ["Adams Manufacturing Co. v. Baker, 100", "F.3d 1291, 1300 (9th Cir. 2019)."]
    quoted = ["“A carrier is bound by the words", "that it chose, and by nothing", "that it left unsaid.”"]
    rows = [(cited, quoted), (cited, quoted[::2]), (cited, ["“A carrier is bound.”"]), (cited[:1], quoted)]
    assert table(rows, padding, is_drawn_by_cell) == by_cell(rows)


@pytest.mark.parametrize(("height", "is_table"), [(10, True), (11, False)])
def test_tall_cells_are_columns_of_running_text(height, is_table):
    rows = [(column("owls", 40)[:height], ["“Bats,” we said, as we studied them,", *column("bats", 40)][:height])] * 2
    assert (table(rows, 6) == by_cell(rows)) == is_table
