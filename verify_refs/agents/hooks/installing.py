"""Adds the hook to an agent's settings, or takes it out, and keeps all else in that file."""

import json
import os
import re
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path
from typing import Any

from verify_refs import catalogue
from verify_refs.agents.hooks.adapters import AGENTS, Json
from verify_refs.core.errors import UsageError
from verify_refs.core.project import Project
from verify_refs.core.storage import locked, write_atomically

# The whole command: a line of the user's that only ends with ours is theirs.
_OURS = re.compile(r"""(?:(?:\S*[/\\])?verify-refs(?:\.exe)?|(['"]).*[/\\]verify-refs(?:\.exe)?\1) hook \w+""")


def settings_file(agent: str, *, for_user: bool) -> Path:
    if for_user:
        return Path.home() / AGENTS[agent].user_file
    project = Project.around(Path.cwd(), catalogue.root_markers())
    file = (project.root or Path.cwd()) / AGENTS[agent].project_file
    if project.relative(file) is None:
        raise UsageError(f"{file} is a link that leads outside the project. Remove it, or pass --user.")
    return file


def command_for(agent: str, *, for_user: bool) -> str:
    """A project's settings are shared, so they hold this machine's path only if the program can't be found without."""
    if not for_user and shutil.which("verify-refs"):
        return f"verify-refs hook {agent}"
    # Under `python -m`, the first argument is a file that no agent can run, and Copilot would then block every tool.
    folders = [str(Path(sys.argv[0]).parent), sysconfig.get_path("scripts"), *os.get_exec_path()]
    program = shutil.which("verify-refs", path=os.pathsep.join(folders))
    if not program:
        raise UsageError("An agent needs the program verify-refs, which was not found. Put it on your PATH.")
    return f"{shlex.quote(Path(program).absolute().as_posix())} hook {agent}"


def set_hook(agent: str, file: Path, command: str | None) -> bool:
    """Makes `command` our one hook in the file; None removes it. Tells whether the file changed."""
    with locked(file):
        text, before = _read(file)
        events = before.get("hooks", {})
        kept = {event: _without_ours(entries) for event, entries in events.items()}
        hooks = {event: entries for event, entries in kept.items() if entries or entries == events[event]}
        for event, entry in AGENTS[agent].entries(command).items() if command else ():
            if not isinstance(hooks.setdefault(event, []), list):
                raise UsageError(f"{file} was left as it is: its `{event}` is no list.")
            hooks[event] = [*hooks[event], entry]
        if hooks == events:
            return False
        missing = {key: value for key, value in AGENTS[agent].boilerplate.items() if key not in before}
        indent = re.search(r"\n([ \t]+)", text)
        written = json.dumps(
            {**missing, **before, "hooks": hooks}, indent=indent[1] if indent else 2, ensure_ascii=False
        )
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, f"{written}\n".encode(errors="backslashreplace"))
        return True


def _read(file: Path) -> tuple[str, Json]:
    try:
        text = file.read_text(encoding="utf-8-sig") if file.exists() else ""
        settings = json.loads(text.strip() or "{}")
    except ValueError as error:
        cause = f"it isn't plain JSON ({error}), and writing it again would lose a comment or more"
        raise UsageError(f"{file} was left as it is: {cause}.") from error
    if not (isinstance(settings, dict) and isinstance(settings.get("hooks", {}), dict)):
        raise UsageError(f"{file} was left as it is: it doesn't have the shape of an agent's settings.")
    return text, settings


def _without_ours(entries: Any) -> Any:
    """An event's entries less our hook, and less any group that held nothing else."""
    if not isinstance(entries, list):
        return entries
    kept = []
    for entry in entries:
        fields = entry if isinstance(entry, dict) else {}
        if fields.get("hooks"):
            if others := _without_ours(fields["hooks"]):
                kept.append({**fields, "hooks": others})
        elif not _OURS.fullmatch(str(fields.get("command"))):
            kept.append(entry)
    return kept
