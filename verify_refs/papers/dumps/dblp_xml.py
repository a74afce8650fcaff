"""dblp's XML dump: one element a publication, with accented letters as entities of a DTD that comes separately."""

import re
from collections.abc import Iterator
from functools import partial
from html.entities import name2codepoint
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from verify_refs.core import limits
from verify_refs.index import DumpError, DumpFiles, Item
from verify_refs.index.dump import BLOCK, Job
from verify_refs.papers.sources.dblp import work_of
from verify_refs.papers.sources.offline_index import entry_of
from verify_refs.papers.work import Work

_RECORDS = ("article", "inproceedings", "incollection", "book", "phdthesis", "mastersthesis", "proceedings", "data")
_PEOPLE = ("www", "person")
_THROUGH_ROOT_TAG = re.compile(rb".*?<dblp(?:\s[^>]*)?>", re.DOTALL)
_THROUGH_LAST_RECORD = re.compile(rf".*</(?:{'|'.join(_RECORDS + _PEOPLE)})>".encode(), re.DOTALL)
# The DTD's entities are HTML's. With them at hand, users need no second file and the parser opens none.
_ENTITIES = "".join(
    f'<!ENTITY {name} "&#{code};">' for name, code in name2codepoint.items() if name not in ("amp", "lt", "gt", "quot")
)


def split(files: DumpFiles) -> Iterator[Job]:
    """Cuts each file between records. Every piece gets the file's opening, so that it is a document of its own."""
    for path in files.paths:
        with files.open(path) as stream:
            start = stream.read(BLOCK)
            if not (root := _THROUGH_ROOT_TAG.match(start)):
                raise DumpError(path, 1, "not dblp's XML: its root element is not <dblp>.")
            opening, unread, lines_before = root[0], start[root.end() :], 0
            while block := stream.read(BLOCK):
                if records := _THROUGH_LAST_RECORD.match(unread):
                    yield partial(_entries, path, lines_before, opening + records[0] + b"</dblp>")
                    unread, lines_before = unread[records.end() :], lines_before + records[0].count(b"\n")
                elif len(unread) > limits.DUMP_LINE_BYTES:
                    raise DumpError(path, lines_before + 1, "not dblp's XML: no record ends after this line.")
                unread += block
            yield partial(_entries, path, lines_before, opening + unread)


def _entries(path: Path, lines_before: int, document: bytes) -> list[Item]:
    from lxml import etree

    class OwnEntities(etree.Resolver):
        def resolve(self, url: str | None, public_id: str | None, context: Any) -> Any:
            return self.resolve_string(_ENTITIES if (url or "").endswith(".dtd") else "", context, base_url=None)

    parser = etree.XMLParser(load_dtd=True, resolve_entities=True, no_network=True)
    parser.resolvers.add(OwnEntities())
    try:
        root = etree.fromstring(document, parser)
    except etree.XMLSyntaxError as error:
        cause = error.msg.partition(", line ")[0]  # its own numbers count from the start of the piece
        raise DumpError(path, lines_before + (error.lineno or 0), f"not dblp's XML, or cut short ({cause}).") from None
    return [entry_of(_work(element)) for element in root.iter(*_RECORDS)]


def _work(element: Any) -> Work:
    fields: dict[str, str] = {}
    authors, doi = [], ""
    for child in element:
        tag, text = child.tag, "".join(child.itertext()) if len(child) else child.text or ""
        if tag == "author":
            authors.append(text)
        elif tag == "ee":
            doi = doi or (text if "doi.org/" in text else "")
        else:
            fields[tag] = text
    get = fields.get
    venue = get("journal") or get("booktitle", "")
    work = work_of(element.get("key", ""), element.tag, get("title", ""), authors, get("year", ""), venue, doi)
    return replace(work, volume=get("volume", ""), issue=get("number", ""), pages=get("pages", ""))
