"""An index in OpenSearch, which a whole organisation can share."""

from importlib.util import find_spec

from verify_refs.core.errors import UsageError

if not find_spec("opensearchpy"):
    raise UsageError("An index's URL needs OpenSearch's client. Install verify-refs again with the extra [opensearch].")
