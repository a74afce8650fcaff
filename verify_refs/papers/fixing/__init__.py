"""Correcting a BibTeX file from the records in its report."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection
from difflib import unified_diff

from msgspec import Struct

from verify_refs.core.errors import UsageError
from verify_refs.core.model import Mention, Reference, Report, Verdict
from verify_refs.core.project import Project
from verify_refs.documents import Source, decode, encoding_of
from verify_refs.papers import extract
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.fixing.corrections import UncorrectableError, correct, missing_doi
from verify_refs.papers.fixing.entry import BibEntry
from verify_refs.papers.fixing.version import version_meant

_BIG_ENDIAN_MARK = b"\xfe\xff"


class Fixed(Struct, frozen=True):
    data: bytes
    corrected: frozenset[str]  # keys of entries
    report: Report  # on `data`


def fix(data: bytes, check: Callable[[bytes], Report], *, add_dois: bool) -> Fixed:
    """Corrects the file and checks it again. An entry that is still not verified is left as it was."""
    encoding = _encoding(data)
    report = check(data)
    left: set[str] = set()
    while not report.interrupted:
        text, keys = _corrected(data, report, left, add_dois=add_dois, encoding=encoding)
        if not keys:
            break
        fixed = Fixed(text.encode(encoding), frozenset(keys), check(text.encode(encoding)))
        unverified = {one.label for one in fixed.report.references if one.verdict is not Verdict.VERIFIED}
        if fixed.report.interrupted:
            return Fixed(data, frozenset(), fixed.report)
        if keys.isdisjoint(unverified):
            return fixed
        left |= keys & unverified
    return Fixed(data, frozenset(), report)


def diff(name: str, before: bytes, after: bytes) -> str:
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", decode(data)) for data in (before, after))
    lines = unified_diff(old, new, name, name)
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def _encoding(data: bytes) -> str:
    """The codec that writes the file back byte for byte. Raises UnreadableError."""
    decode(data)
    # Python's own UTF-16 always writes the low byte first.
    encoding = "utf-16-be" if data.startswith(_BIG_ENDIAN_MARK) else encoding_of(data)
    if data.decode(encoding).encode(encoding) != data:
        raise UsageError("This file's encoding can't be kept. Save it as UTF-8.")
    return encoding


def _corrected(
    data: bytes, report: Report, left: Collection[str], *, add_dois: bool, encoding: str
) -> tuple[str, set[str]]:
    text = data.decode(encoding)
    place_of = _places(text)
    references = {place.start: one for one in report.references for place in one.locations if not one.suppressed}
    mentions = [one for one in extract.extract(Source("refs.bib", data), Project(None)) if isinstance(one, Mention)]
    # A file without accented letters may be meant for a BibTeX that can't sort or print them.
    # An encoding of single bytes was only guessed, so a new letter could be written in the wrong one.
    alphabet = encoding if encoding.lower().startswith("utf") and not text.removeprefix("\ufeff").isascii() else "ascii"
    pieces, done, keys = [], 0, set()
    for mention in sorted(mentions, key=lambda one: one.location.start):
        start, end = place_of(mention.location.start), place_of(mention.location.end)
        entry, reference = BibEntry(text[start:end], alphabet), references.get(mention.location.start)
        if entry.key is None or entry.key in left or not reference or start < done:
            continue
        if _correct_entry(entry, mention.claim, reference, add_doi=add_dois) and entry.text != text[start:end]:
            pieces += [text[done:start], entry.text]
            done = end
            keys.add(entry.key)
    return "".join([*pieces, text[done:]]), keys


def _correct_entry(entry: BibEntry, paper: PaperClaim, reference: Reference, *, add_doi: bool) -> bool:
    """Corrects the entry, and tells whether it now describes one version of its work."""
    if not (version := version_meant(paper, reference)):
        return False
    if reference.verdict is Verdict.MISCITED:
        try:
            correct(entry, paper, version)
        except UncorrectableError:
            return False
    elif version.wrong:
        return False  # each field is right for some version, but not all for this one
    if add_doi and (doi := missing_doi(paper, version.match.work)):
        entry.set("doi", doi)
    return True


def _places(text: str) -> Callable[[int], int]:
    """Maps an offset in the checked text, with no byte order mark and plain line ends, to one in this text."""
    mark = text.startswith("\ufeff")
    returns = [found.start() - mark - count for count, found in enumerate(re.finditer("\r\n", text))]
    return lambda offset: offset + mark + bisect_left(returns, offset)
