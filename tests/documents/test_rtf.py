import pytest

from tests.documents.factories import read, spans
from verify_refs.core.errors import UnreadableError


def rtf(body):
    return read(r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Times;}{\f1\fcharset204 Arial;}}" + body + "}")


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"{\i Roe} v.\~Wade\par\par \'a7 5\endash 6 \ldblquote x\rdblquote ", "Roe v.\u00a0Wade\n\n§ 5–6 “x”"),
        (r"\u321?\'f3d\u378\'3f {\uc0\u-10179\u-8704}!", "Łódź 😀!"),
        ("Müller, 410\u00a0U.S.", "Müller, 410\u00a0U.S."),
        (r"{\f1\'c0}\'c0", "АÀ"),
        (r"410 U.S. {\deleted 999\par}{\revised 113}", "410 U.S. 113"),
        (r"{\header Head}{\info{\title T}}{\*\unknown x}{\pict\bin3 }}}}{\v hidden}Seen", "Seen"),
        ("410 U.\r\nS. 113\\\nNext", "410 U.S. 113\n\nNext"),
        (r"544{\super 12} and", "544¹² and"),
        (r"Text\par\trowd\intbl Roe\cell 410 U.S. 113\cell\row After", "Text\n\nRoe\t410 U.S. 113\n\nAfter"),
        (r"{\listtext 1.\tab}First\par{\listtext\'b7\tab}Second", "1. First\n\n- Second"),
        (r"a{\shp{\*\shpinst{\sp{\sn x}{\sv 1}}{\shptxt Boxed\par}}{\shprslt Boxed}}b", "ab\n\nBoxed"),
    ],
)
def test_text(body, text):
    assert rtf(body).text == f"{text}\n"


def test_footnotes_are_kept_unless_deleted():
    document = rtf(r"Iqbal,{\super\chftn{\*\footnote\chftn A note.}} 556{\deleted{\footnote Gone.}}\par Later")
    assert document.text == "Iqbal, 556\n\nA note.\n\nLater\n"
    assert (spans(document, document.notes), document.notes[0].anchor) == (["A note."], 6)


def test_a_link():
    document = rtf(r'See {\field{\*\fldinst{HYPERLINK "https://example.org/"}}{\fldrslt this}}.')
    assert (spans(document, document.links), document.links[0].url) == (["this"], "https://example.org/")


@pytest.mark.parametrize(
    ("source", "cause"),
    [(r"{\rtf1 cut {\i short", "incomplete"), (r"{\rtf1 a}b\par c}", "damaged"), (r"{\rtf1" + "{" * 500, "nested")],
)
def test_unreadable(source, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(source)
