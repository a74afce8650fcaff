import pytest

from tests.loopback import Answer
from verify_refs.packages.golang import ECOSYSTEM
from verify_refs.packages.golang.registry import PROXY

PSEUDO = "v0.0.0-20200115120000-0123456789ab"
PAGES = {
    "/github.com/!ann/kit/@v/list": "v1.0.0\nv1.1.0\nv1.10.0\nv1.2.0\n",
    "/github.com/!ann/kit/@v/v1.10.0.mod": "module x\nretract (\n\t[v1.1.0, v1.2.0] // Loses data.\n)\n",
    f"/github.com/!ann/kit/@v/{PSEUDO}.info": {"Version": PSEUDO},
    "/github.com/google/uuid/@v/list": "v1.6.0\n",
    "/github.com/ann/untagged/@v/list": "",
    "/github.com/ann/untagged/@latest": {"Version": PSEUDO},
    "/github.com/ann/slow/@v/v1.0.0.info": {"Version": "v1.0.0"},
}


def proxy(asked):
    if asked.path in PAGES:
        return Answer(PAGES[asked.path])
    return Answer("not found: fetch timed out" if "/slow/" in asked.path else f"not found: {asked.path}", 404)


def test_a_module_file_gives_what_is_fetched(extract):
    text = """module corp.example/app // its own
        go 1.24
        require "a.example/quoted" v1.0.0
        require (
            a.example/old v1.0.0 // indirect
            a.example/pinned v0.0.0
            a.example/near v1.0.0
            a.example/shared v1.0.0
            corp.example/outside/v2 v2.0.0
            // a.example/comment v1.0.0
        )
        exclude a.example/bad v1.0.0
        tool a.example/quoted/cmd
        replace (
            a.example/old v1.0.0 => a.example/new v1.1.0
            a.example/pinned => a.example/pinned v1.2.0
            a.example/near => ../near
        )
        require a.example/versionless
    """
    found = extract({"go.mod": text, "go.work": "use (\n.\n../outside\n)\nreplace a.example/shared => ./shared"})
    asked = ["quoted@v1.0.0", "pinned", "new@v1.1.0", "pinned@v1.2.0"]
    assert found.asked == [f"a.example/{each}" for each in asked]
    assert [problem.line for problem in found.others] == [19]


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("go get -u a.dev/x/... b.dev/y@v1.2.3", ["a.dev/x", "b.dev/y@v1.2.3"]),
        ("go install -tags a.b -ldflags '-s -w' a.dev/x@latest", ["a.dev/x@latest"]),
        ("go mod edit -go=1.24 -require=a.dev/x@v1.0.0 go.mod", ["a.dev/x@v1.0.0"]),
        ("go run a.dev/x/gen b.dev/input", ["a.dev/x/gen"]),
        ("go run main.go; go get all ./... a.dev/x@none; go install cmd/tool", []),
        ("go install corp.dev/app/cmd/tool@latest", []),
        ("go get github.com/yourname/project", []),
    ],
)
def test_commands(extract, line, asked):
    assert extract({"README.md": f"```sh\n{line}\n```", "go.mod": "module corp.dev/app"}).asked == asked


@pytest.mark.parametrize(
    ("setting", "is_private"),
    [
        ("export GOPRIVATE=other.dev,*.corp.dev", True),
        ("ENV GOPRIVATE git.corp.dev/team", True),
        ("GONOPROXY ?= git.corp.dev/${{ github.repository_owner }}/*", True),
        ("- name: GOPRIVATE\n  value: git.corp.dev", True),
        ("GOPRIVATE=git.corp.dev/tea", False),
        ("GOPRIVATE=$(GOPRIVATE)", False),
    ],
)
def test_a_pipeline_can_mark_modules_private(extract, setting, is_private):
    found = extract({"go.mod": "require git.corp.dev/team/auth v1.0.0", "Makefile": setting})
    assert bool(found.mentions[0].claim.route.withheld) is is_private


@pytest.mark.parametrize(
    ("proxies", "order"), [("https://go.corp.dev,direct", "after"), (f"{PROXY.origin()},direct", "also")]
)
def test_a_pipelines_proxy_keeps_names_at_home(extract, proxies, order):
    found = extract({"go.mod": "require github.com/ann/x v1.0.0", "Dockerfile": f"ENV GOPROXY={proxies}"})
    assert found.mentions[0].claim.route.default == order


@pytest.mark.parametrize(
    ("proxies", "expected"),
    [
        ("off", (None, (), True, False)),
        ("https://a.example|go.example,direct", ("https://go.example", ("https://a.example",), False, True)),
        (f"https://a.example,{PROXY.origin()},direct", (None, ("https://a.example",), False, False)),
    ],
)
def test_the_stored_settings_are_read(isolated, monkeypatch, proxies, expected):
    isolated.write({"env": f"GOPROXY={proxies}\n"})
    monkeypatch.setenv("GOENV", "env")
    user = ECOSYSTEM.index_settings.user_indexes()
    assert (user.default, user.extra, user.is_closed, user.may_be_linked("a.dev/x")) == expected


def test_goprivate_comes_before_a_scripts_proxy(extract):
    script = "export GOPROXY=https://go.corp.dev GOPRIVATE=corp.dev\ngo get corp.dev/auth a.dev/x"
    found = extract({"setup.sh": script})
    assert "GOPRIVATE" in found.claim("corp.dev/auth").route.withheld
    assert found.claim("a.dev/x").route.indexes == ("https://go.corp.dev",)


