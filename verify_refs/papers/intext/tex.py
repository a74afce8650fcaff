"""The keys that LaTeX cites, and their sentences."""

import re
from collections.abc import Iterator

from verify_refs.core.model import Statement
from verify_refs.documents import Document
from verify_refs.papers.extract.latex.macros import Macros
from verify_refs.papers.extract.latex.project import typeset
from verify_refs.papers.extract.latex.to_text import plain
from verify_refs.papers.intext.sentences import Sentences

_CITE = re.compile(
    r"""\\(?P<command>(?:[Pp]aren|[Tt]ext|[Aa]uto|[Ss]mart|foot|full|footfull|super|no|short|online|new)?[Cc]ite
    (?:s|p|t|al[pt]|author|year(?:par)?|title|num|A|NP?)?)\*?
    (?P<arguments>(?:\s?(?:\[[^\[\]]{0,200}\]|<[^<>]{0,200}>|\([^()]{0,200}\)){0,3}\s?\{[^{}]{0,5000}\}){1,30})""",
    re.VERBOSE,
)
_KEYS = re.compile(r"\[[^\[\]]*\]|\{([^{}]*)\}")
_STRUCTURE = re.compile(
    r"""\\(?:(?:sub){0,2}section|chapter|paragraph|title|begin|end|label|input|include|documentclass|usepackage
    |bibliography(?:style)?)\*?(?:\[[^\[\]]{0,200}\])?\{[^{}]{0,300}\} | \\(?:item|maketitle|caption|par)\b | \\\\
    | (?<!\\)&""",
    re.VERBOSE,
)
_CROSS_REFERENCE = re.compile(r"~?\\(?:eq|auto|[cC]|page)?ref\{[^{}]*\}")


def cited_keys(tex: str, macros: Macros) -> Iterator[tuple[str, int]]:
    """Yields each key with its offset. One that an unknown macro supplies keeps its backslash."""
    for cite in _CITE.finditer(tex):
        yield from () if "\\" in cite["arguments"] else _keys(cite)
    for start, cite in macros.matches(_CITE, tex):
        yield from ((key, start) for key, _ in _keys(cite))


def statements(document: Document) -> Iterator[tuple[str, Statement]]:
    tex = typeset(document.text).replace("\t", " ")
    cites = list(_CITE.finditer(tex))
    prose = _STRUCTURE.sub(lambda markup: "\t".ljust(len(markup[0])), tex)  # a tab ends a sentence
    sentences = Sentences(document, prose, (cite.span() for cite in cites), _printed)
    for cite in cites:
        if cite["command"] != "nocite":
            for key, start in _keys(cite):
                yield from ((key, statement) for statement in sentences.at(start, start + len(key)))


def _printed(sentence: str) -> str:
    return plain(_CROSS_REFERENCE.sub("", sentence))


def _keys(cite: re.Match[str]) -> Iterator[tuple[str, int]]:
    groups = [group for group in _KEYS.finditer(cite.string, *cite.span("arguments")) if group[1] is not None]
    for group in groups if cite["command"].endswith("cites") else groups[:1]:
        # A macro's parameter is no key, nor is the star of \nocite{*}.
        keys = () if "#" in group[1] else re.finditer(r"[^\s,*][^\s,]*", group[1])
        yield from ((key[0], group.start(1) + key.start()) for key in keys)
