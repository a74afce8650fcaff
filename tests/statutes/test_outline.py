import pytest

from verify_refs.statutes.judge.outline import Outline

CODE = Outline(
    [
        "(a) In general",
        "(1)(A) Except under subsection (q) or section 12(z)(9), a keeper shall—",
        "(i) feed the animal; and",
        "(ii) house it.",
        "(B) A keeper may not (i) sell or (ii) lend it.",
        "(2) This applies to dogs.",
        "(b) Repealed. Pub. L. 100–1",
        "(c) to (g) Repealed. Pub. L. 100–1",
        "(h) Fees",
        "(1) Fees are—",
        "(A) due—",
        "(i) yearly; or",
        "(ii) monthly.",
        "(2) They may be waived.",
        "(i) Notice",
        "(1) In writing.",
        "(2) By post.",
        "(3) In person.",
    ]
)
REGULATION = Outline(
    [
        "(a) Scope. (1) This part covers:",
        "(i) Boats that are:",
        "(A) Powered by:",
        "(1) Sail;",
        "(2) Oar; or",
        "(B) Towed;",
        "(ii) Rafts.",
        "(2) It covers no ship.",
        "(b) [Reserved]",
    ]
)


@pytest.mark.parametrize(
    ("outline", "path", "exists"),
    [
        *((CODE, path, True) for path in ("a 1 A ii", "a 1 B ii", "a 2", "h 1 A ii", "h 2", "i 3")),
        *((CODE, path, False) for path in ("q", "z", "a 3", "a 2 A", "h 3", "j", "ii", "a A")),
        *((REGULATION, path, True) for path in ("a 1 i A 2", "a 1 i B", "a 1 ii", "a 2")),
        *((REGULATION, path, False) for path in ("a 3", "a 1 iii", "a i", "c")),
    ],
)
def test_a_path_exists_only_where_the_labels_allow_it(outline, path, exists):
    assert bool(outline.locate(tuple(path.split()))) == exists


def test_a_repealed_subsection_is_told_from_a_missing_one():
    assert [label for label in "abcegij" if CODE.is_repealed((label,))] == ["b", "c", "e", "g"]
    assert REGULATION.is_repealed(("b", "1"))


@pytest.mark.parametrize("words", ["a keeper shall feed the animal; and house it", "a keeper shall— house it."])
def test_a_quotation_may_leave_out_labels_and_earlier_clauses(words):
    assert CODE.find(words).is_exact


def test_a_label_is_found_under_the_last_of_many_definitions():
    outline = Outline([*["(1) An owl.", "(2) A bat."] * 99, "(1) A cat:", "(i) Of any age."])
    assert outline.text[slice(*outline.locate(("1", "i")))] == "(i) Of any age."


def test_labels_that_repeat_without_end_are_not_tried_in_every_order():
    assert Outline(["(a) x", "(1) y", "(A) z"] * 200).locate(("a", "1", "A", "a", "1", "Q")) is None
