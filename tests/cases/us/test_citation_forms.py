"""Citations in their less usual forms, and the net that lists what no reader takes."""

import random

import pytest

from tests.cases.us.test_extraction import IQBAL, TWOMBLY, cases, find_mentions, found, summary
from verify_refs.documents import Document
from verify_refs.documents.document import Note


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I cite Ames vs Pike Mills 501 US 300 1991 for this.", ("Ames v. Pike Mills", "501 U.S. 300", "scotus", 1991)),
        ("Ames versus Pike 12 F3d 44 (2d Cir 1994)", ("Ames v. Pike", "12 F.3d 44", "ca2", 1994)),
        ("Ames v. Pike, 2009-1234, p. 5 (La. 3/2/10), 30 So.3d 61, 64.", ("Ames v. Pike", "30 So. 3d 61", "la", 2010)),
        (
            "Ames v. Pike, 97-C-0412, pp. 3-4 (La. App. 1 Cir. 12/9/98); 720 So.2d 9.",
            ("Ames v. Pike", "720 So. 2d 9", "lactapp", 1998),
        ),
        (
            "Ames v. Pike, 52,118 (La. App. 2 Cir. 6/27/18), 251 So.3d 5",
            ("Ames v. Pike", "251 So. 3d 5", "lactapp", 2018),
        ),
        (
            "Ames v. Pike, 590 U.S. ___, ___, 140 S. Ct. 17 (2020)",
            ("Ames v. Pike", "590 U.S. ___; 140 S. Ct. 17", "scotus", 2020),
        ),
        ("See Ames v. Pike Bank (11-CV-90-ABC, 2012 WL 4410).", ("Ames v. Pike Bank", "2012 WL 4410", None, None)),
        ("See Ames v. Pike (No. 11-cv-90) (D. Mass. 2012).", ("Ames v. Pike", "", "mad", 2012)),
        (
            "Ames v. Pike (N.D. Cal., May 1, 2020, No. 19-cv-412) 2020 WL 4410",
            ("Ames v. Pike", "2020 WL 4410", "cand", 2020),
        ),
        ("Matter of Pike, 26 I&N Dec. 400 (BIA 2014)", ("Matter of Pike", "26 I. & N. Dec. 400", None, 2014)),
        ("It is so. Pike Mills, 290 NLRB 77 (1988).", ("Pike Mills", "290 N.L.R.B. 77", None, 1988)),
        *(
            (f"See {name}, 12 F.3d 44 (2d Cir. 1994).", (name, "12 F.3d 44", "ca2", 1994))
            for name in (
                "T. L. V. v. City of Pike",
                "Lena V. v. Pike",
                "Ames v. John V. Pike",
                "John V. Ames v. Pike",
                "Ames v. V.F. Corp.",
                "In re Lena V. Pike",
                "Pier 9 Imports v. Pike",
                "Ames Tool and Die Co. v. Pike",
            )
        ),
    ],
)
def test_forms(text, expected):
    assert [summary(one) for one in cases(text)] == [expected]


@pytest.mark.parametrize(
    "citation",
    [
        "Ames v Pike [2016] NZSC 8",
        "Ames v Pike [1991] 2 NZLR 45",
        "Ames v Union of India (2019) 5 SCC 1",
        "Pike Freight, Inc., B-412345, 2016 CPD ¶ 88",
        "Pike Freight, ASBCA No. 60123 (2017)",
        "Pike Mills, 99 FERC ¶ 61,200 (2002)",
        "Pike Mills, 40 OSHRC 12 (1989)",
        "Pike v. Ames, ECLI:EU:C:2014:317",
    ],
)
def test_other_tribunals_are_listed_once_as_unchecked(citation):
    (mention,) = cases(f"The rule is old. {citation}.")
    assert (mention.text, mention.decided.verdict, mention.decided.findings) == (citation, "unchecked", ())


@pytest.mark.parametrize(
    "text",
    [
        "Order Part A, 12 AWG 40 by noon.",
        "Upgrade to Ubuntu, 22 LTS 4.",
        "See ¶ 4, RFC 12.",
    ],
)
def test_the_net_leaves_other_numbers_alone(text):
    assert [one for one in found(text) if one.decided] == []


