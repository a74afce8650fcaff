import pickle
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verify_refs.cases import COUNTRIES, KIND, us
from verify_refs.core.kind import Handoff
from verify_refs.core.project import Project
from verify_refs.documents import Document, Source
from verify_refs.documents.document import Note
from verify_refs.legal.brief import read_brief

IQBAL = "Ashcroft v. Iqbal, 556 U.S. 662 (2009)"
TWOMBLY = "Bell Atl. Corp. v. Twombly, 550 U.S. 544 (2007)"


def found(text, name="brief.md"):
    return list(KIND.extract(Source(name, text.encode()), Project(None)))


def find_mentions(document):
    return us.COUNTRY.mentions(read_brief(document, COUNTRIES))


def cases(text):
    mentions = [one for one in found(text) if not isinstance(one, Handoff) and one.claim]
    return sorted(mentions, key=lambda mention: mention.location.start)


def summary(mention):
    cited = mention.cited
    return cited["name"], "; ".join(cited["citations"]), cited["court"], cited["year"]


@pytest.mark.parametrize(
    "text",
    [
        "Ashcroft v. Iqbal, 556\nU.S. 662, 678 (2009).",
        "Ashcroft v. Iqbal, 556\u00a0U. S.\u200b  662 (2009).",
        "Ashcroft v. Iqbal, 556U.S.662 (2009).",
        "Under Ashcroft vs. Iqbal, 556 *912 U.S. 662 (2009), it fails.",
        "See, e.g., **_Ashcroft v. Iqbal_**, 556 U.S. 662 (2009).",
        "It failed under Twombly. [Ashcroft v. Iqbal](https://example.org/a_(b)), 556 U.S. 662 (2009).",
        "Ash-\ncroft v. Iqbal,3 556 U.S. 662, 678 n.2 (2009).4",
        "TABLE OF AUTHORITIES\nAshcroft v. Iqbal,\n   556 U.S. 662 (2009) ........ 3, 7",
        "(Ashcroft v. Iqbal (2009) 556 U.S. 662, 678.)",
        "> Ashcroft v. Iqbal, 556 U.S.\n> 662 (2009).",
    ],
)
def test_one_case_however_it_is_typed(text):
    assert [summary(one) for one in cases(text)] == [("Ashcroft v. Iqbal", "556 U.S. 662", "scotus", 2009)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Brennan v. Heard, 491 F.2d 1, 3 (5th Cir.1974).", ("Brennan v. Heard", "491 F.2d 1", "ca5", 1974)),
        ("See Ex parte Young, 209 U.S. 123 (1908).", ("Ex parte Young", "209 U.S. 123", "scotus", 1908)),
        ("Ames v Pike, 146 AD2d 439, 440 [1st Dept 1989]", ("Ames v. Pike", "146 A.D.2d 439", "nyappdiv", 1989)),
        ("Ames v. Pike, 534 Fed. App’x 454 (6th Cir. 2013)", ("Ames v. Pike", "534 F. App'x 454", "ca6", 2013)),
        ("Ames v. Pike, 50 F 4th 432 (5th Cir. 2022)", ("Ames v. Pike", "50 F.4th 432", "ca5", 2022)),
        ("Ames v. Pike, 419 F.8d l058 (9th Cir. 2005)", ("Ames v. Pike", "419 F.3d 1058", "ca9", 2005)),
        ("Ames v. Pike, 603 U.S. ___ (2024)", ("Ames v. Pike", "603 U.S. ___", "scotus", 2024)),
        ("Ames v. Pike, 5 U.S. (1 Cranch) 137 (1803)", ("Ames v. Pike", "5 U.S. 137", "scotus", 1803)),
        ("State v. Pike, 2017-Ohio-5699, ¶ 12", ("State v. Pike", "2017-Ohio-5699", None, None)),
        ("Ames v. Pike, 2013 IL App (1st) 111279-U", ("Ames v. Pike", "2013 IL App (1st) 111279-U", None, None)),
        ("Ames v. Comm'r, T.C. Memo. 2019-233", ("Ames v. Comm'r", "T.C. Memo. 2019-233", None, None)),
        (
            "Pike v. State, 291 Ga. 10, 14 (3) (727 SE2d 112) (2012)",
            ("Pike v. State", "291 Ga. 10; 727 S.E.2d 112", None, 2012),
        ),
        (
            "Ames v. Pike (1991) 231 Cal.App.3d 1467, 1472 [282 Cal.Rptr. 1]",
            ("Ames v. Pike", "231 Cal. App. 3d 1467; 282 Cal. Rptr. 1", None, 1991),
        ),
        (
            "Dean v. Motel 6 Operating L.P., 134 F.3d 1269 (6th Cir. 1998)",
            ("Dean v. Motel 6 Operating L.P.", "134 F.3d 1269", "ca6", 1998),
        ),
        (
            "Ames v. FDA, No. 4:21-cv-1058-P, 2022 WL 90237, at *1 (N.D. Tex. Jan. 6, 2022)",
            ("Ames v. FDA", "2022 WL 90237", "txnd", 2022),
        ),
        ("Mata v. Avianca, Inc., No. 22-cv-1461 (S.D.N.Y. June 22, 2023)", ("Mata v. Avianca, Inc.", "", "nysd", 2023)),
        (
            "As Varghese v. China Southern Airlines held, it is tolled.",
            ("Varghese v. China Southern Airlines", "", None, None),
        ),
        (
            "Ames v. Pike, 419 F.3d 1058 (9th Cir. 2005), cert. denied, 546 U.S. 1000 (2006).",
            ("Ames v. Pike", "419 F.3d 1058", "ca9", 2005),
        ),
    ],
)
def test_styles(text, expected):
    assert [summary(one) for one in cases(text)] == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Serve at 1200 Wash. 45. Rule 12 A. 3 applies. See 2 P. 15 of the lease.",
        "Python v. Java is an old debate; so is React vs. Vue, 3 Years On.",
        "SMITH, Plaintiff, v. JONES, Defendant. Case No. 1:24-cv-00100 in the District Court",
        "## 2.3.1 (2024)\n\nFixed 12 F.2 bugs, as in commit 3f2d4th. Needs v. 2 of the API.",
        "Smith, J. (2019). Sparse models. J. Mach. Learn. Res. 20, 1-30. Phys. Rev. A 12, 345 (1975).",
    ],
)
def test_what_is_no_citation(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "name", "pins"),
    [
        (f"{IQBAL} (quoting {TWOMBLY}). Id. at 678-79.", "Ashcroft v. Iqbal", ["678-679"]),
        (f"{IQBAL}. {TWOMBLY}. Iqbal, 556 U.S. at 678, 680.", "Ashcroft v. Iqbal", ["678", "680"]),
        (f"{IQBAL}. {TWOMBLY}. Iqbal, supra, at 678.", "Ashcroft v. Iqbal", ["678"]),
        (f"{IQBAL}. So too Iqbal, 556 U.S. 678–79.", "Ashcroft v. Iqbal", []),
        (f"{IQBAL}. {TWOMBLY}. Compl. ¶ 4. Id. at 679.", "Bell Atl. Corp. v. Twombly", []),
        (f"{IQBAL}. {TWOMBLY}. 28 U.S.C. § 1331. Id. at 679.", "Bell Atl. Corp. v. Twombly", []),
        ("In Ashcroft v. Iqbal, the Court asked for more. 556 U.S. 662, 678 (2009).", "Ashcroft v. Iqbal", ["678"]),
    ],
)
def test_the_last_mention_resolves(text, name, pins):
    mentions = cases(text)
    assert (mentions[-1].cited["name"], list(map(str, mentions[-1].claim.pins))) == (name, pins)
    assert mentions[-1].identity in {one.identity for one in mentions if one.claim.is_full}


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (f"{IQBAL}. Twombly, 556 U.S. at 12.", "short-form-mismatch"),
        (f"{IQBAL}. Iqbal, 565 U.S. at 678.", "short-form-mismatch"),
        ("Orrin v. Talbot, 1204 F.3d 88 (2d Cir. 2005).", "impossible-volume"),
        ("Orrin v. Talbot, 204 F.3d 88 (2d Cir. 1975).", "impossible-volume"),
        ("Ames v. Corvin, 88 F. Supp. 4th 101 (D. Mass. 2023).", "no-such-reporter"),
    ],
)
def test_findings_that_need_no_look_up(text, rule):
    assert [finding.rule for finding in cases(text)[-1].decided.findings] == [rule]


