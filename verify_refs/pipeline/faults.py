"""Keeping a crash in a kind's check to the mentions that cause it."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from verify_refs.core.errors import UsageError, describe_crash
from verify_refs.core.kind import Kind
from verify_refs.core.model import Judgement, Mention, ReasonCode, Verdict
from verify_refs.lookup import Lookup

# Each retry may repeat the request whose reply we crash on. Finding one mention in a full window takes 30 retries,
# so this finds at least 16, and still ends a search in which every mention crashes.
_MOST_RETRIES = 500


def check_in_isolation(kind: Kind, mentions: Sequence[Mention[Any]], lookup: Lookup) -> Sequence[Judgement]:
    """Return the kind's judgements. A group that crashes is tried again in halves, with the answers known so far."""
    judgements: dict[int, Judgement] = {}
    faults: dict[int, Judgement] = {}
    groups, retries = deque([range(len(mentions))]), 0
    while groups:
        group = groups.popleft()
        outcome = _attempt(kind, mentions[group.start : group.stop], lookup)
        if not isinstance(outcome, Exception):
            judgements.update(zip(group, outcome, strict=True))
        elif len(group) > 1 and retries < _MOST_RETRIES:
            groups += (group[: len(group) // 2], group[len(group) // 2 :])
            retries += 2
        else:
            reason = f"It could not be checked. {describe_crash(outcome)}"
            faults |= dict.fromkeys(group, Judgement(Verdict.UNCHECKED, reason=reason, reason_code=ReasonCode.FAULT))
    if retries and judgements:
        # A verdict can depend on the other mentions, as when the right citation stands elsewhere in a brief.
        sound = sorted(judgements)
        together = _attempt(kind, [mentions[number] for number in sound], lookup)
        if not isinstance(together, Exception):
            judgements = dict(zip(sound, together, strict=True))
    judgements |= faults
    return [judgements[number] for number in range(len(mentions))]


def _attempt(kind: Kind, mentions: Sequence[Mention[Any]], lookup: Lookup) -> Sequence[Judgement] | Exception:
    try:
        judgements = kind.check(mentions, lookup)
    except UsageError:
        raise
    except Exception as error:
        return error
    if len(judgements) != len(mentions) or any(map(_would_pass_unjudged, judgements)):
        return ValueError(f"the {kind.name} kind left a mention without a verdict or a reason code")
    return judgements


def _would_pass_unjudged(judgement: Judgement) -> bool:
    return judgement.verdict is None or (judgement.verdict is Verdict.UNCHECKED and judgement.reason_code is None)
