import json

import pytest

from tests.papers.extract.reading import mentions
from verify_refs.core.model import Mention, Verdict
from verify_refs.documents import Document
from verify_refs.documents.document import Field
from verify_refs.papers.extract.lists import items_in
from verify_refs.papers.extract.lists.mentions import listed_mentions
from verify_refs.papers.intext.prose import tied

WORKS = [
    "Okafor, N. (2015). Tidal rhythms of shore crabs. Marine Biology, 12(3), 45-67.",
    "Müller, K., & van der Berg, J. (2018). Sleep in migrating swifts. Animal Behaviour, 8(1), 1-9.",
    "Lindqvist, A., Chen, B., & Rao, C. (2020). Heat and coral recovery. Coral Reefs, 39(2), 100-112.",
    "Ferreira-Lima, P. (2011). Soil fungi after fire. Ecology Letters, 14(4), 300-310.",
]
ALL_BY_NAME = (
    "Much is known of it (Okafor, 2015; Müller & van der Berg, 2018; Lindqvist et al., 2020; Ferreira-Lima, 2011)."
)
ALL_BY_NUMBER = "Much is known of it [1-4]."


def numbered(text, works=WORKS, name="paper.md"):
    entries = "\n\n".join(f"[{number}] {work}" for number, work in enumerate(works, 1))
    return mentions(f"{text}\n\n## References\n\n{entries}\n", name)


def named(text, works=WORKS):
    return mentions(f"{text}\n\n## References\n\n" + "\n\n".join(works) + "\n", "paper.md")


def findings(found):
    return [(each.rule, one.text[:22]) for one in found if one.decided for each in one.decided.findings]


def sentences(found):
    return [[statement.text for statement in one.statements] for one in found]


def cited(found):
    return [place for place, one in enumerate(found, 1) if one.statements]


@pytest.mark.parametrize(
    "citation",
    [" [1, 2, 3].", " [1–3].", " [1]-[3].", " [1], [2], [3, p. 4].", "[1-3].", r" \[1-3\].", ".¹⁻³", "¹,²,³.",
     ".1,2,³", ".<sup>1-3</sup>", "^1-3^.", " (1–3).", " [[1]](#a), [[2]](#b), [[3]](#c)."],
)  # fmt: skip
def test_each_numbered_style_gives_the_sentence_without_its_citation(citation):
    found = numbered(f"It opens here. Animals keep time by the tides{citation} It goes on for a while.")
    assert sentences(found) == [["Animals keep time by the tides."]] * 3 + [[]]
    assert findings(found) == [("uncited-entry", WORKS[3][:22])]


def test_a_sentence_has_the_place_of_its_citation():
    (statement,) = numbered("# Title\n\nAs Fig. 2 shows, crabs\nkeep time [1]. Then more.")[0].statements
    assert (statement.text, statement.location.line, statement.location.column) == (
        "As Fig. 2 shows, crabs keep time.", 4, 11,
    )  # fmt: skip


@pytest.mark.parametrize(
    ("citation", "number"), [("[5]", 5), ("[2, 7]", 7), ("[3-5]", 5), ("[87]", 87), ("[1, 14]", 14)]
)
def test_a_number_with_no_entry_is_listed_and_never_looked_up(citation, number):
    found = numbered(f"{ALL_BY_NUMBER} Crabs can also count {citation}.")
    assert findings(found) == [("citation-without-entry", f"[{number}]")]
    assert found[-1].decided.verdict is Verdict.UNCHECKED
    assert "Crabs" not in repr(found[-1])


@pytest.mark.parametrize(
    "text",
    ["Scores lie in [0, 9].", "The range [1, 7] was used.", "It was 6.2 [5, 8].", "Take x[7] and `items[9]`.",
     "Pairs such as [1, 15] occur.", "It was decided in [2019].", "So $a = [5]$ holds.", "It covers 5 m⁷ or 10⁹.",
     "See Eq. (7).", "```\nprint(rows [8])\n```", "A remark follows.[^7]", "See [the site][9].\n\n[9]: https://a.example"],
)  # fmt: skip
def test_other_numbers_are_no_citations(text):
    assert findings(numbered(f"{ALL_BY_NUMBER}\n\n{text}")) == []


