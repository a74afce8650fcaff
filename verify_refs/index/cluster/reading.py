"""Asking an index in OpenSearch."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec

from verify_refs.core.errors import UsageError
from verify_refs.core.model import ReasonCode
from verify_refs.index.cluster.connection import Cluster, ClusterError
from verify_refs.index.cluster.documents import term
from verify_refs.index.interface import Index, read_manifest
from verify_refs.net import UnavailableError
from verify_refs.text.normalise import words

_TIMEOUT_SECONDS = 10
_MOST_WORDS = 500  # half of the clauses that OpenSearch allows a query by default
_PAGE = 10_000  # OpenSearch's default for the most results of one search


class ClusterIndex(Index):
    """Stays with the build that it opened, so that its date and coverage always belong to its records."""

    def __init__(self, url: str) -> None:
        self._cluster = cluster = Cluster(url, _TIMEOUT_SECONDS)
        self._failure: str | None = None
        name = cluster.behind(cluster.name)
        stored = cluster.metadata(name)[name] if name else {}
        if "manifest" not in stored:
            raise UsageError(f"{cluster.address} is not a finished index. `verify-refs index build` makes one.")
        self.manifest = read_manifest(cluster.address, msgspec.json.encode(stored["manifest"]))
        self._types: list[str] = stored["types"]
        self._last_value = lru_cache(maxsize=4096)(self._ask_last_value)

    def get(self, kind: str, key: str, limit: int = 5000) -> list[bytes]:
        if not self.holds(kind):
            return []
        found = self._values({"term": {"keys": term("record", kind, key)}}, limit, sort=["order"])
        return [record.encode() for record in found]

    def search(self, kind: str, text: str, limit: int = 20, *, every_word: bool = False) -> list[bytes]:
        if not self.holds(kind):
            return []
        wanted = {"query": " ".join(list(dict.fromkeys(words(text)))[:_MOST_WORDS])}
        wanted["operator"] = "and" if every_word else "or"
        query = {"bool": {"must": {"match": {"words": wanted}}, "filter": {"term": {"kind": kind}}}}
        return [record.encode() for record in self._values(query, limit)]

    def missed(self, kind: str, key: str) -> str | None:
        return self._last_value("miss", kind, key)

    def covers(self, kind: str, scope: str) -> bool:
        return self._last_value("scope", kind, scope) is not None

    def scope_names(self) -> list[str]:
        return sorted({name for page in pages(self._cluster, self.manifest.generation, "scope") for name in page})

    def size(self) -> int:
        cluster = self._cluster
        stats = cluster.call(lambda: cluster.client.indices.stats(index=self.manifest.generation, metric="store"))
        return int(stats["_all"]["primaries"]["store"]["size_in_bytes"])

    def close(self) -> None:
        self._cluster.close()

    def _ask_last_value(self, item_type: str, kind: str, key: str) -> str | None:
        if item_type not in self._types:
            return None
        found = self._values({"term": {"keys": term(item_type, kind, key)}}, 1, sort=[{"order": "desc"}])
        return found[0] if found else None

    def _values(self, query: dict[str, Any], limit: int, **options: Any) -> list[str]:
        # After one failure, which has been retried, the rest of the run doesn't wait for the cluster again.
        if not self._failure:
            body = {"query": query, "size": min(limit, _PAGE), "_source": ["value"], "track_total_hits": False}
            try:
                hits = self._cluster.search(self.manifest.generation, body | options)["hits"]["hits"]
                return [hit["_source"]["value"] for hit in hits]
            except ClusterError as error:
                self._failure = str(error)
        raise UnavailableError(ReasonCode.OUTAGE, self._failure)


def pages(cluster: Cluster, index: str, item_type: str) -> Iterator[list[str]]:
    """The values of all the documents of one type."""
    body: dict[str, Any] = {"query": {"term": {"type": item_type}}, "size": _PAGE, "sort": ["order"]}
    while hits := cluster.search(index, body)["hits"]["hits"]:
        yield [hit["_source"]["value"] for hit in hits]
        body["search_after"] = hits[-1]["sort"]
