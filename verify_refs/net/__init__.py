"""The only sender of requests: pacing, retries and deadlines."""

from verify_refs.net.network import Network
from verify_refs.net.service import Pool, Rate, Reply, Request, Service, UnavailableError
from verify_refs.net.threads import attempt_each, side_by_side

__all__ = [
    "Network",
    "Pool",
    "Rate",
    "Reply",
    "Request",
    "Service",
    "UnavailableError",
    "attempt_each",
    "side_by_side",
]
