import base64
import json
from xml.sax.saxutils import escape

import pytest

from tests.documents.factories import docx, paragraph, run
from tests.papers.extract.reading import fields, found_in, mentions, only, problems, titles
from verify_refs.core.errors import UnreadableError

TITLE = "Tidal mixing in shallow estuaries"
WORK = {"title": TITLE, "authors": ["Müller, Jörg"], "year": 2019, "venue": "Marine Ecology", "volume": "41"}
WORK |= {"pages": "101-119", "doi": "10.1007/s1", "genre": "article"}
PRINTED = f"Müller, J. (2019). {TITLE}. Marine Ecology, 41, 101–119."
RIS = f"""TY  - JOUR
AU  - Müller, Jörg
TI  - {TITLE}
T2  - Marine Ecology
PY  - 2019/05//
VL  - 41
SP  - 101
EP  - 119
DO  - 10.1007/S1
ER  -
"""
NBIB = """PMID- 123
VI  - 41
DP  - 2019 May
TI  - Tidal mixing in
      shallow estuaries.
PG  - 101-119
LID - S0140 [pii]
LID - 10.1007/s1 [doi]
FAU - Müller, Jörg
AU  - Müller J
JT  - Marine Ecology
"""
ENW = f"%0 Journal Article\n%T {TITLE}\n%A Müller, Jörg\n%J Marine Ecology\n%V 41\n%P 101-119\n%D 2019\n%R 10.1007/s1\n"
CSL = {"id": "m", "type": "article-journal", "title": TITLE, "author": [{"family": "Müller", "given": "Jörg"}]}
CSL |= {"container-title": "Marine Ecology", "issued": {"date-parts": [[2019, 5]]}, "volume": 41, "page": "101–119"}
CSL |= {"DOI": "10.1007/s1"}
RECORD = f"""<record><ref-type name="Journal Article">17</ref-type>
<contributors><authors><author><style>Müller, Jörg</style></author></authors></contributors>
<titles><title>{TITLE}</title><secondary-title>Marine Ecology</secondary-title></titles>
<pages>101-119</pages><volume>41</volume><dates><year>2019</year></dates>
<electronic-resource-num>10.1007/s1</electronic-resource-num></record>"""
CITATION = """<element-citation publication-type="journal"><person-group person-group-type="author">
<name><surname>M&uuml;ller</surname><given-names>Jörg</given-names></name></person-group>
<article-title>Tidal mixing in <italic>shallow</italic> estuaries</article-title><source>Marine Ecology</source>
<year>2019</year><volume>41</volume><fpage>101</fpage><lpage>119</lpage>
<pub-id pub-id-type="doi">10.1007/s1</pub-id></element-citation>"""
BIBER = r"""% $ biblatex bbl format version 3.2 $
\entry{m}{article}{}
  \name{author}{1}{}{%
    {{hash=1}{%
       family={M\"{u}ller}, familyi={M\bibinitperiod}, given={Jörg}}}%
  }
  \field{journaltitle}{Marine Ecology}
  \field{title}{Tidal mixing in {shallow} estuaries}
  \field{volume}{41}
  \field{year}{2019}
  \field{pages}{101\bibrangedash 119}
  \verb{doi}
  \verb 10.1007/s1
  \endverb
\endentry
"""
BBL = r"""\begin{thebibliography}{1}
\bibitem[{M\"uller(2019)}]{m}
J{\"o}rg M{\"u}ller.
\newblock \href {https://doi.org/10.1007/s1} {Tidal mixing in shallow estuaries}.
\newblock \emph{Marine Ecology}, 41\penalty0 (2):\penalty0 101--119, 2019.
\end{thebibliography}
"""


def jats(*refs, doctype='<!DOCTYPE article SYSTEM "jats.dtd">'):
    return (
        f"{doctype}<article><back><ref-list>{''.join(f'<ref>{ref}</ref>' for ref in refs)}</ref-list></back></article>"
    )


