"""The same small and large check through each interface, from a warm cache, and each report format."""

import asyncio
import json
import os
import re
import subprocess
import sys
import time
from functools import partial
from unittest import mock

from mcp import Client, StdioServerParameters

import verify_refs
from benchmarks.timing import (
    COMMAND,
    Measurement,
    environment,
    run_command,
    scaled,
    time_call,
    time_command,
    time_python,
)
from tests.agents.test_hooks import SHELL
from tests.loopback import Services
from tests.samples import FIXTURES, INDEX, python_index
from tests.web.test_server import check as upload
from tests.web.test_server import client_for
from verify_refs import reports

READ_REQUIREMENTS = """
import click, sqlite3, sys, packaging.requirements
[packaging.requirements.Requirement(line.strip()) for line in open(sys.argv[1])]
"""
READ_FIXTURES = "import bibtexparser, click, eyecite, packaging.requirements; eyecite.get_citations('1 U.S. 1')"


def measurements(folder):
    click = time_python("import click", repeat=15)
    yield Measurement("`--help`", time_command(folder, "--help", repeat=15), click, "import click", 2 * click)
    sample = time_command(folder, "check", FIXTURES, "--offline", "--index", INDEX)
    yield Measurement("The sample, offline", sample, time_python(READ_FIXTURES), "importing the readers")
    services = Services()
    services.handlers["pypi"] = python_index
    try:
        for count in (10, scaled(1_000), scaled(10_000)):
            file = folder / str(count) / "requirements.txt"
            file.parent.mkdir(exist_ok=True)
            file.write_text("".join(f"{'zzfake-' * (n % 2)}name{n}==1.0\n" for n in range(count)), encoding="utf-8")
            run_command(folder, "check", file, env=services.environment())
            work = f"{count:,} requirements, half invented, warm"
            process = time_python(READ_REQUIREMENTS, file), "a process that parses them"
            target = 0.6 if count == 10_000 else None
            yield from through_each_interface(folder, file, work, services.environment(), *process, target)
        yield from formats(folder, file, services.environment())
        yield from hooks(folder, click, services.environment())
    finally:
        services.close()


def hooks(folder, click, urls):
    (project := folder / "project").mkdir()

    def slowest(text):
        def run(agent):
            event = json.dumps({"cwd": str(project), **SHELL[agent](text)}).encode()
            subprocess.run([COMMAND, "hook", agent], input=event, env=environment(folder, **urls), check=True)

        return max(time_call(partial(run, agent), repeat=7) for agent in SHELL)

    yield Measurement("Hook, no installer, slowest agent", slowest("git status"), click, "import click", 1.5 * click)
    yield Measurement("Hook, a cached name, slowest agent", slowest("pip install six"), target=0.2)


def through_each_interface(folder, file, work, urls, floor=None, floor_is="", target=None):
    variables = environment(folder, **urls)
    process = floor, floor_is
    yield Measurement(f"{work}: command", time_command(folder, "check", file, env=urls), *process, target)
    action = [COMMAND + "-action"]
    inputs = variables | {"INPUT_PATHS": str(file), "RUNNER_TEMP": str(folder), "GITHUB_STEP_SUMMARY": os.devnull}
    yield Measurement(
        f"{work}: Action's step", time_call(lambda: subprocess.run(action, env=inputs, capture_output=True)), *process
    )
    with mock.patch.dict(os.environ, variables, clear=True):
        call = time_call(lambda: verify_refs.check(file))
    yield Measurement(f"{work}: Python API", call)
    yield Measurement(f"{work}: MCP", asyncio.run(time_tool(file, variables)), call, "the Python API")
    yield Measurement(f"{work}: web page", time_page(file, variables), call, "the Python API")


def time_page(file, variables):
    """From the upload to the finished report's last byte."""
    with subprocess.Popen(
        [COMMAND, "serve", "--no-browser"], env=variables, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            with client_for(re.search(r"http://\S+", server.stdout.readline())[0]) as client:
                return time_call(lambda: upload(client, (file.name, file.read_bytes())).raise_for_status())
        finally:
            server.terminate()


async def time_tool(file, variables):
    times = []
    async with Client(StdioServerParameters(command=COMMAND, args=["mcp", str(file.parent)], env=variables)) as client:
        for _ in range(3):
            started = time.perf_counter()
            result = await client.call_tool("check_path", {"path": file.name})
            times.append(time.perf_counter() - started)
            if result.is_error:
                sys.exit(str(result))
    return min(times)


def formats(folder, file, urls):
    with mock.patch.dict(os.environ, environment(folder, **urls), clear=True):
        report = verify_refs.check(file)
    for name in ("text", "json", "markdown", "csv", "sarif"):
        seconds = time_call(lambda name=name: reports.render(report, name))
        yield Measurement(f"Writing {len(report.references):,} references as {name}", seconds, target=2)
