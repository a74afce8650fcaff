"""The public dumps that an index of papers can be built from. Abstracts are left out: they would be most of it."""

import re
from collections.abc import Iterable, Iterator

import msgspec

from verify_refs.index import Dump, Entry, Item, Scope
from verify_refs.index.dump import DumpFiles, Removal
from verify_refs.papers.dumps import dblp_xml, retraction_watch
from verify_refs.papers.sources import crossref, openalex
from verify_refs.papers.sources.offline_index import WORKS, entry_of

_CROSSREF = msgspec.json.Decoder(crossref.Item)
_LIST_OPENING = re.compile(rb'\s*\{\s*"items"\s*:')  # of the older data files
_OVER_MANY_LINES = 'the older form, {"items": [...]}, over many lines; put it through `jq -c ".items[]"`'
_OPENALEX_ID = re.compile(rb"\bW\d+")
_OPENALEX = msgspec.json.Decoder(openalex.Item)


def index_entry(record: bytes) -> Entry:
    work = WORKS.decode(record)
    return entry_of(msgspec.structs.replace(work, doi=work.doi.lower()))


def _crossref_line(line: bytes) -> Iterable[Item]:
    try:
        return (entry_of(_CROSSREF.decode(line).work(with_abstract=False)),)
    except msgspec.DecodeError:
        if line.strip() in (b"{", b'{"items":[', b'{"items": ['):
            raise ValueError(_OVER_MANY_LINES) from None
        if not _LIST_OPENING.match(line):
            raise
    items = msgspec.json.decode(line, type=crossref.Items).items
    return [entry_of(item.work(with_abstract=False)) for item in items]


def _openalex_line(line: bytes) -> Iterable[Item]:
    item = _OPENALEX.decode(line)
    entry = entry_of(item.work(with_abstract=False))
    return (msgspec.structs.replace(entry, keys=[*entry.keys, _openalex_key(item.id)]),)


def _deleted_from_openalex(files: DumpFiles) -> Iterator[Item]:
    """The rows are "work_id,deleted_date"."""
    with files.open(files.paths[0]) as stream:
        for row in stream:
            if work := _OPENALEX_ID.search(row):
                yield Removal("paper", _openalex_key(work[0].decode()))


def _openalex_key(address: str) -> str:
    return f"openalex:{address.rpartition('/')[2]}"


DUMPS = (
    Dump(
        "crossref",
        "Crossref's public data file, or a selection from it (JSON Lines)",
        read_line=_crossref_line,
        scopes_if_complete=(Scope("paper", "crossref"),),
    ),
    Dump(
        "openalex",
        "The works of OpenAlex's snapshot, or a selection from them (JSON Lines)",
        read_line=_openalex_line,
        other_files={"deleted_ids": _deleted_from_openalex},
        scopes_if_complete=(Scope("paper", "openalex"),),
    ),
    Dump("dblp", "dblp's XML dump", split=dblp_xml.split, scopes_if_complete=(Scope("paper", "dblp"),)),
    Dump("retraction-watch", "The Retraction Watch database (CSV)", read=retraction_watch.read),
)
