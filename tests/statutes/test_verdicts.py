import json
import re

import pytest

import verify_refs
from tests.documents.factories import hocr, read_scan
from tests.loopback import Answer, down
from verify_refs import configuration, pipeline
from verify_refs.documents.scans import tesseract

DUTY = "A keeper shall feed every animal in the keeper's care at least once in each day of the year"
IN_FORCE = {
    ("1", "1"): ("Words denoting number", []),
    ("7", "10"): ("Keepers", [f"(a) {DUTY}.", "(b) The Secretary may inspect any kennel at a reasonable hour."]),
    ("7", "11"): ("Transferred", []),
    ("7", "12e"): ("Vacant office", []),
    ("7", "13A"): ("Fees", []),
}
OF_1994 = {("1", "1"): IN_FORCE["1", "1"], ("7", "14"): ("Old duty", []), ("7", "10"): ("Keepers", ["(a) x", "(c) y"])}
MISS = Answer("<html><h1>No Results Found</h1></html>", 400)


def page(number, heading, paragraphs):
    body = "".join(f'<p class="statutory-body">{one}</p>' for one in paragraphs)
    notes = '<p class="source-credit">(1990)</p><p class="statutory-body">(z) Words of a note.</p>'
    return Answer(f'<html><h3 class="section-head">§{number}. {heading}</h3>{body}{notes}</html>')


def uscode(asked):
    place = re.fullmatch(r"/us/usc/t(\d+)/s(.+)/", asked.path).groups()
    return page(place[1], *IN_FORCE[place]) if place in IN_FORCE else Answer("gone", 404)


def govinfo(asked):
    _, _, collection, *place = asked.path.split("/")
    if collection != "uscode":
        return Answer("", 302, {"Location": "/content/pkg/x.pdf"}) if place[-1] == "148" else MISS
    held = OF_1994 if asked.params.get("year") == "1994" else IN_FORCE
    return page(place[1], *held[tuple(place)]) if tuple(place) in held else MISS


def ecfr(asked):
    section = asked.params.get("section")
    if asked.path.endswith("titles.json"):
        return Answer({"titles": [{"number": 29, "up_to_date_as_of": "2026-12-30"}]})
    if "/versions/" in asked.path:
        is_known = section in ("1614.110", "1614.5") or (not section and asked.params["part"] == "1614")
        version = {"identifier": section or "1614.110", "date": "2020-01-01", "removed": section == "1614.5"}
        return Answer({"content_versions": [version] * is_known})
    if section != "1614.110":
        return Answer({"error": "No matching content found."}, 404)
    return Answer(f'<DIV8 N="{section}"><HEAD>§ {section} Final action.</HEAD><P>(a) {DUTY}.</P></DIV8>')


