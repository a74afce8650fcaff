"""Normalising, comparing and diffing strings."""
