"""What becomes of Tesseract's words. None of these runs it."""

import pytest

from tests.documents.factories import hocr, read_scan, spans


def body(*rows):
    return " ".join(read_scan(hocr(*rows)).document.body.split())


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("550 U.8. 544 (Sth Cir, 2007)", "550 U.S. 544 (5th Cir. 2007)"),
        ("S50 F.34 12; 3 So. 34 300; 9 N.E.24 1", "550 F.3d 12; 3 So. 3d 300; 9 N.E.2d 1"),
        ("Smithv. Jones , Roe y. T wombly. /d. at 3", "Smith v. Jones, Roe v. Twombly. Id. at 3"),
        ("(1993) ...ssscsssesssesscs see 10, 13", "(1993) ........ 10, 13"),
        ("2009 WL 10705 131, at *2", "2009 WL 10705131, at *2"),
        ("|See 42 U.S.C. 1983|", "See 42 U.S.C. 1983"),
    ],
)
def test_what_is_never_written_is_mended(read, meant):
    assert body(read) == meant


@pytest.mark.parametrize(
    "text",
    [
        "100 So. 34 (1924); 8 F.5th 1; 558 U.S. 588; 28 U.S.C. 1331",
        "Ohio State Univ. and Petrov. The US. Plan B is ... nevertheless sound",
        "in the U.S., and 5 U.S.C., too",
    ],
)
def test_what_may_have_been_written_is_left(text):
    assert body(text) == text


def test_line_numbers_are_dropped_though_some_are_misread():
    numbers = ["I", "2", "3", "4", "5", "6", "7", "8", "9", "10", "ll", "12", "18", "14"]
    rows = [(40 - 6 * len(number), 72 + 24 * n, f"{number} ||owls", 12) for n, number in enumerate(numbers)]
    assert body(*rows) == " ".join(["owls"] * 14)


def test_a_lists_own_numbers_stay():
    heights = [72, 86, 128, 142, 170, 226, 240, 282, 310]
    assert body(*((72, y, f"{n} Owls", 12) for n, y in enumerate(heights, 1))).startswith("1 Owls 2 Owls 3 Owls")


def test_a_foot_is_dropped_however_it_is_spelt_and_places_have_pages():
    feet = ["MOTION TO DISMISS - 1", "MOTION TO DISMISS - Z", "MOTION TO DISMlSS ~ 3"]
    texts = ["Owls hunt by night.", "Bats find moths.", "Cats sleep all day."]
    document = read_scan(*(hocr(text, (72, 750, foot, 12)) for text, foot in zip(texts, feet, strict=True))).document
    assert " ".join(document.body.split()) == " ".join(texts)
    assert document.locate(*[document.text.index("Bats")] * 2).page == 2


@pytest.mark.parametrize(("size", "notes"), [(10, ["? See owls hunt"]), (12, [])])
def test_small_type_at_the_foot_is_a_note(size, notes):
    document = read_scan(hocr(*["Owls hunt mice"] * 5, (72, 700, "? See owls hunt", size))).document
    assert spans(document, document.notes) == notes


def test_a_table_is_read_by_its_columns():
    cells = [(x, 100 + 14 * row, text, 12) for row in range(6) for x, text in ((72, "owl"), (200, "bat"))]
    straight_across = [(72, 200 + 14 * row, f"{'x' * 20} {'y' * 20} {'z' * 5}", 12) for row in range(3)]
    assert body(*straight_across * 2) == " ".join(row[2] for row in straight_across * 2)  # its words only line up
    third = [(330, 100 + 14 * row, "cat", 12) for row in range(6)]
    tangled = [(72, 200 + 14 * row, f"{'x' * 21} {'y' * 21} z", 12) for row in range(3)]
    assert body(*cells, *third, *tangled).split()[:9] == ["owl"] * 6 + ["x" * 21] * 3


@pytest.mark.parametrize(("count", "is_reported"), [(2, False), (3, True)])
def test_illegible_lines_are_reported(count, is_reported):
    document = read_scan(hocr("Owls hunt.", *["ae<20> wv<31> rn<8> oe<54>"] * count)).document
    assert any(each.startswith("Page 1 has parts that could not") for each in document.unread) == is_reported


def test_a_quotation_in_a_table_stays_beside_its_citation():
    cited, quoted = (
        ["Adams Freight Co. v. Baker, 100", "F.3d 1291 (9th Cir. 2019)."],
        ["“A carrier is bound by the", "words that it chose to use.”"],
    )
    rows = [(x, 100 + 14 * n, line, 12) for x, cell in ((72, cited), (310, quoted)) for n, line in enumerate(cell * 2)]
    assert body(*rows) == " ".join([*cited, *quoted] * 2)
