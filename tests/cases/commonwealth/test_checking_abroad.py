"""The real command against made-up decisions at A2AJ and Find Case Law."""

import json
from datetime import date

import pytest

import verify_refs
from tests.loopback import Answer
from verify_refs.cases.commonwealth import judge

TEXT = """Ames v. Canada
[1] The appellant grows apples beside a river that floods in most years.
[2] A permit may be refused only for reasons that the statute itself supplies. We have said:
[45] Nothing turns on the season.
[3] The minister gave no reasons at all for refusing this permit to the grower.
[4] Roy J. (dissenting) — I would leave the whole question of permits to the minister.
[5] The appeal should fail."""
FRENCH = "[1] Le pomiculteur a droit à des motifs qui sont clairs et complets.\n[2] Fin."
CANADIAN = [
    {"citation_en": "2019 SCC 65", "name_en": "Canada (Citizenship and Immigration) v. Vavilov"},
    {
        "citation_en": "2015 SCC 12",
        "citation_fr": "2015 CSC 12",
        "citation2_en": "[2015] 1 SCR 40",
        "name_en": "Ames v. Canada (Attorney General)",
        "name_fr": "Ames c. Canada (Procureur général)",
        "unofficial_text_en": TEXT,
        "unofficial_text_fr": FRENCH,
    },
    {"citation_fr": "2020 CF 7", "name_fr": "Roy c. Canada", "unofficial_text_fr": FRENCH},
    {
        "citation_en": "2016 FC 8",
        "name_en": "Pike v. Canada",
        "unofficial_text_en": "[1] Costs follow the event in this court.",
    },
    {"citation_en": "[1978] 2 SCR 621", "name_en": "Pike v. The Queen"},
    *(
        {"citation_en": f"2017 FC {number}", "name_en": "Pike v. Canada", "unofficial_text_en": f"{'x' * place} Quill"}
        for number, place in ((1, judge.OPENING - 10), (2, judge.OPENING + 10))
    ),
]
BRITISH = {"uksc/2013/32": "Public Prosecution Service v McKee", "ewhc/ch/2020/5": "Ames Ltd v Pike & Anor"}
JUDGMENT = """<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0"><judgment><meta><FRBRWork>
<FRBRdate date="1000-01-01"/><FRBRname value="{}"/></FRBRWork></meta><header><p>Also Elliott</p></header>
<paragraph eId="para_1"><num>1.</num><content><p>A lease is <i>not</i> ended by a flood<authorialNote><p>See below.</p>
</authorialNote> of the cellar alone.</p></content></paragraph>
<paragraph eId="para_2"><num>2.</num><content><p>Dismissed.</p></content></paragraph></judgment></akomaNtoso>"""


def a2aj(asked):
    if asked.path == "/coverage":
        return Answer({"results": [{"dataset": "SCC", "latest_document_date": "2024-08-14"}]})
    held = [one for one in CANADIAN if asked.params["citation"] in (one.get("citation_en"), one.get("citation_fr"))]
    return Answer({"results": [{"dataset": "", "upstream_license": "No sale.", **held[0]}]} if held else {})


def find_case_law(asked):
    name = BRITISH.get(asked.path.removesuffix("/data.xml")[1:])
    return Answer(JUDGMENT.format(name.replace("&", "&amp;"))) if name else Answer("<html>No</html>", 404)


@pytest.fixture
def sources(services):
    services.handlers.update(a2aj=a2aj, findcaselaw=find_case_law)
    return services


def results(command, rows, *options):
    """Check each row as a file of its own, and give its verdict, reason code and findings."""
    outcome = command.check({f"{number}.txt": row for number, row in enumerate(rows)}, "--only", "cases", *options)
    found = {}
    for reference in outcome.references:
        path = reference["locations"][0]["path"]
        parts = [reference["verdict"], reference["reason_code"], *(one["rule"] for one in reference["findings"])]
        found.setdefault(rows[int(path.removesuffix(".txt").lstrip("./"))], " ".join(filter(None, parts)))
    return found


