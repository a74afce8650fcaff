import itertools
import threading
import time

import pytest
from msgspec import Struct

from tests.loopback import Answer
from verify_refs.core import limits
from verify_refs.core.model import ReasonCode
from verify_refs.core.progress import Progress
from verify_refs.core.settings import Settings
from verify_refs.net import Network, Pool, Rate, Request, Service, UnavailableError, attempt_each, side_by_side
from verify_refs.net.certificates import trusted_certificates
from verify_refs.net.transport import Transport, TransportError

SERVICE = Service("openalex", "OpenAlex", "https://service.invalid")
POOL = Pool(SERVICE, at_once=3)
GOOD = Answer({"value": 7})


class Body(Struct):
    value: int


class Waits(Progress):
    def __init__(self):
        self.seconds = []

    def wait(self, service, seconds):
        self.seconds.append(seconds)


@pytest.fixture
def network(isolated, services):
    network = Network(
        Settings(key_variables={"openalex": "OPENALEX_API_KEY"}, urls={"openalex": services.url("openalex")}), Waits()
    )
    yield network
    network.close()


def ask(network, pool=POOL, path="/", **request):
    return network.fetch(pool, Request(path, **request), lambda reply: reply.json(Body).value)


def failure(network, pool=POOL, **request):
    with pytest.raises(UnavailableError) as caught:
        ask(network, pool, **request)
    return caught.value


def answer_with(services, *answers):
    turns = itertools.chain(answers, itertools.repeat(answers[-1]))
    services.handlers["openalex"] = lambda _: next(turns)


BAD = [Answer("down", 503), Answer("<html>Are you a bot?</html>"), Answer({"message": "maintenance"}), Answer("", 403)]


@pytest.mark.parametrize("bad", BAD)
def test_one_failure_is_retried(network, services, bad):
    answer_with(services, bad, GOOD)
    assert ask(network) == 7


def test_a_service_that_is_down_is_given_up_on_once(network, services):
    results = attempt_each(lambda _: ask(network), range(40), at_once=1)
    assert {result.code for result in results} == {ReasonCode.OUTAGE}
    assert len(services.log) == 6


def test_one_query_that_upsets_a_service_does_not_end_it(network, services):
    services.handlers["openalex"] = lambda asked: Answer("", 500) if asked.path == "/odd" else GOOD
    assert failure(network, path="/odd").status == 500
    assert ask(network) == 7


def test_a_long_wait_stops_one_pool_at_once_and_says_when(network, services):
    answer_with(services, Answer("", 429, {"Retry-After": 36000}), GOOD)
    first, second = failure(network), failure(network)
    assert first.code is second.code is ReasonCode.QUOTA
    assert "Run again after 20" in first.reason
    assert len(services.log) == 1
    assert ask(network, Pool(SERVICE, "free")) == 7


def test_a_short_wait_is_waited_out_with_a_countdown(network, services):
    answer_with(services, Answer("", 429, {"Retry-After": 4}), GOOD)
    started = time.monotonic()
    assert ask(network) == 7
    assert time.monotonic() - started >= 4
    assert network.progress.seconds


def test_a_rejected_key_is_named_but_not_shown(network, services):
    answer_with(services, Answer("", 401))
    error = failure(network, headers={"Authorization": "Bearer hush"})
    assert error.code is ReasonCode.NO_KEY
    assert "OPENALEX_API_KEY" in error.reason
    assert "hush" not in error.reason


def test_a_key_does_not_follow_a_redirect_to_another_service(network, services):
    answer_with(services, Answer("", 302, {"Location": services.url("doi")}))
    services.handlers["doi"] = lambda _: GOOD
    assert ask(network, headers={"Authorization": "Bearer hush"}) == 7
    assert "authorization" not in services.asked("doi")[0].headers


def test_requests_keep_to_the_pace_that_replies_announce(network, services):
    answer_with(services, GOOD)
    pool = Pool(SERVICE, at_once=3, announced=lambda reply: ((Rate(1, 60),), 1))
    ask(network, pool)
    assert 55 < network.delay(pool) < 61


def test_a_used_up_window_of_an_hour_is_a_quota(network, services):
    answer_with(services, GOOD)
    pool = Pool(SERVICE, rates=(Rate(2, 3600),))
    assert [ask(network, pool), ask(network, pool), failure(network, pool).code] == [7, 7, ReasonCode.QUOTA]


def test_no_more_requests_are_out_than_the_pool_allows(network, services):
    out, peaks = [], []

    def slowly(asked):
        out.append(asked)
        peaks.append(len(out))
        time.sleep(0.03)
        out.pop()
        return GOOD

    services.handlers["openalex"] = slowly
    assert side_by_side(lambda _: ask(network), range(20), at_once=10) == [7] * 20
    assert max(peaks) <= 3


def test_closing_ends_a_request_that_gets_no_answer(network, services):
    released = threading.Event()

    def never(asked):
        network.close()
        released.wait(60)
        return GOOD

    services.handlers["openalex"] = never
    assert "interrupted" in failure(network).reason
    released.set()


def test_an_oversized_reply_is_a_failure(network, services, monkeypatch):
    monkeypatch.setattr(limits, "REPLY_BYTES", 5)
    answer_with(services, GOOD)
    assert "sent more than" in failure(network).reason


def test_the_proxy_of_the_environment_is_used(network, services, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", services.url("doi"))
    monkeypatch.delenv("NO_PROXY")
    services.handlers["doi"] = lambda _: GOOD
    assert ask(network) == 7
    assert services.asked("doi")[0].target.startswith(services.url("openalex"))


def test_offline_sends_nothing(services):
    assert failure(Network(Settings(offline=True, urls={"openalex": services.url("openalex")}))).code == "offline"
    assert not services.log


def test_a_request_that_passed_its_gate_as_the_run_was_stopped_is_not_sent(isolated, services):
    (transport := Transport(trusted_certificates())).close()
    with pytest.raises(TransportError, match="not asked"):
        transport.send(isolated.environment["VERIFY_REFS_PYPI_URL"], Request("/simple/six/"), silence=1, deadline=1)
    assert not services.asked("pypi")


def test_a_services_own_status_for_throttling_is_waited_out(network, services):
    answer_with(services, Answer("", 406, {"Retry-After": 0}), GOOD)
    assert ask(network, Pool(SERVICE, throttles=(406,))) == 7


def test_a_redirect_that_is_an_answer_is_not_followed(network, services):
    answer_with(services, Answer({"value": 3}, 302, {"Location": services.url("doi")}))
    assert ask(network, answers=(200, 302)) == 3
    assert not services.asked("doi")
