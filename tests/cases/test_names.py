import re

import pytest

from verify_refs.cases import names
from verify_refs.cases.claim import Authority, parse_cite
from verify_refs.cases.names import NameMatch
from verify_refs.cases.names.party import read_party
from verify_refs.cases.names.party_match import PartyMatch, match
from verify_refs.cases.record import CaseRecord
from verify_refs.cases.us import courts, dockets
from verify_refs.cases.us.sources import queries


@pytest.mark.parametrize(
    ("cited", "found", "expected"),
    [
        ("Bell Atl. Corp. v. Twombly", "BELL ATLANTIC CORPORATION et al. v. TWOMBLY", "SAME"),
        ("NAACP v. Button", "National Ass'n for the Advancement of Colored People v. Button", "SAME"),
        ("N. A. A. C. P. v. Alabama", "NAACP v. Alabama ex rel. Patterson", "SAME"),
        ("Am. Bar Ass’n v. Fed. Trade Comm’n", "American Bar Association v. Federal Trade Commission", "SAME"),
        ("Adams v. United States", "Adams v. United States ex rel. McCann", "SAME"),
        ("Adams v. United States ex rel. McCann", "Adams v. United States", "ALIKE"),
        ("Iqbal v. Ashcroft", "Ashcroft v. Iqbal", "SAME"),
        ("People v. Moore", "State of Illinois v. John Moore", "SAME"),
        ("DeLuca v. Wal-Mart", "De Luca v. Walmart Stores, Inc.", "SAME"),
        ("In re Rimstat, Ltd.", "Matter of Rimsat, Limited", "SAME"),
        ("Crain v. Comm’r", "Glenn Crain v. Commissioner of Internal Revenue", "SAME"),
        ("Castro v. United States", "39 Fair empl.prac.cas. 162, 38 Empl. Prac. Dec. P 35,583", "UNKNOWN"),
        ("Banks v. Dretke", "Delma Banks, Jr. v. Doug Dretke", "SAME"),
        ("Koch v. United States", "Ricky Koch v. Tote, Incorporated", "REPLACED"),
        ("Michael B. v. Berryhill", "Buschman v. Berryhill", "REPLACED"),
        ("Smith v. Wade", "Roe v. Wade", "REPLACED"),
        ("Terry v. United States", "Terry v. Ohio", "PARTLY"),
        ("Terry v. State", "Terry v. Ohio", "SAME"),
        ("Ames v. Corvin", "Smith v. Smith", "DIFFERENT"),
        ("Viken Detection Corp. v. Doe", "Viken Detection Corp. v. Bradshaw", "REPLACED"),
        ("Gilliard v. McWilliams", "Gilliard v. Gruenberg", "REPLACED"),
        ("Crawford v. Metropolitan Life Ins. Co.", "Crawford v. Marion County", "PARTLY"),
        ("Jones v. State", "Moore v. State", "DIFFERENT"),
        ("Smith v. City of Chicago", "Jones v. City of Chicago", "DIFFERENT"),
        ("Miller v. Delta Airlines, Inc.", "Greenleaf v. Iran Airlines, Inc.", "DIFFERENT"),
        ("Myers v. United States", "Atlantic Cleaners & Dyers, Inc. v. United States", "DIFFERENT"),
        ("In re Steward", "The St. Paul", "DIFFERENT"),
        ("Smith v. Jones", "", "UNKNOWN"),
        ("Smith v. Jones", "No. 92-1068", "UNKNOWN"),
    ],
)
def test_name_matches(cited, found, expected):
    assert names.compare(cited, found) is NameMatch[expected]


