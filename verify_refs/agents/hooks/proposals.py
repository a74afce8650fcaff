"""What an agent is about to do, and a quick look at whether it can add a package."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from verify_refs.packages.ecosystems import ECOSYSTEMS, ecosystem_formats

_PATCH_HEADING = re.compile(
    r"^\*\*\* (Add|Update|Delete) File: (.+?)\r?\n(?:\*\*\* Move to: (.+?)\r?\n)?", re.MULTILINE
)


class Command(NamedTuple):
    text: str
    folder: str = ""  # from the agent's working folder


class Replacement(NamedTuple):
    old: str
    new: str
    everywhere: bool = False


class Write(NamedTuple):
    path: str
    change: str | Sequence[Replacement]  # the whole new text, or edits of the old
    moved_from: str = ""


class Decision(NamedTuple):
    step: Literal["deny", "ask"]
    reason: str
    is_own_failure: bool = False  # the hook broke down, which must never block


Proposal = Command | Write


def adds_packages(proposal: Proposal) -> bool:
    """Tells whether an installer or a manifest is in sight. It errs towards yes, and imports no reader."""
    if isinstance(proposal, Write):
        return _is_manifest(proposal.path)
    words = set(re.findall(r"[a-z]+(?:-[a-z]+)*", proposal.text.lower()))
    installers = (each for ecosystem in ECOSYSTEMS.values() for each in ecosystem.installers.items())
    verbs = (verb for program, installer in installers if program in words for verb in installer.verbs)
    if any(words.issuperset(re.findall(r"[a-z-]+", verb)) for verb in verbs):
        return True
    return any(map(_is_manifest, re.findall(r"(?:>|\btee(?: -a)?)\s*[\"']?([^\s\"';&|<>]+)", proposal.text)))


def _is_manifest(path: str) -> bool:
    path = path.lower().replace("\\", "/")
    name = path.rpartition("/")[2]
    names = {name, "." + name.rpartition(".")[2]}
    declaring = (each for each in ecosystem_formats() if each.declares)
    return any(names & set(each.names.split()) or (each.path and re.search(each.path, path)) for each in declaring)


def in_patch(patch: str) -> Iterator[Write]:
    """The files of a patch in the form that Codex and Copilot write."""
    _, *parts = _PATCH_HEADING.split(patch)
    for action, path, new_path, body in zip(*[iter(parts)] * 4, strict=True):
        hunks = [hunk.splitlines() for hunk in re.split(r"(?m)^@@.*\n", body)]
        edits = [Replacement(_side(hunk, " -"), _side(hunk, " +")) for hunk in hunks if hunk]
        if action == "Add":
            yield Write(path, "".join(edit.new for edit in edits))
        elif action == "Update":
            yield Write(new_path or path, edits, path)


def _side(hunk: list[str], marks: str) -> str:
    """One side of a hunk. An empty line belongs to both."""
    return "".join(f"{line[1:]}\n" for line in hunk if line[:1] in marks)
