"""The estimators. docs/audit.md says what each means."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from statistics import fmean

from msgspec import Struct

_Z = 1.959964  # for 95% intervals
_BINS = 10


class Share(Struct, frozen=True):
    count: int
    share: float
    low: float
    high: float


class Bin(Struct, frozen=True):
    confidence: float
    supported: float
    references: int


def clustered_share(clusters: Iterable[tuple[int, int]]) -> Share | None:
    """The pooled share of (hits, size) pairs, with Wilson's interval at the sample size that clustering leaves."""
    pairs = [(hits, size) for hits, size in clusters if size]
    if not pairs:
        return None
    count, total, number = sum(hits for hits, _ in pairs), sum(size for _, size in pairs), len(pairs)
    share = count / total
    effective = float(number)  # with nothing to estimate the correlation from, take it for complete
    if number > 1 and 0 < count < total:
        variance = number / (number - 1) * sum((hits - share * size) ** 2 for hits, size in pairs) / total**2
        effective = min(share * (1 - share) / variance, total) if variance else total
    centre = share + _Z**2 / (2 * effective)
    margin = _Z * math.sqrt(share * (1 - share) / effective + _Z**2 / (4 * effective**2))
    scale = 1 + _Z**2 / effective
    return Share(count, share, max((centre - margin) / scale, 0), min((centre + margin) / scale, 1))


def entropy(outcomes: Sequence[Hashable]) -> float:
    """Return the Shannon entropy, in bits."""
    return sum(count / len(outcomes) * math.log2(len(outcomes) / count) for count in Counter(outcomes).values())


def auroc(positives: Sequence[float], negatives: Sequence[float]) -> float | None:
    """The chance that a positive scores above a negative, with a tie as half."""
    if not (positives and negatives):
        return None
    ordered = sorted(negatives)
    return fmean(bisect_left(ordered, score) + bisect_right(ordered, score) for score in positives) / (2 * len(ordered))


def reliability(outcomes: Iterable[tuple[float, bool]]) -> list[Bin]:
    """(confidence, supported) pairs in ten bins of equal width; the empty ones are left out."""
    bins: dict[int, list[tuple[float, bool]]] = {}
    for confidence, supported in outcomes:
        bins.setdefault(min(int(confidence * _BINS), _BINS - 1), []).append((confidence, supported))
    return [
        Bin(fmean(confidence for confidence, _ in pairs), fmean(supported for _, supported in pairs), len(pairs))
        for _, pairs in sorted(bins.items())
    ]


def calibration_error(bins: Sequence[Bin]) -> float:
    return fmean([abs(each.confidence - each.supported) for each in bins], [each.references for each in bins])


def conformal_threshold(answers: Sequence[tuple[float, bool]], rate: float) -> float | None:
    """Return a confidence such that a new answer is above it and invents with a chance of at most `rate`.

    Each pair holds an answer's confidence, and whether it invents.


    It is -1 where every answer may be kept, and None where there are too few answers to promise that rate.
    """
    rank = math.ceil(round((len(answers) + 1) * (1 - rate), 9))
    if rank > len(answers):
        return None
    return sorted(confidence if invents else -1 for confidence, invents in answers)[rank - 1]
