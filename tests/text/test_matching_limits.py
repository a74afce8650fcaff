"""A pair on each side of the limits on quotations and on support. The numbers are spelt out, so that none can move."""

from difflib import Match
from unittest.mock import patch

import pytest

from verify_refs.text import closeness, quotation, sense
from verify_refs.text.closeness import Closeness, Searchable
from verify_refs.text.stems import Weights, sentence_spans


def _is_scan_error(scanned):
    source = quotation.Text(f"The court does not weigh the {scanned} at this stage.")
    return source.find("does not weigh the evidence at this stage").is_exact


def _is_stray(size):
    return len(quotation._without_strays([Match(0, 0, size), Match(size, 50, 9)], ["word"] * 60)) == 1


def _is_taken_for_a_name(weight):
    with patch.object(closeness, "weights", return_value=Weights(1, {"zork": weight})):
        return Searchable("The carrier pays.").compare("Then Zork pays").weight == 2


def _sentences(text):
    return len(list(sentence_spans(text)))


# For each threshold: a test, then an argument that just passes it and one that just fails it.
PAIRS = {
    "ending": (_is_scan_error, "evidexce", "evidenxe"),
    "stray": (_is_stray, 2, 3),
    "negated": (lambda pair: sense.differs_by_prefix(*pair), ("able", "unable"), ("put", "input")),
    "likeness": (lambda pair: sense.invents(f"tidal inlet {pair[0]}", pair[1]), ("silt", "wild"), ("marsh", "harsk")),
    "shortest sentence": (lambda length: _sentences(f"{'x' * (length - 2)}. Next") == 2, 45, 44),
    "longest sentence": (lambda length: _sentences("x" * length) == 1, 700, 701),
    "weight of a name": (_is_taken_for_a_name, 3.5, 3.49),
    "weak in an opinion": (lambda share: Closeness(share, 1, ()).is_weak(closeness.WEAK_IN_AN_OPINION), 0.69, 0.7),
    "weak in an abstract": (lambda share: Closeness(share, 1, ()).is_weak(closeness.WEAK_IN_AN_ABSTRACT), 0.17, 0.18),
    "least weight": (lambda weight: Closeness(0, weight, ()).is_weak(0.5), 1, 0.99),
}


@pytest.mark.parametrize("threshold", PAIRS)
def test_each_side(threshold):
    test, inside, outside = PAIRS[threshold]
    assert test(inside)
    assert not test(outside)
