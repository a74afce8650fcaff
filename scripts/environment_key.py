"""Prints the key under which the Action caches its environment. It runs before anything is installed."""

import datetime
import hashlib
import os
import platform
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def key() -> str:
    """It changes with our code, with Python and its place, and each week, so that fixed dependencies arrive."""
    week = datetime.date.today().isocalendar()[:2]
    machine = (sys.executable, sys.version, sysconfig.get_platform(), platform.libc_ver(), os.getenv("RUNNER_TEMP"))
    digest = hashlib.sha256(repr((week, machine)).encode())
    for file in sorted([ROOT / "pyproject.toml", *(ROOT / "verify_refs").rglob("*")]):
        if file.is_file() and "__pycache__" not in file.parts:
            digest.update(os.fsencode(file.relative_to(ROOT)) + hashlib.sha256(file.read_bytes()).digest())
    return f"environment-of-verify-refs-{digest.hexdigest()}"


if __name__ == "__main__":
    print(key())
