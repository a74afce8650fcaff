"""Each way in which a project shows that a name is not the public registry's."""

import json

import pytest

from verify_refs.core.project import Project
from verify_refs.documents import Source
from verify_refs.packages.claim import IndexRoute
from verify_refs.packages.kind import KIND
from verify_refs.packages.npm.index_settings import NpmIndexSettings
from verify_refs.packages.npm.registry import NPM
from verify_refs.packages.pypi.index_settings import PythonIndexSettings
from verify_refs.packages.pypi.registry import PYPI

INDEX = "https://index.example/simple"
ONLY, FIRST, BESIDE, PUBLIC = (
    IndexRoute((INDEX,), "never"),
    IndexRoute((INDEX,), "after"),
    IndexRoute((INDEX,)),
    IndexRoute(),
)
PYPROJECT = '[project]\nname = "app"\ndependencies = ["acme-core", "six"]\n'
PACKAGE_JSON = json.dumps({"dependencies": {"@acme/ui": "1", "once": "1"}})
WORKFLOW = ".github/workflows/ci.yml"
SETUP_NODE = "steps:\n  - uses: actions/setup-node@v4\n    with:\n      registry-url: {}\n{}  - run: npm ci\n"


@pytest.mark.parametrize(
    ("path", "script", "route"),
    [
        ("ci/build.sh", f"pip install --index-url {INDEX} .", FIRST),
        ("Makefile", f"dev:\n\tpip install --extra-index-url {INDEX} -e '.[dev]'", BESIDE),
        ("Dockerfile", f"ENV PIP_INDEX_URL={INDEX}\nRUN pip install /app", FIRST),
        (WORKFLOW, f"env:\n  UV_DEFAULT_INDEX: {INDEX}\nsteps:\n  - run: uv sync --locked\n", FIRST),
        ("build.sh", f"pip install -i {INDEX} acme_core\npip install .", ONLY),
        ("build.sh", f"pip install -i {INDEX} torch\npip install .", PUBLIC),
        ("build.sh", "pip install -i http://localhost:3141/simple .", PUBLIC),
        ("tests/data/build.sh", f"pip install -i {INDEX} .", PUBLIC),
    ],
)
def test_a_script_binds_pyproject(extract, path, script, route):
    found = extract({"pyproject.toml": PYPROJECT, path: script})
    assert (found.claim("acme-core").route, found.claim("six").route) == (route, PUBLIC)


@pytest.mark.parametrize(
    ("path", "script", "route"),
    [
        ("build.sh", f"npm ci --registry={INDEX}", FIRST),
        ("Dockerfile", f"ENV NPM_CONFIG_REGISTRY={INDEX}\nRUN yarn --frozen-lockfile", FIRST),
        ("Dockerfile", f'RUN echo "registry={INDEX}" > .npmrc && pnpm install', FIRST),
        ("Dockerfile", f'RUN echo "@acme:registry={INDEX}" >> .npmrc', ONLY),
        ("web/package.json", json.dumps({"scripts": {"setup": f"npm ci --registry {INDEX}"}}), PUBLIC),
        (WORKFLOW, SETUP_NODE.format(INDEX, ""), FIRST),
        (WORKFLOW, SETUP_NODE.format(INDEX, "      scope: '@acme'\n"), ONLY),
        (WORKFLOW, SETUP_NODE.format(INDEX, "      scope: '@other'\n"), PUBLIC),
        (WORKFLOW, SETUP_NODE.format("https://github.example", ""), IndexRoute(("https://github.example",), "never")),
        (WORKFLOW, SETUP_NODE.format("https://github.example", "  - run: npm publish\n"), PUBLIC),
        ("release.sh", f"npm ci\nnpm publish --registry {INDEX}", PUBLIC),
    ],
)
def test_a_script_binds_package_json(extract, path, script, route):
    found = extract({"package.json": PACKAGE_JSON, path: script})
    assert (found.claim("@acme/ui").route, found.claim("once").route) == (route, PUBLIC)


def test_a_script_binds_only_its_own_part_of_a_monorepo(extract):
    others = {"a/pyproject.toml": PYPROJECT, "b/pyproject.toml": "", "a/Dockerfile": f"RUN pip install -i {INDEX} ."}
    assert extract({"a/app.py": "import acme_db", **others}).claim("acme_db").route == FIRST
    assert extract({"b/app.py": "import acme_db"}).claim("acme_db").route == PUBLIC


