"""The day, the judge, a court in the sentence, a star page or a quoted term: compared, or said not to be."""

import json

import pytest

from tests.cases.us import fakes, world
from tests.cases.us.test_extraction import cases
from verify_refs.cases.opinion.reading import Reading
from verify_refs.cases.record import CaseRecord, Opinion
from verify_refs.cases.us.judge import particulars

CITED = "Orrin v. Talbot, 12 F.3d 44"
RECORD = CaseRecord("Orrin v. Talbot", ("12 F.3d 44",), "1998-05-10", "ca9")
TEXT = "We apply a bright line. " + "The rest is long. " * 60
SIGNED = (Opinion(f"PENHALLOW, Circuit Judge: {TEXT} QUIX, Circuit Judge, dissenting. I would not."),)
NOT_COMPARED = ["case-part-unchecked note"]


def told(text, record=RECORD, opinions=SIGNED):
    reading = Reading(record, opinions, "")
    said = (mention.claim.particulars for mention in cases(text))
    return [f"{one.rule} {one.severity}" for each in said for one in particulars.examine(each, record, reading)]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("(9th Cir. May 10, 1998)", []),
        ("(9th Cir. 5/10/1998)", []),
        ("(9th Cir. May 1998)", []),
        ("(9th Cir. 30 May 1998)", ["wrong-case-date warning"]),
        ("(9th Cir. May 17, 1998)", ["wrong-case-date note"]),
        ("(9th Cir. May 18, 1998)", ["wrong-case-date warning"]),
        ("(9th Cir. Jan. 10, 1998)", ["wrong-case-date note"]),
        ("(9th Cir. Jan. 9, 1998)", ["wrong-case-date warning"]),
        ("(9th Cir. Mar. 1998)", ["wrong-case-date note"]),
        ("(9th Cir. May 10, 1998, amended Dec. 3, 1998)", []),
        ("(9th Cir. argued Jan. 3, 1998)", []),
        ("(9th Cir. 1998) predates Pike, decided on June 1, 1998", []),
        ("(9th Cir. 1998), decided five weeks before the June 15, 1998 plea", []),
        ("(9th Cir. 1998), which was decided by the Ninth Circuit on June 1, 1998", ["wrong-case-date warning"]),
        ("(9th Cir. Feb. 30, 1998)", ["wrong-case-date warning"]),
        ("(9th Cir. Dec. 1998)", ["wrong-case-date warning"]),
        ("was decided on June 1, 1998", ["wrong-case-date warning"]),
        ("(9th Cir. May 2, 1995)", []),  # the year has its own finding
    ],
)
def test_the_day(written, expected):
    assert told(f"{CITED} {written}.") == expected


@pytest.mark.parametrize(
    "record", [CaseRecord("Orrin v. Talbot", ("12 F.3d 44",), "1998"), CaseRecord("Orrin v. Talbot", (), "1998-01-02")]
)
def test_a_day_that_the_record_cannot_refute(record):
    assert told(f"{CITED} (May 10, 1998).", record) == NOT_COMPARED


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("(Penhallow, J.)", []),
        ("(Penhalow, C.J.)", []),
        ("(Quix, J., dissenting)", []),
        ("(opinion of Quix, J.)", []),
        ("(Quix, J.)", ["wrong-judge warning"]),
        ("(per curiam)", ["wrong-judge warning"]),
        ("(Penhallow, J., dissenting)", ["wrong-judge warning"]),
        ("(Quin, J., dissenting)", NOT_COMPARED),
        ("(en banc) (Penhallow, J.)", NOT_COMPARED),
        ("(plurality opinion)", NOT_COMPARED),
        ("(holding that it is so) (Quin, J.)", ["wrong-judge warning"]),
        ("(Quin, J., for the Court)", ["wrong-judge warning"]),
        ("(Quix, J., dis- senting)", []),
        ("[Quin, J.]", ["wrong-judge warning"]),
        ("(dis. opn. of Quix, J.)", []),
        ("(Quix, J., joined by Quin, J., dissenting)", []),
        ("(Quix and Quin, JJ., dissenting)", NOT_COMPARED),
        ("(noting that Quin, J., sat below en banc)", []),
        ("(quoting a treatise (Ruddle, J.))", []),
        ("(Penhallow, J.), aff'd, 530 U.S. 9 (1999) (per curiam)", []),
        ("(Quin, J.), aff'd, 530 U.S. 9 (1999) (Penhallow, J.)", ["wrong-judge warning"]),
        ("[hereinafter Orrin]. A later panel (Quin, J.) agreed", []),
        ("(appeal from Quin, J.)", NOT_COMPARED),
        ("(reversed by a per curiam order)", NOT_COMPARED),
        ("(unpublished per curiam)", ["wrong-judge warning"]),
        ("(opinion by Quin, J.)", ["wrong-judge warning"]),
        ("(Ann B. Quin, J.)", ["wrong-judge warning"]),
    ],
)
def test_the_judge(written, expected):
    assert told(f"{CITED} (9th Cir. 1998) {written}.") == expected


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("Mr. Justice Ames delivered the opinion of the Court.", []),
        ("AMES, J.", []),
        ("Chief Justice Pike delivered the opinion of the Court.", ["wrong-judge warning"]),
        ("PER CURIAM:", ["wrong-judge warning"]),
        ("Long ago, Chief Justice Pike delivered the opinion of the Court in another case.", NOT_COMPARED),
        ("Before PIKE, Chief Judge, and AMES, Circuit Judge.", NOT_COMPARED),
    ],
)
def test_who_signs_an_opinion(opening, expected):
    sentence = f"Justice Ames, writing for the Court in {CITED} (1998), agreed."
    assert told(sentence, opinions=(Opinion(f"{opening} {TEXT}"),)) == expected