@pytest.mark.parametrize(
    ("layout", "is_sure"),
    [
        ("It said: “{q}.” {c}.", True),
        ('See {c} ("{q}").', True),
        ("{c}. It wrote: “{q}.” Id. at 678.", True),
        ("In {c}, the Court held that “{q}.”", True),
        ("A claim that is “{q}” must fail. {c}.", False),
        ("“{q}.” Compl. ¶ 4. See {c}.", None),
        ("The witness said “{q}.” Nothing turns on that. {c}.", None),
    ],
)
def test_whose_quotation(layout, is_sure):
    quoted = "six words that some court wrote"
    quotations = [one for mention in cases(layout.format(q=quoted, c=IQBAL)) for one in mention.claim.quotations]
    assert [(one.text.rstrip("."), one.is_sure) for one in quotations] == (
        [] if is_sure is None else [(quoted, is_sure)]
    )


def test_a_footnote_cuts_no_citation_and_can_hold_a_quotations_source():
    before, note, after = (
        "“Labels alone will not do.” So says Ashcroft v. Iqbal, 556 U.S.\n",
        f"{TWOMBLY}.\n",
        "662 (2009).",
    )
    notes = (Note(len(before), len(before + note), anchor=before.index("”") + 1),)
    iqbal, twombly = find_mentions(Document("brief.pdf", "pdf", before + note + after, notes=notes))
    assert (iqbal.text, twombly.location.line) == (IQBAL, 2)
    assert [one.text for one in twombly.claim.quotations] == ["Labels alone will not do."]


