import _thread
import time

import pytest

from tests.cases.us import fakes, world
from tests.documents.factories import SCAN, hocr, lines, pdf, read_scan
from verify_refs import configuration, pipeline
from verify_refs.documents import Source
from verify_refs.documents.scans import tesseract
from verify_refs.pipeline import misreadings
from verify_refs.text.misreading import corrections, readings

HARLOW = "Harlow v. Dunmore Freight, 500 F.3d 100, 101 (9th Cir. 2007)."
QUOTED = "“A limit on liability does not bind a {} who had no fair chance to read it.” " + HARLOW


@pytest.fixture
def check_scan(isolated, services, monkeypatch):
    fakes.install(services, world.RECORDS)
    monkeypatch.setenv(*next(iter(fakes.TOKEN.items())))
    monkeypatch.setattr(tesseract, "program", lambda: "tesseract")

    def check(text):
        source = read_scan(hocr(text))
        monkeypatch.setattr(tesseract, "recognise", lambda *_: source.scans[1])
        (reference,) = pipeline.run(pipeline.Job([source]), configuration.load()).references
        return reference

    return check


def test_a_scan_can_be_verified(check_scan):
    reference = check_scan(QUOTED.format("traveler"))
    assert (reference.verdict, reference.findings) == ("verified", ())


def test_ctrl_c_during_a_second_look_still_gives_a_report(check_scan, monkeypatch):
    check = misreadings.check_in_isolation

    def interrupted(*arguments):
        time.sleep(0.1)  # until the main thread waits
        _thread.interrupt_main()
        time.sleep(0.5)  # until it has heard
        return check(*arguments)

    monkeypatch.setattr(misreadings, "check_in_isolation", interrupted)
    try:
        assert check_scan("Orrin v. Talbot Mills, 80 F.4th 200 (11th Cir. 2022).").verdict == "unchecked"
    except KeyboardInterrupt:
        pytest.fail("the report was lost")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Orrin v. Talbot Mills, 80 F.4th 200 (11th Cir. 2022).", "“30” for “80”"),
        ("Ames v. Corvin, 410 U.S. 20, 85<70> (1973).", "“35” for “85”"),
        ("Pike v. Ruddle, 93 S. Ct. 900 (1978).<89>", "“1973” for “1978”"),
        (QUOTED.format("fraveIer<60>"), "“traveler” for “fraveIer”"),
        ("Tolliver v. Brandt, 501<29> F.3d 77 (2d Cir. 2007).", "“501” was hard to make out"),
        ("Orrin v. Talbot Mills, 30 F.9th<89> 200 (11th Cir. 2022).", "was hard to make out"),
    ],
)
def test_a_likely_misreading_is_neither_accused_nor_passed(check_scan, text, doubt):
    reference = check_scan(text)
    assert (reference.verdict, reference.reason_code, reference.findings) == ("unchecked", "by-hand", ())
    assert doubt in reference.reason


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("Tolliver<60> v. Brandt, 501<30> F.3d 77<60> (2d Cir. 2007).", "case-not-found"),
        ("Tolliver<60> v. Brandt,<60> 30<60> F.4th 200 (11th Cir. 2022).", "page-in-another-case"),
        ("Tolliver v. Brandt, 12 F.5th<90> 340 (9th Cir. 2024).", "no-such-reporter"),
        (QUOTED.format("rich and careless merchant").replace("F.3d", "F.3d<60>"), "quote-not-found"),
    ],
)
def test_a_fake_is_still_accused_with_a_word_on_the_scan(check_scan, text, rule):
    assert [finding.rule for finding in check_scan(text).findings] == [rule, "read-from-scan"]


def test_only_characters_that_print_alike_are_tried():
    assert "544" in readings("844")
    assert "544" not in readings("244")
    assert all(reading.isdecimal() for reading in readings("1050"))
    assert "Barnes" in readings("Bames")


@pytest.mark.parametrize(
    ("read", "doubtful", "expected"),
    [
        ("must be plausihle", [], {"plausihle": "plausible"}),
        ("mustbe plausible", [], {"mustbe": "must be"}),
        ("must be plavsibie", ["plavsibie"], {"plavsibie": "plausible"}),
        ("must be plavsibie", [], {}),
        ("must be probable", ["probable"], {}),
    ],
)
def test_a_word_is_corrected_only_to_one_that_it_could_be_taken_for(read, doubtful, expected):
    assert corrections(read, "A claim must be plausible.", doubtful) == expected


@pytest.mark.parametrize(
    ("layers", "is_a_scan"),
    [(b"%(picture)s 3 Tr %(text)s", True), (b"%(text)s %(picture)s", True), (b"%(picture)s %(text)s", False)],
    ids=["invisible", "under the picture", "on a letterhead"],
)
def test_a_pdf_that_another_program_made_searchable_is_a_scan(check_scan, layers, is_a_scan):
    cited = ["Orrin v. Talbot Mills, 80 F.4th 200 (11th Cir. 2022).", "Tolliver v. Brandt, 501 F.3d 77 (2d Cir. 2007)."]
    source = Source("searchable.pdf", pdf(layers % {b"picture": SCAN, b"text": lines(cited)}))
    misread, fake = pipeline.run(pipeline.Job([source]), configuration.load()).references
    assert (misread.reason_code == "by-hand", fake.verdict) == (is_a_scan, "not_found")
    assert (fake.findings[-1].rule == "read-from-scan") == is_a_scan
