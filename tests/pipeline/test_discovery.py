import os
import shutil
import subprocess
import sys

import pytest

from tests.loopback import COMMAND
from tests.samples import OFFLINE, VARGHESE, by_name, commit, names_asked
from verify_refs.core import limits


def test_a_document_that_cannot_be_read_is_not_passed_over_in_a_folder(command):
    outcome = command.extract({"brief.doc": b"\xd0\xcf\x11\xe0 and so on", "motion.wpd": b"\xffWPC and so on"})
    assert outcome.status == 3
    assert ["Save or export it" in file["error"] for file in outcome.report["files"]] == [True, True]


def test_what_word_and_macos_leave_beside_a_document_is_no_document(command):
    outcome = command.extract({"~$brief.docx": b"\x05owner\0", "._brief.pdf": b"\0\5\x16\7"})
    assert (outcome.status, outcome.report["files"]) == (0, [])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_the_longest_name_and_one_that_is_not_utf8(command):
    assert command.check({"a" * 250 + ".txt": VARGHESE}, *OFFLINE).status == 1
    assert command("check", "--package", "pypi:a\udcffb", "--format", "json", "--offline").report["files"]


@pytest.mark.parametrize("path", [".", "requirements.txt"])
def test_a_change_is_found_behind_unchanged_files_that_include_it(command, pypi, path):
    commit(command, {"requirements.txt": "-r a.list\nzzfake-old\n", "a.list": "-r b.list\n", "b.list": "zzfake-b\n"})
    command.write({"b.list": "zzfake-b\nzzfake-new\n"})
    outcome = command("check", path, "--changed-since", "HEAD", "--format", "json")
    assert by_name(outcome) == {"zzfake-new": "nonexistent"}
    assert [file["path"] for file in outcome.report["files"]] == ["b.list"]


@pytest.mark.parametrize("path", [".", "backend"])
def test_a_part_of_a_monorepo_has_settings_of_its_own(command, pypi, path):
    files = {
        "verify-refs.toml": 'allow-names = ["zzfake-shared"]\n',
        "backend/pyproject.toml": '[tool.verify-refs]\nallow-names = ["zzfake-own"]\nexclude = ["/data/"]\n',
        "backend/requirements.txt": "zzfake-shared\nzzfake-own\nsix\n",
        "backend/data/requirements.txt": "zzfake-data\n",
        "backend/data/verify-refs.toml": "broken on purpose",
    }
    commit(command, files)
    assert (command("check", path).status, names_asked(pypi)) == (0, ["six"])
    assert command.check({"other/requirements.txt": "zzfake-own\n"}).status == 1


@pytest.mark.parametrize(
    ("name", "text", "status"),
    [
        ("pyproject.toml", '[tool]\nverify-refs = { allow-names = ["zzfake"] }\n', 0),
        ("pyproject.toml", "[tool.'verify-refs']\nallow-names = ['zzfake']\n", 0),
        ("verify-refs.toml", '[tool.verify-refs]\nallow-names = ["zzfake"]\n', 0),
        ("pyproject.toml", '[tool.verify_refs]\nallow-names = ["zzfake"]\n', 2),
        ("verify-refs.toml", 'severity = { unchecked = "off" }\n', 2),
    ],
)
def test_no_setting_is_passed_over_in_silence(command, pypi, name, text, status):
    assert (command.check({name: text, "requirements.txt": "zzfake\n"}).status, names_asked(pypi)) == (status, [])


@pytest.mark.parametrize(("link", "status"), [("verify-refs.toml", 2), ("brief.txt.accepted.json", 3)])
def test_settings_and_sign_offs_are_not_read_through_a_link(command, link, status):
    command.write({"brief.txt": VARGHESE, "../private": "secret = 1\n"})
    (command.folder / link).symlink_to("../private")
    outcome = command.extract({})
    assert (outcome.status, "is a link" in outcome.stdout + outcome.stderr) == (status, True)


def test_damaged_sign_offs_cost_only_their_own_document(command):
    outcome = command.check({"a.txt": VARGHESE, "a.txt.accepted.json": "<<<<<<< HEAD", "b.txt": VARGHESE}, *OFFLINE)
    assert (outcome.status, [bool(file["error"]) for file in outcome.report["files"]]) == (1, [True, False])


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_a_folder_that_git_cannot_enter_is_named(command):
    commit(command, {"README.md": ""})
    (command.folder / "locked").mkdir(mode=0)
    as_a_user = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.getuid() == 0)
    if as_a_user and (not shutil.which("setpriv") or subprocess.run([*as_a_user, "true"]).returncode):
        pytest.skip("root can enter any folder")
    arguments = [*as_a_user, COMMAND, "extract", "."]
    done = subprocess.run(arguments, cwd=command.folder, env=command.environment, capture_output=True, text=True)
    (command.folder / "locked").rmdir()
    assert (done.returncode, "Permission denied" in done.stdout) == (3, True)


