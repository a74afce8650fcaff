import json
import subprocess
import sys

import pytest

from tests.documents.factories import docx, lines, paragraph, pdf
from tests.loopback import COMMAND
from tests.samples import OFFLINE, VARGHESE, commit

BRIEFS = {"brief.docx": docx(paragraph(VARGHESE.strip())), "brief.pdf": pdf(lines([VARGHESE.strip()]))}


@pytest.mark.parametrize("suffix", ["txt", "md", "html", "json", "jsonl", "csv", "sarif"])
def test_the_last_report_is_replaced_and_not_checked(command, suffix):
    command.write({"brief.txt": VARGHESE})
    assert command("check", ".", "-o", f"report.{suffix}", *OFFLINE).status == 1
    command.write({"brief.txt": "Nothing is cited any more.\n"})
    assert [command("check", ".", "-o", f"report.{suffix}", *OFFLINE).status for _ in range(2)] == [0, 0]


def test_a_document_in_the_checked_folder_is_never_overwritten(command):
    command.write({"brief.md": VARGHESE})
    assert command("check", ".", "-o", "brief.md", *OFFLINE).status == 2
    assert (command.folder / "brief.md").read_text() == VARGHESE


@pytest.mark.parametrize(("link", "target", "output"), [("out.json", "../kept", "out.json"), ("out", "..", "out/kept")])
def test_a_checkout_cannot_redirect_an_output(command, link, target, output):
    commit(command, {"brief.txt": VARGHESE, "../kept": "mine"})
    (command.folder / link).symlink_to(target)
    assert command("check", "brief.txt", "-o", output, *OFFLINE).status == 2
    assert (command.folder / "../kept").read_text() == "mine"


@pytest.mark.parametrize("name", BRIEFS)
def test_an_annotated_copy_replaces_only_an_earlier_one(command, name):
    command.write({name: BRIEFS[name], f"other-{name}": BRIEFS[name]})
    assert command("check", "--annotate", f"other-{name}", name, *OFFLINE).status == 2
    assert (command.folder / f"other-{name}").read_bytes() == BRIEFS[name]
    assert [command("check", name, "--annotate", f"copy-{name}", *OFFLINE).status for _ in range(2)] == [1, 1]


@pytest.mark.parametrize("options", [("--format", "jsonl"), ("-o", "html:copy.pdf")])
def test_an_annotated_copy_is_never_dropped_in_silence(command, options):
    command.write(BRIEFS)
    assert command("check", "brief.pdf", "--annotate", "copy.pdf", *options, *OFFLINE).status == 2


def test_a_copy_that_cannot_be_made_leaves_the_run_incomplete(command):
    damaged = BRIEFS["brief.docx"].replace(b"[Content_Types].xml", b"[Content_Typos].xml")
    command.write({"brief.docx": damaged})
    outcome = command("check", "brief.docx", "--annotate", "copy.docx", "--offline", "--allow-unchecked")
    assert (outcome.status, "No annotated copy" in outcome.stderr) == (3, True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize("ending", ["-o /dev/stdout >>log", ">>log 2>&-"])
def test_a_log_is_appended_to(command, ending):
    command.write({"log": "earlier\n", "brief.txt": VARGHESE})
    subprocess.run(f'"{COMMAND}" extract brief.txt {ending}', shell=True, cwd=command.folder, env=command.environment)
    log = (command.folder / "log").read_text(encoding="utf-8")
    assert (log.startswith("earlier"), "Varghese" in log) == (True, True)


def test_a_link_to_itself_is_named_as_unreadable(command):
    (command.folder / "loop.md").symlink_to("loop.md")
    outcome = command("extract", ".", "--format", "sarif")
    assert (outcome.status, "could not be opened" in outcome.stdout) == (3, True)


@pytest.mark.parametrize("format", ["text", "jsonl"])
@pytest.mark.parametrize(
    ("parent", "text", "child"),
    [("requirements.txt", "-r dev.txt\n", "dev.txt"), ("main.tex", "\\input{refs}\n", "refs.tex")],
)
def test_an_included_file_is_never_overwritten(command, parent, text, child, format):
    command.write({parent: text, child: "six\n"})
    outcome = command("check", parent, "-o", f"{format}:{child}", "--offline")
    assert (outcome.status, (command.folder / child).read_text()) == (2, "six\n")


@pytest.mark.parametrize(
    "text", ['{"exitCode": 0}', '{"exit_status": 0}', "It printed:\n\n3 references in 1 file: 3 verified.\n"]
)
def test_a_file_that_only_resembles_a_report_is_kept(command, text):
    command.write({"notes.json": text})
    assert command("extract", ".", "-o", "notes.json").status == 2
    assert (command.folder / "notes.json").read_text() == text


def test_a_usage_error_leaves_the_last_stream_whole(command):
    command.write({"brief.txt": VARGHESE})
    command("check", "brief.txt", "-o", "old.jsonl", *OFFLINE)
    before = (command.folder / "old.jsonl").read_bytes()
    assert command("check", "brief.txt", "-o", "old.jsonl", "--index", "missing").status == 2
    assert (command.folder / "old.jsonl").read_bytes() == before != b""


@pytest.mark.parametrize("name", [".npmrc", "../elsewhere.json"])
def test_a_file_that_is_no_input_is_kept_too(command, name):
    command.write({"web/package.json": "{}", name: "mine"})
    assert command("extract", "web", "-o", name).status == 2
    assert (command.folder / name).read_text() == "mine"


def test_an_empty_file_and_an_earlier_audit_are_replaced(command):
    command.write({"answers.jsonl": json.dumps({"answer": VARGHESE}), "audit.txt": ""})
    outputs = ["-o", "audit.txt", "-o", "audit.json", "-o", "audit.html"]
    assert [command("audit", "answers.jsonl", *outputs, *OFFLINE).status for _ in range(2)] == [0, 0]
