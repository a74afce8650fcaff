"""Readers: a file's bytes in, its text and a map back to line, column and page out."""

from verify_refs.documents.document import Document
from verify_refs.documents.encodings import decode, encoding_of, text_if_readable
from verify_refs.documents.formats import LAID_OUT_SUFFIXES, PROSE_SUFFIXES
from verify_refs.documents.source import Source

__all__ = ["LAID_OUT_SUFFIXES", "PROSE_SUFFIXES", "Document", "Source", "decode", "encoding_of", "text_if_readable"]
