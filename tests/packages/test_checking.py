"""The real command, against registries on this machine."""

import gzip
import json
import sqlite3
from base64 import b64encode
from contextlib import closing
from datetime import date, timedelta

import msgspec
import pytest

from tests.loopback import ROOT, Answer
from tests.packages import fakes
from verify_refs.packages.sources.record import Package

RECENTLY = (date.today() - timedelta(days=7)).isoformat()
ONE = ("1.0.0",)
PACKAGES = [
    Package("pypi", "six", ("1.15.0", "1.16.0")),
    Package("pypi", "pyyaml", ("6.0",)),
    Package("pypi", "httpx", ("0.27.2",), extras={"0.27.2": ("http2", "socks")}),
    Package("pypi", "zz-yanked", ("1.0", "1.1"), withdrawn={"1.1": "Corrupts files"}),
    Package("pypi", "zz-quarantined", status="quarantined"),
    Package("pypi", "zz-archived", ONE, status="archived"),
    Package("pypi", "zz-empty"),
    Package("pypi", "zz-young", ONE, created=RECENTLY),
    Package("pypi", "reqeusts", ONE),
    Package("npm", "once", ("1.3.0", "1.4.0"), modified=RECENTLY),
    Package("npm", "@zz/young", ONE, created=RECENTLY),
    Package("npm", "zz-held", ("0.0.1-security",), status="held"),
    Package("npm", "zz-gone", status="unpublished"),
    Package("npm", "zz-old", ONE, withdrawn={"1.0.0": "Use once"}),
]
# What is written, its verdict, and the rule, severity and some words of its finding.
EXPECTED = {
    "six>=1": ("verified",),
    "six==1.15.9": ("miscited", "no-such-version", "error", "nearest is 1.15.0"),
    "httpx[HTTP2]": ("verified",),
    "httpx[http9]": ("miscited", "no-such-extra", "warning", "http2 and socks"),
    "yaml": ("nonexistent", "no-such-package", "error", "did you mean pyyaml?"),
    "zz-yanked>=1": ("verified",),
    "zz-yanked==1.1": ("verified", "yanked", "warning", "Corrupts files"),
    "zz-yanked>1.0": ("miscited", "yanked", "error", "none will be installed"),
    "zz-quarantined": ("nonexistent", "quarantined", "error", "malware"),
    "zz-archived": ("verified", "deprecated", "warning", "archived"),
    "zz-empty": ("nonexistent", "no-releases", "error", "nothing to install"),
    "zz-young": ("verified", "new-package", "warning", RECENTLY),
    "reqeusts": ("verified", "lookalike-package", "warning", "requests"),
    "once@^1.3": ("verified",),
    "@zz/young@1": ("verified", "new-package", "warning", RECENTLY),
    "@zz/absent@1": ("nonexistent", "no-such-package", "error", '"@zz/*"'),
    "zz-held@*": ("nonexistent", "security-holding", "error", "placeholder"),
    "zz-gone@1": ("nonexistent", "unpublished", "error", "unpublished"),
    "zz-old@1": ("verified", "deprecated", "warning", "Use once"),
    "zz_orm": ("not_found", "unprovided-import", "error", "No known package provides"),
    "zz_fast": ("not_found", "unprovided-import", "warning", "guarded"),
}
FILES = {
    "requirements.txt": "\n".join(text for text in EXPECTED if "@" not in text and "_" not in text),
    "package.json": json.dumps({"dependencies": dict(text.rsplit("@", 1) for text in EXPECTED if "@" in text)}),
    "app.py": "import zz_orm\ntry:\n    import zz_fast\nexcept ImportError:\n    pass\n",
}
HEADER = {"format": "verify-refs-index", "version": 1, "source": "test", "date": "2027-01-01"}


@pytest.fixture(autouse=True)
def registries(services):
    fakes.install(services, PACKAGES)


def check(command, files, *options, env=None):
    return command.check(files, "--only", "packages", *options, env=env)


def outcomes(run):
    return {
        each["text"]: (each["verdict"], *(found[key] for found in each["findings"] for key in ("rule", "severity")))
        for each in run.references
    }


def paths(services, service):
    return sorted(asked.path for asked in services.asked(service))


