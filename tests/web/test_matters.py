"""A sign-off follows its citation through the drafts of one matter, and into no other."""

import hashlib
import shutil

import pytest
from playwright.sync_api import expect

from tests.documents.factories import docx, paragraph
from tests.loopback import ROOT
from tests.samples import OFFLINE, VARGHESE, WESTLAW
from tests.web.using import check, file, sign_off
from verify_refs.core import settings
from verify_refs.core.errors import UsageError
from verify_refs.pipeline import signoffs
from verify_refs.web.drafts import Draft
from verify_refs.web.matters import Matters

BRIEF = f"""UNITED STATES DISTRICT COURT
ANN OKAFOR, Plaintiff, v. HARBOR FREIGHT LINES, Defendant. No. 1:26-cv-00412
The motion should be denied because the complaint was filed within the time that the statute allows.
A carrier that conceals its own fault may not rely on the delay which the concealment has caused.
{WESTLAW}Nothing in the record suggests that the plaintiff could have learned the truth any sooner than she did.
"""
SECOND = BRIEF.replace("Nothing in the record suggests", "Defendant offers no evidence")
OTHER_CLIENT = BRIEF.replace("ANN OKAFOR", "LUIS PRADO")
UNRELATED = f"The county owed no duty to the public at large, and the claim against it must be dismissed. {WESTLAW}"


def drop(page, home, name, text):
    page.goto(home)
    check(page, file(name, docx(*map(paragraph, text.splitlines()))))


def draft(text, name="brief.txt"):
    return Draft.of(hashlib.sha256(text.encode()).hexdigest(), name, text, [])


def signed_in(one):
    entry = signoffs.Accepted("case", one.name, "", (), (), "A. Clerk", "2027-01-02", "Read it", draft=one.sha256)
    signoffs.add(Matters().store_for(one), [entry])


def sign_offs_of(one):
    return {entry.identity for entry in Matters().of(one).accepted}


def test_a_sign_off_follows_into_later_drafts_and_lapses_with_a_hint(page, serve):
    drop(page, serve("--offline"), "brief.docx", BRIEF)
    sign_off(page, "Bossart")
    drop(page, restarted := serve("--offline"), "brief v2.docx", SECOND)
    expect(page.locator(".entry.signed")).to_contain_text("in another draft (brief.docx)")
    expect(page.locator(".matter")).to_contain_text("1 sign-off came from another draft of this matter: brief.docx")
    drop(page, restarted, "final.docx", SECOND.replace("at *1", "at *4"))
    expect(page.locator(".entry.open")).to_contain_text("in brief.docx, but it now has another page")


def test_another_matter_gets_it_only_when_asked_and_can_give_it_back(page, serve):
    drop(page, home := serve("--offline"), "brief.docx", BRIEF)
    sign_off(page, "Bossart")
    for text in (UNRELATED, OTHER_CLIENT):
        drop(page, home, "brief.docx", text)
        expect(page.locator(".matter")).to_contain_text("That may be another matter")
        expect(page.locator(".entry.signed")).to_have_count(0)
    page.get_by_role("button", name="Same matter").click()
    expect(page.locator(".entry.signed")).to_have_count(1)
    page.get_by_role("button", name="This is another matter").click()
    expect(page.get_by_role("button", name="Same matter")).to_be_visible()
    expect(page.locator(".entry.signed")).to_have_count(0)


def test_a_caption_that_reads_as_a_citation_still_tells_matters_apart(page, serve):
    body = BRIEF.split("\n", 2)[2]
    drop(
        page, home := serve("--offline"), "a.docx", f"Re: Okafor v. Harbor Lines, No. 1:26-cv-00412 (S.D.N.Y.)\n{body}"
    )
    sign_off(page, "Bossart")
    drop(page, home, "a.docx", f"Re: Prado v. Harbor Lines, No. 1:26-cv-00977 (S.D.N.Y.)\n{body}")
    expect(page.locator(".matter")).to_contain_text("That may be another matter")


def test_the_dialog_shows_the_evidence_that_is_set_aside(page, serve):
    drop(page, serve(*OFFLINE), "brief.docx", VARGHESE)
    page.get_by_role("button", name="Sign off…").click()
    expect(page.get_by_role("dialog")).to_contain_text("You would be setting this aside: 925 F.3d 1339")


