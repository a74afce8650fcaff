import pytest

from verify_refs.cases.us.sources.opinion_html import read_opinions


@pytest.mark.parametrize(
    "mark",
    [
        '<span class="star-pagination" label="38" citation-index="1">*38</span>',
        '<span class="star-pagination">*38</span>',
        '<page-number label="38" citation-index="1">*38</page-number>',
        '<a id="p38" href="#p38" data-label="38" class="page-label">*38</a>',
    ],
)
def test_a_page_may_begin_inside_a_word(mark):
    html = f'<?xml version="1.0" encoding="utf-8"?><opinion type="dissent"><p>So im{mark}probable, é.</p></opinion>'
    (opinion,) = read_opinions(html)
    assert (opinion.text, opinion.type, opinion.pages) == ("So improbable, é.", "dissent", ((5, 38),))


@pytest.mark.parametrize("damage", ["<![x ]>", "</div></span>", "<a " * 50_000], ids=["section", "stray", "unclosed"])
def test_damaged_markup_loses_no_text_before_it(damage):
    assert read_opinions(f"<p>Affirmed.</p>{damage}")[0].text.startswith("Affirmed.")
