"""dblp's XML dump: one element a publication, with accented letters as entities of a DTD that comes separately."""

from collections.abc import Iterator
from html.entities import name2codepoint
from pathlib import Path
from typing import IO, Any

from msgspec.structs import replace

from verify_refs.index import DumpError, DumpFiles, Item
from verify_refs.papers.sources.dblp import work_of
from verify_refs.papers.sources.offline_index import entry_of
from verify_refs.papers.work import Work

_RECORDS = ("article", "inproceedings", "incollection", "book", "phdthesis", "mastersthesis", "proceedings", "data")
_PEOPLE = ("www", "person")
_CHUNK = 1 << 18
# The DTD's entities are HTML's. With them at hand, users need no second file and the parser opens none.
_ENTITIES = "".join(
    f'<!ENTITY {name} "&#{code};">' for name, code in name2codepoint.items() if name not in ("amp", "lt", "gt", "quot")
)


def read(files: DumpFiles) -> Iterator[Item]:
    from lxml import etree

    for path in files.paths:
        with files.open(path) as stream:
            try:
                yield from (entry_of(_work(element)) for element in _elements(stream, path) if element.tag in _RECORDS)
            except etree.XMLSyntaxError as error:
                raise DumpError(path, error.lineno, f"not dblp's XML, or cut short ({error.msg}).") from error


def _elements(stream: IO[bytes], path: Path) -> Iterator[Any]:
    from lxml import etree

    class OwnEntities(etree.Resolver):
        def resolve(self, url: str | None, public_id: str | None, context: Any) -> Any:
            return self.resolve_string(_ENTITIES if (url or "").endswith(".dtd") else "", context, base_url=None)

    parser = etree.XMLPullParser(tag=(*_RECORDS, *_PEOPLE), load_dtd=True, resolve_entities=True, no_network=True)
    parser.resolvers.add(OwnEntities())
    while chunk := stream.read(_CHUNK):
        parser.feed(chunk)
        elements = [element for _, element in parser.read_events()]
        yield from elements
        if elements and (root := elements[-1].getparent()) is not None:
            finished = root.index(elements[-1])
            elements.clear()  # lxml frees an element at once only if nothing refers to it
            del root[:finished]
    if parser.close().tag != "dblp":
        raise DumpError(path, 1, "not dblp's XML: its root element is not <dblp>.")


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
