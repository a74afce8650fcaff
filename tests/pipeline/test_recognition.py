"""Scans through the real command and the real Tesseract."""

import ctypes
import io
import json

import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageChops, ImageFilter, ImageOps

from tests.documents.factories import lines, pdf, saved, scanned, text
from verify_refs import configuration, pipeline
from verify_refs.core.progress import SCANS, Tally
from verify_refs.documents import Source
from verify_refs.documents.scans import Scan, tesseract

needs_tesseract = pytest.mark.skipif(not tesseract.program(), reason="Tesseract is not installed")
CITED = "See Tolliver v. Brandt, 501 F.3d 77 (2d Cir. 2007)."
PAGE = lines(["The carrier asks the court to enforce a clause.", CITED, "The motion should be denied."], step=24)


def found(outcome):
    places = [(each["cited"]["citations"], at) for each in outcome.references for at in each["locations"]]
    return sorted((at["path"], at["page"], citations[0]) for citations, at in places)


@needs_tesseract
def test_pictures_are_read_however_they_were_taken(command):
    page = scanned(pdf(PAGE))[0].crop((0, 150, 1700, 550))
    (exif := Image.Exif())[0x0112] = 6  # the camera was turned
    shadow = Image.linear_gradient("L").rotate(90).resize(page.size).point(lambda level: 90 + level // 2)
    files = {
        "phone.jpg": saved([ImageChops.multiply(page, shadow).rotate(90, expand=True)], "JPEG", exif=exif),
        "fax.tif": saved([Image.new("L", page.size, 255), page.rotate(180)], "TIFF"),
        "dark.png": saved([ImageOps.invert(page)], "PNG"),
    }
    command.write(files)
    outcome = command("extract", *files, "--format", "json")
    assert found(outcome) == [
        ("dark.png", 1, "501 F.3d 77"),
        ("fax.tif", 2, "501 F.3d 77"),
        ("phone.jpg", 1, "501 F.3d 77"),
    ]
    assert outcome.status == 0


@needs_tesseract
def test_pleading_paper_loses_its_numbers_and_is_highlighted_in_place(command):
    rows = ["The carrier asks the court to enforce a clause that the passenger never saw."] * 10
    rows[4:6] = ["That cannot be squared with the holding in Tolliver v. Brandt, 501", "F.3d 77 (2d Cir. 2007)."]
    page = lines(map(str, range(1, 15)), x=40, step=24) + lines(rows, step=24) + b"62 0 m 62 792 l S "
    merged = pdfium.PdfDocument(pdf(text(72, 100, "A cover that is text already.")))
    merged.import_pages(pdfium.PdfDocument(saved([scanned(pdf(page), skew=0)[0].rotate(90, expand=True)], "PDF")))
    merged.save(data := io.BytesIO())
    command.write({"brief.pdf": data.getvalue()})
    outcome = command("check", "brief.pdf", "--offline", "--format", "json", "--annotate", "copy.pdf")
    assert found(outcome) == [("brief.pdf", 2, "501 F.3d 77")]
    copy = pdfium.PdfDocument((command.folder / "copy.pdf").read_bytes())[1]
    pdfium.raw.FPDFAnnot_GetRect(pdfium.raw.FPDFPage_GetAnnot(copy, 0), ctypes.byref(box := pdfium.raw.FS_RECTF()))
    # The page lies on its side, so the two lines' distances from the top are measured from the left.
    assert (box.left, box.right, box.bottom) == pytest.approx((186, 223, 72), abs=4)


def test_a_folders_pictures_are_passed_over(command):
    outcome = command.extract({"docs/screenshot.png": saved(scanned(pdf(PAGE)), "PNG"), "README.md": "Owls."})
    assert (outcome.status, [file["path"] for file in outcome.report["files"]]) == (0, ["README.md"])


def test_without_tesseract_the_message_says_how_to_get_it(command):
    command.write({"brief.png": saved(scanned(pdf(PAGE)), "PNG"), "cut.png": saved(scanned(pdf(PAGE)), "PNG")[:30]})
    outcome = command("extract", "brief.png", "cut.png", "--format", "json", env={"PATH": str(command.home)})
    missing, damaged = (file["error"] for file in json.loads(outcome.stdout)["files"])
    assert (outcome.status, "apt install tesseract-ocr" in missing, "damaged" in damaged) == (3, True, True)


def test_pages_are_counted_and_one_that_fails_is_named(isolated, monkeypatch):
    monkeypatch.setattr(tesseract, "program", lambda: "tesseract")
    monkeypatch.setattr(tesseract, "recognise", lambda page, _: Scan(failure="a blot." if page.width < 20 else None))
    source = Source("fax.tif", saved([Image.new("L", (side, side)) for side in (30, 8, 30)], "TIFF"))
    report = pipeline.run(pipeline.Job([source], look_up=False), configuration.load(), tally := Tally())
    assert report.files[0].error == "Page 2 has a blot."
    assert (SCANS, 3, 3, 0) in tally.steps()


@needs_tesseract
def test_a_smudged_citation_is_reported_and_a_redaction_or_a_signature_is_not(command):
    text = "The court must take the facts that are pleaded as true at this stage, and so it has held."
    rows = [text, f"{CITED} It is binding on this court.", text, "Respectfully submitted,"]
    (page,) = scanned(pdf(lines(rows, step=24)), skew=0)
    citation, signature = (250, 310, 1500, 360), (200, 520)
    blurred = page.crop(citation).filter(ImageFilter.GaussianBlur(6))
    smudged, signed = page.copy(), page.copy()
    smudged.paste(blurred, citation)
    signed.paste(0, citation)
    signed.paste(blurred.crop((0, 0, 700, 50)), signature)
    outcome = command.extract({"smudged.pdf": saved([smudged], "PDF"), "signed.pdf": saved([signed], "PDF")})
    assert len(outcome.report["files"]) == 2
    reported = [file["path"] for file in outcome.report["files"] if "could not be made out" in (file["error"] or "")]
    assert reported == ["smudged.pdf"]