FILES = {
    "a.ris": RIS,
    "a.nbib": NBIB,
    "a.enw": ENW,
    "a.json": json.dumps([CSL]),
    "endnote.xml": f'<?xml version="1.0" encoding="UTF-8"?><xml><records>{RECORD}</records></xml>',
    "jats.xml": jats(CITATION),
    "biber.bbl": BIBER,
    "bibtex.bbl": BBL,
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("saved", ["as it is", "by Windows", "piped"])
def test_one_work_in_every_format(name, saved):
    content = FILES[name].replace("\n", "\r\n").encode("utf-16") if saved == "by Windows" else FILES[name]
    assert fields(only(content, "-" if saved == "piped" else name), WORK) == WORK


@pytest.mark.parametrize(
    "item",
    [
        r"N.~M{\"u}ller, ``\BIBforeignlanguage{en}{TITLE},'' \emph{Marine Ecology}, vol.~41, pp. 101--119, 2019.",
        r"\bibfield {author} {\bibinfo {author} {\bibfnamefont {J.}~\bibnamefont {M\"uller}},\ }\enquote {\bibinfo "
        r"{title} {TITLE},}\ \href@noop {} {\bibinfo {journal} {Mar. Ecol.}\ \textbf {41},"
        r"\ 101 (2019)}\BibitemShut {NoStop}",
        r"\APACinsertmetastar {m}M\"uller, J. \APACrefYearMonthDay{2019}{}{}. "
        r"{\BBOQ}\APACrefatitle {TITLE} {TITLE}.{\BBCQ} "
        r"\APACjournalVolNumPages{Marine Ecology}{41}{2}{101--119}.",
    ],
    ids=["ieee", "revtex", "apacite"],
)
def test_the_macros_of_publishers_styles(item):
    paper = only("\\bibitem{m}\n" + item.replace("TITLE", TITLE), "a.bbl")
    assert (paper.title, paper.authors[0].family, paper.year, paper.volume) == (TITLE, "Müller", 2019, "41")


def test_a_ris_record_without_its_end_is_kept_and_an_empty_one_is_reported():
    ris = f"TY  - JOUR\nTI  - Neaps\n{RIS}TY  - JOUR\nER  -\n"
    assert titles(ris, "a.ris") == [("[1]", "Neaps"), ("[2]", TITLE)]
    assert problems(ris, "a.ris") == [(13, "The entry [3] has no title, author or identifier.")]


@pytest.mark.parametrize("form", ["```json\n{}\n```\n", "// [exported]\n{}", '{{"items": {}}}'])
def test_csl_in_a_wrapper(form):
    assert titles(form.format(json.dumps([CSL])), "a.json") == [("m", TITLE)]


def test_csl_items_before_a_fault_are_kept():
    cut = json.dumps([CSL, CSL], indent=1)[:-30]
    assert titles(cut, "a.json") == [("m", TITLE)]
    assert "Item 2 is not valid JSON" in problems(cut, "a.json")[0][1]


def test_an_untagged_jats_reference_is_parsed_under_its_own_label():
    xml = jats(CITATION, f"<label>12.</label><mixed-citation>{PRINTED}</mixed-citation>")
    assert titles(xml, "a.xml") == [("[1]", TITLE), ("[12]", TITLE)]


def test_xml_entities_read_no_file(tmp_path):
    (tmp_path / "secret").write_text("hidden", encoding="utf-8")
    doctype = f'<!DOCTYPE article [<!ENTITY uuml SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    assert fields(only(jats(CITATION, doctype=doctype), "a.xml"), ["authors"]) == {"authors": ["Müller, Jörg"]}


def test_broken_xml_names_its_fault():
    with pytest.raises(UnreadableError, match="not well-formed"):
        found_in(jats(CITATION)[:-9], "a.xml")


def field(instruction, data=""):
    begin = f'<w:r><w:fldChar w:fldCharType="begin">{data}</w:fldChar></w:r>'
    marks = [f'<w:r><w:fldChar w:fldCharType="{mark}"/></w:r>' for mark in ("separate", "end")]
    return f"{begin}<w:r><w:instrText>{escape(instruction)}</w:instrText></w:r>{marks[0]}{run('(1)')}{marks[1]}"


ENDNOTE = f"<EndNote><Cite>{RECORD}</Cite></EndNote>"
ZOTERO = field("ADDIN ZOTERO_ITEM CSL_CITATION " + json.dumps({"citationItems": [{"itemData": CSL}]}))


@pytest.mark.parametrize(
    "citation",
    [
        ZOTERO,
        field(f"ADDIN EN.CITE {ENDNOTE}"),
        field("ADDIN EN.CITE.DATA", f"<w:fldData>{base64.b64encode(ENDNOTE.encode()).decode()}</w:fldData>"),
    ],
    ids=["csl", "endnote", "endnote-data"],
)
def test_a_managers_field_and_its_printed_entry_are_one_reference(citation):
    typed = "2. Chen, B. (2010). A census of wading birds. Nature, 7, 11–19."
    data = docx(paragraph("As shown ", citation), paragraph("References"), paragraph(f"1. {PRINTED}"), paragraph(typed))
    printed, by_hand, cited = mentions(data, "a.docx")
    assert (cited.identity, cited.label, fields(cited.claim, WORK)) == (printed.identity, "[1]", WORK)
    assert by_hand.claim.title == "A census of wading birds"


def test_a_printed_entry_that_was_changed_by_hand_is_checked_as_printed():
    data = docx(paragraph(ZOTERO), paragraph("References"), paragraph(PRINTED.replace("2019", "2011")))
    assert [mention.claim.year for mention in mentions(data, "a.docx")] == [2011, 2019]


def test_a_damaged_field_is_reported():
    data = docx(paragraph(field('ADDIN CSL_CITATION {"citationItems": [{')))
    assert "damaged" in problems(data, "a.docx")[0][1]


def test_csl_with_one_bare_item():
    item = '{"type": "book", "title": "Why We Sleep", "author": [{"family": "Walker"}], "issued": {"raw": "2017"}}\n'
    assert [mention.claim.title for mention in mentions(item, "one.json")] == ["Why We Sleep"]
    assert not mentions('{"type": "invoice", "title": "March", "issued": "2017-03-01"}', "bill.json")