def test_modules_are_checked_and_no_private_name_is_sent(command, services):
    services.handlers["goproxy"] = proxy
    expected = {
        "Ann/kit@v1.0.0": ("verified",),
        f"Ann/kit@{PSEUDO}": ("verified",),
        "Ann/kit@v1.2.0": ("verified", "yanked"),
        "Ann/kit@v1.3.0": ("miscited", "no-such-version"),
        "Ann/kit/cmd/tool@main": ("verified", "folder-not-compared", "query-not-compared"),
        "Ann/kit@v1.10": ("verified",),
        "Ann/kit@v1.9": ("miscited", "no-such-version"),
        "Ann/kit/v2": ("nonexistent", "no-such-package"),
        "ann/untagged": ("verified",),
        "ann/timeout": ("nonexistent", "no-such-package"),
        "ann/slow": ("unchecked",),
        "ann/slow@v1.0.0": ("verified",),
        "secret/auth": ("unchecked",),
    }
    files = {
        "go.mod": "require github.com/Ann/kit/sub v1.0.0",
        "setup.sh": "".join(f"go get github.com/{each}\n" for each in expected),
    }
    references = command.check(files, env={"GOPRIVATE": "github.com/sec*"}).references
    assert {
        each["text"].removeprefix("github.com/"): (each["verdict"], *(f["rule"] for f in each["findings"]))
        for each in references
    } == {**expected, "Ann/kit/sub@v1.0.0": ("nonexistent", "no-such-package")}
    assert not [asked for asked in services.log if "secret" in f"{asked.target}{asked.body}"]


def test_a_complete_list_of_modules_holds_their_folders(command):
    index = command.home / "names"
    command.write({"names.txt": "github.com/ann/kit\n"})
    command("index", "build", "golang-names", "names.txt", "--complete", "--date", "2027-01-01", "-o", index)
    script = "".join(f"go get github.com/ann/{each}\n" for each in ["kit/cmd/tool", "kit/v2/cmd", "fake/cmd"])
    outcome = command.check({"setup.sh": script}, "--offline", "--index", index)
    assert outcome.verdicts == ["verified", "nonexistent", "nonexistent"]


def test_english_is_no_command(extract):
    found = extract({"README.md": "Go get a coffee, bundle add-ons, go get node.js and then go get a.dev/x."})
    assert [(each.text, bool(each.claim.doubt)) for each in found.mentions] == [("node.js", True), ("a.dev/x", False)]


MIT = {"LICENSE": "Permission is hereby granted, free of charge, to any person"}
SIGN_IN = {"Dockerfile": 'RUN git config --global url."git@github.com:hush/".insteadOf "https://github.com/hush/"'}


@pytest.mark.parametrize(
    ("module", "files", "is_sent"),
    [
        ("github.com/Acme/ledger", {}, False),
        ("github.com/acme/ledger", MIT, True),
        ("github.com/acme/ledger", {"LICENSE": "All rights reserved.", "vendor/x/LICENSE": MIT["LICENSE"]}, False),
        ("github.com/acme/ledger", {"LICENSE-APACHE-2.0.txt": "Apache License"}, True),
        ("github.com/acme/ledger", {"LICENSE-THIRD-PARTY.md": MIT["LICENSE"]}, False),
        ("github.com/acme/ledger", {"LICENSE": "Proprietary. Parts are under the Apache License."}, False),
        ("github.com/acme-labs/ledger", {}, True),
        ("code.hush.dev/ledger", {}, False),
        ("code.hush.dev/ledger", {"Makefile": "export GOPRIVATE=other.dev"}, True),
        ("git.corp.hush.dev/ledger", MIT, False),
        ("k8s.hush.dev/ledger", {}, False),
        ("sigs.k8s.io/yaml", {}, True),
        ("github.com/hush/ledger", {".git/config": '[remote "origin"]\n\turl = git@github.com:hush/app.git'}, False),
        ("github.com/hush/ledger", MIT | SIGN_IN, False),
        ("github.com/ann/kit", {"Dockerfile": SIGN_IN["Dockerfile"].replace("hush/", "")}, True),
    ],
)
def test_a_module_that_looks_private_stays_at_home(extract, module, files, is_sent):
    found = extract({"go.mod": f"module github.com/acme/app\nrequire {module} v1.0.0", **files})
    assert (found.claim(module).route.default == "also") is is_sent


def test_with_no_goprivate_no_private_module_is_accused(command, services):
    services.handlers["goproxy"] = proxy
    modules = [
        "github.com/Ann/kit",
        "github.com/hush/secret",
        "hush.dev/secret",
        "github.com/b/once",
        "github.com/b/no",
    ]
    files = {
        "go.mod": "module github.com/hush/app\n" + "".join(f"require {each} v1.0.0\n" for each in modules),
        "go.sum": "github.com/Ann/kit v1.0.0 h1:a=\ngithub.com/b/once v1.0.0 h1:b=\n",
    }
    assert command.check(files).verdicts == ["verified", "unchecked", "unchecked", "unchecked", "nonexistent"]
    assert not [asked for asked in services.log if "secret" in f"{asked.target}{asked.body}"]
    assert command("check", "--package", "golang:hush.dev/secret", "--format", "json").verdicts == ["nonexistent"]
