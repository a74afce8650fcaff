"""No quotation near a case is lost, however it is laid out, and none that is plainly another's is given to it."""

import pytest

from tests.cases.us.test_extraction import IQBAL, TWOMBLY, found
from tests.documents.factories import docx, paragraph, run
from verify_refs.cases import KIND
from verify_refs.core.project import Project
from verify_refs.documents import Source
from verify_refs.documents.docx.block_quotes import LEAST_INDENT
from verify_refs.legal import attribution
from verify_refs.legal.attribution import nearest

WORDS = "a pleader's bare hunch opens every door"


def described(mentions):
    """How firmly each quotation is given to a case, with the case's year and the words."""
    return [
        ("sure" if one.is_sure else "guess" if one.is_guess else "doubt", mention.cited["year"], one.text.strip(".,"))
        for mention in mentions
        if getattr(mention, "claim", None)
        for one in mention.claim.quotations
    ]


def given(layout, name="brief.md"):
    return described(found(layout.format(q=WORDS, c=IQBAL, other=TWOMBLY), name))


def given_in_word(*paragraphs):
    return described(KIND.extract(Source("brief.docx", docx("".join(paragraphs))), Project(None)))


@pytest.mark.parametrize(
    "layout",
    [
        "{c}. “{q}.”",
        "**{c}**\n\n*Background:* a detainee sued.\n\n*Rule:* “{q}.”",
        "See {c}. Put differently, “{q}.”",
        "See {c}. A plaintiff must allege that “{q}.”",
        "See {c}. A district court must assume that “{q}.”",
        "See {c}. The Court rejected the argument that facts matter, since “{q}.”",
        "{c}. In a § 1983 suit, “{q}.”",
        "{c}. “{q}.” Page 678.",
        "“{q}.” (Taken from: {c})",
        "“{q}” [2].\n\n[2] {c}.",
        "“{q}.”[^a]\n\n[^a]: The main authority is {c}.",
        "“{q}” sums up {c}.",
        "“{q}.” So we win. Nothing more is needed. {c}.",
        "“{q}.” Fed. R. Civ. P. 12(b); {c}.",
        "{c}. {other}. In Iqbal, “{q}.”",
        "It is settled that “{q}. {c}.",
        "The Court wrote, *{q}.* {c}.",
        "> {q}.\n>\n> — Justice Kennedy, for the Court in {c}",
        "Pleading is easy.\n\n> {q}. {c}.",
        "{c} is the leading case. It helps you.\n\n> {q}.",
    ],
)
def test_words_that_nobody_claims_are_tried_against_the_nearest_case(layout):
    assert given(layout) == [("guess", 2009, WORDS)]


@pytest.mark.parametrize(
    "layout",
    [
        "{c}. She was told that “{q}.”",
        "{c}. “{q}.” Compl. ¶ 9.",
        "{c}. The staff thought “{q}.” FDA-000123.",
        "{c}. The statute covers “{q}.”",
        "{c}. He agreed. Tr. 4. And “{q}.” He left. Tr. 5.",
        "Under {c}, Plaintiff's allegation that “{q}” is a conclusion.",
        "{c} (“Iqbal II, the Pleading Case”).",
        "{c}. Compare “The Long Rise and Slow Fall of Notice Pleading.”",
        "{c}.\n\n> Note: read each of these cases before you cite it.",
        "{c}. The Court held, *among other things*, that a hunch will not open any door.",
    ],
)
def test_words_that_are_no_cases(layout):
    assert given(layout) == []


@pytest.mark.parametrize(
    "layout",
    [
        "Under {c}, a mere “{q}” will not do.",
        "The statute covers “{q}.” See {c}.",
        "“{q},” counsel said. {c}, is no help to him.",
    ],
)
def test_words_that_may_be_anothers_are_compared_but_never_accused(layout):
    ((firmness, *_),) = given(layout)
    assert firmness != "sure"


def test_words_before_an_id_that_follows_nothing_are_listed():
    assert given("“{q}.” Id. at 678.\n\n{c}.") == [("doubt", None, WORDS)]


@pytest.mark.parametrize("marks", ["``{q}.''", "&quot;{q}.&quot;", "&ldquo;{q}.&rdquo;", "\uff02{q}.\uff02"])
def test_other_ways_to_write_the_marks(marks):
    assert given(f"It is so: {marks} {{c}}.") == [("sure", 2009, WORDS)]


@pytest.mark.parametrize(
    ("layout", "firmness"),
    [
        ("The Court has said that\n\n        {q}.\n\n{c}.", "sure"),
        ("This is old law.\n\n        a pleader's bare hunch\n        opens every door.\n\n{c}.", "sure"),
        ("This is old law.\n\n        {q}.\n\n{c}. So here.", "guess"),
        ("The test is this:\n\n        {q}.\n\n{c}.", "guess"),
    ],
)
def test_a_block_in_plain_text(layout, firmness):
    assert given(layout, "brief.txt") == [(firmness, 2009, WORDS)]


def test_a_paragraphs_first_line_is_no_block():
    assert given("That is all.\n\n        We say that {q}.\n{c}. So here.", "brief.txt") == []


