"""A chat that was exported as JSON or JSON Lines. Each message is read as Markdown."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator

from msgspec.structs import replace

from verify_refs.core.kind import Found, Problem
from verify_refs.core.model import Location, Mention
from verify_refs.core.project import Project
from verify_refs.documents import Document, Source
from verify_refs.papers.extract.prose import document as prose

# Every service nests its messages in its own way, so all strings are read.
_STRING = re.compile(r'"((?:\\.|[^"\\\n])*+)"')
_ESCAPE = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.")


def read(source: Source, project: Project) -> Iterator[Found]:
    document = source.document
    for string in _STRING.finditer(document.text):
        if " " in string[1] or "://" in string[1]:
            yield from _in_message(document, string, project)


def _in_message(document: Document, string: re.Match[str], project: Project) -> Iterator[Found]:
    line = document.locate(*string.span()).line
    try:
        text = json.loads(string[0], strict=False).replace("\r", " ")
    except ValueError:
        yield Problem("A message is not valid JSON, so the papers in it were not read.", line)
        return
    places, shifts = [], [string.start(1)]
    for escape in _ESCAPE.finditer(string[1]):
        places.append(string.start(1) + escape.start() - shifts[-1])
        shifts.append(shifts[-1] + len(escape[0]) - 1)

    def in_file(location: Location) -> Location:
        return document.locate(*(end + shifts[bisect_left(places, end)] for end in (location.start, location.end)))

    for found in prose.read(Source("message.md", text.encode(errors="replace"), named=False), project):
        if isinstance(found, Problem):
            yield replace(found, line=line)
        elif isinstance(found, Mention):
            statements = tuple(replace(one, location=in_file(one.location)) for one in found.statements)
            decided = found.decided
            if decided:  # a finding may have a place of its own
                placed = (replace(one, location=one.location and in_file(one.location)) for one in decided.findings)
                decided = replace(decided, findings=tuple(placed))
            yield replace(found, location=in_file(found.location), statements=statements, decided=decided)
