"""The writer's own words never reach an index."""

import random
from urllib.parse import unquote_plus

import pytest

from tests.papers import fakes
from tests.papers.extract.reading import mentions, only
from tests.papers.judging import judged
from verify_refs.papers.extract.strings.remarks import LONGEST_ENDING
from verify_refs.papers.terms import terms_of
from verify_refs.text.normalise import words

MARK = "Zebrafinch"
ENTRIES = [
    "Okafor, N. (2019). {} mixing in shallow estuaries. Marine Ecology, 41(2), 101-119",
    "Okafor N. {} mixing in estuaries. Mar Ecol. 2019;41:101-9",
    "N. Okafor and B. Chen, “{} mixing in shallow estuaries,” in Proc. ICML, 2019",
    "Okafor, N. (2019). {} mixing in shallow estuaries. Routledge",
    "Okafor, N. (2019). {} mixing in shallow estuaries. Marine Ecology",
    "Okafor, N. (2019). {} mixing in estuaries. Nature, 4, 1-9. https://doi.org/10.1038/ab12",
    "**{} Mixing in Estuaries** by Okafor et al. (2019), published in Nature",
]
REMARKS = [
    f". Ask {MARK} before the merger closes.",
    f" ({MARK} thinks this is wrong)",
    f" -- TODO {MARK}",
    f", which {MARK} hated",
    f" [{MARK}: check this]",
    f" — good for {MARK}",
    f". Note: {MARK}",
    f".\n   Useful for the {MARK} lawsuit in 2025, see p. 4.",
]
ODD_REMARKS = [
    f". Project {MARK}.",
    f" ask {MARK} before the merger",
    f" Project {MARK}",
    f" {MARK}",
    f" - {MARK}",
    f", {MARK} Merger Exhibit B",
    f". {MARK} Annual Review Board",
    f"; {MARK} Conference Room 4",
    f" / {MARK} Pricing Study",
    f". Source For The {MARK} Deal, 2025.",
    f" >> {MARK} <<",
    f". {MARK}: Must Read",
]
UNPUBLISHED = [
    f"Lee, A., & Chen, B. (2025). Pricing the {MARK} tablet for hospitals. {{}}.",
    f"A. Lee and B. Chen, “Pricing the {MARK} tablet for hospitals,” {{}}, 2025.",
    f"Lee A, Chen B. Pricing the {MARK} tablet for hospitals. {{}}; 2025.",
    f"Ann Lee and Bo Chen. Pricing the {MARK} tablet for hospitals. {{}}, 2025.",
    f"**Pricing the {MARK} Tablet for Hospitals** by Lee and Chen (2025), {{}}",
]
ODD_SOURCES = [
    "Acme Corp",
    "Partners' Offsite",
    "Quarterly Business Review",
    "Board Meeting",
    "Annual Sales Conference",
    "Shared drive, Strategy folder",
    "Slides for the steering group, pp. 3-9",
    "Acme Strategy Note 14",
    "Bay 3, bed 2",
    "For the partners' eyes only",
    "Sent to the Journal of Marine Research",
    "Marine Ecology, still with the referees",
    "Marine Ecology (not out yet)",
    "Lab notebook 12",
    "Acme Labs Technical Memo 12(3)",
    "Aiming for ICML",
    "NeurIPS 2025 submission",
    "Medical Affairs",
    "ICML. Under review",
    "Investment thesis, Acme Capital",
    "Boston: Acme Therapeutics",
    "Acme wiki. https://wiki.acme.com/pricing",
    "https://docs.google.com/document/d/1x",
]
LAYOUTS = [
    f"We told {MARK} so.\n\n# References\n\n1. {{}}\n\nOur deal with {MARK} is secret.",
    f"We told {MARK} so.[^1]\n\n[^1]: Our {MARK} trial differs. See {{}}",
    f"Dear {MARK},\n\n- {{}}\n\nThe [{MARK} Results Are Terrible](https://doi.org/10.1038/ab13) too.",
]


