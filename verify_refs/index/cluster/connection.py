"""Reaching the nodes that an index's URL names, and no others."""

import os
import re
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import unquote

import opensearchpy
import tenacity

from verify_refs.core.errors import UsageError

Result = TypeVar("Result")
LOGIN_VARIABLE = "VERIFY_REFS_OPENSEARCH_LOGIN"
_NODE = r"(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?"
_URL = re.compile(
    rf"(?P<scheme>https?)://(?:(?P<login>[^/]*)@)?(?P<nodes>{_NODE}(?:,{_NODE})*)"
    r"(?P<prefix>(?:/[\w.-]+)*)/(?P<name>[a-z\d][a-z\d_.-]{0,199})/?",
    re.ASCII,
)
_RETRY_SECONDS = 15  # a cluster that loses a node promotes its replicas within a few seconds


class ClusterError(UsageError):
    """The cluster gave no whole answer. The message never holds a password."""

    def __init__(self, message: str, *, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Cluster:
    def __init__(self, url: str, timeout: float) -> None:
        parts = _URL.fullmatch(url)
        if not parts:
            raise UsageError("An index's URL looks like https://host:9200/name, with the name in small letters.")
        scheme, nodes, prefix = parts["scheme"], parts["nodes"], parts["prefix"]
        self.name = parts["name"]  # of the alias that readers ask
        self.address = f"{scheme}://{nodes}{prefix}/{self.name}"
        login = unquote(parts["login"] or "") or os.environ.get(LOGIN_VARIABLE, "").strip()
        options: dict[str, Any] = {"http_auth": login} if login else {}
        if scheme == "https":
            from verify_refs.net.certificates import trusted_certificates

            options["ssl_context"] = trusted_certificates()
        hosts = [f"{scheme}://{node}{prefix}" for node in nodes.split(",")]
        try:
            self.client = opensearchpy.OpenSearch(hosts, timeout=timeout, max_retries=len(hosts) - 1, **options)
        except ValueError as error:
            raise UsageError(f"{self.address} has a port that can't be.") from error

    def call(self, request: Callable[[], Result]) -> Result:
        """Makes a request, again if a node is lost or busy. Raises ClusterError."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(_may_pass),
            stop=tenacity.stop_after_delay(_RETRY_SECONDS),
            wait=tenacity.wait_exponential(multiplier=0.2, max=2),
            reraise=True,
        )
        try:
            return retrying(request)
        except opensearchpy.OpenSearchException as error:
            status = _status(error)
            raise ClusterError(f"The index at {self.address} {_cause(error, status)}", status=status) from None

    def search(self, index: str, body: dict[str, Any]) -> dict[str, Any]:
        """A result from every shard, or ClusterError: a record on a lost shard must not pass for absent."""

        def whole_result() -> dict[str, Any]:
            result: dict[str, Any] = self.client.search(index=index, body=body, allow_partial_search_results=False)
            shards = result.get("_shards") if isinstance(result, dict) else None
            if not shards or result["timed_out"] or shards["successful"] < shards["total"]:
                raise opensearchpy.TransportError(503, "partial result")
            return result

        return self.call(whole_result)

    def behind(self, alias: str) -> str | None:
        """The index that an alias stands for, if there is one."""
        found = self.call(lambda: self.client.indices.get_alias(index=alias, ignore_unavailable=True))
        return next(iter(found), None)

    def metadata(self, pattern: str) -> dict[str, dict[str, Any]]:
        """What we have stored about each index that fits a pattern. Someone else's index has nothing."""
        mappings = self.call(lambda: self.client.indices.get_mapping(index=pattern))
        return {name: each["mappings"].get("_meta", {}).get("verify-refs", {}) for name, each in mappings.items()}

    def close(self) -> None:
        self.client.close()


def _status(error: BaseException) -> int | None:
    status = error.status_code if isinstance(error, opensearchpy.TransportError) else None
    return status if isinstance(status, int) else None


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, opensearchpy.ConnectionError):
        return not isinstance(error, opensearchpy.SSLError)
    status = _status(error) or 0
    return status == 429 or status >= 500


def _cause(error: Exception, status: int | None) -> str:
    if isinstance(error, opensearchpy.SSLError):
        return "showed a certificate that this computer doesn't trust. SSL_CERT_FILE can name your firm's own."
    if status in (401, 403):
        return f"refused the request (HTTP {status}). Put user:password in {LOGIN_VARIABLE}."
    if status == 404:
        return "is not there, or has just been rebuilt. Run again."
    if status:
        return f"gave no whole answer (HTTP {status}). Run again later."
    return "could not be reached, or is not OpenSearch. Run again later."
