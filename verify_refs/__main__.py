"""Where the command starts."""

import atexit
import gc
import sys

# New objects between two searches for garbage. With Python's own 700, searching takes a twentieth of a large run.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Python's last search for garbage would take a tenth of a short run
    match sys.argv[1:]:
        case ["hook", agent] if not agent.startswith("-"):
            # An agent runs this before each of its commands, so it doesn't wait for click to load.
            from verify_refs.agents.hooks import answer_agent

            answer_agent(agent)
        case _:
            from verify_refs import cli

            cli.main()


if __name__ == "__main__":
    main()
