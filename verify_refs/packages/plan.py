"""Which source is asked when: offline indexes first, then each package index that the installer would use, in turn."""

import re
from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from verify_refs.core.model import Judgement, ReasonCode, Verdict
from verify_refs.index import Index
from verify_refs.lookup import Answered, Gap, Lookup, Outcome
from verify_refs.net import side_by_side
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.judge.dossier import IndexAnswer, PackageDossier
from verify_refs.packages.judge.verdict import judge
from verify_refs.packages.malware import screening
from verify_refs.packages.malware.osv import Release
from verify_refs.packages.sources.clients import Clients, IndexClient
from verify_refs.packages.sources.record import Package
from verify_refs.packages.sources.well_known import is_known_build

# Someone may publish a package and check it at once, so an answer that would accuse is soon asked for again.
_FRESH_SECONDS = 600  # our choice: about the length of a release's run in CI


def check(claims: Sequence[PackageClaim], lookup: Lookup) -> list[Judgement]:
    by_ecosystem: dict[str, list[PackageClaim]] = {}
    for claim in dict.fromkeys(claims):
        by_ecosystem.setdefault(claim.ecosystem, []).append(claim)
    judgements: dict[PackageClaim, Judgement] = {}

    def check_ecosystem(name: str) -> None:
        clients = Clients(ECOSYSTEMS[name], lookup)
        inquiries = [_Inquiry(claim, clients, lookup) for claim in by_ecosystem[name]]
        while waiting := _by_next_client(inquiries):
            side_by_side(lambda client: _ask(client, waiting[client], lookup), waiting)
        _ask_about_parents(clients.default, inquiries, lookup)
        judgements.update(_judged(inquiries, lookup))
        lookup.network.progress.settled(by_ecosystem[name])

    side_by_side(check_ecosystem, by_ecosystem)
    return [judgements[claim] for claim in claims]


