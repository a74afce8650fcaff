"""What extraction keeps at home: the document's own lawsuit, and its running text."""

import random

import pytest

from tests.cases.us import fakes, world
from tests.cases.us.test_extraction import IQBAL, cases, found
from tests.papers import fakes as paper_fakes
from verify_refs.cases import names
from verify_refs.core.kind import Handoff

SUIT = "Penhallow v. Quixby, No. 1:24-cv-09876"
LATER = "\n\nThe motion fails for want of any showing. See Penhallow v. Quixby, 2024 WL 555 (S.D.N.Y. May 1, 2024).\n"
OTHER = "See Marlowe v. Pruitt, No. 21-cv-4410 (D. Mass. May 3, 2022)."
OPENINGS = [
    f"{SUIT} (S.D.N.Y.)\n\nUNITED STATES DISTRICT COURT",
    f"{SUIT} (S.D.N.Y. 2024)\n\nUNITED STATES DISTRICT COURT",
    f"# {SUIT} (S.D.N.Y. Mar. 3, 2024)",
    f"# Reply brief\n\n## **{SUIT}** (S.D.N.Y.)",
    f"MEMORANDUM\nTO: File\nSUBJECT: {SUIT} (S.D.N.Y. 2024)",
    f"Dear Judge Amory:\n\nA conference is set for Monday in {SUIT} (S.D.N.Y. 2024), and the parties are ready.",
    f"As {IQBAL} shows, this is thin. We represent the defendant in {SUIT} (S.D.N.Y. 2024).",
    f"As {IQBAL} shows, this is thin. The papers in {SUIT} (S.D.N.Y. 2024), remain under seal.",
    f"The hearing in {SUIT} (S.D.N.Y. filed Jan. 5, 2024), was put off.",
    "IN THE COURT OF APPEALS\nADA PENHALLOW, a minor who sues through friends,\nPlaintiff,\nv.\nQUIXBY, Defendant.",
    "In the Supreme Court\nAda Penhallow,\nPetitioner,\n-against-\nLee Quixby,\nRespondent.",
    "# Penhallow v. Quixby",
]


def test_no_form_of_caption_reaches_a_service(command, services):
    fakes.install(services, world.RECORDS)
    for number, opening in enumerate(OPENINGS):
        command.write({f"{number}.md": f"{opening}{LATER}{OTHER}"})
    command("check", ".", env=fakes.TOKEN)
    sent = " ".join(f"{asked.target} {asked.body}" for asked in services.log).lower()
    assert "marlowe" in sent
    assert [word for word in ("penhallow", "quixby", "9876") if word in sent] == []


@pytest.mark.parametrize("opening", OPENINGS)
def test_only_the_documents_own_case_is_held_back(opening):
    for mention in cases(f"{opening}{LATER}{OTHER}"):
        assert mention.claim.authority.is_own == ("Penhallow" in mention.cited["name"]), mention.text


def test_a_page_stamp_gives_the_documents_number():
    text = f"Case 1:21-cv-04410-AB Document 9 Filed 03/02/26 Page 1 of 2\n{IQBAL}. {OTHER}"
    assert [one.claim.authority.is_own for one in cases(text)] == [False, True]


@pytest.mark.parametrize(
    "text",
    [
        OTHER[4:],
        OTHER[4:-1],
        f"In {OTHER[4:-1]}, the court agreed.",
        f"UNITED STATES DISTRICT COURT\nTABLE OF AUTHORITIES\n{IQBAL}\n{OTHER[4:-1]} ..... 4",
        f"Dear Judge Amory:\n\nWe oppose the motion. {OTHER}",
    ],
)
def test_a_cited_decision_is_looked_up(text):
    assert (cases(text)[-1].claim.authority.is_own, cases(text)[-1].decided) == (False, None)


def test_a_case_that_is_only_presumed_own_is_unchecked_and_not_skipped():
    assert cases(f"### {OTHER[4:-1]}\n\nThe court agreed.")[0].decided.verdict == "unchecked"


