import pytest

from verify_refs.cases.us.sources.opinion_html import read_opinions
from verify_refs.text.quotation import Text

OPINION = Text(
    "We have said so before. The court does not weigh the evidence, and it must draw all “reasonable inferences” for "
    "the employee. See Ames v. Corvin, 410 U.S. 20, 25 (1973). That rule 4 is a modem one, and is well-settled. "
    "An award is unlawful if it exceeds 500 dollars in any one case. The offenses were of the same type."
)


@pytest.mark.parametrize(
    "quotation",
    [
        "[t]he court does not weigh the evidence",
        "The [trial judge] does not weigh the evidence",
        "The court . . . must draw all 'reasonable inferences' for the employee.",
        "must draw all reasonable inference[s] for the employee",
        "The court [will not] weigh the evidence",
        "[not] weigh the evidence",
        "We have said so before. . . . That rule is a modern one",
        "The offense[] were of the same type",
        "inferences for the employee. That rule is a modern one",
        "a modern one, and is well settled",
    ],
)
def test_accepted_changes(quotation):
    assert OPINION.find(quotation).is_exact


@pytest.mark.parametrize(
    ("quotation", "change", "is_negated"),
    [
        ("The court does weigh the evidence, and it must", ("", "not"), True),
        ("The court does . . . weigh the evidence, and it must", ("", "not"), True),
        ("The court . . . weigh the evidence, and it must", ("", "not"), True),
        ("The court does [] weigh the evidence, and it must", ("", "not"), True),
        ("The court [will] weigh the evidence, and it must", ("", "not"), True),
        ("and it must [not] draw all reasonable inferences", ("[not]", ""), True),
        ("[Never] draw all reasonable inferences", ("[never]", ""), True),
        ("An award is []lawful if it exceeds 500 dollars", ("lawful", "unlawful"), True),
        ("must draw all [un]reasonable inferences for the employee", ("unreasonable", "reasonable"), True),
        ("it must not draw all reasonable inferences", ("not", ""), True),
        ("An award is lawful if it exceeds 500 dollars", ("lawful", "unlawful"), True),
        ("draw all reasonable inferences for the employer", ("employer", "employee"), False),
        ("An award is unlawful if it exceeds 900 dollars", ("900", "500"), False),
    ],
)
def test_changed_words(quotation, change, is_negated):
    passage = OPINION.find(quotation)
    assert (passage.is_close, passage.changes, passage.is_negated) == (True, (change,), is_negated)


@pytest.mark.parametrize(
    "quotation", ["The court must weigh all of the evidence for itself", "zebra quagga", "[a] . . ."]
)
def test_absent(quotation):
    passage = OPINION.find(quotation)
    assert not (passage and passage.is_close)


def test_parts_out_of_order():
    passage = OPINION.find("An award is unlawful if . . . it must draw all reasonable inferences")
    assert (passage.is_close, passage.is_reordered, passage.is_exact) == (True, True, False)


def filler(count, start=0):
    """Words that are all different, and too unlike for a scanning error."""
    return ["".join("kqzwxjvgpf"[int(digit)] * 3 for digit in f"{n:04}") for n in range(start, start + count)]


def status(source, quotation):
    passage = Text(" ".join(source)).find(" ".join(quotation))
    if not passage or not passage.is_close:
        return "absent"
    return "exact" if passage.is_exact else "reversed" if passage.is_negated else "altered"


@pytest.mark.parametrize(
    ("length", "changed", "expected"),
    [
        (5, [2], "altered"),
        (4, [2], "absent"),
        (20, [5, 12], "altered"),
        (19, [5, 12], "absent"),
        (600, range(300, 307), "altered"),
        (600, range(300, 308), "absent"),
        (3000, [], "exact"),
        (3000, range(3000), "absent"),
    ],
)
def test_how_many_words_may_change(length, changed, expected):
    source = filler(length)
    assert status(source, ["other" if n in changed else word for n, word in enumerate(source)]) == expected


@pytest.mark.parametrize(
    ("mark", "gap", "expected"),
    [
        (". . .", ["not", *filler(2, 100)], "reversed"),
        (". . .", ["do", "not", *filler(2, 100)], "reversed"),
        (". . .", ["do", "not", *filler(3, 100)], "altered"),
        (". . .", [",", "though", "not", "always,"], "exact"),
        (". . .", filler(299, 100), "exact"),
        (". . .", filler(300, 100), "absent"),
        ("[it]", filler(29, 100), "exact"),
        ("[it]", filler(30, 100), "absent"),
    ],
)
def test_what_a_gap_may_hide(mark, gap, expected):
    before, after = filler(10), filler(3, 10)
    assert status([*before, *gap, *after], [*before, mark, *after]) == expected


