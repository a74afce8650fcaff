import json

import pytest

from verify_refs.core.kind import Include, Problem
from verify_refs.core.model import Mention
from verify_refs.core.project import Project
from verify_refs.documents import Source
from verify_refs.papers import KIND

ENTRY = "@article{%s, author={Okafor, Nia}, title={%s}, journal={Marine Biology}, year=2015}\n"
BIB = ENTRY % ("okafor2015", "Tidal rhythms of crabs") + ENTRY % ("spare", "Lunar rhythms of limpets")
MAIN = "\\documentclass{article}\n\\begin{document}\n%s\n\\end{document}\n"
FRONT = "---\ntitle: Tides\nbibliography: refs.bib\n---\n\n"


@pytest.fixture
def read(tmp_path):
    def read(files, name, *, named=False, sort=Mention):
        for path, text in files.items():
            (tmp_path / path).parent.mkdir(exist_ok=True)
            (tmp_path / path).write_text(text)
        source = Source(name, (tmp_path / name).read_bytes(), tmp_path / name, named)
        return [found for found in KIND.extract(source, Project(tmp_path)) if isinstance(found, sort)]

    return read


def sentences(found):
    return [(one.label, s.text, s.location.path, s.location.line) for one in found for s in one.statements]


def findings(found):
    return [(each.rule, one.label) for one in found if one.decided for each in one.decided.findings]


def test_a_bib_entry_gets_its_sentences_from_every_file_of_the_manuscript(read):
    files = {
        "main.tex": MAIN % "\\input{parts/one}\n\\nocite{spare} Nothing is cited here.\n\\bibliography{refs}",
        "parts/one.tex": "\\section{Tides}\\label{a}\nCrabs keep \\emph{tidal}\n"
        "\ttime~\\citep[p.~4]{okafor2015}. More.\n"
        "% An old claim about crabs \\cite{spare}.\n",
        "refs.bib": BIB,
    }
    found = read(files, "refs.bib")
    assert sentences(found) == [("okafor2015", "Crabs keep tidal time.", "parts/one.tex", 3)]
    assert findings(found) == []
    assert sentences(read(files, "refs.bib", named=True)) == []


def test_a_bbl_stands_in_for_its_bib(read):
    bbl = (
        "\\begin{thebibliography}{1}\n\\bibitem{a} N. Okafor. Tidal rhythms. Mar. Biol., 2015.\n\\end{thebibliography}"
    )
    files = {"main.tex": MAIN % "Crabs keep tidal time \\cite{a}.\n\\bibliography{refs}", "main.bbl": bbl}
    assert sentences(read(files, "main.bbl")) == [("a", "Crabs keep tidal time.", "main.tex", 3)]


def test_a_typed_entry_is_uncited_unless_some_command_names_it(read):
    items = "".join(
        f"\\bibitem{{{key}}} N. Okafor. Rhythms of {key}. Mar. Biol., 2015.\n" for key in ("k1", "k2", "k3")
    )
    body = f"\\cite{{k1}} \\mycite{{k2}}\n\\begin{{thebibliography}}{{9}}\n{items}\\end{{thebibliography}}"
    assert findings(read({"main.tex": MAIN % body}, "main.tex")) == [("uncited-entry", "k3")]


@pytest.mark.parametrize(
    ("keys", "expected"), [("@okafor2015; @again", [("duplicate-entry", "again")]), ("@again", [])]
)
def test_one_work_under_two_keys_is_a_duplicate_if_both_are_cited(read, keys, expected):
    files = {
        "p.md": f"{FRONT}Crabs keep tidal time [{keys}].",
        "refs.bib": BIB + ENTRY % ("again", "Tidal Rhythms of Crabs"),
    }
    assert findings(read(files, "refs.bib")) == expected


