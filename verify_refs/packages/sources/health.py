"""The lines of `doctor` for package indexes."""

from verify_refs.lookup import Health, Lookup
from verify_refs.net import side_by_side
from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.sources.clients import Clients, IndexClient


def health(lookup: Lookup) -> list[Health]:
    return side_by_side(_try, [client for each in ECOSYSTEMS.values() for client in Clients(each, lookup).own])


def _try(client: IndexClient) -> Health:
    ecosystem, control = client.ecosystem, client.registry.control
    title = ecosystem.title if client.is_public else f"{ecosystem.title} (your index at {client.service.title})"
    packages, gaps = client.packages.send(client.lookup, [control])
    if gaps:
        return Health(title, False, gaps[control].reason, "Until it answers, its packages stay unchecked.")
    if packages[control]:
        return Health(title, True, "answers")
    status = f"answers, but lacks the public package {control}"
    if client.is_public:
        return Health(title, False, status, f"Check VERIFY_REFS_{client.service.id.upper()}_URL and your proxy.")
    return Health(title, True, status)
