"""One input, and the choice of its reader."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePath

from verify_refs.documents.chat import is_chat, read_chat
from verify_refs.documents.document import Document, Format
from verify_refs.documents.encodings import decode, encoding_of
from verify_refs.documents.formats import MARKDOWN_SUFFIXES, PROSE_SUFFIXES, format_of
from verify_refs.documents.scans import Scan

__all__ = ["MARKDOWN_SUFFIXES", "PROSE_SUFFIXES", "Source"]

_PACKAGE_LIST = r"(?i).*(?:requirements|constraints)[^.]*(?:\.te?xt)?"
# Two words in a row, which a list of packages has only in an option or a comment, or after a name's version.
_RUNNING_TEXT = r"(?m)^(?![ \t]*+-[\w-])[^#;=<>@\n]*?\w[.,]? \w"


@dataclass(frozen=True)
class Source:
    path: str  # as the report shows it; "-" for standard input
    data: bytes
    file: Path | None = None  # absolute; None for text that comes from no file
    named: bool = True  # the user named it, rather than a folder that holds it
    role: str = ""  # what the file that includes this one says that it is
    folder: Path | None = None  # where text that comes from no file is meant to be used
    is_bibliography: bool = False  # some kind declares its suffix to be that of one
    scans: Mapping[int, Scan] = field(default_factory=dict, compare=False)  # by page, once they have been recognised
    encoding: str | None = None  # of `data`, if it was made from a text

    @classmethod
    def of_text(cls, path: str, text: str, file: Path | None = None, *, named: bool = True) -> "Source":
        return cls(path, text.encode(errors="replace"), file, named, encoding="utf-8-sig")

    @property
    def place(self) -> Path | None:
        """The file; or where the text would lie, were it one."""
        return self.file or (self.folder and self.folder / self.name)

    @cached_property
    def name(self) -> str:
        return PurePath(self.path).name

    @cached_property
    def suffix(self) -> str:
        """In lower case. An exported chat's is that of its messages."""
        return ".md" if self.is_chat else PurePath(self.path).suffix.lower()

    @cached_property
    def is_chat(self) -> bool:
        return not self.role and is_chat(PurePath(self.path), self.data, named=self.named)

    @cached_property
    def format(self) -> Format:
        """The format, which is known without reading the document. Raises UnreadableError."""
        return format_of(self.data, self.suffix)

    @cached_property
    def is_package_list(self) -> bool:
        """Whether it is a list of requirements with no running text, which the readers of prose can pass over."""
        if not re.fullmatch(_PACKAGE_LIST, self.name):
            return False
        return bool(re.search("[=>~]=", self.document.text)) and not re.search(_RUNNING_TEXT, self.document.text)

    @cached_property
    def _encoding(self) -> str:
        return self.encoding or encoding_of(self.data)

    @property
    def guessed_encoding(self) -> str | None:
        """What a text was read as, unless it is ASCII or Unicode, which can't be mistaken."""
        if self.format not in ("text", "markdown", "html") or self.data.isascii():
            return None
        return None if self._encoding.lower().startswith("utf") else self._encoding

    @property
    def was_read(self) -> bool:
        return "document" in vars(self)

    @cached_property
    def document(self) -> Document:
        """The text, read once for all kinds. Code and bibliographies are plain "text". Raises UnreadableError."""
        match self.format:  # each reader is imported when it is needed, as their libraries are slow to load
            case "pdf":
                from verify_refs.documents.pdf import read_pdf

                return read_pdf(self.path, self.data, self.scans)
            case "picture":
                from verify_refs.documents.pdf import read_picture

                return read_picture(self.path, self.data, self.scans)
            case "docx":
                from verify_refs.documents.docx import read_docx

                return read_docx(self.path, self.data)
            case "odt":
                from verify_refs.documents.odt import read_odt

                return read_odt(self.path, self.data)
            case "rtf":
                from verify_refs.documents.rtf import read_rtf

                return read_rtf(self.path, self.data)
            case "html":
                from verify_refs.documents.html import read_html

                return read_html(self.path, decode(self.data, self._encoding))
        text = decode(self.data, self._encoding)
        if self.is_chat:
            return read_chat(self.path, text)
        if "\f" not in text:
            return Document(self.path, self.format, text)
        from verify_refs.documents.paged_text import read_paged_text

        return read_paged_text(self.path, self.format, text)
