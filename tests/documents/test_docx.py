# ruff: noqa: E501 (XML is easier to read unbroken)
import pytest

from tests.documents.factories import archive, docx, note, note_mark, paragraph, read, run, spans
from verify_refs.core import limits
from verify_refs.core.errors import UnreadableError

PAGE = "<w:r><w:lastRenderedPageBreak/></w:r>"


def row(*cells, properties=""):
    return f"<w:tr><w:trPr>{properties}</w:trPr>{''.join(f'<w:tc>{cell}</w:tc>' for cell in cells)}</w:tr>"


def field(instruction, shown):
    marks = [f'<w:r><w:fldChar w:fldCharType="{sort}"/></w:r>' for sort in ("begin", "separate", "end")]
    halves = "".join(f"<w:r><w:instrText>{half}</w:instrText></w:r>" for half in (instruction[:5], instruction[5:]))
    return marks[0] + halves + marks[1] + run(shown) + marks[2]


BOX = f"<w:txbxContent>{paragraph('In a box.')}</w:txbxContent>"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (paragraph("410 U", ".S. 1", "13") + paragraph() + paragraph("Next"), "410 U.S. 113\n\nNext"),
        (
            paragraph(
                "410 U.S. ", "<w:del><w:r><w:delText>999</w:delText></w:r></w:del>", f"<w:ins>{run('113')}</w:ins>"
            ),
            "410 U.S. 113",
        ),
        (paragraph(f"<w:moveFrom>{run('Roe')}</w:moveFrom>", "See ", f"<w:moveTo>{run('Roe')}</w:moveTo>"), "See Roe"),
        (paragraph("410 U.S. ", properties="<w:rPr><w:del/></w:rPr>") + paragraph("113"), "410 U.S. 113"),
        (f"<w:sdt><w:sdtPr/><w:sdtContent>{paragraph('Controlled')}</w:sdtContent></w:sdt>", "Controlled"),
        (
            paragraph("a", "<w:r><w:tab/><w:t>b</w:t><w:br/><w:t>c</w:t><w:noBreakHyphen/><w:t>d</w:t></w:r>"),
            "a\tb\nc-d",
        ),
        (paragraph("544", run("12", '<w:vertAlign w:val="superscript"/>')), "544¹²"),
        (paragraph(run("3", '<w:vertAlign w:val="superscript"/>'), "550 U.S. 544"), "3 550 U.S. 544"),
        (paragraph("Seen", run("hidden", "<w:vanish/>"), run(" too", '<w:vanish w:val="0"/>')), "Seen too"),
        (
            paragraph(
                "Before ",
                f"<w:r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent></w:r>",
                "after.",
            ),
            "Before after.\n\nIn a box.",
        ),
        (
            f"<w:tbl>{row(paragraph('Roe'), paragraph(), paragraph('410 U.S. 113'))}{row(paragraph('Gone'), properties='<w:del/>')}{row(paragraph(), paragraph('Last'))}</w:tbl>",
            "Roe\t410 U.S. 113\n\nLast",
        ),
    ],
)
def test_text(body, text):
    assert read(docx(body)).text == f"{text}\n"


def test_a_footnote_follows_its_paragraph_and_an_endnote_the_text():
    body = paragraph("Iqbal,", note_mark(2), " 556 U.S. 662.", note_mark(2, "endnote")), paragraph("Later.")
    footnotes = note(2, "A footnote.", note_mark(2)) + note(3, "Its mark was deleted.")
    document = read(docx(*body, footnotes=footnotes, endnotes=note(2, "An endnote.", sort="endnote")))
    assert document.text == "Iqbal, 556 U.S. 662.\n\nA footnote.\n\nLater.\n\nAn endnote.\n"
    assert spans(document, document.notes) == ["A footnote.", "An endnote."]
    assert [note.anchor for note in document.notes] == [6, 20]


def test_fields_and_links():
    body = paragraph(
        "As shown ",
        field("ADDIN ZOTERO_ITEM {}", "(Lee 2020)"),
        field('HYPERLINK "https://example.org/a"', "one"),
        f'<w:hyperlink r:id="out">{run("two")}</w:hyperlink>',
    )
    document = read(docx(body, links={"out": "https://example.org/b"}))
    assert (spans(document, document.fields)[0], document.fields[0].instruction) == (
        "(Lee 2020)",
        "ADDIN ZOTERO_ITEM {}",
    )
    assert spans(document, document.links) == ["one", "two"]
    assert [link.url for link in document.links] == ["https://example.org/a", "https://example.org/b"]


def test_list_numbers():
    level = '<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="[%1]"/></w:lvl>'
    numbering = (
        f'<w:abstractNum w:abstractNumId="7">{level}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="7"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
    )
    first, second = (f'<w:numPr><w:numId w:val="{number}"/></w:numPr>' for number in (1, 2))
    styles = f'<w:style w:styleId="Entry"><w:pPr>{first}</w:pPr></w:style>'
    chosen = [first, '<w:pStyle w:val="Entry"/>', second, second]
    body = [paragraph(name, properties=properties) for name, properties in zip("ABCD", chosen, strict=True)]
    assert read(docx(*body, numbering=numbering, styles=styles)).text.split() == [
        "[1]",
        "A",
        "[2]",
        "B",
        "[1]",
        "C",
        "[2]",
        "D",
    ]


def test_pages_come_from_where_word_broke_them():
    table = f"<w:tbl>{row(paragraph(PAGE, 'b'), paragraph(PAGE, 'c'))}</w:tbl>"
    document = read(docx(paragraph("a"), table, paragraph("d", PAGE, "e")))
    assert [document.locate(document.text.index(letter), 0).page for letter in "abcde"] == [1, 2, 2, 2, 3]


def test_stale_page_breaks_give_no_pages():
    assert read(docx(paragraph("a"), paragraph(PAGE, "word " * 5000))).page_starts == ()


def test_an_embedded_document_is_reported():
    assert "embedded" in read(docx(paragraph("a"), '<w:altChunk r:id="x"/>')).unread[0]


def test_no_entity_is_resolved(tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    xml = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{secret.as_uri()}">]><d><p><r><t>&e;</t></r></p></d>'
    with pytest.raises(UnreadableError, match="entities"):
        read(archive({"word/document.xml": xml}))


def test_limits(monkeypatch):
    with pytest.raises(UnreadableError, match="nested"):
        read(docx("<w:sdt>" * 250 + paragraph("deep") + "</w:sdt>" * 250))
    with pytest.raises(UnreadableError, match="nested"):
        read(docx("<w:p>" * 250 + "</w:p>" * 250))
    monkeypatch.setattr(limits, "EXPANDED_BYTES", 10_000)
    with pytest.raises(UnreadableError, match="unpacks"):
        read(docx(paragraph("a" * 20_000)))


def test_a_margin_is_read_only_where_it_cites_something():
    own = paragraph("Ames v. Pike, No. 2:24-cv-1234 (D. Or. 2024)") + paragraph("Page 1 of 9")
    cited = paragraph("See Orrin v. Talbot, 12 F.", "3d 44.")
    data = docx(paragraph("Body."), header=own, footer=own + cited)
    assert read(data).text.strip() == "Body.\n\nSee Orrin v. Talbot, 12 F.3d 44."
