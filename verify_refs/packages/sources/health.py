"""The lines of `doctor` for package indexes."""

from collections.abc import Iterator

from verify_refs.lookup import Health, Lookup
from verify_refs.net import UnavailableError, side_by_side
from verify_refs.packages.ecosystems import REGISTRIES
from verify_refs.packages.sources.clients import Clients, IndexClient


def health(lookup: Lookup) -> Iterator[Health]:
    clients = [client for registry in REGISTRIES.values() for client in Clients(registry, lookup).own]
    yield from side_by_side(_try, clients)


def _try(client: IndexClient) -> Health:
    registry = client.registry
    title = registry.title if client.is_public else f"{registry.title} (your index at {client.service.title})"
    try:
        found = registry.fetch(client, registry.well_known)
    except UnavailableError as failure:
        return Health(title, False, failure.reason, "Until it answers, its packages stay unchecked.")
    if found:
        return Health(title, True, "answers")
    status = f"answers, but lacks the public package {registry.well_known}"
    if client.is_public:
        return Health(title, False, status, f"Check VERIFY_REFS_{registry.ecosystem.upper()}_URL and your proxy.")
    return Health(title, True, status)
