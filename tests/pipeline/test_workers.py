import json
import subprocess
import sys

import pytest

from tests.documents.factories import lines, pdf
from tests.samples import VARGHESE

# The workers are forked, so they inherit a reader that misbehaves.
FAULTY_READER = """
import os, sys, time
from verify_refs import cli
from verify_refs.core import limits
from verify_refs.pipeline import workers

def read(task, *arguments, real=workers.read, **keywords):
    if task.path.startswith("crash."):
        os.abort()
    if task.path == "hang.txt":
        time.sleep(600)
    return real(task, *arguments, **keywords)

workers.read, limits.READ_SECONDS = read, 5
sys.argv[1:] = ["extract", ".", "--format", "json", "--only", "packages"]
cli.main()
"""
SPAWNING = """
import sys, threading
from verify_refs import cli
threading.Thread(target=threading.Event().wait, daemon=True).start()
sys.argv[1:] = ["extract", ".", "--format", "json"]
cli.main()
"""
MANY = {f"{number}/requirements.txt": "six\n" for number in range(600)}


def report_of(command, code):
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=command.folder, env=command.environment, capture_output=True
    )
    return json.loads(done.stdout)


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_file_that_crashes_or_hangs_its_reader_costs_only_itself(command):
    command.write({**MANY, "crash.txt": "", "hang.txt": ""})
    report = report_of(command, FAULTY_READER)
    errors = {file["path"]: file["error"] for file in report["files"] if file["error"]}
    assert errors.keys() == {"crash.txt", "hang.txt"}
    assert "more than 5 seconds" in errors["hang.txt"]
    assert len(report["references"][0]["locations"]) == 600


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_even_a_single_pdf_is_read_apart(command):
    command.write({"crash.pdf": "%PDF-1.4"})
    [file] = report_of(command, FAULTY_READER.replace('"."', '"crash.pdf"'))["files"]
    assert "crashed its reader" in file["error"]


def test_spawned_workers_as_on_windows_and_macos_find_the_same(command):
    command.write({**MANY, "brief.txt": VARGHESE})
    assert report_of(command, SPAWNING)["references"] == command.extract({}).references


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_the_api_works_in_a_pool_of_the_callers_own(command):
    command.write({"brief.pdf": pdf(lines([VARGHESE.strip()]))})
    code = "import multiprocessing as m, verify_refs as v\n"
    code += "print(len(m.get_context('fork').Pool(1).apply(v.extract, ['brief.pdf']).references))"
    assert report_of(command, code) == 1
