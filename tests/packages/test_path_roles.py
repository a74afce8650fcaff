"""Where a miss is only a warning, and the look-alike places where it is an error."""

import json

import pytest

CONTENT = {
    "txt": "zz-fake",
    "json": json.dumps({"dependencies": {"zz-fake": "1"}}),
    "md": "`pip install zz-fake`",
    "tsx": "import a from 'zz-fake'",
}


def doubt(extract, path, others=()):
    return extract({path: CONTENT[path.rpartition(".")[2]], **dict(others)}).claim("zz-fake").doubt


@pytest.mark.parametrize(
    ("excused", "live"),
    [
        ("RELEASE_NOTES.md", "newsletter.md"),
        ("docs/changelog/2.1.md", "services/history/README.md"),
        ("pkg/CHANGELOG-2.md", "changes/requirements.txt"),
        ("{{cookiecutter.app}}/a.tsx", "src/components/templates/Page.tsx"),
        ("src/__mocks__/a.tsx", "src/features/snapshots/a.tsx"),
        ("tests/playground/package.json", "apps/playground/package.json"),
        ("test/fixtures/a.tsx", "league/fixtures/a.tsx"),
        ("vendor/a.tsx", "src/pages/vendor/a.tsx"),
        ("tests/data/README.md", "specs/001-login/plan.md"),
        ("tests/broken/package.json", "tests/e2e/package.json"),
        ("unit-tests/a/requirements.txt", "speed-test/api/requirements.txt"),
        ("requirements-apt.txt", "requirements-system.txt"),
    ],
)
def test_an_ordinary_name_excuses_nothing(extract, excused, live):
    assert doubt(extract, excused)
    assert not doubt(extract, live)


@pytest.mark.parametrize(
    ("path", "others"),
    [
        ("tests/kafka/requirements.txt", {"tox.ini": "[testenv]\ndeps = -r{toxinidir}/tests/kafka/requirements.txt"}),
        ("tests/data/requirements.txt", {"requirements/dev.txt": "-r ../tests/data/requirements.txt"}),
        ("tests/kafka/requirements.txt", {"tests/kafka/Dockerfile": "RUN pip install -r requirements.txt"}),
        ("tests/web/package.json", {"ci.yml": "steps:\n- run: npm ci\n  working-directory: ./tests/web"}),
        ("tests/web/package.json", {"Makefile": "e2e:\n\tcd tests/web && yarn"}),
        ("tests/web/package.json", {"package.json": '{"workspaces": ["tests/*"]}'}),
        ("tests/web/package.json", {"pnpm-workspace.yaml": "packages:\n  - 'tests/*'\n"}),
    ],
)
def test_a_manifest_that_something_installs_is_no_fixture(extract, path, others):
    assert doubt(extract, path, {"ci.sh": f"pip install pytest\npytest {path.rpartition('/')[0]}"})
    assert not doubt(extract, path, others)


def test_a_broken_manifest_is_passed_over_only_if_it_is_really_a_template(extract):
    assert not extract({"templates/package.json": '{"name": {{ name }}'}).others
    assert extract({"email-templates/package.json": '{"name": "mail"'}).others
