"""Identifiers in Python's comments and docstrings. Other strings may hold any."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from verify_refs.core.kind import Found
from verify_refs.core.project import Project
from verify_refs.documents import Source
from verify_refs.papers.extract.prose.inline import inline_mentions
from verify_refs.text.spans import blank, blanked

# A docstring opens the file, or follows the colon of a definition. Other strings are matched to be passed over.
_PYTHON = re.compile(
    r"""\#(?P<comment>[^\n]*)
    | (?:\A|^|:[ \t]*\n)(?<![(,=\[]\n)[ \t]*r?(?P<mark>"{3}|'{3})(?P<docstring>(?s:.*?))(?P=mark)
    | "{3}(?s:.*?)"{3} | '{3}(?s:.*?)'{3} | "(?:\\.|[^"\\\n])*+" | '(?:\\.|[^'\\\n])*+'""",
    re.VERBOSE | re.MULTILINE,
)
_NO_PROSE = re.compile(r'>>> [^\n]*|\\u\w{4}|\\.|"')


def read(source: Source, project: Project) -> Iterator[Found]:
    document = source.document
    ends = [0]
    for match in _PYTHON.finditer(document.text):
        ends += match.span(match.lastgroup) if match.lastgroup else ()
    ends.append(len(document.text))
    prose = blanked(document.text, list(zip(ends[::2], ends[1::2], strict=True)))
    for mention in inline_mentions(document, _NO_PROSE.sub(lambda code: blank(code[0]), prose), []):
        paper = mention.claim
        if paper.doi or paper.arxiv or paper.pmid or paper.pmcid:
            # Programmers wrap a long DOI to fit the line.
            is_cut = bool(paper.doi and paper.doi.endswith(("-", "/")))
            yield replace(mention, claim=replace(paper, doi_doubtful=paper.doi_doubtful or is_cut))
