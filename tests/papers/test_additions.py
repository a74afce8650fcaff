"""A real work with something invented beside it, and slips that add up to another work."""

import pytest

from tests.papers.extract.reading import only
from tests.papers.judging import told
from tests.papers.library import ADAM, LSTM, SHANNON

HEAD = "Hochreiter, S., & Schmidhuber, J. (1997). Long short-term memory."
WHOLE = f"{HEAD} Neural Computation, 9, 1735-1780."
THEORY = "Shannon, C. E. ({}). A mathematical theory of {}. {}."
BELL = "Bell System Technical Journal, 27, 379-423"


@pytest.mark.parametrize(
    ("cited", "expected"),
    [
        (f"{WHOLE} doi:{LSTM.doi} https://doi.org/{LSTM.doi}", "verified"),
        (f"{WHOLE} doi:{LSTM.doi} https://doi.org/10.1162/neco.1997.77", "verified unexplained-text"),
        (f"{WHOLE} doi:10.11/neco.1997.77", "verified unexplained-text"),
        (f"{WHOLE} arXiv:1701.XXXXX", "verified unexplained-text"),
        (f"{WHOLE} https://example.org/7", "verified part-not-compared"),
        (f"{HEAD} PhD thesis, MIT.", "verified venue-unconfirmed"),
        (WHOLE.replace("1997", "1998"), "verified wrong-year"),
        (WHOLE.replace(", & Schmidhuber, J.", ", Schmidhuber, J., et al."), "verified part-not-compared"),
        (WHOLE.replace("Hochreiter, S.", "Quill, M."), "miscited wrong-authors!"),
        (WHOLE.replace("Schmidhuber, J.", "Quill, M."), "miscited wrong-authors"),
        (f"{HEAD} Nature, 400, 11-19.", "miscited wrong-venue part-not-compared"),
        (f"{HEAD} Nature, 400, 11-19.".replace("1997", "2009"), "miscited wrong-year! wrong-venue part-not-compared"),
        (THEORY.format(1948, "communications", BELL), "miscited wrong-title"),
        (THEORY.format(1948, "no communication", BELL), "miscited wrong-title!"),
        (THEORY.format(1948, "computation", "Animal Behaviour"), "miscited wrong-title! wrong-venue"),
    ],
)
def test_a_string(cited, expected):
    assert told(cited, LSTM, SHANNON) == expected


def test_a_workshop_of_the_meeting_is_not_the_meeting():
    cited = f"Kingma, D. P., & Ba, J. (2015). {ADAM.title}. In ICLR"
    assert told(f"{cited}.", ADAM) == "verified"
    assert told(f"{cited} Workshop on Tides.", ADAM) == "verified venue-unconfirmed"


def test_a_link_to_another_doi_in_an_entry_with_fields():
    entry = f"@article{{k, title={{{LSTM.title}}}, doi={{{LSTM.doi}}}, url={{https://doi.org/10.1162/neco.77}}}}"
    assert told(only(entry, "a.bib"), LSTM) == "verified unexplained-text"


def test_an_identifier_among_unread_words_says_so():
    assert told(only(f"It was tried on pilots (doi:{LSTM.doi})."), LSTM) == "verified part-not-compared"
    assert told(only(f"doi:{LSTM.doi}"), LSTM) == "verified"
