"""What users stored with any release still opens, whole. Each folder of tests/stored was written by that format."""

import shutil

import pytest

from tests.loopback import ROOT
from tests.samples import FIXTURES, OFFLINE
from verify_refs import configuration
from verify_refs.core import settings


def each_format_of(name):
    """A later folder holds only what changed its format."""
    folders = sorted(path.parent for path in (ROOT / "tests/stored").glob(f"*/{name}"))
    assert folders
    return pytest.mark.parametrize("stored", folders, ids=lambda path: path.name)


@each_format_of("brief.txt.accepted.json")
def test_sign_offs(command, stored):
    shutil.copytree(stored, command.folder, dirs_exist_ok=True)
    outcome = command.check({}, *OFFLINE)
    assert (outcome.status, outcome.report["suppressed"]["sign_offs"], len(outcome.references)) == (0, 5, 5)


@each_format_of("settings.toml")
def test_settings(isolated, stored):
    settings.user_file().parent.mkdir(parents=True)
    shutil.copy(stored / "settings.toml", settings.user_file())
    loaded = configuration.load()
    assert (loaded.keys, loaded.allow, loaded.text_budget) == ({"openalex": "not-a-real-key"}, {"coverage"}, 9)
    assert (loaded.indexes[0].name, loaded.user.severity) == ("index", {"yanked": "error"})


@each_format_of("index")
def test_indexes(command, stored):
    entries = (FIXTURES / "references.bib").read_text(encoding="utf-8")
    command.write({"slip.bib": entries.replace("Image Recognition", "Picture Recognition")})  # needs the search index
    check = ("check", FIXTURES, "slip.bib", "--only", "cases,papers,packages", "--format", "json")  # all that it holds
    runs = command(*check, "--offline", "--index", stored / "index"), command(*check, *OFFLINE)
    # Its cases are all American.
    old, new = ([one["verdict"] for one in run.references if "country" not in one["cited"]] for run in runs)
    assert old == new
    assert "unchecked" not in old
