import os

import pytest

from tests.loopback import Command, Services
from tests.samples import python_index


@pytest.fixture(scope="session")
def _servers():
    servers = Services()
    yield servers
    servers.close()


@pytest.fixture
def services(_servers):
    _servers.handlers.clear()
    _servers.log.clear()
    yield _servers
    assert not _servers.asked("proxy"), "a request was meant for another host"


@pytest.fixture
def command(tmp_path, services):
    return Command(tmp_path, services)


@pytest.fixture
def isolated(command, monkeypatch):
    """The command's folder and environment, for tests that call the package in this process."""
    for name in list(os.environ):
        if not name.startswith("PYTEST"):
            monkeypatch.delenv(name)
    for name, value in command.environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(command.folder)
    return command


@pytest.fixture
def pypi(services):
    services.handlers["pypi"] = python_index
    return services
