"""Correcting a BibTeX file from the records in its report."""

import re
from bisect import bisect_left
from collections.abc import Callable
from difflib import unified_diff

from msgspec import Struct

from verify_refs.documents import decode
from verify_refs.errors import UsageError
from verify_refs.model import Reference, Report
from verify_refs.papers.fixing.corrections import correct
from verify_refs.papers.fixing.entry import BibEntry

_ENCODINGS = ("utf-8", "cp1252", "utf-16-le", "utf-16-be")  # these leave a byte order mark in the text
_ROUNDS = 4


class Fixed(Struct, frozen=True):
    data: bytes
    corrected: frozenset[str]  # keys of entries
    report: Report  # on `data`


def fix(data: bytes, check: Callable[[bytes], Report], *, add_dois: bool) -> Fixed:
    """One correction can bring another to light, as the right journal does a wrong volume, so it goes in rounds."""
    report, encoding = check(data), _encoding(data)
    corrected: set[str] = set()
    for _ in range(_ROUNDS):
        text, keys = _corrected(data.decode(encoding), report, add_dois=add_dois, encoding=encoding)
        if not keys or report.interrupted:
            break
        data = text.encode(encoding)
        corrected |= keys
        report = check(data)
    return Fixed(data, frozenset(corrected), report)


def diff(name: str, before: bytes, after: bytes) -> str:
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", decode(data)) for data in (before, after))
    lines = unified_diff(old, new, name, name)
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def _encoding(data: bytes) -> str:
    """The one that gives the text that was checked."""
    checked = decode(data)
    for encoding in _ENCODINGS:
        if re.sub(r"\r\n?", "\n", data.decode(encoding, "replace")).removeprefix("\ufeff") == checked:
            return encoding
    raise UsageError("This file's encoding can't be kept. Save it as UTF-8.")


def _corrected(text: str, report: Report, *, add_dois: bool, encoding: str) -> tuple[str, set[str]]:
    place_of = _places(text)
    entries: dict[tuple[int, int], Reference] = {
        (place_of(location.start), place_of(location.end)): reference
        for reference in report.references
        for location in reference.locations
        if reference.kind == "paper" and not reference.suppressed
    }
    # A file without accented letters may be meant for a BibTeX that can't sort or print them.
    alphabet = "ascii" if text.removeprefix("\ufeff").isascii() else encoding
    pieces, done, keys = [], 0, set()
    for (start, end), reference in sorted(entries.items()):
        entry = BibEntry(text[start:end], alphabet)
        if entry.key is not None and start >= done:
            correct(entry, reference, add_doi=add_dois)
            if entry.text != text[start:end]:
                pieces += [text[done:start], entry.text]
                done = end
                keys.add(entry.key)
    return "".join([*pieces, text[done:]]), keys


def _places(text: str) -> Callable[[int], int]:
    """From an offset in the text as it was checked, with no byte order mark and plain line ends, to one in this."""
    mark = text.startswith("\ufeff")
    returns = [found.start() - mark - count for count, found in enumerate(re.finditer("\r\n", text))]
    return lambda offset: offset + mark + bisect_left(returns, offset)
