"""Small registries that speak the wire formats of a Python index and of npm."""

import json
from urllib.parse import unquote

from tests.loopback import ROOT, Answer
from verify_refs.packages.sources.record import Package

SIMPLE_JSON = {"Content-Type": "application/vnd.pypi.simple.v1+json"}
LONG_AGO = "2020-01-15"
CONTROLS = [Package("pypi", "pip", ("25.0",)), Package("npm", "npm", ("11.0.0",))]


def sample():
    """The packages of the sample index."""
    rows = map(json.loads, (ROOT / "fixtures" / "sample-index.jsonl").read_text(encoding="utf-8").splitlines())
    return [Package(**row["record"]) for row in rows if row.get("kind") == "package" and "record" in row]


def install(services, packages=None):
    packages = [*CONTROLS, *(sample() if packages is None else packages)]
    services.handlers["pypi"] = python_index(packages)
    services.handlers["npm"] = npm_registry(packages)


def python_index(packages):
    known = {package.name: package for package in packages if package.ecosystem == "pypi"}

    def answer(asked):
        *_, name, last = asked.path.split("/")
        if name not in known:
            return Answer("404 Not Found", 404, {"Content-Type": "text/plain"})
        if last.endswith(".metadata"):
            extras = known[name].extras[last.split("-")[1]]
            return Answer("Metadata-Version: 2.1\n" + "".join(f"Provides-Extra: {extra}\n" for extra in extras))
        return Answer(_project_page(known[name]), headers=SIMPLE_JSON)

    return answer


def _project_page(package):
    files = [
        {
            "filename": (filename := f"{package.name.replace('-', '_')}-{version}-py3-none-any.whl"),
            "url": filename,
            "upload-time": f"{package.created or LONG_AGO}T12:00:00.000000Z",
            "yanked": version in package.withdrawn and (package.withdrawn[version] or True),
            "core-metadata": version in package.extras,
        }
        for version in package.versions
    ]
    status = {"status": package.status}
    return {"name": package.name, "versions": list(package.versions), "files": files, "project-status": status}


def npm_registry(packages):
    known = {package.name: package for package in packages if package.ecosystem == "npm"}

    def answer(asked):
        package = known.get(unquote(asked.path.rpartition("/")[2]))
        if not package:
            return Answer({"error": "Not found"}, 404)
        created = f"{package.created or LONG_AGO}T12:00:00.000Z"
        modified = f"{package.modified}T12:00:00.000Z" if package.modified else created
        if package.status == "unpublished":
            return Answer({"name": package.name, "time": {"created": created, "unpublished": {"time": created}}})
        versions = {version: {"deprecated": package.withdrawn.get(version, False)} for version in package.versions}
        tags = {"latest": package.versions[-1], **package.tags}
        is_short = "install-v1" in asked.headers["accept"]
        times = {"modified": modified} if is_short else {"time": {"created": created, "modified": modified}}
        return Answer({"name": package.name, "dist-tags": tags, "versions": versions, **times})

    return answer
