"""Readers: a file's bytes in, its text and a map back to line, column and page out."""

from verify_refs.documents.document import Document
from verify_refs.documents.source import PROSE_SUFFIXES, Source, decode

__all__ = ["PROSE_SUFFIXES", "Document", "Source", "decode"]