@pytest.fixture
def check(isolated, services):
    services.handlers.update(uscode=uscode, govinfo=govinfo, ecfr=ecfr)

    def run(text, **options):
        (one,) = verify_refs.check(text=text, only="statutes", no_cache=True, **options).references
        return " ".join([one.verdict, *(f"{finding.severity}:{finding.rule}" for finding in one.findings)])

    return run


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("7 U.S.C. § 10(a), (b).", "verified"),
        ("7 U.S.C. § 10(c).", "miscited error:no-such-subsection"),
        ("7 U.S.C. § 10(z).", "miscited error:no-such-subsection"),
        ("7 U.S.C. § 10(B).", "miscited warning:no-such-subsection"),
        ("7 U.S.C. § 10(a), (c).", "miscited warning:no-such-subsection"),
        ("7 U.S.C. § 10(c) (1994 ed.).", "verified"),
        ("7 U.S.C. § 10(c) (2018).", "miscited error:no-such-subsection"),
        ("7 U.S.C. § 10(c) (1988).", "miscited warning:no-such-subsection"),
        ("7 U.S.C. § 11.", "miscited warning:provision-not-in-force"),
        ("7 U.S.C. § 14.", "miscited warning:provision-not-in-force"),
        ("15 U.S.C. § 114.", "miscited warning:provision-not-in-force"),
        ("7 U.S.C. § 12e(a).", "verified note:provision-part-unchecked"),
        ("7 U.S.C. § 12(e).", "miscited warning:provision-slip"),
        ("7 U.S.C. § 13a.", "miscited warning:provision-slip"),
        ("7 U.S.C. § 99999.", "not_found error:provision-not-found"),
        ("7 U.S.C. § 99999 (1994).", "not_found error:provision-not-found"),
        ("7 U.S.C. § 99999 (1993).", "unchecked"),
        ("former 7 U.S.C. § 99999.", "unchecked"),
        ("49 U.S.C. § 2899.", "unchecked"),
        ("49 U.S.C. § 2900.", "not_found error:provision-not-found"),
        ("99 U.S.C. § 12.", "nonexistent error:no-such-provision"),
        (f"“{DUTY}.” 7 U.S.C. § 10(a).", "verified"),
        (f"“{DUTY}.” 7 U.S.C. § 10(b).", "miscited warning:provision-slip"),
        (f"“{DUTY.replace('shall', 'shall not')}.” 7 U.S.C. § 10.", "miscited error:quote-altered"),
        (f"“{DUTY.replace('animal in the', 'pet under a')}.” 7 U.S.C. § 10.", "miscited warning:quote-altered"),
        (
            f"“{DUTY.replace('every animal in the', 'one pet under a')}.” 7 U.S.C. § 10.",
            "miscited error:quote-not-found",
        ),
        (f"“{DUTY}.” 7 U.S.C. § 12e.", "verified note:quote-unchecked"),
        (f"“{DUTY}.” 29 C.F.R. § 1614.110(a).", "verified"),
        ("29 C.F.R. § 1614.110(b).", "miscited error:no-such-subsection"),
        ("29 C.F.R. § 1614.5.", "miscited warning:provision-not-in-force"),
        ("29 C.F.R. § 1614.999.", "not_found error:provision-not-found"),
        ("29 C.F.R. § 1614.999 (2016).", "unchecked"),
        ("29 C.F.R. pt. 1614.", "verified"),
        ("29 C.F.R. pt. 9999.", "not_found error:provision-not-found"),
        ("Fed. R. Evid. 702.", "verified"),
        ("Fed. R. Evid. 809.", "nonexistent error:no-such-provision"),
        ("Fed. R. Civ. P. 84.", "miscited warning:provision-not-in-force"),
        ("Pub. L. 111-148.", "verified note:provision-part-unchecked"),
        ("Pub. L. 111-383.", "unchecked"),
        ("Pub. L. 111-384.", "not_found error:provision-not-found"),
        ("85 Fed. Reg. 148 (2019).", "verified note:provision-part-unchecked"),
        ("85 Fed. Reg. 148 (2018).", "verified note:provision-part-unchecked warning:provision-slip"),
        ("900 Stat. 12.", "nonexistent error:no-such-provision"),
    ],
)
def test_verdicts(check, text, expected):
    assert check(text) == expected


@pytest.mark.parametrize("service", ["uscode", "govinfo"])
@pytest.mark.parametrize("failure", [down, lambda _: Answer("<html>Welcome</html>"), lambda _: Answer(MISS.body, 404)])
def test_one_source_alone_never_accuses_a_section(check, services, service, failure):
    services.handlers[service] = failure
    assert check("7 U.S.C. § 99999.") == "unchecked"


def test_an_edition_stands_in_for_the_code_in_force_but_accuses_no_subsection(check, services):
    services.handlers["uscode"] = lambda _: Answer("gone", 404)
    assert check("7 U.S.C. § 10(a).") == "verified"
    assert check("7 U.S.C. § 10(c).") == "miscited warning:no-such-subsection"


def test_another_sections_page_is_no_hit(check, services):
    services.handlers["uscode"] = lambda _: page("1", "Words denoting number", [])
    assert check("7 U.S.C. § 99999.") == "unchecked"


def test_a_date_that_the_ecfr_refuses_is_no_miss(check, services):
    late = Answer({"error": "The requested date is past the title's most recent issue date"}, 404)
    services.handlers["ecfr"] = lambda asked: late if "/full/" in asked.path else ecfr(asked)
    assert check("29 C.F.R. § 1614.999.") == "unchecked"


def test_a_section_is_asked_for_once_and_no_words_are_sent(check, services):
    assert check(f"7 U.S.C. § 10(a). “{DUTY}.” Id. See 7 USC 10(b).") == "verified"
    assert [asked.target for asked in services.log] == ["/us/usc/t7/s10/"]


def test_a_project_that_names_only_cases_sends_no_statute(command, services):
    outcome = command.check({"verify-refs.toml": 'kinds = ["cases"]\n', "brief.txt": "See 99 U.S.C. § 12; 7 USC 10."})
    assert (outcome.status, outcome.references, services.log) == (0, [], [])


