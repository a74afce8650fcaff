from tests.documents.factories import read

ROWS = """\
Adams Freight Co. v. Baker, 100 F.3d “A carrier is bound by the words
1291 (9th Cir. 2019).                that it chose, and by nothing
                                     that it left unsaid.”
Pike v. Ruddle, 410 U.S. 20 (1973). The court warned that “a ticket
                                    is no treaty.”
"""


def test_a_table_is_read_cell_by_cell_and_its_words_keep_their_places():
    document = read(f"The table follows.\n\f\n{ROWS}")
    assert document.text.split("\f\n")[1].rstrip() == (
        "Adams Freight Co. v. Baker, 100 F.3d\n1291 (9th Cir. 2019).\t“A carrier is bound by the words\n"
        "that it chose, and by nothing\nthat it left unsaid.”\n"
        "Pike v. Ruddle, 410 U.S. 20 (1973).\tThe court warned that “a ticket\nis no treaty.”"
    )
    place = document.locate(*[document.text.index("that it chose")] * 2)
    assert (place.page, place.line, place.column) == (2, 4, 38)


def test_one_row_alone_may_be_justified_text_and_is_left():
    text = "\f" + "\n".join(ROWS.splitlines()[:3])
    assert read(text).text == text
