"""Whose each quotation is taken to be, and that none of a court's is lost."""

import pytest

from tests.cases.us.test_extraction import IQBAL, TWOMBLY, cases
from verify_refs.legal import attribution
from verify_refs.legal.attribution import blocks, surroundings
from verify_refs.legal.quoted import LONGEST_NESTING

WORDS = "a pleader's bare hunch opens every door"


def quoted(text):
    """The year of each quotation's case, its words, and whether they are surely that case's."""
    return [
        (mention.cited["year"], one.text.strip(".,"), one.is_sure)
        for mention in cases(text.format(q=WORDS, c=IQBAL, other=TWOMBLY))
        for one in mention.claim.quotations
    ]


@pytest.mark.parametrize(
    "layout",
    [
        "“{q}.” (Emphasis added.) {c}.",
        '"{q}" (internal quotation marks omitted; italics in original). {c}.',
        "“{q}.” [Citations.] ({c}.)",
        "“{q},” the Supreme Court said in {c}.",
        "“{q},” wrote Justice Kennedy in {c}.",
        "‘{q}.’ {c}.",
        "It's plain that '{q}'. {c}.",
        "«{q}». {c}.",
        "Under {c}, “{q}.”",
        "Under {c}, a judge must assume that “{q}.”",
        "{c} teaches that “{q}.”",
        "{c}: “{q}.”",
        "{c} stands for the rule that “{q}.”",
        "{c}. There, the justices reasoned that “{q}.”",
        "In {c}, the Court stated as follows:\n\n\t{q}.\n\nSo here.",
        "{c} (holding that a defendant loses because “{q}”).",
        "In {c}, the Court took up pleading. It was a close case. The Court held that “{q}.”",
        "In {c}, the Court took up pleading. It explained: “{q}.”",
        "{c}. {other}. The Iqbal Court warned that “{q}.”",
        "The Court held that “{q}” and went no further. {c}.",
        "In {c}, the Court explained:\n\n> {q}.\n\nSo here.",
        "In {c}, the Court explained:\n\n    {q}.\n\nSo here.",
        "{c}, is on point. The Court wrote:\n\n> {q}.\n\nSo here.",
        "> {q}.\n\n{c}.",
        "Pleading is easy.\n\n> {q}.\n> — {c}",
        "{c}. Claims under § 1983 are alike. “{q}.” Id. at 678.",
    ],
)
def test_surely_the_courts(layout):
    assert quoted(layout) == [(2009, WORDS, True)]


@pytest.mark.parametrize(
    "layout",
    [
        "Plaintiff alleges that “{q}.” {c}, forecloses that.",
        "{c}. The trial court held that “{q}.”",
        "{c}. The witness said, “{q}.”",
        "{c}. The court held that “{q}.” JA 40.",
        "{c}. The parties' lawyers met the plaintiffs' expert in the '90s, and that's all they did.",
        "> Pleading takes more than a hunch, as every court agrees. {c}.",
        "In {c}, the Court held:\n\n- that a hunch will not do.\n- that context matters.",
    ],
)
def test_no_quotation_of_a_case(layout):
    assert quoted(layout) == []


@pytest.mark.parametrize(
    "layout",
    [
        "The Supreme Court has held that “{q}.” So we win. See {c}.",
        "{c}. So too under § 1983. “{q}.” Id.",
        "{c}. He said at RR 4 that it was so. “{q}.” Id.",
    ],
)
def test_a_courts_words_with_no_citation_are_listed_by_themselves(layout):
    (stray,) = [one for one in cases(layout.format(q=WORDS, c=IQBAL)) if one.decided]
    assert (stray.text, stray.decided.verdict) == (f"“{WORDS}.”", "unchecked")


def test_a_pin_in_another_sentence_is_not_the_quotations():
    cited, apart = cases(f"Ashcroft v. Iqbal, 556 U.S. 662, 670 (2009). The Court held that “{WORDS}.”")
    assert (apart.identity, apart.claim.pins, len(apart.claim.quotations)) == (cited.identity, (), 1)


def test_a_quotation_has_no_longest_length():
    assert quoted(f"“{'word ' * 4000}end.” {IQBAL}.") == [(2009, f"{'word ' * 4000}end", True)]


