import csv
import io
import json
import os
import re
import sys

import jsonschema
import lxml.html
import pytest
from markdown_it import MarkdownIt

from tests.loopback import ROOT
from tests.samples import FIXTURES, OFFLINE
from verify_refs import action, reports
from verify_refs.core.model import Comparison, Evidence, File, Finding, Location, Reference, Report, Severity, Verdict
from verify_refs.reports import text
from verify_refs.reports.json import schema

AWKWARD = (
    "=1+1 | <script>alert(1)</script> [a](javascript:x) `b` *c* [/b] "
    '\x1b[31m\u202e @team %0A "q",\n::error::d ##[error]e {0}'
)


@pytest.fixture
def awkward():
    """One document whose every text, and every text of the service, tries to be something else."""
    place = Location(f"@{AWKWARD}.md", end=len(AWKWARD))
    finding = Finding("retracted", Severity.ERROR, AWKWARD, place, (Comparison(AWKWARD, AWKWARD + "x", "y" + AWKWARD),))
    evidence = (
        Evidence(AWKWARD, AWKWARD, "javascript:alert(1)", {"a": AWKWARD}),
        Evidence("", "", 'https://a.example/)" <b>|'),
    )
    reference = Reference(
        "paper", AWKWARD, {"title": AWKWARD}, (place,), Verdict.MISCITED, findings=(finding,), evidence=evidence
    )
    return Report((File(place.path, AWKWARD),), (reference,), texts={place.path: AWKWARD})


def assert_inert(markup):
    page = lxml.html.fromstring(f"<div>{markup}</div>")
    assert "<script>alert(1)</script>" in page.text_content()
    assert not [script for script in page.iter("script") if "alert(1)" in (script.text or "")]
    assert all(link.startswith(("#", "https://a.example/")) for link in page.xpath("//a/@href"))


@pytest.mark.parametrize("name", reports.FORMATS)
def test_users_text_stays_text(awkward, name):
    rendered = reports.render(awkward, name)
    assert "\x1b" not in rendered
    if name in ("json", "jsonl"):
        assert json.loads(rendered)["references"][0]["text"] == AWKWARD
    elif name == "sarif":
        message = json.loads(rendered)["runs"][0]["results"][0]["message"]["text"]
        assert r"\[a\](javascript:x)" in message
        assert "{{0}}" in message
    elif name == "csv":
        rows = list(csv.reader(io.StringIO(rendered)))
        assert len(rows) == 3
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    elif name == "text":
        assert "[/b]" in rendered
        assert not re.search(r"^\s*::|##\[|\u202e", rendered, re.MULTILINE)
    else:
        assert_inert(MarkdownIt().enable("table").render(rendered) if name == "markdown" else rendered)


@pytest.mark.parametrize("name", ["text", "markdown", "html", "sarif", "json"])
def test_a_finding_about_a_file_is_shown(name):
    finding = Finding("unread-file", Severity.WARNING, "This change adds a setting.", Location("a.toml", 7))
    assert finding.message in reports.render(Report((File("a.toml", findings=(finding,)),), ()), name)


def test_users_text_stays_text_in_workflow_commands(awkward, capfd, monkeypatch, isolated):
    monkeypatch.setattr(action.pipeline, "run", lambda job, settings: awkward)
    with pytest.raises(SystemExit):
        action.main()
    commands, _, guarded = capfd.readouterr().out.partition("::stop-commands::")
    shape = r"::error file=[^:,]*,line=1,col=1,title=[^:,]*::.*%250A.*"
    assert [bool(re.fullmatch(shape, line)) for line in commands.splitlines()] == [True, True]
    assert guarded.endswith(f"::{guarded.split()[0]}::\n")


@pytest.mark.parametrize("verb", [("check", *OFFLINE), ("extract",)])
def test_the_json_report_meets_its_documented_schema(command, verb):
    documented = json.loads((ROOT / "docs/report.schema.json").read_bytes())
    assert documented == json.loads(json.dumps(schema()))
    jsonschema.validate(command(*verb, FIXTURES, "--format", "json").report, documented)


def test_sarif_meets_githubs_rules(command):
    command.write({f"my docs/{file.name}": file.read_bytes() for file in FIXTURES.iterdir()} | {"bad.pdf": b"%PDF-"})
    (run,) = command("check", command.folder, *OFFLINE, "--format", "sarif").report["runs"]
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    assert all(
        rule[part]["text"] for rule in rules.values() for part in ("shortDescription", "fullDescription", "help")
    )
    assert {result["ruleId"] for result in run["results"]} <= rules.keys()
    places = [result["locations"][0]["physicalLocation"] for result in run["results"]]
    assert {place["artifactLocation"]["uri"] for place in places} >= {"bad.pdf", "my%20docs/requirements.txt"}
    assert all(place["region"].keys() == {"startLine", "startColumn", "endLine", "endColumn"} for place in places)
    assert [result["ruleId"] for result in run["results"] if "partialFingerprints" in result] == ["unread-file"]


def test_the_terminal_report_puts_errors_first_and_counts_last(command):
    lines = command("check", FIXTURES, *OFFLINE).stdout.splitlines()
    assert lines[0].startswith("Errors (")
    assert re.match(r"\d+ references in 3 files: ", lines[-1])


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.skipif(sys.platform == "win32", reason="colour there depends on the real console")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_narrow_terminal_with_and_without_colour(awkward, monkeypatch, no_color):
    monkeypatch.setattr(os, "environ", {"TERM": "xterm", "COLUMNS": "40", "NO_COLOR": no_color})
    monkeypatch.setattr("rich.console.Console._environ", os.environ)
    rendered = text.render(awkward, terminal=Terminal())
    assert ("\x1b[" in rendered) == (not no_color)
    plain = re.sub(r"\x1b\[[\d;]*m", "", rendered)
    assert max(len(line) for line in plain.splitlines() if "https://" not in line) <= 40
