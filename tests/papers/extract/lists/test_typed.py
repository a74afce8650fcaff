import subprocess
import sys

import pytest

from tests.papers.extract.reading import fields, mentions, only, titles

TITLES = ["Tidal mixing in shallow estuaries", "Salt marshes under rising seas", "A census of wading birds"]
A = f"Okafor, N. (2019). {TITLES[0]}. Marine Ecology, 41(2), 101–119."
B = f"van der Berg, A., & Silva, M. (2001). {TITLES[1]}. Nature, 410, 3–9."
C = f"Chen, B. (2010). {TITLES[2]}. Journal of Avian Biology, 7, 11–19."


def wrapped(entry, indent=""):
    return entry.replace("). ", f").\n{indent}")


@pytest.mark.parametrize("heading", ["", "References\n\n", "## 7. Bibliography\n", "**Works Cited:**\n"])
@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (f"{A}\n{B}\n{C}", [None] * 3),
        (f"{wrapped(A)}\n\n{wrapped(B)}\n\n{wrapped(C)}", [None] * 3),
        (f"{wrapped(A, '    ')}\n{wrapped(B, '    ')}\n{C}", [None] * 3),
        (f"{wrapped(A)}\n{wrapped(B)}\n{wrapped(C)}", [None] * 3),
        (f"- {A}\n  - This paper is the place to start.\n- {B}\n- {C}", [None] * 3),
        (f"4. {wrapped(A)}\n5. {B}\n7. {C}", ["[4]", "[5]", "[7]"]),
        (f"[Oka19] {A}\n[BS01] {B}\n[Che10] {C}", ["[Oka19]", "[BS01]", "[Che10]"]),
        (f"[1] {A} [2] {B} [3] {C}", ["[1]", "[2]", "[3]"]),
        (f"{A}\n{B}\n{C}".replace(" ", "\xa0"), [None] * 3),
    ],
)
def test_layouts(heading, text, labels):
    assert titles(heading + text, "paper.md") == list(zip(labels, TITLES, strict=True))


def test_a_web_page_keeps_its_number_and_an_appendix_is_left_out():
    text = f"# References\n1. Tide tables. https://example.org/t\n2. {A}\n\n# Appendix\n1. First, in 2020, mix."
    assert [(found.label, found.location.line) for found in mentions(text, "paper.md")] == [("[1]", 2), ("[2]", 3)]


def test_a_dash_repeats_the_authors_above():
    _, second = mentions(f"References\n\n{B}\n\n———. 2016. Mudflats at night. Nature 5: 1–9.")
    assert [author.family for author in second.claim.authors] == ["van der Berg", "Silva"]
    assert "Silva" in second.claim.string


@pytest.mark.parametrize(
    "answer",
    [
        '1. **"Tides Are All You Need"** by Okafor et al. (2017) - This paper introduced the idea.',
        "1. **Tides Are All You Need** (Okafor et al., 2017), *NeurIPS*.\n   - Introduces the idea.",
        "1. **Tides Are All You Need**\n   - **Authors:** Ngozi Okafor\n   - **Year:** 2017\n   - **Summary:** Good.",
        "Title: Tides Are All You Need\nAuthors: Okafor, N.\nJournal: Nature, 2017",
        "### 1. Tides Are All You Need (2017)\n**Authors:** Ngozi Okafor\n**Venue:** NeurIPS",
        "1. **Mixing**: Okafor, N. (2017). Tides Are All You Need. *Nature*, 1(2), 3-4.",
        "**1. Okafor, N. (2017).** “Tides Are All You Need.” *Nature*, 1(2), 3-4.",
        "- Okafor, N. (2017). [Tides Are All You Need](https://example.org/a). *Nature*, 1(2), 3-4.",
        'The idea comes from "Tides Are All You Need" (Okafor et al., 2017), which is well known.',
    ],
)
def test_a_chatbots_answer(answer):
    paper = only(f"Sure! Here is a paper:\n\n{answer}\n\nLet me know if you need more.", "answer.md")
    assert (paper.title, paper.authors[0].family, paper.year) == ("Tides Are All You Need", "Okafor", 2017)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It works (doi:10.1038/484155a), we think.", {"doi": "10.1038/484155a", "title": None}),
        ("See [this paper on tides](https://arxiv.org/abs/1412.6980v2).", {"arxiv": "1412.6980v2", "title": None}),
        (
            "- [Tides Are Everything Under Heaven](https://arxiv.org/abs/1412.6980)",
            {"title": "Tides Are Everything Under Heaven", "from_context": True},
        ),
        (
            "[![DOI](https://example.org/badge/10.5281/zenodo.1.svg)](https://doi.org/10.5281/zenodo.1)",
            {"doi": "10.5281/zenodo.1"},
        ),
    ],
)
def test_inline_identifiers(text, expected):
    assert fields(only(f"# Notes\n\n{text}\n", "README.md"), expected) == expected


