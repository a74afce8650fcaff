import random

import pytest

from tests.documents.factories import archive, docx, lines, odt, paragraph, pdf, read
from verify_refs.core.errors import UnreadableError

SAMPLES = {
    "pdf": pdf(lines(["Some words"])),
    "docx": docx(paragraph("Some words")),
    "odt": odt("<text:p>Some words</text:p>"),
    "rtf": rb"{\rtf1 Some {\i words}}",
    "html": b"<!DOCTYPE html><p>Some <i>words</i>",
}
COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


@pytest.mark.parametrize("name", ["-", "brief.txt", "brief.doc", "brief.PDF", "brief.docx"])
@pytest.mark.parametrize("format", SAMPLES)
def test_content_decides(format, name):
    document = read(SAMPLES[format], name)
    assert (document.format, document.text) == (format, "Some words\n")


@pytest.mark.parametrize(("name", "format"), [("page.vue", "text"), ("notes.md", "markdown")])
def test_code_that_starts_like_a_page_is_left_alone(name, format):
    assert read("<html><script>import x from 'y'</script>", name).format == format


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("brief.doc", COMPOUND, r"old binary format of Word .* DOCX or PDF"),
        ("brief.docx", COMPOUND + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("brief.pages", archive({"Index/Document.iwa": ""}), "Apple Pages"),
        ("brief.wpd", b"\xffWPC\0", "WordPerfect"),
        ("brief.gdoc", b"{}", "Google"),
        ("scan.pdf", b"\xff\xd8\xff\xe0", "picture is damaged"),
        ("all.zip", archive({"a.txt": ""}), "ZIP archive"),
        ("brief.docx", SAMPLES["docx"][:300], "damaged or incomplete"),
        ("brief.docx", archive({"word/document.xml": "<a>"}), "damaged"),
        ("brief.pdf", b"", "empty"),
        ("brief.pdf", b"Access denied", "not a PDF"),
    ],
)
def test_what_cannot_be_read_says_why(name, data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(data, name)


@pytest.mark.parametrize(
    ("text", "encodings"),
    [
        ("The AEON™ stapler in surgery", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]),
        ("Strickland v. Washington, 466 U.S.\u200b 668 (1984).", ["utf-8", "utf-16"]),
        ("# coding: cp1252\n§ 5 “Müller”", ["utf-8", "cp1252"]),
        ("§§¶¶†‡•™®©", ["utf-8", "utf-16"]),
        ("plain words", ["utf-8", "utf-16", "utf-16-le"]),
        ("See Roe v. Wade, 410 U.S. 113, 120–21 (1973) (“the right”); 42 U.S.C. § 1983.", ["cp1252", "mac-roman"]),
        ("Int’l Shoe Co. v. Washington, 326 U.S. 310 (1945)", ["cp1252", "mac-roman"]),
        ("Иванов И. И. Теория вероятностей и её приложения. Москва, 1999.", ["utf-8", "cp1251"]),
        ("Dvořák, J., Łukasiewicz J. Příliš žluťoučký kůň. Praha 1999", ["cp1250"]),
        ("山田太郎. 機械学習の基礎について. 2019.", ["cp932"]),
        ("\x1b[1mRoe v. Wade\x1b[0m, 410 U.S. 113", ["utf-8"]),
        ("", ["utf-8"]),
        ("x\f§ 5\f", ["utf-8", "utf-16"]),
    ],
)
def test_encodings(text, encodings):
    assert [read(text.encode(encoding)).text for encoding in encodings] == [text] * len(encodings)


@pytest.mark.parametrize("name", ["Müller", "O’Neil", "Иванов"])
def test_a_mixture_of_encodings_is_named(command, name):
    mixed = f"@book{{a, author={{{name}}}, title={{One}}}}\n".encode() + "% García\n".encode("latin-1")
    outcome = command.extract({"refs.bib": mixed})
    assert outcome.status == 3
    assert "mixes UTF-8 with another encoding, first in line 2" in outcome.report["files"][0]["error"]


@pytest.mark.parametrize("padding", ["", " "])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_stray_nul_does_not_garble_a_text_in_silence(padding, encoding):
    with pytest.raises(UnreadableError, match="not text"):
        read(f"See Roe v. Wade,\0 410 U.S. 113 (1973), and § 1983 of the same title.{padding}".encode(encoding))


@pytest.mark.parametrize("format", SAMPLES)
def test_a_corrupted_file_is_read_or_refused(format):
    chance, outcomes = random.Random(1), set()
    for _ in range(150):
        data = bytearray(SAMPLES[format])
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            outcomes.add(read(bytes(data), f"file.{format}").format)
        except UnreadableError:
            outcomes.add("refused")
    assert format in outcomes


def test_a_small_archive_cannot_fill_the_memory_with_empty_tags():
    with pytest.raises(UnreadableError, match="10,000,000 tags"):
        read(archive({"word/document.xml": "<a>" + "<p/>" * 10_000_000 + "</a>"}))
