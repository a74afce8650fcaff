"""Which source is asked when: offline indexes, then the cache, then the indexes that the installer would use."""

import re
import time
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from verify_refs.core.model import Judgement, ReasonCode
from verify_refs.lookup import Lookup
from verify_refs.lookup.shelf import Kept
from verify_refs.net import UnavailableError, side_by_side
from verify_refs.packages.claim import IndexAnswer, IndexRoute, Package, PackageClaim
from verify_refs.packages.ecosystems import REGISTRIES
from verify_refs.packages.judge.verdict import PackageDossier, is_recent, judge
from verify_refs.packages.sources.clients import AT_ONCE, Clients, IndexClient, NotAskedError

# Someone may publish a package and check it at once, so an answer that would accuse is soon asked for again.
_FRESH_SECONDS = 600  # our choice: about the length of a release's run in CI


def check(claims: Sequence[PackageClaim], lookup: Lookup) -> list[Judgement]:
    by_name: dict[str, dict[str, list[PackageClaim]]] = {}
    for claim in dict.fromkeys(claims):
        name = REGISTRIES[claim.ecosystem].canonical(claim.project)
        by_name.setdefault(claim.ecosystem, {}).setdefault(name, []).append(claim)
    judgements: dict[PackageClaim, Judgement] = {}

    def check_registry(ecosystem: str) -> None:
        clients = Clients(REGISTRIES[ecosystem], lookup)

        def check_name(name: str) -> None:
            inquiry = _Inquiry(ecosystem, name, clients, lookup)
            for claim in by_name[ecosystem][name]:
                asked = _without_build(claim) if clients.leaves_to_publishers(claim.route) else claim
                judgements[claim] = judge(asked, inquiry.gather(asked))
            lookup.network.progress.settled(by_name[ecosystem][name])

        # Threads that only read the cache would get in each other's way.
        to_ask = []
        for name, mentions in by_name[ecosystem].items():
            if lookup.settings.offline or _is_at_hand(name, mentions, clients):
                check_name(name)
            else:
                to_ask.append(name)
        side_by_side(check_name, to_ask, AT_ONCE)

    side_by_side(check_registry, by_name)
    return [judgements[claim] for claim in claims]


def _without_build(claim: PackageClaim) -> PackageClaim:
    """The public registry has torch 2.3.0, but never a build of it such as 2.3.0+cpu."""
    pin = re.fullmatch(r"(=*[\w.]+)\+([\w.]+)", claim.constraint)
    return replace(claim, constraint=pin[1], build=pin[2]) if pin else claim


def _is_at_hand(name: str, mentions: Sequence[PackageClaim], clients: Clients) -> bool:
    """Whether the cache will probably settle a name with no request."""
    kept = clients.own[0].packages.get(name) if len(clients.own) == 1 else None
    if not kept or any(claim.extras for claim in mentions):
        return False
    return kept.value is not None or time.time() - kept.fetched < _FRESH_SECONDS


