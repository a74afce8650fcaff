import sys

from tests.samples import names_asked
from verify_refs.core.settings import user_file


def settings_file(command):
    return next(command.home.rglob("settings.toml"))


def test_login_stores_a_key_for_this_user_alone_and_keeps_the_rest(command):
    assert command("login", "openalex", stdin="first-key\n").status == 0
    path = settings_file(command)
    path.write_text("# mine\n" + path.read_text())
    path.chmod(0o644)
    outcome = command("login", "courtlistener", stdin=" second-key \n")
    assert "second-key" not in outcome.stdout + outcome.stderr
    assert path.read_text() == '# mine\nversion = 1\n\n[keys]\nopenalex = "first-key"\ncourtlistener = "second-key"\n'
    assert sys.platform == "win32" or path.stat().st_mode & 0o077 == 0
    command("login", "openalex", "--remove")
    assert "first-key" not in path.read_text()


def test_doctor_tries_the_stored_key_and_names_each_gap(command, pypi):
    command("login", "courtlistener", stdin="stored-key\n")
    outcome = command("doctor")
    assert outcome.status == 3
    assert all(
        part in outcome.stdout for part in ("ok   PyPI", "gap  Crossref", "courtlistener set", "openalex not set")
    )
    assert "stored-key" not in outcome.stdout
    assert pypi.asked("courtlistener")[0].headers["authorization"] == "Token stored-key"


def test_cache_shows_and_clears(command, pypi):
    for _ in range(2):
        command.check({"requirements.txt": "six\n"})
    assert "1  pypi" in command("cache").stdout
    assert "Cleared 3 look-ups" in command("cache", "clear").stdout
    command.check({})
    assert names_asked(pypi) == ["six", "six"]


def test_explain_lists_and_explains(command):
    assert "retracted: " in command("explain").stdout
    assert "What to do: " in command("explain", "retracted").stdout


def test_login_leaves_the_settings_of_a_later_version_alone(isolated):
    user_file().parent.mkdir(parents=True)
    user_file().write_text("version = 2\n")
    outcome = isolated("login", "openalex", stdin="a-key\n")
    assert (outcome.status, "Upgrade" in outcome.stderr, user_file().read_text()) == (2, True, "version = 2\n")
