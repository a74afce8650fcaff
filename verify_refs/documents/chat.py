"""A chat with a model, exported as JSON. Every service nests its messages in its own way, so all texts are read."""

import json
import re
from pathlib import PurePath

from verify_refs.core.errors import UnreadableError
from verify_refs.documents.document import Document

_SUFFIXES = (".json", ".jsonl")
_OPENING = rb"[\s\0\xef\xbb\xbf\xff\xfe]*+[\[{]"
_SPEAKER = rb'(?i)"(?:role|sender|author|from|speaker)"\s*:\s*"(?:assistant|model|gpt|ai|bot|response)"'
_STRING = r'"((?:\\.|[^"\\\n])*+)"?(\s*+:)?'  # an export that was cut off ends inside one
_PIECE = r"(?:\\u[0-9a-fA-F]{4})++|\\.|[^\\]++"


def is_named_like_a_chat(path: PurePath) -> bool:
    """In a folder only such a file is read as one, since data for training and tests has the same shape."""
    return path.suffix.lower() in _SUFFIXES and path.name.lower().startswith(("chat", "conversation"))


def is_chat(path: PurePath, data: bytes, *, named: bool) -> bool:
    is_meant = (named and path.suffix.lower() in (*_SUFFIXES, "")) or is_named_like_a_chat(path)
    return bool(is_meant and re.match(_OPENING, data) and re.search(_SPEAKER, data.replace(b"\0", b"")))


def read_chat(path: str, export: str) -> Document:
    """Return the messages as one Markdown text. Raises UnreadableError."""
    written = Document(path, "text", export)
    pieces: list[str] = []
    origins: list[tuple[int, int, int]] = []
    length = 0
    for string in re.finditer(_STRING, export):
        if string[2] or not (" " in string[1] or "/" in string[1]):  # a key, a role or an id
            continue
        first = len(pieces)
        for piece in re.compile(_PIECE).finditer(export, *string.span(1)):
            place = written.locate(*piece.span())
            origins.append((length, place.line, place.column))
            pieces.append(_unescaped(piece[0], place.line))
            length += len(pieces[-1])
        # A message that was cut off inside a code block must not make code of the next.
        fences = re.findall(r"(?m)^ {0,3}```", "".join(pieces[first:]))
        pieces.append("\n```\n\n" if len(fences) % 2 else "\n\n")
        length += len(pieces[-1])
    return Document(path, "markdown", "".join(pieces), origins=tuple(origins))


def _unescaped(piece: str, line: int) -> str:
    if not piece.startswith("\\"):
        return piece
    try:
        text: str = json.loads(f'"{piece}"')
    except ValueError:
        raise UnreadableError(f"Line {line:,} has {piece}, which is not valid JSON. Export the chat again.") from None
    return text.replace("\r", "").encode(errors="replace").decode()  # half an emoji can't be written out
