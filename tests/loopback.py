"""A server on this machine that plays every service, and the real command run against it."""

import json
import os
import subprocess
import sys
import sysconfig
import threading
from dataclasses import dataclass, field
from functools import cached_property
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

SERVICES = [
    "courtlistener",
    "caselaw",
    "a2aj",
    "findcaselaw",
    "uscode",
    "govinfo",
    "ecfr",
    "openalex",
    "crossref",
    "datacite",
    "doi",
    "arxiv",
    "dblp",
    "pubmed",
    "europepmc",
    "openlibrary",
    "pypi",
    "npm",
    "cargo",
    "goproxy",
    "rubygems",
    "maven",
    "nuget",
    "packagist",
    "osv",
    "toy",
]
COMMAND = str(Path(sysconfig.get_path("scripts"), "verify-refs"))
ROOT = Path(__file__).parents[1]


@dataclass
class Asked:
    service: str
    method: str
    target: str
    headers: dict
    body: bytes

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def params(self):
        """The query and the form, together."""
        return dict(parse_qsl(urlsplit(self.target).query) + parse_qsl(self.body.decode()))


@dataclass
class Answer:
    """Text and bytes go as they are, and anything else as JSON."""

    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


def down(asked):
    return Answer("down", 503)


def osv(asked, reports=None):
    """OSV, with one real report and those given, as lists of ids by purl and version."""
    known = {("pkg:npm/chalk", "5.6.1"): ["MAL-2025-46969"], **(reports or {})}

    def result(query):
        wanted = query["package"]["purl"], query.get("version")
        found = (ids for (purl, version), ids in known.items() if wanted in ((purl, version), (purl, None)))
        return {"vulns": [{"id": each} for ids in found for each in ids]}

    return Answer({"results": list(map(result, json.loads(asked.body)["queries"]))})


class Services:
    """Set `handlers[service]` to a function from Asked to Answer. With none it is down, unless it is OSV."""

    def __init__(self):
        self.handlers = {}
        self.log = []
        self._servers = {name: self._serve(name) for name in [*SERVICES, "proxy"]}

    def url(self, service):
        return f"http://127.0.0.1:{self._servers[service].server_port}"

    def asked(self, service):
        return [asked for asked in self.log if asked.service == service]

    def environment(self):
        urls = {f"VERIFY_REFS_{name.upper()}_URL": self.url(name) for name in SERVICES}
        proxies = dict.fromkeys(["HTTP_PROXY", "HTTPS_PROXY"], self.url("proxy"))
        return {**urls, **proxies, "NO_PROXY": "127.0.0.1", "VERIFY_REFS_UNPACED": "1"}

    def close(self):
        for server in self._servers.values():
            server.shutdown()
            server.server_close()

    def _serve(self, service):
        services = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def respond(self):
                body = self.rfile.read(int(self.headers.get("Content-Length") or 0))
                headers = {name.lower(): value for name, value in self.headers.items()}
                asked = Asked(service, self.command, self.path, headers, body)
                services.log.append(asked)
                answer = services.handlers.get(service, osv if service == "osv" else down)(asked)
                payload = answer.body if isinstance(answer.body, str | bytes) else json.dumps(answer.body)
                payload = payload.encode() if isinstance(payload, str) else payload
                self.send_response(answer.status)
                defaults = {"Content-Type": "application/json", "Content-Length": len(payload)}
                for name, value in (defaults | answer.headers).items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(payload)

            do_GET = do_POST = do_CONNECT = respond

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

            def handle_error(self, *arguments):
                if not isinstance(sys.exception(), ConnectionError):
                    super().handle_error(*arguments)

        server = Server(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        return server


@dataclass
class Outcome:
    status: int
    stdout: str
    stderr: str

    @cached_property
    def report(self):
        return json.loads(self.stdout)

    @property
    def references(self):
        return self.report["references"]

    @property
    def verdicts(self):
        return [reference["verdict"] for reference in self.references]


class Command:
    """The installed command, with a working folder, a home and a cache of its own."""

    def __init__(self, base, services):
        self.program = [COMMAND]
        self.folder = base / "work"
        self.home = base / "home"
        self.folder.mkdir()
        self.home.mkdir()
        inherited = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT", "TEMP") if name in os.environ}
        self.environment = {
            **inherited,
            **dict.fromkeys(["HOME", "USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA"], str(self.home)),
            "LANG": "C.UTF-8",
            "PIP_CONFIG_FILE": os.devnull,
            "VERIFY_REFS_CACHE_DIR": str(self.home / "cache"),
            **services.environment(),
        }

    def write(self, files):
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def start(self, *arguments, env=None):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        environment = self.environment | (env or {})
        return subprocess.Popen([*self.program, *map(str, arguments)], cwd=self.folder, env=environment, **pipes)

    def __call__(self, *arguments, stdin="", env=None):
        with self.start(*arguments, env=env) as process:
            stdout, stderr = process.communicate(stdin.encode() if isinstance(stdin, str) else stdin, timeout=300)
        outcome = Outcome(process.returncode, stdout.decode(errors="replace"), stderr.decode(errors="replace"))
        assert "Traceback" not in outcome.stderr, outcome.stderr
        return outcome

    def check(self, files, *options, verb="check", env=None):
        """Write the files, and give the JSON report on the working folder."""
        self.write(files)
        return self(verb, ".", "--format", "json", *options, env=env)

    def extract(self, files, *options):
        return self.check(files, *options, verb="extract")
