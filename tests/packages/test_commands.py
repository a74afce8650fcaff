import json

import pytest


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ('pip install -U -r dev.txt -t out "httpx[http2]>=0.27" && pytest # pip install no', ["httpx[http2]>=0.27"]),
        ("sudo -H python3.12 -I -m pip --quiet install -qUr a.txt six>=1.16 idna >log 2>&1", ["six>=1.16", "idna"]),
        ("FOO=1 .venv/bin/pip3 install \\\n  # why\n  six \\\n  idna==$V; echo pip install no", ["six", "idna"]),
        (r"C:\venv\Scripts\pip.exe install six", ["six"]),
        ("if true; then $(PIP) install six; fi", ["six"]),
        ("pip install . dist/*.whl git+https://git.example/a -e lib $NAME ${{ matrix.x }} requirements.txt", []),
        ("pip uninstall six; pip show idna; apt-get install npm yarn; npm run install x; yarn install", []),
        ('echo "now pip install six"; bash -ec "cd x && pip install idna"', ["idna"]),
        ("uv add --group dev ruff --optional x six; uv pip install -p 3.12 idna", ["ruff", "six", "idna"]),
        ("uv run --with 'rich,six>=1,<2' --package own app.py --with no", ["rich", "six>=1,<2"]),
        ("uvx --from httpie http a.example; uvx ruff@0.6.0 check x; uvx python@3.12", ["httpie", "ruff==0.6.0"]),
        ("uv tool install black@latest; pipx run --spec cowsay cow; pipx inject env six", ["black", "cowsay", "six"]),
        (
            "poetry add -G dev httpx@^0.27 -E x; pdm add -dG test pytest; pipenv install six",
            ["httpx ^0.27", "pytest", "six"],
        ),
        ("poetry run pip install six; conda install numpy", ["six"]),
        ("npm i -D -w app once@^1 @babel/core u/repo ./x old@npm:lodash@3", ["once@^1", "@babel/core", "lodash@3"]),
        ("pnpm add -w once; pnpm --filter x dlx serve y; yarn workspace w add ms", ["once", "serve", "ms"]),
        ("yarn global add once; bun add -d ms; bunx --bun vite dev", ["once", "ms", "vite"]),
        ("npm create vite@latest shop; npm init @s/app; npm init -y", ["create-vite@latest", "@s/create-app"]),
        ("npx -p cowsay cowthink hi; npx --no-install no; npm exec -- serve -p 80", ["cowsay", "serve"]),
        ('V="$(npx semver 1)"; claude mcp add db -- npx -y some-db', ["semver", "some-db"]),
    ],
)
def test_a_shell_script(extract, line, asked):
    assert extract({"setup.sh": line}).asked == asked


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "Dockerfile.dev",
            "FROM x\nRUN --mount=type=cache,target=/c apt-get install -y git \\\n && pip install \\\n six",
        ),
        ("Containerfile", 'FROM x\nRUN ["pip", "install", "six"]'),
        ("Makefile", "all:\n\t@$(PYTHON) -m pip install six\n"),
        ("bin/setup", "#!/bin/sh\npip install six\n"),
        ("a.ps1", "py -m pip install `\n  six\n"),
        (
            ".github/workflows/a.yml",
            "steps:\n  - name: pip install deps\n    run: |\n      ls\n      pip install six\n",
        ),
        (".github/workflows/a.yml", "name: é\nsteps:\n  - run: >-\n      pip install\n      six\n  - run: ls\n"),
        (".gitlab-ci.yml", "a:\n  before_script:\n    - 'pip install six'\n"),
        ("chart.yaml", "{{- if x }}\n- run: pip install six\n"),
        ("agent.yaml", "servers:\n  a:\n    command: uvx\n    args: [six, --port, '1']\n"),
        (".mcp.json", '{"a": {"args": ["six"], "env": {"A": "b"},\n"command": "uvx"}, "b": {"command": "npx"}}'),
        (".vscode/mcp.json", '{"a": {"command": "cmd", "args": ["/c", "uvx", "six"]}}'),
        (".codex/config.toml", '[a]\ncommand = "uvx"\nargs = ["six"]\n[b]\ncommand = "node"\nargs = ["x"]\n'),
        (".devcontainer/devcontainer.json", '{"postCreateCommand": "pip install \\"six\\""}'),
        (
            "a.ipynb",
            json.dumps({"cells": [{"cell_type": "code", "source": ["s = 'é😀'\n", "%pip install six"]}]}, indent=1),
        ),
        ("a.ipynb", json.dumps({"cells": [{"cell_type": "code", "source": "%%bash\npip install six"}]})),
        ("a.ipynb", json.dumps({"cells": [{"cell_type": "markdown", "source": "Run `pip install six`."}]})),
        ("README.md", "> ```console\n> (venv) me@host:~$ pip install six\n> Collecting six\n> ```\n"),
        ("README.md", "1. Do:\n\n   ~~~\n   pip install six or use conda\n   ~~~\n"),
        ("README.md", "```js\nunclosed()\n\n```sh\npip install six\n```\n"),
        ("README.md", "````md\n```sh\npip install six\n```\n````\n"),
        ("README.md", "Wrapped `pip install\nsix` here.\n"),
        ("docs/a.rst", "Do this::\n\n    $ pip install six\n\nNot pip install that.\n"),
        ("docs/a.rst", ".. note::\n\n   .. code-block:: sh\n      :caption: x\n\n      pip install six\n"),
        ("docs/a.rst", "Use ``pip install six``.\n"),
        (".cursorrules", "Always run `uv add six` first.\n"),
    ],
)
def test_the_places_where_commands_stand(extract, name, text):
    assert extract({name: text}).asked == ["six"]


