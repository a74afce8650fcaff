"""A CourtListener token and its limits. Every request to the API goes through here."""

from collections.abc import Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

from verify_refs.cases.us.sources import courtlistener_replies as replies
from verify_refs.core.model import ReasonCode
from verify_refs.lookup import DAY, Lookup
from verify_refs.net import Network, Pool, Rate, Reply, Request, Service, UnavailableError

Value = TypeVar("Value")
SERVICE = Service("courtlistener", "CourtListener", "https://www.courtlistener.com")
POOL = Pool(
    SERVICE,
    rates=(Rate(5, 60), Rate(50, 3600), Rate(125, DAY)),
    timeout=60,
    told_to_wait=replies.told_to_wait,
    quota_advice="Members of Free Law Project get more, and an offline index needs none.",
)
GET_A_TOKEN = "Get a free token at courtlistener.com, and run `verify-refs login courtlistener`."
_USAGE_POOL = Pool(SERVICE, "usage", rates=(Rate(10, 60),), timeout=15)
_API = "/api/rest/v4/"
_FREE_LIMITS_A_MINUTE = {"user": 5, "citations": 60}  # as published
# A Network lasts for one run.
_LIMITS: WeakKeyDictionary[Network, dict[str, int]] = WeakKeyDictionary()
_TEXTS_FETCHED: WeakKeyDictionary[Network, int] = WeakKeyDictionary()


def fetch(
    lookup: Lookup,
    path: str,
    params: dict[str, str],
    parse: Callable[[Reply], Value],
    form: dict[str, str] | None = None,
) -> Value:
    limits_a_minute(lookup)  # so that the gate keeps the account's own pace from the first request
    return lookup.network.fetch(POOL, Request(_API + path, params, _headers(lookup), form), parse)


def usage(lookup: Lookup) -> list[replies.Window]:
    """Asks for the account's limits, which costs none of them. An older server gives none."""

    def parse(reply: Reply) -> list[replies.Window]:
        return reply.json(replies.Usage).current_usage if reply.status == 200 else []

    request = Request(_API + "api-usage/", headers=_headers(lookup), answers=(200, 404))
    return lookup.network.fetch(_USAGE_POOL, request, parse)


def limits_a_minute(lookup: Lookup) -> dict[str, int]:
    """Gives the limits on requests ("user") and on "citations". They are read once in a run."""
    if lookup.network not in _LIMITS:
        try:
            windows = [window for window in usage(lookup) if window.limit > 0]
        except UnavailableError:
            windows = []  # a free account's limits stand, and a real failure will show in the next request
        if rates := tuple(Rate(window.limit, window.window_seconds) for window in windows if window.scope == "user"):
            lookup.network.follow(POOL, rates)
        own = {window.scope: window.limit for window in windows if window.window_seconds == 60}
        _LIMITS[lookup.network] = _FREE_LIMITS_A_MINUTE | own
    return _LIMITS[lookup.network]


def spend_on_text(lookup: Lookup) -> None:
    """Counts one opinion against the run's budget, and raises if that is spent."""
    _headers(lookup)  # a missing token is the better reason to give
    budget, spent = lookup.settings.text_budget, _TEXTS_FETCHED.get(lookup.network, 0)
    if budget is None:
        budget = limits_a_minute(lookup)["user"]
    if spent >= budget:
        reason = f"this run's budget of {budget} opinions from CourtListener is spent"
        raise UnavailableError(ReasonCode.QUOTA, f"Run again for the rest, or raise --text-budget: {reason}.")
    _TEXTS_FETCHED[lookup.network] = spent + 1


def _headers(lookup: Lookup) -> dict[str, str]:
    token = lookup.settings.keys.get(SERVICE.id)
    if not token and not lookup.settings.offline:
        raise UnavailableError(ReasonCode.NO_KEY, f"CourtListener was not asked, for want of a token. {GET_A_TOKEN}")
    return {"Authorization": f"Token {token}"}
