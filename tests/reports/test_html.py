import lxml.html
import pytest
from msgspec.structs import replace

from tests.reports.marked import FAKE, GOOD, INSIDE, NO_KEY, OPEN, SLIP, report_on
from verify_refs import __version__
from verify_refs.documents import Source
from verify_refs.model import Comparison, Evidence, File, Finding, Location, Reference, Report, Severity, Verdict
from verify_refs.reports.html import render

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
    assert said(html, "//p[@class='source']")[0] == "Caselaw Access Project J.D. v. Azar 2027-01-01 09:30 UTC"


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
        ((GOOD, SLIP), {}, "No errors, and 1 warning"),
        ((SLIP, OPEN), {}, "the check is incomplete"),
        ((GOOD,), {"interrupted": True}, "the check is incomplete"),
        ((), {"files": (File("a.pdf", "It is encrypted."),)}, "the check is incomplete"),
        ((GOOD,), {"looked_up": False}, "Nothing was looked up"),
        ((), {}, "nothing to look up"),
        ((GOOD,), {}, "No problems were found"),
    ],
)
def test_the_outcome(kept, changes, outcome):
    references = tuple(reference for reference in REPORT.references if reference.text in kept)
    assert outcome in page(replace(REPORT, references=references, **changes)).find_class("outcome")[0].text_content()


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
