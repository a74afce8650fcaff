# ruff: noqa: E501 (XML is easier to read unbroken)
import pytest

from tests.documents.factories import odt, read, spans
from verify_refs.core.errors import UnreadableError


def p(content):
    return f"<text:p>{content}</text:p>"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (f"<text:h>Title</text:h>\n  {p('410<text:s/>U.S.  <text:span>113</text:span>')}", "Title\n\n410 U.S. 113"),
        (f"<text:tracked-changes>{p('deleted')}</text:tracked-changes>{p('kept')}", "kept"),
        (p(f"a<office:annotation>{p('a comment')}</office:annotation>b"), "ab"),
        (p(f"a<drawing:text-box>{p('boxed')}</drawing:text-box>b"), "ab\n\nboxed"),
        (
            f"<table:table-row><table:table-cell>{p('a')}</table:table-cell><table:table-cell>{p('b')}</table:table-cell></table:table-row>",
            "a\tb",
        ),
    ],
)
def test_text(body, text):
    assert read(odt(body)).text == f"{text}\n"


def test_notes_links_and_fields():
    note = f"<text:note><text:note-citation>1</text:note-citation><text:note-body>{p('A note.')}</text:note-body></text:note>"
    mark = '<text:reference-mark-start text:name="ZOTERO_ITEM {}"/>(Lee)<text:reference-mark-end text:name="ZOTERO_ITEM {}"/>'
    document = read(odt(p(f'544{note} <text:a xlink:href="https://example.org/">here</text:a> {mark}')))
    assert document.text == "544 here (Lee)\n\nA note.\n"
    assert [spans(document, found) for found in (document.notes, document.links, document.fields)] == [
        ["A note."],
        ["here"],
        ["(Lee)"],
    ]


def test_list_numbers_and_pages():
    level = '<text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/>'
    items = f"<text:list-item>{p('A')}</text:list-item><text:list-item>{p('<text:soft-page-break/>B')}</text:list-item>"
    styles = f'<text:list-style style:name="L">{level}</text:list-style>'
    document = read(odt(f'<text:list text:style-name="L">{items}</text:list>', styles))
    assert (document.text, document.page_starts) == ("1. A\n\n2. B\n", (0, 6))


def test_encrypted():
    with pytest.raises(UnreadableError, match="encrypted"):
        read(odt("", manifest="<file-entry><encryption-data/></file-entry>"))