@pytest.mark.parametrize(
    ("cited", "found", "expected"),
    [
        # A government, a pseudonym or a proceeding must answer to one in the record.
        ("Orrin v. United States", "Orrin v. Talbot", "REPLACED"),
        ("Orrin v. United States", "Orrin v. United States Gypsum Co.", "REPLACED"),
        ("State v. Talbot", "United States v. Talbot", "PARTLY"),
        ("Orrin v. Virginia", "Orrin v. West Virginia", "ALIKE"),
        ("Orrin v. Va.", "Orrin v. Commonwealth of Virginia", "SAME"),
        ("Orrin v. Kansas", "Orrin v. Board of Education of Topeka, Kansas", "ALIKE"),
        ("Orrin v. Ohio Casualty Co.", "Orrin v. Ohio", "ALIKE"),
        ("In re Talbot", "Orrin v. Talbot", "PARTLY"),
        ("In re Talbot", "Orrin v. Talbot (In re Talbot)", "LIKELY"),
        ("In re Marriage of Talbot", "In re Estate of Talbot", "PARTLY"),
        ("In re Talbot", "In re Estate of Talbot", "SAME"),
        ("Talbot", "Orrin v. Talbot", "LIKELY"),
        ("Orrin v. Talbot (In re Quarles)", "Orrin v. Talbot", "ALIKE"),
        ("Orrin v. Talbot (In re Orrin)", "Orrin v. Talbot", "SAME"),
        # Words may be left out, but not added or swapped.
        ("Orrin v. Talbot", "Orrin v. Talbot Trucking Co.", "SAME"),
        ("Orrin v. Talbot Trucking Co.", "Orrin v. Talbot", "ALIKE"),
        ("Orrin, Inc. v. Talbot", "Orrin v. Talbot", "ALIKE"),
        ("Orrin v. County of San Mateo", "Orrin v. County of San Benito", "ALIKE"),
        ("Orrin v. Teamsters Local 59", "Orrin v. Teamsters Local 60", "ALIKE"),
        ("Orrin v. Quarles v. Talbot", "Orrin v. Talbot", "ALIKE"),
        # Only a holder of the same office succeeds an official.
        ("Orrin v. Saul", "Orrin v. Kijakazi", "SUCCEEDED"),
        ("Orrin v. Saul", "Orrin v. Commissioner of Social Security", "SUCCEEDED"),
        ("Orrin v. Garland", "Orrin v. Kijakazi", "REPLACED"),
        ("Orrin v. Talbot", "Orrin v. Kijakazi", "REPLACED"),
        # Initials, popular names and captions that are cut short.
        ("R.A.V. v. City of St. Paul", "R. A. V. v. City of St. Paul, Minnesota", "SAME"),
        ("A.B.V. v. City of Talbot", "A. B. v. v. CITY OF TALBOT, OHIO", "SAME"),
        ("Orrin v. City of Talbot", "Orrin v. Talbot", "ALIKE"),
        ("John V. Orrin v. Talbot", "JOHN ORRIN V. TALBOT", "SAME"),
        ("Orrin v. Talbot", "The Ferry Toll Cases", "UNKNOWN"),
        ("The Ferry Toll Cases", "Orrin v. Talbot", "UNKNOWN"),
        ("Orrin v. Talbot", "In re Quarles", "DIFFERENT"),
        ("Orrin v. Talbot", "Jane Orrin, Plaintiff v....", "LIKELY"),
    ],
)
def test_a_name_must_be_borne_out_whole(cited, found, expected):
    assert names.compare(cited, found) is NameMatch[expected]


@pytest.mark.parametrize(
    ("cited", "found", "expected"),
    [
        ("Barker", "Baker", "AGREES"),  # one slip, in five letters
        ("Hale", "Hall", "DIFFERS"),  # in four
        ("Keller", "Miller", "DIFFERS"),
        ("Mueller", "Miller", "DIFFERS"),
        ("Patterson", "Peterson", "AGREES"),  # two slips, in eight letters
        ("Jamison", "Jackson", "DIFFERS"),  # in seven
        ("Keller", "Heller", "AGREES"),  # another first letter, in six
        ("Mason", "Cason", "DIFFERS"),  # in five
        ("FTC", "Acme and Federal Trade Commission", "AGREES"),
        ("FT", "Acme and Federal Trade Commission", "DIFFERS"),
        ("FDIC", "Federal Deposit Insurance", "AGREES"),
        ("ABCDEFG", "Ax Bx Cx Dx Ex1 Fx Gx", "AGREES"),
        ("ABCDEFGH", "Ax Bx Cx Dx Ex1 Fx Gx Hx", "DIFFERS"),
        ("Talbot Refining", "Talbot Rfg.", "AGREES"),
        ("Talbot Refining", "Talbot Rg.", "RESEMBLES"),
        ("Talbot Insulation", "Talbot Ins.", "AGREES"),
        ("Talbot Ins.", "Talbot Insulation", "RESEMBLES"),
        ("E. R.R. Talbot", "Eastern Railroad Talbot", "AGREES"),
        ("Commissioner", "Talbot Co.", "DIFFERS"),
        ("J.W. Talbot", "Talbot", "AGREES"),
        ("JWK Talbot", "Talbot", "RESEMBLES"),
        ("First National Bank", "First National Trust", "RESEMBLES"),  # two common words of three
        ("National Bank", "National Trust", "DIFFERS"),  # one of two
    ],
)
def test_each_threshold_of_a_party(cited, found, expected):
    assert match(read_party(cited), read_party(found)) is PartyMatch[expected]


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        ("Orrin v. Harns", "ALIKE"),  # garbled
        ("Orrin v. Hams", "REPLACED"),
        ("Orrin v. Quincy Abel Talbot", "REPLACED"),  # short enough for a person
        ("Orrin v. Quincy Abel Talbot Yardley", "PARTLY"),
    ],
)
def test_each_threshold_of_a_caption(found, expected):
    assert names.compare("Orrin v. Harris", found) is NameMatch[expected]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Bossart v. King Cnty.", ("bossart", "king")),
        ("Kalu v. IRS", ("kalu",)),
        ("United States v. O'Neal", ("oneal",)),
        ("Terry Black's Barbecue, L.L.C. v. State Auto. Mut. Ins. Co.", ("barbecue",)),
    ],
)
def test_search_words_are_never_abbreviations(name, words):
    assert names.search_words(name) == words