@pytest.mark.parametrize(("length", "expected"), [(80, "exact"), (81, "altered")])
def test_how_long_a_citation_may_go_unmarked(length, expected):
    before, after = filler(30), filler(30, 30)
    assert status([*before, "Id.", *filler(length - 1, 100), *after], [*before, *after]) == expected


@pytest.mark.parametrize(
    ("quoted", "scanned", "expected"),
    [
        ("rule", "rnle", "exact"),
        ("use", "nse", "altered"),
        ("government", "gavarnment", "exact"),
        ("judgments", "jndgmants", "altered"),
        ("able", "unable", "reversed"),
        ("to", "into", "altered"),
    ],
)
def test_what_may_be_a_scanning_error(quoted, scanned, expected):
    before, after = filler(5), filler(5, 5)
    assert status([*before, scanned, *after], [*before, quoted, *after]) == expected


@pytest.mark.parametrize(("length", "is_exact"), [(3, True), (4, False)])
def test_only_a_few_words_in_a_row_may_be_misread(length, is_exact):
    quoted, scanned = ["modern", "corner", "burn", "turn"][:length], ["modem", "comer", "bum", "tum"][:length]
    before, after = filler(20), filler(20, 20)
    assert (status([*before, *scanned, *after], [*before, *quoted, *after]) == "exact") is is_exact


@pytest.mark.parametrize(("length", "is_exact"), [(3, False), (4, True)])
def test_a_fragment_counts_only_nearby(length, is_exact):
    before, fragment = filler(8), filler(length, 8)
    assert (status([*before, *filler(310, 20), *fragment], [*before, ". . .", *fragment]) == "exact") is is_exact


@pytest.mark.parametrize(("length", "expected"), [(30, "altered"), (29, "absent")])
def test_an_unmarked_omission_counts_as_three_changes_at_most(length, expected):
    before, after = filler(15), filler(length - 15, 15)
    assert status([*before, *filler(6, 100), *after], [*before, *after]) == expected


@pytest.mark.parametrize(("length", "is_exact"), [(2, True), (3, False)])
def test_a_word_with_a_bracket_may_stand_for_two(length, is_exact):
    before, after = filler(8), filler(8, 8)
    assert (status([*before, *filler(length, 100), *after], [*before, "[t]hey", *after]) == "exact") is is_exact


@pytest.mark.parametrize(
    "mark",
    [
        '<a id="p38" data-label="38" class="page-label">*38</a>',
        '<span class="star-pagination" label="38">*38</span>',
        '<page-number label="38">*38</page-number>',
    ],
)
def test_a_page_mark_may_stand_inside_a_word(mark):
    (opinion,) = read_opinions(f"<p>It is im{mark}probable.<sup>1</sup></p><p>So &amp; so.</p>")
    assert (opinion.text.strip(), opinion.pages) == ("It is improbable. So & so.", ((8, 38),))


def test_separate_opinions_and_footnotes_are_kept_apart():
    html = (
        '<section class="head-matter">A v. B</section><article class="opinion" data-type="majority"><p>Yes.</p>'
        '<aside class="footnote"><p>Note.</p></aside></article>'
        '<article class="opinion" data-type="dissent">No.</article>'
    )
    parts = [(one.text.strip(), one.type, one.is_footnotes) for one in read_opinions(html)]
    assert parts == [
        ("A v. B", "head-matter", False),
        ("Yes.", "majority", False),
        ("Note.", "majority", True),
        ("No.", "dissent", False),
    ]


def _stands_for(written, real):
    """Whether a word with brackets finds a word by itself, with no neighbours to vouch for it."""
    return status([*filler(8), "and", "so", "on", real], [*filler(8), ". . .", written]) == "exact"


@pytest.mark.parametrize(("replaced", "is_exact"), [(8, True), (9, False)])
def test_how_many_letters_a_bracket_in_a_word_may_replace(replaced, is_exact):
    assert _stands_for("hold[s]", "hold" + "x" * replaced) is is_exact


@pytest.mark.parametrize(("written", "fits"), [("[x]b[x]d[x]fg", True), ("[x]b[x]d[x]f[x]", False)])
def test_how_many_brackets_a_word_may_have(written, fits):
    assert _stands_for(written, "abcdefg") is fits
