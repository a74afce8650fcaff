"""Verdicts on packages. Nothing here sends a request."""
