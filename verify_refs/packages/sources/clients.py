"""Which indexes may be asked about a name, and how. Only the user's own settings can allow one."""

import posixpath
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urljoin, urlsplit
from zlib import crc32

from msgspec.structs import replace

from verify_refs.core.model import ReasonCode
from verify_refs.lookup import Gap, Lookup, Question, one_by_one
from verify_refs.net import Pool, Reply, Request, Service, UnavailableError
from verify_refs.packages.claim import OUT_OF_REACH, IndexRoute
from verify_refs.packages.ecosystem import Ecosystem
from verify_refs.packages.malware import osv
from verify_refs.packages.sources.record import Package, is_recent
from verify_refs.packages.sources.registry import Parsed, Registry, basic, host, origin_of
from verify_refs.text.normalise import without_credentials

_FORBIDDEN = 403
_REFUSED = (401, _FORBIDDEN)
# No variable, query or dot segment, by which a project could lead a request away from the index that was allowed.
_PLAIN_URL = re.compile(r"https?://[\w.:\[\]-]+(/(?!\.\.?(/|$))[\w.~+@:-]+)*", re.ASCII)


class Itinerary(NamedTuple):
    """Where to ask about a name."""

    clients: "list[IndexClient]"  # in turn
    gap: Gap | None = None  # why a miss in all of them would not be the last word
    untrusted: tuple[str, ...] = ()  # the addresses of the project's indexes that the user has not allowed


@dataclass(eq=False)
class IndexClient:
    lookup: Lookup
    ecosystem: Ecosystem
    service: Service
    path: str
    is_public: bool = False  # the public registry itself, or what VERIFY_REFS_<SERVICE>_URL puts in its place
    authorization: str | None = field(default=None, repr=False)
    may_hide: bool = False  # the installer may sign in to it with credentials that we can't read
    is_default: bool = False  # the user's installer has it in place of the public registry

    @property
    def registry(self) -> Registry:
        return self.ecosystem.registry

    @cached_property
    def url(self) -> str:
        return self.lookup.network.origin(self.service) + self.path

    @cached_property
    def packages(self) -> Question[str, Package | None]:
        # An index beside the usual one may hold just a few packages of its own, so it needn't have the control.
        control = self.registry.control if self.is_public or self.is_default else None
        return self._question("", Package | None, self._fetch, control)

    @cached_property
    def extras(self) -> Question[str, tuple[str, ...] | None]:
        """Asks for the extras at one of a record's `metadata` URLs."""
        return self._question("-extras", tuple[str, ...] | None, partial(self.registry.fetch_extras, self), None)

    @cached_property
    def parents(self) -> Question[str, bool]:
        """Asks whether a route's `parent` may add an index."""
        return self._question("-parents", bool, partial(self.registry.inherits_indexes, self), None)

    def may_be_private(self, name: str) -> bool:
        """Tells whether a name that is asked of this index can still be a secret, which OSV must not hear."""
        if not self.is_public:
            return bool(self.authorization) or not self.registry.is_copy(self.url)
        # What stands in for the registry may hold a firm's own packages. So may the registry, once a user signs in.
        replaced = self.lookup.settings.urls
        is_own_mirror = self.service.id in replaced and osv.SERVICE.id not in replaced
        return is_own_mirror or bool(self.authorization and self.registry.scope(name))

    def _question(
        self, suffix: str, shape: Any, fetch: Callable[[str], Any], control: str | None
    ) -> Question[str, Any]:
        return Question(
            self.ecosystem.name + suffix,
            self.service,
            shape,
            one_by_one(lambda _, key: fetch(key)),
            control,
            is_hit=lambda value: value is not None,
            at_once=self.registry.at_once,
            scope=f"{crc32(self.path.encode()):x}",  # some hosts take a token in the path, and the cache must hold none
        )

    def _fetch(self, name: str) -> Package | None:
        package = self.registry.fetch(self, name)
        if not package:
            return None
        if not self.is_public:
            package = replace(package, metadata={key: self._relative(url) for key, url in package.metadata.items()})
        if not package.created and is_recent(package.modified) and not self.registry.is_popular(name):
            return replace(package, created=self.registry.fetch_created(self, name))
        return package

    def _relative(self, url: str) -> str:
        """Returns a URL as `get` takes it, without the index's own path, where a token may be."""
        origin = origin_of(self.url)
        if origin_of(url) != origin or not url.startswith("http"):
            return url
        return "./" + posixpath.relpath(url.removeprefix(origin), self.path or "/")

    def get(self, path: str, accept: str, parse: Callable[[Reply], Parsed]) -> Parsed | None:
        path = urljoin(f"{self.url}/", path) if path.startswith("./") else path
        is_whole = "://" in path
        if self.url.startswith("file:"):
            return None if is_whole else _read_page(f"{self.url}/{path}index.html", parse)
        headers = {"Accept": accept}
        # On the public registry only a scoped name can be private, so no other needs the user's token.
        may_be_private = (
            path.startswith("@") if self.is_public else not is_whole or origin_of(path) == origin_of(self.url)
        )
        if self.authorization and may_be_private:
            headers["Authorization"] = self.authorization

        missing = self.registry.missing

        def parse_or_miss(reply: Reply) -> Parsed | None:
            is_hidden = reply.status in missing and self.may_hide
            # PyTorch's index answers 403 for a name that it lacks.
            if reply.status == _FORBIDDEN and self.registry.is_publisher(self.url):
                return None
            if reply.status in _REFUSED or is_hidden:
                advice = "Put its credentials in .netrc or in your own installer's settings."
                reason = f"{self.service.title} refused the request (HTTP {reply.status}). {advice}"
                raise UnavailableError(ReasonCode.PRIVATE_INDEX, reason, reply.status)
            if reply.status not in missing:
                return parse(reply)
            self.registry.confirm_miss(reply)
            return None

        answers = (200, *missing, *(() if self.is_public else _REFUSED))
        request = Request(path if is_whole else f"{self.path}/{path}", headers=headers, answers=answers)
        rates = self.registry.rates if self.is_public else ()
        pool = Pool(self.service, at_once=self.registry.at_once, rates=rates, timeout=self.registry.timeout)
        if self.is_public and self.registry.back_off:
            pool = replace(pool, told_to_wait=lambda reply: self.registry.back_off if reply.status == 429 else None)
        return self.lookup.network.fetch(pool, request, parse_or_miss)