def test_marked_prose_around_references_is_in_no_request(command, services):
    fakes.install(services, [])
    chance = random.Random(1)
    entries = [chance.choice(ENTRIES).format("Tidal") + chance.choice(REMARKS + ODD_REMARKS) for _ in range(240)]
    entries += [chance.choice(UNPUBLISHED).format(source) for source in ODD_SOURCES]
    command.check({f"{n}.md": chance.choice(LAYOUTS).format(one) for n, one in enumerate(entries)}, "--only", "papers")
    sent = [unquote_plus(asked.target + asked.body.decode()).lower() for asked in services.log]
    assert any("tidal mixing" in request for request in sent)
    assert [request for request in sent if MARK.lower() in request] == []


def leaks(entries):
    texts = (layout.format(entry) for entry in entries for layout in LAYOUTS)
    found = ((text, one.claim) for text in texts for one in mentions(text, "a.md") if not one.decided)
    return [entry for entry, paper in found if MARK.lower() in repr(terms_of(paper)).lower()]


def test_no_remark_is_among_the_terms_of_any_entry():
    entries = [*ENTRIES, "N. Okafor, Phys. Rev. B 41, 101 (2019)", "Okafor N, Chen B. {} mixing in estuaries. 2019"]
    assert leaks(entry.format("Tidal") + remark for entry in entries for remark in REMARKS + ODD_REMARKS) == []


@pytest.mark.parametrize("lead", [f"{MARK}: ", f"For {MARK}, read ", f"({MARK}) ", f"{MARK} - "])
def test_words_before_an_entry_are_not_among_its_terms(lead):
    assert leaks(lead + entry.format("Tidal") for entry in ENTRIES) == []


def test_no_oddly_described_source_has_terms():
    assert leaks(entry.format(source) for entry in UNPUBLISHED for source in ODD_SOURCES) == []


@pytest.mark.parametrize(("link", "is_sent"), [("published in", True), ("in", False)])
def test_an_unknown_venue_counts_if_the_work_is_said_to_be_published_there(link, is_sent):
    paper = only(
        f'Read "Tidal Mixing in Shallow Estuaries" by Lee and Chen (2019), {link} *Zythos*. It is good.', "a.md"
    )
    assert bool(terms_of(paper).title) == is_sent


def test_what_is_held_back_is_unchecked_and_says_why():
    judgement = judged(UNPUBLISHED[0].format("Partners' Offsite"))
    assert (judgement.verdict, judgement.reason_code) == ("unchecked", "by-hand")
    assert "not sent" in judgement.reason


@pytest.mark.parametrize(
    "source",
    [
        "Sleep Medicine Reviews",
        "Research Policy",
        "In NeurIPS.",
        "Journal of Zythology",
        "In Proc. ZYX",
        "Zythos, 4, 101",
        "Zythos Yearbook, 58-79",
        "Ely: Zythos Press",
        "PhD thesis, MIT",
        "Marine Ecology (in press)",
        "https://www.zythos.org/report.pdf",
        "",
    ],
)
def test_a_sign_of_publication_lets_the_title_be_sent(source):
    paper = only(f"References\n\n1. Okafor, N. (2019). Tidal mixing in shallow estuaries. {source}")
    assert terms_of(paper).title == "Tidal mixing in shallow estuaries"


@pytest.mark.parametrize(
    ("kind", "fields", "is_sent"),
    [
        ("article", "journal={Zythos}", True),
        ("book", "publisher={Zythos}", True),
        ("misc", "howpublished={Board Meeting}", False),
        ("techreport", "institution={Acme}, number={14}", False),
        ("unpublished", "note={For the partners}", False),
        ("online", "url={https://wiki.acme.org/tides}", False),
    ],
)
def test_an_entry_with_fields_is_sent_by_its_type(kind, fields, is_sent):
    paper = only(f"@{kind}{{k, author={{Lee, A}}, title={{Tidal gating of sleep}}, year=2025, {fields}}}", "a.bib")
    assert bool(terms_of(paper).title) == is_sent


