"""Records that a person has checked a reference by hand, kept in a small file beside the document."""

import datetime
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from verify_refs.documents import decode
from verify_refs.errors import UnreadableError, UsageError
from verify_refs.model import KindName, Reference, SignOff, Suppression, Verdict
from verify_refs.storage import locked, write_atomically
from verify_refs.text.normalise import words

SUFFIX = ".accepted.json"


class Accepted(Struct, frozen=True, forbid_unknown_fields=True):
    kind: KindName
    identity: str
    text: str
    details: tuple[str, ...]  # the pins and quotations that the person saw
    findings: tuple[str, ...]  # and the rules of its findings
    by: str
    date: str
    reason: str


class _Store(Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1]
    accepted: tuple[Accepted, ...]


def is_store(name: str) -> bool:
    return name.endswith(SUFFIX)


def store_for(document: Path) -> Path:
    return document.with_name(document.name + SUFFIX)


def beside(document: Path) -> tuple[Accepted, ...]:
    store = store_for(document)
    _refuse_link(store)
    return load(store)


def load(store: Path) -> tuple[Accepted, ...]:
    try:
        # Path.is_file would raise for a document whose name leaves no room for the suffix.
        return parse(store.read_bytes(), str(store)) if os.path.isfile(store) else ()  # noqa: PTH113
    except OSError as error:
        raise UsageError(f"The sign-offs in {store} can't be read: {error.strerror}.") from error


def parse(data: bytes, name: str) -> tuple[Accepted, ...]:
    try:
        return msgspec.json.decode(decode(data), type=_Store).accepted
    except (UnreadableError, msgspec.DecodeError) as error:
        remedy = "Mend it, or upgrade verify-refs if a later version wrote it."
        raise UsageError(f"The sign-offs in {name} can't be read ({error}). {remedy}") from error


def accept(store: Path, references: Sequence[Reference], by: str, reason: str) -> None:
    if not (by.strip() and reason.strip()):
        raise UsageError("A sign-off needs a name and a reason.")
    today = datetime.date.today().isoformat()
    added = [
        Accepted(each.kind, each.identity, each.text, each.details, _rules(each), by.strip(), today, reason.strip())
        for each in references
    ]
    add(store, added)


def add(store: Path, entries: Sequence[Accepted]) -> None:
    _rewrite(store, entries, entries)


def revoke(store: Path, references: Sequence[Reference]) -> None:
    _rewrite(store, references, [])


def apply(references: Sequence[Reference], accepted: Sequence[Accepted]) -> list[Reference]:
    entries = {(entry.kind, entry.identity): entry for entry in accepted}
    return [
        _signed(reference, entry) if (entry := entries.get((reference.kind, reference.identity))) else reference
        for reference in references
    ]


def _signed(reference: Reference, entry: Accepted) -> Reference:
    """A new pin or quotation, a retraction or new evidence against the reference is not what the person signed for."""
    if not _wordings(reference.details) <= _wordings(entry.details):
        return reference
    only_absent = reference.verdict is Verdict.NOT_FOUND
    covered = tuple(
        each for each in reference.findings if each.rule in entry.findings or each.reason_code or only_absent
    )
    sign_off = SignOff(entry.by, entry.date, entry.reason)
    reason = f"Checked by hand by {entry.by} on {entry.date}: {entry.reason}"
    return replace(
        reference,
        findings=tuple(finding for finding in reference.findings if finding not in covered),
        suppressed=Suppression("sign-off", reason, covered, sign_off=sign_off),
    )


def _rules(reference: Reference) -> tuple[str, ...]:
    earlier = reference.suppressed.findings if reference.suppressed else ()
    return tuple(dict.fromkeys(finding.rule for finding in reference.findings + earlier))


def _wordings(details: Sequence[str]) -> set[str]:
    """Without spaces, so that re-wrapping and hyphenation change nothing."""
    return {"".join(words(detail)) for detail in details}


def _refuse_link(store: Path) -> None:
    if os.path.islink(store):  # noqa: PTH114
        raise UsageError(f"{store} is a link, and sign-offs are never read or written through one. Remove it.")


def _rewrite(store: Path, replaced: Sequence[Reference | Accepted], added: Sequence[Accepted]) -> None:
    _refuse_link(store)
    gone = {(reference.kind, reference.identity) for reference in replaced}
    with locked(store):
        kept = [entry for entry in load(store) if (entry.kind, entry.identity) not in gone]
        write_atomically(store, msgspec.json.format(msgspec.json.encode(_Store(1, (*kept, *added)))) + b"\n")
