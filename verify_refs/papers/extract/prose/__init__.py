"""Readers of documents written for people, and of the references in their running text."""
