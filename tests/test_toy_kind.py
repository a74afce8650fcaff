"""A kind is one module and one line. This is the recipe in docs/architecture.md."""

import json

import pytest

from tests.loopback import Answer
from tests.test_mcp_server import call
from tests.toys import with_toy
from verify_refs.core.settings import user_file

THE_LINE = "from verify_refs.catalogue import KINDS; from tests.toys.kind import KIND; KINDS[KIND.name] = KIND"
TEXT = "We watched C/1995 O1, and then C/2031 Q9. Then run `pip install six`.\n"


@pytest.fixture
def toy(command, services):
    names = {"C/1995 O1": "Hale-Bopp"}
    services.handlers["toy"] = lambda asked: Answer(json.dumps(names.get(asked.params["designation"], "")))
    command.environment["VERIFY_REFS_SKY_URL"] = services.url("toy")
    command.write({"log.txt": TEXT})
    return with_toy(command, THE_LINE)


def test_it_is_checked_beside_the_others(toy, pypi):
    outcome = toy.check({})
    assert [(each["kind"], each["verdict"]) for each in outcome.references] == [
        ("comet", "verified"),
        ("comet", "nonexistent"),
        ("package", "verified"),
    ]
    assert outcome.status == 1


def test_it_can_be_chosen_by_flag_or_setting(toy):
    assert ",comets." in toy("check", "--help").stdout
    assert "'comets'" in toy("check", ".", "--only", "planets").stderr
    assert toy.check({}, "--only", "comets").verdicts == ["verified", "nonexistent"]
    outcome = toy.check({"verify-refs.toml": 'kinds = ["comets"]\nseverity = {no-such-comet = "warning"}'})
    assert (outcome.verdicts, outcome.status) == (["verified", "nonexistent"], 0)


def test_its_key_is_stored_and_doctor_tries_its_service(toy, services, isolated):
    assert toy("login", "sky", stdin="hush\n").status == 0
    assert 'sky = "hush"' in user_file().read_text()
    outcome = toy("doctor", "--only", "comets")
    assert (outcome.status, services.asked("toy")[0].headers["authorization"]) == (0, "hush")
    assert "Sky Catalogue: answers" in outcome.stdout
    assert "sky set" in outcome.stdout


def test_it_can_be_signed_off(toy):
    toy("accept", "log.txt", "C/2031 Q9", "--reason", "I saw it", "--by", "me")
    assert toy.check({}, "--only", "comets").status == 0


def test_audit_counts_it(toy):
    answer = json.dumps({"prompt": "Name two comets.", "answer": "C/1995 O1 and C/2031 Q9"})
    toy.write({"answers.jsonl": f"{answer}\n{answer}\n"})
    [invention] = toy("audit", "answers.jsonl", "--format", "json").report["recurring_inventions"]
    assert (invention["kind"], invention["text"], invention["answers"]) == ("comet", "C/2031 Q9", 2)


def test_the_page_filters_by_it_and_names_its_source(toy, pypi):
    page = toy("check", "log.txt", "--format", "html").stdout
    assert '<option value="comet">Comets</option>' in page
    assert "<b>Sky Catalogue</b>" in page
    assert "whether a comet can be seen tonight" in page


def test_an_agent_can_check_it(toy):
    _, [result] = call(toy, [], ("check_text", {"text": "See C/2031 Q9."}))
    assert [each["verdict"] for each in result.structured_content["references"]] == ["nonexistent"]
