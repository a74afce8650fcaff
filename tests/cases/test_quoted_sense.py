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


def test_a_negation_dropped_before_the_last_word_is_an_error():
    assert told(
        "A waiver takes more than a signature on a form. Damages are owed to the plaintiff in every such suit, "
        "regardless of the good faith of the owner. Oral promises by a manager, made in passing, bind"
    ) == ["quote-altered error"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Oral promises by a manager, made in passing, don't bind", []),
        ("The deposit isn’t a fund", []),
        ("Written terms won't usually control the outcome", ["quote-altered error"]),
        ("The duty to give notice isn't inapplicable to seasonal lodgers", ["quote-altered error"]),
    ],
)
def test_a_contraction_is_its_words_in_full(words, expected):
    assert told(words) == expected


@pytest.mark.parametrize(
    ("quoted", "source", "is_exact"),
    [
        ("it is so, and we cannot help", "It’s so, and we can’t help.", True),
        ("they're gone and won't return", "They are gone and will not return.", True),
        ("a tenant can't sue the owner", "A tenant can sue the owner.", False),
    ],
)
def test_a_contraction_on_either_side(quoted, source, is_exact):
    passage = Text(source).find(quoted)
    assert (passage.is_exact, passage.is_negated) == (is_exact, not is_exact)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("A landlord must give back the sum within thirty days after the tenant leaves", "quote-altered warning"),
        ("Oral promises do not bind", "quote-not-found error"),
        ("A landlord must return whatever feels quite convenient", "quote-altered warning"),
        ("A landlord must return whatever sums feel quite convenient", "quote-not-found error"),
        ("A landlord may give back the sum within thirty days after the tenant leaves", "quote-altered error"),
        ("A landlord must not give back the sum within thirty days after the tenant leaves", "quote-altered error"),
        ("every lease is void on a holiday", "quote-not-found error"),
    ],
)
def test_a_cleaned_up_quotation_must_be_read_unless_it_is_reversed_or_absent(words, expected):
    assert told(words, is_tidied=True) == [expected.replace("warning", "warning incomplete")]
    assert told(words) == ["quote-not-found error"]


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