def test_verdicts(command, sources):
    expected = {
        "Ames v Canada (AG), 2015 SCC 12, [2015] 1 SCR 40 at para 5": "verified",
        "Ames c Canada (Procureur général), 2015 CSC 12": "verified",
        "Roy v Canada, 2020 FC 7": "verified",
        "Pike v The Queen, [1978] 2 R.C.S. 621 at 630": "verified case-part-unchecked",
        "Ames v Canada, 2015 SCC 12 at para 46": "miscited pin-outside-case",
        "Ames v Canada, 2015 SCC 12, [2015] 2 SCR 40": "miscited wrong-parallel",
        "Ames v Canada, 2015 SCC 21": "miscited wrong-citation",
        "Quill v Canada (Attorney General), 2015 SCC 12": "nonexistent page-in-another-case",
        "Quill v Canada, 2017 FC 1": "unchecked by-hand",
        "Quill v Canada, 2017 FC 2": "nonexistent page-in-another-case",
        "Ames v Quill, 2015 SCC 12": "unchecked by-hand",
        "Commission de la capitale c Canada, 2016 CF 8": "unchecked by-hand",
        "Quill c Canada, 2016 CF 8": "nonexistent page-in-another-case",
        "See 2015 SCC 12.": "unchecked by-hand",
        "Gandhi v Union of India, [1978] 2 SCR 621": "unchecked by-hand",
        "Quill v Canada, 2023 SCC 900": "not_found case-not-found",
        "Quill v Canada, 2024 SCC 900": "unchecked coverage",
        "Quill v Canada, 2016 FC 900": "unchecked coverage",
        "Quill v Canada, [1979] 2 SCR 900": "unchecked coverage",
        "Quill v Roy, 2004 ONCA 12": "unchecked coverage court-not-in-year",
        "Quill v Roy, 2007 ONCA 12": "unchecked coverage",
        "Ames v Pike [2020] EWHC 5 (Ch) at [2]": "verified",
        "Ames v Pike [2020] EWHC 5 at [3]": "miscited pin-outside-case",
        "Quill v Roy [2020] EWHC 5 (Ch)": "nonexistent page-in-another-case",
        "Quill v Roy [2020] EWHC B5 (Ch)": "unchecked coverage",
        "Quill v Roy [2020] EWHC 5": "unchecked by-hand",
        "R v Elliott [2013] UKSC 32": "unchecked by-hand",
        "Quill v Roy [2013] UKSC 900": "not_found case-not-found",
        f"Quill v Roy [{date.today().year}] UKSC 900": "unchecked coverage",
        "Quill v Roy [2005] UKSC 3": "unchecked coverage court-not-in-year",
        "Quill v Roy [2013] EWCA Civ 900": "unchecked coverage",
        "Quill v Roy [2016] FCA 8": "unchecked by-hand",
        "Citation: Quill v Roy, 2018 FC 4242": "unchecked by-hand",
    }
    assert results(command, list(expected)) == expected
    sent = " ".join(asked.target for asked in sources.log).lower()
    assert not [word for word in ("quill", "ames", "roy", "4242") if word in sent]
    assert {asked.service for asked in sources.log} == {"a2aj", "findcaselaw"}


def test_quotations(command, sources):
    permit = "“A permit may be refused only for reasons that the statute itself supplies.”"
    dissent = "“I would leave the whole question of permits to the minister.”"
    expected = {
        f"{permit} Ames v Canada, 2015 SCC 12 at para 2.": "verified",
        f"{permit} Ames v. Canada (AG), 2015 SCC 12 at para 3.": "miscited quote-on-other-page",
        f"{dissent} Ames v Canada (Attorney General), 2015 SCC 12.": "miscited quote-not-majority",
        f"{dissent} Ames v The Queen, 2015 SCC 12 at para 4, Roy J, dissenting.": "verified",
        "« Le pomiculteur a droit à des motifs qui sont clairs » Ames c Canada, 2015 CSC 12.": "verified",
        "“The grower is entitled to reasons that are clear.” Roy v Canada, 2020 FC 7.": "verified quote-unchecked",
        "“Every grower has a right to a permit on demand.” Pike v Canada, 2016 FC 8.": "miscited quote-not-found",
        "‘A lease is not ended by a flood of the cellar alone.’ Ames v Pike [2020] EWHC 5 (Ch), [1].": "verified",
    }
    assert results(command, list(expected)) == expected


def test_evidence_carries_the_terms_and_the_unchecked_a_link(command, sources):
    text = (
        "Pike v Canada, 2016 FC 8; Ames v Pike [2020] EWHC 5 (Ch); Ames v Roy [1992] HCA 23; Roy v Pike, 2021 ONSC 5."
    )
    canadian, british, australian, ontarian = command.check({"brief.txt": text}).references
    assert "Unofficial copy. No sale." in canadian["evidence"][0]["summary"]
    assert "Open Justice - Licence v2.0" in british["evidence"][0]["summary"]
    assert australian["search_url"].endswith("/au/cases/cth/HCA/1992/23.html")
    assert ontarian["search_url"].endswith("id=2021%20ONSC%205")
    assert len(sources.log) == 2


@pytest.mark.parametrize(
    "answers",
    [(Answer({}), Answer("No", 404)), (Answer({"results": []}), Answer("<html>Sign in</html>"))],
    ids=["empty", "garbled"],
)
def test_a_hollow_source_accuses_nothing(command, services, answers):
    services.handlers.update(a2aj=lambda _: answers[0], findcaselaw=lambda _: answers[1])
    rows = ["Quill v Canada, 2015 SCC 900", "Quill v Roy [2013] UKSC 900"]
    assert set(results(command, rows).values()) == {"unchecked outage"}


def write_index(command, **record):
    head = {"format": "verify-refs-index", "version": 1, "source": "ours", "date": "2027-01-01"}
    path = command.home / "index.jsonl"
    path.write_text("\n".join(map(json.dumps, [head, {"kind": "case", "record": record}])))
    return path


