"""Where the command starts."""

import atexit
import gc
import sys

from verify_refs.core.garbage import NEW_OBJECTS


def main() -> None:
    if sys.argv[1:2] not in (["serve"], ["mcp"]):  # a server must give back what each request has used
        gc.set_threshold(NEW_OBJECTS)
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
