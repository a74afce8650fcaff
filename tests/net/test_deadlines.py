"""Services that hang, drip or flood."""

import gzip
import itertools
import socketserver
import threading
import time
from contextlib import closing, suppress
from types import SimpleNamespace

import pytest

from tests.loopback import Answer
from verify_refs.core import limits
from verify_refs.core.model import ReasonCode
from verify_refs.core.settings import Settings
from verify_refs.net import Network, Pool, Request, Service, UnavailableError, patience, side_by_side, transport

HEAD = b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n"


def hang():
    while True:
        yield b""
        time.sleep(0.05)


def drip():
    yield HEAD
    for _ in hang():
        yield b" "


def flood(head=HEAD):
    return itertools.chain([head], itertools.repeat(b" " * 65536))


@pytest.fixture
def serve(isolated):
    """Starts a server that sends each caller the pieces of `behaviour()`, and gives its pool."""
    servers, ended = [], threading.Event()

    def start(behaviour):
        class Handler(socketserver.BaseRequestHandler):
            def handle(self):
                self.request.recv(65536)
                with suppress(OSError):
                    for piece in itertools.takewhile(lambda _: not ended.is_set(), behaviour()):
                        self.request.sendall(piece)

        servers.append(server := socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        return Pool(Service(f"s{len(servers)}", "It", f"http://127.0.0.1:{server.server_address[1]}"), at_once=4)

    yield start
    ended.set()
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def network(isolated):
    with closing(Network(Settings())) as network:
        yield network


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(patience, "PATIENCE_SECONDS", 0.5)
    monkeypatch.setattr(patience, "LAST_CHANCE_SECONDS", 0.2)


def outcome(network, pool):
    try:
        return network.fetch(pool, Request("/"), lambda reply: reply.body)
    except UnavailableError as failure:
        return failure


@pytest.mark.parametrize("behaviour", [hang, drip])
def test_once_patience_is_spent_each_service_gets_one_try(network, serve, impatient, behaviour):
    calls = []
    pools = [serve(lambda: calls.append(1) or behaviour()) for _ in range(3)]
    reasons = {outcome(network, pool).reason for pool in pools for _ in range(5)}
    assert reasons == {"It did not answer in time. Run again later."}
    assert len(calls) <= 3


def test_overlapping_waits_count_once_and_an_answer_restores_patience(monkeypatch):
    monkeypatch.setattr(patience, "time", SimpleNamespace(monotonic=iter([23, 23, 24, 25]).__next__))
    waiting = patience.Patience()
    waiting.lose(since=0)
    waiting.lose(since=0)
    assert not waiting.is_spent
    waiting.lose(since=20)
    assert (waiting.is_spent, waiting.seconds_left) == (True, 4)
    waiting.regain()
    assert waiting.seconds_left == 24


def test_a_wait_that_ends_in_another_refusal_is_not_made_again(network, services, monkeypatch):
    monkeypatch.setattr(patience, "PATIENCE_SECONDS", 1.5)
    monkeypatch.setattr(patience, "LAST_CHANCE_SECONDS", 1)
    for name in ("doi", "dblp"):
        services.handlers[name] = lambda _: Answer("", 429, {"Retry-After": 2})
        assert outcome(network, Pool(Service(name, name, services.url(name)))).code is ReasonCode.QUOTA
    assert [len(services.asked(name)) for name in ("doi", "dblp")] == [2, 1]


def test_floods_are_cut_when_together_they_pass_the_runs_memory(network, serve, monkeypatch):
    monkeypatch.setattr(transport, "_ALL_REPLIES_BYTES", 3 * limits.MEGABYTE)
    pool = serve(flood)
    failures = side_by_side(lambda _: outcome(network, pool), range(4))
    assert all("more than can be held" in failure.reason for failure in failures)


@pytest.mark.parametrize(("size", "fits"), [(2_000_000, True), (2_000_001, False)])
def test_a_compressed_reply_is_measured_as_it_unpacks(network, serve, monkeypatch, size, fits):
    monkeypatch.setattr(limits, "REPLY_BYTES", 2_000_000)
    head = b"HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Encoding: gzip\r\n\r\n"
    result = outcome(network, serve(lambda: [head, gzip.compress(b" " * size)]))
    assert len(result) == size if fits else "sent more than 2 MB" in result.reason


def test_a_compressed_reply_that_is_cut_off_is_a_failure_and_an_empty_one_is_not(network, serve):
    head = b"HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Encoding: gzip\r\n\r\n"
    assert outcome(network, serve(lambda: [head])) == b""
    versions = gzip.compress("\n".join(map(str, range(1000))).encode())
    assert "broke off" in outcome(network, serve(lambda: [head, versions[:500]])).reason


def test_the_body_of_a_redirect_is_not_read(network, serve):
    target = serve(lambda: [HEAD, b"there"]).service.origin
    head = f"HTTP/1.1 302 Found\r\nConnection: close\r\nLocation: {target}/\r\n\r\n".encode()
    assert outcome(network, serve(lambda: flood(head))) == b"there"
