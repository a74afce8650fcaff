"""Extracting from a large repository, and checking requirements and a lock file against a slow registry."""

import json
import shutil
import sysconfig
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Measurement, run_command, scaled, time_call, time_command, time_python
from tests.loopback import Services
from tests.packages import fakes
from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.sources.record import Package
from verify_refs.packages.sources.registry import Registry

SOURCE_BYTES = scaled(20_000_000)
LATENCY = 0.05
READ_ALL = "import sys, pathlib; [p.read_text('latin-1') for p in pathlib.Path(sys.argv[1]).rglob('*') if p.is_file()]"


def measurements(folder: Path) -> Iterator[Measurement]:
    yield from _extracting(folder, "Python", "*.py", [Path(sysconfig.get_path("purelib"))])
    node = [Path(npm).resolve().parents[1]] if (npm := shutil.which("npm")) else []
    yield from _extracting(folder, "JavaScript", "*.js", [*node, Path(sysconfig.get_path("purelib"))])
    services = Services()
    try:
        yield from _checking(folder, services)
    finally:
        services.close()


def _extracting(folder, language, pattern, origins):
    """The source is real: it is copied from the packages that are installed on this machine."""
    repository, size, count = folder / language, 0, 0
    for number, origin in enumerate(origins):
        for file in sorted(origin.rglob(pattern)):
            if size < SOURCE_BYTES and file.is_file() and not file.name.endswith("min.js"):
                copy = repository / str(number) / str(file.relative_to(origin)).replace("node_modules", "libraries")
                copy.parent.mkdir(parents=True, exist_ok=True)
                size, count = size + copy.write_bytes(file.read_bytes()), count + 1
    if count:
        yield Measurement(
            f"Extract from {size / 1e6:.0f} MB of {language} in {count:,} files",
            time_command(folder, "extract", repository, "--format", "json"),
            time_python(READ_ALL, repository),
            "reading the files",
            target=4 if size >= SOURCE_BYTES else None,
        )


def _checking(folder, services):
    ranks = {ecosystem: ECOSYSTEMS[ecosystem].registry.ranks for ecosystem in ("pypi", "npm")}
    names = {each: sorted(ranks[each], key=ranks[each].get)[:count] for each, count in (("pypi", 50), ("npm", 1500))}
    versions = tuple(f"1.{minor}.0" for minor in range(40))
    fakes.install(services, [Package(ecosystem, name, versions) for ecosystem in names for name in names[ecosystem]])
    for ecosystem in names:
        services.handlers[ecosystem] = _delayed(services.handlers[ecosystem])
    environment = {name: url for name, url in services.environment().items() if name.endswith("_URL")}
    entries = {f"node_modules/{name}": {"version": "1.7.0"} for name in names["npm"]}
    inputs = {
        "50 requirements": ("requirements.txt", "".join(f"{name}>=1.7\n" for name in names["pypi"]), 50),
        "1,500 locked packages": ("package-lock.json", json.dumps({"packages": entries}, indent=2), 1500),
    }
    for title, (name, text, count) in inputs.items():
        path = folder / f"project-{count}" / name
        path.parent.mkdir()
        path.write_text(text, encoding="utf-8")

        def check(*options, path=path):
            if run_command(folder, "check", path, "--format", "json", *options, env=environment).returncode:
                raise RuntimeError(f"{path.name} was not verified")

        wait = -(-count // Registry.at_once) * LATENCY
        yield Measurement(f"Check {title}, cold", time_call(lambda: check("--no-cache")), wait, "waiting for replies")
        check()
        yield Measurement(f"Check {title}, from the cache", time_call(check), time_python("import click"), "starting")


def _delayed(handler):
    def answer(asked):
        time.sleep(LATENCY)
        return handler(asked)

    return answer
