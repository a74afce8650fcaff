import json
from importlib import import_module

import pytest

from tests.samples import OFFLINE, VARGHESE, names_asked
from verify_refs import configuration
from verify_refs.cli import bulk, commands
from verify_refs.pipeline import Job, reading, workers


@pytest.fixture(autouse=True)
def _a_window_for_each_file(monkeypatch):
    monkeypatch.setattr(import_module("verify_refs.pipeline.run"), "_WINDOW_FILES", 1)


def lines(path):
    return {line["files"][0]["path"]: line for line in map(json.loads, path.read_bytes().splitlines())}


def test_a_line_for_each_document_and_one_look_up_for_each_name(command, pypi):
    command.write(
        {f"{number}/requirements.txt": "six\n" + "zzfake-a\nzzfake-b\n" * (number == 7) for number in range(600)}
    )
    command.write({"9/requirements.txt": "zzfake-a\n"})
    outcome = command("check", ".", "-o", "../out.jsonl", "--no-cache")
    written = lines(command.folder / "../out.jsonl")
    assert (outcome.status, len(written), names_asked(pypi)) == (1, 600, ["six", "zzfake-a", "zzfake-b"])
    assert [row.split()[-1][0] for row in outcome.stdout.splitlines()[1:3]] == ["7", "9"]


def test_an_interrupted_run_goes_on_where_it_stopped(isolated, monkeypatch):
    isolated.write({f"{name}.txt": VARGHESE for name in "abcd"})
    opened, stop_at = [], ["c.txt"]

    def read(task, *arguments, **keywords):
        if task.path in stop_at:
            raise KeyboardInterrupt
        opened.append(task.path)
        return reading.read(task, *arguments, **keywords)

    def run():
        chosen = configuration.load(offline=True, indexes=OFFLINE[2:])
        return bulk.stream(Job(["."]), chosen, isolated.home / "out.jsonl")

    monkeypatch.setattr(workers, "read", read)
    run()
    assert list(lines(isolated.home / "out.jsonl")) == ["a.txt", "b.txt"]
    stop_at.clear()
    isolated.write({"b.txt": "Nothing is cited any more.\n"})
    assert run() == 1
    assert opened == ["a.txt", "b.txt", "b.txt", "c.txt", "d.txt"]
    assert [line["exit_status"] for line in lines(isolated.home / "out.jsonl").values()] == [1, 0, 1, 1]
    assert not any(line["interrupted"] for line in lines(isolated.home / "out.jsonl").values())
    assert not list((isolated.home / "cache/runs").iterdir())


@pytest.mark.parametrize("change", [{"a.txt": "Nothing is cited.\n"}, {"verify-refs.toml": 'kinds = ["papers"]\n'}])
def test_what_changed_while_the_first_run_went_on_is_not_replayed(isolated, monkeypatch, change):
    isolated.write({"a.txt": VARGHESE, "b.txt": "", "verify-refs.toml": ""})

    def read(task, *arguments, **keywords):
        if task.path == "b.txt":
            isolated.write(change)
            raise KeyboardInterrupt
        return reading.read(task, *arguments, **keywords)

    def run():
        return bulk.stream(
            Job(["."]), configuration.load(offline=True, indexes=OFFLINE[2:]), isolated.home / "out.jsonl"
        )

    with monkeypatch.context() as patch:
        patch.setattr(workers, "read", read)
        assert run() == 1
    assert run() == 0


def test_a_name_that_was_local_before_the_interruption_is_looked_up_now(isolated, monkeypatch, pypi):
    isolated.write({"a.py": "import zzfake_own\n", "b.txt": "", "zzfake_own.py": ""})

    def read(task, *arguments, **keywords):
        if task.path == "b.txt":
            raise KeyboardInterrupt
        return reading.read(task, *arguments, **keywords)

    with monkeypatch.context() as patch:
        patch.setattr(workers, "read", read)
        assert bulk.stream(Job(["."]), configuration.load(), isolated.home / "out.jsonl") == 3
    (isolated.folder / "zzfake_own.py").unlink()
    assert bulk.stream(Job(["."]), configuration.load(), isolated.home / "out.jsonl") == 1


@pytest.mark.parametrize(
    ("format", "words"),
    [("text", "b.txt and c.txt\n    The run was interrupted"), ("jsonl", "Not read: b.txt and c.txt")],
)
def test_ctrl_c_names_the_files_that_were_not_read(isolated, monkeypatch, capsys, format, words):
    def read(task, *arguments, **keywords):
        if task.path == "b.txt":
            raise KeyboardInterrupt
        return reading.read(task, *arguments, **keywords)

    isolated.write(dict.fromkeys(["a.txt", "b.txt", "c.txt"], "Nothing is cited."))
    monkeypatch.setattr(workers, "read", read)
    assert commands.main(["extract", ".", "--format", format], standalone_mode=False) == 3
    assert words in "".join(capsys.readouterr())
