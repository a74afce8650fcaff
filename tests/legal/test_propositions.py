import pytest

from verify_refs.cases import BRIEFS
from verify_refs.documents import Source

ROE = "Roe v. Acme Corp., 500 F.3d 100, 101 (9th Cir. 2007)"
AMES = "Ames v. Corvin, 410 U.S. 20 (1973)"
RULE = "A carrier must give fair notice of a limit on liability."
OTHER = "The burden of proving notice rests on the carrier."
WITH_STATUTE = "A claim under 42 U.S.C. § 1983 needs state action."
OF_ANY_PARTY = "A plaintiff must plead facts that make a claim plausible."
HOLDING = "holding that a hidden clause binds no traveler"


def cited_for(text):
    brief = BRIEFS.read(Source("brief.md", text.encode()))
    return [one.proposition for one in brief.citations if one.is_decision and not one.is_name_only]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{OTHER} {RULE} {ROE}.", [RULE]),
        (f"{ROE}.\t{RULE}\n{AMES}.\t{OTHER}", ["", ""]),
        (f"{RULE} See, e.g., {ROE}.", [RULE]),
        (f"{RULE} *See* {ROE}; {AMES}.", [RULE, RULE]),
        (f"{RULE} {ROE}. See also {AMES}.", [RULE, RULE]),
        (f"{RULE} 49 U.S.C. § 14706; {ROE}.", [RULE]),
        (f"{RULE} See {ROE} (en banc) ({HOLDING}); {AMES}.", [HOLDING, RULE]),
        (f"{RULE} See {ROE} ({HOLDING}); {AMES} (same).", [HOLDING, HOLDING]),
        (f"{RULE} {ROE} (internal quotation marks and citations omitted).", [RULE]),
        (f"{RULE} {ROE} (quoting {AMES}).", [RULE, ""]),
        (f"{RULE} {ROE}. {OTHER} Id. at 102.", [RULE, OTHER]),
        (f"{RULE[:-1]} ({ROE}).", [RULE[:-1]]),
        (f"{RULE[:-1]}, {ROE}, and it must prove that it did, {AMES}.", [RULE[:-1], "and it must prove that it did"]),
        (f"{OTHER} In {ROE}, the court held that notice is due.", ["the court held that notice is due."]),
        (f"{OTHER} {ROE} holds that fair notice is due.", ["holds that fair notice is due."]),
        (f"{RULE}[^1] {OTHER}\n\n[^1]: See {ROE}.", [RULE]),
        (f"{RULE}[^1]\n\n[^1]: {OTHER} {ROE}.", [OTHER]),
        (f"## Notice is due\n\n{RULE} {ROE}.", [RULE]),
        (f"{WITH_STATUTE} {ROE}.", [WITH_STATUTE]),
        (f"{OF_ANY_PARTY} {ROE}.", [OF_ANY_PARTY]),
    ],
)
def test_the_sentence_that_a_lawyer_means(text, expected):
    assert cited_for(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        f"{RULE} Cf. {ROE}; {AMES}.",
        f"{RULE} But see {ROE} ({HOLDING}).",
        f"{RULE} See generally {ROE}.",
        f"{RULE} Compare {ROE}, with {AMES}.",
        f"These are the cases on which the brief relies:\n\n{ROE} ........ 4\n{AMES} ..... passim",
        f"Here, the carrier gave no notice of the limit at all. {ROE}.",
        f"The record shows that Defendant hid the clause on the back. See {ROE}.",
        f"This Court should deny the motion for want of notice. {ROE}.",
        f"The rule was first laid down by the court of appeals in {ROE}.",
        f"{ROE}.\n\n{AMES}.",
        f"The carrier never showed Ms. Pike the clause on the back. {ROE}.",
        f"{RULE} See the treatise of Lyle (notice must be fair and early); {ROE}.",
    ],
)
def test_what_claims_nothing_of_the_source_is_left_alone(text):
    assert set(cited_for(text)) == {""}


def test_a_signal_governs_until_the_next_one():
    assert cited_for(f"{RULE} See {ROE}; but see {AMES}.") == [RULE, ""]


def test_a_few_words_state_nothing():
    assert cited_for(f"Fair notice is always due first. {ROE}.") != [""]
    assert cited_for(f"Fair notice is always due. {ROE}.") == [""]


def test_a_case_is_the_subject_only_after_a_short_introduction():
    rest = f"{ROE}, fair notice is due to all."
    assert cited_for(f"As the court of appeals once said in {rest}") == ["fair notice is due to all."]
    assert cited_for(f"As the court of appeals once wisely said in {rest}") == [""]
