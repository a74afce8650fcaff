import csv
import io

import lxml.html
import pytest
from msgspec.structs import replace

from tests.reports.marked import FAKE, GOOD, INSIDE, NO_KEY, OPEN, SLIP, report_on
from verify_refs import __version__
from verify_refs.core.model import (
    Comparison,
    Evidence,
    File,
    Finding,
    Location,
    Reference,
    Report,
    Severity,
    SignOff,
    Suppression,
    Verdict,
)
from verify_refs.documents import Source
from verify_refs.reports import spreadsheet
from verify_refs.reports.html import render
from verify_refs.reports.wording import counts_line

TEXT = f"See {GOOD} & {OPEN}.\n\nBut <see> {SLIP}; {FAKE}.\nAgain, {GOOD}.\n"
REPORT = report_on(Source("brief.txt", TEXT.encode()))


def page(report=REPORT):
    return lxml.html.fromstring(render(report))


def said(element, path):
    return [" ".join(found.text_content().split()) for found in element.xpath(path)]


def test_the_ledger_is_worst_first_and_says_each_verdict_in_words():
    assert said(page(), "//details[@data-kind]/summary") == [
        f"✕does not exist {FAKE}",
        f"!miscited {SLIP}",
        f"?unchecked {OPEN}",
        f"✓verified {GOOD}",
    ]


def test_the_text_is_whole_and_each_mark_leads_to_its_entry():
    html = page()
    marks = html.find_class("cite")
    assert [mark[0].tail for mark in marks] == [GOOD, OPEN, SLIP, FAKE, GOOD]
    assert all(mark[0].tail in html.get_element_by_id(mark.get("href")[1:]).text_content() for mark in marks)
    shown = html.find_class("prose")[0].text_content().translate(dict.fromkeys(map(ord, "✕!?✓")))
    assert shown.split() == TEXT.split()
    assert {href[1:] for href in html.xpath("//a/@href") if href[0] == "#"} <= set(html.xpath("//@id"))


def test_evidence():
    html = page()
    assert said(html, "//mark") == ["1989", "1986"]
    assert said(html, "//p[@class='finding']")[0].startswith(INSIDE)
    assert said(html, "//p[@class='source']")[0] == "Caselaw Access Project J.D. v. Azar"
    assert "page-in-another-case" not in said(html, "//main")[0]
    assert "Caselaw Access Project2027-01-01 09:30 UTC" in said(html, "//*[@id='record']")[0]


def test_what_is_left_to_do_and_the_record():
    html = page(replace(REPORT, files=(*REPORT.files, File("scan.pdf", "Page 2 has no text."))))
    [to_do], [not_checked], [record] = (said(html, f"//*[@id='{name}']") for name in ("to-do", "not-checked", "record"))
    assert f"{NO_KEY} {OPEN} Look it up" in to_do
    assert "still good law" in not_checked
    assert "scan.pdf: Page 2 has no text." in not_checked
    assert all(fact in record for fact in (__version__, "2027-01-02", REPORT.files[0].sha256))


@pytest.mark.parametrize(
    ("kept", "changes", "outcome"),
    [
        ((GOOD, FAKE), {}, "1 reference has an error"),
        ((GOOD, SLIP), {}, "No errors, and 1 reference with a warning"),
        ((SLIP, OPEN), {}, "The check is incomplete"),
        ((GOOD,), {"interrupted": True}, "The check is incomplete"),
        ((), {"files": (File("a.pdf", "It is encrypted."),)}, "Nothing could be checked"),
        ((OPEN,), {}, "Nothing could be checked"),
        ((GOOD,), {"looked_up": False}, "Nothing was looked up"),
        ((), {}, "nothing to look up"),
        ((GOOD,), {}, "No problems were found"),
    ],
)
def test_the_outcome(kept, changes, outcome):
    references = tuple(reference for reference in REPORT.references if reference.text in kept)
    assert outcome in page(replace(REPORT, references=references, **changes)).find_class("outcome")[0].text_content()


def set_aside(cited, by="sign-off", **changes):
    [reference] = (replace(one, **changes) for one in REPORT.references if one.text == cited)
    sign_off = SignOff("A", "2027-01-02", "ok") if by == "sign-off" else None
    suppressed = Suppression(by, "ok", reference.findings, sign_off=sign_off)
    return replace(REPORT, references=(REPORT.references[0], replace(reference, findings=(), suppressed=suppressed)))


@pytest.mark.parametrize(
    ("report", "outcome"),
    [
        (set_aside(FAKE), "! 1 reference was signed off against the evidence"),
        (set_aside(FAKE, "settings"), "! 1 reference was let through against the evidence"),
        (set_aside(FAKE, verdict=Verdict.NOT_FOUND), "✎ Nothing is left to check, after 1 sign-off"),
        (set_aside(OPEN), "✎ Nothing is left to check, after 1 sign-off"),
        (set_aside(SLIP, "comment"), "– No problems are left, with those of 1 reference set aside"),
    ],
)
def test_what_was_set_aside_never_gives_a_green_headline(report, outcome):
    assert page(report).find_class("outcome")[0].text_content() == outcome
    assert ("against the evidence" in counts_line(report)) == ("against the evidence" in outcome)


