"""An ecosystem is one module and one line. This is the recipe in docs/architecture.md."""

import json

import pytest

from tests.loopback import Answer
from tests.test_mcp_server import call
from tests.toys import with_toy

THE_LINE = (
    "from verify_refs.packages.ecosystems import ECOSYSTEMS; from tests.toys.ecosystem import ECOSYSTEM; "
    "ECOSYSTEMS['toy'] = ECOSYSTEM"
)


@pytest.fixture
def toy(command, services):
    held = {"/barrel": ["1.0"], "/oak": ["2.0"]}
    services.handlers["toy"] = lambda asked: Answer(held[asked.path]) if asked.path in held else Answer("", 404)
    command.environment["VERIFY_REFS_TOY_URL"] = services.url("toy")
    return with_toy(command, THE_LINE)


def test_its_manifests_and_commands_are_checked(toy):
    files = {
        "README.md": "To start, run cooper fetch wet-oak\n",
        "casks.list": "oak@2.0\noak@9.9\nno-oak\n",
        "setup.sh": "cooper fetch --shelf top oak\n",
        "tasks.js": 'run("cooper fetch dry-oak")\n',
    }
    outcome = toy.check(files, "--only", "packages")
    assert {each["text"]: each["verdict"] for each in outcome.references} == {
        "wet-oak": "nonexistent",
        "oak@2.0": "verified",
        "oak@9.9": "miscited",
        "no-oak": "nonexistent",
        "oak": "verified",
        "dry-oak": "nonexistent",
    }


def test_another_ecosystems_index_does_not_bear_on_it(toy):
    settings = '[[tool.uv.index]]\nurl = "https://packages.acme.example/simple"\ndefault = true\n'
    assert toy.check({"pyproject.toml": settings, "casks.list": "oak"}).verdicts == ["verified"]


def test_a_bare_name_can_be_checked(toy):
    assert [toy("check", "--package", name).status for name in ("toy:oak", "toy:no-oak")] == [0, 1]


def test_doctor_tries_its_registry(toy):
    assert "The Cellar: answers" in toy("doctor", "--only", "packages").stdout


def test_audit_counts_it(toy):
    answer = json.dumps({"prompt": "How do I start?", "answer": "Run `cooper fetch oak no-oak`."})
    toy.write({"answers.jsonl": f"{answer}\n{answer}\n"})
    [invention] = toy("audit", "answers.jsonl", "--format", "json").report["recurring_inventions"]
    assert (invention["text"], invention["answers"]) == ("no-oak", 2)


def test_the_page_names_its_registry(toy):
    toy.write({"casks.list": "oak"})
    assert "<b>The Cellar</b>" in toy("check", "casks.list", "--format", "html").stdout


def test_an_agent_can_check_it(toy):
    _, [result] = call(toy, [], ("check_package", {"ecosystem": "toy", "name": "no-oak"}))
    assert [each["verdict"] for each in result.structured_content["references"]] == ["nonexistent"]
