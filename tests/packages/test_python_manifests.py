import json
from pathlib import Path

import pytest

from verify_refs.core.kind import Include, Problem
from verify_refs.packages.claim import IndexRoute

INDEX = "https://index.example/simple"
HASH = "sha256:" + "a" * 64


@pytest.mark.parametrize(
    ("name", "text", "asked"),
    [
        ("requirements.txt", "rich~=13.0\nPyYAML >= 3, < 7  # settings\n", ["rich~=13.0", "PyYAML>=3,<7"]),
        ("requirements.txt", 'pywin32>=300 ; sys_platform == "win32"', ["pywin32>=300"]),
        ("requirements.txt", f"six==1.16.0 \\\n  --hash={HASH} \\\n  --hash={HASH}\nidna", ["six==1.16.0", "idna"]),
        ("requirements.txt", "httpx[http2, socks] (>=0.27)\nsix==${SIX}", ["httpx[http2,socks]>=0.27", "six"]),
        ("requirements.txt", "a @ git+https://git.example/a\n-e .[dev]\n./a-1-py3-none-any.whl\n${NAME}\n", []),
        ("requirements.txt", "six\r\nidna==3.7\r\n".encode("utf-16"), ["six", "idna==3.7"]),
        ("requirements/ci/base.in", "six", ["six"]),
        ("docs/requirements.txt", "The system shall be fast.\nIt shall be small too.\nOverview\n", []),
        (
            "pyproject.toml",
            '[build-system]\nrequires = ["hatchling"]\n[project]\nname = "app"\nkeywords = ["idna"]\n'
            'dependencies = [\n  "idna",\n]\n[project.optional-dependencies]\nall = ["app[x]", "six"]\n'
            '[dependency-groups]\ndev = ["ruff", {include-group = "x"}]\n',
            ["hatchling", "idna", "six", "ruff"],
        ),
        (
            "pyproject.toml",
            '[tool.poetry.dependencies]\npython = "^3.11"\nhttpx = "^0.27"\nlib = {path = "../lib"}\n'
            '[tool.poetry.group.dev.dependencies]\nsix = [{version = "1.15"}, {version = "*", extras = ["x"]}]\n',
            ["httpx ^0.27", "six 1.15", "six[x]"],
        ),
        (
            "pyproject.toml",
            '[tool.uv]\ndev-dependencies = ["a1"]\n[tool.pdm.dev-dependencies]\nx = ["a2", "-e ./b"]\n'
            '[tool.hatch.envs.docs]\nextra-dependencies = ["a3"]\n[tool.tox.env_run_base]\ndeps = ["a4"]\n',
            ["a2", "a1", "a3", "a4"],
        ),
        (
            "setup.cfg",
            "[options]\nsetup_requires = a1; a2>=1\ninstall_requires =\n  six; python_version<'3'\n  ; no\n\n  idna\n"
            "[options.extras_require]\nx = rich\n[flake8]\nexclude = build\n",
            ["a1", "a2>=1", "six", "idna", "rich"],
        ),
        (
            "tox.ini",
            "[testenv]\ndeps =\n  py{310,311}-a,b: pytest>=8\n  {[base]deps}\n  dj42: Django~=4.2\n"
            "commands =\n  lint: pip install ruff {posargs}\n",
            ["pytest>=8", "Django~=4.2", "ruff"],
        ),
        (
            "setup.py",
            'BASE = ["six"]\nif old:\n    BASE.append("idna")\nmore = {}\nmore["x"] = ["rich>=" + v, "attrs"]\n'
            'setup(name="app", install_requires=BASE + ["click"], extras_require=more, packages=["app"])\n',
            ["six", "idna", "click", "attrs"],
        ),
        (
            "Pipfile",
            '[packages]\nsix = "*"\nx = {git = "u"}\n[docs]\nidna = {version = "==3.*"}\n',
            ["six", "idna==3.*"],
        ),
        ("Pipfile.lock", json.dumps({"_meta": {}, "default": {"six": {"version": "==1.16.0"}}}), ["six==1.16.0"]),
        ("environment.yml", "dependencies:\n  - python=3.11\n  - pip:\n    - six==1.16.0\n", ["six==1.16.0"]),
        ("ci/py311.yaml", "dependencies:\n  - libgcc-ng\n  - pip:\n    - six\n", ["six"]),
        ("run.py", '# /// script\n# dependencies = [\n#   "rich<14",\n# ]\n# ///\n', ["rich<14"]),
        (
            "uv.lock",
            '[[package]]\nname = "app"\nversion = "1"\nsource = { editable = "." }\n\n[[package]]\nname = "six"\n'
            f'version = "1.16.0"\nsource = {{ registry = "{INDEX}" }}\nwheels = [\n'
            + f'    {{ url = "u", hash = "{HASH}" }},\n' * 3
            + "]\n",
            ["six==1.16.0"],
        ),
        (
            "poetry.lock",
            '[[package]]\nname = "six"\nversion = "1.16.0"\n[[package]]\nname = "own"\nversion = "1"\n'
            '[package.source]\ntype = "git"\nurl = "https://git.example/own"\n',
            ["six==1.16.0"],
        ),
        ("pdm.lock", '[[package]]\nname = "six"\nversion = "1"\n[[package]]\nname = "own"\npath = "."\n', ["six==1"]),
        (
            "pylock.dev.toml",
            '[[packages]]\nname = "six"\nversion = "1"\n[[packages]]\nname = "a"\nvcs = {}\n',
            ["six==1"],
        ),
    ],
)
def test_what_is_asked_about(extract, name, text, asked):
    found = extract({name: text})
    assert (found.asked, found.others) == (asked, [])