def test_pandoc_keys_give_sentences(read):
    text = f"{FRONT}Crabs keep tidal time [see @okafor2015, p. 3]. @spare shows that limpets do too.\n"
    assert sentences(read({"p.qmd": text, "refs.bib": BIB}, "refs.bib")) == [
        ("okafor2015", "Crabs keep tidal time.", "p.qmd", 6),
        ("spare", "shows that limpets do too.", "p.qmd", 6),
    ]


@pytest.mark.parametrize(
    "citation", ["[@okafor2015; @quill2021]", "[-@quill2021, p. 2]", "@quill2021.", "[@{quill2021}]"]
)
def test_a_pandoc_key_with_no_entry_is_an_error(read, citation):
    found = read({"p.md": f"{FRONT}It is so {citation}", "refs.bib": BIB}, "p.md")
    assert findings(found) == [("undefined-citation-key", "quill2021")]


@pytest.mark.parametrize(
    "text",
    ["Thanks to @quill.", "[@quill2021](https://a.example)", "[a@quill2021.example]", "[@fig-tides; @tbl:crabs]",
     "`[@quill2021]`", "```{r}\nx[@quill2021]\n```", "<!-- [@quill2021] -->", "[\\@quill2021]"],
)  # fmt: skip
def test_other_at_signs_are_no_citations(read, text):
    assert findings(read({"p.md": FRONT + text, "refs.bib": BIB}, "p.md")) == []


def test_keys_are_not_judged_while_a_bibliography_is_missing(read):
    files = {"p.Rmd": "---\nbibliography: [refs.bib, packages.bib]\n---\nIt is so [@R-base].", "refs.bib": BIB}
    assert findings(read(files, "p.Rmd")) == []


def test_keys_that_no_bibliography_at_hand_defines_are_reported(read):
    files = {"p.Rmd": "---\nbibliography: [refs.bib, gone.bib]\n---\nSo [@R-base; @ghost].", "refs.bib": BIB}
    files["p.tex"] = r"It is so \cite{ghost}."
    for name in ("p.Rmd", "p.tex"):
        (problem,) = read(files, name, named=True, sort=Problem)
        assert problem.message.startswith("It cites ghost, but")


def test_a_named_document_whose_only_bibliography_is_missing_still_asks_for_it(read):
    assert [str(one.path) for one in read({"p.md": FRONT}, "p.md", named=True, sort=Include)] == ["refs.bib"]


def test_a_quarto_project_names_a_csl_bibliography_for_its_chapters(read):
    files = {
        "_quarto.yml": "bibliography:\n  - 'my refs.json'\n",
        "my refs.json": '[{"id": "a", "type": "book", "title": "Tides", "issued": {"date-parts": [[2015]]}}]',
        "parts/one.qmd": "Crabs keep tidal time [@a; @b].",
    }
    assert findings(read(files, "parts/one.qmd")) == [("undefined-citation-key", "b")]
    assert sentences(read(files, "my refs.json")) == [("a", "Crabs keep tidal time.", "parts/one.qmd", 1)]


def test_a_sentence_in_latex_is_compared_with_the_abstract_of_its_bib_entry(command):
    record = {"source": "crossref", "title": "Tidal rhythms of crabs", "authors": ["Okafor, Nia"], "years": [2015]}
    record |= {"type": "article", "abstract": "Shore crabs keep tidal time in the laboratory for several weeks. " * 4}
    body = "Shore crabs keep tidal time for weeks \\cite{okafor2015}.\n\\bibliography{refs}"
    header = {"format": "verify-refs-index", "version": 1, "source": "our library", "date": "2027-01-01"}
    index = "\n".join(map(json.dumps, [header, {"kind": "paper", "record": record}]))
    command.write({"main.tex": MAIN % body, "refs.bib": BIB, "works.jsonl": index})
    outcome = command("check", "main.tex", "--offline", "--index", "works.jsonl", "--format", "json")
    (support,) = (one for reference in outcome.references for one in reference["support"])
    assert (support["sentence"], support["location"]["path"], support["compared_with"]) == (
        "Shore crabs keep tidal time for weeks.", "main.tex", "abstract",
    )  # fmt: skip
