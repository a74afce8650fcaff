"""Papers as records in YAML or JSON."""

import pytest

from tests.papers.extract.reading import fields, mentions, only, problems

YAML = "- title: Tidal gating\n  authors: [Mary Quill, Bo Ash]\n  year: 2018\n  doi: 10.1038/ab12\n"
JSON = '{"papers": [{"title": "Tidal gating", "authors": "Mary Quill, Bo Ash", "year": 2018, "doi": "10.1038/ab12"}]}'
CFF = """title: A program
doi: 10.5281/zenodo.1
preferred-citation:
  title: Tidal gating
  authors: [{family-names: Quill, given-names: Mary}, {family-names: Ash, given-names: Bo}]
  year: 2018
  doi: 10.1038/ab12
"""


@pytest.mark.parametrize(("text", "name"), [(YAML, "a.yml"), (JSON, "a.json"), (CFF, "CITATION.cff")])
def test_a_record_is_read(text, name):
    expected = {"title": "Tidal gating", "authors": ["Quill, Mary", "Ash, Bo"], "year": 2018, "doi": "10.1038/ab12"}
    assert fields(only(text, name), expected) == expected


def test_in_a_folder_only_a_citation_file_is_read():
    assert [len(mentions(*file, named=False)) for file in [(YAML, "a.yml"), (CFF, "CITATION.cff")]] == [0, 1]


def test_a_broken_file_is_reported():
    assert "not valid" in problems(f"{YAML}  pages: [", "a.yml")[0][1]


def test_a_list_that_holds_itself():
    assert len(mentions("&all [*all, {title: Tidal gating, doi: 10.1038/ab12}]", "a.yml")) == 1
