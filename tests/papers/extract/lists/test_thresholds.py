"""An input on each side of the limits by which lists are found and split."""

import pytest

from tests.documents.factories import lines, pdf, text
from tests.papers.extract.reading import mentions, only, problems
from verify_refs.documents.document import Line
from verify_refs.papers.extract import patterns
from verify_refs.papers.extract.lists import classify, printed
from verify_refs.papers.extract.lists.items import Item, within_list
from verify_refs.papers.extract.lists.printed_lines import Row, Style, same_column

ENTRY = "Okafor, N. (2019). Tidal mixing. Marine Ecology, 41(2), 101-119."
STYLE = Style(size=10, pitch=10)


def row(words, top=0.0, left=72.0, size=10.0):
    return Row(Line(0, 0, 1, left, left + 200, top, size), words, patterns.MARKER.match(words))


def column(*texts):
    return [row(words, 10 * place) for place, words in enumerate(texts)]


def items(*texts):
    return [Item(0, 0, [words]) for words in texts]


@pytest.mark.parametrize(
    ("words", "top", "kept", "dropped"),
    [
        ("more", 50, 9.4, 9.2),
        ("more", 50, 10.6, 10.8),
        ("[2] More", 50, 8.6, 8.4),
        ("[2] More", 50, 11.4, 11.6),
        ("more", 10, 7.1, 6.9),
        ("more", 10, 12.4, 12.6),
    ],
)
def test_the_sizes_of_a_lists_type(words, top, kept, dropped):
    found = [list(printed._in_the_lists_type([row(ENTRY), row(words, top, size=s)], STYLE)) for s in (kept, dropped)]
    assert list(map(len, found)) == [2, 1]


@pytest.mark.parametrize(("top", "count"), [(13, 2), (14, 1)])
def test_smaller_type_belongs_only_right_below(top, count):
    assert len(list(printed._in_the_lists_type([row(ENTRY), row("more", top, size=8)], STYLE))) == count


@pytest.mark.parametrize(("top", "follows"), [(16, True), (18, False)])
def test_the_next_line(top, follows):
    assert STYLE.follows(row("a"), row("b", top)) == follows


@pytest.mark.parametrize(("gap", "is_same"), [(44, True), (46, False)])
def test_the_next_column(gap, is_same):
    assert same_column(row("a"), row("b", 10, left=272 + gap)) == is_same


@pytest.mark.parametrize(("step", "pitch"), [(7.5, 7.5), (6.5, 12)])
def test_a_small_step_is_no_line(step, pitch):
    assert Style.of([row("a"), row("b", step)]).pitch == pitch


@pytest.mark.parametrize(("top", "starts"), [(11, None), (12, True)])
def test_a_space_between_entries(top, starts):
    assert printed._starts_by_spacing([row("a"), row("b", top)], STYLE)[1] is starts


@pytest.mark.parametrize(("count", "starts"), [(8, False), (9, None)])
def test_spaces_alone_part_a_list_that_has_enough(count, starts):
    rows = [*column(*["a"] * count), row("b", 10 * count + 5)]
    assert printed._starts_by_spacing(rows, STYLE)[1] is starts


@pytest.mark.parametrize(("top", "count"), [(21, 1), (23, 2)])
def test_an_indented_row_far_below_is_no_part_of_the_entry(top, count):
    assert len(list(printed._unnumbered([row(ENTRY), row("more", top, left=84)], STYLE))) == count


@pytest.mark.parametrize(("shift", "is_indent"), [(3.5, True), (2.5, False)])
def test_the_smallest_indent(shift, is_indent):
    assert bool(printed._starts_by_indent([row("a"), row("b", 10, left=72 + shift)])) == is_indent


@pytest.mark.parametrize(("number", "top", "is_next"), [(4, 29, True), (5, 29, False), (4, 31, False)])
def test_a_skipped_number(number, top, is_next):
    rows = [row(f"[1] {ENTRY}"), row(f"[{number}] A survey, Nature, 2019.", top)]
    assert printed._is_next(rows, 0, 1, STYLE) == is_next


@pytest.mark.parametrize(("length", "is_next"), [(11, True), (12, False)])
def test_the_next_number_out_of_line(length, is_next):
    rows = [*column(f"[1] {ENTRY}", *["more"] * (length - 1)), row("[2] A note.", 10 * length, left=50)]
    assert printed._is_next(rows, 0, length, STYLE) == is_next


@pytest.mark.parametrize(("between", "is_found"), [(23, True), (24, False)])
def test_three_references_near_each_other_are_a_list(between, is_found):
    rows = column(ENTRY, ENTRY, *["more"] * between, ENTRY)
    assert (printed._unheaded_start(rows) == 0) == is_found


@pytest.mark.parametrize(("top", "resumes"), [(19, False), (21, True)])
def test_an_entry_resumes_below_a_block_not_in_it(top, resumes):
    (item,) = items("Okafor, N. (2019). Tidal mixing in")
    assert printed._resumes(item, row("a", 700), row("caption"), row("estuaries.", top)) == resumes


@pytest.mark.parametrize(("first", "count"), [(5, 1), (6, 0)])
def test_a_list_that_starts_high_lacks_no_numbers(first, count):
    entries = [f"[{number}] {ENTRY}" for number in range(first, first + 6)]
    assert len(problems(pdf(text(72, 80, "References", size=14) + lines(entries, size=9)), "a.pdf")) == count


@pytest.mark.parametrize(("links", "is_scholarly"), [(7, True), (8, False)])
def test_a_list_of_links_with_one_paper(links, is_scholarly):
    assert classify.is_scholarly(items(ENTRY, *["https://example.org/tool"] * links)) == is_scholarly


@pytest.mark.parametrize(
    ("middle", "is_bare"),
    [
        ("ebb " * 230, True),
        ("ebb " * 250, False),
        ("ebb " * 210 + "ebb, " * 39, True),
        ("ebb " * 210 + "ebb, " * 38, False),
    ],
)
def test_the_longest_bare_reference(middle, is_bare):
    assert classify.is_bare(*items(f"Tides. Ebb {middle}flow. Nature, 2019.")) == is_bare


@pytest.mark.parametrize(("lines_between", "count"), [(4, 2), (5, 1)])
def test_prose_ends_a_list(lines_between, count):
    listed = items(ENTRY, *["More words"] * lines_between)
    assert len(list(within_list([*listed, Item(0, 0, ["A web page"], is_marked=True)]))) == count


@pytest.mark.parametrize(("words", "count"), [(90, 2), (95, 1)])
def test_the_longest_entry_with_few_signs(words, count):
    assert len(list(within_list(items(ENTRY, f"Tides. {'ebb ' * words}https://example.org")))) == count


@pytest.mark.parametrize(("length", "is_joined"), [(46, True), (45, False)])
def test_an_empty_line_after_a_full_one_is_inside_the_entry(length, is_joined):
    first = "Okafor, N. (2019). Tidal m".ljust(length - 3, "m") + " in"
    found = mentions(f"References\n\n{first}\n\nestuaries. Marine Ecology, 41(2), 101-119.")
    assert ("estuaries" in found[0].text) == is_joined


@pytest.mark.parametrize(("given", "is_doubtful"), [("A. B. C. D. E.", False), ("A. B. C. D. E. F.", True)])
def test_the_longest_name(given, is_doubtful):
    assert only(ENTRY.replace("N.", given)).doubtful == is_doubtful