def test_only_a_lock_that_names_the_public_registry_outweighs_a_script(extract):
    script = {"build.sh": f"pnpm install --registry {INDEX}\npip install -i {INDEX} ."}
    pnpm = "lockfileVersion: '9.0'\npackages:\n  acme-ui@1.0.0:\n    resolution: {integrity: x}\n"
    assert extract({"pnpm-lock.yaml": pnpm, **script}).claim("acme-ui").route == FIRST
    poetry = '[[package]]\nname = "acme-core"\nversion = "1"\n[metadata]\ncontent-hash = "x"\n'
    assert extract({"pyproject.toml": PYPROJECT, "poetry.lock": poetry}).claim("acme-core").route == PUBLIC


NOTEBOOK = {"cells": [{"cell_type": "code", "source": [f"%env PIP_INDEX_URL={INDEX}\n", "%pip install acme-core"]}]}
SERVERS = {
    "a": {"command": "uvx", "args": ["acme-core"], "env": {"UV_INDEX_URL": INDEX}},
    "b": {"command": "uvx", "args": ["zz-other"]},
}


@pytest.mark.parametrize(
    ("files", "route"),
    [
        ({"README.md": f"```sh\nexport PIP_INDEX_URL={INDEX}\npip install acme-core\n```"}, FIRST),
        ({"a.ipynb": json.dumps(NOTEBOOK)}, FIRST),
        ({".mcp.json": json.dumps({"mcpServers": SERVERS})}, ONLY),
        ({"tox.ini": f"[testenv]\nsetenv = PIP_INDEX_URL={INDEX}\ncommands = pip install acme-core"}, ONLY),
        ({"tox.ini": f"[testenv]\ninstall_command = pip install -i {INDEX} {{packages}}\ndeps = acme-core"}, ONLY),
        ({"requirements.txt": "acme-core", "uv.toml": f'[[index]]\nurl = "{INDEX}"'}, FIRST),
        ({"requirements.txt": "acme-core", "pip.conf": f"[global]\nextra-index-url = {INDEX}"}, BESIDE),
        (
            {"requirements.txt": "acme-core", "pip.conf": "[global]\nno-index = true"},
            IndexRoute((), "never", opaque=True),
        ),
        ({"requirements.txt": "acme-core", "uv.toml": f'index-url = "{INDEX}'}, IndexRoute(("$",), "never")),
    ],
)
def test_other_places_that_set_an_index(extract, files, route):
    found = extract(files)
    assert found.claim("acme-core").route == route
    assert all(each.claim.route == PUBLIC for each in found.mentions if each.text != "acme-core")


@pytest.mark.parametrize(
    "others",
    [
        {"setup.py": "setup(ext_modules=[Extension(\n'acme_fast', ['a.c'])])"},
        {"setup.py": "setup(package_dir={'acme_fast': 'lib'})"},
        {"src/meson.build": "py.extension_module(\n  'acme_fast',\n  'a.c')"},
        {"CMakeLists.txt": "pybind11_add_module(acme_fast a.cpp)"},
        {"Cargo.toml": '[package]\nversion = "1.0.0"\nname = "acme-fast"\n'},
        {"pyproject.toml": '[tool.maturin]\nmodule-name = "acme_fast"\n'},
        {".gitignore": "*.pyc\n/conf/acme_fast.py\n"},
        {"acme_fast.py.example": ""},
        {".gitmodules": '[submodule "x"]\n\tpath = vendor/x\n\turl = ../acme-fast.git\n'},
        {"api/orders.proto": 'syntax = "proto3";\npackage acme_fast.v2;\n'},
        {"idl/a.thrift": "namespace py acme_fast.orders\n"},
        {"src/acme_fast/msg/Pose.msg": "float64 x\n"},
        {"package.xml": "<package><name>arm</name><exec_depend>acme_fast</exec_depend></package>"},
        {"app.py": "import acme_fast, zz_orm\nbuild_and_import_extension('acme_fast')\nimportorskip('zz_orm')"},
        {"requirements.txt": "git+ssh://git@git.example/acme/acme-fast.git@v1"},
        {"requirements.txt": "-e ../acme_fast"},
        {"requirements.txt": "./wheels/acme_fast-1.0-py3-none-any.whl"},
    ],
)
def test_a_module_that_is_made_or_installed_from_elsewhere_is_not_sent(extract, others):
    assert extract({"app.py": "import acme_fast, zz_orm", **others}).asked == ["zz_orm"]


