"""A miss counts only from an index that has shown that it holds something."""

import pytest

from tests.loopback import Answer
from tests.packages import fakes
from verify_refs.packages.sources.record import Package

FILES = {"package.json": '{"dependencies": {"react": "*"}}', "requirements.txt": "numpy"}
REAL = [Package("pypi", "numpy", ("2.0",)), Package("npm", "react", ("19.0.0",))]


@pytest.mark.parametrize("is_users_own", [False, True])
def test_a_mirror_that_lacks_everything_accuses_nothing_and_is_not_cached(command, services, is_users_own):
    if is_users_own:
        command.environment |= {"VERIFY_REFS_PYPI_URL": "", "PIP_INDEX_URL": services.url("pypi") + "/simple"}
        command.environment |= {"VERIFY_REFS_NPM_URL": "", "npm_config_registry": services.url("npm")}
    services.handlers["pypi"] = services.handlers["npm"] = lambda _: Answer("", 404)
    outcome = command.check(FILES)
    assert [(each["verdict"], each["reason_code"]) for each in outcome.references] == [("unchecked", "outage")] * 2
    assert outcome.status == 3
    assert command.check(FILES, "--offline").verdicts == ["unchecked"] * 2
    fakes.install(services, REAL)
    assert command.check(FILES).verdicts == ["verified"] * 2


@pytest.mark.parametrize(("names", "control_requests"), [("zz-absent\nzz-gone", 1), ("zz-absent\nnumpy", 0)])
def test_the_control_is_asked_once_and_only_if_nothing_else_was_found(command, services, names, control_requests):
    fakes.install(services, REAL)
    assert command.check({"requirements.txt": names}).verdicts[0] == "nonexistent"
    assert [asked.path for asked in services.log].count("/simple/pip/") == control_requests


def test_an_index_beside_the_usual_one_need_not_hold_the_control(command, services):
    services.handlers["toy"] = fakes.npm_registry([Package("npm", "@acme/ui", ("1.0.0",))])
    command.environment["npm_config_@acme:registry"] = services.url("toy")
    assert command.check({"package.json": '{"dependencies": {"@acme/absent": "*"}}'}).verdicts == ["nonexistent"]


@pytest.mark.parametrize("is_an_index", [True, False])
def test_a_miss_in_a_trusted_index_counts_only_if_it_speaks_the_protocol(command, services, is_an_index):
    pages = {"/versions": "created_at: 2026-01-01\n---\n", "/config.json": '{"dl": "x"}'} if is_an_index else {}
    services.handlers["toy"] = lambda asked: Answer(pages.get(asked.path, ""), 200 if asked.path in pages else 404)
    url = services.url("toy")
    files = {"Gemfile": f"source '{url}'\ngem 'inner'", "setup.sh": f"cargo install inner --index sparse+{url}/"}
    verdicts = command.check(files, "--trust-index", url).verdicts
    assert verdicts == ["nonexistent" if is_an_index else "unchecked"] * 2
