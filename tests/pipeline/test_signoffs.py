import json

import pytest

from tests.loopback import ROOT
from tests.samples import OFFLINE, VARGHESE, WESTLAW
from verify_refs.pipeline.signoffs import SUFFIX, document_named_by

ACCEPT = ("--reason", "Read on Westlaw", "--by", "the clerk", *OFFLINE)


def test_a_sign_off_covers_the_reference_as_cited_and_is_counted(command):
    assert command.check({"brief.txt": WESTLAW}, *OFFLINE).status == 3
    assert command("accept", "brief.txt", "2025 WL 459154", *ACCEPT).status == 0
    outcome = command.check({"brief.txt": "Moved down.\n\n" + WESTLAW.replace(" WL ", "\nWL ")}, *OFFLINE)
    assert (outcome.status, outcome.report["suppressed"]["sign_offs"]) == (0, 1)
    assert outcome.references[0]["suppressed"]["sign_off"]["by"] == "the clerk"
    assert "1 signed off" in command("check", "brief.txt", *OFFLINE).stdout
    command("accept", "brief.txt", "Bossart", "--revoke")
    assert command.check({}, *OFFLINE).status == 3


@pytest.mark.parametrize(
    "changed",
    [
        WESTLAW.replace("459154", "459155"),
        WESTLAW.replace("Bossart", "Bassett"),
        '"A county is never liable for the acts of any of its officers." ' + WESTLAW.removeprefix("See "),
    ],
)
def test_it_lapses_when_the_citation_changes_or_gains_a_quotation(command, changed):
    command.write({"brief.txt": WESTLAW})
    command("accept", "brief.txt", "Bossart", *ACCEPT)
    assert command.check({"brief.txt": changed}, *OFFLINE).status == 3


def test_a_fake_that_is_named_on_purpose_can_be_accepted_in_one_document(command):
    command.write({"order.txt": VARGHESE, "brief.txt": VARGHESE})
    assert "despite: " in command("accept", "order.txt", "Varghese", *ACCEPT).stdout
    assert [command("check", name, *OFFLINE).status for name in ("order.txt", "brief.txt", ".")] == [0, 1, 1]


@pytest.mark.parametrize(("words", "cause"), [("Iqbal", "No reference"), ("v.", "fits 2 references")])
def test_the_reference_must_be_named_clearly(command, words, cause):
    command.write({"brief.txt": VARGHESE + WESTLAW})
    outcome = command("accept", "brief.txt", words, *ACCEPT)
    assert outcome.status == 2
    assert cause in outcome.stderr


def test_a_file_of_a_later_version_is_never_overwritten(command):
    stored = json.dumps({"version": 3, "accepted": []})
    command.write({"brief.txt": WESTLAW, "brief.txt.accepted.json": stored})
    assert command("accept", "brief.txt", "Bossart", *ACCEPT).status == 2
    assert (command.folder / "brief.txt.accepted.json").read_text() == stored


def test_only_what_was_signed_off_can_be_taken_back(command):
    command.write({"brief.txt": WESTLAW})
    assert command("accept", "brief.txt", "Bossart", "--revoke").status == 2
    assert not (command.folder / "brief.txt.accepted.json").exists()


@pytest.mark.parametrize("stored", ["1", "2"])
def test_it_lapses_when_the_date_court_or_star_pin_changes(command, stored):
    text, store = ((ROOT / "tests/stored" / stored / name).read_text() for name in ("brief.txt", "brief.txt" + SUFFIX))
    drafts = {
        "same": text.replace(", ", ",\n"),
        "day": text.replace("Feb. 11", "Feb. 1"),
        "month": text.replace("Feb. 11", "Mar. 11"),
        "court": text.replace("W.D. Wash.", "E.D. Wash."),
        "pin": text.replace("*1", "*11"),
        "range": text.replace("*1", "*1-2"),
    }
    files = {f"{name}.txt": draft for name, draft in drafts.items()}
    outcome = command.check(files | {name + SUFFIX: store for name in files}, *OFFLINE)
    signed = [each for each in outcome.references if "Bossart" in each["text"] and each["suppressed"]]
    assert [location["path"] for each in signed for location in each["locations"]] == ["same.txt"]


def test_format_1_holds_for_a_date_that_only_a_later_mention_gives(command):
    store = json.loads((ROOT / "tests/stored/1" / f"brief.txt{SUFFIX}").read_text())
    full = store["accepted"][0]["text"]
    store["accepted"][0]["text"] = listed = full.replace("Feb. 11, ", "")
    files = {"brief.txt": f"See {listed}. It was timely. See {full}.", f"brief.txt{SUFFIX}": json.dumps(store)}
    assert command.check(files, *OFFLINE).report["suppressed"]["sign_offs"] == 1


def test_it_lapses_when_a_later_mention_gets_another_star_pin(command):
    command.write({"brief.txt": WESTLAW + "The county knew. Id. at *3."})
    command("accept", "brief.txt", "Bossart", *ACCEPT)
    assert command.check({}, *OFFLINE).status == 0
    assert command.check({"brief.txt": WESTLAW + "The county knew. Id. at *5."}, *OFFLINE).status == 3


@pytest.mark.parametrize("copy", ["", " (1)", "(2)", "-2", " copy", " - Copy (2)"])
def test_a_numbered_copy_is_still_a_file_of_sign_offs(copy):
    assert document_named_by(f"brief v2.docx.accepted{copy}.json") == "brief v2.docx"
