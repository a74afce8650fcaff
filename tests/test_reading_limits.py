"""A pair on each side of the limits that decide what a brief's or a manuscript's readers find."""

import pytest

from tests.papers.intext.test_prose import WORKS, findings, numbered, sentences
from verify_refs.cases import captions
from verify_refs.cases.us.extract import own_case
from verify_refs.papers.intext import author_year, bylines
from verify_refs.papers.intext.numbered import _numbers


def _joins_one_party(words_since_versus):
    return captions._and_joins_one_party(["Co."], ["v.", *["Pike"] * words_since_versus, "Co."])


def _is_title(line):
    return line in own_case._title_lines([line])


def _ends_the_caption(length):
    head = ["AMES v. PIKE, Defendant.", "this motion asks leave because ".ljust(length, "x"), "ORDER"]
    return "ORDER" not in own_case._title_lines(head)


def _is_a_sentence(words):
    return bool(sentences(numbered(f"{words} [1]. Much is known of it [2-4]."))[0])


def _is_listed_as_missing(number):
    return any(str(number) in one.text for one in numbered(f"Much is known of it [1-4], and more[{number}].")[4:])


def _calls_the_rest_uncited(count):
    works = [work.replace(". (", f"., & Quill, {letter}. (") for letter in "ABC" for work in WORKS][:count]
    return bool(findings(numbered("Much is known of it [1-4].", works)))


def _is_sure(text):
    return next(bylines.citations(text)).is_sure


# For each threshold: a test, then an argument that just passes it and one that just fails it.
PAIRS = {
    "words to another versus": (_joins_one_party, 5, 4),
    "plain words in prose": (_is_title, "Motion seeking early leave", "Motion seeking early leave today"),
    "longest line": (_ends_the_caption, 201, 200),
    "fewest words of a sentence": (_is_a_sentence, "Crabs follow the tide", "Crabs follow tides"),
    "longest sentence": (lambda length: _is_a_sentence("Crabs follow the ".ljust(length, "x")), 990, 1010),
    "widest range": (lambda last: len(list(_numbers(f"1-{last}"))) > 2, 101, 102),
    "furthest past the list": (_is_listed_as_missing, 14, 15),
    "least share cited": (_calls_the_rest_uncited, 8, 9),
    "species named before": (lambda year: _is_sure(f"It eats Lamna nasus (Bonnaterre, {year})."), 1960, 1959),
    "shortest respelt": (lambda name: len(author_year._respellings(name)) > 1, "varga", "chen"),
}


@pytest.mark.parametrize("threshold", PAIRS)
def test_each_side(threshold):
    test, inside, outside = PAIRS[threshold]
    assert test(inside)
    assert not test(outside)
