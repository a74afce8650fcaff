"""Measuring how often a model invents references, from a table of its answers."""
