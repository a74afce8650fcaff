"""The edges of reading: what must not be lost, excused, sent or accused."""

import pytest

from verify_refs.core.kind import Include, Problem
from verify_refs.packages.sources.well_known import is_known_build


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.md", "1. First\n\n   **pip install zzfake**\n"),
        ("a.md", "Then *npm install zzfake*"),
        ("a.md", "| Library | Command |\n|---|---|\n| Z | pip install zzfake |"),
        ("a.md", "```sh\nPip install zzfake\n```"),
        ("a.md", "Install the `zzfake` package with pip."),
        ("a.py", 'import importlib\nplugin = importlib.import_module("zzfake.core")'),
        ("a.py", 'plugin = __import__("zzfake")\n# __import__("zzold")\nimport_module("zz" + name)'),
        ("a.py", 'try:\n    import zzfake\nexcept ImportError:\n    print("no")\n\n    raise SystemExit(1)\n'),
        ("a.py", "def f():\n    try:\n        import zzfake\n    except Exception as e:\n        log(e); raise"),
        ("a.js", 'try { require("zzfake") } catch (e) { throw new Error("install it") }'),
        ("setup.py", 'def wanted():\n    return ["zzfake"]\nsetup(install_requires=wanted())'),
        ("setup.py", 'setup(extras_require={name: ["zzfake"] for name in NAMES})'),
    ],
)
def test_the_name_is_found_and_a_miss_would_be_an_error(extract, path, text):
    found = extract({path: text})
    assert (found.asked, found.claim("zzfake").doubt, found.others) == (["zzfake"], "", [])


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "try:\n    import zzfake\nexcept ImportError:\n    if strict:\n        raise\n"),
        ("a.py", "try:\n    import zzfake\nexcept ImportError:\n    pass\nexcept OSError:\n    raise\n"),
        ("a.py", "try:\n    import zzfake\nexcept ImportError:\n    pass\nraise SystemExit(main())\n"),
        ("a.js", 'try { require("zzfake") } catch (e) { if (strict) throw e }'),
    ],
)
def test_a_handler_that_may_go_on_still_guards(extract, path, text):
    assert extract({path: text}).claim("zzfake").doubt


def test_a_preset_in_a_tools_settings_is_looked_up_once(extract):
    settings = 'module.exports = {presets: ["babel-preset-zz"], plugins: [require("@babel/plugin-zz")]}'
    assert sorted(extract({"babel.config.js": settings}).asked) == ["@babel/plugin-zz", "babel-preset-zz"]
    assert extract({"tsconfig.json": '{"extends": "@tsconfig/zz/tsconfig.json"}'}).asked == ["@tsconfig/zz"]


def test_a_typographic_hyphen_is_a_hyphen(paste):
    assert paste("```sh\npip install zz\u2011fake\n```").asked == ["zz-fake"]


def test_a_computed_list_is_followed_or_reported(extract):
    assert extract({"setup.py": 'setup(install_requires="six zzfake".split())'}).asked == ["six", "zzfake"]
    script = 'with open("deps.txt") as f:\n    wanted = [x.strip() for x in f]\nsetup(install_requires=wanted)'
    (include,) = extract({"setup.py": script, "deps.txt": "zzfake"}).others
    (problem,) = extract({"setup.py": "setup(install_requires=about.DEPS)"}).others
    assert (type(include), type(problem)) == (Include, Problem)


@pytest.mark.parametrize(
    "files",
    [
        {"README.md": "`pip install my-sql-connector`"},
        {"README.md": "`npm i @app/tide-kit`"},
        {"README.md": "`pip install zzfake`", "other/requirements.txt": "zzfake @ git+https://git.example/zzfake"},
        {"a.py": "import zzfake_pb2"},
        {"a.py": "import beautifulsoup4"},
        {"a.py": "import scikit_learn"},
    ],
)
def test_a_weak_excuse_leaves_a_name_unchecked(extract, files):
    (mention,) = extract(files).mentions
    assert mention.decided.verdict == "unchecked"


def test_a_folder_of_tests_with_a_manifest_is_no_fixture(extract):
    assert not extract({"tests/api/requirements.txt": "zzfake", "tests/api/test_a.py": ""}).claim("zzfake").doubt


def test_a_private_projects_own_scope_is_kept_at_home(extract):
    manifest = '{"name": "@zzco/app", "private": true, "dependencies": {"@zzco/ui": "1", "@zzother/ui": "1"}}'
    found = extract({"package.json": manifest})
    assert (found.claim("@zzco/ui").route.opaque, found.claim("@zzother/ui").route.opaque) == (True, False)


@pytest.mark.parametrize("command", ["cd web && npm i", "cd web\nnpm i", "npm --prefix ./web i"])
def test_a_command_takes_the_settings_of_the_folder_that_it_runs_in(extract, command):
    found = extract({"run.sh": f"{command} @zzco/ui zzfake", "web/.npmrc": "@zzco:registry=https://js.acme.example"})
    assert (found.claim("@zzco/ui").route.default, found.claim("zzfake").route.default) == ("never", "also")


def test_an_index_that_the_readme_gives_is_a_hint(extract):
    readme = "Our packages are at https://acme.example/artifactory/api/pypi/main/simple"
    assert extract({"requirements.txt": "zzours", "README.md": readme}).claim("zzours").route.default == "after"


@pytest.mark.parametrize(("installer", "default"), [("pip", "also"), ("uv pip", "after")])
def test_pips_extra_index_in_any_file_leaves_the_public_registry_asked(extract, installer, default):
    step = f"sh '{installer} install --extra-index-url https://py.acme.example/simple -r requirements.txt'"
    assert extract({"requirements.txt": "zzfake", "Jenkinsfile": step}).claim("zzfake").route.default == default


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": "import zz_ours", "Dockerfile": "RUN git clone https://git.example/zz-ours.git && make -C zz-ours"},
        {"a.md": "```\napp/\n├── zz_ours/\n│   └── __init__.py\n```\n```python\nimport zz_ours\n```"},
        {"a.md": "Known faults:\n\n- yarn add hangs\n"},
    ],
)
def test_nothing_is_sent_for_the_projects_own_modules_and_words(extract, files):
    assert extract(files).asked == []


def test_only_a_build_that_makers_offer_is_set_aside():
    builds = ["cpu", "cu118", "cu119", "cu121", "cu999", "rocm6.2", "rocm99", "pt23cu121", "turbo"]
    assert list(filter(is_known_build, builds)) == ["cpu", "cu118", "cu121", "rocm6.2", "pt23cu121"]
