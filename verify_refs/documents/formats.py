"""Which format a file has. Its first bytes decide, since files are misnamed and standard input has no name."""

import io
import re

from verify_refs.core.errors import UnreadableError
from verify_refs.documents.document import Format

MARKDOWN_SUFFIXES = frozenset({".md", ".markdown", ".mdx", ".mdc", ".qmd", ".rmd"})
HTML_SUFFIXES = frozenset({".html", ".htm", ".xhtml"})
LAID_OUT_SUFFIXES = frozenset({".pdf", ".docx", ".docm", ".odt", ".rtf"})
# A picture is read only if it is named, since those in a folder are mostly logos and screenshots.
PICTURE_SUFFIXES = frozenset({".png", ".jpg", ".jpeg", ".tif", ".tiff", ".gif", ".webp"})
TABLE_SUFFIXES = frozenset({".csv", ".tsv"})
# Documents that can't be read count too, so that a folder of them is never passed in silence.
_REFUSED_SUFFIXES = {".doc", ".wpd", ".pages", ".gdoc", ".fodt", ".mht", ".mhtml"}
PROSE_SUFFIXES = MARKDOWN_SUFFIXES | HTML_SUFFIXES | LAID_OUT_SUFFIXES | _REFUSED_SUFFIXES | {".txt", ".text", ".rst"}

_CONVERT = "Save or export it as DOCX or PDF, and check that."
_BINARY_NAMES = {".pdf": "a PDF", ".docx": "a Word document", ".docm": "a Word document", ".odt": "an ODT document"}
_WEB_PAGE = re.compile(rb"(?i)(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html[\s>])")
_RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf")
_EMPTY_EXPORT = re.compile(r"\s*(?:\[\s*\]\s*)?\Z|(?s:.){0,300}<(?:records|b:Sources|modsCollection|ref-list)\b")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_BUN_LOCK = b"#!/usr/bin/env bun\nbun-lockfile-format"
_REFUSED = {
    _BUN_LOCK: "It is Bun's binary lock file. Replace it by running `bun install --save-text-lockfile`.",
    _COMPOUND_FILE: f"It is in the old binary format of Word (.doc) or another Office program. {_CONVERT}",
    b"\xffWPC": f"It is a WordPerfect document. {_CONVERT}",
    b"\x1f\x8b": "It is a compressed archive. Unpack it, and check the files in it.",
    b"%!PS": "It is a PostScript file. Convert it to PDF, and check that.",
}
_PICTURE = re.compile(rb"(?s)\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a|RIFF....WEBP")
_PHONE_PICTURE = re.compile(rb"(?s)....ftyp(?:hei[cxms]|hev[cx]|m[is]f1|avi[fs])")
LFS_POINTER = re.compile(
    rb"version https://git-lfs\.github\.com/spec/v1\s+"
    rb"(?:ext-[\w-]+ sha256:\w+\s+)*oid sha256:(?P<hash>\w+)\s+size \d+\s*"
)
_OTHER_ARCHIVES = {
    "Index/Document.iwa": "an Apple Pages document",
    "Index.zip": "an Apple Pages document",
    "xl/workbook.xml": "an Excel workbook",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "META-INF/container.xml": "an EPUB book",
}


def format_of(data: bytes, suffix: str) -> Format:
    """Raises UnreadableError for a format that is known and can't be read."""
    head = data[:1024]
    if head.lstrip().startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in head):
        return "pdf"
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _archive_format(data)
    if _RTF.match(head):
        return "rtf"
    if _PICTURE.match(head):
        return "picture"
    _refuse_others(data, suffix)
    if suffix in MARKDOWN_SUFFIXES:
        return "markdown"
    if suffix in HTML_SUFFIXES or (suffix in PROSE_SUFFIXES | {""} and _WEB_PAGE.match(head)):
        return "html"
    if suffix in _BINARY_NAMES:
        what = "is empty" if not data else f"is not {_BINARY_NAMES[suffix]}, though it is named like one"
        raise UnreadableError(f"It {what}. Download or export it again.")
    return "text"


def is_out_of_reach(data: bytes, suffix: str) -> bool:
    """Whether a file may be sound and still can't be read: it is in a format that has no reader, or kept elsewhere."""
    return suffix in _REFUSED_SUFFIXES or data.startswith(_BUN_LOCK) or LFS_POINTER.fullmatch(data) is not None


def is_empty_export(text: str, suffix: str) -> bool:
    """Whether a text may be what a reference manager writes, under a vague suffix, when no entry was selected."""
    return suffix in (".json", ".xml") and _EMPTY_EXPORT.match(text) is not None


def needs_native_code(path: str, data: bytes) -> bool:
    """Whether a file's reader is one that no exception handler or Ctrl-C can stop."""
    return path.lower().endswith((".pdf", *PICTURE_SUFFIXES)) or data.startswith(b"%PDF-") or bool(_PICTURE.match(data))


def _refuse_others(data: bytes, suffix: str) -> None:
    if data.startswith(_COMPOUND_FILE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise UnreadableError("This document is encrypted. Open it with its password, and save a copy without one.")
    for signature, message in _REFUSED.items():
        if data.startswith(signature):
            raise UnreadableError(message)
    if _PHONE_PICTURE.match(data):
        raise UnreadableError("It is a picture in the HEIC or AVIF format. Export it as JPEG, and check that.")
    if LFS_POINTER.fullmatch(data):
        raise UnreadableError("It is a Git LFS pointer, and not the file itself. Run `git lfs pull`.")
    if suffix == ".gdoc":
        raise UnreadableError(f"It is only a link to a Google document. {_CONVERT}")
    if suffix in (".fodt", ".mht", ".mhtml") or (data.startswith(b"<?xml") and b'progid="Word.Document"' in data[:300]):
        raise UnreadableError(f"It is a document saved as a single XML or web archive file. {_CONVERT}")


def _archive_format(data: bytes) -> Format:
    import zipfile

    try:
        names = {name.replace("\\", "/") for name in zipfile.ZipFile(io.BytesIO(data)).namelist()}
    except (zipfile.BadZipFile, ValueError, OSError, NotImplementedError) as error:
        raise UnreadableError("This file is damaged or incomplete. Download or save it again.") from error
    if any(name.startswith("word/") for name in names):
        return "docx"
    if "META-INF/manifest.xml" in names or "content.xml" in names:
        return "odt"
    for name, description in _OTHER_ARCHIVES.items():
        if name in names:
            raise UnreadableError(f"It is {description}. {_CONVERT}")
    raise UnreadableError("It is a ZIP archive. Unpack it, and check the files in it.")
