import ctypes
import io
import shutil
import subprocess
import zipfile

import docx as python_docx
import pypdfium2 as pdfium
import pytest
from lxml import etree
from msgspec.structs import replace
from pypdfium2 import raw

from tests.documents.factories import WORD, Page, docx, lines, note, note_mark, paragraph, pdf, run, text
from tests.reports.marked import FAKE, GOOD, INSIDE, NO_KEY, OPEN, SLIP, WRONG_YEAR, report_on
from tests.samples import OFFLINE
from verify_refs.core.errors import UsageError
from verify_refs.core.model import Finding, Severity
from verify_refs.documents import Source
from verify_refs.reports.annotate import annotated_copy

W = f"{{{WORD}}}"


def annotate(data):
    source = Source("brief", data)
    return annotated_copy(source, report_on(source))


def comments(data):
    """Each comment's text, as another library reads it, with the text that it covers."""
    covered, inside = {}, set()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in sorted({"word/document.xml", "word/footnotes.xml"} & set(archive.namelist())):
            for element in etree.fromstring(archive.read(name)).iter():
                if element.tag in (f"{W}commentRangeStart", f"{W}commentRangeEnd"):
                    inside ^= {int(element.get(f"{W}id"))}
                for number in inside if element.tag == f"{W}t" else ():
                    covered[number] = covered.get(number, "") + element.text
            assert not inside
    return [(covered.get(one.comment_id), one.text) for one in python_docx.Document(io.BytesIO(data)).comments]


def test_comments_cover_their_citations_and_nothing_is_lost():
    italic = run(f"See {FAKE[:39]}", "<w:i/>")
    body = paragraph(italic, f"<w:ins>{run(FAKE[39:])}</w:ins>", f"; {GOOD}; {SLIP}.", note_mark(2))
    original = docx(body, footnotes=note(2, f"Also {OPEN}, at *2."), styles="<w:docDefaults/>")
    copy = annotate(original)
    summary, *rest = comments(copy)
    assert "4 references" in summary[1]
    assert "still good law" in summary[1]
    assert [covered for covered, _ in rest] == [FAKE, SLIP, None]
    assert rest[0][1] == f"DOES NOT EXIST\n{INSIDE}\nhttps://example.org/azar"
    assert WRONG_YEAR in rest[1][1]
    assert f"In this footnote: {OPEN}\n{NO_KEY}" in rest[2][1]
    assert Source("copy", copy).document.text == Source("original", original).document.text
    runs = python_docx.Document(io.BytesIO(copy)).paragraphs[0].runs
    assert "".join(one.text for one in runs if one.italic) == f"See {FAKE[:39]}"
    before, after = (zipfile.ZipFile(io.BytesIO(data)) for data in (original, copy))
    assert before.read("word/styles.xml") == after.read("word/styles.xml")


def separators(sort):
    return "".join(
        f'<w:{sort} w:type="{name}" w:id="{number}"><w:p><w:r><w:{name}/></w:r></w:p></w:{sort}>'
        for number, name in enumerate(["separator", "continuationSeparator"])
    )


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_shows_the_notes_whole_and_in_order(tmp_path):
    notes = [f"See {FAKE}.", "A second note.", f"Also {SLIP}; {OPEN}."]
    body, parts = [], {}
    for sort in ("footnote", "endnote"):
        body += [paragraph(f"Under {SLIP}.", note_mark(number, sort)) for number in (2, 3, 4)]
        written = [note(n, f"<w:r><w:{sort}Ref/></w:r>", words, sort=sort) for n, words in enumerate(notes, 2)]
        parts[f"{sort}s"] = separators(sort) + "".join(written)
    (tmp_path / "copy.docx").write_bytes(annotate(annotate(docx(*body, **parts))))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "fodt", "copy.docx"], cwd=tmp_path, check=True)
    shown = etree.parse(tmp_path / "copy.fodt")
    assert ["".join(one.itertext()).strip() for one in shown.iter("{*}note-body")] == notes + notes
    said = ["".join(one.itertext()) for one in shown.iter("{*}annotation")]
    assert len(said) == 6
    assert [FAKE in one for one in said if INSIDE in one] == [True, True]


def commented(number, words):
    start, end = (f'<w:commentRange{side} w:id="{number}"/>' for side in ("Start", "End"))
    return f'{start}{run(words)}{end}<w:r><w:rPr/><w:commentReference w:id="{number}"/></w:r>'


def test_our_earlier_comments_are_replaced_and_other_peoples_stay():
    earlier = "".join(
        f'<w:comment w:id="{number}" w:author="{author}"><w:p w:paraId="A{number}">{run(words)}</w:p></w:comment>'
        for number, author, words in [(4, "verify-refs", "MISCITED"), (5, "A", "Mended."), (6, "verify-refs", "OLD")]
    )
    threads = '<w:commentEx w:paraId="A4"/><w:commentEx w:paraId="A5" w:paraIdParent="A4"/>'
    body = paragraph(commented(4, GOOD), commented(5, " and "), FAKE, note_mark(2))
    original = docx(body, footnotes=note(2, commented(6, GOOD)), comments=earlier, commentsExtended=threads)
    once = annotate(original)
    reply, _, fake = comments(once)
    assert (reply, fake[0]) == ((" and ", "Mended."), FAKE)
    assert comments(annotate(once)) == comments(once)
    parts = zipfile.ZipFile(io.BytesIO(once))
    assert b"comment" not in parts.read("word/footnotes.xml")
    assert [one.values() for one in etree.fromstring(parts.read("word/commentsExtended.xml"))] == [["A5"]]


