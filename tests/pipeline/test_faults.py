"""A fault of ours costs one reference, and nothing lets it pass."""

import pytest

from tests.loopback import Answer
from tests.toys import kind as comets
from verify_refs import action, api, catalogue
from verify_refs.cli import commands
from verify_refs.core.errors import UsageError
from verify_refs.core.model import ALLOWABLE, Judgement, ReasonCode, Verdict
from verify_refs.core.settings import user_file
from verify_refs.pipeline import faults, reading

CRASHING = "C/2000 A5"


def log(count):
    return "\n".join(f"C/2000 A{number}" for number in range(count))


@pytest.fixture
def sky(isolated, services, monkeypatch):
    """The toy kind, with a judge that crashes on one comet's name."""
    services.handlers["toy"] = lambda asked: Answer(f'"{asked.params["designation"]}"')
    monkeypatch.setenv("VERIFY_REFS_SKY_URL", services.url("toy"))
    monkeypatch.setitem(catalogue.KINDS, "comet", comets.KIND)
    judge = comets.judge
    monkeypatch.setattr(comets, "judge", lambda outcome: 1 / 0 if outcome.value == CRASHING else judge(outcome))
    isolated.write({"log.txt": log(12)})
    return services


def test_a_crash_costs_one_reference_and_no_further_request(sky):
    report = api.check("log.txt", no_cache=True)
    [lost] = [each for each in report.references if each.verdict is not Verdict.VERIFIED]
    assert (lost.text, lost.reason_code, len(report.references)) == (CRASHING, ReasonCode.FAULT, 12)
    assert "ZeroDivisionError" in lost.reason
    assert len(sky.asked("toy")) == 12


def test_no_allowance_lets_it_pass(sky, monkeypatch):
    assert api.check("log.txt", allow=ALLOWABLE).exit_status == 3
    assert commands.main(["check", "log.txt", "--allow-unchecked"], standalone_mode=False) == 3
    for allow, status in (("all", 3), ("fault", 2)):
        monkeypatch.setenv("INPUT_ALLOW", allow)
        with pytest.raises(SystemExit) as stop:
            action.main()
        assert stop.value.code == status
    user_file().parent.mkdir(parents=True)
    user_file().write_text('allow = ["fault"]')
    with pytest.raises(UsageError, match="`allow` takes"):
        api.check("log.txt")


def test_the_option_takes_each_other_code_and_not_this_one(command):
    assert command.extract({}, "--allow", ",".join(ALLOWABLE)).status == 0
    assert command.extract({}, "--allow", "fault").status == 2


def test_the_others_are_judged_together_in_the_end(sky, monkeypatch):
    def check(mentions, lookup):
        assert CRASHING not in [mention.text for mention in mentions]
        return [Judgement(Verdict.VERIFIED, reason=f"one of {len(mentions)}")] * len(mentions)

    monkeypatch.setattr(comets.KIND, "check", check)
    assert {each.reason for each in api.check("log.txt").references if not each.gaps} == {"one of 11"}


@pytest.mark.parametrize("judgements", [[], [Judgement(None)], [Judgement(Verdict.UNCHECKED)]])
def test_a_mention_left_unjudged_is_a_fault(sky, monkeypatch, judgements):
    monkeypatch.setattr(comets.KIND, "check", lambda mentions, lookup: judgements)
    assert [each.gaps for each in api.check(text="C/2000 A1").references] == [{ReasonCode.FAULT}]


def test_the_search_ends_when_every_mention_crashes(sky, monkeypatch):
    calls = []
    monkeypatch.setattr(comets.KIND, "check", lambda mentions, lookup: calls.append(1) or 1 / 0)
    report = api.check(text=log(1000), only="comets")
    assert [each.reason_code for each in report.references] == [ReasonCode.FAULT] * 1000
    assert len(calls) == 1 + faults._MOST_RETRIES


@pytest.mark.parametrize(("owner", "name"), [(comets.KIND, "extract"), (reading, "ignores_in")])
def test_a_crash_in_reading_costs_one_file_and_never_passes(sky, isolated, monkeypatch, owner, name):
    real = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda read, *rest: 1 / 0 if read.path == "log.txt" else real(read, *rest))
    isolated.write({"other.txt": "C/2000 A1"})
    report = api.check("log.txt", "other.txt", allow=ALLOWABLE)
    assert [file.reason_code for file in report.files] == [ReasonCode.FAULT, None]
    assert (report.summary["verified"], report.exit_status) == (1, 3)