@pytest.mark.parametrize(
    ("layout", "court", "expected"),
    [
        ("The Supreme Court of Ohio held in {}, that it was.", "ohio", []),
        ("The California Supreme Court held in {}, that it was.", "ohio", ["wrong-court warning"]),
        ("In {}, the New York Court of Appeals explained why.", "ca9", ["wrong-court warning"]),
        ("In {}, the Second Circuit held that it was.", "ca9", ["wrong-court warning"]),
        ("In {}, the Supreme Court held that it was.", "ca9", ["wrong-court warning"]),
        ("In {}, the Second Circuit held that it was, and was reversed.", "scotus", ["wrong-court note"]),
        ("In {}, the District Court held that it was.", "ca9", []),
        ("In {} (9th Cir. 1998), rev'd, 530 U.S. 9 (1999), the Supreme Court held that it was.", "ca9", []),
        ("{}, was decided by the Delaware Court of Chancery.", "ca9", ["wrong-court warning"]),
        ("| {} | 1998 | Cal. Ct. App. |", "ca9", ["wrong-court warning"]),
        ("| {} | Court agreed | 1998 |", "ca9", []),
        ("{} (Harris Cnty. Ct. 1998).", "ca9", NOT_COMPARED),
        ("The Supreme Court of Ohio held in {}, that it was.", "", NOT_COMPARED),
    ],
)
def test_a_court_that_is_not_abbreviated_in_the_usual_place(layout, court, expected):
    assert told(layout.format(CITED), CaseRecord("Orrin v. Talbot", ("12 F.3d 44",), "1998", court)) == expected


@pytest.mark.parametrize(
    ("text", "pins"),
    [
        ("Orrin v. Talbot, 2020 WL 4410, at *3-4 (D. Mass. 2020). Id. at *5.", ["*3-4", "*5"]),
        ("Orrin v. Talbot, 2020-Ohio-4410, ¶ 12.", ["¶ 12"]),
        (f"{CITED}, 46 n.3 (9th Cir. 1998).", ["n.3"]),
        ("See Orrin v. Talbot, No. 20-441, slip op. at 7 (9th Cir. May 1, 2020).", ["at 7"]),
        (f"{CITED}, at 46 (9th Cir. 1998).", []),
    ],
)
def test_a_pin_that_is_no_reporters_page_gets_a_note(text, pins):
    assert [pin for mention in cases(text) for pin in mention.claim.particulars.unpaged_pins] == pins
    assert told(text) == NOT_COMPARED * len(pins)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("It drew a “bright line” there.", []),
        ("It drew a “dim line” there.", NOT_COMPARED),
        ("The line is “dim.”", NOT_COMPARED),
        ("It set the “Dim Line Rule.”", NOT_COMPARED),
        ("Acme Corp. (“Acme”) lost.", []),
        ("Plaintiff alleges a “dim line” there.", []),
    ],
)
def test_a_term_in_quotation_marks(sentence, expected):
    assert told(f"{sentence} {CITED} (9th Cir. 1998).") == expected


@pytest.mark.parametrize(
    ("layout", "expected"), [("[{}](https://example.org/1)", NOT_COMPARED), ("{}. [More](https://example.org/1)", [])]
)
def test_a_link(layout, expected):
    assert told(layout.format(f"{CITED} (9th Cir. 1998)")) == expected


def test_the_report_accounts_for_each_and_only_a_difference_changes_the_verdict(command, services):
    fakes.install(services, world.RECORDS)
    command.write(
        {
            "a.txt": "It is a “fair chance” and a “dim line” test. Harlow v. Dunmore Freight, 500 F.3d 100 (2007).",
            "b.txt": "Ames v. Corvin, 410 U.S. 20 (Mar. 10, 1973) (Pike, J.).",
            "c.txt": "See Quarles v. Benning Tool Co., No. 20-cv-123, slip op. at 4 (S.D.N.Y. June 6, 2021).",
        }
    )
    outcome = command("check", ".", "--format", "json", env=fakes.TOKEN)
    found = {
        one["locations"][0]["path"][-5]: (one["verdict"], " ".join(each["message"] for each in one["findings"]))
        for one in json.loads(outcome.stdout)["references"]
    }
    assert [found[name][0] for name in "abc"] == ["verified", "miscited", "verified"]
    assert "“dim line”" in found["a"][1] and "fair chance" not in found["a"][1]
    assert "1973-01-10" in found["b"][1] and "Pike" in found["b"][1]
    assert "2021-06-06" in found["c"][1] and "at 4" in found["c"][1]
    assert not any("pike" in f"{asked.target} {asked.body}".lower() for asked in services.log)
