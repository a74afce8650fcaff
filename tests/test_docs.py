import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.cases.us import fakes as case_fakes
from tests.loopback import ROOT
from tests.packages import fakes as package_fakes
from tests.papers import fakes as paper_fakes
from verify_refs.reports import rulebook

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_readmes_checks_run_and_print_what_it_shows(command, services):
    for fakes in (case_fakes, paper_fakes, package_fakes):
        fakes.install(services)
    shutil.copytree(ROOT / "fixtures", command.folder / "fixtures")
    lines = [
        line for block in blocks(README, "sh") for line in block.splitlines() if line.startswith("verify-refs check")
    ]
    outcomes = [command(*shlex.split(line, comments=True)[1:]) for line in lines]
    assert [outcome.status for outcome in outcomes] == [1, 1, 1]
    assert blocks(README, "text")[0] in outcomes[0].stdout


@pytest.mark.skipif(not (ROOT / ".venv/installed.[dev]").exists(), reason="the tests weren't started by scripts/dev.py")
def test_the_readmes_demo_runs_with_no_look_up(command, services):
    done = subprocess.run(
        [sys.executable, "scripts/dev.py", "demo"], cwd=ROOT, env=command.environment, capture_output=True
    )
    assert "python3 scripts/dev.py demo" in README
    assert (done.returncode, services.log) == (0, [])
    assert b"\n25 references in 3 files: 4 do not exist, 2 not found, 4 miscited, 15 verified." in done.stdout


def test_the_python_example_runs(command):
    (code,) = blocks((ROOT / "docs/programs.md").read_text(encoding="utf-8"), "python")
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=command.environment, capture_output=True)
    assert done.stdout.startswith(b"Varghese")


def test_the_page_of_rules_is_current():
    assert (ROOT / "docs/rules.md").read_text(encoding="utf-8") == rulebook.as_markdown()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
