"""The local page, as a person uses it."""

import hashlib
import re
import threading
import zipfile

import pytest
from playwright.sync_api import expect

from tests.documents.factories import docx, note, note_mark, paragraph
from tests.loopback import Answer
from tests.samples import OFFLINE, VARGHESE, python_index
from tests.web.using import BIB, check, check_over_http, client_for, download, file, paste, sign_off, start

CITED = "Durden v. KLM Royal Dutch Airlines, 2017 WL 2418825 (Ga. Ct. App. June 5, 2017)"
TERMINAL = re.compile(r"`|\s--[a-z]+|HTTP \d+|\b[A-Z]+_[A-Z_]+\b|\bRun (?:it )?again")
BRIEF = docx(paragraph("The claim is timely.", note_mark(2)), footnotes=note(2, f"See {CITED}."))


def test_drop_a_brief_sign_off_and_download(page, serve):
    page.goto(serve("--offline"))
    page.get_by_role("button", name="Check references").click()
    expect(page.get_by_role("alert")).to_have_text("Choose a file, or paste some text.")
    dropped = page.evaluate_handle(
        """bytes => {
            const transfer = new DataTransfer();
            for (const name of ["Réponse <1>.docx", "wrong.docx"]) {
                transfer.items.add(new File([new Uint8Array(bytes)], name));
            }
            return transfer;
        }""",
        list(BRIEF),
    )
    page.dispatch_event("#drop", "drop", {"dataTransfer": dropped})
    page.get_by_role("button", name="Remove wrong.docx").click()
    page.get_by_role("button", name="Check references").click()
    expect(page.locator(".outcome.open")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_have_text("Réponse <1>.docx")
    expect(page.locator(".cite.open")).to_contain_text("2017 WL 2418825")

    copy = download(page, "Annotated copy")
    assert copy.suggested_filename.endswith("-annotated.docx")
    with zipfile.ZipFile(copy.path()) as archive:
        assert b"verify-refs" in archive.read("word/comments.xml")

    page.get_by_role("button", name="Sign off…").click()
    for words, key in (("A. Clerk", "Tab"), ("Read it in the library", "Enter")):
        page.keyboard.type(words)
        page.keyboard.press(key)
    expect(page.locator(".entry.signed")).to_contain_text("Checked by hand by A. Clerk")
    expect(page.locator(".entry.signed summary")).to_be_focused()
    saved = download(page, "Download report").path().read_text("utf-8")
    assert all(words in saved for words in ("Read it in the library", hashlib.sha256(BRIEF).hexdigest()))
    assert page.url.split("/")[3] not in saved

    page.get_by_role("button", name="Withdraw sign-off").click()
    expect(page.locator(".entry.open")).to_be_visible()


def test_progress_counts_references_and_then_gives_the_verdict(page, serve, services):
    seen = threading.Event()
    services.handlers["pypi"] = lambda asked: ("zzfake" not in asked.path or seen.wait(60)) and python_index(asked)
    page.goto(serve())
    start(page, file("requirements.txt", "zzfake-owls\nrequests\nrequests\nflask\n"))
    expect(page.locator(".task")).to_have_text(["Reading files1 of 1", "References2 of 3"])
    seen.set()
    expect(page.locator(".entry.error summary")).to_contain_text("zzfake-owls")


def test_a_running_check_and_a_queued_one_can_be_stopped(page, serve, services):
    services.handlers["pypi"] = lambda _: Answer("Slow down", 429, {"Retry-After": "50"})
    page.goto(home := serve())
    paste(page, "```\npip install owl-counting-helpers\n```")
    expect(page.get_by_role("status")).to_have_text(re.compile(r"About \d+ seconds left. PyPI limits how often"))
    running = page.url

    page.goto(home)
    start(page, file("a.txt", CITED), file("b.txt", CITED))
    expect(page.get_by_role("status")).to_contain_text("Waiting for an earlier check")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#not-checked li", has_text="stopped before this file was read")).to_have_count(2)
    page.goto(home)
    expect(page.locator("#checks .row").last).to_contain_text("Being checked")

    page.goto(running)
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".entry.open")).to_contain_text("The check was stopped")


def test_stopping_while_files_are_read_names_every_file(page, serve):
    page.goto(serve("--offline"))
    start(page, *(file(f"exhibit {number}.txt", f"See {CITED}. " * 2500) for number in range(6)))
    expect(page.locator(".task").first).to_contain_text("of 6")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("6 files")
    expect(page.locator("#not-checked li", has_text="exhibit 5.txt")).to_contain_text("stopped before")