class _Inquiry:
    """Everything that is asked about one name, however many mentions it has."""

    def __init__(self, ecosystem: str, name: str, clients: Clients, lookup: Lookup) -> None:
        self._registry = REGISTRIES[ecosystem]
        self._name = name
        self._clients = clients
        self._lookup = lookup
        self._failures: dict[str, UnavailableError] = {}

    def gather(self, claim: PackageClaim) -> PackageDossier:
        clients, gap = self._clients.along(claim.route or IndexRoute(), self._name)
        is_public = any(client is self._clients.default for client in clients)
        stored = self._stored(claim) if is_public else None
        if stored and self._settles(stored, claim):
            return PackageDossier((stored,))
        dossier = self._ask_in_turn(clients, claim, gap)
        if stored and dossier.gap and not any(answer.package for answer in dossier.answers):
            # Only now may an index that knows just the name, or one that lacks it, have the last word.
            confirms = stored.package and (stored.version or not claim.constraint)
            denies = not stored.package or stored.lacks_version
            if confirms or (denies and not gap and self._lookup.settings.offline):
                return PackageDossier((stored,))
            return PackageDossier((stored,), dossier.gap)
        if isinstance(gap, NotAskedError) and dossier.gap is gap:
            return replace(dossier, untrusted=tuple(gap.urls))
        return dossier

    def _settles(self, stored: IndexAnswer, claim: PackageClaim) -> bool:
        """A bare list of names can't show that a little-used package is new or quarantined."""
        if stored.version or not stored.package:
            return bool(stored.version)
        return stored.package.partial and not claim.constraint and self._registry.is_popular(self._name)

    def _stored(self, claim: PackageClaim) -> IndexAnswer | None:
        """The best that the offline indexes say."""
        key, answers = f"{self._registry.ecosystem}:{self._name}", []
        for index in self._lookup.offline_indexes:
            title, date = f"The {index.manifest.source} index", index.manifest.date
            for record in index.get("package", key):
                answer = self._answer("index", title, msgspec.json.decode(record, type=Package), date, claim)
                if not answer.version and (missed := index.missed("package", f"{key}@{claim.constraint}")):
                    answer = replace(answer, lacks_version=True, checked_at=missed)
                answers.append(answer)
            # A list of the public names says nothing of the user's own indexes.
            covered = index.covers("package", claim.ecosystem) and all(own.is_public for own in self._clients.own)
            if missed := index.missed("package", key) or (date if covered else None):
                answers.append(IndexAnswer("index", title, None, missed))
        return max(answers, key=lambda a: (bool(a.version), bool(a.package), a.checked_at), default=None)

    def _ask_in_turn(
        self, clients: list[IndexClient], claim: PackageClaim, gap: UnavailableError | None
    ) -> PackageDossier:
        answers: list[IndexAnswer] = []
        failed = False
        for client in clients:
            # The name may belong to the index that failed, and so be none of the public registry's business.
            if failed and client.is_public and not self._registry.is_popular(self._name):
                continue
            try:
                answers.append(answer := self._ask(client, claim))
            except UnavailableError as failure:
                self._failures[client.url] = failure
                gap, failed = failure, True
                continue
            if answer.package and answer.version:
                return self._with_extras(client, answer, answer.package, answer.version, claim)
        return PackageDossier(tuple(answers), gap)

    def _ask(self, client: IndexClient, claim: PackageClaim) -> IndexAnswer:
        def answer(kept: Kept[Package | None]) -> IndexAnswer:
            found = self._answer(claim.ecosystem, client.service.title, kept.value, kept.checked_at, claim)
            return replace(found, public=client.is_public or client is self._clients.default)

        if kept := client.packages.get(self._name):
            known = answer(kept)
            if known.version or self._lookup.settings.offline or time.time() - kept.fetched < _FRESH_SECONDS:
                return known
        if client.url in self._failures:
            raise self._failures[client.url]
        return answer(client.packages.put(self._name, self._fetch(client)))

    def _fetch(self, client: IndexClient) -> Package | None:
        package = self._registry.fetch(client, self._name)
        if package and package.metadata and not client.is_public:
            package = replace(package, metadata={key: client.relative(url) for key, url in package.metadata.items()})
        if (
            package
            and not package.created
            and is_recent(package.modified)
            and not self._registry.is_popular(self._name)
        ):
            return replace(package, created=self._registry.fetch_created(client, self._name))
        return package

    def _answer(
        self, source: str, title: str, package: Package | None, checked_at: str, claim: PackageClaim
    ) -> IndexAnswer:
        version = self._registry.choose(package, claim.constraint) if package else None
        lacks_version = package is not None and not version and not package.partial
        return IndexAnswer(source, title, package, checked_at, version=version, lacks_version=lacks_version)

    def _with_extras(
        self, client: IndexClient, answer: IndexAnswer, package: Package, version: str, claim: PackageClaim
    ) -> PackageDossier:
        if not claim.extras or not (url := package.metadata.get(version)):
            return PackageDossier((answer,))
        shelf = client.shelf("-extras", tuple[str, ...] | None)
        try:
            kept = shelf.get_or_fetch(f"{self._name} {version}", lambda: self._registry.fetch_extras(client, url))
        except UnavailableError as failure:
            return PackageDossier((answer,), None if failure.code is ReasonCode.PRIVATE_INDEX else failure)
        extras = {} if kept.value is None else {version: kept.value}
        return PackageDossier((replace(answer, package=replace(package, extras=extras)),))
