"""Papers as chatbots and people loosely give them: none is lost, and no real one is accused."""

import pytest
from msgspec.structs import replace

from tests.papers.extract.reading import mentions, only
from tests.papers.judging import claim, judged, told
from tests.papers.library import LSTM
from verify_refs.lookup import Answered
from verify_refs.papers.judge import verdict
from verify_refs.papers.judge.dossier import Consultation, PaperDossier
from verify_refs.papers.services import CROSSREF
from verify_refs.papers.sources.queries import Records
from verify_refs.papers.terms import terms_of
from verify_refs.papers.work import Work

TITLE = "Tidal gating of sleep in pilots"
LINK = f"https://doi.org/{LSTM.doi}"


def in_an_answer(text):
    return mentions(f"Here is what I found.\n\n{text}\n\nAsk for more.", "answer.md")


@pytest.mark.parametrize(
    ("source", "is_private"),
    [
        ("Working draft", True),
        ("Manuscript in progress", True),
        ("Clinical study report, Acme Pharma", True),
        ("Teams message", True),
        ("Lab notebook 7", True),
        ("In prep", True),
        ("Not yet published", True),
        ("Privileged and confidential", True),
        ("Sleep Medicine", False),
        ("Equine Veterinary Journal", False),
    ],
)
def test_a_source_that_was_never_published_is_kept_at_home(source, is_private):
    paper = only(f"References\n\nQuill, M. (2024). {TITLE}. {source}.")
    assert (terms_of(paper).title != TITLE) is is_private


@pytest.mark.parametrize("note", ["HERON IS WRONG", "Heron to check", "ask Heron"])
def test_a_note_inside_an_entry_is_cut(note):
    assert "heron" not in only(f"Quill, M. (2024). {TITLE} [{note}]. Sleep, 4, 1-9.").string.lower()


@pytest.mark.parametrize(
    ("words", "is_error"),
    [
        ("Why Networks Need A Memory", False),
        ("Short Spells Of Memory Explained", False),
        ("Tidal Gating Of Memory In Pilots", True),
        (TITLE, True),
    ],
)
def test_a_link_on_the_subject_of_its_work_may_be_the_writers_own_words(words, is_error):
    (mention,) = in_an_answer(f"- [{words}]({LINK})")
    outcome = told(mention.claim, LSTM)
    assert ("!" in outcome) is is_error
    assert not outcome.startswith("verified")


@pytest.mark.parametrize(("authors", "is_error"), [("Sepp, H., & Jürgen, S.", False), ("Sepp, K., & Jonas, S.", True)])
def test_given_names_for_surnames_are_a_slip(authors, is_error):
    initialled = replace(LSTM, authors=("Hochreiter, S.", "Schmidhuber, J."))
    outcome = told(f"{authors} (1997). Long short-term memory. Neural Computation, 9, 1735-1780.", initialled)
    assert outcome == f"miscited wrong-authors{'!' if is_error else ''}"


@pytest.mark.parametrize(
    ("ending", "doi"), [("Put in your DOI, such as 10.1000/abc", None), ("doi:10.1000/abc", "10.1000/abc")]
)
def test_an_example_in_a_remark_is_not_the_entrys_doi(ending, doi):
    assert only(f"Quill, M. (2024). {TITLE}. Sleep, 4, 1-9. {ending}").doi == doi


@pytest.mark.parametrize(
    "source",
    ["Port Louis: The Island Academy of Arts and Letters", "Morges: Night Flying Working Group, Air Commission"],
)
def test_a_missed_work_with_an_imprint_is_not_accused(source):
    assert told(f"Quill M, Ash B. 2010. {TITLE}. {source}.") == "unchecked"


@pytest.mark.parametrize(
    "text",
    [
        "- **TideNet** (Quill et al., ICML 2022): a baseline.",
        "Pilots sleep badly (Quill and Ash, 2018, *Sleep*).",
        f"{TITLE}\nM Quill, B Ash - Ecology letters, 2018 - example.org\nCited by 4",
        f"1. {TITLE}. Mary Quill, Ben Ash. NeurIPS 2023.",
        f"So says a 2018 study published in *Sleep* (“{TITLE}”).",
    ],
)
def test_a_work_with_its_venue_is_listed(text):
    assert len(in_an_answer(text)) == 1


