"""Records that a person has checked a reference by hand, kept in a small file beside the document."""

import datetime
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from verify_refs.core.errors import UnreadableError, UsageError
from verify_refs.core.model import Reference, SignOff, Suppression, Verdict
from verify_refs.core.storage import locked, write_atomically
from verify_refs.documents import decode
from verify_refs.text.normalise import words

SUFFIX = ".accepted.json"
# Browsers and file managers number a second copy: "x.accepted (1).json", "x.accepted-2.json", "x.accepted copy.json".
_STORE_NAME = re.compile(r"\.accepted(?: ?\(\d+\)|[- ]\d+|(?: -)? [Cc]opy(?: \d+)?)*\.json$")
_RANGE_DASH = r"(?<=\d)\s?[-–]\s?(?=\**\d)"
_STAR_PIN = r"\*+ ?(\d+(?: ?[-–] ?\**\d+)?)"


class Accepted(Struct, frozen=True, forbid_unknown_fields=True):
    kind: str
    identity: str
    text: str
    details: tuple[str, ...]  # the pins, dates, courts and quotations that the person saw
    findings: tuple[str, ...]  # and the rules of its findings
    by: str
    date: str
    reason: str
    # The rest is new in format 2.
    has_all_details: bool = False  # format 1 left out dates, courts and star pins
    document: str = ""  # the name of the upload in which it was signed off on the page
    draft: str = ""  # and that upload's SHA-256


class _Store(Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1, 2]
    accepted: tuple[Accepted, ...]


def is_store(name: str) -> bool:
    return bool(_STORE_NAME.search(name))


def document_named_by(store_name: str) -> str:
    return _STORE_NAME.sub("", store_name)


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


def accept(
    store: Path, references: Sequence[Reference], by: str, reason: str, *, document: str = "", draft: str = ""
) -> None:
    if not (by.strip() and reason.strip()):
        raise UsageError("A sign-off needs a name and a reason.")
    added = [
        Accepted(
            each.kind,
            each.identity,
            each.text,
            each.details,
            _rules(each),
            by.strip(),
            datetime.date.today().isoformat(),
            reason.strip(),
            has_all_details=True,
            document=document,
            draft=draft,
        )
        for each in references
    ]
    add(store, added)


def add(store: Path, entries: Sequence[Accepted]) -> None:
    """Store entries. Each replaces only its own draft's for that reference, as another may cite other pages."""
    replaced = {(entry.kind, entry.identity, entry.draft) for entry in entries}
    _rewrite(store, lambda entry: (entry.kind, entry.identity, entry.draft) in replaced, entries)


def revoke(store: Path, references: Sequence[Reference]) -> None:
    revoked = {(reference.kind, reference.identity) for reference in references}
    remove(store, lambda entry: (entry.kind, entry.identity) in revoked)


def remove(store: Path, is_removed: Callable[[Accepted], bool]) -> None:
    _rewrite(store, is_removed, [])


def apply(references: Sequence[Reference], accepted: Sequence[Accepted], draft: str = "") -> list[Reference]:
    """The references, each with the latest sign-off that covers it. One from another draft says which."""
    entries: dict[tuple[str, str], list[Accepted]] = {}
    for entry in reversed(accepted):
        entries.setdefault((entry.kind, entry.identity), []).append(entry)
    applied = []
    for reference in references:
        covering = [each for each in entries.get((reference.kind, reference.identity), ()) if covers(each, reference)]
        applied.append(_signed(reference, covering[0], draft) if covering else reference)
    return applied


def covers(entry: Accepted, reference: Reference) -> bool:
    """Whether the reference says nothing that the person didn't see."""
    if (entry.kind, entry.identity) != (reference.kind, reference.identity):
        return False
    seen = set(map(_wording, entry.details))
    unseen = [detail for detail in reference.details if _wording(detail) not in seen]
    if entry.has_all_details:
        return not unseen
    return all(_is_unchanged_since_format_1(detail, entry, reference) for detail in unseen)


def _is_unchanged_since_format_1(detail: str, entry: Accepted, reference: Reference) -> bool:
    """Format 1 has a date, court or star pin only in its text, which is that of the first mention."""
    if detail.startswith("at *"):
        return _star_pins(reference.text) <= _star_pins(entry.text)
    if not detail.startswith(("date: ", "court: ")):
        return False
    sort = detail.partition(" ")[0]
    written = [_wording(each.removeprefix(sort)) for each in reference.details if each.startswith(sort)]
    if not any(each in _wording(reference.text) for each in written):
        return True  # only later mentions give one, as after a table of authorities, so it was never stored
    return _wording(detail.removeprefix(sort)) in _wording(entry.text)


def _star_pins(text: str) -> set[tuple[str, ...]]:
    return {tuple(words(pin)) for pin in re.findall(_STAR_PIN, text)}


def _signed(reference: Reference, entry: Accepted, draft: str) -> Reference:
    """Return the reference less the findings that were signed for. A new one, such as a retraction, stays."""
    only_absent = reference.verdict is Verdict.NOT_FOUND
    covered = tuple(
        each for each in reference.findings if each.rule in entry.findings or each.reason_code or only_absent
    )
    sign_off = SignOff(entry.by, entry.date, entry.reason)
    origin = f", in another draft ({entry.document})" if entry.document and entry.draft != draft and draft else ""
    reason = f"Checked by hand by {entry.by} on {entry.date}{origin}: {entry.reason}"
    return replace(
        reference,
        findings=tuple(finding for finding in reference.findings if finding not in covered),
        suppressed=Suppression("sign-off", reason, covered, sign_off=sign_off),
    )


def _rules(reference: Reference) -> tuple[str, ...]:
    earlier = reference.suppressed.findings if reference.suppressed else ()
    return tuple(dict.fromkeys(finding.rule for finding in reference.findings + earlier))


def _wording(detail: str) -> str:
    """Return a detail without spaces, so that re-wrapping changes nothing. Pages 1-2 stay unlike page 12."""
    return "".join(words(re.sub(_RANGE_DASH, " to ", detail)))


def _refuse_link(store: Path) -> None:
    if os.path.islink(store):  # noqa: PTH114
        raise UsageError(f"{store} is a link, and sign-offs are never read or written through one. Remove it.")


def _rewrite(store: Path, is_removed: Callable[[Accepted], bool], added: Sequence[Accepted]) -> None:
    _refuse_link(store)
    with locked(store):
        kept = [entry for entry in load(store) if not is_removed(entry)]
        write_atomically(store, msgspec.json.format(msgspec.json.encode(_Store(2, (*kept, *added)))) + b"\n")
