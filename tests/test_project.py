import subprocess

import pytest

from verify_refs import catalogue
from verify_refs.core.project import Project, list_files

TREE = {
    ".gitignore": "*.log\nbuild/\n[bad\n",
    "a.txt": "",
    "a.log": "",
    "build/b.txt": "",
    "docs/.gitignore": "!kept.log\n/draft.txt\n",
    "docs/kept.log": "",
    "docs/draft.txt": "",
    "docs/deep/draft.txt": "",
    "node_modules/x/index.js": "",
    "env/pyvenv.cfg": "",
    "env/lib/python3.11/y.py": "",
}


@pytest.mark.parametrize("in_git", [False, True])
def test_a_folder_is_walked_as_git_would(isolated, in_git):
    isolated.write(TREE)
    if in_git:
        subprocess.run(["git", "init", "-q"], check=True)
    assert list_files(isolated.folder) == (
        ".gitignore",
        "a.txt",
        "docs/.gitignore",
        "docs/deep/draft.txt",
        "docs/kept.log",
    )
    assert list_files(isolated.folder / "build") == ("b.txt",)


def test_a_checkouts_own_git_settings_run_nothing(isolated):
    isolated.write({"a.txt": ""})
    subprocess.run(["git", "init", "-q"], check=True)
    subprocess.run(["git", "add", "."], check=True)
    subprocess.run(["git", "config", "core.fsmonitor", "touch ran"], check=True)
    assert list_files(isolated.folder) == ("a.txt",)
    assert not (isolated.folder / "ran").exists()


def test_one_file_belongs_to_the_outermost_project(isolated):
    isolated.write({"package.json": "{}", "apps/web/package.json": "{}", "apps/web/a.js": ""})
    assert Project.around(isolated.folder / "apps/web/a.js", catalogue.root_markers()).root == isolated.folder


def test_no_path_leads_out_of_a_project(isolated):
    isolated.write({"inside.txt": "", "../outside.txt": ""})
    (isolated.folder / "link.txt").symlink_to("../outside.txt")
    project = Project(isolated.folder)
    assert project.file("inside.txt") == isolated.folder / "inside.txt"
    assert [project.file(path) for path in ("../outside.txt", "link.txt", "a\0b", "x" * 5000)] == [None] * 4


def test_a_user_with_no_home_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("os.path.expanduser", lambda path: path)  # as in a container that runs under any number
    assert Project.around(tmp_path, catalogue.root_markers()).root == tmp_path.resolve()


def test_a_project_knows_when_only_a_part_of_it_may_be_read(isolated):
    isolated.write({"package.json": "{}", "web/package.json": "{}"})
    part = isolated.folder / "web"
    assert (
        Project.around(part, catalogue.root_markers(), top=part).is_partial,
        Project.around(part, catalogue.root_markers()).is_partial,
    ) == (True, False)
