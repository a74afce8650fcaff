"""Package names in manifests, lock files, install commands and imports.

This module imports nothing, so that `ecosystems` can give an agent's hook the installers' names at almost no cost.
"""
