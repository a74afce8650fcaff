"""Cases as chatbots and lay writers give them, with their parts outside the Bluebook's places."""

import json

import pytest

from tests.cases.us.test_extraction import IQBAL, cases, found, summary


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Useful cases:\n1. Orrin vs. Talbot Mills (2019)", "Orrin vs. Talbot Mills"),
        ("In *Orrin v Talbot* (2019), the court agreed.", "Orrin v Talbot"),
        ("People v. Orrin (2019) goes the other way.", "People v. Orrin"),
        ("- Orrin v. Talbot — 9th Circuit, 2019", "Orrin v. Talbot"),
        ("Orrin v Talbot is the leading case.", "Orrin v Talbot"),
        (f"See {IQBAL}; see also Orrin versus Talbot (2014).", "Orrin versus Talbot"),
        ("See Orrin, 925 F.3rd 1339.", "Orrin"),
        ("See Orrin v. Talbot, 925 Federal Reporter, Third Series, page 1339.", "Orrin v. Talbot"),
        ("[Orrin v. Talbot](https://example.org/cases/1)", "Orrin v. Talbot"),
        ("That was the Orrin case (11th Cir. 2019).", "Orrin"),
        (f"See {IQBAL}. In Orrin, the Supreme Court held otherwise.", "Orrin"),
        (f"See {IQBAL}. The court in *Orrin* held otherwise.", "Orrin"),
        (f"See {IQBAL}. In Iqbal, the Court held so.", "Ashcroft v. Iqbal"),
        (f"See {IQBAL}. In March, the court held so. In Texas, the court held so too.", "Ashcroft v. Iqbal"),
        ("It was followed in Orrin (S.D.N.Y. 2016).", "Orrin"),
        ("Ashcroft, 556 U.S. 662 (2009) (Orrin v. Talbot).", "Orrin v. Talbot"),
        ("Orrin v. 2003 App. 242, 117.", "Orrin"),
        ("- Leading Precedent - Orrin v. Talbot, 410 U.S. 20 (1973)", "Orrin v. Talbot"),
        ("— Justice Pike, Orrin v. Talbot, 410 U.S. 20 (1973)", "Orrin v. Talbot"),
    ],
)
def test_a_loosely_cited_case_is_listed(text, name):
    assert cases(text)[-1].cited["name"] == name


@pytest.mark.parametrize(
    "text",
    [
        "Use cases: Python vs. Java (2019)",
        "We compared Python v Java on speed.",
        "The court read Tabs vs. Spaces with interest.",
        "It is in the Almanac (D. Pike 2019).",
    ],
)
def test_a_comparison_or_a_book_is_no_case(text):
    assert not cases(text)


def test_half_a_name_before_a_citation_is_never_sent_as_a_paper(command):
    (command.folder / "a.txt").write_text("Orrin v. 2003 App. 242, 117.")
    outcome = command("extract", "a.txt", "--format", "json")
    assert [one["kind"] for one in json.loads(outcome.stdout)["references"]] == ["case"]


@pytest.mark.parametrize(
    ("text", "court", "year"),
    [
        ("| Orrin v. Talbot | 12 F.3d 44 | 9th Cir. | 1998 |", "ca9", 1998),
        ("1. **Orrin v. Talbot (1998)**\n   - Citation: 12 F.3d 44", None, 1998),
        ("**Orrin v. Talbot** (9th Cir. 1998) – *12 F.3d 44* – a useful case", "ca9", 1998),
        ("In the 1998 case of Orrin v. Talbot, 12 F.3d 44, it won.", None, 1998),
        ("In 1998, the court applied Orrin v. Talbot, 12 F.3d 44, to loans.", None, None),
        ("| Orrin v. Talbot | 12 F.3d 44 | 1998 | Cal. |", None, 1998),
        ("| Orrin v. Talbot | 12 F.3d 44 |\n| 1998 | 9th Cir. |", None, None),
        ("**Case:** Orrin v. Talbot\n**Citation:** 12 F.3d 44\n**Court:** Ninth Circuit\n**Year:** 1998", "ca9", 1998),
        ("- Orrin v. Talbot, 12 F.3d 44\n- Year: 1998\n- Court: 2d Cir.\n- Holding: none", "ca2", 1998),
        ("Court: 2d Cir.\nCase: Orrin v. Talbot, 12 F.3d 44\n\nCourt: 9th Cir.\nCase: Ames v. Pike", None, None),
        ("Re: Orrin v. Talbot, 12 F.3d 44\nDate: May 1, 2024", None, None),
        ("Orrin v. Talbot, 12 F.3d 44, decided in 1998, controls.", None, 1998),
        ("Orrin v. Talbot, 12 F.3d 44, was decided by the Fifth Circuit on May 1, 1998.", "ca5", 1998),
        ("The Ninth Circuit held in 1998 in Orrin v. Talbot, 12 F.3d 44, that it was.", "ca9", 1998),
        ("The Ninth Circuit in 1998 followed Orrin v. Talbot, 12 F.3d 44.", None, None),
        ("Orrin v. Talbot, 12 F.3d 44. In 1998 the Ninth Circuit agreed.", None, None),
        ("| Orrin v. Talbot | 12 F.3d 44 (2d Cir. 1994) | 9th Cir. | 1998 |", "ca2", 1994),
    ],
)
def test_the_court_and_year_beside_a_citation_are_its_own(text, court, year):
    assert summary(cases(text)[0]) == ("Orrin v. Talbot", "12 F.3d 44", court, year)


