import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.documents.factories import read, spans

STAMP = "Case 1:24-cv-00100 Document 9 Filed 03/02/26 Page {} of 12"
PROSE = " ".join(
    f"The motion fails for reason {n}, as the court held in Adams v. Baker, {n % 29 + 1} F.3d {n * 7} (9th Cir. 1999)."
    for n in range(1, 120)
)


def words(text):
    body = read(text).body
    assert len(body) == len(text)
    return " ".join(body.split())


def paged(width, line="{n} {text}", page="{stamp}\n{lines}\n{number}\n"):
    rows = textwrap.wrap(PROSE, width)
    return "".join(
        page.format(
            stamp=STAMP.format(number),
            number=number,
            margin="\n".join(map(str, range(1, 29))),
            lines="\n".join(
                line.format(n=n, running=start + n, text=text) for n, text in enumerate(rows[start : start + 28], 1)
            ),
        )
        for number, start in enumerate(range(0, len(rows), 28), 1)
    )


@pytest.mark.parametrize("width", [25, 34, 41, 47, 55, 59, 72, 87])
@pytest.mark.parametrize(
    "layout",
    [
        {},
        {"line": "{n:>2}     {text}\n"},
        {"line": "{n} || {text}"},
        {"line": "{running} {text}", "page": "Under review\n{lines}\n\f"},
        {"line": "{text}   {running}", "page": "{lines}\n"},
        {"line": "{n}\n{text}"},
        {"page": "{lines}\n- {number} -\nMOTION TO DISMISS\n\f"},
        {"line": "{text}", "page": "{margin}\n{lines}\n{stamp}\n"},
        {"line": "{text}", "page": "Reply Brief   {number}   No. 24-100\n{lines}\n\f"},
        {"line": "{text}", "page": "{lines}\n\n{number}\n\n"},
        {"line": "{text}", "page": "{lines}\nPage {number} of 9\n{stamp} PageID #: 77\n\f"},
    ],
    ids=str,
)
def test_only_the_text_is_left(width, layout):
    assert words(paged(width, **layout)) == PROSE


def test_every_fifth_line_numbered():
    rows = textwrap.wrap(PROSE, 61)[:42]
    text = "\n".join(f"{n} {row}" if n % 5 == 0 else row for n, row in enumerate(rows, 1))
    assert words(text) == " ".join(rows)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("11 See Twombly, 550 U.S.\n12 544, 570 (2007).", "See Twombly, 550 U.S. 544, 570 (2007)."),
        ("7 See Celotex, 477\n8 U.S. 317 (1986).", "See Celotex, 477 U.S. 317 (1986)."),
        (f"Celotex, 477 U.S.\n4\n{STAMP.format(5)}\n317 (1986).", "Celotex, 477 U.S. 317 (1986)."),
        (f"Celotex, 477 U.S.\n317\n{STAMP.format(5)}\n(1986).", "Celotex, 477 U.S. 317 (1986)."),
        (
            "412 K. He. Deep residual\n413 learning. Pages 770–778,\n414 2016.",
            "K. He. Deep residual learning. Pages 770–778, 2016.",
        ),
        ("Celotex, 477\n360\n365\n370\nU.S. 317", "Celotex, 477 U.S. 317"),
        ("1\n2\n3\n4\n5\n6\n7 F.3d 100 (1993).", "7 F.3d 100 (1993)."),
        (
            "1 as the\n2 court said in\n3 F.3d 9 (1993), and\n3 as it\n4 said\n5 again",
            "as the court said in 3 F.3d 9 (1993), and as it said again",
        ),
    ],
)
def test_an_excerpt(text, left):
    assert words(text) == left


@pytest.mark.parametrize(
    "text",
    [
        "410 U.S. 113 (1973)\n411 U.S. 792 (1973)\n412 U.S. 218 (1973)\n413 U.S. 15 (1973)\n414 U.S. 338 (1974)",
        "Roe v. Wade,\n410 U.S. 113, and McDonnell v. Green,\n411 U.S. 792 (1973)",
        "Marbury v. Madison,\n5 U.S. 137 (1803), gave it\n6 months.",
        "".join(f"{n} Smith J, Lee K. A study of\n  things. BMJ 2020;{n}:1-9.\n" for n in range(1, 9)),
        "".join(f"{n} van Dijk J. A study. BMJ 2020;{n}:1-9.\n" for n in range(1, 9)),
        "".join(f"{n}\nSmith J. A study. BMJ 2020;{n}:1-9.\n" for n in range(1, 9)),
        "".join(f"{n}. smith and\n" for n in range(1, 9)),
        "".join(f"Smith v. Jones, {n} F.3d 5 ........ {n}\n" for n in range(1, 9)),
        "".join(f"Lee K. A study. Nature 2020; 580, {n}\n" for n in range(1, 9)),
        "1 See Roe v. Wade, 410 U.S. 113.\n2 Id. at 120.\n3 Id.",
        "Case 1:24-cv-00100 was filed on 03/02/26, and Document 9 at Page 5 cites Roe v. Wade, 410 U.S. 113.",
        "".join(f"Text of page {'abcdef'[n]}.\nId. at 5.\n\f" for n in range(6)),
        "Roe v. Wade, 410 U.S. 113.\nis one\nof\nthem\n\f" * 5,
    ],
)
def test_what_is_no_furniture_stays(text):
    assert words(text) == " ".join(text.split())