def test_an_html_list_takes_the_dois_of_its_links():
    page = f'<h2>References</h2>\n<ol>\n<li>{A} <a href="https://doi.org/10.1007/s1">Link</a>\n<li>{B}</ol>'
    found = [(each.label, each.claim.doi, each.location.line) for each in mentions(page, "paper.html")]
    assert found == [("[1]", "10.1007/s1", 3), ("[2]", None, 4)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("README.md", "## References\n\n- [PEP 8](https://example.org/pep-8)\n- The Python Tutorial, 2020 edition\n"),
        ("README.md", "Try `get('10.1038/484155a')` or 10.1000/xyz123.\n```python\nget('10.1038/484155a')\n```"),
        ("CHANGELOG.md", "## 1.2 (2020-01-02)\n\n- Fixed a crash, thanks to J. Smith, in 2020.\n- Added IEEE floats."),
        ("LICENSE.txt", "Copyright (c) 2020 Smith, J. All rights reserved."),
        ("notes.txt", "Smith (2020) showed that it works. We met in Paris, France, in 2019."),
        ("requirements.txt", "numpy==2020.1  # Smith, J. (2020). Arrays. Nature, 1, 2-3.\n"),
        ("cite.txt", "Varghese v. China Southern Airlines Co., 925 F.3d 1339 (11th Cir. 2019)"),
        ("brief.txt", f"TABLE OF AUTHORITIES\n\nOther Authorities\n\n{A} .... 4\n\n{B} .... 7\n"),
        ("brief.txt", "We agree.\n\nAnn Lee, Speech and Duty, 3 J. Free Speech L. 343, 356 (2023).\n"),
        ("package.json", '{"name": "a", "author": {"family": "Lee"}}'),
        ("fonts.json", '[{"family": "Inter", "title": "Inter"}]'),
        ("manual.xml", "<article><title>DocBook &product;</title></article>"),
        ("tool.py", f"# {A}"),
    ],
)
def test_other_files_are_quiet(name, text):
    assert mentions(text, name, named=False) == []


def test_a_plain_readme_loads_no_parser():
    script = (
        "import sys; from verify_refs.papers import KIND; from verify_refs.documents import Source\n"
        "list(KIND.extract(Source('README.md', b'# Tool\\n\\nInstall it. Then run it.\\n' * 50), None))\n"
        "print([name for name in sys.modules if name.endswith(('.signs', 'crfsuite', 'bibtexparser', 'lxml'))])"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"


SLEEP = "The Memory Function of Sleep"
IN_A_NOTE = f'Susanne Diekelmann and Jan Born, "{SLEEP}," Nature Reviews Neuroscience 11, no. 2 (2010): 114–26'
ROLE = "Rasch, B., & Born, J. (2013). About sleep's role in memory. Physiological Reviews, 93(2), 681-766"


def test_a_table_of_papers():
    table = f"""| # | **Title** | Author(s) | Year | Journal / Venue | Summary |
|---|---|---|---|---|---|
| 1 | [{SLEEP}](https://doi.org/10.1038/nrn2762) | Diekelmann & Born | 2010 | *Nat Rev Neurosci* | Our secret |
"""
    paper = only(table, "answer.md")
    expected = {"title": SLEEP, "authors": ["Diekelmann", "Born"], "year": 2010, "doi": "10.1038/nrn2762"}
    assert fields(paper, expected) == expected
    assert (paper.venue, "secret" in paper.string) == ("Nat Rev Neurosci", False)


def test_a_table_of_proposals_holds_no_papers():
    assert not mentions(
        "| Title | Author | Date |\n|--|--|--|\n| Drop the old parser | Ann Lee | 2020-03-01 |\n", "a.md"
    )


def test_notes_give_each_reference_and_none_of_the_writers_words():
    essay = f"It matters.[^1]\n\n[^1]: See also {IN_A_NOTE}; {ROLE}. Our own trial is still secret.\n[^2]: Ibid., 12.\n"
    found = mentions(essay, "essay.md")
    assert [mention.claim.title for mention in found] == [SLEEP, "About sleep's role in memory"]
    assert [essay[mention.location.start : mention.location.end] for mention in found] == [IN_A_NOTE, f"{ROLE}."]


def test_an_entry_in_press_does_not_swallow_the_next():
    first = "Lee, K. (in press). Tidal gating of lexicons in adult readers. Journal of Memory and Language."
    found = mentions(f"References\n\n{first}\n{ROLE}.\n")
    assert [(str(mention.claim.authors[0]), mention.claim.year) for mention in found] == [
        ("K. Lee", None),
        ("B. Rasch", 2013),
    ]


def test_a_loosely_written_bullet_among_references():
    answer = f'Try:\n\n- {ROLE}.\n- Tononi and Cirelli, "Sleep and the price of plasticity" (Neuron, 2014)\n'
    assert titles(answer, "answer.md")[1] == (None, "Sleep and the price of plasticity")


def test_a_title_in_a_sentence_unless_it_is_the_writers_own():
    assert only(f'In a 2010 study titled "{SLEEP}," they found an effect.', "answer.md").title == SLEEP
    assert not mentions(f'Dear editor, please consider our new paper entitled "{SLEEP}" for review.', "letter.md")
