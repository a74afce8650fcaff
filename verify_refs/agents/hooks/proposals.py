"""What an agent is about to do, and a quick look at whether it can add a package."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from verify_refs.packages.ecosystem import Ecosystem
from verify_refs.packages.ecosystems import ECOSYSTEMS, ecosystem_formats
from verify_refs.packages.extract import unsupported

_LONGEST_PATH = 300  # characters at its end that are looked at; our choice, as some patterns are slow on long ones


class Command(NamedTuple):
    text: str
    folder: str = ""  # from the agent's working folder


class Replacement(NamedTuple):
    old: str
    new: str
    everywhere: bool = False


class Write(NamedTuple):
    path: str
    change: str | Replacement | Sequence[str]  # the whole new text, an edit of the old, or the lines of a patch
    moved_from: str = ""
    command: Command | None = None  # the one that makes it, which may first change folder


class Decision(NamedTuple):
    step: Literal["deny", "ask"]
    reason: str
    is_own_failure: bool = False  # the hook broke down, which must never block
    is_suspect: bool = False  # the question is about a sign of an attack, and not about something that was unchecked


Proposal = Command | Write


def adds_packages(proposal: Proposal) -> bool:
    """Tells whether an installer or a manifest is in sight. It errs towards yes, and imports no reader."""
    if isinstance(proposal, Write):
        return is_manifest(proposal.path)
    text = proposal.text
    targets = set(re.findall(r"(?:>|\btee(?: -a| --append)?)\s*+[\"']?([^\s\"';&|<>]+)", text)) - {"/dev/null"}
    is_unsupported = any(unsupported.found_in("", text))
    return (
        is_unsupported
        or any(_runs_installer(each, text) for each in ECOSYSTEMS.values())
        or any(map(is_manifest, targets))
    )


def _runs_installer(ecosystem: Ecosystem, text: str) -> bool:
    words = set(re.findall(r"[a-z]+(?:-[a-z]+)*", text.lower().replace(" -m", " -m ")))  # as in `python -mpip`
    verbs = (verb for program, each in ecosystem.installers.items() if program in words for verb in each.verbs)
    if any(words.issuperset(re.findall(r"[a-z-]+", verb)) for verb in verbs):
        return True
    # Compiling a pattern is slow, so each waits for its first word.
    wrappers = (call for call in ecosystem.wrappers if re.split(r"\W", call)[0] in text)
    return any(re.search(call, text) for call in wrappers) or any(
        word.decode() in text for word in ecosystem.address_keywords
    )


def is_manifest(path: str) -> bool:
    declaring = [each for each in ecosystem_formats() if each.declares]
    names = [".pre-commit-config.yaml verify-refs.toml", *(each.names for each in declaring)]
    # A tool's settings can list packages too, as Deno's do.
    patterns = [*(each.path for each in declaring), *(each.configuration for each in ECOSYSTEMS.values())]
    return bool(unsupported.manifest_of(_end_of(path))) or _is_one_of(path, names, patterns)


def is_installed_from(path: str, ecosystem: Ecosystem) -> bool:
    """Tells whether a file lists what is to be installed. A lock file only follows such a list."""
    manifests = [each for each in ecosystem.formats if each.sort in ("definition", "manifest")]
    return _is_one_of(path, [each.names for each in manifests], [each.path for each in manifests])


def _is_one_of(path: str, names: list[str], patterns: list[str]) -> bool:
    path = _end_of(path).lower()
    name = path.rpartition("/")[2]
    is_named = not {name, "." + name.rpartition(".")[2]}.isdisjoint(" ".join(names).split())
    return is_named or any(re.search(each, path) for each in patterns if each)


def _end_of(path: str) -> str:
    return path[-_LONGEST_PATH:].replace("\\", "/")