def test_the_heading_of_a_reference_list_outlives_its_running_head():
    text = "".join(f"References\n{name} J. A study.\n{name} K. Another.\n\f" for name in ("Abe", "Bo", "Cy", "Di"))
    assert words(text).count("References") == 1
    assert words(text).startswith("References")


def test_a_citation_in_a_running_head_is_kept_once():
    text = "".join(f"Roe v. Wade, 410 U.S. 113\n{name} wrote.\n\f" for name in ("Abe", "Bo", "Cy", "Di"))
    assert words(text).count("410 U.S. 113") == 1


def test_footnotes_at_the_foot_of_a_page_of_text():
    first = "It is so.1 And so.2 See Celotex, 477 U.S.\n\n1\n   A note.\n2 Another, citing\n3 F.3d 9.\n"
    document = read(f"{first}\f317 (1986).3\nReferences\n3 Lee K. A study.")
    assert spans(document, document.notes) == ["1\n   A note.", "2 Another, citing\n3 F.3d 9."]
    assert "477 U.S. A note." in " ".join(document.body.split())
    assert document.body.endswith("3 Lee K. A study.")


def test_a_footnote_that_runs_over_to_the_next_page():
    first = "It is so.1\n\n1 See the long and much discussed opinion in Celotex Corp. v. Catrett, 477\n"
    document = read(f"{first}\fThe text goes on.\n\n\nU.S. 317 (1986).\n")
    assert (spans(document, document.notes)[1], document.notes[1].continues) == ("U.S. 317 (1986).", True)
    assert document.body.startswith("It is so. \n")


def test_a_volume_is_not_taken_for_a_footnote_mark():
    assert "Baker, 1 F.3d 9" in words("See Adams v. Baker, 1\nF.3d 9. It is so.1\n\n1 A note.\n\f")


def test_form_feeds_give_pages():
    document = read("one\n\ftwo\n\fthree")
    assert document.locate(document.text.index("three"), 0).page == 3


@given(
    st.lists(
        st.sampled_from(["1", "2", "3", "4", "5", " ", "\n", "\n", "\f", "of", "U.S.", "ii", "²", STAMP.format(2)])
    )
)
def test_blanking_changes_nothing_else(pieces):
    document = read("x" + "".join(pieces))
    assert all(
        new == old or (new == " " and old != "\n") for old, new in zip(document.text, document.body, strict=True)
    )


@pytest.mark.parametrize(("count", "is_margin"), [(4, False), (5, True)])
def test_how_many_numbers_make_a_right_margin(count, is_margin):
    text = "".join(f"and so it goes on   {n}\n" for n in range(1, count + 1))
    assert ("1" not in words(text)) is is_margin


@pytest.mark.parametrize(("count", "is_margin"), [(2, False), (3, True)])
def test_how_many_fifth_lines_make_a_margin(count, is_margin):
    text = "".join("and so it goes on\n" * 4 + f"{5 * n} and so it goes on\n" for n in range(1, count + 1))
    assert ("5" not in words(text)) is is_margin


@pytest.mark.parametrize(("stamped", "left"), [(12, "It is so. And so."), (13, "It is so. 2 And so.")])
def test_how_far_a_page_number_may_lag_its_stamp(stamped, left):
    assert words(f"It is so.\n2\n{STAMP.format(stamped)}\nAnd so.") == left


@pytest.mark.parametrize(("in_the_text", "is_head"), [(2, True), (3, False)])
def test_how_often_a_running_heads_words_may_stand_in_the_text(in_the_text, is_head):
    pages = [["Reply Brief", *(f"Line {page}{line}." for line in "abcdefghijklmnopqrstuvwxyz")] for page in "uvwxyz"]
    for page in pages[:in_the_text]:
        page.insert(13, "Reply Brief")
    left = words("\n\f".join("\n".join(page) for page in pages))
    assert left.count("Reply Brief") == (in_the_text if is_head else in_the_text + len(pages))