@pytest.mark.parametrize(
    ("written", "court"),
    [
        ("2nd Cir.", "ca2"),
        ("CA9", "ca9"),
        ("S.D.N.Y.", "nysd"),
        ("Bankr. S.D. Tex.", "txsb"),
        ("1st Dep’t", "nyappdiv"),
        ("Fla. 3d DCA", "fladistctapp"),
        ("Tex. App.—Houston [1st Dist.]", "texapp"),
        ("Ct. App.", None),
        ("14th Cir.", None),
    ],
)
def test_courts(written, court):
    assert courts.court_id(written) == court


@pytest.mark.parametrize(
    ("one", "other", "differ"),
    [("ca2", "ca9", True), ("nysd", "nyed", True), ("ga", "gactapp", True), ("calctapp", "calctapp2d", False)],
)
def test_courts_differ(one, other, differ):
    assert courts.differ(one, other) is differ


@pytest.mark.parametrize("written", ["1:22-cv-01461-PKC", "22 Civ. 1461", "Civil Action No. 2022-1461", "22cv1461"])
def test_docket_core(written):
    assert dockets.core(written) == "22-1461"


@pytest.mark.parametrize("name", ["Harlow v. Dunmore", "United States v. Dunmore"])
def test_a_docket_search_never_demands_a_date(name):
    clause = queries.for_dockets(Authority(name, court="nysd", year=2020)).clause
    assert "dunmore" in clause
    assert "AND dateFiled" not in clause


def test_a_query_holds_only_plain_words_in_each_spelling():
    query = queries.for_opinions(Authority('Muñoz "OR" v. O’Neal & Co.*', court="ga", year=2001))
    assert query.clause == (
        "(caseName:((munoz OR muñoz) AND (oneal OR o'neal)) AND dateFiled:[2000-01-01 TO 2002-12-31])"
    )


@pytest.mark.parametrize(("others", "is_found"), [(4, True), (5, False)])
def test_only_so_many_joined_parties_are_paired(others, is_found):
    caption = " v. ".join([*["Pike", "Ruddle", "Ames", "Corvin", "Lyle"][:others], "Orrin", "Talbot"])
    assert (names.compare("Orrin v. Talbot", caption) is NameMatch.SAME) is is_found


@pytest.mark.parametrize(
    ("plaintiff", "is_state"), [("North", False), ("York", False), ("North Dakota", True), ("Virginia", True)]
)
def test_half_a_states_name_is_no_state(plaintiff, is_state):
    assert (names.compare("State v. Talbot", f"{plaintiff} v. Talbot") is NameMatch.SAME) is is_state
    assert names.compare(f"{plaintiff} v. Talbot", f"{plaintiff} v. Talbot Co.") is NameMatch.SAME


@pytest.mark.parametrize(
    ("cited", "found", "agrees"),
    [
        # One allowance a name.
        ("Harlow v. Dunmare", "Harlow v. Dunmore", True),
        ("Harlew v. Dunmare", "Harlow v. Dunmore", False),
        ("Dunmare v. Harlow", "Harlow v. Dunmore", False),
        ("State v. Harlow", "Harlow v. State", True),
        ("State v. Harlow", "Harlow v. Oregon", False),
        ("Harlew v. People", "Harlow v. Oregon", False),
        ("Harlew v. Saul", "Harlow v. Kijakazi", False),
        # A lone word must be the one that the party goes by.
        ("United States v. Dunmore", "United States v. Abel Quincy Dunmore, Jr. and Lyle Pike", True),
        ("United States v. Quincy", "United States v. Abel Quincy Dunmore, Jr. and Lyle Pike", False),
        ("United States v. Lyle", "United States v. Abel Quincy Dunmore, Jr. and Lyle Pike", False),
        ("United States v. Orrin", "United States v. Abel Orrin-Talbot", True),
        ("Harlow v. Dunmore", "Harlow v. Dunmore Talbot Corp.", True),
        ("Harlow v. Talbot", "Harlow v. Dunmore Talbot Freight Lines", False),
        # Words that make somebody else of a party.
        ("Estate of Harlow v. Dunmore", "Harlow v. Dunmore", False),
        ("Estate of Harlow v. Dunmore", "Jane Harlow, Executrix v. Dunmore", True),
        ("Harlow Corp. v. Dunmore", "Jane Q. Harlow v. Dunmore", False),
        ("Harlow v. San Benito Corp.", "Harlow v. County of San Benito", False),
        ("Harlow v. San Benito Co.", "Harlow v. County of San Benito", True),
        # Words that don't.
        ("Harlow v. VA", "Harlow v. Veterans Administration", True),
        ("Harlow v. Va.", "Harlow v. Veterans Administration", False),
        ("Harlow v. Ferry Workers, AFL-CIO", "Harlow v. Ferry Workers", True),
    ],
)
def test_another_cases_name_does_not_agree(cited, found, agrees):
    assert (names.compare(cited, found) >= NameMatch.SUCCEEDED) is agrees


