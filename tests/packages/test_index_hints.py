"""An index that a tool with no reader names keeps little-used names at home, and nothing else does."""

import json

import pytest

from tests.packages import fakes
from verify_refs.core.project import Project
from verify_refs.documents import Source
from verify_refs.packages.claim import IndexRoute
from verify_refs.packages.kind import KIND
from verify_refs.packages.npm.registry import NPM
from verify_refs.packages.pypi.registry import PYPI
from verify_refs.packages.sources.record import Package

URL = "https://depot.example/py"
PYTHON = {"requirements.txt": "acme-core\nsix"}
NODE = {"package.json": json.dumps({"dependencies": {"acme-core": "1", "once": "1"}})}
PRIVATE = [
    (PYTHON, "pants.toml", f'[python-repos]\nindexes = [\n  "{PYPI.origin()}/simple",\n  "{URL}",\n]'),
    (PYTHON, "MODULE.bazel", f'pip.parse(\n  experimental_index_url = "{URL}",\n)'),
    (PYTHON, "WORKSPACE", f'pip_parse(extra_pip_args = ["--index-url", "{URL}"])'),
    (PYTHON, "tox.ini", f"[tox]\nindexserver =\n  default = {URL}/simple"),
    (PYTHON, "pixi.toml", f'[pypi-options]\nextra-index-urls = ["{URL}"]'),
    (PYTHON, "pyproject.toml", f'[tool.hatch.envs.default.env-vars]\nPIP_INDEX_URL = "{URL}"'),
    (PYTHON, "pyproject.toml", f'[[tool.rye.sources]]\nname = "x"\nurl = "{URL}/simple/"'),
    (PYTHON, "ci/Jenkinsfile", 'environment {\n  PIP_INDEX_URL = "${env.DEPOT}"\n}'),
    (PYTHON, "noxfile.py", f'session.install("--index-url", "{URL}", ".")'),
    (PYTHON, "Makefile", "login:\n\taws codeartifact login \\\n  --domain d --tool pip"),
    (PYTHON, "azure-pipelines.yml", "steps:\n- task: PipAuthenticate@1\n- script: pip install -r requirements.txt"),
    (PYTHON, "Dockerfile", "COPY pip.conf /etc/\nRUN pip install -r requirements.txt"),
    (PYTHON, "docker/pip.conf", f"[global]\nindex-url = {URL}"),
    (PYTHON, ".gitlab-ci.yml", f"variables:\n  PIP_INDEX_URL: {URL}\nt:\n  script: [pip install tox, tox]"),
    (PYTHON, ".devcontainer/devcontainer.json", f'{{"containerEnv": {{"UV_DEFAULT_INDEX": "{URL}"}}}}'),
    (PYTHON, "README.md", f"First run `pip config set global.index-url {URL}`."),
    (PYTHON, ".pip/pip.conf", f"[global]\nextra-index-url =\n  {URL}"),
    (PYTHON, "Dockerfile", "ARG PIP_INDEX_URL\nRUN pip install -r requirements.txt"),
    (PYTHON, "Jenkinsfile", "sh 'pip3 install -q -i $DEPOT .'"),
    (PYTHON, "ci.sh", "aws codeartifact login --tool pip --repository publish-here"),
    (NODE, ".github/dependabot.yml", f"registries:\n  ours:\n    type: npm-registry\n    url: {URL}"),
    (NODE, "common/config/rush/.npmrc", f"registry={URL}"),
    (NODE, ".npmrc.template", "registry=${DEPOT}"),
    (NODE, "Jenkinsfile", f"sh 'npm ci --registry {URL}'"),
    (NODE, "buildspec.yml", "commands:\n  - aws codeartifact login --tool npm --domain d"),
    (NODE, "Dockerfile", "RUN --mount=type=secret,id=npmrc,target=/root/.npmrc npm ci"),
    (NODE, "netlify.toml", f'[build.environment]\nNPM_CONFIG_REGISTRY = "{URL}"'),
]
PUBLIC = [
    (PYTHON, "pants.toml", f'[python-repos]\nindexes = ["{PYPI.origin()}/simple"]'),
    (PYTHON, "Jenkinsfile", "sh 'pip install torch --index-url https://download.pytorch.example/whl/cpu'"),
    (PYTHON, "Jenkinsfile", f"sh 'twine upload --repository-url {URL}/simple dist/*'"),
    (PYTHON, "tox.ini", f"[testenv]\n# PIP_INDEX_URL = {URL}"),
    (PYTHON, "app.yaml", "indexes:\n- kind: Order\nindex_url: /home"),
    (PYTHON, "tests/fixtures/pip.conf", f"[global]\nindex-url = {URL}"),
    (PYTHON, "search.py", f'INDEX_URL = "{URL}"'),
    (PYTHON, "Makefile", "login:\n\taws codeartifact login --tool npm"),
    ({**PYTHON, "other/setup.py": ""}, "other/Jenkinsfile", f"sh 'pip install --index-url {URL} .'"),
    (NODE, "Jenkinsfile", f"sh 'npm config set @other:registry {URL}'"),
    (NODE, "compose.yml", f"registry: {URL}"),
    (NODE, "release.sh", f'echo "{NPM.origin().removeprefix("https:")}/:_authToken=$TOKEN" > .npmrc'),
    ({**NODE, ".npmrc": "fund=false"}, "Dockerfile", "COPY package.json .npmrc ./"),
]


