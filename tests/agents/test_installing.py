import json
import shlex
import sys
from pathlib import Path

import pytest

from tests.loopback import COMMAND
from verify_refs.agents.hooks.adapters import AGENTS
from verify_refs.agents.hooks.installing import command_for, set_hook
from verify_refs.core.errors import UsageError

THEIRS = {"type": "command", "command": "lint é && /opt/verify-refs hook claude"}


@pytest.mark.parametrize("agent", AGENTS)
def test_the_hook_is_added_once_and_removed_and_all_else_is_kept(isolated, agent):
    events = {event: [{"matcher": "x", "hooks": [THEIRS]}, THEIRS] for event in AGENTS[agent].entries("")}
    before = json.dumps({"version": 1, "hooks": {"Stop": [], **events}, "z": 1.5}, indent=4, ensure_ascii=False) + "\n"
    (file := isolated.folder / "settings.json").write_text(before, encoding="utf-8")
    assert set_hook(agent, file, f"'/old place/verify-refs' hook {agent}")
    assert [set_hook(agent, file, f"verify-refs hook {agent}") for _ in range(2)] == [True, False]
    assert file.read_text(encoding="utf-8").count("verify-refs") == before.count("verify-refs") + len(events)
    assert [set_hook(agent, file, None) for _ in range(2)] == [True, False]
    assert file.read_text(encoding="utf-8") == before


@pytest.mark.parametrize("text", ['{\n// mine\n"a": 1}', "[]", '{"hooks": {"BeforeTool": "x"}}'])
def test_settings_that_cannot_be_written_again_whole_are_left(isolated, text):
    (file := isolated.folder / "settings.json").write_text(text)
    with pytest.raises(UsageError, match="left as it is"):
        set_hook("gemini", file, "verify-refs hook gemini")
    assert file.read_text() == text


def test_one_command_adds_it_for_the_project_or_the_user_and_one_removes_it(command):
    assert (
        command("hook", "gemini", "--install").status == command("hook", "copilot", "--install", "--user").status == 0
    )
    (group,) = json.loads((command.folder / ".gemini/settings.json").read_text())["hooks"]["BeforeTool"]
    assert (group["hooks"][0]["timeout"], group["hooks"][0]["command"][-23:]) == (30_000, "verify-refs hook gemini")
    assert json.loads((command.home / ".copilot/hooks/verify-refs.json").read_text())["version"] == 1
    assert "Removed" in command("hook", "gemini", "--remove").stdout


def test_a_project_cannot_lead_the_write_elsewhere(command):
    (command.folder / ".claude").symlink_to(command.home)
    assert command("hook", "claude", "--install").status == 2
    assert not (command.home / "settings.json").exists()


def test_installed_through_python_m_it_names_a_program_that_can_be_run(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["/lib/verify_refs/__main__.py"])
    program, *_ = shlex.split(command_for("copilot", for_user=True))
    assert Path(program).with_suffix("") == Path(COMMAND)
