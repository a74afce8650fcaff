"""Inputs and a small Python index that the tests of the pipeline and the front ends share."""

import subprocess

from tests.loopback import ROOT, Answer

FIXTURES = ROOT / "fixtures"
INDEX = FIXTURES / "sample-index.jsonl"
OFFLINE = ("--offline", "--index", INDEX)
VARGHESE = "See Varghese v. China Southern Airlines Co., 925 F.3d 1339 (11th Cir. 2019).\n"
WESTLAW = "See Bossart v. King Cnty., 2025 WL 459154, at *1 (W.D. Wash. Feb. 11, 2025).\n"


def python_index(asked):
    """Every name has the versions 1.0 and 2.0, except those that start with zzfake."""
    name = asked.path.strip("/").rpartition("/")[2]
    if name.startswith("zzfake"):
        return Answer("Not Found", 404, {"Content-Type": "text/plain"})
    files = [
        {"filename": f"{name}-{version}.tar.gz", "url": "x", "hashes": {}, "upload-time": "2015-01-01T00:00:00Z"}
        for version in ("1.0", "2.0")
    ]
    body = {"meta": {"api-version": "1.4"}, "name": name, "versions": ["1.0", "2.0"], "files": files}
    return Answer(body, headers={"Content-Type": "application/vnd.pypi.simple.v1+json"})


def names_asked(services):
    """Leaves out the control, which is asked when nothing else is found."""
    names = (asked.path.strip("/").rpartition("/")[2] for asked in services.asked("pypi"))
    return sorted(name for name in names if name != "pip")


def by_name(outcome):
    return {reference["cited"]["name"]: reference["verdict"] for reference in outcome.references}


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    done = subprocess.run(
        ["git", *identity, *map(str, arguments)], cwd=folder, check=True, capture_output=True, text=True
    )
    return done.stdout.strip()


def commit(command, files):
    command.write(files)
    if not (command.folder / ".git").exists():
        git(command.folder, "init", "-q", "--initial-branch=main")
    git(command.folder, "add", ".")
    git(command.folder, "commit", "-qm", "A change")
    return git(command.folder, "rev-parse", "HEAD")
