"""The registries. To add one, write a module with a subclass of Registry and list it here."""

from verify_refs.packages.registries.npm import NPM
from verify_refs.packages.registries.pypi import PYPI
from verify_refs.packages.registries.registry import Registry

REGISTRIES: dict[str, Registry] = {registry.ecosystem: registry for registry in (PYPI, NPM)}