class Clients:
    """The indexes of one ecosystem that this user may ask."""

    def __init__(self, ecosystem: Ecosystem, lookup: Lookup) -> None:
        self._ecosystem = ecosystem
        self._registry = registry = ecosystem.registry
        self._allowed = cache(self._client_if_allowed)
        self._start_of = cache(self._own_indexes_of)
        self._lookup = lookup
        self._user = user = ecosystem.index_settings.user_indexes()
        service = Service(ecosystem.service or ecosystem.name, ecosystem.title, registry.origin())
        replaced = service.id in lookup.settings.urls
        self._public = IndexClient(lookup, ecosystem, service, registry.path, True)
        if registry.has_accounts and not replaced:
            self._public.authorization = self._credentials(registry.origin())
        self._own = {url: self._client(url) for url in (user.default, *user.extra, *user.scopes.values()) if url}
        self.default = self._own[user.default] if user.default and not replaced else self._public
        self.default.is_default = True
        self._is_replaced = replaced
        extra = [] if replaced else [self._own[url] for url in user.extra]
        # The public registry comes last, so that it never hears of a name that one of the others has.
        usual = {client.url: client for client in (*extra, self.default)}
        self._usual = sorted(usual.values(), key=lambda client: client.is_public)

    @property
    def own(self) -> list[IndexClient]:
        """Every index that the user's settings name."""
        scoped = [self._own[url] for url in self._user.scopes.values() if url]
        return list({client.url: client for client in (*self._usual, *scoped)}.values())

    def along(self, route: IndexRoute, name: str) -> Itinerary:
        if reason := route.withheld or self._user.withholds(name):
            return Itinerary([], Gap(ReasonCode.PRIVATE_INDEX, reason))
        if self._user.is_closed and not self._is_replaced:
            return Itinerary([], _not_asked(()))
        clients, gap, barred = self._start_of(route)
        is_kept_home = route.default == "never" or (
            route.default == "after" and gap and not self._registry.is_popular(name)
        )
        if is_kept_home and (self._registry.is_private(route) or not barred):
            # A pipeline that signs in to an index leaves it in the user's own settings.
            own = [client for client in self.own if route.hinted_by and route.opaque and not client.is_public]
            return Itinerary([*clients, *own], gap, barred)
        if scoped := self._user.scopes.get(self._registry.scope(name)):
            return Itinerary([*clients, self._own[scoped]], gap, barred)
        is_linked = not self._is_replaced and self._user.may_be_linked(name)
        untrusted = barred if self._registry.reports_confusion else ()
        return Itinerary([*clients, *self._usual], gap or (_not_asked(()) if is_linked else None), untrusted)

    def _own_indexes_of(self, route: IndexRoute) -> Itinerary:
        """Returns the part of an itinerary that the route alone decides."""
        allowed = {url: self._allowed(url) for url in route.indexes}
        barred = tuple(url for url, client in allowed.items() if not client)
        gap = _not_asked(barred, route.hinted_by) if barred or route.opaque else None
        if route.why_open and not barred:
            gap = Gap(ReasonCode.PRIVATE_INDEX, route.why_open)
        return Itinerary([client for client in allowed.values() if client], gap, barred)

    def leaves_to_publishers(self, route: IndexRoute | None) -> bool:
        """Tells whether a route adds only well-known public indexes, none of which may be asked."""
        if not route or not route.indexes or self._registry.is_private(route):
            return False
        return not any(map(self._allowed, route.indexes))

    def _client_if_allowed(self, url: str) -> IndexClient | None:
        if not _PLAIN_URL.fullmatch(url):
            return None
        if own := [known for known in self._own if _lies_under(url, known)]:
            return self._own[max(own, key=len)]
        for trusted in self._lookup.settings.trusted_indexes:
            if _lies_under(url, trusted if "://" in trusted else f"https://{trusted}"):
                return self._client(url, credentials_from=trusted)
        return None

    def _client(self, url: str, credentials_from: str = "") -> IndexClient:
        if self._registry.is_public(url):
            return self._public
        plain = without_credentials(url).rstrip("/")
        origin = origin_of(plain)
        service = Service(f"{self._ecosystem.name}-index", host(plain) or "A folder", origin)
        authorization = _credentials_in(credentials_from or url) or self._credentials(plain)
        is_open = self._registry.is_copy(url) or self._registry.is_publisher(url)
        may_hide = self._user.has_unread_credentials and not (authorization or is_open)
        path = plain.removeprefix(origin)
        return IndexClient(self._lookup, self._ecosystem, service, path, False, authorization, may_hide)

    def _credentials(self, url: str) -> str | None:
        header = self._user.authorization(url)
        return header if header and header.isascii() and header.isprintable() else None


