import json

import pytest

from tests.loopback import Answer
from verify_refs.packages.cargo import ECOSYSTEM
from verify_refs.packages.cargo.registry import CRATES
from verify_refs.packages.sources.record import Package
from verify_refs.packages.sources.registry import host

PUBLIC = f"registry+https://github.com/rust-lang/{host(CRATES.page('x'))}-index"
HELD = {"serde": ["1.0.0"], "serde_json": ["1.0.0"], "ab": ["0.1.0"], "abc": ["1.0.0", "1.1.0"], "Inflector": ["1.0.0"]}


def index(asked):
    paths = {"ab": "/2/ab", "abc": "/3/a/abc"}
    for name, versions in HELD.items():
        if asked.path == paths.get(name, f"/{name[:2]}/{name[2:4]}/{name}".lower()):
            lines = (json.dumps({"name": name, "vers": each, "yanked": each == "1.1.0"}) for each in versions)
            return Answer("\n".join(lines))
    return Answer("", 451)


def test_a_manifest_gives_the_real_names(extract):
    manifest = """
        [package]
        name = "app"
        [package.metadata.deb.dependencies]
        libc6 = "2"
        [features]
        fast = ["dep:rayon"]
        [dependencies]
        json = { package = "serde_json", version = "1" }
        near = { path = "../near", version = "1" }
        far = { git = "https://git.example/far" }
        forked = "1"
        log.workspace = true
        [target.'cfg(unix)'.dev-dependencies.nix]
        version = "0.23"
        [patch.crates-io]
        forked = { path = "forked" }
    """
    found = extract({"app/Cargo.toml": manifest, "Cargo.toml": "[workspace.dependencies]\nlog = '0.4'"})
    assert found.asked == ["serde_json@1", "log@0.4", "nix@0.23"]
    assert found.skipped == ["near", "far", "forked@1", "forked"]


def test_what_is_not_understood_is_said(extract):
    found = extract({"Cargo.toml": "[dependencies]\nodd = 1\nlost.workspace = true\n"})
    assert [problem.line for problem in found.others] == [2]
    assert "workspace" in found.claim("lost").route.withheld


def test_another_tools_table_is_not_accused(extract):
    block = "```toml\n[dependencies]\n{} = '3'\n```\n"
    found = extract({"README.md": block.format("python") + block.format("scipy"), ".git/HEAD": ""})
    assert found.asked == ["scipy@3"]
    assert "another tool" in found.claim("scipy").doubt


def test_a_lock_is_read_by_source(extract):
    sources = {
        "open": PUBLIC,
        "own": "",
        "forked": "git+https://git.example/x",
        "inner": "sparse+https://corp.example/",
    }
    entries = (f'[[package]]\nname = "{name}"\nversion = "1.0.0"\nsource = "{to}"\n' for name, to in sources.items())
    found = extract({"Cargo.lock": "".join(entries)})
    assert found.skipped == ["own", "forked"]
    assert (found.claim("open").route.default, found.claim("inner").route.default) == ("also", "never")


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("cargo add serde@1.2.3 -F derive tokio -p member", ["serde@1.2.3", "tokio"]),
        ("cargo +nightly install --locked just --version 1.2.3", ["just@=1.2.3"]),
        ("cargo install --git https://git.example/tools inner", []),
        ("cargo build --release", []),
    ],
)
def test_commands(extract, line, asked):
    assert extract({"setup.sh": line}).asked == asked


@pytest.mark.parametrize(
    ("requirement", "chosen"),
    [
        ("1.1", "1.3.0+build"),
        ("1.2.*", "1.2.5"),
        ("~1.2", "1.2.5"),
        (">= 0.1, < 1", "0.2.0"),
        ("=1.3.0", "1.3.0+build"),
        ("0.1", None),
        ("2", None),
        ("2.0.0-rc.1", "2.0.0-rc.2"),
        ("1.4", "1.4.0"),
        ("", "1.3.0+build"),
        ("newest", None),
    ],
)
def test_versions(requirement, chosen):
    versions = ("0.2.0", "1.3.0+build", "1.2.5", "1.4.0", "2.0.0-rc.2")
    assert CRATES.choose(Package("cargo", "x", versions, withdrawn={"1.4.0": ""}), requirement) == chosen


