"""Finds invented court cases, papers and packages, and shows the evidence."""

__version__ = "0.1.0"