@pytest.mark.parametrize(("full_name", "expected"), [("", "CONTINUED"), ("Jane Harlow v. State of Ohio", "ALIKE")])
def test_only_a_short_caption_may_lack_the_relator(full_name, expected):
    record = CaseRecord("Harlow v. Ohio", full_name=full_name)
    assert names.compare_with_record("Harlow v. Ohio ex rel. Pike", record) is NameMatch[expected]


@pytest.mark.parametrize(
    ("cite", "court", "year", "searched", "spared"),
    [
        ("998 N.W.2d 512", "iowa", 2023, "iowa", "minn"),
        ("221 A.D.3d 14", "nyappdiv", 2023, "nysupct", "njsuperctappdiv"),
        ("96 Cal. App. 5th 412", None, 2023, "calctapp", "ca9"),
        ("10 Wash. 5", None, 1900, "wash", "va"),
    ],
)
def test_a_common_name_is_sought_in_its_state(cite, court, year, searched, spared):
    clause = queries.for_opinions(Authority("State v. Talbot", (parse_cite(cite),), court, year)).clause
    ids = re.search(r"court_id:\((.*?)\)", clause)[1].split(" OR ")
    assert searched in ids
    assert spared not in ids


@pytest.mark.parametrize(("cite", "year"), [("998 N.W.2d 512", 2023), ("1 Wash. 5", 1899)])
def test_a_reporter_of_no_one_state_narrows_no_search(cite, year):
    assert "court_id" not in queries.for_opinions(Authority("State v. Talbot", (parse_cite(cite),), None, year)).clause


@pytest.mark.parametrize(
    ("cited", "caption"),
    [
        ("United States v. Martin", "United States v. Peter Martin Quarles"),
        ("Harlaw v. Dunmare", "Harlow v. Dunmore"),
    ],
)
def test_a_record_with_one_caption_excuses_no_more_than_one_with_two(cited, caption):
    assert names.compare_with_record(cited, CaseRecord(caption)) is NameMatch.ALIKE


@pytest.mark.parametrize(
    ("party", "full_name", "expected"),
    [
        ("Fishers Against Harlow", "AMES et al. v. FISHERS AGAINST HARLOW", NameMatch.ALIKE),
        ("Peter Harlow", "Ann AMES v. Peter HARLOW", NameMatch.SAME),
        ("Xiomara T. Harlow", "Ann AMES v. Xiomara T. HARLOW", NameMatch.SAME),
        ("City of Harlow", "AMES v. CITY OF HARLOW", NameMatch.SAME),
        ("Xiomara Harlow", "", NameMatch.SAME),
    ],
)
def test_a_last_word_stands_only_for_a_person_or_a_place(party, full_name, expected):
    record = CaseRecord(f"Ames v. {party}", full_name=full_name)
    assert names.compare_with_record("Ames v. Harlow", record) is expected


@pytest.mark.parametrize(
    ("party", "found"),
    [
        ("Harlow", "Peter Harlow Director of..."),
        ("Harlow", "Peter C. Harlow (Three Cases)"),
        ("Registrar", "Registrar of Deeds"),
    ],
)
def test_a_party_is_known_by_its_chief_word_whatever_follows(party, found):
    assert names.compare_with_record(f"Ames v. {party}", CaseRecord(f"Ames v. {found}")) is NameMatch.SAME


@pytest.mark.parametrize(
    ("cited", "found"),
    [("Connor", "Konnor"), ("Connor", "Ocnnor"), ("Zimmer", "Azimmer"), ("People", "State of Illinois")],
)
def test_parties_that_agree_in_spite_of_their_first_letters_are_not_rejected_early(cited, found):
    assert match(read_party(cited), read_party(found)) is PartyMatch.AGREES


def test_a_chief_word_is_found_where_the_caption_lacks_its_letters():
    assert names.is_plainly("York v. Ames", CaseRecord("N.Y. Times Co. v. Corvin"))
    assert names.is_plainly("O'Neal v. Ames", CaseRecord("O’Neal v. Corvin"))
    assert not names.is_plainly("Neal v. Ames", CaseRecord("O’Neal v. James"))
