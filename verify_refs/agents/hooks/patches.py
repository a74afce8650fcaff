"""Patches in the form that Codex and Copilot write."""

import re
from collections.abc import Iterator, Sequence

from verify_refs.agents.hooks.proposals import Command, Write

BEGINNING, END = "*** Begin Patch", "*** End Patch"
_HEADING = re.compile(r"^\*\*\* (Add|Update|Delete) File: (.+)\n(?:\*\*\* Move to: (.+)\n)?", re.MULTILINE)


def writes(patch: str, command: Command | None = None) -> Iterator[Write]:
    """Yields the files that a patch adds or updates."""
    _, *parts = _HEADING.split(patch)
    for action, path, new_path, body in zip(*[iter(parts)] * 4, strict=True):
        lines = body.rstrip().splitlines()
        if action == "Add":
            yield Write(path.strip(), "\n".join(_side(lines, "+")), command=command)
        elif action == "Update":
            yield Write((new_path or path).strip(), lines, path.strip(), command)


def applied(text: str, patch: Sequence[str]) -> str | None:
    """Returns a text with one file's part of a patch applied, or None if that doesn't fit it.

    A line such as "]" stands in many places, and only one of them lists dependencies. So, as the agents do, this looks
    for each hunk in whole lines, after the hunk before it and after the line that its @@ names.
    """
    lines, position = text.splitlines(), 0
    for landmark, hunk in _hunks(patch):
        if landmark and (start := _place(lines, [landmark], range(position, len(lines)))) is not None:
            position = start + 1
        starts = range(position, len(lines))[:: -1 if "*** End of File" in hunk else 1]
        old, new = _side(hunk, " -"), _side(hunk, " +")
        if not old:
            lines += new
        elif (start := _place(lines, old, starts)) is not None:
            lines[start : start + len(old)] = new
            position = start + len(new)
        else:
            return None
    return "\n".join(lines)


def _hunks(patch: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    _, *parts = re.split(r"(?m)^@@ ?(.*)", "\n".join(["@@", *patch]))
    for landmark, body in zip(parts[::2], parts[1::2], strict=True):
        yield landmark, body.strip("\n").splitlines()


def _side(hunk: Sequence[str], marks: str) -> list[str]:
    """Returns one side of a hunk. An empty line belongs to both."""
    return [line[1:] for line in hunk if line[:1] in marks]


def _place(lines: list[str], wanted: list[str], starts: Sequence[int]) -> int | None:
    """Returns the first of some places where the lines stand: exactly, or else with other white space around them."""
    for tidy in (str, str.strip):
        want = list(map(tidy, wanted))
        for place in (place for place in starts if tidy(lines[place]) == want[0]):
            if list(map(tidy, lines[place : place + len(want)])) == want:
                return place
    return None
