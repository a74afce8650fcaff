import pytest

from verify_refs.text.diff import differing_words
from verify_refs.text.normalise import words


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Dollár, Łukasz", ["dollar", "lukasz"]), ("classi\u00adﬁer", ["classifier"]), ("Straße_2", ["strasse", "2"])],
)
def test_words(text, expected):
    assert words(text) == expected


def test_only_the_differing_words_are_marked():
    cited, found = differing_words("It is plausible.", "it is not at all plausible")
    assert cited == [("It is plausible.", False)]
    assert found == [("it is ", False), ("not at all", True), (" plausible", False)]
