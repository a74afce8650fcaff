"""The registries. To add one, write a module with a subclass of Registry and list it here."""

from verify_refs.packages.npm.registry import NPM
from verify_refs.packages.pypi.registry import PYPI
from verify_refs.packages.sources.registry import Registry

REGISTRIES: dict[str, Registry] = {registry.ecosystem: registry for registry in (PYPI, NPM)}