@pytest.mark.parametrize(
    ("text", "verdicts"),
    [
        (f"Re: {SUIT} (S.D.N.Y.)\n\nThe hearing in {SUIT} (S.D.N.Y.), was put off again.", ["skipped", "skipped"]),
        (f"UNITED STATES DISTRICT COURT\n\n{SUIT} (S.D.N.Y.)", ["skipped"]),
        (f"Re: Fees\n\nYou will know that we represent the seller in {SUIT} (S.D.N.Y.).", ["skipped"]),
        (f"Re: Tolling\n\nMany courts have tolled the period. {SUIT} (S.D.N.Y.), so held.", ["unchecked"]),
        (f"Re: Tolling\n\nThe best case that we could find is {SUIT} (S.D.N.Y.).", ["unchecked"]),
        (f"Re: Useful cases\n\n1. {SUIT} (S.D.N.Y.)\n2. Ames v. Pike, No. 19-cv-77 (D. Me.)", ["unchecked"] * 2),
    ],
)
def test_a_suit_is_skipped_only_where_the_document_gives_it_as_its_own(text, verdicts):
    assert [one.decided.verdict for one in cases(text)] == verdicts


@pytest.mark.parametrize(("lead", "is_own"), [(5900, True), (6000, False)])
def test_how_far_down_a_caption_may_stand(lead, is_own):
    text = "Counsel\n" * (lead // 8) + f"PENHALLOW v. QUIXBY{LATER}"
    assert cases(text)[-1].claim.authority.is_own is is_own


@pytest.mark.parametrize(("line", "is_own"), [("second amended reply", True), ("here some judge wrote", False)])
def test_how_many_plain_words_make_a_line_running_text(line, is_own):
    assert cases(f"Penhallow v. Quixby {line}{LATER}")[-1].claim.authority.is_own is is_own


@pytest.mark.parametrize(
    ("cited", "is_own"),
    [
        (f"The hearing in {SUIT} (S.D.N.Y.), was put off.", True),
        (f"See {SUIT} (S.D.N.Y. filed Jan. 5, 2024).", True),
        (f"The hearing in {SUIT} (S.D.N.Y. 2024), was put off.", True),
        (f"See {SUIT} (S.D.N.Y. 2024), ECF No. 12.", True),
        (f"See {SUIT} (S.D.N.Y. 2024).", False),
        (f"It was so held in {SUIT} (S.D.N.Y. Jan. 5, 2024).", False),
    ],
)
def test_a_docket_number_with_no_decision_is_held_back_wherever_it_stands(cited, is_own):
    suit, later = cases(f"UNITED STATES DISTRICT COURT\n\n{IQBAL} governs. {cited}{LATER}")[1:]
    assert (suit.decided and suit.decided.verdict) == ("unchecked" if is_own else None)
    assert later.claim.authority.is_own is is_own


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("See Orrin Tire Co. v. Talbot Mills, Inc., {}.", ("tire", "talbot")),
        ("It fails. Orrin Air Lines, Inc. v. Talbot, {}.", ("orrin", "talbot")),
        ("In Orrin Air Lines v. Talbot, {}, it failed.", ("orrin", "talbot")),
        ("Orrin Air Lines v. Talbot, {}, is old.", ("talbot",)),
        ("See Big Orrin Air Lines v. United States, {}.", ("orrin",)),
        ("It fails. Big Orrin Air Lines v. FCC, {}.", ()),
        ("See Orrin ex rel. Pike v. Talbot, {}.", ("orrin", "talbot")),
        ("It fails. Los Orrinos County v. Town of Talbot, {}.", ("orrinos", "talbot")),
        ("We told Zzmark Ohio v. Talbot, {}.", ("talbot",)),
        ("See Orrin v. State helps Zzmark, {}.", ("orrin",)),
        ("See Appeal of Orrin, {}.", ("orrin",)),
    ],
)
def test_the_words_that_a_search_is_sent(text, sent):
    (mention,) = cases(text.format("12 F.3d 44 (2d Cir. 1994)"))
    assert names.search_words(mention.claim.authority.name_to_send) == sent


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("Cases\n\n{0} ........ 4\n\nIt fails. {0}.", [("orrin",)] * 2),
        ("It fails. {0}. So it is held; {0}.", [("orrin",)] * 2),
        ("It fails. {0}. It fails. {0}.", [()] * 2),
        ("Contents\n\nI. {0} ........ 4\n\nArgument\n\nI. {0}", [()] * 2),
    ],
)
def test_a_name_is_whole_in_a_table_of_authorities_or_in_two_sentences(text, sent):
    mentions = cases(text.format("Big Orrin Air Lines v. FCC, 12 F.3d 44 (2d Cir. 1994)"))
    assert [names.search_words(one.claim.authority.name_to_send) for one in mentions] == sent


