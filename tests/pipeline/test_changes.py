from hashlib import sha256

import pytest

from tests.loopback import Answer
from tests.samples import OFFLINE, VARGHESE, by_name, commit, git, names_asked

SINCE = ("--changed-since", "HEAD")


def waivers(outcome):
    findings = (finding for file in outcome.report["files"] for finding in file["findings"])
    return [(each["location"]["path"], each["location"]["line"]) for each in findings if each["rule"] == "added-waiver"]


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("verify-refs.toml", 'kinds = ["cases"]\n', 1),
        ("api/verify-refs.toml", '\nexclude = ["*.txt"]\n', 2),
        ("pyproject.toml", '[tool.ruff]\nexclude = []\n[tool.verify-refs]\nexclude = ["api/"]\n', 4),
    ],
)
def test_a_change_cannot_switch_off_its_own_check(command, pypi, name, text, line):
    commit(command, {"api/requirements.txt": "six\n"})
    outcome = command.check({name: text, "api/requirements.txt": "six\nzzfake-new\n"}, *SINCE)
    assert (outcome.status, by_name(outcome), waivers(outcome)) == (1, {"zzfake-new": "nonexistent"}, [(name, line)])


def test_the_settings_of_the_base_hold_though_the_change_deletes_them(command, pypi):
    commit(command, {"verify-refs.toml": 'allow-names = ["zzfake-*"]\n'})
    (command.folder / "verify-refs.toml").unlink()
    assert (command.check({"requirements.txt": "zzfake-own\n"}, *SINCE).status, names_asked(pypi)) == (0, [])


def test_a_change_may_mend_broken_settings(command):
    commit(command, {"verify-refs.toml": "broken"})
    assert command.check({"verify-refs.toml": ""}, *SINCE).status == 0


def test_a_name_that_the_change_allows_is_neither_sent_nor_passed(command, pypi):
    commit(command, {"requirements.txt": "zzfake-old\n"})
    files = {"verify-refs.toml": 'allow-names = ["*"]\n', "requirements.txt": "zzfake-old\nzzfake-own\n"}
    outcome = command.check(files, *SINCE)
    assert (outcome.status, by_name(outcome), names_asked(pypi)) == (3, {"zzfake-own": "unchecked"}, [])
    assert waivers(outcome) == [("verify-refs.toml", 1)]


def test_only_new_comments_are_pointed_out_and_a_removed_one_is_a_change(command, pypi):
    ignored = "  # verify-refs: ignore ours\n"
    commit(command, {"requirements.txt": f"zzfake-kept{ignored}zzfake-lifted{ignored}zzfake-old\n"})
    after = f"zzfake-kept{ignored}zzfake-lifted\nzzfake-old{ignored}zzfake-new{ignored}"
    outcome = command.check({"requirements.txt": after}, *SINCE)
    assert waivers(outcome) == [("requirements.txt", 3), ("requirements.txt", 4)]
    assert names_asked(pypi) == ["zzfake-lifted"]


def test_a_new_sign_off_is_pointed_out_once(command):
    commit(command, {"brief.txt": VARGHESE})
    assert command("accept", "brief.txt", "Varghese", "--reason", "Read it", "--by", "me", *OFFLINE).status == 0
    assert [path for path, _ in waivers(command.check({}, *SINCE, *OFFLINE))] == ["brief.txt.accepted.json"]
    commit(command, {})
    assert waivers(command.check({}, *SINCE, *OFFLINE)) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [(".npmrc", "@acme:registry=https://npm.acme.example/\n"), ("parts/x/package.json", '{"name": "@acme/x"}')],
)
def test_making_a_private_name_public_is_a_change_to_it(command, services, name, text):
    services.handlers["npm"] = lambda asked: Answer({"error": "Not found"}, 404)
    manifest = '{"workspaces": ["parts/*"], "dependencies": {"@acme/x": "^1.0.0", "zzfake-old": "1"}}'
    commit(command, {"package.json": manifest, name: text})
    assert command.check({"README.md": "Unrelated.\n"}, *SINCE).references == []
    git(command.folder, "rm", "-q", name)
    assert list(by_name(command.check({}, *SINCE))) == ["@acme/x"]


@pytest.mark.parametrize(("included", "names"), [("names.list", ["zzfake-old"]), ("requirements.txt", [])])
def test_an_old_file_is_new_if_the_change_brings_it_into_use(command, pypi, included, names):
    commit(command, {included: "zzfake-old\n"})
    assert list(by_name(command.check({"requirements-dev.txt": f"-r {included}\n"}, *SINCE))) == names


def test_a_change_cannot_hide_a_folder_by_calling_it_an_environment(command, pypi):
    commit(command, {"README.md": ""})
    files = {"api/pyvenv.cfg": "", "api/requirements.txt": "zzfake-new\n", "api/lib/python3.11/a.py": "import zzfake\n"}
    assert list(by_name(command.check(files, *SINCE))) == ["zzfake-new"]


def test_a_document_in_git_lfs_is_new_only_when_its_content_is(command, pypi):
    brief = (VARGHESE + "\n" * 1024).encode()
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{sha256(brief).hexdigest()}\nsize {len(brief)}\n"
    commit(command, {"brief.txt": pointer})
    assert command.extract({"brief.txt": brief}, *SINCE).references == []
    files = {"brief.txt": brief + b"\n", "setup.sh": pointer + "pip install zzfake-new\n"}
    assert [each["kind"] for each in command.extract(files, *SINCE).references] == ["case", "package"]