def test_a_project_is_checked_and_no_private_name_is_sent(command, services):
    services.handlers["cargo"] = index
    manifest = """[dependencies]
        ab = "0.2"
        abc = "=1.1.0"
        Inflector = "1"
        serde-json = "1"
        made-up = "1"
        secret-a = { version = "1", registry = "corp" }
    """
    files = {
        "Cargo.toml": manifest,
        "inner/Cargo.toml": "[dependencies]\nsecret-b = '1'",
        "inner/.cargo/config.toml": "[source.crates-io]\nreplace-with = 'vendored'",
        "setup.sh": "cargo add serde-json\ncargo install --registry corp secret-c",
    }
    found = {each["text"]: each for each in command.check(files).references}
    assert {text: (each["verdict"], *(f["rule"] for f in each["findings"])) for text, each in found.items()} == {
        "ab@0.2": ("miscited", "no-such-version"),
        "abc@=1.1.0": ("verified", "yanked"),
        "Inflector@1": ("verified",),
        "serde-json@1": ("nonexistent", "no-such-package"),
        "serde-json": ("verified",),
        "made-up@1": ("nonexistent", "no-such-package"),
        **dict.fromkeys(["secret-a@1", "secret-b@1", "secret-c"], ("unchecked",)),
    }
    assert "did you mean serde_json?" in found["serde-json@1"]["findings"][0]["message"]
    assert not [asked for asked in services.log if "secret" in f"{asked.target}{asked.body}"]


def test_the_users_mirror_is_asked_with_its_token(command, services):
    services.handlers["toy"] = index
    home = command.home / ".cargo"
    home.mkdir()
    mirror = f"[source.crates-io]\nreplace-with = 'corp'\n[registries.corp]\nindex = 'sparse+{services.url('toy')}/'"
    (home / "config.toml").write_text(mirror)
    (home / "credentials.toml").write_text("[registries.corp]\ntoken = 'hunter2'")
    files = {"Cargo.toml": "[dependencies]\nserde = '1'\nab = { version = '0.1', registry = 'corp' }"}
    assert command.check(files, env={"VERIFY_REFS_CARGO_URL": ""}).verdicts == ["verified"] * 2
    assert {asked.headers["authorization"] for asked in services.log} == {"hunter2"}


def test_a_registrys_token_is_not_for_what_replaces_it(isolated, monkeypatch):
    config = """
        registries.corp = { index = 'sparse+https://corp.example/', token = 'hunter2' }
        source.corp.replace-with = 'near'
        source.near.registry = 'sparse+https://near.example/'
    """
    isolated.write({"cargo/config.toml": config})
    monkeypatch.setenv("CARGO_HOME", "cargo")
    header_for = ECOSYSTEM.index_settings.user_indexes().authorization
    assert (header_for("https://corp.example"), header_for("https://near.example")) == ("hunter2", None)


def test_the_users_default_registry_takes_a_command(extract, monkeypatch):
    monkeypatch.setenv("CARGO_REGISTRY_DEFAULT", "corp")
    assert extract({"setup.sh": "cargo install inner"}).claim("inner").route.default == "never"


@pytest.mark.parametrize("requirement", ["1.0 || 2.0", "1.0 - 2.0", "v1.0", ">=1 <2", "==1.0.0", "~>1.0", "1.0,"])
def test_what_cargo_refuses_matches_nothing(requirement):
    assert CRATES.choose(Package("cargo", "a", ("1.0.0",)), requirement) is None


def test_only_cargo_add_mends_a_spelling(extract):
    found = extract({"setup.sh": "cargo add serde-json\ncargo install serde-json"})
    package = Package("cargo", "serde_json", ("1.0.0",))
    assert [CRATES.respelling(each.claim, package) for each in found.mentions] == ["", "serde_json"]
