"""Turning bytes into text."""

import re
from functools import lru_cache
from pathlib import Path

from verify_refs.core import limits
from verify_refs.core.errors import UnreadableError
from verify_refs.documents.bounds import check_length

# Offered all that it knows, chardet takes a short English text with one curly quote for Arabic or Greek under DOS.
_ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1252", "mac-roman", "cp1250", "cp1251", "gb18030", "big5", "cp932", "cp949",
)  # fmt: skip
# Bytes that only UTF-8 gives: an accented letter, a dash or a quotation mark, or a word in another script.
_SURELY_UTF8 = re.compile(
    rb"(?<![\x80-\xff])(?:(?:[\xc2\xc3]|\xe2\x80)[\x80-\xbf]|(?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}){3,9})"
    rb"(?![\x80-\xff])"
)
# Page breaks, a DOS end mark and a terminal's colour codes belong in text, but make chardet take it for binary.
_LAYOUT_CODES = bytes.maketrans(b"\v\f\x1a\x1b", b"    ")
_NOT_TEXT = "It is not text in a known encoding, nor a format that can be read. Save it as UTF-8."


@lru_cache(maxsize=2)  # a manifest is read for itself, and again for each survey of its project
def encoding_of(data: bytes) -> str:
    """The name of the codec that decodes all of `data`. Raises UnreadableError."""
    import chardet

    check_length(len(data))
    sample = data.translate(_LAYOUT_CODES)
    encoding = chardet.detect(
        sample, max_bytes=len(data) or 1, include_encodings=_ENCODINGS, prefer_superset=True, no_match_encoding=None
    )["encoding"]
    if encoding is None:
        raise UnreadableError(_NOT_TEXT)
    if not encoding.lower().startswith("utf") and not data.isascii() and _SURELY_UTF8.search(data):
        raise UnreadableError(_mixture(data))
    return encoding


def decode(data: bytes, encoding: str | None = None) -> str:
    """Bytes as text, with every line end a line feed. Raises UnreadableError."""
    check_length(len(data))
    try:
        text = data.decode(encoding or encoding_of(data))
    except UnicodeDecodeError as error:
        raise UnreadableError(
            f"It ends in the middle of a character, or is damaged at byte {error.start:,}."
        ) from error
    if "\0" in text:
        raise UnreadableError(_NOT_TEXT)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def text_if_readable(file: Path) -> str:
    """Reads another file of the project. Any fault in it is reported when that file is itself checked."""
    try:
        return decode(file.read_bytes()) if file.stat().st_size <= limits.TEXT_BYTES else ""
    except (OSError, UnreadableError):
        return ""


def _mixture(data: bytes) -> str:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        return f"It mixes UTF-8 with another encoding, first in line {line:,}. Retype that, and save it as UTF-8."
    return "It is in UTF-8, but declares another encoding. Correct the declaration."
