import pytest

from scripts.build_stem_weights import weigh
from verify_refs.text import closeness
from verify_refs.text.closeness import WEAK_IN_AN_ABSTRACT, WEAK_IN_AN_OPINION, Closeness, Searchable
from verify_refs.text.stems import LONGEST_SENTENCE, SHORTEST_SENTENCE, sentence_spans, stems, weights

FACTS = "The tenant rented the upper floor of a warehouse for six years. "
RULE = "A landlord who withholds heat during the winter breaches the warranty of habitability. "
REMEDY = "The remedy is an abatement of the rent for the months that were affected. "
COSTS = "Costs are taxed against the party who lost in the proceedings below. "
OPINION = FACTS + RULE + REMEDY + COSTS


def shown(text, sentence, **options):
    return [text[one.start : one.end] for one in Searchable(text).compare(sentence, **options).passages]


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


def test_a_paraphrase_in_other_forms_of_the_words_is_not_weak():
    sentence = "Landlords breach the habitability warranty by withholding winter heating."
    assert not Searchable(OPINION).compare(sentence).is_weak(WEAK_IN_AN_OPINION)
    assert shown(OPINION, sentence)[0] == RULE


def test_a_sentence_on_another_point_is_weak():
    found = Searchable(OPINION).compare("A tenant may recover punitive damages for a retaliatory eviction.")
    assert found.is_weak(WEAK_IN_AN_OPINION)
    assert not found.is_weak(WEAK_IN_AN_ABSTRACT)


def test_the_sources_own_sentence_has_the_whole_share_and_a_stranger_has_none():
    assert Searchable(OPINION).compare(RULE).share == pytest.approx(1)
    assert Searchable(OPINION).compare("Zebrafish regenerate cardiac muscle")[::2] == (0, ())


def test_words_that_stand_together_score_more_than_scattered_ones():
    scattered = COSTS.join(f"The next thing to be taken up is the {word} in question. " for word in RULE.split())
    assert Searchable(scattered).compare(RULE).score < 0.6 * Searchable(OPINION).compare(RULE).score


@pytest.mark.parametrize("threshold", [WEAK_IN_AN_OPINION, WEAK_IN_AN_ABSTRACT])
def test_a_score_on_either_side_of_a_threshold(threshold):
    assert Closeness(threshold / 2 - 0.001, 8, ()).is_weak(threshold)
    assert not Closeness(threshold / 2 + 0.001, 8, ()).is_weak(threshold)


def test_a_sentence_with_no_subject_is_never_weak():
    assert Closeness(0, closeness.LEAST_WEIGHT, ()).is_weak(WEAK_IN_AN_OPINION)
    assert not Closeness(0, closeness.LEAST_WEIGHT - 0.01, ()).is_weak(WEAK_IN_AN_OPINION)
    assert not Searchable(OPINION).compare("That is not so in any of them.").is_weak(WEAK_IN_AN_OPINION)


def test_names_count_for_nothing_but_a_missing_subject_does():
    source = Searchable(OPINION)
    plain = source.compare("So the landlord breached the warranty").weight
    assert source.compare("So the landlord Okonkwo breached the warranty").weight == plain
    assert source.compare("So the Park landlord breached the warranty", name="Park v. Lee").weight == plain
    assert source.compare("So the Park landlord breached the warranty").weight > plain
    assert source.compare("So the landlord breached the asbestos warranty").weight > plain


def test_a_preferred_place_leads_only_with_a_passage_that_is_nearly_as_close():
    text = (
        RULE
        + COSTS * 3
        + RULE.replace("during", "in")
        + COSTS * 3
        + "The landlord was not present at any of the hearings."
    )
    second, last = text.index("in the winter"), text.rindex("landlord")
    assert shown(text, RULE)[0] == RULE
    assert "heat in the" in shown(text, RULE, preferred=[[(second, second + 1)]])[0]
    assert shown(text, RULE, preferred=[[(last, last + 1)]])[0] == RULE
    assert "heat in the" in shown(text, RULE, preferred=[[(last, last + 1)], [(second, second + 1)]])[0]


def test_a_neighbour_is_shown_when_it_has_more_of_the_words():
    assert shown(OPINION, "Withholding heat breaches the warranty, and rent abates.")[0] == RULE + REMEDY


def test_passages_are_few_and_never_overlap():
    passages = sorted(Searchable(OPINION * 9).compare(RULE + REMEDY).passages)
    assert len(passages) == closeness.MOST_PASSAGES
    assert all(one.end <= other.start for one, other in zip(passages, passages[1:], strict=False))  # noqa: RUF007


def test_an_empty_source_or_sentence_has_no_passage():
    assert shown("", RULE) == shown(OPINION, "") == []


def test_stems_see_through_accents_brackets_and_broken_words():
    assert stems("[T]he habita-\nbility of cafés") == stems("the habitability of cafe")


def test_an_abbreviation_ends_no_sentence():
    first = "That much was settled long ago by the decision in Roe v. Acme Corp. Holdings, 1 F. Supp. 2d 3. "
    assert sentences(first + RULE) == [first, RULE]


def test_short_pieces_are_joined_and_endless_ones_cut():
    long_enough = "x" * (SHORTEST_SENTENCE - 2) + ". "
    assert sentences(long_enough + RULE) == [long_enough, RULE]
    assert sentences(long_enough[1:] + RULE) == [long_enough[1:] + RULE]
    assert len(sentences("x" * LONGEST_SENTENCE)) == 1
    assert len(sentences("x" * (LONGEST_SENTENCE + 1))) == 2
    assert "".join(sentences("word " * 999)) == "word " * 999


def test_a_subject_weighs_more_than_a_rare_turn_of_phrase():
    subject = "The easement runs along the northern edge of the land. " * 2 + "We assume it arguendo and go no further."
    table = weigh([subject, subject, *[COSTS] * 20])
    assert table.of("easement") > table.of("arguendo") > table.of("the") == 0
    assert weights().of("easement") > weights().of("court") > weights().of("the")