@pytest.mark.parametrize("name", ["Marlowe v. Pruitt Holdings", "Marlowe", "Ashcroft v. Marlowe", "See Marlowe"])
def test_a_short_form_under_another_name_is_another_authority(name):
    real, other = cases(f"{IQBAL}. It went further. {name}, 556 U.S. at 670.")
    assert other.identity != real.identity
    assert (other.claim.authority.is_short, other.cited["name"]) == (True, name.removeprefix("See "))


@pytest.mark.parametrize(
    "text",
    [
        f"{IQBAL} (“Detainee Case”). Detainee Case, 556 U.S. at 670.",
        f"{IQBAL}. So wrote Justice Kennedy, 556 U.S. at 670.",
        "Allied Freight Workers Guild v. Pike, 12 F.3d 44 (2d Cir. 1994). AFWG, 12 F.3d at 45.",
    ],
)
def test_a_short_form_by_a_defined_name_or_none_is_the_same_authority(text):
    real, short = cases(text)
    assert (short.identity, short.decided) == (real.identity, None)


def test_a_supra_to_a_name_that_was_never_given_is_listed():
    assert cases(f"{IQBAL}. Marlowe, supra, at 12.")[-1].decided.verdict == "unchecked"


@pytest.mark.parametrize(
    "record", ["4 RR 12.", "(1 CT 88.)", "JA 40-41.", "2-ER-117.", "(Appx301)", "See Pet. App. 9a.", "(Vol. II, T. 14)"]
)
def test_an_id_after_the_record_is_not_the_case(record):
    assert [one.text for one in cases(f"{IQBAL}. He agreed. {record} “I never saw that file at all.” Id.")] == [IQBAL]


@pytest.mark.parametrize(("pin", "count"), [(761, 2), (762, 1)])
def test_an_id_whose_page_suits_the_case_survives_a_section_sign(pin, count):
    assert len(cases(f"{IQBAL}. Claims under § 1983 are alike. Id. at {pin}.")) == count


@pytest.mark.parametrize(("gap", "count"), [(2950, 2), (3050, 1)])
def test_how_far_an_id_reaches(gap, count):
    assert len(cases(f"{IQBAL}. {'word ' * (gap // 5)}ends. Id.")) == count


@pytest.mark.parametrize(("gap", "name"), [(400, "Ames v. Pike"), (500, None)])
def test_how_far_a_name_is_borrowed(gap, name):
    assert cases(f"Ames v. Pike held {'word ' * (gap // 5)}so. 12 F.3d 44 (2d Cir. 1994).")[-1].cited["name"] == name


def test_an_id_in_a_note_follows_the_order_of_reading():
    main, texts = f"One.\nTwo.\n{TWOMBLY}.\n", [f"{IQBAL}.\n", "Id. at 679.\n", "Id. at 555.\n"]
    notes, start = [], len(main)
    for text, anchor in zip(texts, (4, 9, len(main) - 1), strict=True):
        notes.append(Note(start, start + len(text), anchor=anchor))
        start += len(text)
    mentions = list(find_mentions(Document("a.pdf", "pdf", main + "".join(texts), notes=tuple(notes))))
    assert [one.cited["year"] for one in mentions if one.claim.is_id] == [2009, 2007]


@pytest.mark.parametrize(("old", "new"), [("May 1", "May 2"), ("*3", "*4"), ("Pike Cnty.", "Ames Cnty.")])
def test_what_a_sign_off_vouches_for_is_in_the_details(old, new):
    text = "Orrin v. Talbot, 2020 WL 4410, at *3 (Pike Cnty. Ct. May 1, 2020)."
    (before,), (after,) = cases(text), cases(text.replace(old, new))
    assert before.details == ("at *3", "date: May 1, 2020", "court: Pike Cnty. Ct.")
    assert (before.identity == after.identity, before.details == after.details) == (True, False)


