import json
import signal
import subprocess
import sys
import threading

import pytest

from tests.loopback import Answer
from tests.samples import FIXTURES, OFFLINE, VARGHESE, WESTLAW, by_name, names_asked, python_index


@pytest.mark.parametrize(
    ("requirements", "options", "status"),
    [
        ("six\n", [], 0),
        ("six\nzzfake-one\n", [], 1),
        ("six\n", ["--offline"], 3),
        ("six\n", ["--offline", "--allow", "offline"], 0),
        ("six\n", ["--offline", "--allow", "outage,quota"], 3),
        ("six\n", ["--offline", "--allow-unchecked"], 0),
        ("zzfake-one\n", ["--only", "cases"], 0),
    ],
)
def test_exit_status(command, pypi, requirements, options, status):
    assert command.check({"requirements.txt": requirements}, *options).status == status


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["check", "missing.txt"], {}, "No such file or folder: missing.txt"),
        (["check"], {}, "Name a file"),
        (["check", ".", "--only", "treaties"], {}, "treaties"),
        (["check", ".", "--index", "nowhere"], {}, "No such index"),
        (["check", ".", "--index", "requirements.txt"], {}, "not a verify-refs index"),
        (["check", ".", "-o", "nowhere/report.html"], {}, "can't be written"),
        (["check", "requirements.txt", "-o", "requirements.txt"], {}, "is being checked"),
        (["check", ".", "--annotate", "copy.pdf"], {}, "one DOCX or PDF"),
        (["check", ".", "--changed-since", "main"], {}, "needs a git checkout"),
        (["check", "."], {"VERIFY_REFS_PYPI_URL": "localhost"}, "VERIFY_REFS_PYPI_URL"),
        (["check", "."], {"OPENALEX_API_KEY": "two words"}, "key holds a space"),
        (["check", "."], {"HTTPS_PROXY": "gopher://127.0.0.1"}, "HTTPS_PROXY"),
        (["explain", "retractde"], {}, "Did you mean retracted?"),
    ],
)
def test_wrong_usage_is_one_line_and_exit_2(command, arguments, variables, cause):
    command.write({"requirements.txt": "six\n"})
    outcome = command(*arguments, env=variables)
    assert (outcome.status, outcome.stdout, outcome.stderr.count("\n")) == (2, "", 1)
    assert cause in outcome.stderr


def test_an_unreadable_file_is_listed_while_the_rest_is_checked(command, pypi):
    outcome = command.check({"brief.pdf": b"%PDF-1.7 cut short", "requirements.txt": "six\n"}, "--allow-unchecked")
    assert (outcome.status, outcome.verdicts) == (3, ["verified"])
    assert [file["path"] for file in outcome.report["files"] if file["error"]] == ["brief.pdf"]


def test_finding_nothing_is_incomplete_only_in_a_named_document(command):
    command.write({"refs.bib": "% empty\n", "main.py": "print(1)\n"})
    assert command("check", "refs.bib").status == 3
    assert command("check", "refs.bib", "--allow", "nothing-found").status == 0
    for path in (".", "main.py"):
        outcome = command("check", path)
        assert outcome.status == 0
        assert "No references found" in outcome.stdout


def test_standard_input_and_a_single_name(command, pypi):
    outcome = command(
        "check", "-", "--package", "pypi:six==1.0", "--format", "json", stdin="Run `pip install zzfake-one`."
    )
    assert by_name(outcome) == {"zzfake-one": "nonexistent", "six": "verified"}


def test_extract_sends_nothing(command, services):
    outcome = command("extract", FIXTURES, "--format", "json")
    assert {reference["kind"] for reference in outcome.references} == {"case", "statute", "paper", "package"}
    assert (outcome.status, services.log) == (0, [])


def test_the_sample_index_accuses_nothing_in_another_file(command, services):
    bibliography = "@book{k, title={Deep Learning}, author={Goodfellow, Ian}, year=2016}"
    outcome = command.check(
        {"a.txt": WESTLAW, "a.bib": bibliography, "requirements.txt": "six\nnumpy==2.1.0\n"}, *OFFLINE
    )
    assert (set(outcome.verdicts), outcome.status, services.log) == ({"unchecked"}, 3, [])


def test_several_outputs_from_one_run(command):
    outcome = command("check", FIXTURES, *OFFLINE, "-o", "sarif:out", "-o", "a.html", "-o", "a.csv", "--format", "json")
    assert outcome.report["exit_status"] == outcome.status == 1
    assert json.loads((command.folder / "out").read_bytes())["version"] == "2.1.0"
    assert all(b"Varghese" in (command.folder / name).read_bytes() for name in ("a.html", "a.csv"))


def test_a_console_that_is_not_utf8(command):
    command.write({"brèf 案.txt": VARGHESE})
    variables = {"PYTHONIOENCODING": "ascii"}
    assert "br?f ?.txt:1" in command("check", ".", *OFFLINE, env=variables).stdout
    assert (
        command("check", ".", *OFFLINE, "--format", "json", env=variables).report["files"][0]["path"] == "brèf 案.txt"
    )


@pytest.mark.skipif(sys.platform == "win32", reason="a test can't send Ctrl-C there")
def test_ctrl_c_prints_what_is_known_and_the_next_run_goes_on(command, services):
    stuck, released = threading.Event(), threading.Event()

    def hang(asked):
        stuck.set()
        released.wait(60)
        return Answer("", 503)

    services.handlers["pypi"] = python_index
    command.check({"requirements.txt": "six\n"})
    services.handlers["pypi"] = hang
    command.write({"requirements.txt": "six\nidna\n"})
    with command.start("check", ".", "--format", "json") as process:
        assert stuck.wait(60)
        process.send_signal(signal.SIGINT)
        report = json.loads(process.communicate(timeout=30)[0])
    released.set()
    assert (process.returncode, report["interrupted"]) == (3, True)
    assert [reference["verdict"] for reference in report["references"]] == ["verified", "unchecked"]
    services.log.clear()
    services.handlers["pypi"] = python_index
    assert (command.check({}).status, names_asked(services)) == (0, ["idna"])


def test_help_imports_nothing_heavy():
    code = "import sys, verify_refs.cli as cli; sys.argv[1:] = ['--help']; cli._status(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert "check" in loaded
    assert not {"msgspec", "rich", "httpx", "eyecite", "verify_refs.core.model"} & set(loaded)


def test_a_requirements_file_in_a_pipe_imports_nothing_that_it_does_not_need(command):
    command.write({"requirements.txt": "six\n"})
    timings = command("check", "requirements.txt", "--offline", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.rpartition("|")[2].strip() for line in timings.splitlines()}
    assert "click" in imported
    assert imported.isdisjoint({"rich", "httpx", "lxml", "eyecite", "pebble", "rapidfuzz"})


def test_shell_completion_offers_rules(command):
    variables = {
        "_VERIFY_REFS_COMPLETE": "bash_complete",
        "COMP_WORDS": "verify-refs explain quote-not",
        "COMP_CWORD": "2",
    }
    assert "quote-not-found" in command(env=variables).stdout
