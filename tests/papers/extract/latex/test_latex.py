import pytest

MAIN = r"""\documentclass{article}
\input{glyphtounicode}
\newcommand{\see}[1]{\cite{#1}}
\begin{document}
\input{parts/intro}
% \cite{commented} \input{gone}
\begin{verbatim}\cite{shown}\end{verbatim} \nocite{*}
\bibliography{tides,more/birds}
\end{document}
"""
PROJECT = {
    "main.tex": MAIN,
    "parts/intro.tex": "As \\citet[p.~3]{okafor2019} and\n\\parencites{chen}[2]{okafor2091} say.\n",
    "tides.bib": "@article{okafor2019, title={Tidal mixing}}",
    "more/birds.bib": "@article{chen, title={Wading birds}}",
}
BBL = "\\bibitem{okafor2019} N. Okafor. Tidal mixing in estuaries. Nature, 1:2--3, 2019.\n"


def extracted(command, files, path):
    command.write(files)
    return command("extract", path, "--format", "json")


@pytest.mark.parametrize("path", ["main.tex", "."])
def test_a_project_gives_each_entry_once_and_the_keys_that_have_none(command, path):
    outcome = extracted(command, PROJECT | {"main.bbl": BBL}, path)
    by_label = {reference["label"]: reference for reference in outcome.references}
    assert {label: len(each["locations"]) for label, each in by_label.items()} == dict.fromkeys(
        ["okafor2019", "chen", "okafor2091"], 1
    )
    (finding,) = by_label["okafor2091"]["findings"]
    assert finding["message"] == "The bibliography has no entry with the key okafor2091; the nearest is okafor2019."
    assert (finding["location"]["line"], outcome.status) == (2, 1)


def test_the_bbl_stands_in_for_a_bib_that_was_left_out(command):
    outcome = extracted(command, {"a.tex": r"\cite{okafor2019}\bibliography{gone}", "a.bbl": BBL}, "a.tex")
    assert [reference["cited"]["title"] for reference in outcome.references] == ["Tidal mixing in estuaries"]
    assert outcome.status == 0


@pytest.mark.parametrize("name", ["gone", "../outside"])
def test_a_bibliography_that_cant_be_read_is_reported_and_accuses_no_key(command, name):
    files = {"a.tex": f"\\cite{{a,b}}\\bibliography{{own,{name}}}", "own.bib": "@book{a, title={Neaps}}"}
    outcome = extracted(command, files | {"../outside.bib": "@book{b, title={Private}}"}, "a.tex")
    assert ([reference["label"] for reference in outcome.references], outcome.status) == (["a"], 3)
    assert f"{name}.bib was not read" in outcome.stdout


def test_a_typed_bibliography_and_files_that_pull_each_other_in(command):
    files = {"a.tex": r"\cite{okafor2019}\input{b}", "b.tex": f"\\input{{a}}\n{BBL}\\end{{thebibliography}}"}
    outcome = extracted(command, files, "a.tex")
    assert ([reference["label"] for reference in outcome.references], outcome.status) == (["okafor2019"], 0)


def test_markdown_brings_the_bibliography_that_its_front_matter_names(command):
    files = {"paper.md": "---\nbibliography: paper.bib\n---\nText [@a].", "paper.bib": "@book{a, title={Neaps}}"}
    assert [reference["label"] for reference in extracted(command, files, "paper.md").references] == ["a"]
