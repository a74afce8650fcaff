import os
import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="package")
def browser():
    names = [os.environ.get("VERIFY_REFS_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    executable = next(filter(None, map(shutil.which, filter(None, names))), None)
    if executable is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Install Chromium, or set VERIFY_REFS_CHROMIUM.")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=executable, args=_QUIET) as browser,
    ):
        yield browser


@pytest.fixture
def page(browser):
    """A tab in which a script's error, or a request to anywhere else, fails the test."""
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        tab = context.new_page()
        tab.set_default_timeout(60_000)
        tab.on("pageerror", faults.append)
        tab.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        tab.on("request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "file:")) or faults.append(sent.url))
        yield tab
    assert not faults


@pytest.fixture
def serve(command):
    """Starts `verify-refs serve`, and gives the address that it prints."""
    processes = []

    def start(*options, env=None):
        processes.append(process := command.start("serve", "--no-browser", *options, env=env))
        announced = process.stdout.readline().decode()
        assert "http" in announced, process.communicate()
        return re.search(r"http://\S+", announced)[0]

    yield start
    for process in processes:
        process.terminate()
        assert b"Traceback" not in process.communicate(timeout=20)[1]
