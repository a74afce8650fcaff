"""Reading Canadian, British and Australian citations."""

import pytest

from tests.cases.us.test_extraction import cases
from verify_refs.cases.commonwealth import find, own_case


def summary(mention):
    cited = mention.cited
    return mention.claim.country, cited["name"], "; ".join(cited["citations"]), [str(pin) for pin in mention.claim.pins]


@pytest.mark.parametrize(
    ("country", "name", "written", "citations", "pins"),
    [
        ("ca", "R v Pike", ", 2016 SCC 27 at paras 5-7, 12", "2016 SCC 27", ["5-7", "12"]),
        ("ca", "R. v. Pike", ", [1991] 2 S.C.R. 45 at p. 50", "[1991] 2 SCR 45", ["50"]),
        ("ca", "Roy c. Canada (Procureur général)", ", 2019 CAF 7 aux para 112-14", "2019 CAF 7", ["112-114"]),
        ("ca", "Roy c Commission scolaire de Laval", ", 2019 QCTAQ 0678, par. 4", "2019 QCTAQ 678", ["4"]),
        ("ca", "Canada (Health) v Ames", ", 2019 SCC 6 (CanLII), [2019] 4 SCR 65", "2019 SCC 6; [2019] 4 SCR 65", []),
        ("ca", "R v Pike", " (2007), 220 CCC (3d) 74 (Ont CA)", "(2007) 220 CCC (3d) 74", []),
        ("ca", "1234567 Ontario Inc v Ames", ", 2005 CanLII 3944 (ON SC)", "2005 CanLII 3944", []),
        ("ca", "Ames v Canada", ", [2003] FCJ No 12 (QL)", "[2003] FCJ No 12", []),
        ("ca", "Ames v Canada", ", [1993] 1 FC 3", "[1993] 1 FC 3", []),
        ("ca", "Ames v Canada", " [2019] SCC 6", "2019 SCC 6", []),
        ("ca", "Reference re Senate Reform", ", 2014 SCC 32", "2014 SCC 32", []),
        ("ca", "Commission des droits de la personne c Roy", ", 2016 CF 8", "2016 CF 8", []),
        ("ca", "Ames (Re)", ", 2021 ONWSIAT 5", "2021 ONWSIAT 5", []),
        (
            "uk",
            "R (Ames) v Pike Council",
            " [2019] UKSC 4, [2020] AC 3 at [50]-[52]",
            "[2019] UKSC 4; [2020] AC 3",
            ["50-52"],
        ),
        ("uk", "Ames v Pike (No 2)", " [2023] EWHC 257 (Ch) [12]", "[2023] EWHC 257 (Ch)", ["12"]),
        ("uk", "Ames v Pike", " [2001] EWHC Admin 5", "[2001] EWHC 5 (Admin)", []),
        ("uk", "Ames v Pike", " [2020] EWHC (Ch) 5", "[2020] EWHC 5 (Ch)", []),
        ("uk", "Ames (Nile Plaza) LLC v Pike plc", " [1999] 1 W.L.R. 1926, 1930", "[1999] 1 WLR 1926", ["1930"]),
        ("uk", "Ames v Pike", " [2008] EWCA Civ 1; [2008] 1 FCR 5", "[2008] EWCA Civ 1; [2008] 1 FCR 5", []),
        ("uk", "Ames v United Kingdom", " (2002) 35 EHRR 1", "(2002) 35 EHRR 1", []),
        ("uk", "Ames v Pike", " [1990] 2 Lloyd’s Rep 10", "[1990] 2 Lloyd's Rep 10", []),
        ("au", "Ames v Pike", " [2004] FCA 155, [12]", "[2004] FCA 155", ["12"]),
        ("au", "Ames v Pike (No 2)", " [1992] HCA 23; (1992) 175 CLR 1", "[1992] HCA 23; (1992) 175 CLR 1", []),
        ("au", "Ames v Pike", ", 219 CLR 31", "219 CLR 31", []),
        ("au", "Ames v Pike", " [2022] FedCFamC1A 5", "[2022] FedCFamC1A 5", []),
    ],
)
def test_forms(country, name, written, citations, pins):
    (mention,) = cases(f"The rule is old. See {name}{written}. So it is.")
    assert (mention.text, *summary(mention)) == (name + written, country, name, citations, pins)


@pytest.mark.parametrize(
    "text",
    [
        "Ames v. Pike, 2019 ND 65",
        "Pike Mills, 2019 NLRB 12 (2019)",
        "Ames v. Pike, 12 A.L.R. 345 (1921)",
        "Ames v Pike, 123 OR 456 (1927)",
        "Ames v Union of India (2019) 5 SCC 1",
        "Ames v. Pike, 6 Cr. 135 (1810)",
        "The court so held. See 1 CR 173.",
        "Homework for Fall 2019 CSC 101 is due on Friday.",
        "The 2020 NUMBER 5 release weighs 5 KB 10 times over.",
    ],
)
def test_lookalikes_are_not_read(text):
    assert {one.claim.country for one in cases(text)} <= {"us"}


