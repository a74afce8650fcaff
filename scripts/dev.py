"""Sets up .venv from this checkout, then runs the demo or the tests: `python3 scripts/dev.py demo|test`."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROGRAMS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
TASKS = {
    "demo": (".", ["verify-refs", "check", "fixtures", "--offline", "--index", "fixtures/sample-index.jsonl"]),
    "test": (".[dev]", ["pytest", "--numprocesses", "auto", "--dist", "loadgroup"]),
}


def install(requirement: str) -> None:
    stamp, wanted = ROOT / ".venv" / f"installed{requirement}", (ROOT / "pyproject.toml").read_bytes()
    if any(each.exists() and each.read_bytes() == wanted for each in (stamp, stamp.with_name("installed.[dev]"))):
        return
    print("Installing into .venv ...", file=sys.stderr)
    venv.create(ROOT / ".venv", with_pip=True, symlinks=os.name != "nt")
    pip = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.run([*pip, "--editable", requirement], cwd=ROOT).returncode:
        sys.exit("pip could not install the dependencies; its message is above.")
    stamp.write_bytes(wanted)


def without_pip_settings() -> dict[str, str]:
    """A private index or a folder of wheels could hold the sample's invented names, and leave them unchecked."""
    others = {name: value for name, value in os.environ.items() if not name.startswith(("PIP_", "UV_"))}
    return others | {"PIP_CONFIG_FILE": os.devnull}


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything has checked the version)
        sys.exit("verify-refs needs Python 3.11 or later.")
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    requirement, (program, *arguments) = TASKS[sys.argv[1]]
    install(requirement)
    environment = without_pip_settings() if sys.argv[1] == "demo" else None
    status = subprocess.run([str(PROGRAMS / program), *arguments, *sys.argv[2:]], cwd=ROOT, env=environment).returncode
    if sys.argv[1] == "demo" and status == 1:
        print(
            "\nThat was a sample, with invented references on purpose. `check` exited 1, as it should.", file=sys.stderr
        )
        return 0
    return status


if __name__ == "__main__":
    sys.exit(main())
