"""One input, and the choice of its reader."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath

from verify_refs import limits
from verify_refs.documents.document import Document
from verify_refs.errors import UnreadableError

MARKDOWN_SUFFIXES = frozenset({".md", ".markdown", ".mdx", ".mdc", ".qmd", ".rmd"})
PROSE_SUFFIXES = MARKDOWN_SUFFIXES | {".txt", ".text", ".rst", ".html", ".htm", ".pdf", ".docx", ".odt", ".rtf"}


def decode(data: bytes) -> str:
    """Bytes as text, with every line end a line feed."""
    from charset_normalizer import from_bytes

    if len(data) > limits.TEXT_BYTES:
        raise UnreadableError(f"It holds more than {limits.TEXT_BYTES // limits.MEGABYTE} MB of text. Split it.")
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "utf_16_le", "cp1252"], threshold=1.0).best()
    if match is None or "\0" in str(match):
        raise UnreadableError("It is not text in UTF-8, UTF-16 or Windows-1252, nor a format that can be read.")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")


@dataclass(frozen=True)
class Source:
    path: str  # as the report shows it; "-" for standard input
    data: bytes
    file: Path | None = None  # absolute; None for text that comes from no file
    named: bool = True  # the user named it, rather than a folder that holds it
    role: str = ""  # what the file that includes this one says that it is

    @cached_property
    def name(self) -> str:
        return PurePath(self.path).name

    @cached_property
    def suffix(self) -> str:
        return PurePath(self.path).suffix.lower()

    @cached_property
    def document(self) -> Document:
        """Read once, for all kinds. Code, manifests and bibliographies are "text". Raises UnreadableError."""
        if b"%PDF-" in self.data[:5] or self.suffix == ".pdf":
            from verify_refs.documents.pdf import read_pdf

            return read_pdf(self.path, self.data)
        return Document(self.path, "markdown" if self.suffix in MARKDOWN_SUFFIXES else "text", decode(self.data))
