"""One parser reads a name, whether a document or a record gives it."""

import pytest

from verify_refs.papers.compare.names import is_same_person, name_of, split
from verify_refs.papers.names import person


@pytest.mark.parametrize(
    ("name", "family", "given"),
    [
        ("John Smith IV", "Smith", "John"),
        ("John Q. Smith, IV", "Smith", "John Q."),
        ("Smith IV, John", "Smith", "John"),
        ("John Smith Jnr", "Smith", "John"),
        ("John Smith 4th", "Smith", "John"),
        ("Ivanov IV", "Ivanov", "IV"),
        ("Wei Wang 0003", "Wang", "Wei"),
        ("Karl zu Guttenberg", "zu Guttenberg", "Karl"),
        ("Ann St. Clair", "St. Clair", "Ann"),
    ],
)
def test_both_sides_part_a_name_alike(name, family, given):
    author = person(name)
    assert (author.family, author.given) == (family, given)
    assert split(name) == name_of(given, family)


@pytest.mark.parametrize(
    ("given", "family", "recorded", "is_same"),
    [
        ("W.", "Li", "Wei LI", True),
        ("K.", "Guttenberg", "Karl zu Guttenberg", True),
        ("K.", "zu Solms", "Karl zu Guttenberg", False),
        ("A.", "Hopkins", "Johns Hopkins University", False),
    ],
)
def test_a_cited_name_beside_a_record(given, family, recorded, is_same):
    assert is_same_person(name_of(given, family), split(recorded)) == is_same