def test_every_paragraph_of_a_long_quotation_is_kept():
    assert [text for _, text, _ in quoted("“First, {q}.\n\n“Next, {q}.” {c}.")] == [f"First, {WORDS}", f"Next, {WORDS}"]


@pytest.mark.parametrize(("gap", "count"), [(LONGEST_NESTING - 200, 1), (LONGEST_NESTING, 0)])
def test_how_far_apart_the_marks_around_another_quotation_may_be(gap, count):
    assert len(quoted(f"“One “two three four” {'word ' * (gap // 5)}end.” {IQBAL}.")) == count


@pytest.mark.parametrize(
    ("layout", "fewest"),
    [
        ("“{}.” {}.", attribution.FEWEST_WORDS),
        ("A claim that is “{}” must fail. {}.", attribution.FEWEST_WORDS_IN_DOUBT),
        ("The rule is this:\n\n{}.\n\n{}.", blocks.FEWEST_WORDS_IN_PLAIN_BLOCK),
    ],
)
def test_how_short_a_quotation_may_be(layout, fewest):
    assert [len(quoted(layout.format(" ".join(["word"] * n), IQBAL))) for n in (fewest - 1, fewest)] == [0, 1]


@pytest.mark.parametrize(("gap", "year"), [(surroundings.NEARBY - 60, 2009), (surroundings.NEARBY, None)])
def test_how_long_a_case_stays_under_discussion(gap, year):
    assert quoted(f"{IQBAL}. So {'word ' * (gap // 5)}ends. The Court held that “{WORDS}.”")[0][0] == year


def test_the_cases_nearby_go_with_a_quotation():
    iqbal, twombly = cases(f"The Court in {IQBAL}, building on {TWOMBLY}, held that “{WORDS}.”")
    assert twombly.claim.quotations[0].nearby == (iqbal.claim.authority,)


@pytest.mark.parametrize(
    ("layout", "is_separate"),
    [
        ("{c} (Souter, J., dissenting). “{q}.” Id. at 696.", True),
        ("Justice Souter, dissenting, wrote that “{q}.” {c}.", True),
        ("{c}. “{q}.” Id. at 696.", False),
        ("{c} (Souter, J., dissenting). “{q}.” Id. at 678 (majority opinion).", False),
    ],
)
def test_whether_the_writer_says_that_it_is_a_dissent(layout, is_separate):
    assert cases(layout.format(q=WORDS, c=IQBAL))[-1].claim.cites_separate_opinion is is_separate


def test_a_quotation_in_the_sentence_before_a_signal_is_compared_but_in_doubt():
    assert quoted("A judge must ask whether “{q}” before ruling. See {c}.") == [(2009, WORDS, False)]


@pytest.mark.parametrize(
    "layout",
    [
        "“{q}.” Marlowe at 380.",
        "{c}. “{q}.” (Marlowe Mills, at 380.)",
        "{c}. “{q}.” Iqbal at 12.",
        "{c}. It is so. Marlowe at 380. “{q}.” Id. at 381.",
    ],
)
def test_words_given_to_a_name_and_page_that_fit_no_case_are_listed(layout):
    (stray,) = [one for one in cases(layout.format(q=WORDS, c=IQBAL)) if one.decided]
    assert (stray.text, stray.decided.verdict) == (f"“{WORDS}.”", "unchecked")


@pytest.mark.parametrize("paper", ["Marlowe Decl. at 3", "Reply at 3", "Marlowe Report at 3", "FAC at 3"])
def test_words_given_to_a_paper_of_the_lawsuit_are_not_listed(paper):
    assert quoted(f"{IQBAL}. “{WORDS}.” {paper}.") == []


@pytest.mark.parametrize(
    ("layout", "years"),
    [
        ("{c}.\t“{q}.”\n\n{other}.\tThe Court warned that “{q}.”", [2009, 2007]),
        ("{c}\tPleading\t“{q}.”\n\n{other}\tPleading\tNone", [2009]),
        ("“{q}.”\t{c}.\n\n“{q}.”\t{other}.", [2009, 2007]),
        ("{c}.\tIt is in accord with this: “{q}.” {other}.", [2007]),
        ("{c}\t4\n\n“{q}.” {other}.", [2007]),
    ],
)
def test_a_quotation_in_a_table_is_given_to_the_citation_in_its_row(layout, years):
    assert quoted(layout) == [(year, WORDS, True) for year in years]