@pytest.mark.parametrize(
    "layout",
    [
        "<p>This is old law.</p><blockquote><p>{q}.</p></blockquote><p>{c}. So here.</p>",
        "<blockquote>{q}.</blockquote><p>{c}.</p>",
        "<p>We know that <q>{q}.</q> {c}.</p>",
    ],
)
def test_a_quotation_in_html(layout):
    assert given(layout, "brief.html") == [("sure", 2009, WORDS)]


@pytest.mark.parametrize(
    ("properties", "firmness"),
    [
        ('<w:pStyle w:val="Quote"/>', "sure"),
        (f'<w:ind w:left="720" w:right="{LEAST_INDENT}"/>', "sure"),
        (f'<w:ind w:left="720" w:right="{LEAST_INDENT - 1}"/>', "guess"),
        ("", "guess"),
    ],
)
def test_a_block_in_word(properties, firmness):
    block = f"<w:p><w:pPr>{properties}</w:pPr>{run(f'{WORDS}.')}</w:p>"
    assert given_in_word(paragraph("This is old law."), block, paragraph(f"{IQBAL}.")) == [(firmness, 2009, WORDS)]


def test_a_summary_between_two_headings_is_no_block():
    assert given_in_word(*map(paragraph, (f"{TWOMBLY}.", f"It says {WORDS}.", f"{IQBAL}."))) == []


@pytest.mark.parametrize(("gap", "count"), [(nearest.NET_REACH - 60, 1), (nearest.NET_REACH, 0)])
def test_how_far_from_a_case_words_are_still_tried(gap, count):
    assert len(given(f"{{c}}. So {'word ' * (gap // 5)}ends. And “{{q}}.”")) == count


@pytest.mark.parametrize(("length", "firmness"), [(2, "guess"), (3, "doubt"), (4, "sure")])
def test_how_many_words_it_takes_to_accuse(length, firmness):
    assert given(f"“{' '.join(['word'] * length)}.” {{c}}.")[0][0] == firmness


@pytest.mark.parametrize(("length", "count"), [(attribution.LONGEST_NAME, 0), (attribution.LONGEST_NAME + 1, 1)])
def test_how_long_a_defined_name_may_be(length, count):
    assert len(given(f"{{c}} (“{' '.join(['Word'] * length)}”).")) == count


@pytest.mark.parametrize(("inner", "firmness"), [(3, "sure"), (4, "guess")])
def test_how_many_citations_a_parenthetical_may_hold_before_its_quotation(inner, firmness):
    rules = "; ".join(f"28 U.S.C. § {1331 + n}" for n in range(inner))
    text = f"{{c}} (applying {rules}. It is so that “{{q}}”)."
    assert given(text) == [(firmness, 2009, WORDS)]


@pytest.mark.parametrize(("length", "count"), [(70, 1), (85, 0)])
def test_how_long_the_credit_under_a_block_may_be(length, count):
    texts = [words for *_, words in given(f"> {{q}}.\n> — {'so ' * (length // 3)}in {{c}}")]
    assert texts.count(WORDS) == count


@pytest.mark.parametrize(
    ("layout", "firmness"),
    [
        ("This is no “game of bare hunches.” {c}.", "doubt"),
        ("This is no “game of bare and idle hunches.” {c}.", "sure"),
        ("That is what lawyers call “{q}.” {c}.", "doubt"),
        ("The Court called it, and held it to be, a “game of bare hunches.” {c}.", "sure"),
        ("The judge is the “sole master of hunches.” {c}.", "sure"),
        ("It is plain: “Bare hunches are enough.” {c}.", "sure"),
    ],
)
def test_a_phrase_that_may_be_the_writers_own_is_never_accused(layout, firmness):
    assert given(layout)[0][0] == firmness


@pytest.mark.parametrize(
    ("after", "is_tidied"),
    [
        ("{c} (cleaned up).", True),
        ("(Citation modified.) {c}.", True),
        ("{c} (quoting {other}) (internal quotation marks and brackets omitted).", True),
        ("{c} (emphasis omitted).", False),
        ("{c}. So it is, and so it was. “Another thing was said.” {other} (cleaned up).", False),
    ],
)
def test_a_quotation_that_is_said_to_be_cleaned_up(after, is_tidied):
    first = found(f"“{WORDS}.” {after.format(c=IQBAL, other=TWOMBLY)}")[0]
    assert first.claim.quotations[0].is_tidied is is_tidied


def test_a_statutes_words_before_a_signal_draw_no_warning():
    assert given("The statute covers “{q}.” See {c}.") == [("guess", 2009, WORDS)]


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("A pleader needs “some bare hunch” to go on. {c}.", [("guess", 2009, "some bare hunch")]),
        ("A pleader needs a “bare hunch” to go on. {c}.", []),
        ("Plaintiff alleges “some bare hunch” and no more. {c}.", []),
    ],
)
def test_a_phrase_in_mid_sentence_is_tried_against_the_sentences_citation(layout, expected):
    assert given(layout) == expected
