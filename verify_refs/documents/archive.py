"""The XML parts of a DOCX or ODT file, which is a ZIP archive."""

import io
import zipfile
import zlib
from functools import lru_cache

from lxml import etree

from verify_refs.core import limits
from verify_refs.core.errors import UnreadableError

Element = etree._Element

DAMAGED = "This document is damaged or incomplete. Open it in a word processor and save it again."
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class Archive:
    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_FAULTS as error:
            raise UnreadableError(DAMAGED) from error
        self.entries = {entry.filename.replace("\\", "/"): entry for entry in self._zip.infolist()}
        self._unpacked = self._tags = 0

    def read(self, name: str) -> bytes:
        entry = self.entries[name]
        self._unpacked += entry.file_size
        if self._unpacked > limits.EXPANDED_BYTES:
            raise UnreadableError(f"It unpacks to more than {limits.EXPANDED_BYTES // limits.MEGABYTE} MB. Split it.")
        try:
            with self._zip.open(entry) as part:
                return part.read(entry.file_size + 1)  # so an entry that understates its size is never unpacked whole
        except _ZIP_FAULTS as error:
            raise UnreadableError(DAMAGED) from error

    def tree(self, name: str | None) -> Element | None:
        """A part, if the archive has it. No entity is resolved and nothing is fetched."""
        if name is None or name not in self.entries:
            return None
        self._tags += (data := self.read(name)).count(b"<")
        if self._tags > limits.XML_TAGS:
            raise UnreadableError(f"Its markup has more than {limits.XML_TAGS:,} tags. Split it, or export a PDF.")
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, huge_tree=True, remove_comments=True, remove_pis=True
        )
        try:
            root = etree.fromstring(data, parser)
        except etree.XMLSyntaxError as error:
            raise UnreadableError(DAMAGED) from error
        if root.getroottree().docinfo.doctype:
            raise UnreadableError("It declares XML entities, which are never resolved. Save it from a word processor.")
        return root


@lru_cache(maxsize=1024)
def local(tag: str) -> str:
    """A name without its namespace, which differs between versions of a format."""
    return tag.rpartition("}")[2]


def name_of(element: Element) -> str:
    return local(element.tag)  # type: ignore[arg-type]


def attribute(element: Element | None, name: str) -> str | None:
    if element is not None:
        for key, value in element.items():
            if local(key) == name:
                return value
    return None


def child(element: Element | None, *path: str) -> Element | None:
    for name in path:
        if element is None:
            break
        element = next(element.iterchildren("{*}" + name), None)
    return element
