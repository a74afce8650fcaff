import pytest

from tests.documents.factories import docx, lines, note, note_mark, paragraph, pdf, read, text
from verify_refs.reports.wording import place_in_file

TOPICS = ["standing", "venue", "damages", "costs", "notice"]
STAMP = "Case 1:24-cv-01063 Document 49 Filed 02/04/26 Page {} of 5 PageID #:"


def places(document):
    return [place_in_file(document.locate(document.text.index(topic), 0)) for topic in TOPICS]


def brief(furniture):
    bodies = (lines([f"We turn to {topic}, {'and so on ' * row}." for row in range(1, 7)]) for topic in TOPICS)
    return read(pdf(*(body + furniture(page) for page, body in enumerate(bodies, 1))))


def stamp(page):
    return text(72, 20, STAMP.format(page)) + text(300, 34, str(1333 + page))


def test_the_printed_number_comes_first_where_it_is_not_the_pdfs():
    printed = ["", "i", "ii", "- 1 -", "- 2 -"]
    assert places(brief(lambda page: stamp(page) + text(300, 760, printed[page - 1]))) == [
        "page 1",
        "page i (PDF page 2)",
        "page ii (PDF page 3)",
        "page 1 (PDF page 4)",
        "page 2 (PDF page 5)",
    ]


def test_a_number_in_a_running_head():
    document = brief(lambda page: text(72, 40, f"2019 Journal of Things {page + 55}"))
    assert places(document)[1] == "page 57 (PDF page 2)"


@pytest.mark.parametrize("furniture", [stamp, lambda page: text(300, 760, str(page)), lambda _: text(300, 760, "28")])
def test_stamps_and_numbers_that_add_nothing_are_not_given(furniture):
    assert places(brief(furniture)) == [f"page {page}" for page in range(1, 6)]


def test_a_word_file_gives_the_heading_and_the_opening_words():
    styles = '<w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>'
    body = [
        paragraph("On standing."),
        paragraph("I. Argument", properties='<w:pStyle w:val="Titre1"/>'),
        paragraph("The court should now consider venue.", note_mark(2)),
        paragraph("One two three four five six seven", properties='<w:outlineLvl w:val="1"/>'),
        paragraph("Then there are the costs", properties='<w:outlineLvl w:val="9"/>'),
        paragraph("And notice."),
    ]
    assert places(read(docx(*body, styles=styles, footnotes=note(2, "Or damages.")))) == [
        "¶ “On standing.”",
        "under “I. Argument”, ¶ “The court should now consider…”",
        "under “I. Argument”, ¶ “Or damages.”",
        "under “One two three four five six…”, ¶ “Then there are the costs”",
        "under “One two three four five six…”, ¶ “And notice.”",
    ]
