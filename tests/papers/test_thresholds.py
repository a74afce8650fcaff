"""A pair on each side of each threshold, so that none can move unnoticed."""

from datetime import date

import pytest
from msgspec.structs import replace

from tests.papers.judging import told
from tests.papers.library import GELU, LSTM, fields_of
from verify_refs.papers import steps
from verify_refs.papers.claim import Author, PaperClaim
from verify_refs.papers.compare import leftovers, names, numbers, people, titles, venues
from verify_refs.papers.compare.match import match
from verify_refs.papers.judge import details
from verify_refs.papers.work import Work

LETTERS = "abcdeghijklmnopqrstuvwxy" * 5


def _differing(count):
    """Two titles of 100 letters, in words of ten, that differ in their first so many letters but for a digit each."""
    title = " ".join(LETTERS[start : start + 10] for start in range(0, 100, 10))
    places = {(n % 10) * 11 + n // 10 for n in range(count)}
    return "".join("0" if n in places else letter for n, letter in enumerate(title)), title


def _likeness(cited, found):
    return titles.compare(cited, found).name


def _same(one, other):
    return names.is_same_person(names.split(one), names.split(other))


def _crowd(count, source="crossref"):
    return Work(source, authors=tuple(f"{LETTERS[n % 24]}{LETTERS[n // 24]}x, Ann".title() for n in range(count)))


def _first(count, work, *others):
    cited = [Author(*name.split(", ")) for name in (*work.authors[:count], *others)]
    return people.compare(PaperClaim(authors=tuple(cited)), work)


def _pages(cited, found, **more):
    return numbers.pages(PaperClaim(pages=cited, **more), Work("crossref", pages=found)).name


def _misread(title, **more):
    paper = PaperClaim(title, string=title, doi=LSTM.doi, **more)
    return match(paper, LSTM).title is None


def _look_alike(**changes):
    return told(fields_of(LSTM, doi=None, title="Long short-term memories", **changes), LSTM).startswith("not_found")


def _preprint_before(years):
    paper = PaperClaim(LSTM.title, (Author("Hochreiter"),), True, 1997 - years, genre="preprint")
    return "wrong-year" not in told(paper, LSTM)


def _unlisted(age):
    year = date.today().year - age
    return "wrong-venue" in told(fields_of(GELU, booktitle="ICML", year=str(year)), replace(GELU, years=(year,)))


def _formula(prose):
    return _likeness(f"{prose} in l2", f"{prose} in $\\ell^2_p$") == "SAME"


def _is_second_work(text):
    return bool(leftovers.second_reference(f"{LSTM.title}, 1997. {text} 2020", 1997, LSTM))


PLACED = {"doubtful": True, "volume": "9", "pages": "1735"}
# For each threshold: a test, then arguments that just pass it and arguments that just fail it.
PAIRS = {
    "near ratio": (lambda n: _likeness(*_differing(n)) == "NEAR", 18, 19),
    "answer ratio": (lambda n: titles.answers_search(*_differing(n)), 30, 31),
    "unrelated ratio": (
        lambda t: _likeness(t, "ox on a wet hill") == "NEAR",
        "hippopotamus on a wet hill",
        "hippopotamus-calves on a wet hill",
    ),
    "formula ratio": (_formula, "Ridge maps", "Ridge"),
    "distinctive words": (titles.is_distinctive, "Long short-term memory", "Deep residual learning"),
    "words a slip": (
        lambda end: _likeness(f"Silt moves through {end}", "Silt moves through tidal inlets") == "NEAR",
        "tidal marshes",
        "salty marshes",
    ),
    "words held whole": (
        lambda title: _likeness(title, f"{title} under winter storms") == "NEAR",
        "Silt moves in tidal inlets",
        "Silt in tidal inlets",
    ),
    "letters anywhere": (
        lambda title: titles.stands_in(title, f"Varga on {title} again", anywhere=True),
        "silt in the tidal marshes",
        "silt in the tidal inlets",
    ),
    "misspelt surname": (lambda name: _same("Miller, J.", name), "Muller, J.", "Keller, J."),
    "shortest misspelt": (lambda pair: _same(*pair), ("Wang, J.", "Whang, J."), ("Lee, J.", "Leen, J.")),
    "given name": (lambda pair: _same(*pair), ("Li, Mohamed", "Li, Muhamed"), ("Li, Marina", "Li, Karina")),
    "long list": (lambda n: not _first(n, _crowd(9)).omitted, 6, 5),
    "collaboration": (
        lambda n: not people.compare(PaperClaim(authors=(Author("Acme Team", is_group=True),)), _crowd(n)).faults,
        25,
        24,
    ),
    "OpenAlex's authors": (lambda n: not _first(n, _crowd(n, "openalex"), "Quill, M.").faults, 100, 99),
    "share of the shorter": (
        lambda name: venues.agree(name, "Tidal Silt Flow Models"),
        "Tidal Silt Flow Theory",
        "Tidal Silt Wave Theory",
    ),
    "share of the longer": (
        lambda name: venues.agree("Tidal Silt", name),
        "Tidal Silt Flow Models",
        "Tidal Silt Flow Wave Models",
    ),
    "share of a famous name": (
        lambda name: venues.agree(name, "Conference on Research and Development in Information Retrieval"),
        "Research in Information Retrieval",
        "Information Retrieval",
    ),
    "words of a meeting": (
        lambda name: venues.agree(name, "Tidal Silt Flow Wave Models Under Ice Near Baltic Coasts"),
        "Tidal Silt Flow Wave",
        "Tidal Silt Flow",
    ),
    "words of a journal": (
        lambda name: venues.agree(name, "Proceedings of the Royal Society B: Biological Sciences", is_journal=True),
        "Proc Biol Sci",
        "Proc Sci",
    ),
    "years apart": (lambda year: numbers.year(PaperClaim(year=year), LSTM).name == "AGREES", 1998, 1999),
    "last page": (lambda pages: _pages(pages, "10-20") == "AGREES", "10-21", "10-22"),
    "longest article": (lambda page: _pages(page, "200", in_note=True) != "DIFFERS", "300", "301"),
    "page digits": (lambda number: _pages("20-29", number) != "DIFFERS", "10004", "1004"),
    "look-alike": (lambda changes: _look_alike(**changes), {"year": "2005", "volume": "17"}, {"year": "2005"}),
    "words of a title": (_misread, "Harbour", "Harbour pilots"),
    "words of a doubtful title": (lambda t: _misread(t, **PLACED), "Harbour pilots sleep", "Harbour pilots sleep well"),
    "shortest word": (lambda word: bool(leftovers.unexplained(word, LSTM)), "silt", "mud"),
    "words of a reference": (_is_second_work, "Quill, Ashgrove, Geology", "Quill, Geology"),
    "stem": (lambda word: titles.share_words("Tidal transport", f"Tidal {word}"), "transpire", "transform"),
    "telling word": (lambda word: titles.share_words(f"Tidal {word}", f"Tidal {word}"), "silt", "mud"),
    "words before a break": (titles.is_cut_off, "Silt in inlets of", "Silt inlets of"),
    "surname part": (lambda name: bool(_first(0, LSTM, f"Hochreiter {name}, S.").misspelt), "Osei", "Ney"),
    "strangers a shared author": (lambda n: people.Agreement(shared=1, strangers=("A",) * n).overlaps, 2, 3),
    "right names a wrong one": (
        lambda n: details.authors_mislead(PaperClaim(), people.Agreement(shared=n, renamed=(("A", "B"),) * 2)),
        4,
        5,
    ),
    "lone phrase": (steps._is_long, "deep residual learning", "deep learning"),
    "years to print": (_preprint_before, 3, 4),
    "years to index": (_unlisted, 2, 1),
}


@pytest.mark.parametrize("threshold", PAIRS)
def test_each_side(threshold):
    test, inside, outside = PAIRS[threshold]
    assert test(inside)
    assert not test(outside)