class _Inquiry:
    """One claim on its way through the sources."""

    def __init__(self, mentioned: PackageClaim, clients: Clients, lookup: Lookup) -> None:
        self.mentioned = mentioned
        self.claim = _without_build(mentioned) if clients.leaves_to_publishers(mentioned.route) else mentioned
        self._registry = ECOSYSTEMS[mentioned.ecosystem].registry
        self.name = self._registry.canonical(mentioned.project)
        self.key = self._registry.key(mentioned)
        self._lookup = lookup
        self._itinerary = clients.along(mentioned.route or IndexRoute(), self.name)
        self.remaining = list(self._itinerary.clients)
        self._was_asked_in_public = False
        self._answers: list[IndexAnswer] = []
        self._gap = self._itinerary.gap
        self._offline_index_gap: Gap | None = None
        may_be_stored = lookup.offline_indexes and clients.default in self.remaining
        self._stored = self._best_stored(clients) if may_be_stored else None
        if self._stored and self._settles(self._stored):
            self._conclude(self._stored)

    @property
    def is_known_in_public(self) -> bool:
        """Tells whether OSV may hear of the name, since that gives nothing away."""
        return self._was_asked_in_public or self._registry.is_popular(self.name)

    def answer(self, client: IndexClient, outcome: Outcome[Package | None]) -> IndexAnswer | Gap:
        if isinstance(outcome, Gap):
            return outcome
        is_public = client.is_public or client.is_default
        return self._read(self.claim.ecosystem, client.service.title, outcome.value, outcome.checked_at, is_public)

    def take(self, answer: IndexAnswer | Gap) -> None:
        """Notes what the first of the remaining clients said."""
        client = self.remaining.pop(0)
        self._was_asked_in_public = not client.may_be_private(self.name)
        if isinstance(answer, Gap):
            self._gap = answer
            # The name may belong to the index that failed, and so be none of the public registry's business.
            if not self._registry.is_popular(self.name):
                self.remaining = [client for client in self.remaining if not client.is_public]
        elif answer.version:
            self._conclude(answer)
        else:
            self._answers.append(answer)

    def take_extras(self, outcome: Outcome[tuple[str, ...] | None]) -> None:
        """Adds the extras of the version that was found."""
        (answer,) = self._answers
        if isinstance(outcome, Gap):
            self._gap = None if outcome.code is ReasonCode.PRIVATE_INDEX else outcome
        elif outcome.value is not None and answer.package:
            self._conclude(replace(answer, package=replace(answer.package, extras={answer.version: outcome.value})))

    @property
    def is_served_by_default(self) -> bool:
        return all(client.is_default for client in self._itinerary.clients) and not self._itinerary.gap

    @property
    def is_found(self) -> bool:
        return any(answer.version for answer in self._answers)

    @property
    def deciding_parent(self) -> str:
        """The route's parent, if the claim would be accused unless that adds an index."""
        return self.claim.route.parent if self.claim.route and not (self.is_found or self._gap) else ""

    def take_parent(self, adds_an_index: Outcome[bool] | None) -> None:
        if isinstance(adds_an_index, Gap):
            self._gap = adds_an_index
        elif adds_an_index is None or adds_an_index.value:
            reason = f"It may be in a repository that the project inherits from {self.deciding_parent}."
            self._gap = Gap(ReasonCode.PRIVATE_INDEX, f"{reason} Check it by hand.")

    def dossier(self) -> PackageDossier:
        stored, is_barred = self._stored, self._itinerary.gap is not None
        if stored and self._gap and not any(answer.package for answer in self._answers):
            # Only now may an offline index that knows just the name, or one that lacks it, have the last word.
            confirms = stored.package and (stored.version or not self.claim.constraint)
            denies = not stored.package or stored.lacks_version
            is_enough = confirms or (denies and not is_barred and self._lookup.settings.offline)
            return PackageDossier((stored,), None if is_enough else self._gap)
        if self._offline_index_gap and self._gap and self._gap.code is ReasonCode.OFFLINE:
            return PackageDossier(tuple(self._answers), self._offline_index_gap)
        untrusted = self._itinerary.untrusted if self._gap is self._itinerary.gap else ()
        return PackageDossier(tuple(self._answers), self._gap, untrusted)

    def _conclude(self, answer: IndexAnswer) -> None:
        self._answers, self._gap, self.remaining = [answer], None, []

    def _settles(self, stored: IndexAnswer) -> bool:
        """Tells whether no request is needed. A list of names can't show that a package is new or quarantined."""
        if stored.version or not stored.package:
            return bool(stored.version)
        return stored.package.partial and not self.claim.constraint and self._registry.is_popular(self.name)

    def _best_stored(self, clients: Clients) -> IndexAnswer | None:
        answers: list[IndexAnswer] = []
        for outcome in self._lookup.ask_indexes(lambda offline_index: self._stored_in(offline_index, clients)):
            if isinstance(outcome, Gap):
                self._offline_index_gap = outcome
            else:
                answers += outcome.value
        if self._offline_index_gap:  # the one that failed may hold what the others lack
            answers = [answer for answer in answers if answer.version]
        return max(answers, key=lambda a: (bool(a.version), bool(a.package), a.checked_at)) if answers else None

    def _stored_in(self, offline_index: Index, clients: Clients) -> list[IndexAnswer]:
        key, answers = f"{self.claim.ecosystem}:{self.name}", []
        title, date = f"The {offline_index.manifest.source} index", offline_index.manifest.date
        holders = (f"{self.claim.ecosystem}:{name}" for name in self._registry.holders(self.claim))
        for record in (record for holder in holders for record in offline_index.get("package", holder)):
            answer = self._read("index", title, msgspec.json.decode(record, type=Package), date)
            if not answer.version and (missed := offline_index.missed("package", f"{key}@{self.claim.constraint}")):
                answer = replace(answer, lacks_version=True, checked_at=missed)
            answers.append(answer)
        # A list of the public names says nothing of the user's own indexes.
        covered = offline_index.covers("package", self.claim.ecosystem) and all(own.is_public for own in clients.own)
        if missed := offline_index.missed("package", key) or (date if covered else None):
            answers.append(IndexAnswer("index", title, None, missed))
        return answers

    def _read(self, source: str, title: str, package: Package | None, when: str, is_public: bool = True) -> IndexAnswer:
        version = self._registry.choose(package, self.claim.constraint) if package else None
        lacks_version = package is not None and not version and not package.partial
        return IndexAnswer(source, title, package, when, is_public, version, lacks_version)


