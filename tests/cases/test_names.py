import pytest

from verify_refs.cases import courts, dockets, names
from verify_refs.cases.cited import Authority
from verify_refs.cases.names import Likeness
from verify_refs.cases.sources import queries


@pytest.mark.parametrize(
    ("cited", "found", "expected"),
    [
        ("Bell Atl. Corp. v. Twombly", "BELL ATLANTIC CORPORATION et al. v. TWOMBLY", "SAME"),
        ("NAACP v. Button", "National Ass'n for the Advancement of Colored People v. Button", "SAME"),
        ("N. A. A. C. P. v. Alabama", "NAACP v. Alabama ex rel. Patterson", "SAME"),
        ("Am. Bar Ass’n v. Fed. Trade Comm’n", "American Bar Association v. Federal Trade Commission", "SAME"),
        ("Adams v. United States ex rel. McCann", "Adams v. United States", "SAME"),
        ("Iqbal v. Ashcroft", "Ashcroft v. Iqbal", "SAME"),
        ("People v. Moore", "State of Illinois v. John Moore", "SAME"),
        ("DeLuca v. Wal-Mart Stores", "De Luca v. Walmart, Inc.", "SAME"),
        ("In re Rimstat, Ltd.", "Matter of Rimsat, Limited", "SAME"),
        ("Crain v. Comm’r", "Glenn Crain v. Commissioner of Internal Revenue", "SAME"),
        ("Castro v. United States", "39 Fair empl.prac.cas. 162, 38 Empl. Prac. Dec. P 35,583", "UNKNOWN"),
        ("Banks v. Dretke", "Delma Banks, Jr. v. Doug Dretke", "LIKELY"),
        ("Koch v. United States", "Ricky Koch v. Tote, Incorporated", "LIKELY"),
        ("Michael B. v. Berryhill", "Buschman v. Berryhill", "LIKELY"),
        ("Smith v. Wade", "Roe v. Wade", "PARTLY"),
        ("Terry v. United States", "Terry v. Ohio", "PARTLY"),
        ("Terry v. State", "Terry v. Ohio", "SAME"),
        ("Ames v. Corvin", "Smith v. Smith", "DIFFERENT"),
        ("Viken Detection Corp. v. Doe", "Viken Detection Corp. v. Bradshaw", "LIKELY"),
        ("Gilliard v. McWilliams", "Gilliard v. Gruenberg", "SUCCEEDED"),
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
def test_likeness(cited, found, expected):
    assert names.compare(cited, found) is Likeness[expected]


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


def test_a_query_holds_only_plain_words_in_each_spelling():
    query = queries.for_opinions(Authority('Muñoz "OR" v. O’Neal & Co.*', court="ga", year=2001))
    assert query.clause == (
        "(caseName:((munoz OR muñoz) AND (oneal OR o'neal)) AND dateFiled:[2000-01-01 TO 2002-12-31])"
    )