@pytest.mark.parametrize(
    ("sentence", "asked"),
    [
        ("Install it with: pip install vividplot>=2.0.", ["vividplot>=2.0"]),
        ("- pip install six idna", ["six", "idna"]),
        ("First run pip install vividplot to get it.", ["vividplot"]),
        ("You need it (python -m pip install six or pip install idna).", ["six", "idna"]),
        ("Try “npm install left-pad”, then restart.", ["left-pad"]),
        ("Start with npx create-thing and wait.", ["create-thing"]),
        ("Then pip install it and restart.", []),
        ("pip install fails on Windows", []),
        ("When I run pip install everybody complains.", []),
        ("Using pip install usually works well.", []),
        ("npx executes packages from the registry", []),
        ("If you run npm install without arguments, it reads the lock.", []),
        ("The `pip install` command and `npm install` both work.", []),
        ("`pip install <name> your-package mypkg PACKAGE_NAME pytest-NAME` `npm i $PKG @myorg/ui foo`", []),
        (
            "`pip install mypy async-mysql-fake six==X.Y.Z` `npm i ms@<version>`",
            ["mypy", "async-mysql-fake", "six", "ms"],
        ),
    ],
)
def test_prose(extract, sentence, asked):
    assert extract({"README.md": sentence}).asked == asked


@pytest.mark.parametrize(
    ("program", "declared", "asked"),
    [
        ("tsc", "typescript", []),
        ("playwright", "@playwright/test", []),
        ("biome", "@biomejs/biome", []),
        ("tsc", "once", ["tsc"]),
        ("eslint", "eslint", ["eslint"]),
    ],
)
def test_npx_prefers_a_program_of_a_dependency(extract, program, declared, asked):
    files = {"ci.sh": f"npx {program} x", "package.json": json.dumps({"devDependencies": {declared: "*"}})}
    assert extract(files).asked == asked


def test_a_script_pulls_in_the_requirements_that_it_names(extract):
    found = extract({"ci/a.sh": "pip install -r deps.list -r made-later.txt", "deps.list": "six"})
    assert [include.path.as_posix() for include in found] == ["../deps.list"]


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("six==1.16.0\nidna\n", ["six==1.16.0", "idna"]),
        ("Smith\nJones\n", []),
        ('{"dependencies": {"once": "1"}}', ["once@1"]),
        ('[project]\ndependencies = ["six"]\n', ["six"]),
        ("import vividplot", ["vividplot"]),
        ("Here's how. Run: pip install six\n\nimport vividplot as vp\nvp.show()\n", ["six", "vividplot"]),
        ("import x from 'vivid-dom';\n", ["vivid-dom"]),
        ('```json\n{"dependencies": {"once": "1"}}\n```\n```\nsix==1.0\n```', ["once@1", "six==1.0"]),
        ("The statute governs\nimport duties\nand what follows\nfrom the import of goods.\n", []),
    ],
)
def test_text_with_no_name_is_told_by_its_content(paste, text, asked):
    assert paste(text).asked == asked


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.sh", "python3.12 -mpip install zz-a"),
        ("a.sh", "sudo -H -u app npm i -g zz-a"),
        ("Dockerfile", "RUN gosu app pip install zz-a"),
        ("a.sh", "npm i --audit false --legacy-peer-deps true zz-a"),
        (".mcp.json", r'{"command": "C:\\Program Files\\nodejs\\npx.cmd", "args": ["zz-a"]}'),
        (".claude.json", '{"command": "wsl", "args": ["npx", "zz-a"]}'),
        ("mcp.json", '{"command": "npx", "args": [\n"-y",\n// not "zz-b"\n"zz-a"]}'),
        ("config.toml", 'command = "npx"\nargs = [\n"-y", # no prompt\n"zz-a",\n]'),
    ],
)
def test_less_usual_ways_to_run_an_installer(extract, path, text):
    assert extract({path: text}).asked == ["zz-a"]


def test_a_dependency_that_npm_pkg_sets_is_read(extract):
    line = """npm pkg set type=module dependencies.sea=^1 'devDependencies[@tide/a.b]=2' dependencies.own=file:../own"""
    assert extract({"setup.sh": line}).asked == ["sea@^1", "@tide/a.b@2"]


def test_a_terminals_colours_hide_no_command(extract):
    assert extract({"setup.sh": "\x1b[1;32mdotnet\x1b[0m add package Sea\x1b[0m"}).asked == ["Sea"]
