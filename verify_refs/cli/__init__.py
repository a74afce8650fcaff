"""The command line. A command's module imports only click until the command runs, so that --help is instant."""

import io
import os
import sys
from importlib import import_module

import click

from verify_refs import __version__
from verify_refs.core.errors import UsageError, describe_crash

# Each command's module, in the order that --help lists them.
_COMMANDS = {
    "check": "check",
    "extract": "check",
    "accept": "accept",
    "fix": "fix",
    "serve": "serve",
    "mcp": "mcp",
    "hook": "hook",
    "audit": "audit",
    "index": "index",
    "explain": "explain",
    "doctor": "doctor",
    "login": "login",
    "cache": "cache",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{_COMMANDS[cmd_name]}"), cmd_name)
        return command


@click.group("verify-refs", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="verify-refs %(version)s")
def commands() -> None:
    """Find invented court cases, statutes, papers and packages, and see the evidence.

    \b
    Exit status:
      0  all is well            2  wrong usage or settings
      1  at least one error     3  no error, but the check is incomplete
    """


def main() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the caller, or a Windows program with no console
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console that isn't UTF-8 shows "?" rather than failing
    sys.exit(_status())


def _status() -> int:
    try:
        return commands.main(prog_name="verify-refs", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.ClickException as error:
        return _complain(error.format_message(), 2)
    except UsageError as error:
        return _complain(str(error), 2)
    except (click.Abort, KeyboardInterrupt):
        return _complain("Interrupted.", 3)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 3
    except OSError as error:
        return _complain(f"{error.filename or 'A file could not be read or written'}: {error.strerror}.", 3)
    except Exception as error:
        return _complain(describe_crash(error), 3)


def _complain(message: str, status: int) -> int:
    line = "".join(character if character.isprintable() else " " for character in message)
    click.echo(f"verify-refs: {' '.join(line.split())}", err=True)
    return status
