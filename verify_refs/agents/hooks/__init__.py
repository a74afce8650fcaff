"""A coding agent's hook: it checks what a command or a write to a manifest would add, before that happens."""

import json
import os
import sys

from verify_refs.agents.hooks.adapters import AGENTS
from verify_refs.agents.hooks.proposals import adds_packages
from verify_refs.agents.hooks.reach import Reach


def answer_agent(name: str) -> None:
    """Reads the agent's event and prints a block, a question or nothing. Any exit status but 0 may block a tool."""
    try:
        agent = AGENTS.get(name)
        if agent is None:
            print(f"verify-refs: no hook for {name}. Choose from {', '.join(AGENTS)}.", file=sys.stderr)
            return
        event = json.loads(sys.stdin.buffer.read())
        proposals, folder = list(agent.proposals(event)), event.get("cwd") or os.curdir
        if any(map(adds_packages, proposals)) or Reach(proposals, folder):
            from verify_refs.agents.hooks.deciding import decide

            decision = decide(proposals, folder)
            if decision and (reply := agent.reply(decision, event)):
                print(json.dumps(reply), flush=True)
            elif decision:
                print(decision.reason, file=sys.stderr)
    except Exception as error:
        print(f"verify-refs: nothing was checked, as the event was not understood ({error!r:.200}).", file=sys.stderr)