@pytest.mark.parametrize(
    ("after", "pins"),
    [
        (", at p. 912.", ["912"]),
        (", pages 678-79.", ["678-679"]),
        (". Iqbal at 912.", ["912"]),
        (", at page 4.", []),
        (", at 700 dollars an hour.", []),
        (". Iqbal at 12.", []),
    ],
)
def test_a_page_after_the_year_is_a_pin(after, pins):
    assert [str(pin) for one in cases(f"See {IQBAL}{after}") for pin in one.claim.pins] == pins


@pytest.mark.parametrize(
    ("aside", "is_sent"), [("(sealed)", False), ("(filed under seal)", False), ("(sealed bids are binding)", True)]
)
def test_nothing_of_a_sealed_decision_is_looked_up(aside, is_sent):
    cited = "Orrin v. Talbot, No. 23-cv-555, 2024 WL 4410 (D. Mass. Jan. 5, 2024)"
    mentions = cases(f"See {IQBAL}. See {cited} {aside}. See also Orrin, 2024 WL 4410, at *2.")
    assert [one.decided is None for one in mentions] == [True, is_sent, is_sent]


@pytest.mark.parametrize("mark", "\"'")
def test_a_citation_in_fenced_code_is_read_and_the_rest_of_the_code_is_not(mark):
    code = f'```json\n{{"case": "{IQBAL}",\n "note": "this string is no quotation of the court"}}\n```'
    (mention,) = found(code.replace('"', mark))
    assert (mention.text, mention.location.line, mention.claim.quotations) == (IQBAL, 2, ())


def test_every_page_after_an_id_is_a_pin():
    assert [str(pin) for pin in cases(f"{IQBAL}. Id. at 678, 912.")[1].claim.pins] == ["678", "912"]


def test_a_case_is_read_through_latex_markup():
    text = "% Ames v. Pike, 1 U.S. 2 (1800)\nSee \\textit{Orrin v.\\ Talbot \\& Co.}, 373~U.S.~83 (1963)."
    (mention,) = found(text, "note.tex")
    assert summary(mention) == ("Orrin v. Talbot & Co.", "373 U.S. 83", "scotus", 1963)
    assert mention.location.line == 2


def test_latexs_accents_ranges_and_signs():
    text = r"See Pe\~na v. Caf{\'e} M\"{u}ller, 12 F.3d 44, 46--47 (9th Cir. 1998)."
    mention = found(text, "note.tex")[0]
    assert summary(mention) == ("Pena v. Cafe Muller", "12 F.3d 44", "ca9", 1998)
    assert [str(pin) for pin in mention.claim.pins] == ["46-47"]
    assert found(r"Orrin v. Talbot, 2020-Ohio-44, \P~3.", "note.tex")[0].claim.particulars.unpaged_pins == ("¶ 3",)


@pytest.mark.parametrize("cited", ["Orrin, 373~U.S.~83", "Orrin, 12 N.E.3d~44", "In re Orrin, 12 Ga.\\ 44"])
def test_latex_needs_no_versus(cited):
    assert len(found(f"See {cited} (1963).", "note.tex")) == 1


def test_latex_with_no_sign_of_law_is_not_read_as_law():
    assert not found("\\bibitem{a} A. Pike, 12 Phys. Rev. 44 (1998); 3 Nat. Med. 83 (1997).", "paper.tex")


def test_a_case_is_not_named_by_a_quotation_that_comes_before_it():
    text = f"“A pleader's bare hunch opens every door.” So we win. Nothing more is needed. {IQBAL}."
    assert [mention.text for mention in found(text)] == [IQBAL, IQBAL]


@pytest.mark.parametrize("cited", ["**12 F.3d 44**", "*12 F.3d 44 (9th Cir. 1998)*", "*77 12 F.3d 44 *78 was"])
def test_a_volume_in_emphasis_is_no_star_page(cited):
    assert cases(f"See Orrin v. Talbot: {cited}.")[0].cited["citations"] == ["12 F.3d 44"]
