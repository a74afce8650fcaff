import pytest

from verify_refs.cases.sources.opinion_html import read_opinions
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
