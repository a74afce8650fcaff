"""`hook`."""

import click

from verify_refs.core.errors import UsageError


@click.command(short_help="Stop a coding agent from installing an invented package.")
@click.argument("agent")
@click.option("--install/--remove", default=None, help="Add the hook to the agent's settings, or take it out.")
@click.option("--user", "for_user", is_flag=True, help="Change your own settings, not this project's.")
def hook(agent: str, install: bool | None, for_user: bool) -> None:
    """Check what AGENT is about to install or write to a manifest: claude, codex, gemini, cursor or copilot.

    The agent itself runs this with no option, and gives it an event on standard input.
    """
    from verify_refs.agents.hooks import answer_agent, installing
    from verify_refs.agents.hooks.adapters import AGENTS

    if install is None and not for_user:
        return answer_agent(agent)
    if install is None or agent not in AGENTS:
        raise UsageError(f"Give --install or --remove, and one of: {', '.join(AGENTS)}.")
    file = installing.settings_file(agent, for_user=for_user)
    command = installing.command_for(agent, for_user=for_user) if install else None
    if not installing.set_hook(agent, file, command):
        click.echo(f"{file} {'already has the hook' if install else 'has no such hook'}.")
    elif install:
        click.echo(f"Added the hook to {file}. Restart the agent, and trust the hook if it asks.")
    else:
        click.echo(f"Removed the hook from {file}.")
    return None
