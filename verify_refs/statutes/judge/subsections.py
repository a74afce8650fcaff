"""A citation's subsections against its section's text."""

from collections.abc import Iterator

from verify_refs.core.model import Finding, ReasonCode, Severity
from verify_refs.statutes import rules
from verify_refs.statutes.claim import Labels, StatuteClaim, written
from verify_refs.statutes.judge.outline import Outline

_LOOK_ALIKES = {"l": "1", "1": "l", "I": "1"}


def examine(claim: StatuteClaim, outline: Outline, doubt: str) -> Iterator[Finding]:
    """Yield what is wrong. `doubt` says why the text may not be the one that is meant, if it may not."""
    path = claim.labels
    yield from _of_path(claim, path, outline, doubt)
    for sibling in claim.siblings:
        readings = [(*path[:depth], *sibling) for depth in reversed(range(len(path)))]
        path = next((one for one in readings if outline.locate(one)), sibling)
        yield from _of_path(claim, path, outline, doubt or "The list may be the writer's own.")


def _of_path(claim: StatuteClaim, path: Labels, outline: Outline, doubt: str) -> Iterator[Finding]:
    if outline.is_repealed(path):
        yield rules.NOT_IN_FORCE.finding(f"{claim.cite}{written(path)} is repealed, moved or reserved.")
        return
    if outline.locate(path):
        return
    depth = next(depth for depth in range(len(path)) if not outline.locate(path[: depth + 1]))
    message = f"{claim.cite}{written(path[:depth])} has no subsection ({path[depth]})."
    if meant := next((one for one in _slips(path) if outline.locate(one)), None):
        doubt = f"It may be a slip for {written(meant)}."
    elif outline.locate(path, may_skip_levels=True):
        doubt = "The label is found at a deeper level, so one may be left out."
    if doubt:
        message = f"{message} {doubt}"
        yield rules.NO_SUCH_SUBSECTION.finding(message, severity=Severity.WARNING, reason_code=ReasonCode.BY_HAND)
    else:
        yield rules.NO_SUCH_SUBSECTION.finding(message)


def _slips(path: Labels) -> Iterator[Labels]:
    """Yield the path with one label in the other case, or as its look-alike. A heading may set all in capitals."""
    for place, label in enumerate(path):
        for other in (label.swapcase(), _LOOK_ALIKES.get(label, label)):
            yield (*path[:place], other, *path[place + 1 :])
    yield tuple(label.lower() for label in path)
