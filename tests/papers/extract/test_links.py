"""What links, and the words beside identifiers, claim."""

import pytest

from tests.papers.extract.reading import fields, mentions, only

DOI = "https://doi.org/10.1038/nrn2762"
TITLE = "Tidal gating of sleep in pilots"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"- [{TITLE}]({DOI})", {"title": TITLE, "doubtful": False}),
        (f"1. {TITLE} - PubMed, accessed July 4, 2025, {DOI}", {"title": TITLE, "doubtful": False}),
        (f"- **{TITLE}** [paper]({DOI})", {"title": TITLE, "doubtful": False}),
        (f"- {TITLE}: {DOI}", {"title": TITLE, "doubtful": True}),
        (f"As [{TITLE}]({DOI}) shows, it works.", {"title": TITLE, "doubtful": True}),
        (f"- [{TITLE}...]({DOI})", {"title": TITLE, "doubtful": True}),
        (f"It works ([Quill et al., 2019]({DOI})).", {"authors": ["Quill"], "year": 2019, "doubtful": False}),
        ("It works (Quill & Ash, 2020; PMID: 123456).", {"authors": ["Quill", "Ash"], "year": 2020}),
        (f"{DOI} - {TITLE}", {"title": TITLE, "doubtful": True}),
        (f"| {TITLE} | {DOI} |", {"title": TITLE, "doubtful": True}),
        (f"Quill and Ash (2021) showed that it works ({DOI}).", {"authors": ["Quill", "Ash"], "doubtful": True}),
        (f"1. **{TITLE}**\n   [Read it]({DOI})", {"title": TITLE, "doubtful": True}),
        (f"1. **{TITLE}** (2020)\n   It is short.\n   Link: {DOI}", {"title": TITLE, "doubtful": True}),
        (f"**Paper:** {TITLE}\n**Link:** {DOI}", {"title": TITLE, "doubtful": False}),
        (f"{TITLE}\n{DOI}", {"title": TITLE, "doubtful": True}),
        (f"| 3 | {TITLE} | [link]({DOI}) | good |", {"title": TITLE, "doubtful": True}),
        (f"[{TITLE}][tide]\n\n[tide]: {DOI}", {"title": TITLE, "doubtful": False}),
        (f"Read `{TITLE} <{DOI}>`_ first.", {"title": TITLE}),
        (f'It is at {DOI}, as "{TITLE}", and is short.', {"title": TITLE, "doubtful": True}),
        ("Quill and colleagues saw it in pilots (PMID: 123456).", {"authors": ["Quill"], "et_al": True}),
        # Each side of the fewest words that make a title.
        (f"- [Tidal Sleep Gating]({DOI})", {"title": "Tidal Sleep Gating", "doubtful": True}),
        (f"- [Tidal gating of sleep]({DOI})", {"title": "Tidal gating of sleep", "doubtful": True}),
        (f"- [Tidal gating of deep sleep]({DOI})", {"doubtful": False}),
        (f"- [Tidal Gating from Sleep]({DOI})", {"doubtful": False}),
        (f"- [Tidal Gating under Sleep]({DOI})", {"doubtful": True}),
    ],
)
def test_words_that_claim_something(text, expected):
    paper = only(f"# Notes\n\n{text}\n\nThe end.", "answer.md")
    assert paper.from_context
    assert fields(paper, expected) == expected


@pytest.mark.parametrize(
    "text",
    [
        f"- [Tidal Gating]({DOI})",
        f"- [Official Project Page And Demo]({DOI})",
        f"Unlike Quill and Ash (2021), we use the tide tables ({DOI}).",
        f"It is known that [tides gate the sleep of pilots]({DOI}).",
        f"It was out by then ([Nature, 2019]({DOI})).",
        f"The code is archived at {DOI}",
        "We took the data of March, 2020 (doi:10.5281/zenodo.13).",
    ],
)
def test_words_that_claim_nothing(text):
    assert not only(f"# Notes\n\n{text}\n\nThe end.", "answer.md").from_context


