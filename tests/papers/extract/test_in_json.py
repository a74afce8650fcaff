import json

import pytest

from tests.papers.extract.reading import mentions, problems

TITLE = "Tidal mixing in shallow estuaries"
ANSWER = f'Café 🌊 "sources":\n\n1. Müller, N. (2019). {TITLE}. *Marine Ecology*, 41, 101-119.\n\nSee doi:10.1038/ab12.'
MESSAGES = [{"role": "user", "content": "Any papers on tides?"}, {"role": "assistant", "content": ANSWER}]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", json.dumps(MESSAGES, indent=1)),
        ("a.jsonl", "\n".join(map(json.dumps, MESSAGES))),
        ("a.json", json.dumps({"mapping": {"1": {"author": {"role": "assistant"}, "content": {"parts": [ANSWER]}}}})),
        ("-", json.dumps([{"chat_messages": [{"sender": "assistant", "text": ANSWER}]}], ensure_ascii=False)),
    ],
)
def test_the_references_of_a_message_are_found_at_their_places(name, text):
    entry, link = mentions(text, name)
    assert (entry.claim.title, entry.claim.authors[0].family, link.claim.doi) == (TITLE, "Müller", "10.1038/ab12")
    assert text[link.location.start : link.location.end] == "10.1038/ab12"


@pytest.mark.parametrize(("name", "count"), [("conversations.json", 2), ("train.json", 0)])
def test_in_a_folder_only_a_file_that_is_called_a_chat_is_read(name, count):
    assert len(mentions(json.dumps(MESSAGES), name, named=False)) == count


def test_a_broken_message_is_reported():
    assert [line for line, _ in problems('[{"role": "assistant",\n"content": "See \\x it"}]', "a.json")] == [2]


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
