"""Carrying out the look-ups: indexes first, then the cache, then the services."""

import threading
from collections.abc import Sequence
from functools import partial
from typing import Any

from verify_refs.core.model import Judgement, Mention
from verify_refs.index import Index
from verify_refs.lookup import Lookup
from verify_refs.lookup.shelf import Kept, Shelf
from verify_refs.net import UnavailableError, side_by_side
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.judge import verdict
from verify_refs.papers.judge.dossier import Heard, PaperDossier
from verify_refs.papers.sources import offline_index
from verify_refs.papers.sources.queries import Records, Route
from verify_refs.papers.steps import STAGES, Step

_WAITING_AT_A_GATE = 4


def check(mentions: Sequence[Mention[Any]], lookup: Lookup) -> list[Judgement]:
    judgements = {mention.claim: verdict.without_lookup(mention.claim) for mention in mentions}
    papers = [paper for paper, judgement in judgements.items() if not judgement]
    judged = dict(zip(papers, map(verdict.judge, investigate(papers, lookup)), strict=True))
    return [judgements[mention.claim] or judged[mention.claim] for mention in mentions]


def investigate(papers: Sequence[PaperClaim], lookup: Lookup) -> list[PaperDossier]:
    dossiers = [PaperDossier(paper) for paper in papers]
    indexes = lookup.offline_indexes
    unsettled = [dossier for dossier in dossiers if not (indexes and _ask_indexes(indexes, dossier))]
    if unsettled:
        _Inquiry(unsettled, lookup).run()
    if len(indexes) > 1 or unsettled:
        _add_indexed_notices(indexes, dossiers)
    return dossiers


def _ask_indexes(indexes: Sequence[Index], dossier: PaperDossier) -> bool:
    """Whether that settles it."""
    for ask in (offline_index.by_key, offline_index.by_search):
        for index in indexes:
            for heard in ask(index, dossier):
                dossier.add(heard)
                if verdict.is_settled(dossier):
                    return True
    return False


def _add_indexed_notices(indexes: Sequence[Index], dossiers: Sequence[PaperDossier]) -> None:
    for index in indexes:
        for dossier in dossiers:
            for heard in offline_index.notices(index, dossier):
                dossier.add(heard)


class _Inquiry:
    """Takes the references through the stages, and asks each question once however many of them raise it."""

    def __init__(self, dossiers: Sequence[PaperDossier], lookup: Lookup) -> None:
        self._dossiers = dossiers
        self._lookup = lookup
        self._lock = threading.Lock()  # lanes share the dossiers
        self._settled: set[PaperDossier] = set()

    def run(self) -> None:
        # Which lane answers first differs from run to run, so all that is cached is heard before anything is sent.
        for step in (step for stage in STAGES for lane in stage for step in lane):
            self._hear_cached(step, self._questions(step, self._dossiers))
        for stage in STAGES:
            side_by_side(self._follow, stage)

    def _follow(self, lane: Sequence[Step]) -> None:
        for step in lane:
            with self._lock:
                questions = self._questions(step, [one for one in self._dossiers if self._is_open(step, one)])
                self._hear_cached(step, questions)
            batches = step.route.batches(list(questions))
            side_by_side(partial(self._ask, step, questions), batches, _WAITING_AT_A_GATE)

    def _is_open(self, step: Step, dossier: PaperDossier) -> bool:
        return step.even_if_settled or dossier not in self._settled

    def _questions(self, step: Step, dossiers: Sequence[PaperDossier]) -> dict[str, list[PaperDossier]]:
        questions: dict[str, list[PaperDossier]] = {}
        for dossier in dossiers:
            for key in dict.fromkeys(step.keys(dossier)):
                if key and (step.route.name, key) not in dossier.asked:
                    questions.setdefault(key, []).append(dossier)
        return questions

    def _shelf(self, route: Route) -> Shelf[Records]:
        return Shelf(
            self._lookup.cache, route.name, self._lookup.network.origin(route.service), Records, route.lifetime
        )

    def _hear_cached(self, step: Step, questions: dict[str, list[PaperDossier]]) -> None:
        for key, kept in self._shelf(step.route).get_many(questions).items():
            self._hear(step.route, key, kept, questions.pop(key))

    def _ask(self, step: Step, questions: dict[str, list[PaperDossier]], batch: Sequence[str]) -> None:
        keys = [key for key in batch if any(self._is_open(step, dossier) for dossier in questions[key])]
        if not keys:
            return  # another lane has settled them meanwhile
        outcomes: dict[str, Kept[Records]] | dict[str, UnavailableError]
        try:
            answers = step.route.fetch(self._lookup, keys)
            outcomes = self._shelf(step.route).put_many(dict(zip(keys, answers, strict=True)))
        except UnavailableError as failure:
            outcomes = dict.fromkeys(keys, failure.with_traceback(None))
        with self._lock:
            for key, outcome in outcomes.items():
                self._hear(step.route, key, outcome, questions[key])

    def _hear(
        self, route: Route, key: str, outcome: Kept[Records] | UnavailableError, askers: Sequence[PaperDossier]
    ) -> None:
        if isinstance(outcome, Kept):
            heard = Heard(route.service.id, route.subject, key, outcome.value, outcome.checked_at)
        else:
            heard = Heard(route.service.id, route.subject, key, outcome)
        for dossier in askers:
            dossier.asked.add((route.name, key))
            dossier.add(heard)
            if isinstance(outcome, Kept):
                (self._settled.add if verdict.is_settled(dossier) else self._settled.discard)(dossier)
        self._lookup.network.progress.settled(dossier.claim for dossier in askers if dossier in self._settled)
