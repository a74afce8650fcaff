"""The settings and sign-offs that a change adds, which its reviewer must see."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from verify_refs.core.errors import UsageError
from verify_refs.core.model import File, Finding, Location
from verify_refs.core.project import Project
from verify_refs.core.rules import ADDED_WAIVER
from verify_refs.pipeline import signoffs
from verify_refs.pipeline.folder_settings import Altered, FolderSettings


def added_in(folders: FolderSettings) -> Iterator[File]:
    found = [(altered.file, list(_settings(altered))) for altered in folders.altered]
    if folders.baseline:
        for store in filter(None, map(folders.project.file, filter(signoffs.is_store, folders.project.files))):
            if folders.has_visited(store.parent):
                found.append((store, list(_sign_offs(store, folders.baseline.past))))
    yield from (File(os.path.relpath(file), findings=tuple(findings)) for file, findings in found if findings)


def _settings(altered: Altered) -> Iterator[Finding]:
    before, after = msgspec.to_builtins(altered.before), msgspec.to_builtins(altered.after)
    for key, value in after.items():
        if value and value != before[key]:
            shown = msgspec.json.encode(value).decode()[:300]
            message = f"This change sets `{key}` to {shown}. It was checked under the settings of its base."
            yield ADDED_WAIVER.finding(message, location=_place_of(key, altered.file, after="verify-refs"))


def _sign_offs(store: Path, past: Project) -> Iterator[Finding]:
    earlier = past.file(store)
    if earlier == store:
        return
    known = _entries(earlier) if earlier else ()
    for entry in _entries(store):
        if entry not in known:
            message = f"This change signs off {entry.text[:200]}, in the name of {entry.by[:100]}: {entry.reason[:300]}"
            quoted = msgspec.json.encode(entry.identity).decode()
            yield ADDED_WAIVER.finding(message, location=_place_of(quoted, store))


def _entries(store: Path) -> tuple[signoffs.Accepted, ...]:
    try:
        return signoffs.load(store)
    except UsageError:
        return ()  # a damaged store waives nothing, and is reported with its document


def _place_of(words: str, file: Path, after: str = "") -> Location:
    """The line where some words first stand: in a pyproject.toml, after the heading of our own table."""
    data = file.read_bytes()
    heading = re.search(rb"tool\W+" + re.escape(after.encode()), data) if after else None
    start = max(data.find(words.encode(), heading.end() if heading else 0), 0)
    return Location(os.path.relpath(file), data.count(b"\n", 0, start) + 1)
