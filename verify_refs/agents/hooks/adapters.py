"""Each agent's protocol: its events, its replies and its settings. None of them is ever told to allow a tool."""

import json
from collections.abc import Iterable
from typing import Any

from verify_refs.agents.hooks import patches
from verify_refs.agents.hooks.proposals import Command, Decision, Proposal, Replacement, Write

Json = dict[str, Any]
TIMEOUT_SECONDS = 30


class Agent:
    """Claude Code's protocol, from which the others differ."""

    project_file = user_file = ".claude/settings.json"
    boilerplate: Json = {}  # what a settings file needs beside its hooks
    tools = "Bash|PowerShell|Write|Edit"

    def entries(self, command: str) -> dict[str, Json]:
        """What to add to the settings' list for each event."""
        hook = {"type": "command", "command": command, "timeout": TIMEOUT_SECONDS}
        return {"PreToolUse": {"matcher": self.tools, "hooks": [hook]}}

    def proposals(self, event: Json) -> Iterable[Proposal]:
        return _proposed(event.get("tool_input") or {})

    def reply(self, decision: Decision, event: Json) -> Json | None:
        """What to print; None where the agent can't ask its user."""
        output = {"permissionDecision": decision.step, "permissionDecisionReason": decision.reason}
        return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **output}}


class Codex(Agent):
    project_file = user_file = ".codex/hooks.json"
    tools = "Bash|apply_patch"

    def reply(self, decision: Decision, event: Json) -> Json | None:
        block = _without_asking(decision)
        return super().reply(block, event) if block else None


class Gemini(Agent):
    project_file = user_file = ".gemini/settings.json"

    def entries(self, command: str) -> dict[str, Json]:
        hook = {"type": "command", "command": command, "timeout": 1000 * TIMEOUT_SECONDS}
        return {"BeforeTool": {"matcher": "run_shell_command|write_file|replace", "hooks": [hook]}}

    def reply(self, decision: Decision, event: Json) -> Json | None:
        return {"decision": decision.step, "reason": decision.reason}


class Cursor(Agent):
    project_file = user_file = ".cursor/hooks.json"
    boilerplate = {"version": 1}

    def entries(self, command: str) -> dict[str, Json]:
        hook = {"command": command, "timeout": TIMEOUT_SECONDS}
        return {"beforeShellExecution": hook, "preToolUse": {**hook, "matcher": "Write"}}

    def proposals(self, event: Json) -> Iterable[Proposal]:
        return _proposed(event.get("tool_input") or event)

    def reply(self, decision: Decision, event: Json) -> Json | None:
        if not (given := _without_asking(decision) if "tool_input" in event else decision):
            return None
        return {"permission": given.step, "user_message": given.reason, "agent_message": given.reason}


class Copilot(Agent):
    project_file = ".github/hooks/verify-refs.json"
    user_file = ".copilot/hooks/verify-refs.json"
    boilerplate = {"version": 1}

    def entries(self, command: str) -> dict[str, Json]:
        hook = {"type": "command", "command": command, "timeoutSec": TIMEOUT_SECONDS}
        return {"preToolUse": {**hook, "matcher": "bash|powershell|create|edit|apply_patch"}}

    def proposals(self, event: Json) -> Iterable[Proposal]:
        arguments = event.get("toolArgs") or {}
        if isinstance(arguments, str):
            arguments = {"command": arguments} if _is_patch(arguments) else json.loads(arguments)
        return _proposed(arguments)

    def reply(self, decision: Decision, event: Json) -> Json | None:
        if decision.is_own_failure:  # its cloud agent takes a question for a refusal
            return None
        return {"permissionDecision": decision.step, "permissionDecisionReason": decision.reason}


AGENTS = {"claude": Agent(), "codex": Codex(), "gemini": Gemini(), "cursor": Cursor(), "copilot": Copilot()}


def _without_asking(decision: Decision) -> Decision | None:
    """Where an agent can't ask, what is suspect is blocked. An outage is not, since the user could do nothing."""
    if decision.step == "deny":
        return decision
    remedy = "To let it pass, the user can add the name to allow-names."
    return Decision("deny", f"{decision.reason} {remedy}") if decision.is_suspect else None


def _proposed(arguments: Json) -> Iterable[Proposal]:
    """Reads a tool's arguments by their keys, since some agents leave those and their tools' names undocumented."""

    def given(*keys: str) -> Any:
        return next((arguments[key] for key in keys if arguments.get(key) is not None), None)

    if path := given("file_path", "path"):
        if (text := given("content", "file_text")) is not None:
            return [Write(path, text)]
        if (new := given("new_string", "new_str")) is not None:
            everywhere = bool(given("replace_all", "allow_multiple"))
            return [Write(path, Replacement(given("old_string", "old_str") or "", new, everywhere))]
    command = given("command", "input", "patch") or ""
    if _is_patch(command):
        return patches.writes(command)
    if "apply_patch" in command:  # Codex also takes a patch through its shell
        before, _, rest = command.partition(patches.BEGINNING)
        patch, _, after = rest.partition(patches.END)
        return [Command(before + after), *patches.writes(patch, Command(before))]
    return [Command(command, given("dir_path") or "")]


def _is_patch(text: str) -> bool:
    return text.lstrip().startswith("*** ")
