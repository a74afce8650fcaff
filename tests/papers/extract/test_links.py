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
        # Each side of the fewest words that make a title.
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
        f"- [Tidal Sleep Gating]({DOI})",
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
