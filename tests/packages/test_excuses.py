"""A name's shape, a namesake or a file's name excuses no invented package, and the real thing still passes."""

import pytest

from verify_refs.packages.ecosystems import ECOSYSTEMS


def fate(found):
    """What becomes of each mention before any look-up."""
    return [one.decided.verdict if one.decided else "warned" if one.claim.doubt else "asked" for one in found.mentions]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("history.md", "# Chat\n", "asked"),
        ("news/launch.md", "# We have launched\n", "asked"),
        ("HISTORY.md", "## 1.2.0 (2021-03-04)\n", "warned"),
        ("NEWS.md", "# Tool v0.3\n", "warned"),
        ("news/412.feature.md", "", "warned"),
        ("CHANGELOG.md", "", "warned"),
    ],
)
def test_a_common_word_makes_a_changelog_only_with_versions(extract, path, text, expected):
    assert fate(extract({path: f"{text}\n```sh\npip install zz-fake\n```\n"})) == [expected]


def test_an_import_for_the_type_checker_must_exist(extract):
    assert fate(extract({"app.py": "if TYPE_CHECKING:\n    from zz_orm import Row\n"})) == ["asked"]


@pytest.mark.parametrize(
    ("path", "name", "home", "expected"),
    [
        ("package.json", "zz-fake", "examples/a", "unchecked"),
        ("package.json", "react", "examples/a", "asked"),
        ("package.json", "zz-fake", "packages/a", "skipped"),
        ("examples/b/package.json", "zz-fake", "examples/a", "skipped"),
    ],
)
def test_an_example_is_no_dependency_of_the_rest(extract, path, name, home, expected):
    files = {path: f'{{"dependencies": {{"{name}": "1"}}}}', f"{home}/package.json": f'{{"name": "{name}"}}'}
    assert fate(extract(files)) == [expected]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.py": "import Flask"}, ["unchecked"]),
        ({"a.py": "import flask, Cython, IPython"}, ["asked"] * 3),
        ({"a.py": "import _zzfast"}, ["unchecked"]),
        ({"a.py": "import _zzfast", "setup.py": "Extension('_zzfast', [])"}, ["skipped"]),
        ({"a.py": "try: import _zzfast\nexcept ImportError: pass"}, ["skipped"]),
        ({"a.js": "import 'node:zzbeam'"}, ["unchecked"]),
        ({"a.js": "import 'node:sqlite'\nimport 'node:fs/promises'"}, []),
        ({"a.js": "import '@std/zzfake'"}, ["unchecked"]),
        ({"a.js": "import '@std/path'", "deno.json": '{"imports": {"@std/path": "jsr:@std/path"}}'}, ["skipped"]),
        ({"a.js": "import '@Zzco/moon'"}, ["unchecked"]),
        ({"a.js": "import '@Zzco/moon'", "vite.config.js": "x = {alias: {'@Zzco': 'src'}}"}, ["skipped"]),
        ({"a.js": "import '@zzco/utils'", "src/zzco/utils.js": ""}, ["unchecked"]),
        ({"a.js": "import '@widgets/Button'", "src/widgets/Button.js": ""}, ["skipped"]),
    ],
)
def test_a_shape_alone_excuses_no_import(extract, files, expected):
    assert fate(extract(files)) == expected


@pytest.mark.parametrize(
    ("files", "asked"),
    [
        ({"run.sh": "python3 -u -m zz_tool.cli serve"}, ["zz_tool"]),
        ({"Dockerfile": 'RUN python -c "import os, zz_a; from zz_b import c"'}, ["zz_a", "zz_b"]),
        ({"README.md": "Start it with `python -m zz_tool`."}, ["zz_tool"]),
        ({"run.sh": "python -m venv .venv\npython -m pip list\npython -m $TOOL\npython -m zz_${X}"}, []),
        ({"run.sh": "cd server && python -m zz_tool", "server/zz_tool/__main__.py": ""}, []),
    ],
)
def test_a_module_that_a_command_hands_to_python(extract, files, asked):
    assert extract(files).asked == asked


@pytest.mark.parametrize(("ecosystem", "name"), [("pypi", "zz-fake"), ("npm", "zz-fake"), ("npm", "@zzco/kit")])
def test_a_link_to_a_registrys_page(extract, ecosystem, name):
    page = ECOSYSTEMS[ecosystem].registry.page(name)
    text = f"Use [this]({page}). Not https://example.org/project/zz-other or https://example.org/package/zz-other."
    assert [(one.claim.ecosystem, one.text) for one in extract({"README.md": text}).mentions] == [(ecosystem, name)]