def test_a_name_is_placed_in_its_own_table(extract):
    found = extract({"pyproject.toml": '[project]\nkeywords = ["six"]\n# "six"\ndependencies = [\n"six"]\n'})
    assert found.mentions[0].location.line == 5


def test_includes_are_followed_but_never_over_the_network(extract):
    found = extract({"requirements.txt": "-r base.txt\n--constraint=../c.txt\n-r https://u:pw@host.example/more.txt\n"})
    assert found.others == [Include(Path("base.txt"), 1, "requirements"), Include(Path("../c.txt"), 2, "requirements")]
    assert found.skipped == ["more.txt"]


def test_a_line_that_pip_would_refuse_is_reported_and_the_rest_is_read(extract):
    found = extract({"requirements.txt": "six\nrequests 2.0\n- idna\nrich\n"})
    assert found.asked == ["six", "rich"]
    assert [problem.line for problem in found.others] == [2, 3]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pyproject.toml", "[project\n"),
        ("uv.lock", "[[package]]\nversion = '1'\n"),
        ("package.json", '{"dependencies": '),
        ("package.json", '{"dependencies": ["a"]}'),
        ("package.json", "[" * 100_000),
        ("package-lock.json", '{"packages": {"node_modules/a": 1}}'),
        ("yarn.lock", "not a lock"),
        ("pnpm-lock.yaml", "not a lock"),
        ("environment.yml", "dependencies:\n  - a: [\n"),
        ("a.ipynb", '{"cells": 3}'),
    ],
    ids=lambda value: value[:20],
)
def test_a_malformed_file_is_a_problem_unless_it_is_test_data(extract, name, text):
    assert [type(each) for each in extract({name: text})] == [Problem]
    assert extract({f"tests/fixtures/{name}": text}) == []


LISTED = '[project]\ndependencies = ["acme-core"]\n'
POETRY = f'[tool.poetry.dependencies]\nacme-core = "1"\n[[tool.poetry.source]]\nname = "a"\nurl = "{INDEX}"\n'
ONLY, FIRST, BESIDE = IndexRoute((INDEX,), "never"), IndexRoute((INDEX,), "after"), IndexRoute((INDEX,))