@pytest.mark.parametrize(
    ("citation", "entry"),
    [("(Okafor 2015)", 1), ("(see Okafor, 2015, p. 4)", 1), ("in Okafor's (2015) view", 1), ("[Okafor, 2015]", 1),
     ("(Muller and Van der Berg 2018)", 2), ("in Sweden, Lindqvist et al. (2020) say", 3),
     ("(Lindqvist, Chen, & Rao, 2020)", 3), ("(Lind-\nqvist *et al.*, 2020)", 3), ("(FERREIRA-LIMA, 2011)", 4)],
)  # fmt: skip
def test_each_form_of_author_and_year_finds_its_entry(citation, entry):
    found = named(f"Animals keep time by the tides {citation}.")
    assert (cited(found), findings(found)) == ([entry], [])


def test_letters_and_coauthors_tell_namesakes_apart():
    works = [
        WORKS[0].replace("2015", "2015a"),
        "Okafor, N. (2015b). Lunar rhythms of limpets. Marine Biology, 12(4), 70-80.",
        "Okafor, N., & Diaz, R. (2015). Daily rhythms of snails. Marine Biology, 12(5), 90-99.",
    ]
    assert cited(named("Limpets follow the moon (Okafor, 2015b).", works)) == [2]
    assert cited(named("Both follow the moon (Okafor, 2015a, b).", works)) == [1, 2]
    assert cited(named("Snails follow the sun (Okafor & Diaz, 2015).", works)) == [3]


@pytest.mark.parametrize(
    ("sentence", "shown"),
    [("Crabs count (Quill, 2021).", "Quill (2021)"), ("Quill et al. (2021) disagree.", "Quill et al. (2021)"),
     ("Quill (2021) found more.", "Quill (2021)"), ("It is so (Quill & Okafor, 2015).", "Quill & Okafor (2015)"),
     ("It is so (Okafor, 2015, 2019).", "Okafor (2019)"),
     ("However, Quill and Marsh (2021) differ.", "Quill and Marsh (2021)"),
     ("It is so (Quill, Marsh, & Webb, 2021).", "Quill, Marsh, & Webb (2021)"),
     ("The white crabs count (White, 2021).", "White (2021)"), ("It is so (Chen et al., 2020).", "Chen et al. (2020)")],
)  # fmt: skip
def test_an_author_and_year_with_no_entry_is_listed(sentence, shown):
    assert findings(named(f"{ALL_BY_NAME} {sentence}")) == [("citation-without-entry", shown[:22])]


def test_an_author_and_year_among_numbers_is_listed():
    found = numbered(f"{ALL_BY_NUMBER} Crabs count (Quill et al., 2021).")
    assert findings(found) == [("citation-without-entry", "Quill et al. (2021)")]


@pytest.mark.parametrize(
    "text",
    ["We sampled twice (March 2019).", "It met once (Paris, France, 2015).", "The Clean Water Act (1972) changed it.",
     "We saw Lamna nasus (Bonnaterre, 1788).", "It ran in Kenya (2010-2014).", "Each survey was long (Survey 2019).",
     "As in Roe v. Wade (1973) ruled.", "One slip is no other work (Lindquist et al., 2020).", "It won (ICML 2020)."],
)  # fmt: skip
def test_other_names_and_years_are_left_alone(text):
    assert findings(named(f"{ALL_BY_NAME} {text}")) == []


def test_a_year_that_differs_is_reported_at_the_citation_and_the_entry_is_still_looked_up():
    found = named(ALL_BY_NAME.replace("2020", "2021"))
    (finding,) = found[2].decided.findings
    assert findings(found) == [("citation-year-differs", WORKS[2][:22])]
    assert finding.message == "The text cites Lindqvist et al. (2021), but the entry by Lindqvist has the year 2020."
    assert (finding.location.line, found[2].decided.verdict) == (1, None)


