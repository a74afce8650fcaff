"""The saved report, opened as a file."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.documents.factories import read
from tests.reports.marked import FAKE, GOOD, OPEN, SLIP, report_on
from verify_refs.audit.answers import ModelAnswer
from verify_refs.audit.measures import Checked, Cited, measure
from verify_refs.audit.spellings import Spelling
from verify_refs.audit.views import Origin, as_html
from verify_refs.core.model import Evidence, File, Location, Reference, Report, Verdict
from verify_refs.documents import Source
from verify_refs.reports.html import render

FILLER = "Some words of argument.\n" * 2000
TEXT = f"{FAKE}; {SLIP}; {OPEN}.\n{FILLER}{GOOD}.\n"
AFTER_SETTLING = "async () => { for (let frame = 0; frame < 20; frame++) await new Promise(requestAnimationFrame); }"


@pytest.fixture
def show(page, tmp_path):
    def show(report):
        (file := tmp_path / "report.html").write_text(render(report), "utf-8")
        page.goto(file.as_uri())
        return page

    return show


@pytest.fixture
def report(show):
    return show(report_on(Source("brief.txt", TEXT.encode())))


def test_filters_work_by_keyboard(report):
    shown = report.locator(".entry:visible .cited")
    report.get_by_role("radio", name="All").focus()
    report.keyboard.press("ArrowRight")
    expect(shown).to_have_text([FAKE])
    report.keyboard.press("ArrowLeft")
    report.keyboard.press("Tab")
    report.keyboard.type("IQBÁL 556")
    expect(shown).to_have_text([GOOD])
    expect(report.get_by_role("status")).to_have_text("Showing 1 of 4.")
    report.keyboard.press("Tab")
    report.keyboard.press("Enter")
    expect(report.get_by_text("Caselaw Access Project").last).to_be_visible()
    expect(report.locator(".cite.verified")).to_be_in_viewport()


def test_a_mark_leads_to_its_entry_even_past_a_filter(report):
    report.get_by_role("radio", name="Errors").check()
    report.locator(".cite.warning").click()
    expect(report.locator(".entry.warning summary")).to_be_focused()
    expect(report.locator(".entry.warning")).to_be_in_viewport()


def test_print_has_every_entry_with_its_evidence(report):
    report.get_by_role("radio", name="Errors").check()
    printed = " ".join(read(report.pdf()).text.split())
    assert all(words in printed for words in (FAKE, SLIP, OPEN, GOOD, "https://example.org/iqbal", "SHA-256"))


def test_print_gives_an_address_once(show):
    report = report_on(Source("brief.txt", FAKE.encode()))
    silent = tuple(Evidence("caselaw", f"Not by {way}", "https://example.org/find") for way in ("name", "page"))
    page = show(replace(report, references=(replace(report.references[0], evidence=silent),)))
    assert read(page.pdf()).text.count("example.org/find") == 1


@pytest.mark.parametrize("width", [1280, 360])
def test_clicking_an_error_shows_its_place_and_leaves_it_open(show, width):
    page = show(report_on(Source("brief.txt", f"{FAKE}.\n{FILLER}{SLIP}.\n{FILLER}".encode())))
    page.set_viewport_size({"width": width, "height": 800})
    for status in ("warning", "error"):
        page.locator(f".entry.{status} summary").click()
        expect(page.locator(f".cite.{status}.current")).to_be_in_viewport()
        expect(page.locator(f".entry.{status}")).to_have_attribute("open", "")


def test_jumps_land_in_a_long_report_and_back_returns(show):
    one = report_on(Source("brief.txt", f"{FAKE}.\n".encode() * 600))
    fake = one.references[0]
    page = show(replace(one, references=tuple(replace(fake, locations=(place,)) for place in fake.locations)))
    for link, target in [("#m420-0", "#r420"), ("nav a[href='#not-checked']", "#not-checked h2")]:
        page.locator(link).dispatch_event("click")
        page.evaluate(AFTER_SETTLING)
        expect(page.locator(target)).to_be_in_viewport(ratio=1)
    page.go_back()
    expect(page.locator("#r420")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("h1")).to_be_in_viewport()


def test_search_minds_no_apostrophe_or_broken_line_and_finds_files(show):
    texts = {"a/brief.pdf": "O’Dell v. Nether-\nland, 521 U.S. 151", "b/reply.pdf": GOOD}
    references = tuple(Reference("case", text, {}, (Location(path),), Verdict.VERIFIED) for path, text in texts.items())
    page = show(Report(tuple(map(File, texts)), references))
    for words, found in [("O'Dell", "521"), ("b/reply.pdf", "Iqbal"), ("netherland", "521")]:
        page.get_by_role("searchbox").fill(words)
        expect(page.locator(".entry:visible .cited")).to_have_text([re.compile(found)])


def test_a_right_to_left_paragraph_starts_at_the_right(show):
    page = show(report_on(Source("brief.txt", f"See {GOOD}.\n\nראו {SLIP} שם.\n".encode())))
    pane, english, hebrew = (page.locator(one).bounding_box() for one in ("#text", ".cite.verified", ".cite.warning"))
    assert english["x"] - pane["x"] < 80
    assert pane["x"] + pane["width"] - hebrew["x"] - hebrew["width"] < 80


def test_the_theme_follows_the_system_but_print_is_light(report):
    report.emulate_media(color_scheme="dark")
    expect(report.locator("body")).to_have_css("background-color", "rgb(21, 24, 29)")
    report.emulate_media(media="print")
    expect(report.locator("body")).to_have_css("color", "rgb(31, 37, 48)")


def test_a_phone_shows_an_audits_chart_with_whole_labels(page, tmp_path):
    model = "a-vendor/a-model-with-a-long-name-and-a-date-2027-01-02-instruct-quantised"
    cited = [Cited("case", Spelling("exact", outcome), "", outcome) for outcome in ("verified", "invented")]
    audit = measure([Checked(ModelAnswer(1, "", (model,), None, 0.5), cited, None)], ["model"], t=0.5, rate=0.05)
    (file := tmp_path / "audit.html").write_text(as_html(audit, Origin("answers.csv", "2027-01-02")), "utf-8")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(file.as_uri())
    expect(page.locator(".bar figcaption")).to_contain_text(model)
    expect(page.locator(".bar")).to_be_in_viewport(ratio=1)
    assert page.locator(".bar .error").bounding_box()["width"] == pytest.approx(164, abs=2)
    assert page.locator("html").evaluate("html => html.scrollWidth") <= 360


def test_a_phone_needs_no_sideways_scrolling(report):
    report.set_viewport_size({"width": 360, "height": 700})
    assert report.locator("html").evaluate("html => html.scrollWidth") <= 360