@pytest.mark.parametrize("entry", ENTRIES)
def test_a_remark_is_cut_off_and_the_reference_is_not(entry):
    plain = only(f"# References\n\n1. {entry.format('Tidal')}.", "a.md")
    for remark in REMARKS:
        paper = only(f"# References\n\n1. {entry.format('Tidal')}{remark}", "a.md")
        assert words(paper.string) == words(plain.string), remark


def test_a_remark_stays_in_the_identity_that_sign_offs_store():
    entry = ENTRIES[0].format("Tidal") + REMARKS[0]
    assert mentions(entry)[0].identity == " ".join(words(entry))


def test_an_identifier_after_a_remark_is_kept():
    assert only(f"{ENTRIES[0].format('Tidal')}. We like it. doi:10.1038/ab12").doi == "10.1038/ab12"


@pytest.mark.parametrize(("ending", "is_kept"), [("Zebrafinch", True), ("Project Zebrafinch", False)])
def test_one_word_may_be_part_of_a_venue_but_two_are_a_remark(ending, is_kept):
    paper = only(f"References\n\nOkafor, N. (2019). Tidal mixing in shallow estuaries. Environ. {ending}.")
    assert (ending in paper.string) == is_kept


@pytest.mark.parametrize(
    ("entry", "is_private"),
    [
        ('A. Lee and B. Chen, "Replacing the vendor," Acme internal memo, 2025.', True),
        ("Lee A. Pricing plan for next year. Acme Corp, 2024. Confidential.", True),
        ("Lee, A. (2024). Roadmap for payments [Internal document]. Acme.", True),
        ("Lee, A., & Chen, B. (2025). Tidal gating of sleep. Submitted to Journal of Marine Research.", True),
        ("Lee, A. (2025). Tidal gating of sleep. Marine Ecology (under review).", True),
        ("Lee, A. (2025). Dosing of the new tablet. Data on file, Acme.", True),
        ("Lee, A. (2025). Dosing of the new tablet. Grant application to the MRC.", True),
        ("Lee, A. (2025). Dosing of the new tablet. Marine Ecology, in revision.", True),
        ("Lee, A. (2025). Letter to the author, 2 June.", True),
        ("Lee, A. (2025). Minutes of the pricing committee. Acme.", True),
        ("Lee, A. (2020). Draft genome of the zebra finch. Marine Ecology.", False),
        ("Lee, A. (2020). Interview with a robot. Marine Ecology, 4, 1-9.", False),
        ("Lee, A. (2020). Confidential computing on graphics cards. IEEE Micro.", False),
        ("Lee, A. (2020). Pain in adults. Annals of Internal Medicine.", False),
        ("Lee, A. (2020). Internal reports of fraud. Marine Ecology, 4, 1-9. For internal use only.", False),
    ],
)
def test_a_source_that_says_it_is_private(entry, is_private):
    assert (only(f"References\n\n1. {entry}").genre == "personal") == is_private


@pytest.mark.parametrize(("length", "is_kept"), [(LONGEST_ENDING - 100, True), (LONGEST_ENDING, False)])
def test_an_entry_ends_within_reach_of_its_year(length, is_kept):
    assert (
        "Routledge" in only(f"References\n\n1. Lee, A. (2019). Tides{' ebb' * (length // 4)}. Routledge.").string
    ) == is_kept


def test_a_note_among_the_references_is_not_looked_up():
    entry, note = ENTRIES[0].format("Tidal"), f"We measured this at {MARK} in 2019."
    assert [bool(one.decided) for one in mentions(f"References\n\n[1] {entry}.\n[2] {note}")] == [False, True]
    assert len(mentions(f"So.[^1][^2]\n\n[^1]: {entry}.\n[^2]: {note}", "a.md")) == 1


def test_a_private_entry_with_fields():
    entry = "@article{k, author={Lee, A}, title={Tidal gating}, journal={Submitted to Nature}, year=2025}"
    assert only(entry, "refs.bib").genre == "personal"


