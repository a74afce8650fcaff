"""Names in strings, variables, tools' lists, addresses, diffs, and files that other files write or quote."""

import json

import pytest


def notebook(source):
    return json.dumps({"cells": [{"cell_type": "code", "source": source}]})


COMMANDS = [
    ("boot.py", 'import os\npip.main(["install", "six", "zzfake"])'),
    ("app.md", "```sh\nyarn expo install once zzfake\n```"),
    ("Jenkinsfile", "steps { sh 'cd app && pip install -U six zzfake'; echo 'done' }"),
    ("main.tf", 'inline = ["sudo npm i -g once zzfake"]'),
    ("boot.py", 'import sys\nrun([sys.executable, "-m", "pip", "install",\n  "six", "zzfake>=1,<2"], check=True)'),
    ("boot.py", 'import os\nrun(["pip", "install", "--target", out, flags(), "six", "zzfake"])'),
    ("boot.py", 'import os\nos.system("python -m pip install six zzfake")'),
    ("boot.js", 'spawnSync("npm", ["install", "once", "zzfake"])'),
    ("etl.py", "# MAGIC %pip install six zzfake"),
    ("noxfile.py", 'session.install("-r", "dev.txt", "six", "zzfake")'),
    ("app.py", 'image = Image.debian_slim().pip_install(\n  "six",  # old\n  "zzfake",\n).env({"a": "b"})'),
    ("dag.py", 'PythonVirtualenvOperator(task_id="a", requirements=["six", "zzfake"])'),
    ("build.js", "execSync('yarn add once zzfake', {stdio: 'inherit'})"),
    ("pod.yaml", 'args: ["pip install six zzfake && ./run"]'),
    ("pod.yaml", "args:\n  - -c\n  - |\n    pip install six zzfake\n"),
    (".gitlab-ci.yml", ".tools: &tools\n  - pip install six zzfake\n"),
    ("app.md", "```sh\nexpo install once zzfake\n```"),
    ("app.md", "Then `ng add once zzfake`."),
    ("app.md", '```python\nrun(["pip", "install", "six", "zzfake"])\n```'),
    ("a.ipynb", notebook('run(["pip", "install", "six", "zzfake"])')),
]
VARIABLES = [
    ("Dockerfile", "ENV TOOLS six zzfake\nRUN pip install $TOOLS"),
    ("run.sh", 'TOOLS="${TOOLS:-six zzfake}"\n$PIP install $TOOLS'),
    ("run.ps1", '$tools = @("six", "zzfake")\npip install $tools'),
    ("noxfile.py", 'import os\nTOOLS = ("six", "zzfake")\ndef lint(s):\n    s.install(*TOOLS)'),
    ("Dockerfile", 'ARG TOOLS="six \\\n zzfake"\nRUN pip install ${TOOLS}'),
    ("Dockerfile", "ENV A=six B=zzfake\nRUN pip install $A $B==$V"),
    ("Makefile", "TOOLS := six zzfake  # linters\nall:\n\tpip install $(TOOLS)"),
    ("run.sh", 'all=(six zzfake)\nfor p in "${all[@]}"; do pip install "$p"; done'),
    ("run.sh", "echo six zzfake | xargs -n1 pip install"),
    ("ci.yml", "matrix:\n  tool: [six, zzfake]\nsteps:\n  - run: pip install ${{ matrix.tool }}"),
    ("a.py", 'import os\nwanted = ["six", "zzfake"]\nfor p in wanted:\n    run(["pip", "install", p])'),
    ("a.py", 'import os\nwanted = ["six", "zzfake"]\nrun(["pip", "install"] + wanted)'),
    ("a.py", 'import os\ndef install(p):\n    os.system(f"pip install {p}")\ninstall("six")\ninstall("zzfake")'),
    ("a.js", 'for (const dep of ["once", "zzfake"]) execSync(`npm install ${dep}`)'),
]
FILES = [
    ("map.yaml", "data:\n  requirements.txt: |\n    six\n    zzfake\n  other: zzword\n"),
    ("PLAN.md", "### `api/requirements.txt`\n\nJust these:\n\n```\nsix\nzzfake\n```"),
    ("init.sh", "cat > requirements.txt <<EOF\nsix\nzzfake\nEOF\n"),
    ("init.sh", """cat <<'END' | tee web/package.json\n{"dependencies": {"once": "1", "zzfake": "2"}}\nEND\n"""),
    ("init.sh", "pip install -r /dev/stdin <<EOF\nsix\nzzfake\nEOF\n"),
    ("init.sh", 'printf "six\\nzzfake\\n" >> requirements.txt'),
    ("Dockerfile", "COPY <<EOF /app/requirements.txt\nsix\nzzfake\nEOF\n"),
    ("init.py", 'Path("requirements.txt").write_text("""six\nzzfake\n""")'),
    ("a.ipynb", notebook("%%writefile requirements.txt\nsix\nzzfake\n")),
    ("PLAN.md", '```json\n{"dependencies": {"once": "^1.0.0", "zzfake": "^2.0.0"}}\n```'),
    ("PLAN.md", '```json\n"scripts": {"zz": "1"},\n"dependencies": {"once": "^1.0.0", "zzfake": "^2.0.0"}\n```'),
    ("PLAN.md", "**requirements.txt**\n\n```text\nsix\nzzfake\n```"),
    ("PLAN.md", "```\n# requirements.txt\nsix\nzzfake\n```"),
    ("AGENTS.md", '1. Add:\n\n   ```toml\n   [project]\n   dependencies = ["six", "zzfake"]\n   ```'),
    ("AGENTS.md", '```toml\ndependencies = ["six", "zzfake"]\nkeywords = ["zzword"]\n```'),
    ("AGENTS.md", '```diff\n dependencies = [\n   "six",\n-  "zzold",\n+  "zzfake",\n ]\n```'),
]
TOOLS = [
    (".pre-commit-config.yaml", "repos:\n- hooks:\n  - id: mypy\n    additional_dependencies: [six, zzfake]"),
    ("pixi.toml", '[pypi-dependencies]\nsix = "*"\nzzfake = "*"\nmine = { path = "." }\n[dependencies]\nzzc = "*"'),
    ("play.yml", "- name: Tools\n  ansible.builtin.pip:\n    name:\n      - six\n      - zzfake\n    state: present"),
    ("play.yml", '- npm:\n    name: "{{ item }}"\n  loop: [once, zzfake]\n- apt:\n    name: zzlib'),
    ("deno.json", '{"imports": {"a": "npm:once@1", "b": "npm:zzfake", "c": "jsr:@zz/c"}}'),
    ("a.html", '<script src="//unpkg.example/once@1/x.js"></script><link href="//cdn.jsdelivr.example/npm/zzfake">'),
    ("a.html", '<!doctype html>\n<script type="module">\nimport a from "once"\nimport b from "zzfake"</script>'),
    ("a.ts", 'import a from "npm:once"\nimport b from "https://esm.example/zzfake@2?bundle"'),
    ("page.mdx", 'import A from "once"\nimport B from "zzfake"\n\n# Title'),
]


