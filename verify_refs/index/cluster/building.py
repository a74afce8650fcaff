"""Building an index in OpenSearch. Machines load their parts into one draft, and the last to finish publishes it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import opensearchpy

from verify_refs import __version__
from verify_refs.core.errors import UsageError
from verify_refs.core.progress import Progress
from verify_refs.index.cluster.connection import Cluster, ClusterError
from verify_refs.index.cluster.documents import FIELDS, digest, document
from verify_refs.index.cluster.reading import pages
from verify_refs.index.dump import Dump, DumpError, Item
from verify_refs.index.interface import Manifest, read_manifest
from verify_refs.index.loading import read_steps, steps_of

_TIMEOUT_SECONDS = 600  # deleting an unfinished file's records can take minutes
_REQUEST_BYTES = 5_000_000  # the low end of what OpenSearch's guide to tuning advises for a bulk request
# An item's place in the dump fits one signed 64-bit number: its part, its step, and its number in that step.
_STEPS_IN_A_PART = 2**20
_ITEMS_IN_A_STEP = 2**32
_ENCODER = msgspec.json.Encoder()


class Part(NamedTuple):
    number: int = 1
    total: int = 1


def build(
    dump: Dump, paths: Sequence[Path], url: str, manifest: Manifest, part: Part, *, complete: bool, progress: Progress
) -> list[int]:
    """Loads one part, and gives the parts that are still missing. With none, readers now see the new index."""
    with closing(Cluster(url, _TIMEOUT_SECONDS)) as cluster:
        recipe = digest(__version__, dump.name, manifest.source, manifest.date, complete, part.total)
        draft = _Draft(cluster, recipe)
        draft.load(dump, paths, part.number, progress)
        try:
            if missing := draft.missing_parts(part.total):
                return missing
            draft.add(dump.scopes_if_complete if complete else (), part=0, step="scopes", first=0)
            if not draft.publish(manifest):
                raise DumpError(paths[0], None, f"no record of the source {dump.name} was found in it.")
        except ClusterError:
            if cluster.behind(cluster.name) != draft.name:  # else another machine published it at the same moment
                raise
    return []


class _Draft:
    def __init__(self, cluster: Cluster, recipe: str) -> None:
        self._cluster = cluster
        self._client = cluster.client
        self._published = self._published_index()
        # Every machine works out the same name, and a later build of the same dump another.
        self.name = f"{cluster.name}-{digest(recipe, self._published)}"
        # Writes go through this alias, which publishing removes, so that no late machine can change what readers see.
        self._alias = f"{self.name}-draft"
        mappings = {"dynamic": False, "_meta": {"verify-refs": {"recipe": recipe}}, "properties": FIELDS}
        body = {"mappings": mappings, "aliases": {self._alias: {}}}
        try:
            cluster.call(lambda: self._client.indices.create(index=self.name, body=body))
        except ClusterError:
            if cluster.behind(self._alias) != self.name:
                raise

    def load(self, dump: Dump, paths: Sequence[Path], part: int, progress: Progress) -> None:
        numbered = enumerate(steps_of(dump, paths).items())
        steps = {digest(part, place, name): files for place, (name, files) in numbered}
        places = {name: part * _STEPS_IN_A_PART + place for place, name in enumerate(steps)}
        self._refresh()
        finished = {name for page in pages(self._cluster, self._alias, "step") for name in page if name in steps}
        # This drops what an interrupted or since changed file left behind, and the mark that the part is whole.
        self._delete({"bool": {"filter": {"term": {"part": part}}, "must_not": {"terms": {"step": [*finished]}}}})
        pending = {name: steps[name] for name in steps if name not in finished}
        for name, batches in read_steps(dump, pending, None, progress):
            first = places[name] * _ITEMS_IN_A_STEP
            self.add((item for batch in batches for item in batch), part, name, first)
            self._write([(name, {"type": "step", "value": name, "part": part, "step": name, "order": first})])
        self._write([(f"part {part}", {"type": "part", "value": str(part), "part": part, "order": part})])

    def add(self, items: Iterable[Item], part: int, step: str, first: int) -> None:
        self._write(
            (f"{order:x}", document(item) | {"order": order, "part": part, "step": step})
            for order, item in enumerate(items, first)
        )

    def missing_parts(self, total: int) -> list[int]:
        self._refresh()
        loaded = {int(number) for page in pages(self._cluster, self._alias, "part") for number in page}
        return [number for number in range(1, total + 1) if number not in loaded]

    def publish(self, manifest: Manifest) -> bool:
        """Puts the draft in the old index's place in one step, unless it holds no record."""
        self._refresh()
        for keys in pages(self._cluster, self._alias, "removal"):
            self._delete({"terms": {"keys": keys}})
        counts = {field: {"terms": {"field": field, "size": 100}} for field in ("kind", "type")}
        found = self._cluster.search(self._alias, {"size": 0, "aggs": counts})["aggregations"]
        records, types = ({each["key"]: each["doc_count"] for each in found[field]["buckets"]} for field in counts)
        if not records:
            self._cluster.call(lambda: self._client.indices.delete(index=self.name))
            return False
        manifest = msgspec.structs.replace(manifest, records=records, generation=self.name)
        stored = {"_meta": {"verify-refs": {"manifest": msgspec.to_builtins(manifest), "types": list(types)}}}
        self._cluster.call(lambda: self._client.indices.put_mapping(index=self._alias, body=stored))
        actions: list[dict[str, Any]] = [
            {"remove": {"index": self.name, "alias": self._alias, "must_exist": True}},
            {"add": {"index": self.name, "alias": self._cluster.name}},
            *({"remove_index": {"index": name}} for name in self._earlier_builds()),
        ]
        self._cluster.call(lambda: self._client.indices.update_aliases(body={"actions": actions}))
        return True

    def _published_index(self) -> str | None:
        cluster = self._cluster
        name = cluster.behind(cluster.name)
        if name is None:
            return None
        stored = cluster.metadata(name)[name]
        if name == cluster.name or "manifest" not in stored:
            raise UsageError(f"{cluster.address} holds something other than our index. Choose a new name.")
        read_manifest(cluster.address, msgspec.json.encode(stored["manifest"]))  # a later format isn't ours to replace
        return name

    def _earlier_builds(self) -> set[str]:
        """The published index, and drafts of the same name that were given up."""
        ours = re.compile(rf"{re.escape(self._cluster.name)}-[\da-f]{{{len(digest())}}}")
        found = self._cluster.metadata(f"{self._cluster.name}-*")
        names = {name for name, stored in found.items() if stored and ours.fullmatch(name)}
        return (names | {self._published or self.name}) - {self.name}

    def _write(self, documents: Iterable[tuple[str, dict[str, Any]]]) -> None:
        for body in _bulk_bodies(documents):
            self._cluster.call(partial(self._send_bulk, body))

    def _send_bulk(self, body: bytes) -> None:
        """Each document has its own id, so a request that failed in part can be sent again whole."""
        options = {"require_alias": "true", "filter_path": "errors,items.*.status"}
        result = self._client.bulk(body=body, index=self._alias, params=options)
        if result["errors"]:
            raise opensearchpy.TransportError(max(item["index"]["status"] for item in result["items"]), "rejected")

    def _delete(self, query: dict[str, Any]) -> None:
        def delete_all() -> None:
            body = {"query": query}
            result = self._client.delete_by_query(index=self._alias, body=body, conflicts="proceed", refresh=True)
            if result["failures"] or result["timed_out"]:
                raise opensearchpy.TransportError(503, "deleted in part")

        self._cluster.call(delete_all)

    def _refresh(self) -> None:
        def refresh_all() -> None:
            if self._client.indices.refresh(index=self._alias)["_shards"]["failed"]:
                raise opensearchpy.TransportError(503, "refreshed in part")

        self._cluster.call(refresh_all)


def _bulk_bodies(documents: Iterable[tuple[str, dict[str, Any]]]) -> Iterator[bytes]:
    body = bytearray()
    for name, fields in documents:
        body += _ENCODER.encode_lines([{"index": {"_id": name}}, fields])
        if len(body) >= _REQUEST_BYTES:
            yield bytes(body)
            body.clear()
    if body:
        yield bytes(body)
