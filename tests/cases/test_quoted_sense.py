"""What a reader is told when a quotation is not found, or changes what the court said."""

import pytest

from tests.cases.test_quotation import filler
from verify_refs.cases.claim import Authority, CaseClaim, Cite, Pin, Quotation
from verify_refs.cases.opinion.passages import Passages
from verify_refs.cases.opinion.reading import Reading
from verify_refs.cases.record import CaseRecord, Opinion
from verify_refs.text.quotation import Text

COURT = (
    "A landlord must return the deposit within thirty days after the tenant leaves the premises. "
    "The duty to give notice is inapplicable to seasonal lodgers. A waiver takes more than a signature on a form. "
    "Damages are owed to the plaintiff in every such suit, regardless of the good faith of the owner. "
    "Oral promises by a manager, made in passing, do not bind. The deposit is not a fund for ordinary repairs. "
    "Written terms will usually control the outcome. "
) + " ".join(filler(60))
OPINIONS = (Opinion(COURT), Opinion("I would leave these quarrels to the legislature.", "dissent"))
NEIGHBOUR = Authority("Pike v. Ruddle")
AT = Cite("410", "U.S.", "20")


def reading(*opinions):
    return Reading(CaseRecord("Ames v. Corvin", ("410 U.S. 20",)), opinions, "Ames v. Corvin")


def told(words, pins=(), opinions=OPINIONS, **more):
    """Each finding's rule and severity, and whether it leaves the run incomplete."""
    claim = CaseClaim(Authority("Ames v. Corvin"), pins, (Quotation(words, **more),))
    nearby = {NEIGHBOUR: reading(Opinion(f"Rent falls due on the first day. {' '.join(filler(60))}"))}
    findings, _ = Passages(reading(*opinions), nearby).examine(claim, [])
    return [f"{one.rule} {one.severity}{' incomplete' if one.reason_code else ''}" for one in findings]


@pytest.mark.parametrize(
    "words",
    [
        "The duty to give notice is [applicable] to seasonal lodgers",
        "A landlord may return the deposit within thirty days",
        "A waiver takes less than a signature on a form",
        "Damages are owed to the defendant in every such suit",
    ],
)
def test_a_reversal_is_an_error(words):
    assert told(words) == ["quote-altered error"]


@pytest.mark.parametrize(
    "words",
    [
        "A waiver takes [only] a signature on a form",
        "A waiver takes . . . a signature on a form",
        "The duty to give notice is . . . seasonal lodgers",
        "Damages are owed to the [defendant] in every such suit",
        "in every such suit, [only on proof against] the good faith of the owner",
        "Oral promises by a manager, made in passing, do not [fail to] bind",
        "A landlord must return [whatever sums feel convenient]",
        "[Casual remarks] will usually control the outcome",
        "Oral promises by a manager . . . will usually control the outcome",
        "Oral promises by a manager, made in passing, do",
        "a fund for ordinary repairs",
    ],
)
def test_a_bracket_or_a_cut_that_may_change_the_sense_must_be_read(words):
    assert told(words) == ["quote-altered warning incomplete"]


@pytest.mark.parametrize(
    "words",
    [
        "[Acme Realty Partners] must return the deposit within thirty days",
        "A landlord must return [the money] within thirty days",
        "[The seasonal lodgers' landlord] must return the deposit",
        "A landlord must return the deposit [internal quotation marks omitted]",
        "Damages are owed to [the moving party] in every such suit",
        "Oral promises by a manager . . . do not bind",
        "A landlord must return the deposit . . . . [T]erms will usually control the outcome",
        "do not bind . . . Written terms will usually control",
    ],
)
def test_a_careful_writers_changes_pass(words):
    assert told(words) == []


def test_the_writer_may_supply_the_negation():
    assert told("a fund for ordinary repairs", frame="A deposit is never") == []


@pytest.mark.parametrize(
    ("added", "severity"), [("purple llamas", "warning incomplete"), ("purple llamas dance", "error")]
)
def test_how_many_words_may_be_added_unmarked(added, severity):
    assert told(" ".join([*filler(20), added, *filler(20, 20)])) == [f"quote-altered {severity}"]


@pytest.mark.parametrize(("gap", "is_exact"), [(99, True), (100, False)])
def test_how_far_off_the_words_in_a_bracket_may_be(gap, is_exact):
    source = ["purple", "llamas", *filler(gap), "they", "won", "the", "race"]
    assert Text(" ".join(source)).find("they [purple llamas] won the race").is_exact is is_exact


@pytest.mark.parametrize(
    ("inserted", "is_exact"),
    [("[tenancies lodgement]", True), ("[tenacious lodestars]", False), ("[tenamt lodqer]", True)],
)
def test_how_like_the_sources_a_brackets_words_must_be(inserted, is_exact):
    assert Text("A tenant or lodger asks. We hear it today.").find(f"We hear {inserted} today").is_exact is is_exact


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ({}, "quote-not-found error"),
        ({"is_sure": False}, "quote-not-found warning incomplete"),
        ({"is_sure": False, "is_guess": True}, "quote-unchecked note incomplete"),
    ],
)
def test_words_that_are_not_there_never_let_a_run_pass(more, expected):
    assert told("every lease is void on a holiday", **more) == [expected]


def test_a_guess_that_a_neighbour_bears_out_is_no_fault():
    assert told("Rent falls due on the first day", is_sure=False, is_guess=True, nearby=(NEIGHBOUR,)) == []


def test_the_courts_words_cited_to_a_dissent():
    assert told("Written terms will usually control", is_given_to_dissent=True) == ["quote-not-majority warning"]
    assert told("Written terms will usually control", opinions=(Opinion(COURT),), is_given_to_dissent=True) == []


def test_a_footnote_in_the_pin_excuses_no_page_where_the_footnotes_are_known():
    body, pins = Opinion(COURT, pages=((10, 21), (100, 22), (600, 23))), (Pin(AT, 20, 20, in_footnote=True),)
    notes = Opinion("A note.", is_footnotes=True)
    assert told("Written terms will usually control", pins, (body, notes)) == ["quote-on-other-page warning"]
    assert told("Written terms will usually control", pins, (body,)) == []


@pytest.mark.parametrize(
    ("swapped", "expected"),
    [("refund the deposit", "quote-altered warning"), ("return accrued interest", "quote-altered warning incomplete")],
)
def test_two_new_words_unmarked_need_a_reader(swapped, expected):
    words = "A landlord must {} within thirty days after the tenant leaves the premises. The duty to give notice"
    assert told(words.format(swapped)) == [expected]