def test_every_verdict_with_one_request_a_name_and_none_the_second_time(command, services):
    run = check(command, FILES)
    assert outcomes(run) == {text: expected[:3] for text, expected in EXPECTED.items()}
    for each in run.references:
        assert all(EXPECTED[each["text"]][3] in finding["message"] for finding in each["findings"])
        assert each["evidence"][0]["url"].startswith("https://")
    asked = [each.path for each in services.log if each.service != "osv"]
    assert [path for path in set(asked) if asked.count(path) > 1] == ["/@zz%2fyoung"]  # once more, for its age
    services.log.clear()
    assert outcomes(check(command, {})) == outcomes(run)
    assert services.log == []


def test_an_index_gives_the_verdicts_of_the_live_route(command, services):
    rows = [HEADER, *({"kind": "package", "scope": scope} for scope in ("pypi", "npm"))]
    rows += ({"kind": "package", "record": msgspec.structs.asdict(package)} for package in PACKAGES)
    (index := command.home / "index.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    offline = check(command, FILES, "--offline", "--no-cache", "--index", index)
    assert services.log == []
    assert outcomes(offline) == outcomes(check(command, {})) != {}


def test_a_list_of_names_accuses_only_offline_and_only_if_it_is_complete(command, services):
    (names := command.home / "names.txt.gz").write_bytes(gzip.compress(b"Six\nzz-young\n"))
    for folder, options in (("some", ()), ("all", ("--complete",))):
        built = command(
            "index", "build", "pypi-names", names, "-o", command.home / folder, "--date", "2027-01-01", *options
        )
        assert built.status == 0, built.stderr
    files = {"requirements.txt": "six\nsix==1.16.0\nzz-young\nhttpx\n"}

    def verdicts(folder, *options):
        return check(command, files, "--no-cache", "--index", command.home / folder, *options).verdicts

    assert verdicts("some", "--offline") == ["verified", "unchecked", "verified", "unchecked"]
    assert verdicts("all", "--offline") == ["verified", "unchecked", "verified", "nonexistent"]
    assert verdicts("all") == ["verified"] * 4
    assert "/simple/zz-young/" in paths(services, "pypi")  # a list can't tell that it is new


@pytest.mark.parametrize(
    ("listing", "status"),
    [
        ('{"meta": {}, "projects": [{"name": "six"}]}', 0),
        ('{"rows": [\n{"id": "six"}\n]}', 0),
        ('\ufeff["six"]', 0),
        ('<html>\n<a href="/simple/six/">six</a></html>', 0),
        ("six\nnot a name\n", 2),
        ('{"other": 1}', 2),
    ],
)
def test_the_forms_of_a_list_of_names(command, listing, status):
    (names := command.home / "names").write_text(listing, encoding="utf-8")
    index = command.home / "index"
    assert command("index", "build", "pypi-names", names, "-o", index, "--date", "2027-01-01").status == status
    if not status:
        assert check(command, {"requirements.txt": "six"}, "--offline", "--index", index).verdicts == ["verified"]


def test_the_sample_judges_its_own_file_and_accuses_nothing_else(command):
    files = {"requirements.txt": (ROOT / "fixtures/requirements.txt").read_text("utf-8") + "numpy==2.0.0\nflask\n"}
    run = check(command, files, "--offline", "--index", ROOT / "fixtures/sample-index.jsonl")
    assert run.verdicts == [*["verified"] * 3, "miscited", "nonexistent", "nonexistent", "unchecked", "unchecked"]


@pytest.mark.parametrize(
    "answer", [Answer("<html>Sign in</html>"), Answer({"name": "other", "files": [], "versions": {}})]
)
def test_a_failure_is_no_miss_and_is_not_kept(command, services, answer):
    files = {"requirements.txt": "six", "package.json": '{"dependencies": {"once": "1"}}'}
    services.handlers.update(pypi=lambda _: answer, npm=lambda _: answer)
    run = check(command, files)
    assert (run.status, run.verdicts) == (3, ["unchecked", "unchecked"])
    fakes.install(services, PACKAGES)
    assert check(command, {}).status == 0


def test_an_old_answer_never_accuses_a_new_release(command, services):
    assert check(command, {"requirements.txt": "six==1.17.0"}).verdicts == ["miscited"]
    with closing(sqlite3.connect(next(command.home.rglob("*.sqlite3")))) as cache, cache:
        cache.execute("UPDATE answers SET fetched = fetched - 3600")
    fakes.install(services, [Package("pypi", "six", ("1.17.0",))])
    assert check(command, {}).verdicts == ["verified"]


def test_asking_about_one_package(command):
    asked = ("--package", "pypi:zz-absent", "--package", "npm:once@^1")
    assert command("check", *asked, "--format", "json").verdicts == ["nonexistent", "verified"]
    malformed = command("check", "--package", "once")
    assert malformed.status != 0
    assert "npm:NAME" in malformed.stdout + malformed.stderr


def test_doctor_tries_both_registries(isolated, services):
    from verify_refs import configuration
    from verify_refs.core.progress import Progress
    from verify_refs.packages.kind import KIND
    from verify_refs.pipeline.judging import open_sources

    services.handlers["npm"] = lambda _: Answer("", 400)
    with open_sources(configuration.load(), Progress()) as lookup:
        assert {line.service: line.ok for line in KIND.health(lookup)}.items() >= {
            ("PyPI", True),
            ("npm", False),
            ("OSV", True),
        }


# Private indexes. Two other services' ports play them.


@pytest.fixture
def private(services):
    services.handlers["dblp"] = fakes.python_index([Package("pypi", "acme-core", ONE, created=RECENTLY)])
    services.handlers["doi"] = fakes.npm_registry([Package("npm", "@acme/ui", ONE)])
    return services.url("dblp") + "/simple", services.url("doi")


def test_an_index_that_only_the_project_names_is_not_asked_nor_is_the_public_one(command, services, private):
    files = {
        "requirements.txt": f"-i {private[0].replace('//', '//me:hunter2@')}\nacme-core",
        "package.json": '{"dependencies": {"@acme/ui": "1"}}',
        ".npmrc": f"@acme:registry={private[1]}",
    }
    run = check(command, files)
    assert [each["reason_code"] for each in run.references] == ["private-index"] * 2
    assert services.log == []
    assert "hunter2" not in run.stdout


@pytest.mark.parametrize(("tail", "verdict"), [("", "verified"), ("/../admin", "unchecked"), ("-other", "unchecked")])
def test_a_trusted_index_is_asked(isolated, services, private, tail, verdict):
    from verify_refs.core.settings import user_file

    user_file().parent.mkdir(parents=True)
    user_file().write_text(f'trusted-indexes = ["{private[0]}"]', encoding="utf-8")
    run = check(isolated, {"requirements.txt": f"-i {private[0]}{tail}\nacme-core"})
    assert outcomes(run) == {"acme-core": (verdict,)}
    assert [asked.service for asked in services.log] == ["dblp"] * (verdict == "verified")


@pytest.mark.parametrize("option", ["--extra-index-url", "--find-links"])
def test_a_name_that_is_free_beside_an_extra_index_fails(command, services, private, option):
    files = {"requirements.txt": f"{option} {private[0]}\nsix\nacme-core\nsix==1.16.0+cpu"}
    run = check(command, files, "--allow", "private-index")
    assert outcomes(run) == {
        "six": ("verified",),
        "acme-core": ("unchecked", "dependency-confusion", "error"),
        "six==1.16.0+cpu": ("unchecked",),
    }
    assert (run.status, services.asked("dblp")) == (1, [])


def test_allowing_the_name_or_trusting_the_extra_index_settles_it(isolated, private):
    from verify_refs.core.settings import user_file

    files = {"requirements.txt": f"--extra-index-url {private[0]}\nacme-core\nzz-absent"}
    user_file().parent.mkdir(parents=True)
    user_file().write_text(f'trusted-indexes = ["{private[0]}"]', encoding="utf-8")
    assert check(isolated, files).verdicts == ["verified", "nonexistent"]
    user_file().unlink()
    assert check(isolated, {"verify-refs.toml": 'allow-names = ["acme-*", "zz-*"]'}).status == 0


def test_well_known_indexes_and_mirrors_are_no_obstacle_and_no_excuse(command):
    maker, mirror = "https://download.pytorch.example/whl/cpu", "https://mirrors.aliyun.example/simple"
    files = {
        "a/requirements.txt": f"--extra-index-url {maker}\nsix==1.16.0+cpu\nsix==9.0+cpu\nsix==1.16.0+cu999\nzz-free",
        "b/requirements.txt": f"--index-url {maker}\npyyaml\nzz-nightly",
        "c/requirements.txt": f"--index-url {mirror}\nhttpx\nzz-absent",
        "d/requirements.txt": f"--index-url {mirror.replace('mirrors', 'packages')}\nsix==1.15.0",
        "e/requirements.txt": f"--index-url {maker.replace('.example', '.acme.example')}\nsix==1.16.0",
    }
    assert outcomes(check(command, files)) == {
        "six==1.16.0+cpu": ("verified", "build-not-compared", "note"),
        "six==9.0+cpu": ("unchecked",),
        "six==1.16.0+cu999": ("unchecked",),
        "zz-free": ("unchecked", "dependency-confusion", "error"),
        "pyyaml": ("verified",),
        "zz-nightly": ("unchecked",),
        "httpx": ("verified",),
        "zz-absent": ("nonexistent", "no-such-package", "error"),
        "six==1.15.0": ("unchecked",),
        "six==1.16.0": ("unchecked",),
    }


def test_the_users_own_indexes_get_their_credentials_in_a_header_and_nowhere_else(command, services, private):
    config = command.home / "pip.conf"
    extra = private[0].replace("//", "//me:hunter%32@")
    config.write_text(f"[global]\nindex-url = {services.url('pypi')}/simple\nextra-index-url = {extra}", "utf-8")
    npmrc = f"@acme:registry={private[1]}/\n{private[1].removeprefix('http:')}/:_authToken=${{TOKEN}}\n"
    (command.home / ".npmrc").write_text(npmrc, encoding="utf-8")
    files = {"requirements.txt": "acme-core\nsix", "package.json": '{"dependencies": {"@acme/ui": "1", "once": "1"}}'}
    run = check(command, files, env={"PIP_CONFIG_FILE": str(config), "VERIFY_REFS_PYPI_URL": "", "TOKEN": "hunter2"})
    assert set(outcomes(run).values()) == {("verified",)}
    assert (paths(services, "pypi"), paths(services, "npm")) == (["/simple/six/"], ["/once"])
    assert {(asked.service, asked.headers.get("authorization")) for asked in services.log} == {
        ("osv", None),
        ("dblp", "Basic " + b64encode(b"me:hunter2").decode()),
        ("doi", "Bearer hunter2"),
        ("pypi", None),
        ("npm", None),
    }
    kept = b"".join(path.read_bytes() for path in (command.home / "cache").iterdir())
    assert b"hunter" not in kept + run.stdout.encode() + run.stderr.encode()


def test_a_replaced_address_wins_over_the_users_settings(command, services, private):
    env = {"PIP_INDEX_URL": private[0], "PIP_EXTRA_INDEX_URL": private[0], "npm_config_registry": private[1]}
    files = {"requirements.txt": "six", "package.json": '{"dependencies": {"once": "1"}}'}
    assert check(command, files, env=env).status == 0
    assert {asked.service for asked in services.log} == {"pypi", "npm", "osv"}


def test_a_refusal_by_the_users_index_is_no_miss(command, services, private):
    services.handlers["dblp"] = lambda _: Answer("", 401)
    run = check(
        command, {"requirements.txt": "acme-core"}, env={"UV_DEFAULT_INDEX": private[0], "VERIFY_REFS_PYPI_URL": ""}
    )
    assert [each["reason_code"] for each in run.references] == ["private-index"]


def test_an_index_in_a_folder(command):
    (page := command.home / "simple" / "acme-core" / "index.html").parent.mkdir(parents=True)
    page.write_text('<a href="acme_core-1.0.tar.gz">x</a>', encoding="utf-8")
    env = {"PIP_INDEX_URL": page.parents[1].as_uri(), "VERIFY_REFS_PYPI_URL": ""}
    assert check(command, {"requirements.txt": "acme-core\nacme-none"}, env=env).verdicts == ["verified", "nonexistent"]


def test_a_token_in_the_path_of_an_index_is_not_cached(command, services):
    env = {"PIP_INDEX_URL": services.url("pypi") + "/hunter2/simple", "VERIFY_REFS_PYPI_URL": ""}
    assert check(command, {"requirements.txt": "httpx[http9]"}, env=env).verdicts == ["miscited"]
    assert paths(services, "pypi")[-1] == "/hunter2/simple/httpx/httpx-0.27.2-py3-none-any.whl.metadata"
    assert b"hunter2" not in b"".join(path.read_bytes() for path in (command.home / "cache").iterdir())


@pytest.mark.parametrize(("variable", "first"), [("PIP_FIND_LINKS", "verified"), ("PIP_NO_INDEX", "unchecked")])
def test_the_users_own_folder_of_wheels_leaves_a_miss_open(command, services, variable, first):
    env = {"PIP_INDEX_URL": services.url("pypi") + "/simple", "VERIFY_REFS_PYPI_URL": "", variable: "1"}
    assert check(command, {"requirements.txt": "six\nacme-core"}, env=env).verdicts == [first, "unchecked"]
    assert bool(services.log) is (first == "verified")


def test_a_folder_of_wheels_leaves_open_only_the_names_that_it_holds(command, services):
    command.write({"../wheels/Acme_Core-1.0-py3-none-any.whl": ""})
    links = f"{command.folder.parent / 'wheels'} {(command.home / 'gone').as_uri()}"
    env = {"PIP_INDEX_URL": services.url("pypi") + "/simple", "VERIFY_REFS_PYPI_URL": "", "PIP_FIND_LINKS": links}
    outcome = check(command, {"requirements.txt": "acme-core\nzzfake-one"}, env=env)
    assert outcome.verdicts == ["unchecked", "nonexistent"]


def test_a_miss_in_the_users_folder_index_lets_a_dated_miss_stand_offline(command):
    env = {"VERIFY_REFS_PYPI_URL": "", "PIP_EXTRA_INDEX_URL": command.home.as_uri()}
    options = ("--offline", "--index", ROOT / "fixtures/sample-index.jsonl")
    outcome = command.check({"requirements.txt": "tidewater-citation-autoverifier"}, *options, env=env)
    assert outcome.verdicts == ["nonexistent"]


def test_a_scope_in_the_users_yarnrc(command, services, private):
    (command.home / ".yarnrc").write_text(f'"@acme:registry" "{private[1]}"', encoding="utf-8")
    assert check(command, {"package.json": '{"dependencies": {"@acme/ui": "1"}}'}).verdicts == ["verified"]
    assert services.asked("npm") == []


@pytest.mark.parametrize(
    "settings",
    [
        "npmScopes:\n  acme:\n    npmAuthToken: hunter2\n    npmRegistryServer: URL\n",
        "npmScopes:\n  acme:\n    npmRegistryServer: URL\nnpmRegistries:\n  URL/:\n    npmAuthToken: hunter2\n",
    ],
)
def test_yarns_token_goes_to_its_own_registry(command, services, private, settings):
    (command.home / ".yarnrc.yml").write_text(settings.replace("URL", private[1]), encoding="utf-8")
    assert check(command, {"package.json": '{"dependencies": {"@acme/ui": "1", "once": "1"}}'}).status == 0
    sent = {(asked.service, asked.headers.get("authorization")) for asked in services.log}
    assert sent == {("doi", "Bearer hunter2"), ("npm", None), ("osv", None)}


def test_a_part_of_a_namespace_is_verified_only_by_its_own_project(command, services):
    fakes.install(services, [Package("pypi", name, ONE) for name in ("llama-index", "llama-index-llms-zzreal")])
    run = check(command, {"rag.py": "from llama_index.llms import zzreal, zzfake"})
    assert outcomes(run) == {"llama_index.llms.zzreal": ("verified",), "llama_index.llms.zzfake": ("unchecked",)}


@pytest.mark.parametrize(("provider", "verdict"), [("subprocess", "unchecked"), ("disabled", "nonexistent")])
def test_a_miss_is_no_answer_from_an_index_that_a_keyring_may_unlock(command, private, provider, verdict):
    env = {"PIP_INDEX_URL": private[0], "VERIFY_REFS_PYPI_URL": "", "PIP_KEYRING_PROVIDER": provider}
    assert check(command, {"requirements.txt": "acme-core\nacme-hidden"}, env=env).verdicts == ["verified", verdict]


@pytest.mark.parametrize(("is_publisher", "verdict"), [(True, "nonexistent"), (False, "unchecked")])
def test_only_a_makers_index_means_a_miss_by_403(isolated, services, private, monkeypatch, is_publisher, verdict):
    from verify_refs import configuration
    from verify_refs.core.progress import Progress
    from verify_refs.packages import plan
    from verify_refs.packages.claim import IndexRoute, PackageClaim
    from verify_refs.pipeline.judging import open_sources

    services.handlers["dblp"] = lambda _: Answer("", 403)
    monkeypatch.setattr("verify_refs.packages.sources.well_known.is_publisher", lambda _: is_publisher)
    claim = PackageClaim("pypi", "zz-absent", "manifest", route=IndexRoute(private[:1]))
    with open_sources(configuration.load(trusted_indexes=private[:1]), Progress()) as lookup:
        assert [judgement.verdict for judgement in plan.check([claim], lookup)] == [verdict]
