import json

import pytest

from tests.papers.extract.reading import mentions, problems

TITLE = "Tidal mixing in shallow estuaries"
ANSWER = f'Café 🌊 "sources":\n\n1. Müller, N. (2019). {TITLE}. *Marine Ecology*, 41, 101-119.\n\nSee doi:10.1038/ab12.'


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", json.dumps({"notes": [ANSWER]}, indent=1)),
        ("a.ipynb", json.dumps({"cells": [{"cell_type": "markdown", "source": ANSWER.splitlines(True)}]}, indent=1)),
    ],
)
def test_the_references_of_a_string_are_found_at_their_places(name, text):
    entry, link = mentions(text, name)
    assert (entry.claim.title, entry.claim.authors[0].family, link.claim.doi) == (TITLE, "Müller", "10.1038/ab12")
    assert text[link.location.start : link.location.end] == "10.1038/ab12"


def test_a_broken_string_is_reported():
    assert [line for line, _ in problems('["Lee, A. (2020). Tides.",\n"See \\x it"]', "a.json")] == [2]


ENTRY = f"Quill, M. (2021). {TITLE}. Sleep Medicine, 4, 1-9."


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ipynb", {"cells": [{"cell_type": "markdown", "source": ["# References\n", "\n", ENTRY]}]}),
        ("a.ipynb", {"cells": [{"cell_type": "markdown", "source": ENTRY, "metadata": {}}]}),
        ("a.json", {"references": [ENTRY]}),
        ("a.json", [{"title": TITLE, "authors": ["Marta Quill"], "year": 2021}]),
        ("a.yml", f"references:\n  - {ENTRY}\n"),
    ],
)
def test_a_reference_among_data_is_not_lost(name, content):
    (found,) = mentions(content if isinstance(content, str) else json.dumps(content, indent=1), name)
    assert TITLE in found.text


@pytest.mark.parametrize("root", ["PubmedArticleSet><PubmedArticle", "TEI><listBibl", "modsCollection"])
def test_a_bibliography_in_other_xml_is_reported(root):
    assert "format that is not read" in problems(f"<?xml version='1.0'?><{root}>", "a.xml")[0][1]
