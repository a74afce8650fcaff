"""How items are stored in OpenSearch. This is part of the index format."""

from hashlib import blake2b
from typing import Any

from verify_refs.index.dump import Entry, Item, Miss, Removal
from verify_refs.text.normalise import words

# Other fields are stored and not indexed.
FIELDS = {
    "type": {"type": "keyword"},
    "kind": {"type": "keyword"},
    "keys": {"type": "keyword", "doc_values": False},
    "words": {"type": "text", "analyzer": "whitespace", "index_options": "freqs"},
    "order": {"type": "long"},  # the item's place in the dump
    "part": {"type": "integer"},
    "step": {"type": "keyword"},
}


def digest(*texts: object) -> str:
    return blake2b(repr(texts).encode(), digest_size=12).hexdigest()


def term(item_type: str, kind: str, key: str) -> str:
    """A key as it is indexed: of one short length, and apart from the keys of other types and kinds."""
    return blake2b(f"{item_type} {kind} {key}".encode(errors="replace"), digest_size=12).hexdigest()


def document(item: Item) -> dict[str, Any]:
    if isinstance(item, Entry):
        keys = [term("record", item.kind, key) for key in item.keys]
        text = " ".join(words(item.words))
        return {"type": "record", "kind": item.kind, "keys": keys, "words": text, "value": item.record.decode()}
    if isinstance(item, Miss):
        return {"type": "miss", "keys": [term("miss", item.kind, item.key)], "value": item.date}
    if isinstance(item, Removal):
        return {"type": "removal", "value": term("record", item.kind, item.key)}
    return {"type": "scope", "keys": [term("scope", item.kind, item.name)], "value": item.name}
