"""A title with only a surname and a year is never lost."""

import pytest

from tests.papers.extract.reading import mentions, problems
from verify_refs.papers.extract.prose.named_works import LONGEST_GAP

TITLE = "Tidal gating of sleep in pilots"


def texts(text):
    return [one.text for one in mentions(f"# Notes\n\n{text}\n\nThe end.", "answer.md")]


@pytest.mark.parametrize(
    "text",
    [
        f"- {TITLE} (Quill et al., 2018)",
        f"2. {TITLE} (Quill, ICML 2018): a good start",
        f"- {TITLE} – Quill & Ash, 2018",
        f"1. Quill and Ash (2018): {TITLE}",
        f"1. {TITLE.title()} (2018) by Mary Quill",
        f"| Quill & Ash (2018) | {TITLE} | short |",
        f"- Quill, *{TITLE}* (Polity, 2018)",
        f'Start with Quill\'s 2018 essay, "{TITLE}," if you can.',
        f'In "{TITLE}" (2018), Quill and Ash go further.',
        f"Work by Quill and colleagues, called *{TITLE}*, goes further.",
        f'Try the article "{TITLE}" by Mary Quill.',
        f'Quill (2018){"," * (LONGEST_GAP - 1)} "{TITLE}" goes further.',
        "- Tidal gating of sleep (Quill et al., 2018)",
    ],
)
def test_it_is_listed(text):
    (found,) = texts(text)
    assert "tidal gating of sleep" in found.lower()


@pytest.mark.parametrize(
    "text",
    [
        "Pilots sleep badly at high tide (Quill et al., 2018).",
        'They call it "Sleep under the pull of tides" (Quill, 2018, p. 4).',
        "- Tides were found to matter (Quill et al., 2018)",
        "- Faster start on old laptops (March, 2018)",
        "- Tidal sleep gating (Quill et al., 2018)",
        f'Quill (2018){"," * LONGEST_GAP} "{TITLE}" goes further.',
        f'Quill v. Ash (2018) "{TITLE}"',
    ],
)
def test_other_words_are_not(text):
    assert texts(text) == []


def test_a_bullet_that_cites_an_entry_of_the_list_is_no_title():
    entry = f"Quill, M., & Ash, B. (2018). {TITLE}. Sleep, 4, 1-9."
    assert texts(f"- Worse rest at high tide (Quill & Ash, 2018)\n\n# References\n\n{entry}") == [entry]


def test_a_reference_is_found_far_into_a_text_full_of_other_years():
    law = "The court agreed on May 3, 2001. Doe v. Roe, 12 F.3d 34 (9th Cir. 1994).\n\n" * 80
    entry = f"Quill, M., & Ash, B. (2018). {TITLE}. Sleep, 4, 1-9."
    assert [one.claim.title for one in mentions(f"{law}{entry}\n\n{law}")] == [TITLE]


def test_a_bibtex_entry_on_one_line_that_lacks_its_at_sign():
    assert [line for line, _ in problems(f"\narticle{{k, title={{{TITLE}}}, year=2018}}", "a.bib")] == [2]
