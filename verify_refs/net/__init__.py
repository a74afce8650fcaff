"""The only sender of requests: pacing, retries and the cache."""

from verify_refs.net.cache import DAY, Cache, Kept, Shelf
from verify_refs.net.network import Network
from verify_refs.net.service import Pool, Rate, Reply, Request, Service, UnavailableError
from verify_refs.net.threads import attempt_each, side_by_side

__all__ = [
    "DAY",
    "Cache",
    "Kept",
    "Network",
    "Pool",
    "Rate",
    "Reply",
    "Request",
    "Service",
    "Shelf",
    "UnavailableError",
    "attempt_each",
    "side_by_side",
]
