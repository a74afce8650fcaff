"""Whether a service's silence means anything: an empty mirror answers every question with a miss."""

import threading
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from verify_refs.core.model import ReasonCode
from verify_refs.lookup.outcomes import Gap
from verify_refs.lookup.question import Question

if TYPE_CHECKING:
    from verify_refs.lookup.engine import Lookup


class Controls:
    """Knows which services have given a hit in this run. A cached hit shows nothing about today."""

    def __init__(self, lookup: "Lookup") -> None:
        self._lookup = lookup
        self._proven: set[Hashable] = set()
        self._doubts: dict[Hashable, Gap] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def note_hit(self, question: Question[Any, Any]) -> None:
        self._proven.update((_whole_service(question), _proof(question)))

    def is_proven(self, question: Question[Any, Any]) -> bool:
        return _proof(question) in self._proven

    def doubt(self, question: Question[Any, Any]) -> Gap | None:
        """Why the question's misses can't be believed, if they can't. Its control is asked at most once in a run."""
        proof = _proof(question)
        with self._locks.setdefault(proof, threading.Lock()):
            if question.control is None or proof in self._proven:
                return None
            if proof not in self._doubts and (gap := self._ask_control(question)):
                self._doubts[proof] = gap
            return self._doubts.get(proof)

    def _ask_control(self, question: Question[Any, Any]) -> Gap | None:
        asked = question.control if isinstance(question.control, Question) else question
        values, gaps = asked.send(self._lookup, [asked.control])
        if gaps:
            return gaps[asked.control]
        if not asked.is_hit(values[asked.control]):
            lacking = f"{question.service.title} lacks even what it is known to hold, so its silence shows nothing."
            return Gap(ReasonCode.OUTAGE, f"{lacking} Check its address and your proxy, or run again later.")
        self.note_hit(question)
        return None


def _whole_service(question: Question[Any, Any]) -> Hashable:
    return question.service, question.scope


def _proof(question: Question[Any, Any]) -> Hashable:
    return (_whole_service(question), question.name) if question.needs_own_hit else _whole_service(question)
