import re
import socket
import sys
from http.client import HTTPConnection

import httpx
import pytest

from tests.web.using import BIB, client_for
from tests.web.using import check_over_http as check
from verify_refs.core.limits import UPLOAD_BYTES


@pytest.fixture
def client(serve):
    with client_for(serve("--offline")) as client:
        yield client


def sign_off(client, result, **fields):
    key = re.search(r'data-sign="(\w+)"', result.text)[1]
    return client.post(result.url.join("sign-off"), data={"key": key, "by": "A. Clerk", "reason": "Read it", **fields})


def test_only_its_own_page_may_use_it(client):
    address = client.base_url
    assert address.host == "127.0.0.1"
    assert client.get("").headers["content-security-policy"] == "frame-ancestors 'none'"
    key = {"service": "openalex", "key": "abc"}
    refused = [
        client.get(address.join("/")),
        client.get(address.join("/wrong/")),
        client.get(address.join("/é/")),
        client.get("", headers={"Host": f"example.org:{address.port}"}),
        client.get("", headers={"Origin": "http://example.org"}),
        client.post("keys", data=key, headers={"Origin": "http://127.0.0.1:1"}),
        client.post("keys", data=key, headers={"Origin": "null"}),
        httpx.post(address.join("keys"), data=key, trust_env=False),
    ]
    assert [reply.status_code for reply in refused] == [403] * len(refused)
    assert not any(address.path in reply.text for reply in refused)
    assert "Key saved" not in client.get("").text


def test_a_large_upload_is_refused_before_it_is_sent(client):
    connection = HTTPConnection("127.0.0.1", client.base_url.port, timeout=20)
    headers = {"Origin": client.headers["Origin"], "Content-Length": str(UPLOAD_BYTES + 1)}
    connection.request("POST", f"{client.base_url.path}checks", headers=headers)
    assert connection.getresponse().status == 413
    connection.close()
    assert client.post("checks", content=iter([b"no length"])).status_code == 411


def test_wrong_requests_get_a_message(client):
    result = check(client, ("refs.bib", BIB))
    replies = {
        "Choose a file": client.post("checks", files={"text": (None, " ")}),
        "multipart": client.post("checks", data={"text": "a"}),
        "could not be read": client.post("checks", content=b"x", headers={"Content-Type": "multipart/form-data"}),
        "has been discarded": client.get("checks/gone/"),
        "holds a space": client.post("keys", data={"service": "openalex", "key": "a b"}),
        "a name and a reason": sign_off(client, result, by=" "),
        "has changed": sign_off(client, result, key="other"),
        "DOCX or PDF": client.get(result.url.join("annotated/0")),
        "no such format": client.get(result.url.join("report.exe")),
    }
    for message, reply in replies.items():
        assert (reply.is_client_error, message in reply.text) == (True, True), message


def test_an_unreadable_file_does_not_stop_the_others(client):
    result = check(client, ("old.doc", b"\xd0\xcf\x11\xe0"), ("refs.bib", BIB), ("../../refs.bib", BIB))
    assert "old binary format" in result.text
    [reference] = client.get(result.url.join("report.json")).json()["references"]
    assert [location["path"] for location in reference["locations"]] == ["refs.bib", "copy 2/refs.bib"]


def test_uploads_are_not_kept(serve, command, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    with client_for(serve("--offline", env={"TMPDIR": str(temporary)})) as client:
        result = check(client, ("refs.bib", BIB + b"% confidential\n" * 100_000))
        assert "confidential" in result.text
        client.post(result.url.join("forget"))
        assert client.get(result.url).status_code == 404
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and b"confidential" in path.read_bytes()]


def test_a_sign_off_outlives_the_server_and_serves_the_command(client, serve, command):
    result = sign_off(client, check(client, ("refs.bib", BIB)))
    with client_for(serve("--offline")) as later:
        assert later.base_url.path != client.base_url.path
        assert "Checked by hand by A. Clerk" in check(later, ("refs.bib", BIB)).text
        draft, signed = ("refs.bib", BIB + b"% another file\n"), client.get(result.url.join("sign-offs/0")).content
        assert "Checked by hand" not in check(later, draft).text
        for number, store in enumerate(["refs.bib.accepted.json", "refs.bib.accepted (1).json"]):
            renamed, other = ("refs v2.bib", BIB + b"%" * (number + 1)), ("notes.txt", b"None here.")
            assert "in another draft (refs.bib)" in check(later, renamed, other, (store, signed)).text
    command.write({"refs.bib": BIB, "refs.bib.accepted.json": client.get(result.url.join("sign-offs/0")).content})
    outcome = command("check", "refs.bib", "--offline")
    assert (outcome.status, "1 signed off" in outcome.stdout) == (0, True)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for a browser is a shell script")
def test_the_browser_is_started_with_an_address_that_works_once(command):
    command.write({"browser": '#!/bin/sh\necho "$1"\n'})
    (command.folder / "browser").chmod(0o700)
    with command.start("serve", "--offline", env={"BROWSER": str(command.folder / "browser")}) as process:
        try:
            printed, _, given = (process.stdout.readline().decode().split()[-1] for _ in range(3))
            with client_for(printed) as client:
                assert given != printed
                assert (client.get(given).url, client.get(given).status_code) == (printed, 403)
        finally:
            process.terminate()


def test_a_port_in_use(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = command("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert (outcome.status, "in use" in outcome.stderr) == (2, True)
