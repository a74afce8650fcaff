"""One text on each side of each threshold in the reading of citations."""

import pytest

from tests.cases.us.test_extraction import IQBAL, cases
from verify_refs.cases.us import reporters

CITE = "12 F.3d 44 (2d Cir. 1994)"


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Quillon. Co. v. Pike", "Quillon. Co. v. Pike"),
        ("Quillons. Co. v. Pike", "Co. v. Pike"),
        ("Ames v. Pike Quill Lena Orrin health Fund", "Ames v. Pike Quill Lena Orrin health Fund"),
        ("Ames v. Pike Quill Lena Orrin Talbot health Fund", "Fund"),
        ("QZRB\nAmes v. Pike", "QZRB Ames v. Pike"),
        ("QZRBX\nAmes v. Pike", "Ames v. Pike"),
        (f"Ames v. {'Pike ' * 49}Mills", f"Ames v. {'Pike ' * 49}Mills"),
    ],
)
def test_how_much_belongs_to_a_name(written, name):
    assert cases(f"See {written}, {CITE}.")[-1].cited["name"] == name


def test_a_name_past_the_longest_is_a_guess():
    assert cases(f"See Ames v. {'Pike ' * 52}Mills, {CITE}.")[-1].claim.authority.name_is_guess


@pytest.mark.parametrize(("number", "docket"), [("12", None), ("123", "123")])
def test_how_many_digits_a_docket_number_has(number, docket):
    assert cases(f"See Ames v. Pike District, No. {number}, {CITE}.")[0].cited["docket"] == docket


@pytest.mark.parametrize(("pin", "count"), [(398, 2), (397, 1)])
def test_how_low_the_page_of_an_id_may_be(pin, count):
    assert len(cases(f"{IQBAL}. Id. at {pin}.")) == count


@pytest.mark.parametrize(("page", "is_same"), [(861, True), (862, False)])
def test_how_far_into_a_case_a_short_form_with_the_wrong_volume_may_be(page, is_same):
    full, short = cases(f"{IQBAL}. Iqbal, 565 U.S. at {page}.")
    assert (full.identity == short.identity) is is_same


@pytest.mark.parametrize(("gap", "count"), [(35, 1), (41, 0)])
def test_how_near_a_legal_word_makes_a_name_a_case(gap, count):
    assert len(cases(f"The court {'word ' * gap}in Ames v. Pike agrees.")) == count


@pytest.mark.parametrize(("indent", "is_sure"), [(2, False), (3, True)])
def test_how_deep_an_indent_sets_a_quotation_off(indent, is_sure):
    mentions = cases(f"In {IQBAL}, the Court wrote:\n\n{' ' * indent}A bare hunch opens every door.\n\nSo here.")
    assert any(one.is_sure for mention in mentions for one in mention.claim.quotations) is is_sure


@pytest.mark.parametrize(("year", "fits"), [(1989, True), (1988, False), (2022, True), (2023, False)])
def test_how_far_outside_its_series_a_year_may_lie(year, fits):
    cite = cases(f"Ames v. Pike, {CITE}")[0].claim.authority.cites[0]
    assert (reporters.why_not_in_year(cite, year) is None) is fits