@pytest.mark.parametrize("amount", ["250 U.S. 000", "250 U.S. 500 dollars", "2 U.S. 500,000 dollars"])
def test_a_sum_of_money_after_a_name_is_listed_and_not_looked_up(amount):
    (mention,) = cases(f"Please wire the settlement in Hushpay v. Acme, {amount} by noon.")
    assert mention.decided.verdict == "unchecked"


def test_the_federal_register_is_no_article():
    text = f"{IQBAL}. Acme Widgets, Our Client, Was Told Of The Rule, 85 Fed. Reg. 60061 (2020)."
    assert not any(isinstance(one, Handoff) for one in found(text))


@pytest.mark.parametrize(
    ("byline", "count"),
    [
        ("See Ann Ames, Cass Pike", 2),
        ("Ann Ames, Lee Orrin & Cass Pike", 3),
        ("For Ann Ames, Lee Orrin & Cass Pike", 2),
    ],
)
def test_which_names_before_a_title_are_its_authors(byline, count):
    (article,) = found(f"{byline}, The Law of Hunches, 105 Harv. L. Rev. 193 (1991).")
    assert len(article.fields["authors"]) == count


def test_marked_prose_around_citations_is_never_sent(command, services):
    fakes.install(services, world.RECORDS)
    paper_fakes.install(services)
    chance = random.Random(7)
    before = [
        "The zzmark was hidden. ",
        "Our witness is Ann Zzmark. See ",
        "Ann Zzmark, who kept the zzmark ledger, relied on ",
        "Ann Zzmark, the zzmark buyer, knew of the rule, ",
        "As we told Zzmark, ",
        "ZZMARK ARGUMENT\n\n",
        "“The zzmark is not ours to give.” ",
        "We told Zzmarkovich ",
        "Notice went to Ann Zzmarkovich of ",
        "For Zzmarkovich, ",
        "Dear Ann Zzmarkovich, ",
        "Zzmarkovich's ",
        "The Zzmarkovich Memo Zzmarks ",
        "Zzmarkovich Claims\n",
        "THE ZZMARKOVICH LEDGER ZZMARKS ",
        "It was signed by Mr. Zzmark. ",
    ]
    after = [". Zzmark agreed.", " (noting the zzmark).", ", which Zzmark read.", "; Zzmark Decl. ¶ 4."]
    cited = [
        "Marlowe v. Pruitt, 901 F.3d 1200 (2d Cir. 2018)",
        "Marlowe v. Pruitt, No. 21-cv-4410, 2022 WL 4411 (D. Mass. May 3, 2022)",
        "United States v. Pruitt, 904 F.3d 1200 (2d Cir. 2018)",
        "General Motors Corp. v. Pruitt, 905 F.3d 1200 (2d Cir. 2018)",
        "Marlowe v. Pruitt Helps Zzmarkovich, 906 F.3d 1200 (2d Cir. 2018)",
        "In re Ashgrove, 902 F.3d 77 (2d Cir. 2018)",
        "903 F.3d 15 (2d Cir. 2018)",
        "85 Fed. Reg. 60061 (2020)",
        "104 Harv. L. Rev. 193 (1990)",
        "Cass Pike, The Law of Hunches, 105 Harv. L. Rev. 193 (1991)",
    ]
    for number, citation in enumerate(cited):
        lines = [lead + citation + chance.choice(after) for lead in chance.sample(before, len(before))]
        for place, line in enumerate(lines):
            command.write({f"{number}-{place}.txt": f"{IQBAL} applies.\n\n{line}\n"})
    command("check", ".", env=fakes.TOKEN)
    sent = [f"{asked.target} {asked.body}".lower() for asked in services.log]
    assert any("marlowe" in one for one in sent)
    assert [one for one in sent if "zzmark" in one] == []