def test_a_bundlers_remotes_and_externals_are_not_sent(extract):
    config = "module.exports = {externals: {zzconfig: 'Config'}, plugins: [new Federation({remotes: {zzshop: url}})]}"
    code = "import a from 'zzconfig'\nimport b from 'zzshop/Cart'\nimport c from 'zz-orm'"
    assert extract({"a.js": code, "webpack.config.js": config}).asked == ["zz-orm"]


@pytest.mark.parametrize(
    "others",
    [
        {"requirements.txt": "-e git+https://git.example/acme/acme-core.git"},
        {"b/pyproject.toml": '[dependency-groups]\ndev = ["-e acme-core @ file:///${PROJECT_ROOT}/core"]'},
        {"libs/acme_core/setup.py": "setup(name=about['name'])"},
        {"core/pyproject.toml": '[project]\nname = "acme-core"\n<<<<<<< HEAD\n'},
    ],
)
def test_a_dependency_that_another_file_shows_to_be_local_is_not_sent(extract, others):
    assert extract({"pyproject.toml": PYPROJECT, **others}).asked == ["six"]


def test_pips_public_index_does_not_hide_uvs_private_one(isolated, monkeypatch):
    (settings := isolated.home / "uv.toml").write_text(f'index-url = "{INDEX}"', encoding="utf-8")
    monkeypatch.setenv("UV_CONFIG_FILE", str(settings))
    monkeypatch.setenv("PIP_INDEX_URL", PYPI.origin() + PYPI.path)
    assert PythonIndexSettings().user_indexes().default == INDEX


@pytest.mark.parametrize(
    ("variables", "files"),
    [
        ({"YARN_REGISTRY": INDEX}, {}),
        ({"YARN_NPM_REGISTRY_SERVER": INDEX}, {}),
        ({"PNPM_CONFIG_REGISTRY": INDEX}, {}),
        ({}, {".config/pnpm/rc": f"registry={INDEX}"}),
        ({}, {".config/pnpm/config.yaml": f"registries:\n  default: {INDEX}"}),
        ({}, {".bunfig.toml": f'[install]\nregistry = "{INDEX}"'}),
    ],
)
def test_npms_public_registry_does_not_hide_another_installers_private_one(isolated, monkeypatch, variables, files):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    for name, text in {".npmrc": f"registry={NPM.origin()}", **files}.items():
        (isolated.home / name).parent.mkdir(parents=True, exist_ok=True)
        (isolated.home / name).write_text(text, encoding="utf-8")
    assert NpmIndexSettings().user_indexes().default == INDEX


@pytest.mark.parametrize(
    "others",
    [
        {"index.html": '<script type="importmap">{"imports": {"@acme/ui/": "/ui/"}}</script>'},
        {"config/importmap.rb": 'pin "@acme/ui", to: "ui.js"'},
        {"README.md": "    npx jsr add -D @acme/ui@1"},
        {"ui/deno.json": '{"name": "@acme/ui"}'},
        {"package.json": json.dumps({"dependencies": {"@acme/ui": "npm:@jsr/acme__ui@1"}})},
        {".gitmodules": '[submodule "ui"]\n\tpath = packages/ui\n'},
        {"a.js": "// pnpm add jsr:@acme/ui\nimport '@acme/ui/b'\nimport '@acme/zz'"},
    ],
)
def test_a_specifier_that_is_bound_outside_npm_is_not_sent(extract, others):
    assert extract({"a.js": "import '@acme/ui/b'\nimport '@acme/zz'", **others}).asked == ["@acme/zz"]


def test_text_from_no_file_has_the_settings_of_the_folder_that_it_is_used_in(tmp_path):
    (web := tmp_path / "web").mkdir()
    (web / ".npmrc").write_text(f"@acme:registry={INDEX}", encoding="utf-8")
    for source in (
        Source("-", b"npm i @acme/ui", folder=web),
        Source("npm:@acme/ui", b"npm:@acme/ui", role="package", folder=web),
    ):
        assert [mention.claim.route for mention in KIND.extract(source, Project(tmp_path.resolve()))] == [ONLY]


def test_a_package_of_stubs_is_the_projects_own_only_with_their_proto_file(extract):
    code = "from acme_gen.v1 import order_pb2\nfrom zz_sdk import other_pb2"
    assert extract({"app.py": code, "api/order.proto": "package shop;"}).asked == ["zz_sdk"]