def _judged(inquiries: list[_Inquiry], lookup: Lookup) -> Iterator[tuple[PackageClaim, Judgement]]:
    """Judges each claim, and screens for malware what would be installed from the public registry."""
    judgements: dict[_Inquiry, Judgement] = {}
    releases: dict[_Inquiry, Release] = {}
    for inquiry in inquiries:
        dossier = inquiry.dossier()
        judgements[inquiry] = judgement = judge(inquiry.claim, dossier)
        answer = dossier.best or (dossier.answers[-1] if dossier.answers and not dossier.gap else None)
        is_screened = answer and answer.public and judgement.verdict is not Verdict.SKIPPED
        if answer and is_screened and (release := screening.release_of(inquiry.claim, answer)):
            releases[inquiry] = release
    public = {release for inquiry, release in releases.items() if inquiry.is_known_in_public}
    reports = screening.reports_on(releases.values(), public, lookup)
    for inquiry, release in releases.items():
        judgements[inquiry] = screening.screened(judgements[inquiry], release, reports[release])
    return ((inquiry.mentioned, judgement) for inquiry, judgement in judgements.items())


def _by_next_client(inquiries: list[_Inquiry]) -> dict[IndexClient, list[_Inquiry]]:
    waiting: dict[IndexClient, list[_Inquiry]] = {}
    for inquiry in inquiries:
        if inquiry.remaining:
            waiting.setdefault(inquiry.remaining[0], []).append(inquiry)
    return waiting


def _ask(client: IndexClient, inquiries: list[_Inquiry], lookup: Lookup) -> None:
    """Asks one package index about many names, and then about the extras of the versions that it has."""
    claims: dict[str, list[PackageClaim]] = {}
    for inquiry in inquiries:
        claims.setdefault(inquiry.key, []).append(inquiry.mentioned)

    def note_progress(outcomes: dict[str, Outcome[Package | None]]) -> None:
        found = (name for name, outcome in outcomes.items() if isinstance(outcome, Answered) and outcome.value)
        lookup.network.progress.settled([claim for name in found for claim in claims[name]])

    outcomes = lookup.ask(client.packages, claims, on_outcomes=note_progress)
    answers = {inquiry: inquiry.answer(client, outcomes[inquiry.key]) for inquiry in inquiries}
    if not lookup.settings.offline:
        accused = [each for each, answer in answers.items() if isinstance(answer, IndexAnswer) and not answer.version]
        fresh = lookup.ask(client.packages, [inquiry.key for inquiry in accused], max_age=_FRESH_SECONDS)
        renewed = (inquiry for inquiry in accused if fresh[inquiry.key] != outcomes[inquiry.key])
        answers |= {inquiry: inquiry.answer(client, fresh[inquiry.key]) for inquiry in renewed}
    for inquiry, answer in answers.items():
        inquiry.take(answer)
    metadata = {each: url for each, answer in answers.items() if each.claim.extras and (url := _metadata_url(answer))}
    extras = lookup.ask(client.extras, metadata.values())
    for inquiry, url in metadata.items():
        inquiry.take_extras(extras[url])


def _ask_about_parents(client: IndexClient, inquiries: list[_Inquiry], lookup: Lookup) -> None:
    """Only a parent that was itself looked up and found is read, since any other may be private."""
    missed = {inquiry: parent for inquiry in inquiries if (parent := inquiry.deciding_parent)}
    if not missed:
        return
    found = {inquiry.key for inquiry in inquiries if inquiry.is_found and inquiry.is_served_by_default}
    outcomes = lookup.ask(client.parents, [parent for parent in missed.values() if parent in found])
    for inquiry, parent in missed.items():
        inquiry.take_parent(outcomes.get(parent))


def _metadata_url(answer: IndexAnswer | Gap) -> str | None:
    if isinstance(answer, Gap) or not (answer.package and answer.version):
        return None
    return answer.package.metadata.get(answer.version)


def _without_build(claim: PackageClaim) -> PackageClaim:
    """Sets a version's build aside: the public registry has torch 2.3.0, but never 2.3.0+cpu."""
    pin = re.fullmatch(r"(=*[\w.]+)\+([\w.]+)", claim.constraint)
    return replace(claim, constraint=pin[1], build=pin[2]) if pin and is_known_build(pin[2]) else claim