def test_the_manuscripts_own_title_block():
    text = "**Tidal Gating of Sleep** by Ann Lee and Bo Chen (2025)\n\nSubmitted to Marine Ecology\n\nWe show it."
    assert only(text, "paper.md").genre == "personal"


SPARSE = "Okafor, N. (2019). Tidal mixing in shallow estuaries. "


@pytest.mark.parametrize(
    ("source", "note"),
    [
        ("Routledge", f". Project {MARK}."),
        ("Routledge", f" Project {MARK}"),
        ("Oxford University Press", f", Project {MARK}"),
        ("Marine Ecology", f". {MARK}."),
        ("Marine Ecology", f" ({MARK} Merger)"),
        ("Marine Ecology", f" ask {MARK} before the merger"),
        ("Marine Ecology", f" {MARK.upper()} MERGER"),
        ("Oikos", f". Project {MARK}"),
    ],
)
def test_a_capitalised_or_run_on_note_after_a_sparse_entry_is_cut(source, note):
    assert words(only(f"References\n\n1. {SPARSE}{source}{note}").string) == words(SPARSE + source)


def test_a_capitalised_note_after_an_entry_with_no_title_is_cut():
    assert MARK not in only(f"References\n\n1. N. Okafor, Phys. Rev. B 41, 101 (2019). Project {MARK}.").string


@pytest.mark.parametrize(
    "source",
    [
        "Environ. Pollut.",
        "Journal of gastrointestinal and liver diseases",
        "Nature reviews molecular cell biology",
        "International Conference on Computational Linguistics (COLING)",
        "In A. Berg (Ed.), Coastal Wetlands. Mahwah, NJ: Lawrence Erlbaum",
    ],
)
def test_the_rest_of_a_source_is_no_note(source):
    assert words(only(f"References\n\n1. {SPARSE}{source}").string) == words(SPARSE + source)


@pytest.mark.parametrize(
    "paragraph",
    [
        "Opinion HODGES, J. The motion failed. On July 1, 1985, the University Press paid him. See p. 4.",
        "Moon, J., concurring. The University Press paid him on July 1, 1985. See p. 4.",
        "Lee, A. The merger is off. We were told on July 1, 2019 that it was the University that had left, at p. 4.",
    ],
)
def test_a_paragraph_that_opens_with_a_name_is_no_reference(paragraph):
    assert mentions(f"Minutes\n\n{paragraph}\n\nThat is all.") == []


@pytest.mark.parametrize(("title", "count"), [("What we have found is salt", 1), ("What we have found is our salt", 0)])
def test_a_title_may_have_four_words_of_a_sentence(title, count):
    found = mentions(f"Minutes\n\nLee A, Berg B. {title}. Mar Ecol Press. 2019;41:101-9.\n\nThat is all.")
    assert [bool(one.decided) for one in found] == [not count]  # otherwise it is only listed


def test_a_sentence_that_opens_like_a_reference_is_not_looked_up():
    found = mentions(f"Lee, A. (2024) warned us that {MARK} will fail. See also {ENTRIES[0].format('Tidal')}.")
    assert [one.claim.title for one in found if not one.decided] == ["Tidal mixing in shallow estuaries"]


def test_dated_notes_with_no_sign_of_publication_are_not_looked_up():
    notes = "Visits\n\n1. Lee, A. (2024). Came in with a cut. Bay 3, bed 2.\n2. Chen, B. (2023). Sent home to rest."
    assert [bool(one.decided) for one in mentions(notes, "a.md")] == [True, True]


def test_a_law_review_in_a_brief_is_looked_up(command, services):
    fakes.install(services, [])
    brief = "The rule is old. See Cass Pike, The Law of Hunches, 105 Harv. L. Rev. 193 (1991). It still holds."
    command.check({"brief.md": brief})
    assert any("hunches" in asked.target for asked in services.log)
