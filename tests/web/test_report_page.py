"""The saved report, opened as a file."""

import pytest
from playwright.sync_api import expect

from tests.documents.factories import read
from tests.reports.marked import FAKE, GOOD, OPEN, SLIP, report_on
from verify_refs.documents import Source
from verify_refs.reports.html import render

TEXT = f"{FAKE}; {SLIP}; {OPEN}.\n" + "Some words of argument.\n" * 2000 + f"{GOOD}.\n"


@pytest.fixture
def report(page, tmp_path):
    (file := tmp_path / "report.html").write_text(render(report_on(Source("brief.txt", TEXT.encode()))), "utf-8")
    page.goto(file.as_uri())
    return page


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


def test_a_phone_needs_no_sideways_scrolling(report):
    report.set_viewport_size({"width": 360, "height": 700})
    assert report.locator("html").evaluate("html => html.scrollWidth") <= 360
