"""Storage for offline indexes. It knows keys, words and JSON records; what they mean is each kind's business."""

from verify_refs.index.dump import Dump, DumpError, DumpFiles, Entry, Item, Miss, Scope
from verify_refs.index.interface import Index

__all__ = ["Dump", "DumpError", "DumpFiles", "Entry", "Index", "Item", "Miss", "Scope"]
