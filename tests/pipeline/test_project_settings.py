import pytest

from tests.samples import VARGHESE, by_name, commit, git, names_asked


@pytest.mark.parametrize(("name", "table"), [("verify-refs.toml", ""), ("pyproject.toml", "[tool.verify-refs]\n")])
def test_what_settings_suppress_is_counted_and_not_sent(command, pypi, name, table):
    table += 'kinds = ["packages"]\nexclude = ["vendor/"]\nallow-names = ["ZZfake_own*"]\n'
    table += 'severity = {no-such-version = "warning"}\n'
    files = {
        "requirements.txt": "zzfake-own-lib\nsix==9\n",
        "vendor/requirements.txt": "zzfake-old\n",
        "a.txt": VARGHESE,
    }
    outcome = command.check({name: table, **files})
    assert (outcome.status, by_name(outcome)) == (0, {"zzfake-own-lib": "skipped", "six": "miscited"})
    assert outcome.report["suppressed"] == {"settings": 2, "comments": 0, "sign_offs": 0, "excluded_files": 1}
    assert names_asked(pypi) == ["six"]
    assert command("check", "vendor").status == command("check", "vendor/requirements.txt").status == 1
    assert command("check", "--as-in-folder", "vendor/requirements.txt").status == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("exlude = []", "exlude"),
        ('pypi-url = "http://127.0.0.1:1"', "pypi-url"),
        ('trusted-indexes = ["http://127.0.0.1:1"]', "trusted-indexes"),
        ('severity = {no-such-rule = "off"}', "no-such-rule"),
        ('kinds = "packages"', "kinds"),
        ("version = 2", "version"),
        ("kinds = [", "verify-refs.toml"),
    ],
)
def test_a_wrong_setting_is_refused(command, text, cause):
    outcome = command.check({"verify-refs.toml": text})
    assert outcome.status == 2
    assert cause in outcome.stderr


def test_ignore_comments(command, pypi):
    lines = [
        "zzfake-a  # verify-refs: ignore built by our CI",
        "# verify-refs: ignore[no-such-version] not released yet",
        "six==9",
        "zzfake-b  # verify-refs: ignore",
        "zzfake-c  # verify-refs: ignore[yanked] another rule",
    ]
    outcome = command.check({"requirements.txt": "\n".join(lines)})
    rules = [[finding["rule"] for finding in reference["findings"]] for reference in outcome.references]
    assert rules == [[], [], ["no-such-package", "ignore-without-reason"], ["no-such-package"]]
    assert outcome.report["suppressed"]["comments"] == 2
    assert "zzfake-a" not in names_asked(pypi)


def test_changed_since_reports_only_what_a_change_adds(command, pypi):
    commit(command, {"requirements.txt": "zzfake-old\nsix==1.0\n", "docs/requirements.txt": "zzfake-older\n"})
    git(command.folder, "checkout", "-qb", "change")
    assert command.check({}, "--changed-since", "main").status == 0
    commit(command, {"requirements.txt": "idna\nsix==9\nzzfake-old\n"})
    outcome = command.check({"new.py": "import zzfake_orm\n"}, "--changed-since", "main")
    assert by_name(outcome) == {"idna": "verified", "six": "miscited", "zzfake_orm": "not_found"}


def test_moving_a_file_or_its_text_adds_nothing(command, pypi):
    commit(command, {"requirements.txt": "zzfake-old\n", "brief.txt": VARGHESE})
    (command.folder / "requirements.txt").rename(command.folder / "requirements-dev.txt")
    outcome = command.check({"brief.txt": "A new first paragraph.\n\n" + VARGHESE}, "--changed-since", "HEAD")
    assert outcome.references == []


def test_includes_and_links_stay_inside_the_project(command, pypi):
    command.write(
        {
            "requirements.txt": "-r deps/base.list\n-r ../private.txt\n",
            "deps/base.list": "six\n-r ../requirements.txt\n",
        }
    )
    command.write({"../private.txt": "zzfake-secret\n"})
    (command.folder / "requirements-dev.txt").symlink_to("../private.txt")
    outcome = command.check({})
    assert (outcome.status, names_asked(pypi)) == (3, ["six"])
    assert all(
        "outside the project" in file["error"] for file in outcome.report["files"] if file["path"].endswith(".txt")
    )