@pytest.mark.parametrize(
    ("files", "route"),
    [
        ({"requirements.txt": f"acme-core\n-i {INDEX}/"}, ONLY),
        ({"requirements.txt": "acme-core\n--extra-index-url=https://user:secret@index.example/simple"}, BESIDE),
        ({"requirements.txt": "--no-index\nacme-core"}, IndexRoute(default="never", opaque=True)),
        ({"requirements.txt": "-f ./wheels\nacme-core"}, IndexRoute(opaque=True)),
        ({"requirements/base.txt": "acme-core", "requirements.txt": f"-i {INDEX}\n-r requirements/base.txt"}, ONLY),
        ({"requirements.txt": "-r index.cfg\nacme-core", "index.cfg": f"--index-url {INDEX}"}, ONLY),
        ({"requirements.txt": "acme-core", "ci/a.sh": f"pip install -i {INDEX} -r requirements.txt"}, FIRST),
        ({"reqs.txt": "acme-core", "Dockerfile": f"ENV PIP_INDEX_URL {INDEX}\nRUN pip install -r reqs.txt"}, FIRST),
        ({"requirements.txt": "acme-core", "pip.conf": f"[global]\nindex-url = {INDEX}"}, ONLY),
        ({"pyproject.toml": f'{LISTED}[[tool.uv.index]]\nurl = "{INDEX}"\n'}, FIRST),
        ({"pyproject.toml": f'{LISTED}[[tool.uv.index]]\nurl = "{INDEX}"\nexplicit = true\n'}, IndexRoute()),
        ({"lib/pyproject.toml": LISTED, "uv.toml": f'[[index]]\nurl = "{INDEX}"\ndefault = true\n'}, ONLY),
        ({"pyproject.toml": POETRY}, ONLY),
        ({"pyproject.toml": POETRY + 'priority = "supplemental"\n'}, BESIDE),
        ({"pyproject.toml": POETRY + '[[tool.poetry.source]]\nname = "PyPI"\n'}, BESIDE),
        ({"pyproject.toml": f'{LISTED}[[tool.pdm.source]]\nname = "pypi"\nurl = "{INDEX}"\n'}, ONLY),
        ({"Pipfile": f'[[source]]\nname = "a"\nurl = "{INDEX}"\n[packages]\nacme-core = "*"\n'}, ONLY),
        ({"Dockerfile": f"ENV PIP_INDEX_URL={INDEX}\nRUN pip install acme-core"}, ONLY),
        ({"a.sh": f"PIP_EXTRA_INDEX_URL={INDEX} pip install acme-core"}, BESIDE),
        ({"README.md": "`pip install acme-core`", "requirements.txt": f"-i {INDEX}\nacme-core"}, ONLY),
        ({"app.py": "import acme_core", "requirements.txt": f"-i {INDEX}\nacme-other"}, ONLY),
        ({"pyproject.toml": LISTED, "pylock.toml": f'[[packages]]\nname = "acme-core"\nindex = "{INDEX}"\n'}, ONLY),
    ],
)
def test_a_name_goes_where_its_installer_would_send_it(extract, files, route):
    assert extract(files).mentions[0].claim.route == route


@pytest.mark.parametrize(
    "others",
    [
        {"core/pyproject.toml": '[project]\nname = "Acme_Core"\n'},
        {"core/setup.py": 'NAME = "acme-core"\nsetup(name=NAME)\n'},
        {"core/setup.cfg": "[metadata]\nname = acme-core\n"},
        {"pyproject.toml": "[tool.uv.sources]\nacme-core = { workspace = true }\n"},
        {"requirements.txt": "git+https://git.example/core#egg=acme-core"},
    ],
)
def test_a_name_that_the_project_supplies_stays_at_home(extract, others):
    assert extract({"app/pyproject.toml": LISTED, **others}).skipped == ["acme-core"]


@pytest.mark.parametrize(
    "other",
    [
        {"pyproject.toml": "[project]\nname = 1\n"},
        {"uv.lock": "[[package]]\nname = 1\n"},
        {"package-lock.json": '{"packages": {"node_modules/a": {"name": []}}}'},
    ],
)
def test_a_name_of_the_wrong_type_in_one_file_spoils_no_other(extract, other):
    assert extract({"a.sh": "pip install six; npm i once", **other}).asked == ["six", "once"]


def test_a_malformed_dependency_in_pyproject_is_not_lost(extract):
    found = extract({"pyproject.toml": '[project]\ndependencies = [\n"zz-a 1.0",\n"zz-b",\n"{root:uri}/c"]'})
    assert (found.asked, [problem.line for problem in found.others]) == (["zz-b"], [3])
