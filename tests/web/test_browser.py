"""The local page, as a person uses it."""

import hashlib
import threading
import zipfile

from playwright.sync_api import expect

from tests.documents.factories import docx, note, note_mark, paragraph
from tests.loopback import Answer

CITED = "Durden v. KLM Royal Dutch Airlines, 2017 WL 2418825 (Ga. Ct. App. June 5, 2017)"
BRIEF = docx(paragraph("The claim is timely.", note_mark(2)), footnotes=note(2, f"See {CITED}."))
expect.set_options(timeout=30_000)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return started.value


def paste(page, text):
    page.get_by_label("Or paste text").fill(text)
    page.get_by_role("button", name="Check references").click()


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
    expect(page.locator(".outcome")).to_contain_text("the check is incomplete")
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


def test_progress_and_then_the_verdict(page, serve, services):
    seen = threading.Event()
    services.handlers["pypi"] = lambda _: seen.wait(60) and Answer({"message": "Not Found"}, 404)
    page.goto(serve())
    needs = {"name": "requirements.txt", "mimeType": "text/plain", "buffer": b"owl-counting-helpers\n"}
    page.get_by_label("Drop files here").set_input_files(needs)
    page.get_by_role("button", name="Check references").click()
    expect(page.locator(".task").first).to_contain_text("1 of 1")
    seen.set()
    expect(page.locator(".entry.error summary")).to_contain_text("does not exist owl-counting-helpers")


def test_a_check_can_be_stopped(page, serve, services):
    services.handlers["pypi"] = lambda _: Answer("Slow down", 429, {"Retry-After": "20"})
    page.goto(serve())
    paste(page, "```\npip install owl-counting-helpers\n```")
    expect(page.get_by_role("status")).to_contain_text("limits how often")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".masthead")).to_contain_text("interrupted")
    expect(page.locator(".entry.open")).to_contain_text("owl-counting-helpers")


def test_a_key_is_saved_used_and_never_shown(page, serve, services):
    services.handlers["courtlistener"] = lambda _: Answer({"detail": "Invalid token."}, 401)
    page.goto(serve())
    page.get_by_label("CourtListener").fill("0123456789abcdef")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Key in use")).to_be_visible()
    assert "0123456789abcdef" not in page.content()
    paste(page, f"See {CITED}.")
    expect(page.locator(".outcome")).to_be_visible()
    assert services.asked("courtlistener")[0].headers["authorization"] == "Token 0123456789abcdef"