def test_locations_index_the_document():
    text = f"**First**  line.\n\nSee   *{IQBAL}*."
    location = cases(text)[0].location
    assert (location.line, location.column, text[location.start : location.end]) == (3, 8, IQBAL)


def test_other_sources_are_skipped_or_handed_on():
    *skipped, article, _ = found(
        "42 U.S.C. § 1983; Cal. Civ. Code § 1714(a); Fed. R. Civ. P. 56(a); Compl. ¶ 4. See Samuel D. Warren & "
        f"Louis D. Brandeis, The Right to Privacy, 4 Harv. L. Rev. 193, 195 (1890); {IQBAL}."
    )
    assert [(one.cited["name"], one.decided.verdict) for one in skipped] == [("Compl.", "skipped")]
    assert article.fields == {
        "title": "The Right to Privacy",
        "authors": ["Samuel D. Warren", "Louis D. Brandeis"],
        "year": 1890,
        "venue": "Harv. L. Rev.",
        "volume": "4",
        "pages": "193",
        "genre": "law-review",
    }


def test_a_text_with_no_sign_of_a_citation_does_not_import_eyecite():
    code = (
        "import sys; from verify_refs.cases import KIND; from verify_refs.documents import Source\n"
        "KIND.extract(Source('README.md', b'Version 2.1 (2024) needs 3 GB. See A vs. B.'), None)\n"
        "sys.exit('eyecite' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


PIECES = [
    IQBAL,
    "Id.",
    " at 5",
    "supra",
    " v. ",
    "A",
    "In re ",
    "1 F.3d",
    " 12",
    "No. 22-1",
    "§ 1",
    *' ,.;()[]“”"*_\n‖',
]


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=25))
def test_any_jumble_gives_mentions_that_lie_in_the_text(pieces):
    text = "".join(pieces)
    for mention in pickle.loads(pickle.dumps(found(text))):
        assert 0 <= mention.location.start <= mention.location.end <= len(text)


@pytest.mark.parametrize(("name", "indent", "gap"), [("a.txt", "      ", "\n"), ("a.md", "> ", "\n\n")])
def test_a_block_quotation_needs_no_marks(name, indent, gap):
    line = "these nine words are a line of the block"
    block = "\n".join([indent + line] * 5)
    (mention,) = found(f"The Court said:{gap}{block}.{gap}{IQBAL}.", name)
    assert [one.text for one in mention.claim.quotations] == [" ".join([line] * 5) + "."]
