"""What the benchmarks share: timing a process or a call, and one row of the table."""

import os
import subprocess
import sys
import sysconfig
import time
from dataclasses import dataclass
from pathlib import Path

COMMAND = str(Path(sysconfig.get_path("scripts"), "verify-refs"))
# Below 1 it shrinks the large inputs and repeats nothing, to show quickly that the benchmarks still run.
SCALE = float(os.environ.get("BENCHMARK_SCALE", 1))


@dataclass(frozen=True)
class Measurement:
    name: str
    seconds: float
    floor: float | None = None  # the bare library doing the same reading, or the wait that the limits force
    floor_is: str = ""
    target: float | None = None  # in seconds
    note: str = ""  # such as a rate or the peak memory


def scaled(count):
    return max(round(count * SCALE), 1)


def time_call(call, repeat=3):
    """The best of a few wall times."""
    times = []
    for _ in range(repeat if SCALE >= 1 else 1):
        started = time.perf_counter()
        call()
        times.append(time.perf_counter() - started)
    return min(times)


def environment(folder, **more):
    """A home and a cache inside `folder`, and a dead proxy, so that no request can leave the machine."""
    proxies = dict.fromkeys(["HTTP_PROXY", "HTTPS_PROXY"], "http://127.0.0.1:9")
    home = {"HOME": str(folder), "VERIFY_REFS_CACHE_DIR": str(Path(folder, "cache")), "PIP_CONFIG_FILE": os.devnull}
    return {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", **home, **proxies, "NO_PROXY": "127.0.0.1", **more}


def run_command(folder, *arguments, env=None):
    done = subprocess.run([COMMAND, *map(str, arguments)], env=environment(folder, **(env or {})), capture_output=True)
    if done.returncode not in (0, 1, 3) or b"fault in verify-refs" in done.stdout + done.stderr:
        raise RuntimeError(done.stderr.decode(errors="replace") or done.stdout[-500:])
    return done


def time_command(folder, *arguments, env=None, repeat=3):
    """`verify-refs ARGUMENTS` as a whole process."""
    return time_call(lambda: run_command(folder, *arguments, env=env), repeat)


def time_python(code, *arguments, repeat=3):
    """A bare Python process, for a floor."""
    return time_call(lambda: subprocess.run([sys.executable, "-c", code, *map(str, arguments)], check=True), repeat)