def test_back_and_a_second_tab_still_find_a_check_that_was_repeated(page, serve):
    page.goto(serve("--offline"))
    check(page, file("first.txt", CITED))
    second = page.context.new_page()
    second.goto(page.url)
    with page.expect_navigation():
        page.get_by_role("button", name="Check again").click()
    expect(page.locator(".entry")).to_contain_text("Durden")
    assert page.url == second.url
    sign_off(second, "Durden")
    page.go_back()
    expect(page.locator(".entry, #checks .row")).to_contain_text(re.compile("signed off", re.IGNORECASE))


def test_back_finds_an_empty_form(page, serve):
    page.goto(serve("--offline"))
    page.get_by_label("Or paste text").fill(CITED)
    check(page, file("first.txt", CITED))
    page.go_back()
    expect(page.locator("#checks .row")).to_contain_text("first.txt")
    check(page, file("second.txt", CITED))
    expect(page.get_by_role("heading", level=1)).to_have_text("second.txt")


def test_every_check_stays_listed_with_its_time_and_result(page, serve):
    with client_for(home := serve(*OFFLINE)) as client:
        for number in range(11):
            check_over_http(client, (f"draft {number}.txt", VARGHESE.encode()))
    page.goto(home)
    expect(rows := page.locator("#checks .row")).to_have_count(11)
    expect(rows.last).to_contain_text(re.compile(r"draft 0.txt.*has an error.*\d\d:\d\d", re.DOTALL))
    page.get_by_label("Or paste text").fill("half typed")
    rows.first.get_by_role("button", name="Discard").click()
    expect(rows).to_have_count(10)
    expect(page.get_by_label("Or paste text")).to_have_value("half typed")


def test_a_key_has_a_tick_only_while_its_service_accepts_it(page, serve, services):
    valid = {"Token 0123456789abcdef"}

    def courtlistener(asked):
        if asked.headers["authorization"] not in valid:
            return Answer({"detail": "Invalid token."}, 401)
        return Answer({"current_usage": [{"scope": "user", "limit": 125, "remaining": 118, "window_seconds": 86400}]})

    services.handlers["courtlistener"] = courtlistener
    page.goto(home := serve())
    page.get_by_label("Drop files here").set_input_files(file("brief.txt", CITED))
    page.get_by_label("Or paste text").fill("half typed")
    row = page.locator("#key-courtlistener")
    for key, answer in (("0123", "rejected this key, so it was not saved"), ("0123456789abcdef", "✓ Key accepted")):
        page.get_by_label("CourtListener").fill(key)
        page.keyboard.press("Enter")
        expect(row).to_contain_text(answer)
    assert "0123456789abcdef" not in page.content()
    expect(page.get_by_label("Or paste text")).to_have_value("half typed")

    valid.clear()
    page.get_by_role("button", name="Check references").click()
    expect(page.locator(".entry.open")).to_contain_text("rejected your key. Choose “Enter a free key”")
    assert not TERMINAL.findall(page.inner_text("body"))
    page.goto(home)
    expect(row).to_contain_text("Key rejected")
    row.get_by_role("button", name="Remove").click()
    expect(row).not_to_contain_text("Key rejected")


def test_a_key_that_could_not_be_tried_has_no_tick(page, serve):
    page.goto(serve("--offline"))
    page.get_by_label("OpenAlex").fill("0123456789abcdef")
    page.keyboard.press("Enter")
    expect(page.locator("#key-openalex .set")).to_have_text("Key saved, not confirmed")


@pytest.mark.parametrize("options", [(), ("--offline",)], ids=["all services down", "offline"])
def test_where_nothing_could_be_checked_the_page_says_so_in_its_own_words(page, serve, options):
    page.goto(serve(*options))
    check(page, file("brief.txt", VARGHESE + CITED), file("refs.bib", BIB), file("requirements.txt", "flask"))
    expect(page.locator(".entry.open")).to_have_count(4)
    expect(page.locator(".outcome")).not_to_contain_text("No error")
    assert not TERMINAL.findall(page.inner_text("body") + download(page, "Spreadsheet").path().read_text("utf-8"))


def test_an_empty_file_and_a_phones_picture_are_called_what_they_are(page, serve):
    page.goto(serve("--offline"))
    picture = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(range(256))
    check(page, file("brief.txt", ""), file("reply.docx", ""), file("IMG_0042.HEIC", picture))
    causes = [re.compile("brief.txt.*It is empty"), re.compile("reply.docx.*It is empty"), re.compile("a picture")]
    expect(page.locator("#not-checked li")).to_contain_text(causes)