def _read_page(url: str, parse: Callable[[Reply], Parsed]) -> Parsed | None:
    """Reads a page of an index that is a folder, which only the user's own settings can name."""
    from urllib.request import url2pathname

    try:
        page = Path(url2pathname(urlsplit(url).path)).read_bytes()
        return parse(Reply(200, {"content-length": str(len(page))}, page, url))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError) as error:
        raise UnavailableError(ReasonCode.OUTAGE, f"{url}, in your own index, could not be read.") from error


def _credentials_in(url: str) -> str | None:
    user_info = origin_of(url).partition("://")[2].rpartition("@")[0]
    user, _, password = user_info.partition(":")
    return basic(unquote(user), unquote(password)) if user_info else None


def _lies_under(url: str, allowed: str) -> bool:
    return f"{url}/".startswith(without_credentials(allowed).rstrip("/") + "/")


def _not_asked(urls: Sequence[str], hinted_by: str = "") -> Gap:
    if hinted_by == OUT_OF_REACH:
        reason = "Only a part of the project may be read, so this name may be private. Start from the project's root."
    elif hinted_by and not urls:
        remedy = "Set that index in your own installer's settings, or pass --allow private-index."
        reason = f"{hinted_by} points to a private index, so this name was kept from the public registry. {remedy}"
    elif not urls:
        reason = "It may come from a folder, a page of links or a named source, which can't be asked. Check it by hand."
    else:
        place = f"at {name}" if (name := host(urls[0])) else "that a variable names"
        remedy = "Add that index to `trusted-indexes` in your own settings, or pass --allow private-index."
        reason = f"{hinted_by or 'The project'} takes packages from an index {place}, which was not asked. {remedy}"
    return Gap(ReasonCode.PRIVATE_INDEX, reason)
