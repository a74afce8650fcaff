import pytest

from tests.papers.extract.reading import found_in
from verify_refs.core.kind import Include

BIB = "@article{%s, author={Lee, A}, title={Tidal gating}, journal={Sleep}, year=2020}"


@pytest.mark.parametrize(
    ("definition", "use"),
    [
        (r"\newcommand{\main}{tides}", r"\input{\main}"),
        (r"\def\folder{ti}", r"\input{\folder des}"),
        (r"\newcommand\chapterfile[1]{\clearpage\input{#1}}", r"\chapterfile{tides}"),
        (r"\newcommand{\a}[2][ti]{\include{#1#2}} \newcommand{\b}[1]{\a{#1}}", r"\b{des}"),
        ("", r"\input{\subfix{tides}}"),
    ],
)
def test_a_macro_supplies_the_name_of_a_file(definition, use):
    assert [(type(one), one.path.name) for one in found_in(f"{definition}\n{use}", "a.tex")] == [(Include, "tides.tex")]


@pytest.mark.parametrize("definition", ["", r"\def\a{\a\a\a\a}", r"\def\a{x} \def\a{y}"])
def test_a_file_that_an_unknown_macro_names_is_reported(definition):
    (problem,) = found_in(definition + r"\input{\a}", "a.tex")
    assert problem.message.startswith("A macro supplies the name of the file")


def test_keys_and_a_bibliography_that_macros_supply(command):
    files = {
        "main.tex": r"""\documentclass{article}\usepackage{own}\begin{document}
            \cite{\good} \cite{\bad} \see{lee,ghost} \cite[\S 3]{phantom} \cite{\unknown} \bibliography{\jobname}""",
        "own.sty": r"\newcommand{\good}{lee} \newcommand{\bad}{quill} \newcommand{\see}[1]{(see \citep{#1})}",
        "main.bib": BIB % "lee",
    }
    found = {one["text"]: one["verdict"] for one in command.check(files, "--offline").references}
    assert {text: verdict for text, verdict in found.items() if text.startswith("\\cite")} == {
        r"\cite{quill}": "not_found",
        r"\cite{ghost}": "not_found",
        r"\cite{phantom}": "not_found",
        r"\cite{\unknown}": "unchecked",
    }
