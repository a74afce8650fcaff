"""The Action's own program. test_installed.py runs it through action.yml."""

import re
import subprocess

import pytest

from tests.loopback import COMMAND
from tests.samples import commit, names_asked


@pytest.mark.parametrize(
    ("only_changes", "has_base", "names"),
    [
        ("true", True, ["zzfake-new"]),
        ("false", True, ["zzfake-new", "zzfake-old"]),
        ("true", False, ["zzfake-new", "zzfake-old"]),
    ],
)
def test_a_pull_request_never_chooses_its_own_settings(command, pypi, only_changes, has_base, names):
    base = commit(command, {"requirements.txt": "zzfake-old\n"})
    settings = 'exclude = ["*.txt"]\nallow-names = ["zzfake-own"]\n'
    commit(command, {"verify-refs.toml": settings, "requirements.txt": "zzfake-old\nzzfake-new\nzzfake-own\n"})
    inputs = {"PULL_REQUEST_BASE": base if has_base else "1" * 40, "INPUT_ONLY_CHANGES": only_changes}
    environment = command.environment | inputs | {"RUNNER_TEMP": str(command.home)}
    done = subprocess.run([f"{COMMAND}-action"], cwd=command.folder, env=environment, capture_output=True, text=True)
    assert (done.returncode, names_asked(pypi)) == (1, names)
    assert re.findall(r"(?m)^::warning file=verify-refs.toml,line=(\d)", done.stdout) == ["1", "2"]