def test_every_mention_of_an_invention_is_marked_through_the_command(command):
    body = paragraph(f"See {FAKE}. It was tolled. Varghese, 925 F.3d at 1345. So it is here. Id. at 1346.")
    command.write({"brief.docx": docx(body)})
    assert command("check", "brief.docx", *OFFLINE, "--annotate", "copy.docx").status == 1
    found = comments((command.folder / "copy.docx").read_bytes())[1:]
    assert [covered for covered, _ in found] == [FAKE, "Varghese, 925 F.3d at 1345", "Id. at 1346"]
    assert all(said.startswith("DOES NOT EXIST") and "Azar" in said for _, said in found)


def test_a_copy_is_not_written_under_another_formats_suffix(command):
    command.write({"brief.docx": docx(paragraph(FAKE))})
    outcome = command("check", "brief.docx", *OFFLINE, "--annotate", "copy.pdf")
    assert (outcome.status, (command.folder / "copy.pdf").exists()) == (2, False)
    assert "Name it copy.docx" in outcome.stderr


def test_a_citation_in_a_text_box_or_over_two_paragraphs():
    box = f"<w:r><w:pict><w:txbxContent>{paragraph(SLIP)}</w:txbxContent></w:pict></w:r>"
    found = comments(annotate(docx(paragraph("Text.", box), paragraph(FAKE[:40]), paragraph(FAKE[41:]))))
    assert [covered for covered, _ in found[1:]] == [SLIP, FAKE[:40] + FAKE[41:]]


def test_a_finding_goes_to_its_own_mention():
    source = Source("brief", docx(paragraph(f"{GOOD}. Again, {GOOD}.")))
    report = report_on(source)
    second = report.references[0].locations[1]
    finding = Finding(
        "quote-not-found", Severity.ERROR, "Not in <the> opinion\x00.", replace(second, end=second.start + 8)
    )
    report = replace(report, references=(replace(report.references[0], findings=(finding,)),))
    [(covered, said)] = comments(annotated_copy(source, report))[1:]
    assert covered == "Ashcroft"
    assert said.startswith("QUOTE NOT FOUND\nNot in <the> opinion")


def highlights(data):
    """Each highlight's page, the text under it, and its note."""
    document, found = pdfium.PdfDocument(data), []
    for number, page in enumerate(document, 1):
        page.set_rotation(0)
        for place in range(raw.FPDFPage_GetAnnotCount(page)):
            annotation, quad, under = raw.FPDFPage_GetAnnot(page, place), raw.FS_QUADPOINTSF(), []
            for line in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
                raw.FPDFAnnot_GetAttachmentPoints(annotation, line, quad)
                (left, right), (bottom, top) = sorted([quad.x1, quad.x4]), sorted([quad.y1, quad.y4])
                under.append(page.get_textpage().get_text_bounded(left, bottom, right, top).strip())
            buffer = ctypes.create_string_buffer(4000)
            size = raw.FPDFAnnot_GetStringValue(annotation, b"Contents", ctypes.cast(buffer, raw.FPDF_WIDESTRING), 4000)
            found.append((number, " ".join(under), buffer.raw[: size - 2].decode("utf-16-le")))
            raw.FPDFPage_CloseAnnot(annotation)
    document.close()
    return found


def test_highlights_follow_a_citation_over_lines_and_pages():
    first = lines(
        [f"1 The court in {FAKE[:26]}", f"2 {FAKE[27:]} agreed with the", f"3 holding of {GOOD} and of {SLIP[:25]}"],
        step=24,
    )
    original = pdf(first, lines([f"{SLIP[26:]} too."]))
    copy = annotate(original)
    summary, *rest = highlights(copy)
    assert "3 references" in summary[2]
    assert [(page, under) for page, under, _ in rest] == [(1, FAKE), (1, SLIP[:25]), (2, SLIP[26:])]
    assert INSIDE in rest[0][2]
    assert copy.startswith(original)


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_page_reads_and_is_highlighted_alike_however_it_is_turned(rotation, turned):
    rows = ["The first line of the page.", f"As was said in {FAKE[:26]}", f"{FAKE[27:]} and", f"in {SLIP} it is so."]
    drawn = b"".join(text(72, 100 + 24 * place, row, turned=turned) for place, row in enumerate(rows))
    original = pdf(Page(drawn, f"/Rotate {rotation}"))
    assert Source("brief", original).document.text.splitlines() == rows
    copy = annotate(original)
    assert pdfium.PdfDocument(copy)[0].get_rotation() == rotation
    assert [under for _, under, _ in highlights(copy)[1:]] == [FAKE, SLIP]


def test_our_earlier_highlights_are_replaced_and_other_peoples_stay():
    notes = [("verify-refs", "MISCITED"), ("verify-refs too", "Mended."), ("A", "Good.")]
    earlier = "".join(f"<< /Subtype /Text /Rect [9 9 20 20] /T ({who}) /Contents ({said}) >>" for who, said in notes)
    once = annotate(pdf(lines([FAKE]), Page(lines([GOOD]), f"/Annots [{earlier}]")))
    assert [said for page, _, said in highlights(once) if page == 2] == ["Mended.", "Good."]
    assert highlights(annotate(once)) == highlights(once)


def test_a_pdf_with_a_broken_table_of_objects():
    broken = pdf(lines([SLIP])).replace(b"%PDF-1.4\n", b"%PDF-1.4\n% shifted\n")
    assert highlights(annotate(broken))[1][1] == SLIP


def test_refusals():
    with pytest.raises(UsageError, match="DOCX or PDF"):
        annotate(FAKE.encode())
    with pytest.raises(UsageError, match="changed"):
        annotated_copy(Source("brief", pdf(lines([GOOD]))), report_on(Source("brief", pdf(lines([FAKE])))))