def test_the_counts_are_those_of_the_filters():
    good, *rest = REPORT.references
    html = page(
        replace(REPORT, references=(replace(good, findings=(Finding("retracted", Severity.ERROR, "."),)), *rest))
    )
    assert said(html, "//*[@class='counts']") == [
        "4 references in 1 file: 2 with an error (1 does not exist, 1 retracted), 1 with a warning, 1 to check by hand."
    ]
    assert said(html, "//fieldset/label") == ["All 4", "✕Errors 2", "!Warnings 1", "?To check by hand 1"]


@pytest.mark.parametrize(
    ("found", "marked"),
    [("a claim must be plausible on its face", ["merely con-\nceivable"]), ("", [])],
)
def test_a_misquotation_marks_its_own_mention_and_its_words(found, marked):
    written = f"{GOOD}. So “a claim must be merely con-\nceivable on its face.” {GOOD}. And {GOOD}."
    report = report_on(Source("brief.txt", written.encode()))
    [reference] = report.references
    quotation = Comparison("quotation", "a claim must be merely conceivable on its face", found)
    finding = Finding("quote-altered", Severity.ERROR, "It differs.", reference.locations[1], (quotation,))
    html = page(replace(report, references=(replace(reference, verdict=Verdict.MISCITED, findings=(finding,)),)))
    assert [mark.get("class") for mark in html.find_class("cite")] == ["cite verified", "cite error", "cite verified"]
    assert [one.text.split() for one in html.find_class("misquoted")] == [words.split() for words in marked]
    assert html.find_class("place")[0].get("href") == "#m0-1"


def test_every_mention_of_an_invention_is_marked_as_one():
    html = page(report_on(Source("brief.txt", f"{FAKE}. Again, {FAKE}.".encode())))
    assert [mark.get("class") for mark in html.find_class("cite")] == ["cite error", "cite error"]


@pytest.mark.parametrize(("rule", "later"), [("wrong-citation", "cite warning"), ("wrong-case-year", "cite verified")])
def test_a_later_mention_shares_only_the_faults_that_a_short_form_repeats(rule, later):
    report = report_on(Source("brief.txt", f"{SLIP}. Again, {SLIP}.".encode()))
    slip = replace(report.references[0], findings=(Finding(rule, Severity.WARNING, "It differs."),))
    assert page(replace(report, references=(slip,))).find_class("cite")[1].get("class") == later


def test_the_spreadsheet_speaks_the_reports_words():
    rows = list(csv.DictReader(io.StringIO(spreadsheet.render(REPORT).removeprefix("\ufeff"))))
    assert [(row["Status"], row["Result"], row["Where"]) for row in rows] == [
        ("Errors", "Does not exist", "line 3"),
        ("Warnings", "Miscited", "line 3"),
        ("To check by hand", "Unchecked", "line 1"),
        ("Verified", "Verified", "line 1; line 4"),
    ]
    assert (rows[0]["Reference"], rows[0]["Why"], rows[2]["Why"]) == (FAKE, INSIDE, NO_KEY)


def test_a_real_case_that_is_misquoted_is_not_called_verified():
    misquoted = replace(REPORT.references[0], findings=(Finding("quote-not-found", Severity.ERROR, "It isn't there."),))
    assert said(page(replace(REPORT, references=(misquoted,))), "//*[@class='badge']") == ["✕quote not found"]


def test_of_source_code_only_the_lines_with_references_are_shown():
    code = "TOKEN = 'secret'\nimport leftpad  # https://me:secret@example.org\nPASSWORD = 'secret'\n"
    start = code.index("leftpad")
    reference = Reference("package", "leftpad", {}, (Location("a.py", 2, 8, None, start, start + 7),), Verdict.VERIFIED)
    html = page(Report((File("a.py"),), (reference,), texts={"a.py": code}))
    assert said(html, "//*[@class='code']") == ["⋮ import ✓leftpad # https://*********@example.org ⋮"]


def test_text_stays_text_and_nothing_is_fetched():
    awkward = "</title></style><script>x()</script><img src=//example.org onerror='x()'>\"\x1b\u202e\ud800"
    comparisons = (Comparison(awkward, awkward, f"{awkward} more"),)
    reference = Reference(
        "paper",
        awkward,
        {},
        (Location(awkward, end=20),),
        Verdict.UNCHECKED,
        label=awkward,
        reason=awkward,
        findings=(Finding(awkward, Severity.ERROR, awkward, comparisons=comparisons),),
        evidence=(Evidence(awkward, awkward, "javascript:x()"), Evidence("a", "b", f"https://example.org/{awkward}")),
        search_url="data:text/html,x",
    )
    report = Report((File(awkward, awkward),), (reference,), texts={awkward: awkward})
    html = page(report)
    assert (len(html.xpath("//script")), html.xpath("//img | //@src | //@onerror")) == (1, [])
    assert all(href.startswith(("#", "https://example.org/")) for href in html.xpath("//a/@href"))
    assert not {"\x1b", "\u202e"} & set(render(report))
    assert "<script>x()</script>" in html.find_class("cited")[0].text_content()