@pytest.mark.parametrize(("path", "text"), [*COMMANDS, *VARIABLES, *FILES, *TOOLS])
def test_both_names_are_looked_up_and_a_miss_would_be_an_error(extract, path, text):
    claims = [mention.claim for mention in extract({path: text}).mentions if not mention.decided]
    named = sorted((claim.name, claim.ecosystem, claim.doubt) for claim in claims)
    assert named in ([("six", "pypi", ""), ("zzfake", "pypi", "")], [("once", "npm", ""), ("zzfake", "npm", "")])


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", 'import os\nrun(["pip", "install", "zzours", "--index-url", FEED])'),
        ("a.py", 'import os\nrun(["pip", "install", "-i", feed(), "zzours"])'),
        ("run.sh", "P=zzours\npip install -i https://py.acme.example/simple $P"),
        ("run.sh", "cat > requirements.txt <<EOF\n-i https://py.acme.example/simple\nzzours\nEOF"),
        ("play.yml", "- pip:\n    name: zzours\n    extra_args: -i https://py.acme.example/simple"),
    ],
)
def test_an_index_that_is_given_with_the_name_keeps_it_private(extract, path, text):
    assert extract({path: text}).claim("zzours").route.default == "never"


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.md", "requirements.txt\n```\nzzours\n```\n`pip install -r requirements.txt -i https://py.acme.example/s`"),
        ("tests/a.sh", "echo zzours > requirements.txt\npip install -r requirements.txt -i https://py.acme.example/s"),
        ("a.md", '`npm config set registry https://js.acme.example`\n```json\n{"dependencies": {"zzours": "1"}}\n```'),
    ],
)
def test_a_file_within_a_file_takes_the_index_that_installs_it(extract, path, text):
    assert extract({path: text}).claim("zzours").route.default == "after"


