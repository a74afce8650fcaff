"""A small body of made-up case law, and citations to it with their right verdicts."""

import json

FIRST_PAGE = "The carrier asks us to enforce a clause that the passenger never saw. We decline to do so. "
SECOND_PAGE = (
    "A limit on liability does not bind a traveler who had no fair chance to read it before the journey began. "
    "The burden of proving notice rests on the carrier. "
)
THIRD_PAGE = "The judgment is therefore affirmed. "
DISSENT = "A ticket is a contract, and those who buy one are taken to know what it says on its face."
OPINIONS = [
    {
        "text": FIRST_PAGE + SECOND_PAGE + THIRD_PAGE,
        "pages": [[len(FIRST_PAGE), 101], [len(FIRST_PAGE + SECOND_PAGE), 102]],
    },
    {"text": DISSENT, "type": "dissent"},
]


def case(name, citations, date, court, **more):
    return {"name": name, "citations": citations, "date": date, "court": court, **more}


RECORDS = [
    case("Harlow v. Dunmore Freight Co.", ["500 F.3d 100"], "2007-08-01", "ca9", last_page=112, opinions=OPINIONS),
    case("United States v. Moore", ["500 F.3d 112"], "2007-08-02", "ca9", last_page=120),
    case("Ames v. Corvin", ["410 U.S. 20", "93 S. Ct. 700"], "1973-01-10", "scotus", last_page=40),
    case("Pike v. Ruddle", ["93 S. Ct. 900"], "1973-02-10", "scotus"),
    case("Orrin v. Talbot Mills, Inc.", ["30 F.4th 200"], "2022-03-04", "ca11", opinions=OPINIONS),
    case("Quarles v. Benning Tool Co.", [], "2021-05-06", "nysd", docket="1:20-cv-00123"),
    case("Yardley v. Finch Marine LLC", [], "2019-02-03", "nysd", docket="1:19-cv-00456", is_docket=True),
    case("Sandoval v. Kijakazi", ["31 F.4th 10"], "2022-04-01", "ca9"),
    case("Lyle v. Marston", ["15 U.S. 50"], "1817-03-01", "scotus"),
]

# Text, verdict, and the rules of its warnings and errors.
VERDICTS = [
    ("Harlow v. Dunmore Freight, 500 F.3d 100, 112 (9th Cir. 2007).", "verified", []),
    ("Orrin v. Talbot Mills, 30 F.4th 200 (11th Cir. 2022).", "verified", []),
    ("Ames v. Corvin, 410 U.S. 20, 93 S. Ct. 700 (1973).", "verified", []),
    ("Lyle v. Marston, 2 Wheat. 50 (1817).", "verified", []),
    ("Harlow v. Dunmore Freight, 500 f.3d 100 (9th cir. 2007).", "verified", []),
    ("Sandoval v. Saul, 31 F.4th 10 (9th Cir. 2022).", "verified", []),
    ("Yardley v. Finch Marine LLC, No. 19 Civ. 456 (S.D.N.Y. Mar. 2, 2020).", "verified", []),
    ("Orrin v. Talbot Mills, 30 F.4th ___ (11th Cir. 2022).", "verified", []),
    ("Harlow v. Dunmore Freight, 500 F.3d 100 (9th Cir. 2003).", "miscited", ["wrong-case-year"]),
    ("Orrin v. Talbot Mills, 30 F.4th 200 (2d Cir. 2022).", "miscited", ["wrong-court"]),
    ("Harlow v. Dunmore Freight, 500 F.3d 115 (9th Cir. 2007).", "miscited", ["wrong-citation"]),
    ("Orrin v. Talbot Mills, 80 F.4th 200 (11th Cir. 2022).", "miscited", ["wrong-citation"]),
    ("Ames v. Corvin, 410 U.S. 20, 93 S. Ct. 900 (1973).", "miscited", ["wrong-parallel"]),
    ("Ames v. Corvin, 410 U.S. 20, 15 (1973).", "miscited", ["pin-outside-case"]),
    ("Ames v. Corvin, 410 U.S. 20, 12 F.5th 99 (1973).", "miscited", ["no-such-reporter"]),
    (
        "Harlow v. Dunmore Freight, 500 F.3d 100 (9th Cir. 2007), aff'd, 990 U.S. 1 (2008).",
        "miscited",
        ["impossible-volume"],
    ),
    ("Ames v. Wexford, 410 U.S. 20 (1973).", "unchecked", []),
    ("Ames v. Wexford, 410 U.S. 20 (1988).", "miscited", ["wrong-case-name", "wrong-case-year"]),
    ("Orrin v. Wexford, 30 F.4th 200 (2d Cir. 2022).", "miscited", ["wrong-case-name", "wrong-court"]),
    ("United States v. Jones, 500 F.3d 112 (9th Cir. 2007).", "nonexistent", ["page-in-another-case"]),
    ("Tolliver v. Brandt, 30 F.4th 200 (11th Cir. 2022).", "nonexistent", ["page-in-another-case"]),
    ("| Tolliver v. Brandt | 30 F.4th 200 (11th Cir. 2022) |", "nonexistent", ["page-in-another-case"]),
    ("Case: Tolliver v. Brandt\nCitation: 30 F.4th 200 (11th Cir. 2022)", "nonexistent", ["page-in-another-case"]),
    ("Tolliver v. Brandt, 12 F.5th 340 (9th Cir. 2024).", "nonexistent", ["no-such-reporter"]),
    ("Tolliver v. Brandt, 2020 WL 123456 (S.D.N.Y. May 1, 2020).", "not_found", ["case-not-found"]),
    ("Tolliver v. Brandt, 501 F.3d 77 (2d Cir. 2007).", "not_found", ["case-not-found"]),
    ("Quarles v. Benning Tool Co., 312 Ga. 55 (2021).", "not_found", ["case-not-found"]),
    ("Quarles v. Benning Tool Co., 2021 WL 765432 (S.D.N.Y. May 6, 2021).", "unchecked", []),
    ("Yardley v. Finch Marine LLC, 2020 WL 111222 (S.D.N.Y. Mar. 2, 2020).", "unchecked", []),
    ("410 US 20", "unchecked", []),
    ("In re Tolliver Radio Rules, 27 FCC Rcd. 1830 (2012).", "unchecked", []),
    ("The rule is settled. 410 U.S. 20 (1973).", "unchecked", []),
]


def files():
    return {f"{number:02}.txt": text for number, (text, _, _) in enumerate(VERDICTS)}


def by_line(outcome):
    """Each file's verdict and rules, from `--format jsonl`, where references to one case are not merged."""
    lines = [json.loads(line) for line in outcome.stdout.splitlines()]
    references = [reference for line in lines for reference in line.get("references", ())]
    return [
        (reference["verdict"], [finding["rule"] for finding in reference["findings"] if finding["severity"] != "note"])
        for reference in sorted(references, key=lambda reference: reference["locations"][0]["path"])
    ]
