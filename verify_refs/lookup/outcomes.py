"""What comes of a question: an answer, or a gap."""

from typing import Generic, TypeAlias, TypeVar

from msgspec import Struct

from verify_refs.core.model import Judgement, ReasonCode, Verdict
from verify_refs.net import UnavailableError

Value = TypeVar("Value", covariant=True)


class Answered(Struct, Generic[Value], frozen=True):
    """A source's answer. An empty one is a real miss, and may be held against a reference."""

    value: Value
    checked_at: str  # when the service answered, or the date of an index's dump
    offline_index: str = ""  # the name of the index that answered, if one did


class Gap(Struct, frozen=True):
    """Why there is no answer. It is never a miss, and can only lead to `unchecked`."""

    code: ReasonCode
    reason: str  # says what happened and what to do

    @classmethod
    def of(cls, failure: UnavailableError) -> "Gap":
        return cls(failure.code, failure.reason)

    def judgement(self) -> Judgement:
        return Judgement(Verdict.UNCHECKED, reason=self.reason, reason_code=self.code)


Outcome: TypeAlias = Answered[Value] | Gap


class Health(Struct, frozen=True):
    """One line of `doctor`."""

    service: str
    ok: bool
    status: str  # such as "answers; token valid; 118 of 125 requests left today"
    advice: str = ""  # what to do about a gap