def test_one_manifest_of_a_plan_may_depend_on_another(extract):
    manifests = ['{"name": "zz-shared"}', '{"dependencies": {"zz-shared": "*", "zzfake": "1"}}']
    plan = "".join(f"Its package.json:\n```json\n{manifest}\n```\n" for manifest in manifests)
    assert extract({"PLAN.md": plan}).asked == ["zzfake@1"]


def test_a_hooks_list_goes_to_the_registry_of_its_tool(extract):
    hooks = (
        "repos:\n- hooks:\n  - id: eslint\n    additional_dependencies: [zz-a]\n"
        "  - id: lint\n    additional_dependencies: [zz-b]\n    language: python\n"
        "  - id: other\n    additional_dependencies: [zz-c]\n"
    )
    found = extract({".pre-commit-config.yaml": hooks})
    assert (found.claim("zz-a").ecosystem, found.claim("zz-b").ecosystem) == ("npm", "pypi")
    assert found.asked == ["zz-a", "zz-b"]
    assert found.mentions[2].decided.verdict == "unchecked"


def test_a_diff_gives_what_it_adds_to_each_file(paste):
    hunks = {
        "requirements.txt": " zzkept\n-zzgone\n+zz-one\n",
        "web/package.json": '     "zzkept": "^1.0.0",\n+    "zz-two": "^2.0.0"\n   },\n',
        "pyproject.toml": '     "zzkept>=1",\n+    "zz-three>=3",\n ]\n',
        "app.py": " import zzkept\n+import zzfour\n+import zzhelper\n",
        "zzhelper.py": "+x = 1\n",
        "Dockerfile": "+RUN pip install zz-five\n",
    }
    diff = "".join(f"diff --git a/{to} b/{to}\n--- a/{to}\n+++ b/{to}\n@@ -1 +1 @@\n{it}" for to, it in hunks.items())
    found = paste(diff)
    assert found.asked == ["zz-one", "zz-two@^2.0.0", "zz-three>=3", "zzfour", "zz-five"]
    assert (found.mentions[0].location.line, found.mentions[0].location.column) == (7, 2)


@pytest.mark.parametrize(
    ("path", "text", "ecosystem"),
    [
        ("app/pubspec.yaml", "name: app\ndependencies:\n  zzfake: ^1.0.0\n", "pub"),
        ("mix.exs", 'defp deps, do: [{:zzfake, "~> 1.0"}]', "hex"),
        ("ios/Podfile", "pod 'ZZFake'", "cocoapods"),
        ("DESCRIPTION", "Package: a\nImports: zzfake", "cran"),
        ("Package.swift", '.package(url: "https://git.example/zzfake", from: "1.0.0")', "swift"),
        ("README.md", "Run `flutter pub add zzfake`.", "pub"),
        ("setup.R", 'install.packages(c("zzfake"))', "cran"),
        ("Dockerfile", "RUN cpanm --notest ZZ::Fake", "cpan"),
    ],
)
def test_an_ecosystem_with_no_reader_is_listed_as_not_checked(extract, path, text, ecosystem):
    (mention,) = extract({path: text}).mentions
    assert (mention.cited["ecosystem"], mention.decided.reason_code) == (ecosystem, "coverage")


@pytest.mark.parametrize(("path", "text"), [("DESCRIPTION", "A small tool."), ("README.md", "We use cpanm for that.")])
def test_a_namesake_of_another_ecosystems_manifest_or_installer_is_not(extract, path, text):
    assert extract({path: text}).mentions == []
