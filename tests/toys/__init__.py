"""A toy kind and a toy ecosystem, which show what adding a real one takes."""

import copy
import sys

from tests.loopback import ROOT


def with_toy(command, registration):
    """The same command, in a program that first runs the Python source which registers a toy."""
    extended = copy.copy(command)
    extended.program = [sys.executable, "-c", f"{registration}\nfrom verify_refs.cli import main\nmain()"]
    extended.environment = command.environment | {"PYTHONPATH": str(ROOT)}
    return extended
