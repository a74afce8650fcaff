"""A pair on each side of the limits that decide whether a name agrees, and what a record can show."""

from unittest.mock import patch

import pytest
from msgspec.structs import replace

from tests.cases.us.test_judge import AT, CITED, HARLOW, dossier_of
from verify_refs.cases import names
from verify_refs.cases.claim import CaseClaim
from verify_refs.cases.names.party import read_party
from verify_refs.cases.names.party_match import match
from verify_refs.cases.opinion.reading import Reading
from verify_refs.cases.opinion.source_text import OpinionText
from verify_refs.cases.record import Opinion
from verify_refs.cases.us import plan
from verify_refs.cases.us.judge import near_matches
from verify_refs.cases.us.judge.dossier import CaseDossier


def _likeness(cited, found):
    return names.compare(f"Harlow v. {cited}", f"Harlow v. {found}").name


def _shares_common_words(pair):
    return match(*map(read_party, pair)).name == "RESEMBLES"


def _is_compared(characters):
    return OpinionText.of(Reading(HARLOW, (Opinion(type="majority", text="x" * characters),), ""))


def _looks_in_far_volumes(year):
    dossier = dossier_of(CaseClaim(replace(CITED, name="Quarles v. Benning", year=year)), [HARLOW])
    with patch.object(plan.citation_typos, "neighbours", return_value=[]) as neighbours:
        plan._ask_typos(None, dossier, AT)
    return neighbours.call_args.kwargs["far"]


# For each threshold: a test, then an argument that just passes it and one that just fails it.
PAIRS = {
    "garbled": (lambda party: _likeness("Dunmore", party) == "ALIKE", "Dinmare", "Dinmarek"),
    "common words": (
        _shares_common_words,
        ("First Home Bank", "First Home Trust"),
        ("First Home Life Motor Bank", "First Home Life Health Trust"),
    ),
    "plural": (lambda party: _likeness(party, f"{party}es") == "SAME", "Fox", "Ox"),
    "shortest word sent": (lambda party: len(names.search_words(f"Harlow v. {party}")) == 2, "Fox", "Ng"),
    "longest word sent": (lambda n: len(names.search_words(f"Harlow v. Q{'u' * (n - 1)}")[-1]) == n, 40, 41),
    "rare name": (
        lambda name: near_matches.has_common_name(CaseDossier(replace(CITED, name=name))),
        "State v. Harlow",
        "Dunmore v. Harlow",
    ),
    "orders listed since": (lambda year: replace(HARLOW, words=50, date=f"{year}-01-01").is_order, 1920, 1919),
    "shortest compared": (_is_compared, 1000, 999),
    "years in a volume": (_looks_in_far_volumes, 2010, 2009),
}


@pytest.mark.parametrize("threshold", PAIRS)
def test_each_side(threshold):
    test, inside, outside = PAIRS[threshold]
    assert test(inside)
    assert not test(outside)