@pytest.mark.parametrize(
    ("slip", "rules"),
    [("Okafors, 2016", ["citation-year-differs"]), ("Okafors, 2017", ["uncited-entry", "citation-without-entry"])],
)
def test_a_letter_and_a_year_from_an_uncited_entry_is_a_slip(slip, rules):
    assert [rule for rule, _ in findings(named(ALL_BY_NAME.replace("Okafor, 2015", slip)))] == rules


def test_an_entry_is_uncited_only_if_its_author_is_nowhere_else():
    text = ALL_BY_NAME.replace("Okafor, 2015; ", "")
    assert findings(named(text)) == [("uncited-entry", WORKS[0][:22])]
    assert findings(named(f"{text} We follow Okafor in this.")) == []


def test_entries_are_called_uncited_once_half_are_cited():
    assert len(findings(numbered("Animals keep time by tides [1, 2]."))) == 2
    assert findings(numbered("Animals keep time by tides [1].")) == []


def test_a_work_that_is_listed_twice_is_a_duplicate_but_its_second_part_is_not():
    again = "Okafor N. Tidal Rhythms of Shore Crabs. Mar Biol. 2015;12:45-67."
    assert findings(numbered("Much is known [1-5].", [*WORKS, again])) == [("duplicate-entry", again[:22])]
    assert findings(numbered("Much is known [1-5].", [*WORKS, again.replace("45-67", "68-80")])) == []


def test_each_of_several_lists_serves_the_text_before_it():
    answer = "{} keep time by the tides [1].\n\n## References\n\n[1] {}\n\n[2] {}\n\n# Next\n\n"
    found = mentions(answer.format("Crabs", *WORKS[:2]) + answer.format("Corals", *WORKS[2:]), "chat.md")
    assert sentences(found) == [["Crabs keep time by the tides."], [], ["Corals keep time by the tides."], []]
    assert findings(found) == []


@pytest.mark.parametrize("answers", [1, 2])
def test_a_number_with_no_entry_is_listed_whatever_else_is_cited(answers):
    answer = "Crabs keep time by the tides [{}].\n\n## References\n\n[1] {}\n\n[2] {}\n\n# Next\n\n"
    text = answer.format(1, *WORKS[2:]) * (answers - 1) + answer.format(3, *WORKS[:2])
    assert [one.text for one in mentions(text, "chat.md") if one.decided] == ["[3]"]


def test_readmes_and_texts_with_no_list_stay_quiet():
    text = "It follows the method of [1, 2] and [9] (Quill et al., 2021). Thanks to [@quill2021]."
    assert findings(numbered(text, name="README.md")) == []
    assert findings(mentions(text, "notes.md")) == []


def test_ties_leave_identities_alone():
    assert [one.identity for one in numbered(ALL_BY_NUMBER)] == [one.identity for one in numbered("No citations.")]


def test_a_managers_field_gives_its_sentence_and_shows_a_stale_list():
    text = "Crabs keep time well (Okafor, 2015). Crabs can also count (Quill, 2021).\n\nReferences\n\n" + WORKS[0]

    def field(shown, family, year, title):
        record = {"type": "article-journal", "title": title, "author": [{"family": family}]}
        citation = {"citationItems": [{"itemData": record | {"issued": {"date-parts": [[year]]}}}]}
        return Field(text.index(shown), text.index(shown) + len(shown), f"ADDIN ZOTERO_ITEM {json.dumps(citation)}")

    fields = (
        field("(Okafor, 2015)", "Okafor", 2015, "Tidal rhythms of shore crabs"),
        field("(Quill, 2021)", "Quill", 2021, "Counting crabs"),
    )
    document = Document("paper.docx", "docx", text, fields=fields)
    items = items_in(document, text, may_be_bare=False)
    listed = [one for one in listed_mentions(document, items) if isinstance(one, Mention)]
    found = list(tied(document, text, items, listed))
    assert sentences(found) == [[], ["Crabs keep time well."], ["Crabs can also count."]]
    assert findings(found) == [("citation-without-entry", "Quill (2021). Counting")]