@pytest.mark.parametrize(
    ("address", "doi"),
    [
        ("https://www.nature.com/articles/s41586-020-2649-2", "10.1038/s41586-020-2649-2"),
        ("https://www.jstor.org/stable/3250990", "10.2307/3250990"),
        ("https://aclanthology.org/2020.acl-main.447/", "10.18653/v1/2020.acl-main.447"),
        ("https://www.sciencedirect.com/science/article/pii/S1087079222009991", None),
        ("https://openreview.net/forum?id=abc", None),
    ],
)
def test_a_publishers_link_is_no_web_page(address, doi):
    (mention,) = mentions(f"@online{{k, author={{Quill, M}}, title={{{TITLE}}}, url={{{address}}}}}", "refs.bib")
    assert (mention.claim.genre, mention.claim.doi) == ("unknown", doi)
    assert mention.identity == "tidal gating of sleep in pilots m quill"


def test_a_blog_is_still_a_web_page():
    assert only(f"References\n\nQuill, M. (2022). {TITLE}. https://example.org/articles/7").genre == "web"


@pytest.mark.parametrize("others", [", 等.", " и др.", " y otros.", " u. a.", " et coll.", " m.fl."])
def test_and_others_in_other_languages(others):
    paper = only(f"References\n\nFang Y, Qian Y{others} {TITLE}. MIS Quarterly, 2018, 42(4): 1303-1329.")
    expected = {"authors": ["Fang, Y", "Qian, Y"], "et_al": True, "title": TITLE}
    assert fields(paper, expected) == expected


def test_an_identifier_takes_no_title_from_another_item():
    assert not only(f"# Notes\n\n- **{TITLE}**\n- {DOI}\n\nThe end.", "answer.md").from_context


@pytest.mark.parametrize(
    "after", ["[4]", "[2,3].", "³", "—a classic", "【7†source】", ":contentReference[oaicite:2]{index=2}"]
)
def test_a_doi_ends_before_a_mark(after):
    assert only(f"# Notes\n\nIt is at {DOI}{after}\n\nThe end.", "answer.md").doi == "10.1038/nrn2762"


def test_an_old_doi_keeps_its_brackets():
    doi = "10.1890/0012-9658(2002)083[1421:sdeolc]2.0.co;2"
    assert only(f"# Notes\n\nIt is at doi:{doi}.\n\nThe end.", "answer.md").doi == doi


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("It is known (arXiv 2101.00001, arXiv preprint 2101.00002).", ["arXiv:2101.00001", "arXiv:2101.00002"]),
        ("It is at arxiv.org/abs/2101.00001 now.", ["arXiv:2101.00001"]),
        ("It is known (PubMed ID 123456; PMCID: PMC654321).", ["PMID 123456", "PMC654321"]),
        ("It is [arXiv:2101.00001](https://arxiv.org/abs/2101.00002).", ["arXiv:2101.00002", "arXiv:2101.00001"]),
        ("It is [arXiv:2101.00001](https://arxiv.org/abs/2101.00001v2).", ["arXiv:2101.00001v2"]),
        ("It is known (doi:10.1234/tide.2020.7).", ["doi:10.1234/tide.2020.7"]),
        ("It has the DOI `10.1038/nrn2762`.", ["doi:10.1038/nrn2762"]),
        ("Give a DOI such as 10.1234/abcd or `10.1038/abcd`.", []),
    ],
)
def test_identifiers_in_a_sentence(text, names):
    assert [one.text for one in mentions(f"# Notes\n\n{text}\n\nThe end.", "answer.md")] == names


def test_identifiers_in_the_body_of_a_latex_file():
    tex = rf"\acmDOI{{10.1145/1.2}}\begin{{document}}Read \href{{{DOI}}}{{{TITLE}}} and \url{{doi.org/10.1007/3\_4}}."
    found = [(one.claim.doi, one.claim.title) for one in mentions(tex, "a.tex")]
    assert found == [("10.1038/nrn2762", TITLE), ("10.1007/3_4", None)]


@pytest.mark.parametrize(
    ("source", "genre"),
    [
        ("Sleep Research Letters. https://example.org/7", "article"),
        ("Chronobiology International. https://example.org/7", "report"),
        ("https://example.org/~quill/tides.pdf", "report"),
        ("Medium. https://medium.example/7", "web"),
        ("Harvard Business Review. https://hbr.example/7", "web"),
    ],
)
def test_a_link_makes_a_web_page_only_of_what_is_on_its_own_site(source, genre):
    assert only(f"References\n\nQuill, M., & Ash, B. (2022). {TITLE}. {source}").genre == genre