def test_a_citation_with_no_venue_is_left_alone():
    assert not in_an_answer("Pilots sleep badly (Quill et al., Table 2, 2018; Ash et al., 2019).")


@pytest.mark.parametrize(
    "text",
    [
        f"### {TITLE}\n\nMary Quill, Ben Ash\n\n{LINK}",
        f"**2. {TITLE}**\n\nPilots sleep badly.\n\n[Read it]({LINK})",
        f"1. {TITLE}\n   - Authors: Quill, Ash\n   - [PDF]({LINK}) | [Abstract]({LINK})",
    ],
)
def test_a_title_above_its_link_is_compared(text):
    assert {(one.claim.title, one.claim.doubtful) for one in in_an_answer(text)} == {(TITLE, True)}


@pytest.mark.parametrize(
    ("name", "content", "dois"),
    [
        ("a.py", 'def f():\n    """Sums.\n\n    See doi:10.1038/ab12."""\n', ["10.1038/ab12"]),
        ("a.py", "x = 1  # after https://doi.org/10.1038/ab12\n", ["10.1038/ab12"]),
        ("a.py", 'x = "# doi:10.1038/ab12"\ny = f(\n    """doi:10.1038/ab13""")\n', []),
        ("a.ipynb", '{"cells": [{"cell_type": "markdown", "source": ["doi:10.1038/ab12\\n", "b"]}]}', ["10.1038/ab12"]),
        ("a.ipynb", '{"cells": [{"cell_type": "code", "source": "f(\'doi:10.1038/ab12\')"}]}', []),
    ],
)
def test_code_is_read_only_where_it_is_prose(name, content, dois):
    assert [one.claim.doi for one in mentions(content, name)] == dois


def test_an_example_after_an_entry_with_no_source_is_not_its_doi():
    assert not only(f"Quill M. {TITLE}. 2024. Put in a DOI, such as 10.1000/abc or 10.1234/def.").doi


def test_a_table_whose_only_year_follows_a_venue_is_read():
    table = f"| Model | Paper | Venue |\n|---|---|---|\n| TideNet | {TITLE} | ICML 2022 |\n"
    assert len(mentions(table, "answer.md")) == 1


@pytest.mark.parametrize(("article", "is_settled"), [("ab12", True), ("ab99", False)])
def test_a_title_that_is_found_first_does_not_excuse_its_link(article, is_settled):
    cited = "Hochreiter, S., & Schmidhuber, J. (1997). Long short-term memory. Neural Computation, 9, 1735-1780."
    dossier = PaperDossier(only(f"{cited} https://www.nature.com/articles/{article}"))
    dossier.add(Consultation(CROSSREF, "title", "", Answered(Records((replace(LSTM, doi="10.1038/ab12"),)), "")))
    assert verdict.is_settled(dossier) is is_settled


@pytest.mark.parametrize(
    ("cited", "is_skipped"),
    [
        (f"World Health Organization. (2021). {TITLE}. https://www.who.int/publications/tides", False),
        (f"Quill, M. (2021, May 4). {TITLE}. The Atlantic. https://www.theatlantic.com/tides", False),
        (f"Quill, M. (2021). {TITLE} [Data set]. Zenodo. https://zenodo.org/records/1", False),
        ("Quill, M. (2021). Notes on spring tides. https://example.com/tides", False),
        ("Quill, M. (2021). Notes on tides. https://example.com/tides", True),
        (f"Quill, M. (n.d.). {TITLE}. https://example.com/tides", True),
        (f"Wikipedia contributors. (2021). {TITLE}. https://en.wikipedia.org/wiki/Tide", True),
    ],
)
def test_a_signed_and_dated_work_with_a_link_is_no_plain_web_page(cited, is_skipped):
    assert bool(verdict.without_lookup(claim(cited))) is is_skipped
    assert is_skipped or told(cited) == "unchecked"


def test_a_data_set_with_a_link_is_confirmed_by_its_record():
    record = Work("datacite", TITLE, authors=("Quill, Marta",), years=(2021,), doi="10.5281/zenodo.1")
    cited = f"Quill, M. (2021). {TITLE} [Data set]. Zenodo. https://zenodo.org/records/1"
    assert terms_of(claim(cited)).title == TITLE
    assert judged(cited, record).verdict == "verified"