@pytest.mark.parametrize(("distance", "count"), [(-10, 1), (10, 0)])
def test_everyday_initials_need_a_legal_word_nearby(distance, count):
    assert len(cases(f"La cour {'x' * (find.CONTEXT_REACH + distance - 5)} 2019 CSC 10 suit.")) == count


def test_short_forms_are_tied_to_their_case():
    text = (
        "Voir Canada (Health) v Ames, 2019 SCC 6 [Ames I]; Pike v Roy, 2020 FC 3. Ames at para 85. Ibid at para 9. "
        "Pike, above at paras 3-4. Ibid., at para 5. Ames I, supra note 2 at para 7. The court in Pike v Roy agreed."
    )
    ames, pike = ("ca", "Canada (Health) v Ames", "2019 SCC 6"), ("ca", "Pike v Roy", "2020 FC 3")
    expected = [(ames, []), (pike, []), (ames, ["85"]), (ames, ["9"]), (pike, ["3-4"]), (pike, ["5"]), (ames, ["7"])]
    assert [summary(one) for one in cases(text)] == [(*case, pins) for case, pins in [*expected, (pike, [])]]


def test_each_decision_in_a_string_is_listed():
    text = "Ames v Roy, 2017 FC 1, aff’d 2018 FCA 2; 2019 SCC 3; Roe v. Wade, 410 U.S. 113 (1973); [2019] HCA 5."
    assert [summary(one)[1:3] for one in cases(text)] == [
        ("Ames v Roy", "2017 FC 1"),
        ("Ames v Roy", "2018 FCA 2"),
        (None, "2019 SCC 3"),
        ("Roe v. Wade", "410 U.S. 113"),
        (None, "[2019] HCA 5"),
    ]


@pytest.mark.parametrize(
    "american", ["410 U.S. 113 (1973)", "12 F.3d 44", "2020 WL 4411", "No. 19-cv-44 (D. Mass. 2020)"]
)
@pytest.mark.parametrize("gap", [". See ", ", ", ". Re Pike ", " and Ames, "])
def test_a_name_never_reaches_back_over_an_american_citation(american, gap):
    found = cases(f"See Roe v. Wade, {american}{gap}[2019] UKSC 41.")
    assert [(one.claim.country, "Roe" in one.text) for one in found] == [("us", True), ("uk", False)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("So said the Privy Council in Ames v The Queen [1955] AC 197.", "Ames v The Queen"),
        ("No court below that one may depart from Ames v Pike [2012] UKSC 4.", "Ames v Pike"),
        ("It came before Mr Justice Pike [2023] EWHC 30 (Admin).", None),
    ],
)
def test_the_words_about_a_court_are_no_party(text, name):
    assert [(one.cited["name"], one.decided) for one in cases(text)] == [(name, None)]


def test_the_number_of_the_next_paragraph_is_no_pin():
    assert not cases("[12] See Ames v Pike [2019] UKSC 4\n\n[13] Next.")[0].claim.pins


@pytest.mark.parametrize(
    "opening",
    [
        "Citation: Ames v Pike, 2024 FC 9\n\n",
        "Neutral Citation Number: [2024] EWCA Civ 9\n\n",
        "Re: Ames v Pike\n\nThe judge erred in Ames v Pike, 2024 ONCA 9. ",
        "BETWEEN:\nJOAN AMES\nAppellant\nand\nPIKE LTD\nRespondent\n\nIt was all decided in Ames v Pike, 2024 FC 9. ",
        "Easter Term\n\n[2024] UKSC 9\n\nJUDGMENT\n\n",
        "This is an appeal from Ames v Pike [2024] EWHC 9 (Ch). ",
        "It was so in Ames v Pike, 2024 FC 9 (sealed). ",
    ],
)
def test_the_documents_own_case_is_held_back(opening):
    own, other = [
        one for one in cases(f"{opening}Our client relies on Ames v Roy, 2019 SCC 6.") if one.cited["citations"]
    ]
    assert (own.decided.verdict, other.decided) == ("unchecked", None)


@pytest.mark.parametrize(("distance", "is_own"), [(-100, True), (100, False)])
def test_a_label_marks_the_own_case_only_on_the_first_page(distance, is_own):
    text = "word " * ((own_case.LONGEST_HEAD + distance) // 5) + "\n\nCitation: Ames v Pike, 2024 FC 9\n"
    assert cases(text)[0].claim.authority.is_own is is_own


@pytest.mark.parametrize("written", ["2019 scc 65", "2019SCC65", "[2019] ewca civ 12"])
def test_a_neutral_citation_that_is_typed_otherwise_is_listed(written):
    (mention,) = cases(f"See Canada v Ames, {written} at para 5.")
    assert (mention.decided.verdict, written in mention.text) == ("unchecked", True)


def test_a_code_with_no_parties_is_no_citation():
    assert not cases("It is Pike v Ames again. The part 2019SCC65 shipped, and so did 2019 disc 2.")
