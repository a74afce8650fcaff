"""The product installed outside the checkout: from a wheel, as the Action installs it, and through pre-commit.

These reach the package index that pip is set up with, for the dependencies alone.
"""

import os
import re
import shutil
import subprocess
import sys

import pytest
import yaml

from tests.loopback import ROOT, Answer
from tests.samples import INDEX, commit, git

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="drives bash")
ACTION = yaml.safe_load((ROOT / "action.yml").read_bytes())
IN_A_CLUSTER = {"index": "https://search.example:9200/dblp"}


class Runner:
    """Runs action.yml's own shell steps as GitHub would. Steps that use another action are passed over."""

    def __init__(self, temp):
        self.temp = temp
        self.context = {"runner.temp": str(temp), "steps.python.outputs.python-path": sys.executable}

    def step(self, name, workspace, environment, inputs=()):
        step = next(step for step in ACTION["runs"]["steps"] if step.get("id") == name)
        given = {key: spec["default"] for key, spec in ACTION["inputs"].items()} | dict(inputs)
        self.context |= {f"inputs.{key}": value for key, value in given.items()}
        files = {variable: self.temp / variable for variable in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
        for file in files.values():
            file.write_text("")
        environment = environment | {
            "RUNNER_TEMP": str(self.temp),
            "RUNNER_OS": "Linux",
            "GITHUB_WORKSPACE": str(workspace),
        }
        environment |= {key: str(file) for key, file in files.items()} | {"GITHUB_ACTION_PATH": str(ROOT)}
        environment |= {key: self.expand(value) for key, value in step["env"].items()}
        shell = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
        folder = self.expand(step.get("working-directory", str(workspace)))
        done = subprocess.run(shell, cwd=folder, env=environment, capture_output=True, text=True)
        self.outputs = dict(line.split("=", 1) for line in files["GITHUB_OUTPUT"].read_text().splitlines())
        self.summary = files["GITHUB_STEP_SUMMARY"].read_text()
        self.context |= {f"steps.{name}.outputs.{key}": value for key, value in self.outputs.items()}
        return done

    def expand(self, text):
        def value(match):
            return next(filter(None, (self.context.get(name.strip()) for name in match[1].split("||"))), "")

        return re.sub(r"\$\{\{(.*?)\}\}", value, text)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    runner = Runner(tmp_path_factory.mktemp("runner"))
    for name in ("prepare", "install"):
        done = runner.step(name, runner.temp, dict(os.environ), IN_A_CLUSTER)
        assert done.returncode == 0, done.stderr
    return runner


@pytest.fixture
def run_action(installed, command):
    shutil.rmtree(installed.temp / "verify-refs-cache", ignore_errors=True)
    installed.context.pop("github.event.pull_request.base.sha", None)
    return lambda workspace=command.folder, env=(), **inputs: installed.step(
        "check", workspace, command.environment | dict(env), inputs
    )


@pytest.mark.xdist_group("action")
class TestAction:
    def test_annotations_summary_and_outputs(self, run_action, installed, command):
        shutil.copytree(ROOT / "fixtures", command.folder / "my docs")
        command.write({"verify_refs/__init__.py": "raise SystemExit(99)", "$(touch ran)": ""})
        done = run_action(paths="my docs\n$(touch ran)", offline="true", index=str(INDEX), **{"upload-sarif": "true"})
        assert done.returncode == 1
        assert re.search(r"^::error file=my docs/requirements.txt,line=6,col=1,", done.stdout, re.MULTILINE)
        assert "Varghese" in installed.summary
        assert installed.outputs.keys() == {*ACTION["outputs"], "sarif"}
        assert int(installed.outputs["errors"]) >= int(installed.outputs["nonexistent"]) > 0
        assert not (command.folder / "ran").exists()

    def test_an_outage_fails_the_step_and_a_private_index_only_warns(self, run_action, command):
        command.write({"requirements.txt": "--index-url https://wheels.example/simple\nacme-own\n"})
        done = run_action()
        assert (done.returncode, done.stdout.startswith("::warning file=requirements.txt,line=2")) == (0, True)
        assert run_action(allow="none").returncode == 3
        command.write({"requirements.txt": "six\n"})
        assert run_action().returncode == 3

    def test_a_name_that_anyone_could_register_fails_the_step_until_its_index_is_trusted(
        self, run_action, command, pypi
    ):
        pypi.handlers["dblp"] = lambda asked: Answer(
            '<a href="zzfake_own-1.0.tar.gz">zzfake_own-1.0.tar.gz</a>', headers={"Content-Type": "text/html"}
        )
        index = command.environment["VERIFY_REFS_DBLP_URL"] + "/simple"
        command.write({"requirements.txt": f"--extra-index-url {index}\nzzfake-own\n"})
        assert run_action().returncode == 1
        assert run_action(**{"trusted-indexes": index}).returncode == 0

    def test_a_restored_environment_is_used_as_it_is(self, installed, run_action, command, monkeypatch):
        key = installed.context["steps.prepare.outputs.key"]
        monkeypatch.setitem(installed.context, "steps.environment.outputs.cache-hit", "true")
        # This environment names no package index, so an install would fail.
        for name in ("prepare", "install"):
            assert installed.step(name, installed.temp, command.environment, IN_A_CLUSTER).returncode == 0
        assert (installed.context["steps.prepare.outputs.key"], run_action().returncode) == (key, 0)

    def test_an_index_in_opensearch_brings_its_client(self, installed, run_action, command, services, tmp_path):
        services.handlers["toy"] = lambda asked: Answer({}, 404)
        run_action(index=f"{services.url('toy')}/dblp")
        assert "opensearch-py" in services.asked("toy")[0].headers["user-agent"]
        plain = Runner(tmp_path)
        plain.step("prepare", tmp_path, command.environment)
        assert (plain.outputs["extra"], installed.context["steps.prepare.outputs.extra"]) == ("", "opensearch")

    def test_python_finds_its_library_in_a_container(self, command, tmp_path):
        python = tmp_path / "python/bin/python"
        python.parent.mkdir(parents=True)
        (tmp_path / "python/lib").mkdir()
        (tmp_path / "python/lib/libpython.so").touch()
        python.write_text('#!/bin/sh\ntest -f "$LD_LIBRARY_PATH/libpython.so"\n')
        python.chmod(0o755)
        runner = Runner(tmp_path)
        runner.context["steps.python.outputs.python-path"] = str(python)
        statuses = [runner.step(name, tmp_path, command.environment).returncode for name in ("prepare", "install")]
        runner.context["steps.install.outputs.program"] = str(python)
        assert [*statuses, runner.step("check", tmp_path, command.environment).returncode] == [0, 0, 0]

    def test_a_wrong_input_is_named(self, run_action):
        done = run_action(offline="yes")
        assert (done.returncode, "`offline` must be true or false" in done.stdout) == (2, True)

    def test_a_named_path_may_not_be_a_link_out_of_the_checkout(self, run_action, command, pypi):
        command.write({"../private.txt": "zzfake-secret\n"})
        (command.folder / "requirements.txt").symlink_to("../private.txt")
        assert (run_action(paths="requirements.txt").returncode, pypi.asked("pypi")) == (2, [])

    def test_a_pull_request_in_a_shallow_checkout_reports_only_what_it_adds(self, run_action, installed, command, pypi):
        base = commit(command, {"requirements.txt": "zzfake-old\n"})
        git(command.folder, "checkout", "-qb", "change")
        commit(command, {"requirements.txt": "zzfake-old\nzzfake-new\n"})
        git(command.folder, "checkout", "-q", "main")
        commit(command, {"docs/requirements.txt": "zzfake-meanwhile\n"})
        git(command.folder, "checkout", "-qb", "merged")
        git(command.folder, "merge", "-q", "--no-edit", "change")
        git(command.home, "clone", "-q", "--depth=1", command.folder.as_uri(), "checkout")
        installed.context["github.event.pull_request.base.sha"] = base
        done = run_action(command.home / "checkout", {"GITHUB_SHA": git(command.folder, "rev-parse", "HEAD")})
        assert set(re.findall(r"zzfake-\w+", done.stdout)) == {"zzfake-new"}


def test_the_hook_under_real_pre_commit(command, pypi, tmp_path):
    hooks = tmp_path / "hooks"
    shutil.copytree(ROOT / "verify_refs", hooks / "verify_refs", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, hooks)
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Hooks"]):
        git(hooks, *arguments)
    config = {
        "repos": [{"repo": hooks.as_uri(), "rev": git(hooks, "rev-parse", "HEAD"), "hooks": [{"id": "verify-refs"}]}]
    }
    files = {"logo.png": b"\x89PNG\0", "requirements.txt": "six\n", "--only=cases": "A name, and not an option."}
    commit(command, {".pre-commit-config.yaml": yaml.safe_dump(config), **files})

    def pre_commit(environment, *arguments):
        environment = environment | {"PRE_COMMIT_HOME": str(tmp_path / "store")}
        words = [sys.executable, "-m", "pre_commit", *arguments]
        return subprocess.run(words, cwd=command.folder, env=environment, capture_output=True, text=True)

    assert pre_commit(dict(os.environ), "install-hooks").returncode == 0
    assert pre_commit(command.environment, "run", "--all-files").returncode == 0
    command.write({"requirements.txt": "requestz\n", "old.doc": b"\xd0\xcf\x11\xe0"})
    git(command.folder, "add", ".")
    warned = pre_commit(command.environment, "run", "--all-files")
    assert (warned.returncode, "requestz" in warned.stdout, "old.doc" in warned.stdout) == (0, True, True)
    command.write({"requirements.txt": "--extra-index-url https://wheels.example/simple\nzzfake-free\n"})
    assert pre_commit(command.environment, "run", "--all-files").returncode == 1
    command.write({"requirements.txt": "six\nzzfake-one\n"})
    failed = pre_commit(command.environment, "run", "--all-files")
    assert (failed.returncode, "requirements.txt:2" in failed.stdout) == (1, True)