def test_an_index_holds_a_foreign_case_apart_from_american_ones(command):
    index = write_index(command, name="Ames v Pike", citations=["[1992] HCA 23", "(1992) 175 CLR 1"], country="au")
    expected = {
        "Ames v Pike (1992) 175 CLR 1": "verified",
        "Quill v Roy [1992] HCA 23": "nonexistent page-in-another-case",
        "Ames v Pike [1992] HCA 24": "unchecked by-hand",
        "Ames v. Pike, 12 F.3d 44 (2d Cir. 1992)": "unchecked offline",
    }
    assert results(command, list(expected), "--offline", "--index", index) == expected


@pytest.mark.parametrize(("country", "said"), [("fr", "must be one of au, ca, uk, us"), ("ca", "that country's")])
def test_a_record_of_the_wrong_country_is_refused(command, country, said):
    index = write_index(command, name="Ames v Pike", citations=["[1992] HCA 23"], country=country)
    outcome = command("check", "-", "--offline", "--index", index, stdin="Ames v Pike [1992] HCA 23")
    assert (outcome.status, said in outcome.stderr) == (2, True)


def reasons(first, heading, words="A flood is no excuse.", count=3):
    later = "".join(f"[{number}] So it seems.\n" for number in range(first + 1, first + count))
    return f"{heading}\n[{first}] {words}\n{later}"


QUOTED = "Every permit must be in writing and under seal."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (reasons(1, "LORD AMES:") + reasons(4, "LORD ROY (dissenting)", f"So.\nLord Reid said:\n{QUOTED}"), "dissent"),
        (reasons(1, "") + reasons(4, "Roy J.A. (dissenting):", f"As was put by Major J.:\n{QUOTED}"), "dissent"),
        (reasons(1, "") + reasons(4, "Dissenting Reasons for Judgment of Madam Justice Roy:", QUOTED), "dissent"),
        (reasons(1, "Lady Justice Roy (dissenting):", QUOTED) + reasons(4, "Sir John Ames MR:"), "dissent"),
        (reasons(1, "LORD AMES") + reasons(4, "LADY ROY", f"{QUOTED} I respectfully dissent."), "dissent"),
        (reasons(1, "", f"So.\nIn Pike, Major J. (dissenting):\n{QUOTED}"), "court"),
        (reasons(1, "Lord Justice Ames:", QUOTED) + reasons(4, "Lady Justice Roy:", count=2), "court"),
        (reasons(1, "Lord Justice Ames:", QUOTED) + reasons(4, "Lady Justice Roy:", count=3), "unknown"),
        (reasons(1, "Lord Justice Ames:") + reasons(4, "Lady Justice Roy:", QUOTED, count=1), "unknown"),
    ],
)
def test_whose_reasons_a_quotation_is_in(isolated, services, text, expected):
    case = {"dataset": "FCA", "citation_en": "2016 FCA 8", "name_en": "Pike v. Canada", "unofficial_text_en": text}
    services.handlers["a2aj"] = lambda _: Answer({"results": [case]})
    (one,) = verify_refs.check(text=f"“{QUOTED}” Pike v Canada, 2016 FCA 8.", only="cases").references
    rules = {"dissent": ["quote-not-majority"], "court": [], "unknown": ["case-part-unchecked"]}
    assert [finding.rule for finding in one.findings] == rules[expected]


@pytest.mark.parametrize(
    ("cite", "body", "expected"),
    [
        ("[2020] EWHC 005 (Ch)", f"<paragraph><p>{QUOTED}</p></paragraph>", "verified"),
        ("[2020] EWHC 6 (Ch)", f"<paragraph><p>{QUOTED}</p></paragraph>", "unchecked"),
        ("", f"<paragraph><p>{QUOTED} <embeddedStructure><p>So.</p></embeddedStructure></p></paragraph>", "verified"),
        ("", "<header><p>Ames v Pike</p></header><judgmentBody/>", "verified quote-unchecked"),
        ("", "<judgmentBody><p>Dismissed with costs.</p></judgmentBody>", "miscited quote-not-found"),
    ],
)
def test_a_british_judgment_must_be_the_one_asked_for_and_have_its_text(isolated, services, cite, body, expected):
    meta = f'<FRBRWork><FRBRname value="Ames v Pike"/></FRBRWork><proprietary><cite>{cite}</cite></proprietary>'
    services.handlers["findcaselaw"] = lambda _: Answer(f"<judgment><meta>{meta}</meta>{body}</judgment>")
    (one,) = verify_refs.check(text=f"“{QUOTED}” Ames v Pike [2020] EWHC 5 (Ch).", only="cases").references
    assert " ".join([one.verdict, *(finding.rule for finding in one.findings)]) == expected


def test_a_failure_to_learn_what_is_held_is_an_outage_and_no_lack_of_coverage(command, services):
    services.handlers["a2aj"] = lambda asked: Answer("No", 404) if asked.path == "/coverage" else a2aj(asked)
    assert list(results(command, ["Quill v Canada, 2015 SCC 900"]).values()) == ["unchecked outage"]