@pytest.mark.parametrize("old", ["notes.txt", "data/requirements.txt"])
def test_a_move_that_brings_a_name_into_use_is_a_change(command, pypi, old):
    commit(command, {old: "zzfake-a\n", "verify-refs.toml": 'exclude = ["data/"]\n'})
    (command.folder / old).rename(command.folder / "requirements.txt")
    assert by_name(command.check({}, "--changed-since", "HEAD")) == {"zzfake-a": "nonexistent"}


def test_standard_input_belongs_to_the_project_that_it_is_checked_in(command, services):
    settings = 'kinds = ["papers"]\nallow-names = ["zzfake-own"]\n'
    command.write({".npmrc": "@acme:registry=https://npm.acme.example/\n", "verify-refs.toml": settings})
    outcome = command("check", "-", "--format", "json", stdin="npm i @acme/x zzfake-own\n")
    assert (by_name(outcome), services.log) == ({"@acme/x": "unchecked", "zzfake-own": "skipped"}, [])


def test_a_file_that_has_no_reader_blocks_no_commit_but_is_listed(command):
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 9\n"
    command.write({"old.doc": b"\xd0\xcf\x11\xe0", "paper.pdf": pointer, "damaged.pdf": "no"})
    as_the_hook = ("check", "--as-in-folder", "--allow-unchecked", "old.doc", "paper.pdf")
    outcome = command(*as_the_hook)
    assert (outcome.status, "old.doc" in outcome.stdout, "git lfs pull" in outcome.stdout) == (0, True, True)
    assert command(*as_the_hook, "damaged.pdf").status == 3
    assert command("check", "--allow-unchecked", "old.doc").status == 3


def test_a_named_export_with_no_entry_is_incomplete(command):
    exports = {"a.bibtex": "", "a.enw": "", "a.csljson": "[]", "a.json": "[]\n", "a.xml": "<xml><records/></xml>"}
    command.write(files := exports | {"package.json": "{}"})
    report = command("extract", *files, "--format", "json").report
    assert {file["path"] for file in report["files"] if file["reason_code"] == "nothing-found"} == set(exports)


def test_no_link_is_passed_over_in_silence(command):
    files = {"shared/a.txt": VARGHESE, "matter/b.txt": "", "../outside/c.txt": VARGHESE, "../env/pyvenv.cfg": ""}
    commit(command, files)
    links = {"inner": "../shared", "loop": ".", "outer": "../../outside", "venv": "../../env"}
    links |= {"gone": "nowhere", "gone.md": "nowhere.md", "gone.png": "nowhere.png"}
    for name, target in links.items():
        (command.folder / "matter" / name).symlink_to(target)
    outcome = command("extract", "matter", "--format", "json")
    unread = {file["path"] for file in outcome.report["files"] if file["error"]}
    assert (outcome.status, unread) == (3, {"matter/outer", "matter/gone", "matter/gone.md"})
    assert [place["path"] for place in outcome.references[0]["locations"]] == ["matter/inner/a.txt"]


def test_a_huge_table_fails_a_folder_only_if_it_holds_references(command):
    export = "Authors,Title,Year,Source title,DOI\nHe K.,Deep residual learning,2016,CVPR,10.1109/cvpr.2016.90\n"
    command.write({"readings.csv": "x,y\n1,2\n", "export.csv": export})
    for name in ("readings.csv", "export.csv"):
        os.truncate(command.folder / name, limits.FILE_BYTES + 1)
    assert [file["path"] for file in command.extract({}).report["files"] if file["error"]] == ["export.csv"]


def test_standard_input_takes_the_settings_of_the_subfolder_that_it_is_checked_in(command, services):
    commit(command, {"web/package.json": "{}", "web/.npmrc": "@acme:registry=https://npm.acme.example/\n"})
    command.folder /= "web"
    outcome = command("check", "-", "--package", "npm:@acme/y", "--format", "json", stdin="npm i @acme/x\n")
    assert (by_name(outcome), services.log) == ({"@acme/x": "unchecked", "@acme/y": "unchecked"}, [])
