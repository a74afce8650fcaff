"""Readers of LaTeX projects: their files, citation keys, typed bibliographies and markup."""
