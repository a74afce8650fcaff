"""Markdown inside JSON: the text cells of a notebook, or references as strings."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator

from msgspec.structs import replace

from verify_refs.core.kind import Found, Problem
from verify_refs.core.model import Location, Mention
from verify_refs.core.project import Project
from verify_refs.documents import Document, Source
from verify_refs.papers.extract.prose import document as prose

_STRING = r'"(?:\\.|[^"\\\n])*+"'
_ANY_STRING = re.compile(f"(?P<text>{_STRING})")
_CELL = re.compile(
    r'"cell_type":\s*"markdown"(?s:(?!"cell_type").)*?"source":\s*\[?\s*'
    rf"(?P<text>{_STRING}(?:,\s*{_STRING}(?!\s*:))*+)"
)
_ESCAPE = re.compile(r'\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.|(?P<joint>",\s*")')


def read(source: Source, project: Project) -> Iterator[Found]:
    document = source.document
    for string in (_CELL if source.suffix == ".ipynb" else _ANY_STRING).finditer(document.text):
        if " " in string["text"] or "/" in string["text"]:
            yield from _in_string(document, string.start("text") + 1, string["text"][1:-1], project)


def _in_string(document: Document, start: int, written: str, project: Project) -> Iterator[Found]:
    line = document.locate(start, start).line
    places, shifts = [], [start]

    def unescaped(escape: re.Match[str]) -> str:
        character: str = "" if escape["joint"] else json.loads(f'"{escape[0]}"')
        places.append(start + escape.start() - shifts[-1] + len(character))
        shifts.append(shifts[-1] + len(escape[0]) - len(character))
        return character

    try:
        text = _ESCAPE.sub(unescaped, written).replace("\r", " ")
    except ValueError:
        yield Problem("A string is not valid JSON, so the papers in it were not read.", line)
        return

    def in_file(location: Location) -> Location:
        return document.locate(*(end + shifts[bisect_right(places, end)] for end in (location.start, location.end)))

    for found in prose.read(Source.of_text("string.md", text, named=False), project):
        if isinstance(found, Problem):
            yield replace(found, line=line)
        elif isinstance(found, Mention):
            statements = tuple(replace(one, location=in_file(one.location)) for one in found.statements)
            decided = found.decided
            if decided:  # a finding may have a place of its own
                placed = (replace(one, location=one.location and in_file(one.location)) for one in decided.findings)
                decided = replace(decided, findings=tuple(placed))
            yield replace(found, location=in_file(found.location), statements=statements, decided=decided)
