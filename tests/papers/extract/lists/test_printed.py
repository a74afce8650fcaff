import textwrap

import pytest

from tests.documents.factories import Page, lines, link, pdf, text
from tests.papers.extract.reading import mentions, problems, titles

WORKS = [
    ("Okafor, N., & Silva, M.", "Tidal mixing of nutrients in the shallow estuaries of the west"),
    ("Berg, A.", "Salt marshes under rising seas and falling sediment supply"),
    ("Chen, B., & Diaz, C.", "A census of wading birds on the northern mudflats"),
    ("Novak, P.", "Seasonal growth of eelgrass in turbid coastal water"),
]
ENTRIES = [f"{names} (2019). {title}. Marine Ecology, 41(2), 101–119." for names, title in WORKS]
TITLES = [title for _, title in WORKS]
HEADING = text(72, 80, "References", size=14)
PROSE = ["We show, as Smith et al. (2019) did, that the result", "holds in 2020 as well, and we prove it here."] * 3


def listed(entries, *, x=72, y=100, first=0, hang=0, gap=0):
    drawn = b""
    for entry in entries:
        for place, row in enumerate(textwrap.wrap(entry, 48)):
            drawn += text(x + (hang if place else first), y, row, size=9)
            y += 11
        y += gap
    return drawn


def numbered(form, numbers=(1, 2, 3, 4)):
    return [f"{form.format(number)} {entry}" for number, entry in zip(numbers, ENTRIES, strict=True)]


@pytest.mark.parametrize("layout", [{"hang": 12}, {"first": 12}, {"gap": 5}, {}])
@pytest.mark.parametrize("heading", [HEADING, b""], ids=["headed", "unheaded"])
def test_unnumbered_lists_over_two_columns(heading, layout):
    columns = listed(ENTRIES[:3], **layout) + listed(ENTRIES[3:], x=320, **layout)
    appendix = text(320, 200, "Appendix A", size=14) + lines(PROSE, x=320, y=220, step=11, size=9)
    assert titles(pdf(heading + columns + appendix), "a.pdf") == [(None, title) for title in TITLES]


@pytest.mark.parametrize("form", ["[{}]", "{}.", "({})", "{}"])
@pytest.mark.parametrize("heading", [HEADING, b""], ids=["headed", "unheaded"])
def test_numbered_lists(heading, form):
    page = heading + listed(numbered(form), hang=14) + lines(PROSE, y=300, step=11, size=9)
    assert titles(pdf(page), "a.pdf") == [(f"[{n}]", title) for n, title in enumerate(TITLES, 1)]


def test_a_column_called_reference_and_a_table_inside_an_entry():
    table = ["Reference", "Smith, J. et al. 2019 12.3", "Lee, K. et al. 2018 9.1", "Roy, N. et al. 2017 4.0"]
    last = textwrap.wrap(ENTRIES[3], 48)
    first_page = lines(table, x=200, size=9, step=11) + text(72, 180, "References", size=14)
    first_page += listed([*ENTRIES[:3], last[0]], y=200, hang=12)
    second_page = lines(["Table 2: Scores", *table[1:]], x=200, size=9, step=11)
    second_page += lines(last[1:], x=84, y=200, step=11, size=9)
    assert [title for _, title in titles(pdf(first_page, second_page), "a.pdf")] == TITLES


def test_numbering_resumes_after_the_methods():
    entries = numbered("{}.")
    methods = text(72, 80, "Methods", size=14) + lines(PROSE * 5, step=11, size=9)
    pages = HEADING + listed(entries[:3], hang=14), methods + listed(entries[3:], y=500, hang=14)
    found = mentions(pdf(*pages), "a.pdf")
    assert [(each.label, each.location.page) for each in found] == [("[1]", 1), ("[2]", 1), ("[3]", 1), ("[4]", 2)]
    assert found[2].text == ENTRIES[2]


def test_numbers_that_are_drawn_apart_from_their_entries():
    page = HEADING + b"".join(listed([entry], x=90, y=100 + 50 * n) for n, entry in enumerate(ENTRIES))
    page += b"".join(text(72, 100 + 50 * n, f"{n + 1}.", size=9) for n in range(4))
    assert [label for label, _ in titles(pdf(page), "a.pdf")] == ["[1]", "[2]", "[3]", "[4]"]


def test_a_missing_number_is_reported():
    ((_, message),) = problems(pdf(HEADING + listed(numbered("[{}]", (1, 2, 4, 5)), hang=14)), "a.pdf")
    assert "no entry numbered 3" in message


@pytest.mark.parametrize(
    ("printed", "doi"),
    [("", "10.1007/s001-2"), (" doi:10.1007/s001-2", "10.1007/s001-2"), (" doi:10.1007/other9", "10.1007/other9")],
)
def test_a_link_gives_the_doi_unless_another_is_printed(printed, doi):
    content = HEADING + listed([ENTRIES[0] + printed, *ENTRIES[1:]], hang=12)
    found = mentions(pdf(Page(content, link(72, 92, 200, 102, "https://doi.org/10.1007/s001-2"))), "a.pdf")
    assert [each.claim.doi for each in found] == [doi, None, None, None]


def with_footnote(*rows):
    page = lines(PROSE) + text(72, 300, "It is so.", ("1",)) + text(72, 700, ("1",), rows[0], size=9)
    return page + lines(rows[1:], y=711, step=11, size=9)


def test_a_reference_in_a_footnote():
    page = with_footnote(*textwrap.wrap(f"See {ENTRIES[1]}", 70))
    assert titles(pdf(lines(PROSE[:2]), page), "essay.pdf") == [(None, TITLES[1])]


def test_a_doi_in_a_footnote_is_checked_and_doubted_if_it_is_wrapped():
    page = with_footnote("The data are at doi:10.5281/zenodo.12", "3456 and at doi:10.5281/zenodo.7 for all.")
    found = mentions(pdf(lines(PROSE[:2]), page, HEADING + listed(ENTRIES, hang=12)), "paper.pdf")
    dois = [(mention.claim.doi, mention.claim.doi_doubtful) for mention in found if mention.claim.doi]
    assert (dois, len(found)) == ([("10.5281/zenodo.12", True), ("10.5281/zenodo.7", False)], 6)


def test_an_address_in_a_footnote_is_no_reference():
    page = with_footnote(
        "Marine Program, W.A. Berg College of Science, University of Montana,", "USA. Received: 2 May 2024"
    )
    assert titles(pdf(page, HEADING + listed(ENTRIES, hang=12)), "paper.pdf") == [(None, title) for title in TITLES]


def dois_beside_a_list(cover, later):
    content = pdf(lines([*cover, *PROSE]), lines([*PROSE[:2], *later]), HEADING + listed(ENTRIES, hang=12))
    return [mention.claim.doi for mention in mentions(content, "paper.pdf") if mention.claim.doi]


def test_identifiers_outside_the_list_are_checked_but_for_the_papers_own():
    cover = ["DOI 10.1371/sea.77", "Marshes sink as was shown (doi:10.1038/ab12) Before."]
    later = ["https://doi.org/10.1371/sea.77.g001", "The data are at doi:10.1371/sea.771", "Cite doi:10.1371/sea.77"]
    assert dois_beside_a_list(cover, later) == ["10.1038/ab12", "10.1371/sea.771"]


@pytest.mark.parametrize(("count", "checked"), [(2, 0), (3, 3)])
def test_many_identifiers_on_a_cover_are_not_the_papers_own(count, checked):
    assert len(dois_beside_a_list([f"DOI 10.1371/sea.{number}" for number in range(count)], [])) == checked
