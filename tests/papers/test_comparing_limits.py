"""A pair on each side of the lengths and shares that decide whether two words, names or venues are one."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tests.papers.library import LSTM
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.compare import names, people, titles, venues
from verify_refs.papers.compare.match import _can_differ
from verify_refs.papers.judge import abstracts, coverage, remainder
from verify_refs.papers.judge.dossier import PaperDossier

LONG = "Silt moves through the tidal inlets"


def _same(pair):
    return names.is_same_person(*map(names.split, pair))


def _is(likeness, found):
    return lambda cited: titles.compare(cited, found).name == likeness


def _is_near_with_two_slips(middle):
    return _is("NEAR", f"Silt {middle} tidal inlets")(f"Silt {middle} windswept peatbogs")


def _has_unread(title):
    return remainder._has_unread_title(PaperDossier(PaperClaim(title)), [SimpleNamespace(title=None, work=LSTM)])


def _is_searched(year):
    return not coverage.why_by_hand(PaperClaim("The flow of silt in the inlets", year=year, genre="article"))


# For each threshold: a test, then an argument that just passes it and one that just fails it.
PAIRS = {
    "misspelt surname": (_same, ("Miller, J.", "Muller, J."), ("Mason, J.", "Cason, J.")),
    "name in capitals": (lambda given: len(names.name_of(given, "LEE").given) == 1, "ANN", "JR"),
    "shared word of a surname": (_same, ("Kim Osei, J.", "Kim Varga, J."), ("Ng Osei, J.", "Ng Varga, J.")),
    "inner name": (_same, ("Li, Anna", "Li, Tiziannah"), ("Li, Ian", "Li, Damian")),
    "group's initials": (people._initials, "World Health Organization", "United Nations"),
    "glued surname": (lambda name: people._named_in(f"J{name}", [names.split(f"{name}, J.")], "Silt"), "Wang", "Lee"),
    "given name": (lambda given: people._is_misread(names.name_of(given, "Memory"), {"memory"}), "An", "Ann"),
    "subtitle as a venue": (
        lambda venue: _can_differ(PaperClaim(string="x", genre="article"), venue, LSTM),
        "Term Mem",
        "Term Memo",
    ),
    "unrelated ratio": (_is("NEAR", "ox on a wet hill"), "grandfather on a wet hill", "grandfathers on a wet hill"),
    "words a slip": (_is_near_with_two_slips, "is on its way to", "is on way to"),
    "same start": (
        _is("NEAR", "Interdisciplinarity on a hill"),
        f"Inte{'z' * 20} on a hill",
        f"Int{'z' * 20} on a hill",
    ),
    "end of a remark": (
        lambda word: _is("OTHER", f"{LONG} {word}: Comment")(f"{LONG} {word}"),
        "this moment",
        "near Emmental",
    ),
    "main title": (lambda main: _is("SAME", f"{main}: a study of silt")(main), "GAN", "GP"),
    "breaks": (_is("SAME", "Silt: mud: ice: rock: wave: end"), "Silt: mud: ice: rock", "Silt: mud: ice: rock: wave"),
    "share of the shorter": (
        lambda start: venues.agree(f"{start} Flow", f"{start} Wave"),
        "Baltic Tidal Silt",
        "Tidal Silt",
    ),
    "share of a famous name": (
        lambda pair: venues.agree(*pair),
        ("Research in Information Retrieval", "Conference on Research and Development in Information Retrieval"),
        ("Uncertainty in Intelligence", "Conference on Uncertainty in Artificial Intelligence"),
    ),
    "contraction": (lambda short: venues._abbreviates(short, "management"), "mgt", "mt"),
    "whole word": (lambda short: venues._abbreviates(short, "management"), "mngmt", "mngmnt"),
    "ending": (lambda full: venues._abbreviates("botany", full), "botanica", "botanical"),
    "acronym": (lambda acronym: venues._shares_acronym(acronym, "Tidal Silt Flow"), "TSF", "TS"),
    "initials": (lambda short: venues._is_its_initials(short, "Tidal Silt Flow Wave"), "T.S.F.W", "T.S.F.W."),
    "capitals": (lambda name: venues._shares_acronym(name, "Tidal Silt Flow"), "TSF 2020 BERLIN", "TSF 2020 HAMBURG"),
    "glued venue": (lambda name: venues.stands_in(name, name.replace(" ", "")), "Tidal Silt", "Tide Silt"),
    "label": (venues.is_known, "acl anthology", "acl knee surgery"),
    "word of an unread title": (_has_unread, "Mud", "Ox"),
    "abstract": (lambda words: abstracts.reader([replace(LSTM, abstract="silt " * words)]), 25, 24),
    "first indexed year": (_is_searched, 1970, 1969),
}


@pytest.mark.parametrize("threshold", PAIRS)
def test_each_side(threshold):
    test, inside, outside = PAIRS[threshold]
    assert test(inside)
    assert not test(outside)