@pytest.mark.parametrize(("manifest", "path", "text"), PRIVATE)
def test_a_sign_keeps_only_little_used_names_at_home(extract, manifest, path, text):
    little_used, popular = (mention.claim.route for mention in extract({**manifest, path: text}).mentions)
    assert (little_used.default, little_used.hinted_by, popular) == ("after", path, IndexRoute())


@pytest.mark.parametrize(("manifest", "path", "text"), PUBLIC)
def test_what_only_resembles_a_sign_hides_no_invention(extract, manifest, path, text):
    assert extract({**manifest, path: text}).claim("acme-core").route == IndexRoute()


def test_the_reason_names_the_file_and_the_name_is_not_sent(command, services):
    fakes.install(services, [Package("pypi", "six", ("1.0",))])
    run = command.check({**PYTHON, "app.py": "import acme_db", "login.sh": "aws codeartifact login --tool pip"})
    assert [each["reason"].split()[0] for each in run.references if each["reason"]] == ["login.sh"] * 2
    assert (run.status, [asked.path for asked in services.log]) == (3, ["/simple/six/", "/v1/querybatch"])


def test_an_extra_index_of_toxs_is_asked_beside_the_public_one(extract):
    found = extract({**PYTHON, "tox.ini": f"[testenv]\nsetenv = PIP_EXTRA_INDEX_URL={URL}\ndeps = six"})
    assert found.claim("acme-core").route == IndexRoute((URL,), "also", hinted_by="tox.ini")


def test_a_part_of_a_project_keeps_little_used_names_at_home(tmp_path):
    (tmp_path / ".git").mkdir()
    (part := tmp_path.resolve() / "web").mkdir()
    found = KIND.extract(
        Source("-", b"npm i once acme-ui", folder=part), Project.around(part, KIND.root_markers(), top=part)
    )
    assert [mention.claim.route.default for mention in found] == ["also", "after"]


def test_an_invented_name_beside_a_pipelines_extra_index_fails_even_if_unchecked_names_may_pass(command, services):
    fakes.install(services, [Package("pypi", "six", ("1.0",))])
    step = "sh 'pip install --extra-index-url https://py.acme.example/simple -r requirements.txt'"
    run = command.check({"requirements.txt": "six\nzz-fake", "Jenkinsfile": step}, "--allow-unchecked")
    rules = [finding["rule"] for each in run.references for finding in each["findings"]]
    assert (run.status, rules) == (1, ["dependency-confusion"])