FAKES = [
    "Zzfake v. Pruitt, 901 F.3d 1200 (2d Cir. 2018)",
    "Zzfake vs Pruitt 901 F3d 1200 2018",
    "Zzfake v. Pruitt, 556 U.S. at 670",
    "Zzfake, 550 U.S. at 560",
    "Zzfake v. Pruitt (19-cv-4410, 2020 WL 4411)",
    "Zzfake v. Pruitt, No. 19-cv-4410 (D. Mass. May 3, 2020)",
    "Zzfake v Pruitt [2019] UKSC 41",
    "Zzfake Mills, 301 NLRB 77 (1991)",
    "In re Zzfake, 61 Xyz. Rep. 12 (1999)",
    "In re Zzfake (2019)",
    "Zzfake v. Pruitt",
    "Zzfake, supra, at 9",
]


@pytest.mark.parametrize("fake", FAKES)
def test_a_fake_among_real_references_is_always_listed(fake):
    chance = random.Random(fake)
    real = [IQBAL, TWOMBLY, "42 U.S.C. § 1983", "Compl. ¶ 4", "Iqbal, 556 U.S. at 678", f"{TWOMBLY} (per curiam)"]
    for _ in range(25):
        items = [IQBAL, *chance.sample(real, 3)]
        items.insert(chance.randrange(1, 5), fake)
        text = "".join(item + chance.choice([". ", "; ", "; see also ", ".\n\n", ". It is so. See "]) for item in items)
        listed = [one for one in cases(text) if "zzfake" in one.identity]
        assert [one for one in listed if not one.decided or one.decided.verdict != "skipped"], text


@pytest.mark.parametrize("cut", ["v.", "Pike,", "12", "F.3d"])
def test_line_numbers_of_a_short_excerpt_are_no_part_of_a_citation(cut):
    cited = "See Ames v. Pike, 12 F.3d 44 (2d Cir. 1994).".replace(f"{cut} ", f"{cut}\n8  ")
    text = f"7  {cited}\n9  That ends it.\n10  Nothing is left.\n"
    assert [summary(one) for one in cases(text)] == [("Ames v. Pike", "12 F.3d 44", "ca2", 1994)]


@pytest.mark.parametrize(
    ("text", "count"),
    [("See [2019] UKSC 41.", 1), ("Re Pike [2001] Ch 5.", 1), ("Li [2019] BERT 2, 5 KB 10.", 0)],
)
def test_a_foreign_citation_needs_parties_or_a_known_court(text, count):
    assert len(cases(f"{IQBAL}. {text}")) == 1 + count


@pytest.mark.parametrize(("short", "pins"), [("Iqbal, at 678", ["678"]), ("Iqbal at 12", [])])
def test_a_name_and_a_page_that_suits_the_case_are_a_short_form(short, pins):
    assert [str(pin) for one in cases(f"{IQBAL}. It is so. {short}.") for pin in one.claim.pins] == pins


@pytest.mark.parametrize(
    "text",
    [
        "ames v. pike, 501 us 300 (1991)",
        "See Ames v. Pike (Case No. 22-cv-1234, S.D.N.Y. 2023).",
        "Pike, 26 I. & N. Dec. at 405.",
    ],
)
def test_a_lone_citation_in_an_odd_form_is_listed(text):
    assert len(cases(text)) == 1


@pytest.mark.parametrize("lead", ["As we told", "As I wrote to", "For", "Unlike", "Having examined"])
@pytest.mark.parametrize("secret", ["Lena Quill", "Quill Labs, Inc."])
@pytest.mark.parametrize("party", ["Bank of Ames", "State", "United States", "California", "Ames Mills, Inc."])
def test_a_clause_before_a_name_is_no_part_of_it(lead, secret, party):
    (mention,) = cases(f"{lead} {secret}, {party} v. Pike, 12 F.3d 44 (2d Cir. 1994), controls.")
    assert mention.cited["name"] == f"{party} v. Pike"


@pytest.mark.parametrize("lead", ["See", "It cites", "It relies on", "It is contrary to"])
@pytest.mark.parametrize(
    "party", ["Ames, Quill & Co.", "Ames Bank, N.A.", "Ames County, Ill.", "Secretary, Dep't of Labor", "Ames, Jr."]
)
def test_a_name_keeps_its_own_commas(lead, party):
    (mention,) = cases(f"{lead} {party} v. Pike, 12 F.3d 44 (2d Cir. 1994).")
    assert mention.cited["name"] == f"{party} v. Pike"