def test_what_the_first_release_stored_still_applies_and_follows(page, serve, command):
    stored, settings_folder = ROOT / "tests/stored/1", command.home / "config"
    text = (stored / "brief.txt").read_bytes()
    (folder := settings_folder / "verify-refs/sign-offs").mkdir(parents=True)
    shutil.copy(stored / "brief.txt.accepted.json", folder / f"{hashlib.sha256(text).hexdigest()}.accepted.json")
    home = serve("--offline", env={"XDG_CONFIG_HOME": str(settings_folder)})
    page.goto(home)
    check(page, file("brief.txt", text))
    expect(page.locator(".entry.signed")).to_have_count(2)
    page.goto(home)
    check(page, file("brief v2.txt", text + b"It is."))
    page.get_by_role("button", name="Same matter").click()
    expect(page.locator(".entry.signed")).to_have_count(2)


def test_a_stored_matter_still_knows_its_drafts(isolated):
    shutil.copytree(ROOT / "tests/stored/2/page", settings.user_file().parent)
    assert [entry.document for entry in Matters().of(draft(SECOND)).accepted] == ["brief.txt"]
    assert not sign_offs_of(draft(OTHER_CLIENT))


@pytest.mark.parametrize(
    ("text", "follows"),
    [
        (SECOND, True),
        ("DRAFT OF 3 MARCH\n" + BRIEF, True),
        (BRIEF.replace(" ", "\n", 30), True),
        (BRIEF + " ".join(f"word{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"), True),
        (OTHER_CLIENT, False),
        (BRIEF.replace("00412", "00977"), False),
        (BRIEF.replace("HARBOR", "Delta"), False),
        (BRIEF.partition("The motion")[0] + UNRELATED, False),
    ],
)
def test_which_documents_are_later_drafts(isolated, text, follows):
    signed_in(draft(BRIEF))
    assert bool(sign_offs_of(draft(text))) == follows


@pytest.mark.parametrize(
    ("common", "each_alone", "resembles"), [(10, 9, True), (10, 11, False), (8, 0, True), (7, 0, False)]
)
def test_how_much_prose_drafts_must_share(common, each_alone, resembles):
    first, second = (frozenset([*range(common), *range(start, start + each_alone)]) for start in (100, 200))
    assert Draft("a", "a", first).resembles(Draft("b", "b", second)) == resembles


def test_a_drafts_own_label_and_date_may_change(isolated):
    signed_in(draft("Draft 1, February 3, 2027 (2/3/27)\n" + BRIEF))
    assert sign_offs_of(draft("FINAL v2, March 11, 2028 (3/11/28)\n" + BRIEF))


def test_a_blank_form_does_not_join_the_matters_made_from_it(isolated):
    signed_in(draft(BRIEF.replace("ANN OKAFOR", ""), "form"))
    signed_in(draft(BRIEF, "okafor"))
    assert "okafor" not in sign_offs_of(draft(OTHER_CLIENT))


def test_a_draft_without_its_caption_leads_to_no_other_matter(isolated):
    signed_in(draft(BRIEF))
    assert sign_offs_of(draft(BRIEF.split("\n", 2)[2]))
    assert not sign_offs_of(draft(OTHER_CLIENT))


def test_a_corrected_name_is_asked_about_only_once(isolated):
    signed_in(first := draft(BRIEF.replace("OKAFOR", "OKAFUR")))
    Matters().join(draft(BRIEF), first.sha256)
    assert sign_offs_of(draft(SECOND))


def test_a_separated_draft_takes_its_own_sign_offs_and_its_later_drafts(isolated):
    signed_in(first := draft(BRIEF, "first"))
    signed_in(second := draft(SECOND, "second"))
    Matters().separate(second)
    assert (sign_offs_of(first), sign_offs_of(second)) == ({"first"}, {"second"})
    assert "first" not in sign_offs_of(draft(SECOND + "So ordered."))
    Matters().join(second, first.sha256)
    assert sign_offs_of(first) == sign_offs_of(second) == {"first", "second"}


def test_a_file_of_a_later_version_is_kept_and_hinders_no_other_matter(isolated):
    signed_in(first := draft(BRIEF))
    (later := Matters().of(first).drafts_file).write_text('{"version": 9}')
    signed_in(other := draft(UNRELATED, "other"))
    assert sign_offs_of(other) == {"other"}
    with pytest.raises(UsageError, match="later version"):
        Matters().of(first)
    assert later.read_text() == '{"version": 9}'