def test_an_index_holds_statutes(check, isolated, services):
    lines = [
        {"format": "verify-refs-index", "version": 1, "source": "ours", "date": "2027-01-01"},
        {"kind": "statute", "record": {"citation": "7 USC 10", "heading": "Keepers", "paragraphs": [f"(a) {DUTY}."]}},
        {"kind": "statute", "miss": "7 U.S.C. § 12e", "date": "2027-01-01"},
        {"kind": "statute", "scope": "29 C.F.R."},
    ]
    isolated.write({"law.jsonl": "".join(f"{json.dumps(line)}\n" for line in lines)})
    offline = {"indexes": "law.jsonl", "offline": True}
    assert check(f"“{DUTY}.” 7 U.S.C. § 10(a).", indexes="law.jsonl") == "verified"
    assert not services.log
    assert check("7 U.S.C. § 10(b).", **offline) == "miscited error:no-such-subsection"
    assert check("7 U.S.C. § 12e.", **offline) == "not_found error:provision-not-found"
    assert check("29 C.F.R. § 1.1.", **offline) == "not_found error:provision-not-found"
    assert check("7 U.S.C. § 13A.", **offline) == "unchecked"
    # While the service can be asked, nothing is held against a citation on an index's word.
    assert check("7 U.S.C. § 10(b).", indexes="law.jsonl") == "verified"
    assert check("7 U.S.C. § 12e.", indexes="law.jsonl") == "verified"


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [("§90 to 110", "miscited"), ("§98, 99", "miscited"), ("§100 to 110", "unchecked"), ("9–9", "unchecked")],
)
def test_a_stub_is_a_hit_only_if_it_takes_in_the_section(check, services, numbers, expected):
    services.handlers["uscode"] = lambda _: page(numbers, "Repealed", [])
    assert check("7 U.S.C. § 99.").split()[0] == expected


@pytest.mark.parametrize(
    ("identifier", "count", "expected"),
    [
        ("77.1", "1", "miscited"),
        ("77.1", "1500", "verified"),
        ("Appendix A to Part 77", "1", "miscited"),
        ("78.1", "1", "unchecked"),
        (None, "3", "unchecked"),
    ],
)
def test_a_parts_versions_must_be_its_own_and_whole(check, services, identifier, count, expected):
    removed = [{"identifier": identifier, "date": "2020-01-01", "removed": True}] if identifier else []
    reply = Answer({"content_versions": removed, "meta": {"result_count": count}})
    services.handlers["ecfr"] = lambda asked: reply if asked.params["part"] == "77" else ecfr(asked)
    assert check("29 C.F.R. pt. 77.").split()[0] == expected


@pytest.mark.parametrize(
    "markup",
    [
        "<EXTRACT><FP-DASH>{} {}</FP-DASH></EXTRACT>",
        "<EXAMPLE><HED>{}</HED><PSPACE>{}</PSPACE></EXAMPLE>",
        "<DIV><TABLE><TR><TD>{}</TD><TD>{}</TD></TR></TABLE></DIV>",
    ],
)
def test_all_of_a_regulations_words_are_compared(check, services, markup):
    section = f'<DIV8 N="1.1"><HEAD>§ 1.1 Care.</HEAD><P>(a) So:</P>{markup.format(DUTY[:14], DUTY[15:])}</DIV8>'
    services.handlers["ecfr"] = lambda asked: Answer(section) if "/full/" in asked.path else ecfr(asked)
    assert check(f"“{DUTY}.” 29 C.F.R. § 1.1.") == "verified"


def test_the_ecfr_alone_is_given_the_contact_address(check, services, monkeypatch):
    monkeypatch.setenv("VERIFY_REFS_MAILTO", "clerk@example.org")
    check("29 C.F.R. § 1614.999.")
    check("7 U.S.C. § 99999.")
    told = {(asked.service, "clerk@example.org" in asked.headers["user-agent"]) for asked in services.log}
    assert told == {("ecfr", True), ("uscode", False), ("govinfo", False)}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Fed. R. Civ. P. 12(b)(6), (9).", "whether it has a subsection (b)(6), (9) was not checked"),
        ("Pub. L. 111-148, § 99999(a), as amended.", "“§ 99999(a)” was not checked"),
        ("85 Fed. Reg. 148, 150-51 (2020).", "“150-51” was not checked"),
        ("29 C.F.R. pt. 1614, subpt. Z.", "“subpt. Z” was not checked"),
        ("Pub. L. 111-148, 124 Stat. 148.", "Only the number Pub. L. 111-148 was checked"),
    ],
)
def test_the_report_says_what_was_not_compared(check, text, said):
    first, *_ = verify_refs.check(text=text, only="statutes", no_cache=True).references
    assert (first.verdict, said in first.findings[0].message) == ("verified", True)


@pytest.mark.parametrize(("text", "expected"), [("7 U.S.C. § 70<60>", "unchecked"), ("7 U.S.C. § 70", "not_found")])
def test_a_scans_doubtful_section_is_tried_in_its_other_readings(check, monkeypatch, text, expected):
    source = read_scan(hocr(text))
    monkeypatch.setattr(tesseract, "program", lambda: "tesseract")
    monkeypatch.setattr(tesseract, "recognise", lambda *_: source.scans[1])
    (one,) = pipeline.run(pipeline.Job([source]), configuration.load()).references
    assert one.verdict == expected
