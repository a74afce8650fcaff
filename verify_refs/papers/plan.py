"""Takes the references through the offline indexes, and then through the steps of steps.py."""

import threading
from collections.abc import Sequence
from functools import partial
from typing import Any

from verify_refs.core.model import Judgement, Mention
from verify_refs.lookup import Answered, Health, Lookup, Outcome
from verify_refs.net import side_by_side
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.judge import verdict
from verify_refs.papers.judge.dossier import Consultation, PaperDossier
from verify_refs.papers.services import CROSSREF, OPENALEX
from verify_refs.papers.sources import crossref, offline_index, openalex, openlibrary
from verify_refs.papers.sources.queries import Records
from verify_refs.papers.steps import STAGES, STEPS, Step


def check(mentions: Sequence[Mention[Any]], lookup: Lookup) -> list[Judgement]:
    judgements = {mention.claim: verdict.without_lookup(mention.claim) for mention in mentions}
    papers = [paper for paper, judgement in judgements.items() if not judgement]
    judged = dict(zip(papers, map(verdict.judge, _investigate(papers, lookup)), strict=True))
    return [judgements[mention.claim] or judged[mention.claim] for mention in mentions]


def health(lookup: Lookup) -> list[Health]:
    """One line of `doctor` for each service."""
    questions = [*(step.question for step in STEPS), openlibrary.KNOWN_BOOK]
    probes = {one.service: partial(lookup.health, one) for one in questions if one.control}
    probes |= {CROSSREF: partial(crossref.health, lookup), OPENALEX: partial(openalex.health, lookup)}
    return side_by_side(lambda probe: probe(), probes.values(), len(probes))


def _investigate(papers: Sequence[PaperClaim], lookup: Lookup) -> list[PaperDossier]:
    dossiers = [PaperDossier(paper) for paper in papers]
    unsettled = [dossier for dossier in dossiers if not _settle_from_indexes(lookup, dossier)]
    _Inquiry(unsettled, lookup).run()
    if len(lookup.offline_indexes) > 1 or unsettled:
        for dossier in dossiers:
            for consultation in offline_index.notices(lookup, dossier):
                dossier.add(consultation)
    return dossiers


def _settle_from_indexes(lookup: Lookup, dossier: PaperDossier) -> bool:
    """Adds what the offline indexes say, and stops with True as soon as that settles the reference."""
    for consultation in offline_index.consult(lookup, dossier) if lookup.offline_indexes else ():
        dossier.add(consultation)
        if verdict.is_settled(dossier):
            lookup.network.progress.settled([dossier.claim])
            return True
    return False


class _Inquiry:
    """Asks the services about each reference, stage by stage, until it is settled."""

    def __init__(self, dossiers: Sequence[PaperDossier], lookup: Lookup) -> None:
        self._dossiers = dossiers
        self._lookup = lookup
        self._lock = threading.Lock()  # lanes share the dossiers
        self._settled: set[PaperDossier] = set()

    def run(self) -> None:
        if not self._dossiers:
            return
        # Which lane answers first differs from run to run, so all that is cached is added before anything is sent.
        for step in STEPS:
            askers = self._askers(step, self._dossiers)
            known = self._lookup.known(step.question, askers)
            self._add(step, askers, {key: one for key, one in known.items() if isinstance(one, Answered)})
        for stage in STAGES:
            side_by_side(self._follow, stage)

    def _follow(self, lane: Sequence[Step]) -> None:
        for step in lane:
            self._take(step)

    def _take(self, step: Step) -> None:
        def is_open(dossier: PaperDossier) -> bool:
            return step.even_if_settled or dossier not in self._settled

        def is_wanted(key: str) -> bool:
            return any(map(is_open, askers[key]))  # another lane may have settled them meanwhile

        with self._lock:
            askers = self._askers(step, list(filter(is_open, self._dossiers)))
        self._lookup.ask(step.question, askers, is_wanted=is_wanted, on_outcomes=partial(self._add, step, askers))

    def _askers(self, step: Step, dossiers: Sequence[PaperDossier]) -> dict[str, list[PaperDossier]]:
        """The keys that the step has yet to ask about, each with the references that need it."""
        askers: dict[str, list[PaperDossier]] = {}
        for dossier in dossiers:
            for key in dict.fromkeys(step.keys(dossier)):
                if key and (step.question.name, key) not in dossier.asked:
                    askers.setdefault(key, []).append(dossier)
        return askers

    def _add(self, step: Step, askers: dict[str, list[PaperDossier]], outcomes: dict[str, Outcome[Records]]) -> None:
        with self._lock:
            for key, outcome in outcomes.items():
                dossiers = askers.get(key, [])  # nobody asks for a control
                for dossier in dossiers:
                    dossier.asked.add((step.question.name, key))
                    dossier.add(Consultation(step.question.service, step.subject, key, outcome))
                    if isinstance(outcome, Answered):
                        self._reassess(dossier)
                self._lookup.network.progress.settled(one.claim for one in dossiers if one in self._settled)

    def _reassess(self, dossier: PaperDossier) -> None:
        if verdict.is_settled(dossier):
            self._settled.add(dossier)
        else:
            self._settled.discard(dossier)
